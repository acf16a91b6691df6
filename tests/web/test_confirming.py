"""A person settles a fact beside the documents, and every page then says where it came from."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.decide.test_finding import FORM, STUB, documents_only, readers, reads_a_passenger
from tests.support.hearings import pointer
from tests.support.needs import ROOT
from tests.support.service import loan_case, serving
from tests.web.stagehands import casting, seat, watch
from tests.web.tabs import MARKUP, assert_accessible, assert_fits_a_phone, assert_text_stayed_text

FILLER = "\n".join(f"Entry: nothing of note was recorded by {it}." for it in ["the branch"] * 300)
ARREARS = """
format: 2
id: arrears
version: "1"
title: Tenancy
question: Should this tenant be accepted?
facts:
  arrears: {type: money, optional: true}
outcomes:
  accept: {effect: favourable, sentence: We accept.}
  decline: {effect: adverse, sentence: We decline.}
  refer: {effect: referral, sentence: A person will look.}
grounds:
  owing: {when: present(arrears), requires: decline, reason: You owe rent., citation: Policy 1}
"""


@pytest.fixture
def service():
    with casting() as cast, serving() as service:
        service.cast = cast
        yield service


def waiting(service, case, **more):
    client = service.operator
    return client.settled(client.file(case, procedure="auto", **more))["runId"]


def after(tab, service, control):
    """Press a control that confirms, and return the account of the hearing that follows."""
    with tab.expect_navigation():
        control.press("Enter")
    return service.operator.settled(re.search(r"run_\w+", tab.url)[0])


def test_one_click_in_the_document_settles_what_the_seats_dispute(tabs, service):
    service.cast.behaviour = readers(safety={"monthly_income": ("for: $9,000", "9000")}).behaviour
    case = documents_only(f"{MARKUP}\n{FILLER}\n{FORM}\nHoped for: $9,000 {MARKUP}", title=MARKUP)
    run = waiting(service, case, panel="mock")
    tab = watch(tabs, run)
    expect(seat(tab, "safety")).to_contain_text("monthly income: 9000")
    expect(tab.locator("#the-case .rival")).to_contain_text("$9,000, read by 1 seat")
    tab.get_by_role("link", name="Check the facts").click()
    expect(tab.locator(".offer")).to_contain_text(["Read by 5 seats", "Read by 1 seat"])
    expect(tab.locator("#papers mark")).to_have_text(["$5,400", "$9,000"])
    expect(tab.locator("#papers mark").first).to_be_in_viewport()
    assert_text_stayed_text(tab)
    assert_accessible(tab)
    assert_fits_a_phone(tab)

    account = after(tab, service, tab.locator("#papers").get_by_role("button", name="$5,400"))
    assert (account["status"], account["outcome"], account["continues"]) == ("decided", "deny", run)
    link = service.operator.send_json(f"/api/runs/{account['runId']}/link")["path"]
    for path in (f"/runs/{account['runId']}", f"/runs/{account['runId']}/sign", link):
        tab.goto(path)
        said = ["Confirmed by Olga Operator", "by 6 seats: Monthly debt payments: $2,600"]
        expect(tab.locator("td.origin")).to_contain_text(said)
    tab.locator(".origin a").first.click()
    expect(tab.locator("mark:target")).to_have_text("5,400")
    expect(tab.locator("#status")).to_have_attribute("data-state", "verified")
    expect(tab.locator(".standing")).to_contain_text("AI models found facts in the documents")
    expect(tab.locator("#objections, #dissent, #struck, #opinion")).to_have_count(0)
    assert_accessible(tab)
    tab.goto(f"/runs/{run}/confirm")
    expect(tab.get_by_text("The case has gone on in another hearing.")).to_be_visible()


def test_with_no_model_a_person_reads_and_answers_each_question(tabs, service):
    documents = [{"id": "stub", "text": "Paid in March: $6,400\nBonus: $5,900"}]
    documents += [{"id": "note", "text": "A secret sum of $1,234.", "confidential": True}]
    waiting(service, loan_case(monthly_income=4000) | {"documents": documents})
    tab = tabs.open("/docket", service.holder("reviewer", "Ada"))
    assert_fits_a_phone(tab)
    tab.get_by_role("link", name="Check the facts A-1").press("Enter")
    expect(tab.locator("#papers")).to_contain_text("Confidential")
    assert "1,234" not in tab.content()
    income = tab.locator("[data-question=monthly_income]")
    expect(income).to_contain_text("No document labels a value as this.")
    income.get_by_text("2 other values that code sees").click()
    income.get_by_role("button", name="$6,400 as the monthly income").click()
    confirm = tab.get_by_role("button", name="Confirm these facts")
    confirm.click()
    expect(tab.locator("#confirm .form-error")).to_contain_text("Check the monthly debt")
    tab.get_by_label("Or give the monthly debt").fill("lots")
    confirm.click()
    expect(tab.locator(".field-error")).to_contain_text("lots")
    assert_accessible(tab)
    assert_fits_a_phone(tab)
    tab.get_by_label("Or give the monthly debt").fill("2,100")
    account = after(tab, service, confirm)
    facts = {name: it["value"] for name, it in account["facts"].items()}
    assert (facts["monthly_income"], facts["monthly_debt"]) == ("6400", "2100")
    assert account["outcome"] == "approve"


@pytest.mark.parametrize("alone", [True, False])
def test_a_list_is_chosen_whole_and_can_then_be_corrected(tabs, service, alone):
    def reads(asked):
        read = reads_a_passenger(asked)
        if asked.seat == "evidence" and not alone:
            read["facts"]["ticket_price"] = pointer(asked, "Last time: $95", "$95")
        del read["facts"]["bags"][2 if asked.seat == "safety" else 3 :]
        return read

    service.cast.behaviour = reads
    packs = service.installation.settings.home / "packs"
    packs.mkdir(exist_ok=True)
    for file in (ROOT / "examples/policies").glob("bag-fees*"):
        (packs / file.name).write_bytes(file.read_bytes())
    text = "Jo is a Main Cabin Class passenger flying from Orlando to Philadelphia with:\n"
    text += "".join(f"A bag: 2{n} x 14 x 9 inches, 4{n} lbs\n" for n in range(3))
    case = {
        "pack": "bag-fees",
        "documents": [{"text": f"{text}Last time: $95\nThe ticket is $180."}],
    }
    tab = tabs.open(f"/runs/{waiting(service, case, panel='mock')}/confirm")
    if alone:
        tab.get_by_role("button", name="Correct these 3 items").click()
    else:
        tab.get_by_role("button", name="Choose 3 items").click()
        tab.locator("#papers").get_by_role("button", name="Choose $180").click()
    expect(tab.locator("[name='facts.bags[2].weight']")).to_have_value("42")
    tab.locator("[name='facts.bags[2].weight']").fill("45")
    assert_accessible(tab)
    assert_fits_a_phone(tab)
    account = after(tab, service, tab.locator("#confirm > .primary"))
    bags = json.loads(account["facts"]["bags"]["value"])
    assert (account["status"], [it["weight"] for it in bags]) == ("decided", ["40", "41", "45"])


def test_show_lists_the_candidates(tribunal):
    case = loan_case(monthly_income=None) | {"documents": [{"id": "stub", "text": FORM}]}
    Path("case.json").write_text(json.dumps(case))
    run = json.loads(tribunal("decide", "case.json", "--json").stdout)["run"]
    said = " ".join(tribunal("show", run).stdout.split())
    assert "$5,400, seen by code, in stub: “Monthly gross income: $5,400”" in said
    offered = json.loads(tribunal("show", run, "--json").stdout)["candidates"]
    assert [it["value"] for it in offered["monthly_income"]][:2] == ["5400", "2600"]


def test_a_fact_that_code_sees_contradicted_can_be_confirmed(service):
    run = waiting(service, loan_case(monthly_income=4000) | {"documents": [STUB]})
    client = service.operator
    assert client.settled(run)["questions"] == ["monthly_income"]
    assert f"/runs/{run}/confirm" in client.get("/docket").text
    assert "Filed, with no place marked" in client.get(f"/runs/{run}/confirm").text
    later = client.send_json(f"/api/runs/{run}/confirm", facts={"monthly_income": 6400})
    assert client.settled(later["runId"])["outcome"] == "approve"


def test_an_optional_fact_can_be_said_not_to_be_given(tabs, service):
    packs = service.installation.settings.home / "packs"
    packs.mkdir(exist_ok=True)
    (packs / "arrears.yaml").write_text(ARREARS)
    case = {"pack": "arrears", "documents": [{"text": "Arrears: $900, owed by another tenant."}]}
    service.cast.behaviour = readers({}, safety={"arrears": ("Arrears: $900", "900")}).behaviour
    tab = tabs.open(f"/runs/{waiting(service, case, panel='mock')}/confirm")
    tab.get_by_label("The arrears is not given").press("Space")
    account = after(tab, service, tab.get_by_role("button", name="Confirm this fact"))
    assert (account["outcome"], account["facts"]) == ("accept", {})
    tab.reload()
    expect(tab.locator("td.origin")).to_have_text("Confirmed by Olga Operator as not given.")
