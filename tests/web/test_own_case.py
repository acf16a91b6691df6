"""The person concerned, on a phone: from the decision to the result of their appeal."""

import yaml
from playwright.sync_api import expect

from tests.support.needs import ROOT
from tests.support.service import loan_case, serving
from tests.web.filling import heard
from tests.web.tabs import (
    MARKUP,
    PHONE,
    Tabs,
    assert_accessible,
    assert_fits_a_phone,
    assert_text_stayed_text,
)
from tribunal.intake.documents import read_file

LETTER = yaml.safe_load((ROOT / "examples/loan.yaml").read_text())["notice"]


def attach(tab, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    tab.get_by_label("Attach evidence").set_input_files(file)


def test_they_read_dispute_appeal_and_after_a_restart_see_the_result(browser):
    with serving(worker=False) as service:
        api, tabs = service.operator, Tabs(browser, service)
        run = heard(api, loan_case(credit_score=596) | {"notice": LETTER}, procedure="auto")
        desk = tabs.open("/access")
        desk.get_by_label("Run", exact=True).fill(run)
        desk.get_by_label("It is for the person concerned").check()
        desk.get_by_role("button", name="Make the link").click()
        expect(desk.get_by_role("heading", name="A link for the person concerned")).to_be_visible()
        path = desk.get_by_label("Link", exact=True).input_value().removeprefix(service.url)

        tab = tabs.open(path, service.client(), viewport=PHONE, has_touch=True)
        decided = tab.get_by_role("region", name="What was decided")
        for said in ("denied", "596", "What would change it", "Credit score 620 or more"):
            expect(decided).to_contain_text(said)
        with tab.expect_download() as letter:
            tab.get_by_role("link", name="Download the letter").tap()
        assert "To: Avery Example" in read_file(letter.value.path())[0].text

        statement, score = map(tab.get_by_label, ("Why is the decision", "The right credit score"))
        statement.fill(MARKUP)
        tab.locator("summary", has_text="Credit score").tap()
        score.fill("seven hundred-ish")
        tab.on("dialog", lambda asked: asked.accept())
        tab.reload()
        expect(score).to_have_value("seven hundred-ish")
        attach(tab, "report.txt", b"FICO Score 8: 701")
        attach(tab, "broken.pdf", b"Not one.")
        send = tab.get_by_role("button", name="Send the appeal")
        send.tap()
        expect(tab.locator(".field-error")).to_contain_text("this is not a PDF")
        tab.get_by_role("button", name="Remove broken.pdf").tap()
        send.tap()
        expect(score).to_be_focused()
        expect(statement).to_have_value(MARKUP)
        assert_accessible(tab)
        assert_fits_a_phone(tab)
        score.fill("701")
        send.dblclick()
        receipt = tab.get_by_role("region", name="Your appeal has been received")
        expect(receipt).to_contain_text("credit score should be: 701")
        expect(receipt).to_contain_text("You attached report.txt")
        expect(decided).to_contain_text("denied")
        assert_text_stayed_text(tab)
        assert (tab.context.cookies(), tabs.faults) == ([], [])
        tabs.close()

    with serving() as service:
        api, tabs = service.operator, Tabs(browser, service)
        _, appeal = (it["runId"] for it in api.read("/api/case", runId=run)["history"])
        api.settled(appeal)
        later = api.send_json(f"/api/runs/{appeal}/confirm", facts={"credit_score": 701})["runId"]
        assert api.settled(later)["outcome"] == "approve"
        assert "approved" not in service.client().get(path).text
        api.send_json(f"/api/runs/{later}/sign", outcome="approve", reason="I saw the report.")
        tab = tabs.open(path, service.client(), viewport=PHONE)
        expect(tab.get_by_role("heading", name="Your appeal has been decided")).to_be_visible()
        expect(tab.locator(".decision")).to_contain_text("approved")
        assert_accessible(tab)
        tab.get_by_role("link", name="Read the whole record").click()
        expect(tab.locator("#status")).to_have_attribute("data-state", "verified")
        assert tabs.faults == []
        tabs.close()
