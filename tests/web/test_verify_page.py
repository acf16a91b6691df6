"""The Verify page in a real browser: findings, tampering, and replaying a dropped file."""

import json

from playwright.sync_api import expect

from tests.support import needs
from tests.web.stagehands import choose, example, ledger_of, step_to
from tests.web.tabs import MARKUP, assert_accessible, assert_fits_a_phone, assert_text_stayed_text

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", options));
}"""


def finding(tab, check, within="#result .result-columns"):
    return tab.locator(f'{within} [data-check="{check}"] .badge')


def replay(tab):
    tab.get_by_role("button", name="Replay this").click()
    tab.wait_for_selector("#theatre[data-ready]")
    tab.get_by_role("button", name="Skip to the result").click()


def test_a_stored_run_verifies_and_its_altered_copies_fail(service, tabs):
    run = example(service.operator)
    before = ledger_of(service.operator, run)
    tab = tabs.open(f"/verify?run={run}", service.holder("auditor"))
    expect(tab.locator("#conclusion")).to_have_text("Verified")
    expect(finding(tab, "recount")).to_have_text("Passed")
    expect(finding(tab, "head")).to_have_text("Not checked")
    expect(tab.locator(".scorecard thead b")).to_have_text(["12/12", "0/12"])
    expect(tab.locator(".limits")).to_contain_text("not that it was right")

    tab.get_by_role("button", name="Alter it", exact=True).click()
    expect(tab.locator("#tampered")).to_contain_text("from “approve” to “deny”")
    expect(finding(tab, "chain", "#tampered")).to_have_text("Failed")
    tab.get_by_role("button", name="Alter it and re-hash").click()
    expect(finding(tab, "chain", "#tampered")).to_have_text("Passed")
    expect(finding(tab, "recount", "#tampered")).to_have_text("Failed")
    expect(tab.locator("#caught")).to_have_text("The copy fails")
    assert_accessible(tab)
    assert_fits_a_phone(tab)

    # Nothing is derived from the name of the model that was called.
    call = next(it["seq"] for it in json.loads(before) if it["kind"] == "provider_call")
    tab.get_by_label("The event to alter").select_option(str(call))
    tab.get_by_role("button", name="Alter it and re-hash").click()
    expect(tab.locator("#caught")).to_contain_text("Only a published head or a signature")
    expect(finding(tab, "recount", "#tampered")).to_have_text("Passed")
    expect(finding(tab, "head", "#tampered")).to_have_text("Failed")
    assert ledger_of(service.operator, run) == before

    tab.get_by_text("Check it against a published head or key").click()
    tab.get_by_label("Published head").fill("0" * 64)
    tab.get_by_role("button", name="Verify").click()
    expect(tab.locator("#conclusion")).to_have_text("This record fails")
    tab.get_by_role("link", name="Replay this").click()
    expect(tab.get_by_role("button", name="Pause")).to_be_visible()


def test_files_are_checked_by_a_head_and_replayed(service, tabs):
    run = example(service.operator)
    tab = tabs.open("/verify")
    assert_accessible(tab)
    assert_fits_a_phone(tab)
    choose(tab, "notes.txt", b"Not a record.")
    expect(tab.locator("#conclusion")).to_have_text("This record fails")
    expect(tab.locator("#tamper, #replay")).to_have_count(0)
    choose(tab, "record.html", ledger_of(service.operator, run, "html"))
    expect(finding(tab, "page")).to_have_text("Passed")

    bundle = ledger_of(service.operator, run, "bundle")
    tab.evaluate(DROP, ["dropped.json", bundle.decode()])
    expect(tab.locator("#result")).to_contain_text("dropped.json")
    head = tab.locator("#found-head").inner_text()
    tab.get_by_text("Check it against a published head or key").click()
    tab.get_by_label("Verifier key").fill("no key")
    tab.get_by_role("button", name="Verify").click()
    expect(tab.get_by_label("Verifier key")).to_have_attribute("aria-invalid", "true")
    tab.get_by_label("Verifier key").fill("")
    tab.get_by_label("Published head").fill(head)
    tab.get_by_role("button", name="Verify").click()
    expect(finding(tab, "head")).to_have_text("Passed")
    replay(tab)
    expect(tab.locator(".stage-labels")).to_contain_text(
        "Replay Rules panel: code, not model output"
    )
    expect(tab.locator("#span-0")).to_contain_text("The application is approved.")
    tab.get_by_role("button", name="Back to the findings").click()
    tab.get_by_role("button", name="Alter it", exact=True).click()
    expect(tab.locator("#caught")).to_have_text("The copy fails")

    events = json.loads(ledger_of(service.operator, run))
    events[0]["payload"]["pack"]["question"] = MARKUP
    next(it for it in events if it["kind"] == "span_committed")["payload"]["text"] = MARKUP
    choose(tab, "<b id=planted>.json", json.dumps(events).encode())
    expect(tab.locator("#tamper")).to_have_count(0)
    replay(tab)
    expect(tab.locator(".stage-labels")).to_contain_text("NOT verified")
    expect(tab.locator("#span-0")).to_contain_text(MARKUP)
    assert_text_stayed_text(tab)
    assert len(service.operator.read("/api/search")["runs"]) == 1


def test_upstreams_ledger_verifies_and_replays(tabs):
    ledger = needs.shared("data/upstream/run_c49cb4b4453e.ledger.json").read_bytes()
    tab = tabs.open("/verify")
    choose(tab, "theirs.json", ledger)
    expect(tab.locator("#conclusion")).to_have_text("Verified")
    replay(tab)
    labels = tab.locator(".stage-labels")
    expect(labels).to_contain_text("Replay Answered by openai/codex-cli, xai/grok-cli")
    expect(labels).to_contain_text("Upstream\u2019s ledger")
    expect(labels).to_contain_text("nobody vouches for it")
    answer = json.loads(ledger)[-1]["payload"]["finalAnswer"]
    expect(tab.locator("#span-0 .span-text")).to_have_text(answer)
    tab.locator("#span-0 summary").click()
    expect(tab.locator("#span-0 .why")).to_contain_text("Rule: affected party priority")
    assert_accessible(tab)
    assert_fits_a_phone(tab)
    tab.get_by_role("slider").press("Home")
    step_to(tab, "The ballots open")
    expect(tab.locator("#slate [data-token]")).to_have_count(6)


def test_the_real_models_ledger_verifies_and_replays(tabs):
    tab = tabs.open("/verify")
    choose(tab, "real-model.json", (needs.ROOT / "examples/real-model.json").read_bytes())
    expect(finding(tab, "recount")).to_have_text("Passed")
    replay(tab)
    expect(tab.locator(".stage-labels")).to_contain_text("smollm2-135m")
    expect(tab.locator("#span-0")).to_contain_text("The application is referred to an underwriter.")
