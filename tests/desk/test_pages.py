"""The desk, in a browser."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.desk.refunds import OURS, install, refund
from tests.support.pdfs import words_in
from tests.web.tabs import assert_accessible, assert_fits_a_phone


@pytest.fixture
def file(api):
    return lambda *case: api.settled(api.file(refund(*case), procedure="auto"))["runId"]


def test_a_reviewer_takes_what_is_due_and_pauses_its_clock(tabs, file, today):
    install()
    today("2027-02-01 09:00")
    file("late", "refer")
    today("2027-02-17 09:00")
    file("fresh", "refer")
    page = tabs.open("/docket")
    rows = page.locator("tbody tr")
    expect(rows).to_contain_text(["Overdue", "3 Mar 2027"])
    page.get_by_role("button", name="Take fresh").click()
    expect(rows.last).to_contain_text("Olga Operator")
    page.get_by_label("Assigned to").select_option(label="Me")
    page.get_by_role("button", name="Filter").click()
    expect(rows).to_have_count(1)
    page.get_by_role("link", name="fresh", exact=True).click()
    page.locator(".clock summary").click()
    page.get_by_label("Reason").fill("We asked for the receipt.")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".clock").first).to_contain_text("Olga Operator: We asked for the receipt.")
    page.get_by_role("button", name="Release").click()
    page.get_by_role("heading", name="Not assigned").wait_for()
    page.goto("/docket?only=paused")
    expect(rows).to_contain_text(["Paused"])


def test_a_sender_sets_their_fields_once_and_reads_what_goes_out(page, api, file):
    install()
    run, _ = file("a", "refuse"), file("b", "refund")
    page.goto(f"/runs/{run}")
    page.get_by_role("link", name="Write the letter").click()
    expect(page.locator("#lacks")).to_contain_text("sender, sender address, contact")
    page.get_by_role("link", name="own fields once").click()
    for name, value in OURS.items():
        page.locator(f"#own-{name}").fill(value)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_have_text("Saved.")

    page.goto(f"/runs/{run}/letter")
    page.get_by_label("Recipient").fill("Ann & <Co>")
    expect(page.locator("#preview")).to_contain_text("To: Ann & <Co>")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download as PDF").click()
    assert "To: Ann & <Co>" in words_in(saved.value.path().read_bytes())
    expect(page.locator("#letter")).not_to_have_attribute("aria-busy", "true")
    page.get_by_role("button", name="Record as sent").click()
    expect(page.locator("#sending")).to_contain_text("by Olga Operator")
    stale = api.post(f"/api/runs/{run}/letter/sent", json={"digest": "0" * 64})
    assert "has changed since" in stale.text

    page.goto("/letters?packId=refunds")
    page.get_by_label("Decided from").fill("2020-01-01")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#counts")).to_have_text("Ready: 1. Sent already: 1.")
    assert_accessible(page)
    assert_fits_a_phone(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="record as sent").click()
    with ZipFile(saved.value.path()) as archive:
        assert archive.namelist() == ["00001-b.pdf", "index.csv"]
    expect(page.locator("#counts")).to_have_text("Ready: 0. Sent already: 2.")
