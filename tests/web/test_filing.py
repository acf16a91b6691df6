"""Filing, signing and appealing a case, as a person does."""

import re
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect

from tests.packs.test_tenancy import PACK
from tests.support.hearings import honest, over_http
from tests.support.model_server import ModelServer
from tests.support.pdfs import pdf, printed, saved
from tests.support.service import LENDING, loan_case, serving, until
from tests.web.filling import INSURANCE, care_case, heard
from tribunal.actions.records.verify import verify_bytes
from tribunal.decide.files.facts import read_fact
from tribunal.decide.pack import Fact
from tribunal.intake.tree import tree_of
from tribunal.server.web.cases.forms import as_typed

THEATRE = re.compile(r"/runs/(run_\w+)$")
TYPED = {
    "Monthly income": "$7,200.00",
    "Monthly debt": "2 050",
    "Credit score": "690",
    "Loan-to-value ratio": "82%",
}


@pytest.fixture
def service(monkeypatch):
    """The panel `local` has mock models, and the rules panel is the default."""
    with ModelServer(over_http(honest)) as models:
        monkeypatch.setenv("TRIBUNAL_BASE_URL", models.url)
        monkeypatch.setenv("TRIBUNAL_MODEL", "mock")
        monkeypatch.setenv("TRIBUNAL_PANEL", "rules")
        with serving() as service:
            yield service


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def fill(tab, typed):
    for label, text in typed.items():
        tab.get_by_label(label).fill(text)


def filed(tab, service, button):
    """Press a button that files something, and return the run's account and first event."""
    tab.get_by_role("button", name=button).click()
    tab.wait_for_url(THEATRE)
    account = service.operator.settled(run := THEATRE.search(tab.url)[1])
    return account, service.operator.read(f"/api/runs/{run}")["events"][0]["payload"]


def test_own_case_with_a_document_to_a_verdict_to_a_record_that_verifies(page, service):
    page.goto("/new")
    page.get_by_role("link", name="Consumer loan application").click()
    fill(page, TYPED | {"Case id": "mine-1", "Marital status": "widowed"})
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload files").click()
    chooser.value.set_files([file("broken.pdf", b"no"), file("slip.pdf", pdf("Paid on time."))])
    expect(page.locator("#documents .form-error")).to_contain_text("broken.pdf: this is not a PDF")
    page.get_by_role("button", name="Paste text").click()
    page.keyboard.insert_text("A private remark.")
    page.get_by_label("Confidential").last.check()
    page.get_by_label("Its outcome").select_option("deny")
    page.get_by_text("cannot sit here").click()
    expect(page.get_by_label(re.compile("OPENROUTER_API_KEY"))).to_be_disabled()
    page.get_by_label(re.compile("^\\s*Local")).check()

    account, started = filed(page, service, "Hear this case")
    assert (account["outcome"], account["draft"], account["models"]) == (
        "approve",
        "deny",
        ["mock"],
    )
    assert [it["value"] for it in started["case"]["facts"]] == ["7200", "2050", "690", "0.82"]
    slip, remark = started["case"]["documents"]
    assert (slip["title"], slip["text"]) == ("slip.pdf", "Paid on time.")
    assert remark["seal"]

    page.reload()
    expect(page.locator("main")).to_contain_text("The application is approved.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the page").click()
    record = download.value.path().read_bytes()
    report = verify_bytes(record, account["head"], as_page=True)
    assert (report.ok, report.run) == (True, account["runId"])
    assert b"widowed" not in record
    assert b"private remark" not in record


def test_a_refusal_is_shown_at_its_field_and_nothing_is_lost_or_filed_twice(page, service):
    page.goto(f"/new?pack={LENDING}")
    submit = page.get_by_role("button", name="Hear this case")
    submit.click()
    expect(page.get_by_text("Give at least one fact")).to_be_focused()

    fill(page, TYPED | {"Credit score": "9000"})
    page.get_by_role("button", name="Paste text").click()
    page.keyboard.insert_text("  ")
    fill(page, {"Monthly debt": "€2,050", "What it says": "Denied."})
    submit.click()
    for label, problem, mended in [
        ("Monthly debt", "This amount is in €", "2,050"),
        ("Credit score", "9000 is more than 900", "690"),
        ("Text", "Expected a single value", "A letter."),
        ("Its outcome", "Choose the outcome", None),
    ]:
        control = page.get_by_label(label, exact=True)
        expect(control).to_have_accessible_error_message(re.compile(f"^{problem}"))
        if label == "Monthly debt":
            expect(control).to_be_focused()
        control.fill(mended) if mended else control.select_option("deny")

    page.on("dialog", lambda asked: asked.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="All packs").click(no_wait_after=True)
    page.context.clear_cookies()
    submit.click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again").click()
    opened.value.wait_for_load_state()
    opened.value.get_by_label("Token").fill(service.operator.token)
    opened.value.keyboard.press("Enter")
    opened.value.wait_for_url("/")
    expect(page.get_by_label("Monthly income")).to_have_value("$7,200.00")

    def lose_the_answer(route):
        assert route.fetch().ok
        route.fulfill(status=408, body="")

    page.route("**/api/run", lose_the_answer, times=1)
    submit.click()
    expect(page.get_by_text("status 408")).to_be_visible()
    account, _ = filed(page, service, "Hear this case")
    assert [it["runId"] for it in service.operator.read("/api/search")["runs"]] == [
        account["runId"]
    ]


