"""Tokens and auditors' links, from the page that issues them to the pages that they open."""

import re

from playwright.sync_api import expect

from tests.support.service import loan_case
from tests.web.filling import care_case, heard
from tests.web.tabs import MARKUP, assert_text_stayed_text
from tribunal.actions.access import credentials
from tribunal.actions.records.verify import verify_bytes


def test_a_link_opens_one_record_and_nothing_else(tabs, page, service):
    run, other = heard(service.operator, care_case()), heard(service.operator, loan_case("other"))
    service.operator.send_json(f"/api/runs/{run}/sign", outcome="approve", reason="It is urgent.")
    page.goto("/access")
    page.get_by_label("Run", exact=True).fill(f"{service.url}/runs/{run}")
    page.get_by_role("button", name="Make the link").click()
    expect(page.get_by_role("heading", name="A link for an auditor")).to_be_visible()
    link = page.get_by_label("Link", exact=True).input_value()

    tab = tabs.open(link, service.client())
    result = tab.get_by_role("region", name="The result")
    expect(result.locator(".ruling")).to_have_text("Approve")
    expect(result).to_contain_text("The panel's outcome was: deny.")
    expect(tab.get_by_role("listitem").filter(has_text="The recount")).to_contain_text("Passed")
    assert all(it.startswith(link) for it in tab.evaluate("[...document.links].map(a => a.href)"))
    for name in ("Signed bundle", "Ledger", "Readable page"):
        with tab.expect_download() as download:
            tab.get_by_role("link", name=name).click()
        report = verify_bytes(download.value.path().read_bytes(), as_page=name == "Readable page")
        assert (report.ok, report.run) == (True, run)
    tab.get_by_role("link", name="Read the whole record").click()
    expect(tab.locator("#status")).to_have_attribute("data-state", "verified")

    assert tab.context.cookies() == []
    secret, stranger = link.rpartition("/")[2], service.client()
    for path in ("/", "/runs", f"/runs/{run}", f"/runs/{other}", f"/runs/{run}/sign"):
        assert stranger.get(path).status_code == 303
        assert service.client(secret).get(path).status_code == 403
    assert service.client(secret).get(f"/api/runs/{other}").status_code == 404
    assert stranger.get(f"{link}/download/notice").status_code == 404
    assert other not in stranger.get(f"{link}/download/ledger?runId={other}").text
    assert stranger.get(f"/signin?token={secret}").status_code == 403
    assert stranger.get(f"/r/{service.operator.token}").status_code == 404
    assert not stranger.cookies
    assert "<nav" not in service.operator.get(link).text, "even for someone who is signed in"


def test_a_link_says_why_it_no_longer_opens(service):
    operator, stranger = service.operator, service.client()
    run = heard(operator, hold=True)
    revoked, erased = (operator.send_json(f"/api/runs/{run}/link") for _ in range(2))
    expired = credentials.issue(
        service.installation, "the tests", "an auditor", "link", hours=0, run=run
    )
    assert "It has not ended" in stranger.get(erased["path"]).text

    def answers(path):
        replies = (stranger.get(path + rest) for rest in ("", "/record", "/download/bundle"))
        return {(it.status_code, re.search("<h1>(.*)</h1>", it.text)[1]) for it in replies}

    operator.send_json(f"/api/tokens/{revoked['tokenId']}/revoke")
    assert answers(revoked["path"]) == {(410, "This link has been revoked")}
    assert answers(f"/r/{expired.secret}") == {(410, "This link has expired")}
    operator.send_json(f"/api/runs/{run}/cancel")
    assert "It ended with no outcome" in stranger.get(erased["path"]).text
    operator.send_json(f"/api/runs/{run}/erase", reason="At their request.")
    assert answers(erased["path"]) == {(404, "This link opens nothing")}
    assert "has been erased" in stranger.get(erased["path"]).text


def test_a_token_is_issued_shown_once_and_revoked(tabs, page, service):
    page.goto("/access")
    page.get_by_label("Name", exact=True).fill("New Colleague")
    page.get_by_label("Expires").first.select_option(label="In a day")
    page.get_by_role("button", name="Issue the token").click()
    row = page.get_by_role("row", name="New Colleague")
    expect(row).to_contain_text(re.compile(r"Reviewer\s+Valid\s+Until"))
    colleague = tabs.open(page.get_by_label("Link", exact=True).input_value(), service.client())
    colleague.wait_for_url("/")
    assert page.get_by_label("Token, for the API").input_value() not in (
        service.operator.get("/access").text
    )

    row.get_by_role("button", name="Revoke").click()
    page.keyboard.press("Enter")
    assert colleague.goto("/docket").url.endswith("/docket"), "the dialog's default keeps it"
    row.get_by_role("button", name="Revoke").click()
    page.get_by_role("button", name="Revoke it").click()
    expect(row).to_contain_text("Revoked")
    colleague.reload()
    expect(colleague.get_by_text("Your session has ended")).to_be_visible()


def test_the_last_operator_rotates_their_token_and_is_warned_before_revoking_it(page, service):
    page.goto("/access")
    own = page.get_by_role("row", name="You")
    own.get_by_role("button", name="Rotate").click()
    page.get_by_role("button", name="Rotate it").click()
    expect(page.get_by_role("row", name="Revoked")).to_have_count(1)
    renewed = service.client(page.get_by_label("Token, for the API").input_value())
    assert service.operator.get("/api/whoami").status_code == 401

    for answer, status in (("Keep it", 200), ("Revoke it anyway", 401)):
        own.get_by_role("button", name="Revoke").click()
        page.get_by_role("button", name="Revoke it", exact=True).click()
        warning = page.get_by_role("dialog", name="Olga Operator is the last operator")
        warning.get_by_role("button", name=answer).click()
        expect(page.get_by_text("Your session has ended")).to_have_count(int(status == 401))
        assert renewed.get("/api/whoami").status_code == status


def test_a_reviewer_sees_their_link_by_its_case_and_revokes_it(tabs, service):
    run = heard(service.operator, loan_case(MARKUP))
    service.operator.send_json(f"/api/runs/{run}/link")
    tab = tabs.open("/access", service.holder("reviewer"))
    expect(tab.get_by_text("You have issued no link")).to_be_visible()
    tab.get_by_label("Run", exact=True).fill(run)
    tab.get_by_role("button", name="Make the link").click()
    assert_text_stayed_text(tab)
    tab.get_by_role("button", name="Revoke an auditor").click()
    tab.get_by_role("button", name="Revoke it").click()
    expect(tab.get_by_role("row", name="an auditor")).to_contain_text("Revoked")
    link = tab.get_by_label("Link", exact=True).input_value()
    assert service.client().get(link).status_code == 410


def test_a_link_says_how_to_challenge_and_then_that_there_is_an_appeal(service):
    operator, stranger = service.operator, service.client()
    run = heard(operator, loan_case(credit_score=596))
    path = operator.send_json(f"/api/runs/{run}/link")["path"]
    before = stranger.get(path).text
    assert ("tell us, send what" in before, "has been appealed" in before) == (True, False)
    words = {"statement": "A namesake's score.", "facts": {"credit_score": 700}}
    appeal = operator.send_json(f"/api/runs/{run}/appeal", **words)["runId"]
    assert "It stands meanwhile" in stranger.get(path).text
    operator.settled(appeal)
    operator.send_json(f"/api/runs/{appeal}/sign", outcome="approve", reason="I saw the report.")
    assert "The result below has been replaced" in stranger.get(path).text
    after = stranger.get(path).text
    assert (appeal in after, "namesake" in after, "tell us, send what" in after) == (
        True,
        False,
        False,
    )
