"""Sending letters, changing clocks and working the docket, through the command."""

import csv
import hashlib
import io
from zipfile import ZipFile

import pytest

from tests.desk.refunds import OURS, SIGNER, clocks, install
from tests.support.pdfs import words_in
from tests.support.service import LENDING
from tests.trust.records import stored_bytes
from tribunal.actions.cases import mailing

BY = "--by", "Dana"


@pytest.fixture(autouse=True)
def refunds(scratch_home, command, today, request):
    if "backend" in request.fixturenames:
        request.getfixturevalue("backend")
    install()
    today("2027-02-01 09:00")
    command("letter", "particulars", "refunds", *(f"--set={n}={it}" for n, it in OURS.items()))


def said(done):
    return " ".join(done.output.split())


def test_a_sent_letter_is_kept_as_it_read_and_starts_the_time_to_appeal(ask, command, file, today):
    run = file("a", "refuse")
    fields = ask("letter", "preview", run)["fields"]
    assert [it["origin"] for it in fields] == [*["organisation"] * 3, "case", "today"]
    assert "Record that first" in said(command("letter", "received", run, *BY, code=2))
    early = command("letter", "sent", run, *BY, "--set", "date=2027-02-02", code=2)
    assert "has not been sent yet" in said(early)
    letter = command("export", run, "--format", "notice", "--set", "recipient=Ann").stdout
    sent = ask("letter", "sent", run, *BY, "--set", "recipient=Ann")
    assert (sent["by"], sent["digest"]) == ("Dana", hashlib.sha256(letter.encode()).hexdigest())
    assert clocks(ask, "a")[1:] == [
        ("notify", "met", "2027-02-03"),
        ("appeal", "due", "2027-03-01"),
    ]

    today("2027-02-05 09:00")
    command("letter", "particulars", "refunds", "--set", "sender=New Name")
    assert command("export", run, "--format", "notice").stdout == letter
    assert ask("letter", "sent", run, *BY) == sent
    corrected = command("export", run, "--format", "notice", "--set", "recipient=Anne").stdout
    assert "Date: 2027-02-05\nTo: Anne" in corrected
    command("letter", "received", run, "--on", "2027-01-31", *BY, code=2)
    command("letter", "received", run, "--on", "2027-02-04", *BY)
    today("2027-03-05 00:00")
    assert clocks(ask, "a")[2] == ("appeal", "lapsed", "2027-03-04")
    command("case", "clock", run, "extend", "appeal", "--add", 3, "--reason", "In hospital.", *BY)
    assert clocks(ask, "a")[2] == ("appeal", "due", "2027-03-07")


def test_a_clock_is_changed_only_in_time_and_as_the_pack_allows(ask, command, file, today):
    run = file("a", "refer")

    def change(*what, code=0):
        return said(command("case", "clock", run, *what, "--reason", "No receipt.", *BY, code=code))

    assert "is running" in change("resume", "decide", code=2)
    assert "not started" in change("pause", "notify", code=2)
    assert "has no clock" in change("pause", "appeal", code=2)
    assert "how much" in change("extend", "decide", code=2)
    change("extend", "decide", "--add", 2)
    assert "at most 3 business days more" in change("extend", "decide", "--add", 4, code=2)
    change("pause", "decide")
    today("2027-03-01 09:00")
    assert clocks(ask, "a")[0][:2] == ("decide", "paused")
    change("resume", "decide")
    assert clocks(ask, "a")[0] == ("decide", "due", "2027-03-17")
    assert "Dana: No receipt." in said(command("case", "show", "a"))
    today("2027-03-18 09:00")
    assert "is overdue" in change("extend", "decide", "--add", 1, code=2)
    command("sign", run, "--outcome", "refund", *SIGNER)
    assert "cannot be paused" in change("pause", "notify", code=2)


def test_the_docket_goes_by_what_is_due_and_says_who_has_a_case(backend, ask, command, file, today):
    def docket(*more):
        return "".join(it["case"] for it in ask("docket", *more)["runs"])

    install("")
    file("n", "refer")
    install()
    paused, extended, late = (file(it, "refer") for it in "pel")
    command("case", "clock", paused, "pause", "decide", "--reason", "Asked.", *BY)
    command("case", "clock", extended, "extend", "decide", "--add", 5, "--reason", "Asked.", *BY)
    today("2027-02-17 09:00")
    assert (docket(), docket("--only", "overdue"), docket("--only", "paused")) == ("lenp", "l", "p")
    assert "2027-02-16 23:59 to decide, overdue" in command("docket").stdout

    command("case", "assign", late, *BY)
    assert "Dana has" in said(command("case", "assign", late, "--by", "Eli", code=2))
    late = file("l", "refer")
    assert (docket("--assignee", "Dana"), docket("--only", "unassigned")) == ("l", "enp")
    command("case", "assign", late, "--to", "Eli", *BY)
    assert (docket("--assignee", "Dana"), docket("--assignee", "Eli")) == ("", "l")
    command("case", "assign", late, "--release", *BY)
    assert docket("--only", "unassigned") == "lenp"
    command("sign", late, "--outcome", "refund", *SIGNER)
    assert "waits for nobody" in said(command("case", "assign", late, *BY, code=2))