def test_an_example_is_the_same_case_filled_in_or_heard_at_once(page, service):
    page.goto(f"/new?pack={INSURANCE}")
    page.get_by_role("link", name="Fill the form with worsening-weakness").click()
    page.get_by_role("radio", name="Expedited").check()
    _, by_form = filed(page, service, "Hear this case")
    page.goto(f"/new?pack={INSURANCE}")
    page.get_by_label("Hold before each election").check()
    account, at_once = filed(page, service, re.compile("Hear it now ?: worsening-weakness"))
    for part in ("id", "facts", "documents", "draft"):
        assert by_form["case"][part] == at_once["case"][part] != []
    assert at_once["case"]["particulars"]
    assert "particulars" not in by_form["case"], "the example's addressee is not yours"
    assert (by_form["expedited"], account["paused"]["cause"]) == (True, "hold")


@pytest.mark.parametrize("kind", ["money", "number", "ratio"])
def test_a_recorded_number_reads_back_as_itself(kind):
    fact = Fact(id="it", kind=kind, label="it")
    numbers = ("0", "0.82", "1.05", "1.125", "0.01125", "82", "7200", "-3.5", "123456.789")
    bands = ("[0.3..0.36)", "(1.125..)", "(..-2]", "(-5..-0.5)", "[0..)", "(..1250)")
    for value in (*numbers, *bands):
        assert read_fact(fact, tree_of(as_typed(fact, value), "it"), "$") == value


def test_a_reviewer_signs_from_the_docket_by_keyboard(tabs, service):
    run = heard(service.operator, care_case())
    clerk = tabs.open(f"/runs/{run}/sign", service.holder("reviewer", "A Clerk"))
    expect(clerk.locator("[name=outcome]:enabled")).to_have_value("approve")
    expect(clerk.get_by_text("your title must be 'licensed physician'")).to_have_count(2)
    reviewer = service.holder("reviewer", "A Reviewer", title="licensed physician")
    tab = tabs.open("/docket", reviewer)
    tab.get_by_role("link", name="Review and sign PA-7").press("Enter")
    account = service.operator.settled(run)
    expect(tab.locator("main")).to_contain_text(account["verdict"])
    expect(tab.locator("main")).to_contain_text(re.compile(r"Length of therapy\s*2 weeks"))
    expect(tab.locator("[name=outcome]:checked")).to_have_count(0)

    tab.locator("[name=outcome][value=deny]").press("Space")
    expect(tab.locator("[name=grounds]:checked")).to_be_visible()
    tab.keyboard.press("ArrowUp")
    expect(tab.locator("[name=outcome][value=approve]")).to_be_checked()
    expect(tab.locator(".option .notice:visible")).to_contain_text("would not allow this")
    tab.get_by_label("Your reason").fill("Waiting would be unsafe.")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("region", name="Signed")).to_contain_text("Waiting would be unsafe.")

    signed = service.operator.read(f"/api/runs/{run}/hearing")["signed"]
    assert (signed["actor"], signed["role"]) == ("A Reviewer", "licensed physician")
    assert (signed["outcome"], signed["panelOutcome"]) == ("approve", "deny")
    assert not signed.get("grounds"), "those ticked under the other outcome stay behind"
    tab.get_by_role("link", name="Back to the docket").click()
    expect(tab.get_by_text("Nothing is waiting")).to_be_visible()
    tab.goto("/runs?procedure=decide")
    expect(tab.get_by_role("row", name="PA-7")).to_contain_text("Signed")


