"""A case's documents: what the record withholds of them, what they offer, and one that is late."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.standing.steps import appeal, confirm, words
from tests.support.service import LENDING, loan_case
from tribunal.decide.finding.hiding import marked, moved, replaced

FORM = """Applicant: Avery Example
Address | 301 Dune Road, Apt 3, Salem 97301
Social Security number: 078-05-1120
Sex: Female
Loan amount: $17,000
Gross monthly income: $6,800
Monthly debt payments: $2,050
LTV: 82%"""
SECRETS = ("078-05-1120", "Female", "Avery")
KNOWN = {"monthly_income": 6800, "monthly_debt": 2050, "loan_to_value": "82%"}


def filed(api, *more):
    documents = [{"title": "Avery Example's form", "text": FORM}, *more]
    case = {"pack": LENDING, "id": "A-1", "documents": documents}
    return api.settled(
        api.file(case | {"notice": {"recipient": "Avery Example"}}, procedure="auto")
    )


def test_no_copy_of_the_record_holds_what_is_masked_and_a_reviewer_can_read_it(service, api):
    first = filed(api)["runId"]
    last = appeal(api, confirm(api, first, KNOWN | {"credit_score": 500}))
    auditor = service.holder("auditor")
    for run in first, last:
        for format in "bundle", "html":
            copy = auditor.get(f"/api/runs/{run}/export", params={"format": format}).text
            assert [it for it in (*SECRETS, "Dune Road") if it in copy] == ["Dune Road"]
        assert auditor.get(f"/api/runs/{run}/documents").status_code == 403
        whole = service.holder("reviewer").read(f"/api/runs/{run}/documents")["documents"][0]
        assert (whole["title"], whole["text"]) == ("Avery Example's form", FORM)
        assert api.send_json("/api/verify", runId=run)["verify"]["ok"]
    assert "078-05-1120" in words(api, f"/runs/{last}/documents")
    (place,) = api.settled(last)["facts"]["monthly_income"]["places"]
    text = api.read(f"/api/runs/{last}")["events"][0]["payload"]["case"]["documents"][0]["text"]
    assert text[place["start"] : place["end"]] == "6,800"


def ranges():
    ends = st.lists(st.integers(0, 60), unique=True, max_size=8).map(sorted)
    return ends.map(lambda it: list(zip(it[::2], it[1::2], strict=False)))


@given(ranges(), ranges(), st.integers(0, 59))
def test_a_character_is_found_again_under_other_masks(old, new, at):
    text = "".join(chr(0x400 + n) for n in range(60))
    (before, marks), after = marked(text, old), marked(text, new)[0]
    assert replaced(before, marks, [text[start:end] for start, end in old]) == (text, old)
    if text[at] in before and text[at] in after:
        assert moved(before.index(text[at]), old, new) == after.index(text[at])


def test_a_house_number_is_no_score_and_documents_that_disagree_are_said_to(api, command):
    run = filed(api, {"id": "stub", "text": "Gross monthly pay: $5,100"})["runId"]
    offered = json.loads(command("show", run, "--json").stdout)["candidates"]
    values = {name: [it["value"] for it in its] for name, its in offered.items()}
    assert (values["credit_score"], values["loan_to_value"]) == ([], ["0.82"])
    assert values["monthly_income"][:2] == ["6800", "5100"]
    assert not {"301", "3", "97301"} & {*values["monthly_income"]}
    page = words(api, f"/runs/{run}/confirm")
    assert "Monthly income The documents give different values." in page
    assert "Credit score No document labels a value as this." in page


@pytest.mark.parametrize("by_command", [False, True])
def test_a_late_document_keeps_what_was_confirmed(api, command, by_command):
    body = {"facts": KNOWN, "note": "It is $81,600 a year."}
    made = api.send_json(f"/api/runs/{filed(api)['runId']}/confirm", **body)
    asked, report = api.settled(made["runId"]), "Credit score: 645"
    assert asked["questions"] == ["credit_score"]
    if by_command:
        Path("report.txt").write_text(report)
        done = command("confirm", asked["runId"], "--document=report.txt", "--by=Dana", "--json")
        later = json.loads(done.stdout)["run"]
    else:
        documents = [{"id": "report", "text": report}]
        later = api.send_json(f"/api/runs/{asked['runId']}/confirm", documents=documents)["runId"]
    assert api.settled(later)["questions"] == ["credit_score"]
    last = api.settled(confirm(api, later, {"credit_score": 645}))
    assert (last["status"], last["outcome"], last["appealOf"]) == ("decided", "approve", None)
    assert "who noted: It is $81,600 a year." in last["facts"]["monthly_income"]["said"]
    assert "from \u201creport\u201d" in last["facts"]["credit_score"]["said"]


def test_an_appeals_new_document_is_offered_beside_the_value_that_was_confirmed(api):
    first = filed(api, {"id": "old", "text": "Credit score: 588"})["runId"]
    denial = confirm(api, first, KNOWN | {"credit_score": 588})
    new = [{"id": "new", "text": "Credit score: 645"}]
    appealed = appeal(api, denial, {"credit_score": 645}, documents=new)
    page = words(api, f"/runs/{appealed}/confirm")
    assert (", on appeal" in page, "with no place marked" in page) == (True, False)
    assert page.count("What stood before the appeal") == 1
    last = api.settled(confirm(api, appealed, {"credit_score": 645}))
    assert "from \u201cnew\u201d" in last["facts"]["credit_score"]["said"]


RENTING = {"applied_on": "2026-11-20", "born_on": "1990-03-14", "rent": 1500, "evictions": []}
RENTING |= {"incomes": [{"monthly": 6000}], "credit_score": 615}


def rented(api):
    """Return the hearing that follows a person's first answers."""
    case = {"pack": "rental-application", "documents": [{"text": "Credit score: 615"}]}
    asked = api.settled(api.file(case, procedure="auto"))["runId"]
    assert "count as read" not in words(api, f"/runs/{asked}/confirm")
    return api.settled(confirm(api, asked, RENTING))


