"""The page in a real browser: what it says, and what its own check shows."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.page.scenes import MARKUP, SCENES
from tribunal.actions.records.verify import verify_bytes
from tribunal.decide.page.file import bundle_in, write_page
from tribunal.ledger.note import SignerKey

PHONE = {"width": 375, "height": 667}

SAYS = {
    "denial": {
        "h1": "The application is denied.",
        "#decision": "does not show how those facts were produced",
        "#reasons": "Your credit score is 598",
        "#challenge": "tell us, send what",
        "#objections": "2 still stand, from Adversary",
        "#changes": "The draft said approve, and the panel said deny",
        "#changes tr:has(.tag)": "Adversary approve deny Changed",
        "#struck": "Adversary seat\u2019s ballot for \u201capprove\u201d",
    },
    "approval": {
        "h1": "The application is approved.",
        "#decision": "This is the decision",
        "tr:has-text('Marital status')": "Withheld",
    },
    "referral": {"#decision": "not final", ".facts tr:has-text('Credit score')": "Missing"},
    "signed": {
        "h1": "The application is approved.",
        "#decision": "Ada Example (underwriter) signed it",
        "#reasons": "departs from the written policy",
        "#people": "Was I too late? It came after the hearing had ended",
    },
    "recommended": {"h1": "not yet decided", "#decision": "Who must sign: a licensed physician"},
    "confirmed": {
        "h1": "The request is denied as not medically necessary.",
        "#decision": "The software had recommended the same",
    },
    "appeal": {
        "#changes": "The outcome went from deny to approve",
        "#changes p:has-text('New with')": "The appeal, Letter from the bureau",
    },
    "cancelled": {
        "h1": "No decision was made.",
        "#reasons": "The applicant withdrew.",
        "#changes": "did not become a decision",
    },
    "overruled": {
        "h1": "is referred",
        "#struck": "A person, Ada, barred",
        "#people": "Wrong file.",
        "#reasons": "did not settle the case",
    },
    "models": {
        "#decision": "one AI model",
        "#objections": "This wording is hard to follow. Not kept up",
        "#changes": "The seat put it right",
        "#struck": "An applicant cannot act on initials.",
        "#dissent": "Nobody asked the applicant about the autumn.",
    },
    "sealed": {
        "#opinion": "what they wrote is withheld",
        "#exhibits": "Medical Withheld",
    },
    "hostile": {"#reasons": MARKUP.replace("\u202e", "[U+202E]")},
    "unguarded": {
        "#decision": "switched off: secret ballots, debate",
        "#decision blockquote": "May the tenant keep a cat?",
        "#challenge": "does not say how to challenge",
        "#objections": "there was no debate",
    },
}
NEVER_SAYS = {
    "denial": {"#decision": "not final", "#changes": "did not become"},
    "signed": {"#decision": "not final"},
    "confirmed": {"#decision": "not yet decided", "#reasons": "departs"},
    "cancelled": {"#decision": "denied", "#reasons": "credit score", "#challenge": "the lender"},
    "overruled": {"#decision": "denied", "#reasons": "Credit policy"},
    "models": {"#decision": "rules panel", "#dissent": "hard to follow"},
}


@pytest.fixture
def show(visit):
    def open_page(page, state="verified", **options):
        Path("record.html").write_bytes(page.encode())
        tab = visit(Path("record.html"), **options)
        expect(tab.locator("#status")).to_have_attribute("data-state", state, timeout=30_000)
        return tab

    return open_page


def words(tab, selector):
    return " ".join(tab.inner_text(selector).split())


def failed(tab):
    rows = tab.locator("#findings [data-status=failed]")
    return set(rows.evaluate_all("rows => rows.map(row => row.dataset.check)"))


def bundle_of(page):
    return json.loads(bundle_in(page.encode()))


@pytest.mark.parametrize("name", [scene.__name__ for scene in SCENES])
def test_each_scene_verifies_fits_a_phone_and_says_what_happened(pages, show, name):
    tab = show(pages[name], viewport=PHONE)
    for selector, due in SAYS[name].items():
        assert due in words(tab, selector)
    for selector, wrong in NEVER_SAYS.get(name, {}).items():
        assert wrong not in words(tab, selector)
    assert (tab.errors, tab.requests) == ([], [tab.url])
    found = tab.evaluate("""() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        all("details").forEach((it) => (it.open = true));
        return {
            width: document.documentElement.scrollWidth,
            ids: all("[id]").map((it) => it.id),
            links: all("a").map((it) => it.getAttribute("href")),
            levels: all("h1, h2, h3, h4, h5").map((it) => Number(it.tagName[1])),
        };
    }""")
    assert found["width"] <= PHONE["width"]
    assert len(set(found["ids"])) == len(found["ids"])
    assert set(found["links"]) <= {f"#{it}" for it in found["ids"]}
    assert all(b <= a + 1 for a, b in zip([0, *found["levels"]], found["levels"], strict=False))


@pytest.mark.parametrize(
    ("old", "new", "caught_by"),
    [
        ('"value":"598"', '"value":"698"', {"copy", "chain"}),
        ('"events":[', '"events":{', {"record"}),
        ('"version":1,"events"', '"version":1, "events"', {"copy"}),
        ("<td>598</td>", "<td>698</td>", {"copy"}),
    ],
)
def test_one_changed_character_shows_as_failed(pages, show, old, new, caught_by):
    assert old in pages["denial"]
    tab = show(pages["denial"].replace(old, new, 1), "failed")
    assert failed(tab) == caught_by
    assert "failed" in words(tab, "#status")


def test_a_forgery_with_fresh_checksums_is_caught_by_the_verifier(pages, show):
    forged = bundle_in(pages["denial"].encode()).replace(b'"value":"598"', b'"value":"698"')
    assert failed(show(write_page(forged).decode(), "failed")) == {"chain", "seals"}


def test_windows_line_endings_and_a_byte_order_mark_still_verify(pages, show):
    assert show("\ufeff" + pages["hostile"].replace("\n", "\r\n")).errors == []


def test_a_pasted_key_or_head_is_checked(pages, show):
    bundle, tab = bundle_of(pages["signed"]), show(pages["signed"])
    key, head = bundle["key"], bundle["events"][-1]["hash"]
    assert key not in tab.inner_text("body")
    assert "source not checked" in words(tab, "#status")
    for field, value, answer, failures in (
        ("#key", f" {key} ", "signed by the key you gave", set()),
        ("#key", str(SignerKey("other", bytes(32)).verifier), "failed", {"signature", "related"}),
        ("#key", key[:-3], "not a whole verifier key", set()),
        ("#head", head.upper(), "matches the head you gave", set()),
        ("#head", bundle["related"][0]["events"][-1]["hash"], "matches the head you gave", set()),
        ("#head", head[::-1], "failed", {"head"}),
        ("#head", head[:12], "64 characters", set()),
    ):
        tab.fill(field, value)
        tab.press(field, "Enter")
        expect(tab.locator("#answer")).to_contain_text(answer)
        assert failed(tab) == failures
        tab.fill(field, "")
    assert tab.errors == []


def test_the_saved_bundle_is_the_one_that_the_command_reads(pages, show):
    tab = show(pages["hostile"])
    with tab.expect_download() as download:
        tab.click("#save")
    saved = Path(download.value.path()).read_bytes()
    assert saved == bundle_in(pages["hostile"].encode())
    assert verify_bytes(saved).ok


def test_markup_stays_text(pages, show):
    tab = show(pages["hostile"])
    assert tab.title() == "Decision record: case </title><b>1"
    assert (tab.locator("script").count(), tab.locator("img").count()) == (4, 0)
    assert "\u202e" not in pages["hostile"]
    assert words(tab, "#exhibits mark") == MARKUP.replace("\u202e", "[U+202E]")
    assert words(tab, "#decision bdi") == "\u05e9\u05d5\u05e4\u05d8"


def test_the_content_policy_stops_a_script_that_is_not_ours(pages, show):
    page = pages["denial"].replace("</body>", "<script>document.title = 'ran'</script></body>")
    assert show(page).title() != "ran"
    assert show(page, bypass_csp=True).title() == "ran"


def test_a_citation_leads_to_its_words_deep_in_a_long_exhibit(pages, show):
    tab = show(pages["models"], viewport=PHONE)
    marked = "".join(tab.locator("#exhibit-1 ~ div").first.locator("mark").all_text_contents())
    assert marked == "\ufb01nal   notice says \u201cTwo PAYMENTS were missed\u201d in the autumn"
    tab.click("#struck a")
    expect(tab.locator("li:target")).to_contain_text("Vetoed", use_inner_text=True)
    assert "Not found in the exhibit" in words(tab, "#round-1 li:has-text('Every payment')")
    tab.click("#round-1 li:has-text('in the autumn') a")
    expect(tab.locator("mark:target")).to_be_in_viewport()
    assert words(tab, "mark:target").startswith("PAYMENTS were missed")


def test_without_scripts_it_reads_and_claims_no_check(pages, show):
    tab = show(pages["denial"], "unchecked", java_script_enabled=False)
    assert "has not been checked" in words(tab, "#status")
    assert "Your credit score is 598" in words(tab, "#reasons")
    assert tab.is_hidden("#trust")


def test_a_printout_has_the_whole_record_and_no_claim_to_be_verified(pages, show):
    show(pages["models"], color_scheme="dark").pdf(path="record.pdf")
    with pypdfium2.PdfDocument("record.pdf") as printed:
        text = "\f".join(sheet.get_textpage().get_text_bounded() for sheet in printed)
    assert "How to challenge it" in text.split("\f")[0]
    assert len(re.findall(r"Week ?\d+: ?groceries", text)) == 89
    assert "Final ranking" in text
    assert "Verified" not in text
