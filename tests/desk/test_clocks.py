"""A pack's clocks, as the command shows them."""

import json
from pathlib import Path

import pytest

from tests.batch.tables import column
from tests.desk.refunds import SIGNER, clocks, install
from tests.support.service import loan_case


def test_clocks_follow_a_case_to_the_end_of_its_appeal(backend, ask, command, file, today):
    install()
    today("2027-02-01 09:00")
    file("a", "refer")
    waiting = ("notify", "not_started", None)
    assert clocks(ask, "a") == [("decide", "due", "2027-02-16"), waiting]
    today("2027-02-16 23:59")
    run = file("a", "refer")
    assert clocks(ask, "a") == [("decide", "due", "2027-02-16"), waiting]
    today("2027-02-17 00:00")
    assert "overdue" in command("case", "show", "a").stdout
    command("sign", run, "--outcome", "refuse", *SIGNER)
    assert clocks(ask, "a") == [
        ("decide", "missed", "2027-02-16"),
        ("notify", "due", "2027-02-19"),
        ("appeal", "not_started", None),
    ]
    today("2027-02-22 12:00")
    appeal = ask("appeal", run, "--statement", "It was new.")["run"]
    assert clocks(ask, "a")[1:] == [
        ("notify", "overdue", "2027-02-19"),
        ("appeal", "met", None),
        ("decide_appeal", "due", "2027-03-01"),
    ]
    command("sign", appeal, "--outcome", "refund", *SIGNER)
    assert clocks(ask, "a")[3:] == [("decide_appeal", "met", "2027-03-01")]


@pytest.mark.parametrize(
    ("clock", "due"),
    [
        ("months: 1, from: asked_on", "2027-02-28"),
        ("days: 14", "2027-02-15"),
        ("days: 12, weekend: next_business_day", "2027-02-16"),
        ("days: 11, weekend: next_business_day", "2027-02-12"),
        ("hours: 15", "2027-02-02"),
        ("business_days: 260", "2028-01-31"),
    ],
)
def test_each_way_of_counting(ask, file, today, clock, due):
    install(f"clocks: {{decide: {{{clock}, source: Terms 2}}}}")
    today("2027-02-01 09:00")
    file("a", "refund")
    assert clocks(ask, "a") == [("decide", "met", due)]


def test_a_lenders_thirty_days_run_from_the_completed_application(ask, command, today):
    today("2027-02-01 09:00")
    for id, more, due in (
        ("a", {}, "2027-03-03"),
        ("b", {"completed_on": "2027-01-10"}, "2027-02-09"),
    ):
        Path("case.json").write_text(json.dumps(loan_case(id, **more)))
        ask("decide", "case.json")
        assert clocks(ask, id) == [("notify", "due", due)]


def test_a_cases_id_is_never_taken_for_the_start_of_another_cases_run(ask, command):
    number = ask("decide", "--pack", "lending-adverse-action", "--example", "no-score")["run"][4:9]
    Path("case.json").write_text(json.dumps(loan_case(number)))
    ask("decide", "case.json")
    assert f"`tribunal case show {number}` gives" in command("show", number, code=2).output
    command("show", f"run_{number}")


@pytest.mark.parametrize(
    ("clock", "fault"),
    [
        ("decide: {days: 3}", "source"),
        ("decide: {days: 3, hours: 1, source: T}", "exactly one of"),
        ("decide: {days: 0, source: T}", "from 1 to 1,000"),
        ("decide: {days: 3, from: sent, source: T}", "asked_on"),
        ("decide: {hours: 3, weekend: next_business_day, source: T}", "on any day"),
        ("apeal: {days: 3, source: T}", "appeal"),
    ],
)
def test_a_faulty_clock_is_refused_with_its_line(command, clock, fault):
    install(f"clocks: {{{clock}}}")
    said = " ".join(command("pack", "show", "refunds", code=2).stderr.split())
    assert fault in said
    assert "refunds.yaml, line 19" in said


def test_new_clocks_hear_no_row_again(ask, batch):
    install("")
    batch("id,days\na,90\n", pack="refunds", out="first.csv")
    install()
    batch("id,days\na,90\nb,90\n", pack="refunds")
    assert column("run", "out.csv")[:1] == column("run", "first.csv")
    assert (len(clocks(ask, "a")), len(clocks(ask, "b"))) == (0, 3)
