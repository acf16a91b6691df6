"""`pack check`, on sound packs and on real ones with a fault planted."""

import json
import re
import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest
import yaml

from tests.support.needs import ROOT
from tests.support.sweeps import sampled
from tribunal.decide.checking.report import check
from tribunal.decide.files.facts import sheet_of
from tribunal.decide.files.library import BUILT_IN, PackFile

POLICIES = ROOT / "examples" / "policies"
SNAP, BAGS = POLICIES / "snap.yaml", POLICIES / "bag-fees.yaml"
LENDING, CARE, WAGES, POSTS = (
    BUILT_IN / f"{name}.yaml"
    for name in (
        "lending-adverse-action",
        "insurance-utilization-review",
        "benefits-fraud-flag",
        "moderation-statement-of-reasons",
    )
)
CLAIMS = """
format: 2
id: claims
version: "1"
title: Claims
question: What is paid?
calendar: {month_end: last_day}
as_of: filed
facts:
  filed: date
  born: date
  due: datetime
  landed: datetime
  plan: {type: text, choices: [gold, silver]}
  code: text
  deposit: {type: money, min: 0, optional: true}
  lines: {type: list, fields: {amount: {type: money, min: 0}, units: {type: integer, min: 1}}}
parameters:
  cap:
    type: money
    values:
      - {from: 2024-01-01, until: 2024-12-31, value: 5000, source: Notice 1}
      - {from: 2025-01-01, value: 6000, source: Notice 2}
tables:
  excess:
    type: money
    keys: {age: integer, plan: }
    rows:
      - ["<18", any, 0]
      - [18-64, gold, 0]
      - [18-64, silver, 50]
      - [65+, any, 25]
figures:
  age: {type: integer, formula: "years_between(born, filed)"}
  unit_price: {each: line in lines, type: money, formula: line.amount / line.units}
  claimed: {type: money, formula: sum(lines.amount)}
  award: {type: money, formula: "max(min(claimed, cap) - excess(age, plan), 0)"}
results:
  award: {only_for: [pay, part], claimed: claimed}
outcomes:
  pay: {effect: favourable, sentence: Paid.}
  part: {effect: adverse, sentence: Paid in part.}
  refuse: {effect: adverse, sentence: Refused.}
  refer: {effect: referral, sentence: Referred.}
grounds:
  capped: {when: claimed > cap, requires: part, reason: Because., citation: Rule}
  deducted:
    {when: "claimed > 0 and excess(age, plan) > 0", requires: part, reason: So., citation: Rule}
  dear:
    when: any(line.unit_price > 900 for line in lines)
    requires: refer
    reason: So.
    citation: Rule
  early:
    when: hours_between(due, landed) < 3
    requires: refuse
    overrides: part
    reason: So.
    citation: Rule
"""


def planted(source, old="", new=""):
    text = source.read_text() if isinstance(source, Path) else source
    assert old in text
    for table in POLICIES.glob("*.csv"):
        shutil.copy(table, ".")
    Path("trial.yaml").write_text(text.replace(old, new, 1))
    return PackFile(Path("trial.yaml"))


def ground(when, effect):
    """Return the change that adds a ground."""
    entry = json.dumps({"when": when, "requires": effect, "reason": "So.", "citation": "Rule"})
    return "\ngrounds:\n", f"\ngrounds:\n  added: {entry}\n"


@pytest.mark.parametrize(
    "path",
    [
        *sorted(BUILT_IN.rglob("*.yaml")),
        *sorted(POLICIES.glob("*.yaml")),
        ROOT / "examples" / "boston-hmda.yaml",
    ],
    ids=lambda it: it.stem,
)
def test_every_shipped_pack_is_sound_and_each_of_its_grounds_can_hold(path):
    report = check(PackFile(path))
    assert report.faults == []
    assert [it for it in report.notes if it.kind == "never_holds"] == []


def test_a_sound_pack_has_its_gaps_and_divisions_ruled_out():
    report = check(planted(CLAIMS))
    assert (report.faults, report.notes) == ([], [])
    assert {"unknown", "gap", "unrounded"} <= {it.kind for it in report.proved}
    assert "conflict" in {it.kind for it in check(PackFile(POSTS)).proved}


FAULTS = yaml.safe_load(Path(__file__).with_name("planted_faults.yaml").read_text())


def faulty(name):
    fault = FAULTS[name]
    source = {it.stem: it for it in (SNAP, BAGS, LENDING, CARE, WAGES, POSTS)}.get(fault["pack"])
    return planted(source or CLAIMS, *fault.get("change") or ground(*fault["add"].values()))


@pytest.mark.parametrize("name", sampled(FAULTS, 6))
def test_a_planted_fault_is_found_with_a_case(name):
    (kind, said), within = FAULTS[name]["finds"], FAULTS[name].get("case", "")
    faults = check(faulty(name)).faults
    found = [it for it in faults if it.kind == kind and said in it.message]
    assert found, faults
    assert within in re.sub("'", "", str(found[0].case or ""))
    if kind not in ("never_holds", "unreachable_row"):
        assert found[0].outcome.startswith("error" if kind == "dates" else "refer: The")


