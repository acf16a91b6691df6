import json
from pathlib import Path

import pytest

from tribunal.actions.cases.intake import read_filed
from tribunal.actions.cases.packs import STARTER
from tribunal.decide.files.library import PackFile
from tribunal.errors import InputError

SOURCE = STARTER.read_text()


def test_a_new_pack_works_and_a_wrong_expectation_fails(tribunal, installation):
    tribunal("pack", "new", "Tenant Screening")
    path = Path("Tenant Screening.yaml")
    assert "3 of 3" in tribunal("pack", "test", path).stdout
    shown = " ".join(tribunal("pack", "show", path).stdout.split())
    assert "requires refuse when the days since purchase is above 30" in shown
    assert "= days_since_purchase > 30" in shown
    assert "already exists" in tribunal("pack", "new", "Tenant Screening", code=2).stderr
    path.write_text(path.read_text().replace("> 30", "> 90"))
    assert (
        "late: refund (decided), but expected refuse"
        in tribunal("pack", "test", path, code=1).stdout
    )
    assert "There are no such runs" in tribunal("runs").stdout, "a trial is not a decision"
    (installation.settings.home / "packs").mkdir()
    path.rename(installation.settings.home / "packs/tenant-screening.yaml")
    listed = [it["id"] for it in json.loads(tribunal("pack", "list", "--json").stdout)["packs"]]
    assert {"tenant-screening", "general", "lending-adverse-action"} <= set(listed)


def test_a_format_that_a_program_wrote_with_a_point_is_that_format():
    Path("pack.yaml").write_text(SOURCE.replace("format: 2", "format: 2.0"))
    assert PackFile(Path("pack.yaml")).pack == PackFile(STARTER).pack


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format: 2", "format: 3", "formats 1 and 2"),
        ("id: refunds", "id: My Refunds", "lowercase"),
        ("price: {type: money,", "price: {type: mony,", "Did you mean 'money'"),
        ("price: {", "Unit Price: {", "is not a name"),
        ("price: {", "draft: {", "reserved"),
        ("min: 0}", "min: 9, max: 1}", "greater than max"),
        ("asked_on - bought_on", "asked_on - boughton", "Did you mean 'bought_on'"),
        ("asked_on - bought_on", "asked_on + bought_on", "cannot be applied to a date and a date"),
        ("asked_on - bought_on", "asked_on > bought_on", "gives yes or no, and a number is needed"),
        ("asked_on - bought_on", "max()", "cannot be applied to nothing"),
        ("days_since_purchase > 30", 'age_group == "old"', "is protected"),
        ("days_since_purchase > 30", "days_since_purchase", "yes or no is needed"),
        ("days_since_purchase > 30", "price > 30%", "0.45, not 45%"),
        ("You asked {days_since_purchase}", "You asked {days}", "not a fact or a figure"),
        ("You asked {days_since_purchase}", "You are {age_group}", "is protected"),
        ("You asked {days_since_purchase}", "You paid ${price}", "Remove the one before it"),
        ("challenge: Write to us", "challenge: Write to {sender}", "cannot be used here"),
        ("requires: refuse", "requires: deny", "'refund', 'refuse', 'refer'"),
        ("permits: refuse", "requires: refuse", "can only permit"),
        ("[customer_note, documents]", "[age_group]", "'documents', 'customer_note'"),
        ("    permits: refuse", "    signoff_waived: true\n    permits: refuse", "give its reason"),
        ("refer: {effect: referral", "escalate: {effect: referral", "named refer"),
        ("effect: favourable", "effect: adverse", "some ground must"),
        ("    gives_reasons: true", "    give_reasons: true", "Did you mean 'gives_reasons'"),
        ("expect: refund", "expect: approve", "expected one of"),
        ("price: 640", "price: a lot", "price"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, words):
    Path("pack.yaml").write_text(SOURCE.replace(old, new, 1))
    line = SOURCE[: SOURCE.index(old)].count("\n") + 1
    with pytest.raises(InputError) as refusal:
        assert PackFile(Path("pack.yaml")).examples
    assert str(refusal.value).startswith(f"pack.yaml, line {line}")
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("fact", "condition", "words"),
    [
        ("{type: ratio}", "extra >= 45", "For 45%, write 0.45"),
        ("{type: text, choices: [new, used]}", 'extra == "usde"', "not one of the choices"),
    ],
)
def test_a_comparison_that_cannot_mean_what_it_says_is_refused(fact, condition, words):
    source = SOURCE.replace("facts:\n", f"facts:\n  extra: {fact}\n", 1)
    Path("pack.yaml").write_text(source.replace("days_since_purchase > 30", condition))
    with pytest.raises(InputError, match=words):
        PackFile(Path("pack.yaml"))


def test_a_second_percent_sign_is_refused():
    source = SOURCE.replace("facts:\n", "facts:\n  share: ratio\n", 1)
    Path("pack.yaml").write_text(source.replace("You asked", "You used {share}% and asked"))
    with pytest.raises(InputError, match="comes with its % sign"):
        PackFile(Path("pack.yaml"))


def test_a_case_of_a_later_format_is_refused_before_its_keys(installation):
    case = {"format": 1, "pack": str(STARTER), "facts": {"price": 5}}
    assert read_filed(installation, case).case.facts == {"price": "5"}
    with pytest.raises(InputError, match="reads cases of formats 1 and 2"):
        read_filed(installation, case | {"format": 3, "parties": []})
