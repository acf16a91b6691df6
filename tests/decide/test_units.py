"""A unit is singular beside one, and a record that says otherwise still recounts."""

import json
import lzma
from pathlib import Path

import pytest

from tests.support.hearings import decide
from tribunal.actions.records.verify import verify_bytes
from tribunal.values.notation import with_unit


@pytest.mark.parametrize(
    ("units", "one"),
    [
        ("years", "year"),
        ("business days", "business day"),
        ("hours a week", "hour a week"),
        ("years of service", "year of service"),
        ("years old", "year old"),
        ("miles/hour", "mile/hour"),
        ("degrees Celsius", "degree Celsius"),
        ("inches", "inch"),
        ("boxes", "box"),
        ("deliveries", "delivery"),
        ("square feet", "square foot"),
        ("lbs", "lb"),
        *((it, it) for it in ("in", "ms", "m/s", "Mbps", "percent", "gross", "km per 100 litres")),
    ],
)
def test_only_one_takes_the_singular(units, one):
    assert with_unit("1", units) == f"1 {one}"
    assert with_unit("under 1", units) == f"under 1 {one}"
    for other in ("0", "0.1", "1.5", "11", "1 or more"):
        assert with_unit(other, units) == f"{other} {units}"


def test_a_decision_says_one_year(installation):
    facts = {"service": {"type": "integer", "unit": "years"}}
    outcomes = {"grant": "favourable", "refuse": "adverse", "refer": "referral"}
    ground = {"when": "service < 2", "requires": "refuse", "reason": "You served {service}."}
    pack = {"id": "leave", "version": "1", "title": "Leave", "question": "Leave?", "facts": facts}
    pack["outcomes"] = {id: {"effect": it, "sentence": f"We {id}."} for id, it in outcomes.items()}
    pack["grounds"] = {"too_new": ground | {"citation": "Rule 1"}}
    Path("leave.json").write_text(json.dumps(pack))
    account = decide(installation, {"pack": "leave.json", "facts": {"service": 1}})
    assert "You served 1 year." in account.reasons
    assert "You served 1 year." in account.verdict


def test_a_record_of_the_first_release_recounts_in_its_own_words():
    ledger = lzma.decompress(Path(__file__).with_name("one-year-by-1.0.0.json.xz").read_bytes())
    assert b'"1 years"' in ledger
    assert verify_bytes(ledger).ok
