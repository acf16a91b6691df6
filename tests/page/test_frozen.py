"""A page made by any release verifies in every later one."""

from importlib import resources

import pytest

from tests.page.kept import kept_pages
from tribunal.decide.page import file
from tribunal.ledger.canonical import digest

SOURCES = {1: "3ca8b82b006e3c6499a014981c009242a81f83cdff50936043baf9374fcc4318"}


@pytest.mark.parametrize("layout", file.LAYOUTS)
def test_kept_pages_are_drawn_the_same_today(layout):
    kept = kept_pages(layout)
    assert kept
    for name, page in kept.items():
        finding = file.check_page(page)
        assert finding.status == "passed", f"{name}: {finding.detail}"
        assert file.check_page(page.replace(b"<h1>", b"<h1>Not: ")).status == "failed"


@pytest.mark.parametrize("layout", file.LAYOUTS)
def test_a_released_layout_is_not_edited(layout):
    """The kept pages cannot reach every branch, so the source is pinned too."""
    parts = (it for it in resources.files(file.LAYOUTS[layout]).iterdir() if it.is_file())
    texts = [it.read_text("utf-8") for it in sorted(parts, key=lambda it: it.name)]
    found = digest("\0".join(texts).encode())
    assert found == SOURCES[layout], "A change to what is drawn needs a new layout."


def test_this_release_lists_its_verifier_and_can_embed_it():
    script = file.current_verifier()
    assert digest(script.encode()) in file.VERIFIERS, "Add this digest to VERIFIERS."
    assert not any(mark in script.lower() for mark in ("<script", "</script", "<!--"))


def test_mending_the_verifier_fails_no_page_that_carries_a_released_one(monkeypatch):
    page = kept_pages(1)["denial.html"]
    monkeypatch.setattr(file, "current_verifier", lambda: "// Mended.")
    assert file.check_page(page).status == "passed"
    monkeypatch.setattr(file, "VERIFIERS", frozenset())
    assert "script was altered" in file.check_page(page).detail