@pytest.mark.parametrize(
    ("source", "old", "new", "kind", "said"),
    [
        (SNAP, "ceil(net_income", "(net_income", "unrounded", "fraction of a cent"),
        (SNAP, "2020-09-30, value: 569", "2020-08-31, value: 569", "dates", "others cover"),
        (SNAP, "", "", "gap", "A ground refers such a case"),
        (LENDING, "", "", "unknown", "The example no-income expects"),
        (POSTS, *ground("month_of(first_copy) == 13", "refer"), "never_holds", "none is ruled out"),
        (WAGES, "unreported_wages < 1500", "unreported_wages < 1499.99", "no_outcome", "ground"),
    ],
)
def test_what_may_be_meant_or_is_not_proved_is_only_a_note(source, old, new, kind, said):
    report = check(planted(source, old, new))
    assert report.faults == []
    assert [it for it in report.notes if it.kind == kind and said in it.message]


@pytest.mark.parametrize(
    ("name", "line", "gives"),
    [
        ("rows that overlap", "heating_cooling, 3+", "rows that disagree"),
        ("both sides of a minute", "early:", "leaves no outcome open"),
    ],
)
def test_the_command_names_the_line_and_prints_a_case_that_can_be_decided(
    tribunal, name, line, gives
):
    lines = faulty(name).path.read_text().splitlines()
    told = tribunal("pack", "check", "trial.yaml", code=1).stdout
    assert line in lines[int(re.match(r"FAULT +trial.yaml, line (\d+)", told)[1]) - 1]
    report = json.loads(tribunal("pack", "check", "trial.yaml", "--json", code=1).stdout)
    assert not report["ok"]
    for case in (re.search(r"Case +(.*)", told)[1], json.dumps(report["faults"][0]["case"])):
        Path("case.yaml").write_text(case)
        decided = json.loads(tribunal("decide", "case.yaml", "--json").stdout)
        assert decided["outcome"] == "refer"
        assert gives in decided["reasons"]


def test_the_command_keeps_proof_apart_from_a_search_that_found_nothing(tribunal):
    told = " ".join(tribunal("pack", "check", BAGS).stdout.split())
    assert (
        "Ruled out It is proved that these cannot happen, or cannot matter: gap in a table" in told
    )
    assert re.search(r"Not found [^:]*: listed_fee .* None of \d+ cases showed it", told)
    assert told.endswith("No faults found, and 4 notes.")


SMALL = """
format: 2
id: small
version: "1"
title: Small
question: Is it granted?
facts:
  a: {type: integer, min: -2, max: 3}
  b: {type: integer, min: 0, max: 3, optional: true}
  c: {type: text, choices: [x, y]}
tables:
  t:
    type: number
    keys: {n: integer, c: }
    match: first
    rows: [[0-1, x, 2], [2+, any, 1], [any, y, 0.5]]
outcomes:
  grant: {effect: favourable, sentence: Granted.}
  refuse: {effect: adverse, sentence: Refused.}
  refer: {effect: referral, sentence: Referred.}
"""


def random_pack(random):
    def amount(depth, names):
        if depth == 0:
            return random.choice([*names, *names, "0", "1", "2"])
        x, y, test = amount(depth - 1, names), amount(0, names), truth(0, names, 0)
        forms = [f"{x} {op} {y}" for op in "+-*/"] + [f"{x} if {test} else {y}", x]
        return f"({random.choice([*forms, f'min({x}, {y})', f't({x}, c)', f'default({x}, {y})'])})"

    def truth(depth, names, size=1):
        if depth:
            joint = random.choice(["and", "and", "or", "and not"])
            return f"({truth(depth - 1, names)} {joint} {truth(depth - 1, names)})"
        op = random.choice(["<", "<=", ">", ">=", "==", "!="])
        compared = f"{amount(size, names)} {op} {amount(0, names)}"
        return random.choice([*[compared] * 5, 'c == "x"', "present(b)"])

    effects = {"g": "grant", "h": "refuse", "i": "refuse", "j": "refer"}
    grounds = {
        name: {"when": truth(2, "abf"), "requires": it, "reason": "So.", "citation": "Rule"}
        for name, it in effects.items()
    }
    grounds["i"]["overrides"] = "g"
    figures = {"f": {"type": "number", "formula": amount(2, "ab")}}
    return planted(f"{SMALL}figures: {json.dumps(figures)}\ngrounds: {json.dumps(grounds)}")


@pytest.mark.parametrize("seed", sampled(range(12), 4))
def test_proofs_and_findings_agree_with_trying_every_case(seed, monkeypatch):
    monkeypatch.setattr("tribunal.decide.checking.search.MOST_WORK", 80_000)  # There are 60 cases.
    file = random_pack(Random(seed))
    report = check(file)
    every = product(range(-2, 4), [None, *range(4)], "xy")
    facts = (
        {k: str(it) for k, it in zip("abc", one, strict=True) if it is not None} for one in every
    )
    sheets = [sheet_of(file.pack, it) for it in facts]
    never = {name for name in "ghij" if all(it.standings[name] != "holds" for it in sheets)}
    said = [(it.message, it.kind) for it in report.faults + report.notes]
    assert {re.search(r"\b[ghij]\b", it)[0] for it, kind in said if kind == "never_holds"} == never
    clashes = (it for it in sheets if it.standings["g"] == it.standings["h"] == "holds")
    if any(it.standings["j"] == "fails" for it in clashes):
        assert "conflict" in {it.kind for it in report.faults}
    lost = (it for it in sheets if it.standings["j"] != "holds" and len(it.case.facts) == 3)
    causes = {doubt.cause for it in lost for doubt in it.doubts}
    unproved = {it.kind for it in report.faults + report.not_found}
    assert "undefined" not in causes or "unknown" in unproved
    assert "no_row" not in causes or "gap" in unproved
