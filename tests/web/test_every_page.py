"""Each page, empty and full, is accessible, fits a phone, and keeps users' markup as text."""

from tests.support.service import LENDING, loan_case
from tests.web.filling import INSURANCE, ask_guard, care_case, decide_table, heard, split_judges
from tests.web.tabs import MARKUP, assert_accessible, assert_fits_a_phone, assert_text_stayed_text

HOSTILE = MARKUP + "W" * 80


def check(tab, path, status=200):
    answer = tab.goto(path)
    assert (answer.status, answer.request.redirected_from) == (status, None), path
    tab.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    assert_accessible(tab)
    assert_fits_a_phone(tab)


def test_pages_with_nothing_in_them(tabs, page, service):
    forms = ["/new", f"/new?pack={INSURANCE}&example=worsening-weakness"]
    for path in ("/", "/docket", "/cases", "/runs", "/batches", "/guard", "/letters", *forms):
        check(page, path)
    for path in ("/nowhere", "/r/none"):
        check(page, path, 404)
    check(tabs.open(None, service.client()), "/signin?token=wrong", 401)


def test_pages_full_of_markup(tabs, service):
    client = service.holder("operator", HOSTILE, title=HOSTILE)
    documents = [{"title": HOSTILE, "text": HOSTILE}, {"text": "Private.", "confidential": True}]
    draft = {"outcome": "deny", "text": HOSTILE}
    post = {"pack": "moderation-statement-of-reasons", "id": HOSTILE, "documents": documents}
    post |= {"facts": {"post": HOSTILE, "reported_for": "threat", "religion": "none"}}
    waiting, signed = heard(client, post), heard(client, care_case(HOSTILE, draft=draft))
    client.send_json(f"/api/runs/{signed}/sign", outcome="approve", reason=HOSTILE)
    heard(client, loan_case(HOSTILE), hold=True)
    client.send_json(f"/api/runs/{waiting}/assign")
    client.send_json(f"/api/runs/{signed}/clock", clock="notify", change="pause", reason=HOSTILE)
    client.send_json(f"/api/packs/{INSURANCE}/particulars", fields={"sender": HOSTILE})
    link = client.send_json(f"/api/runs/{signed}/link", name=HOSTILE)["path"]
    own = client.send_json(f"/api/runs/{signed}/link", concerned=True)["path"]
    cell, name = '"' + HOSTILE.replace('"', '""') + '"', "<img id=planted src=x>.csv"
    first = decide_table(client, name, [f"{cell},7200,2050,690,0.8,deny", f"B,{cell},1,700,0.5,"])
    second = decide_table(client, name, [f"{cell},7200,2050,500,0.8,deny"])
    ask_guard(f"frobnicate # {HOSTILE}", split_judges(HOSTILE))

    tab = tabs.open(None, client)
    for path in (
        *("/", "/docket", "/runs", "/guard", "/access", "/batches"),
        *(f"/runs/{waiting}/sign", f"/runs/{waiting}/appeal", f"/runs/{signed}/sign"),
        *(f"/batches/{first}", f"/batches/{first}/rows", f"/batches/{second}/compare?with={first}"),
        *(f"/runs/{waiting}/documents", f"/runs/{signed}/letter", f"/letters?batchId={first}"),
        *("/cases", f"/cases/{waiting}", f"/cases/{signed}", link, own),
    ):
        check(tab, path)
        assert_text_stayed_text(tab)
        shown = tab.inner_text("main")
        assert MARKUP in shown or name in shown, path
        assert tab.get_by_role("cell", name="None", exact=True).count() == 0, path

    tab.goto(f"/new?pack={LENDING}")
    tab.get_by_label("Credit score").fill("<img id=planted src=x>")
    tab.keyboard.press("Enter")
    assert "<img id=planted" in tab.inner_text(".field-error")
    assert_text_stayed_text(tab)
    assert_accessible(tab)