def test_a_second_round_of_questions_names_the_fact_that_it_waits_for(api, command):
    waiting = rented(api)
    assert (waiting["status"], waiting["questions"]) == ("awaiting_signoff", ["voucher"])
    assert waiting["signoff"].startswith("Nobody has checked the rent paid by a housing voucher")
    offered = json.loads(command("show", waiting["runId"], "--json").stdout)["candidates"]
    assert offered == {"voucher": []}, "a score is no sum of money"
    assert "$0 The policy's default" in words(api, f"/runs/{waiting['runId']}/confirm")


def test_the_facts_can_be_checked_against_an_appeals_document_that_corrects_none(api):
    dear = api.settled(confirm(api, rented(api)["runId"], {"voucher": 0}))
    assert (dear["status"], dear["results"]) == ("decided", {"deposit": "2250"})
    appealed = appeal(api, dear["runId"], documents=[{"text": "Corrected credit score: 702"}])
    assert "credit_score" in api.settled(appealed)["questions"]
    assert "1990-03-14 Confirmed before" in words(api, f"/runs/{appealed}/confirm")
    answers = RENTING | {"credit_score": 702, "voucher": 0}
    last = api.settled(confirm(api, appealed, answers))
    assert (last["outcome"], last["results"]) == ("accept", {"deposit": "1500"})
    assert last["questions"] == []


def test_an_appeal_that_brings_no_document_asks_nothing(api):
    dear = confirm(api, rented(api)["runId"], {"voucher": 0})
    appealed = api.settled(appeal(api, api.settled(dear)["runId"]))
    assert (appealed["status"], appealed["questions"]) == ("referred", [])


def test_an_empty_field_of_the_letter_is_one_that_was_not_given(api):
    run = api.settled(api.file(loan_case("A-1") | {"notice": {"recipient": " "}}))["runId"]
    refused = api.get(f"/api/runs/{run}/export", params={"format": "notice"})
    assert "recipient" in refused.json()["fields"]