def test_erasing_a_case_takes_all_that_was_noted_on_it(command, file, installation):
    run = file("a", "refer")
    command("case", "assign", run, "--to", "Quillfeather", *BY)
    command("case", "clock", run, "pause", "decide", "--reason", "Zanzibar", *BY)
    command("sign", run, "--outcome", "refuse", *SIGNER)
    command("letter", "sent", run, "--set", "recipient=Xanthippe", *BY)
    words = b"Quillfeather", b"Zanzibar", b"Xanthippe"
    assert all(it in stored_bytes(installation) for it in words)
    command("erase", "--case", "a", "--reason", "Asked to.", "--yes", *BY)
    assert not any(it in stored_bytes(installation) for it in words)


def test_a_batchs_letters_go_once_and_those_that_cannot_are_named(
    backend, ask, batch, command, today
):
    def index():
        with ZipFile("l.zip") as it:
            rows = list(csv.DictReader(io.StringIO(it.read("index.csv").decode("utf-8-sig"))))
            return rows, [it.read(row["file"]) for row in rows if row["file"]]

    rows = "../=a,90,,Ann\nb,3,,Bo\nc,90,,\nd,,2027-01-01,Di\n"
    batch("id,days,asked_on,notice_recipient\n" + rows, pack="refunds")
    (made,) = ask("batches")["batches"]
    bulk = "letter", "bulk", "--out", "l.zip"
    chosen = *bulk, "--batch", made["batch"]
    ask(*chosen, "--outcome", "refund")
    assert "To: Bo" in words_in(*index()[1])
    assert ask(*chosen, "--format", "text", "--record", *BY, code=1)["letters"] == 2
    rows, letters = index()
    assert [it["file"] or it["problem"].partition(" Give")[0] for it in rows] == [
        *("00001-_a.txt", "00002-b.txt"),
        *("It lacks 'recipient'.", "No decision stands: it is referred."),
    ]
    (sent,) = ask("case", "show", "b")["letters"]
    assert sent["digest"] == rows[1]["digest"] == hashlib.sha256(letters[1]).hexdigest()
    assert "2 sent already" in said(command(*chosen, code=2))
    period = *bulk, "--again", "--format", "text"
    assert ask(*period, "--since", "2027-02-01", "--until", "2027-02-01", code=1)["unwritten"] == 1
    assert index()[1] == letters
    assert "no letter" in said(command(*period, "--since", "2027-02-02", code=2))
    today("2027-02-04 09:00")
    assert ask(*period, "--until", "2027-02-01", code=1)["overdue"] == 1
    assert [it["due"] for it in index()[0]] == ["", "", "2027-02-03"]
    assert "either a batch" in said(command(*period, code=2))


def test_only_shared_fields_can_be_set_for_every_letter(ask, command):
    command("letter", "particulars", "refunds", "--set", "recipient=All", code=2)
    fields = ask("letter", "particulars", "refunds", "--set", "contact=")["fields"]
    assert {it["name"]: it["value"] for it in fields} == OURS | {"contact": None}


def test_a_corrected_score_does_not_keep_the_old_scores_date(ask, command):
    run = ask("decide", "--pack", LENDING, "--example", "high-debt")["run"]
    assert "March 3, 2025" in command("export", run, "--format", "notice").stdout
    run = ask("appeal", run, "--statement", "It fell.", "--fact", "credit_score=640")["run"]
    run = ask("confirm", run, "--fact", "credit_score=640", "--by", "Dana")["run"]
    if ask("case", "show", "--run", run)["pending"]:
        command("sign", run, "--outcome", "deny", *SIGNER)
    assert "score_date" in said(command("export", run, "--format", "notice", code=2))
    preview = ask("letter", "preview", run)
    about = ["score_date", "score_factors", "score_range", "score_source"]
    assert preview["outdated"] == sorted(preview["lacks"]) == about


def test_a_request_takes_so_many_letters_and_the_next_takes_the_rest(batch, api, monkeypatch):
    monkeypatch.setattr(mailing, "MOST_LETTERS", 2)
    batch("id,days,notice_recipient\na,3,Ann\nb,3,Bo\nc,3,Cy\n", pack="refunds")

    def counts():
        it = api.send_json("/api/letters/preview", since="2027-02-01")
        return it["letters"], it["left"], it["alreadySent"]

    assert counts() == (2, 1, 0)
    api.post("/api/letters", json={"since": "2027-02-01", "record": True}).raise_for_status()
    assert counts() == (1, 0, 2)
