"""`tribunal verify`: what it says of one record, of several, and of a folder."""

import json
from pathlib import Path

import pytest

from tests.support.hearings import decide, loan
from tribunal.actions.export import export


@pytest.fixture
def run(court):
    run = decide(court, loan()).run
    Path("day/more").mkdir(parents=True)
    for format, name in {"ledger": "a.json", "bundle": "more/b.JSON", "html": "c.html"}.items():
        Path("day", name).write_bytes(export(court, run, format))
    Path("day/results.csv").write_text("id\n")
    Path("day/._a.json").write_bytes(b"\0\5\x16\7")
    return run


def test_every_record_under_a_folder_is_checked(tribunal, run):
    survey = json.loads(tribunal("verify", "day", run, "--json").stdout)
    assert (survey["ok"], survey["verified"], survey["failed"]) == (True, 4, 0)
    assert [(it["target"], it["run"], it["signed"]) for it in survey["records"]] == [
        ("day/a.json", run, False),
        ("day/c.html", run, False),
        ("day/more/b.JSON", run, False),
        (run, run, True),
    ]
    assert "made the whole run up" in survey["limits"][0]


@pytest.mark.parametrize("copies", [0, 200], ids=["in one process", "on every core"])
def test_each_bad_record_is_named_and_the_rest_are_checked(tribunal, run, copies):
    bundle = Path("day/more/b.JSON").read_bytes()
    for number in range(copies):
        Path(f"day/copy-{number}.json").write_bytes(bundle)
    Path("day/edited.json").write_bytes(bundle.replace(b'"votes":6', b'"votes":5', 1))
    key = tribunal("key").stdout.strip()
    said = " ".join(tribunal("verify", "day", "gone.json", "--key", key, code=1).stdout.split())
    assert said.count("FAILED") == 3
    assert "FAILED day/a.json: it carries no signature" in said
    assert "FAILED day/edited.json: event" in said
    assert "FAILED gone.json" in said
    assert f"Verified: {copies + 2} of {copies + 5} records" in said


def test_an_empty_folder_and_one_head_for_many_are_refused(tribunal):
    Path("empty").mkdir()
    assert "holds no record" in tribunal("verify", "empty", code=2).stderr
    assert "one record" in tribunal("verify", "a", "b", "--head", "0" * 64, code=2).stderr


def test_it_says_what_was_decided_only_if_the_record_passes(tribunal, court):
    run = decide(court, loan(credit_score=None)).run
    assert (
        "Case A-1, under lending-adverse-action: refer (referred)" in tribunal("verify", run).stdout
    )
    tribunal(
        "sign", run, "--outcome", "approve", "--by", "Ada", "--role", "Lead", "--reason", "Seen."
    )
    bundle = export(court, run, "bundle")
    Path("good.json").write_bytes(bundle)
    assert ": approve (signed by Ada)" in tribunal("verify", "good.json").stdout
    Path("bad.json").write_bytes(bundle.replace(b'"Ada"', b'"Eve"'))
    said = tribunal("verify", "bad.json", code=1).stdout
    assert said.startswith("FAILED")
    assert not {"Eve)", "Auditability"} & set(said.split())
    assert json.loads(tribunal("verify", "bad.json", "--json", code=1).stdout)["decision"] is None