def test_a_signer_sees_dissent_vetoes_and_other_hearings(page, service):
    operator = service.operator
    case = loan_case() | {"draft": {"outcome": "deny", "text": "Denied."}}
    first, run = heard(operator, case), heard(operator, case, hold=True)
    word = {"kind": "veto", "text": "The income is unconfirmed.", "targetKey": "approve"}
    operator.send_json(f"/api/runs/{run}/intervene", **word)
    while operator.settled(run)["status"] == "paused":
        operator.send_json(f"/api/runs/{run}/resume")
    finding = page.get_by_role("region", name="What the panel found")

    page.goto(f"/runs/{first}/sign")
    expect(finding).to_contain_text(operator.settled(first)["spans"][0]["dissent"][0]["text"])
    expect(page.get_by_role("heading", name="Nothing to sign")).to_be_visible()
    page.goto(f"/runs/{run}/sign")
    expect(finding).to_contain_text("The income is unconfirmed.Veto by Olga Operator")
    expect(finding.locator(f'a[href="/runs/{first}"]')).to_have_text("approve")
    expect(page.get_by_role("button", name="Sign", exact=True)).to_be_visible()


def confirmed(service, account, **facts):
    later = service.operator.send_json(f"/api/runs/{account['runId']}/confirm", facts=facts)
    return service.operator.settled(later["runId"])["outcome"]


def test_an_appeal_with_a_corrected_fact_changes_the_outcome_once_that_is_confirmed(page, service):
    run = heard(service.operator, loan_case(credit_score=596))
    page.goto(f"/cases/{run}")
    page.get_by_role("link", name="Appeal", exact=True).click()
    expect(page.get_by_label("Credit score")).to_have_accessible_description("On the record: 596")
    fill(page, {"Statement": "Two digits were swapped.", "Credit score": "high"})
    page.set_input_files(
        "[type=file]", file("report.txt", "Credit score: 695\r\n".encode("utf-16"))
    )
    page.get_by_role("button", name="Hear the appeal").click()
    expect(page.get_by_label("Credit score")).to_have_attribute("aria-invalid", "true")
    fill(page, {"Credit score": "695"})

    account, started = filed(page, service, "Hear the appeal")
    assert (account["appealOf"], account["questions"]) == (run, ["credit_score"])
    assert confirmed(service, account, credit_score=695) == "approve"
    texts = [it["text"] for it in started["case"]["documents"]]
    assert texts == ["Two digits were swapped.", "Credit score: 695"]
    page.goto(f"/runs/{run}/appeal")
    later = page.get_by_role("link", name="See the case")
    expect(later).to_have_attribute("href", f"/cases/{run}")


def test_an_uploaded_message_brings_its_scan(page, service):
    message = EmailMessage()
    message.set_content("The slip is attached.")
    message.add_attachment(saved(printed()), "image", "png", filename="slip.png")
    page.goto(f"/runs/{heard(service.operator, loan_case(credit_score=596))}/appeal")
    fill(page, {"Statement": "Look again."})
    page.set_input_files("[type=file]", file("claim.eml", bytes(message)))
    expect(page.get_by_role("checkbox", name="Read from a picture")).to_be_checked(timeout=60_000)
    _, started = filed(page, service, "Hear the appeal")
    documents = [(it["title"], it.get("scanned")) for it in started["case"]["documents"][1:]]
    assert documents == [("claim.eml", None), ("slip.png", True)]


def test_a_signer_sees_a_ground_that_holds_and_an_appeal_takes_a_fact_off(page, service):
    packs = service.installation.settings.home / "packs"
    packs.mkdir()
    for name in ("tenancy", "stricter"):
        (packs / f"{name}.yaml").write_text(PACK)
    case = {"id": "T-1", "facts": {"rent": 1000, "evicted_on": "2025-06-14"}}
    run = service.operator.send_json("/api/run", packId="tenancy", case=case)["runId"]
    until(lambda: service.operator.read(f"/api/runs/{run}/hearing")["account"]["outcome"])
    page.goto(f"/runs/{run}/sign")
    expect(page.get_by_text("Evicted: applies. You were evicted.")).to_be_visible()
    page.goto("/docket")
    expect(page.get_by_role("row", name="T-1")).to_contain_text("Rental application (tenancy)")
    page.goto(f"/runs/{run}/appeal")
    fill(page, {"Statement": "That was a namesake.", "Income": "4000"})
    page.get_by_label("Take the evicted on off the record").check()
    account, started = filed(page, service, "Hear the appeal")
    assert [it["id"] for it in started["case"]["facts"]] == ["rent", "income"]
    assert confirmed(service, account, evicted_on="none", income=4000) == "accept"
