"""Lists, tables, dates, exceptions, unknowns and results, as a pack's author meets them."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.support.needs import ROOT
from tribunal.decide.files.facts import read_facts, sheet_of
from tribunal.decide.files.library import PackFile
from tribunal.decide.files.pack_file import read_pack
from tribunal.decide.position import computed
from tribunal.decide.remedy import remedy
from tribunal.decide.working import condition_in_words, steps_of
from tribunal.errors import InputError
from tribunal.intake.tree import tree_of

HEAD = """
format: 2
id: trial
version: "1"
title: Trial
question: Is it granted?
outcomes:
  grant: {effect: favourable, sentence: Granted.}
  part: {effect: adverse, sentence: Granted in part.}
  refuse: {effect: adverse, sentence: Refused.}
  refer: {effect: referral, sentence: Referred.}
"""


def pack_of(text, **grounds):
    grounds = {"never": "when: no, requires: refuse", "nor": "when: no, requires: part"} | grounds
    lines = (
        f"  {name}: {{{it}, reason: Because., citation: Rule}}" for name, it in grounds.items()
    )
    Path("trial.yaml").write_text("\n".join([HEAD, text, "grounds:", *lines]))
    return PackFile(Path("trial.yaml")).pack


def sheet_for(pack, **facts):
    return sheet_of(pack, read_facts(tree_of(facts, "case"), pack))


def outcome(pack, **facts):
    position = computed(sheet_for(pack, **facts))
    return position.doubt or position.outcome.id


def figure(formula, kind, declared, more="", **facts):
    figures = json.dumps({"it": {"type": kind, "formula": formula}})
    text = f"facts: {declared}\n{more}\nfigures: {figures}"
    return sheet_for(pack_of(text), **facts).shown["it"]


BAGS = "{bags: {type: list, fields: {weight: {type: number, min: 0}, fragile: boolean}}}"
THREE = [{"weight": w, "fragile": f} for w, f in ((30, True), (10, False), (20, True))]


@pytest.mark.parametrize(
    ("formula", "kind", "shown"),
    [
        ("sum(bags.weight)", "number", "60"),
        ("sum(b.weight for b in bags if b.fragile)", "number", "50"),
        ("count(b for b in bags if b.weight > 10 if not b.fragile)", "integer", "0"),
        ("any(bags.fragile) and not all(bags.fragile)", "boolean", "yes"),
        ("max(bags.weight) - min(bags.weight)", "number", "20"),
        ("sum(take(sort(bags.weight), 2))", "number", "30"),
        ("take(sort(bags, by=weight, descending=true), 2)", "list", "item 1 and item 3"),
        ("sort(bags, by=fragile, descending=yes)", "list", "item 1, item 3 and item 2"),
        ("[b for b in drop(bags, 1) if b.fragile]", "list", "item 3"),
        ("first(drop(bags, 2)).weight", "number", "20"),
        ("20 in bags.weight and 25 not in bags.weight", "boolean", "yes"),
        ("count(a for a in bags if any(b.weight == 2 * a.weight for b in bags))", "integer", "1"),
        ("max(b.weight for b in bags if b.weight > 99)", "number", "unknown"),
        ("default(max(b.weight for b in bags if b.weight > 99), 0)", "number", "0"),
    ],
)
def test_lists(formula, kind, shown):
    assert figure(formula, kind, BAGS, bags=THREE) == shown


def test_a_gap_in_one_item_matters_only_if_the_outcome_turns_on_it():
    pack = pack_of(f"facts: {BAGS}", heavy="when: sum(bags.weight) > 50, requires: refuse")
    assert outcome(pack, bags=[*THREE, {"fragile": False}]) == "refuse"
    assert outcome(pack, bags=[{"weight": 5}]) == "grant"
    asked = outcome(pack, bags=[{"weight": 5}, {"fragile": False}])
    assert asked == "The record does not give the weight (bags, item 2)."
    assert (outcome(pack, bags=[]), outcome(pack, bags="none")) == ("grant", "grant")
    assert outcome(pack, bags=None) == "The record does not give the bags."
    assert outcome(pack, bags=json.dumps(THREE)) == "refuse"


def test_a_case_that_would_take_too_long_is_refused():
    formula = (
        "sum(sum(sum(a.weight * b.weight * c.weight for a in bags) for b in bags) for c in bags)"
    )
    with pytest.raises(InputError, match="1,000,000 steps"):
        figure(formula, "number", BAGS, bags=THREE * 100)
    with pytest.raises(InputError, match="at most 1,000 items"):
        figure("count(bags)", "number", BAGS, bags=THREE * 400)


RATES = """
tables:
  rate:
    type: money
    keys: {zone: {type: text, choices: [a, b]}, n: integer}
    match: %s
    rows: [[a, 1-2, 10], [[a, b], 2-3, 20], [b, 6, 50]]
"""


@pytest.mark.parametrize(
    ("match", "zone", "n", "shown"),
    [
        ("unique", "a", 1, "$10"),
        ("unique", "a", 2, "unknown"),
        ("unique", "b", 5, "unknown"),
        ("unique", "b", "2-3", "$20"),
        ("unique", "b", "2-6", "unknown"),
        ("unique", None, 3, "$20"),
        ("first", "a", 2, "$10"),
        ("first", "a", "1-3", "$10 to $20"),
        ("max", "a", 2, "$20"),
        ("min", "a", 2, "$10"),
        ("sum", "a", 2, "$30"),
        ("sum", "a", 9, "$0"),
    ],
)
def test_a_table_says_what_several_matches_give(match, zone, n, shown):
    declared = "{zone: {type: text, choices: [a, b]}, n: integer}"
    assert figure("rate(zone, n)", "money", declared, RATES % match, zone=zone, n=n) == shown


@pytest.mark.parametrize(
    "saved",
    [
        "size,IL,VA\n1-3,160,167\n4+,1171,178\n",
        '\ufeff,il,va\r\n1 to 3,$160,$167\r\n\r\n>3,"$1,171.00",$178\r\n',
        "Size;IL;VA\n<=3;160;167\n4 or more;1171;178\n",
        "state\tsize\tdeduction\tnote\nIL\t1-3\t160\tx\nIL\t4+\t1171\t\nVA\tany\t167\t\n",
    ],
)
def test_a_table_beside_the_pack_is_read_as_people_save_it(saved):
    Path("rates.csv").write_text(saved, newline="")
    table = "tables: {deduction: {type: money, keys: [size, state], file: rates.csv}}"
    declared = "{size: integer, state: {type: text, choices: [IL, VA]}}"
    assert (
        figure("deduction(size, state)", "money", declared, table, size=7, state="IL") == "$1,171"
    )


DATED = """
facts: {asked_on: date, size: integer}
as_of: asked_on
parameters:
  cap:
    type: money
    values:
      - {from: 2025-01-01, value: 120, source: Notice 2}
      - {from: 2024-01-01, value: 100, source: Notice 1}
  bonus: {type: money, values: [{from: 2025-06-01, until: 2025-12-31, value: 5, source: Notice 3}]}
tables: {base: {type: money, keys: [size], rows: {1: 40, 2: 70}, each_further: 25, source: Act}}
figures:
  award:
    type: money
    formula: min(base(size), cap) + (bonus if asked_on >= date("2025-06-01") else 0)
results: [award]
"""


@pytest.mark.parametrize(
    ("day", "size", "award"),
    [("2024-12-31", 9, "100"), ("2025-01-01", 9, "120"), ("2025-06-01", 3, "100")],
)
def test_the_case_s_own_date_picks_the_parameters(day, size, award):
    assert sheet_for(pack_of(DATED), asked_on=day, size=size).results("grant") == {"award": award}


@pytest.mark.parametrize(("day", "lacks"), [("2023-12-31", "cap"), ("2026-01-01", "bonus")])
def test_a_date_that_no_value_covers_is_an_error(day, lacks):
    with pytest.raises(InputError, match=f"gives no {lacks} for {day}"):
        sheet_for(pack_of(DATED), asked_on=day, size=1)


def test_a_figure_shows_its_working_down_to_the_row():
    (step,) = steps_of(sheet_for(pack_of(DATED), asked_on="2024-03-01", size=4))
    said = {it.label: (it.value, it.note) for it in step.inputs}
    assert step.value == "$100"
    assert said["base for size 4"] == ("$120", "Row 2 (2) gives $70, plus 2 \u00d7 $25. Act")
    assert said["cap"] == ("$100", "Notice 1, from 2024-01-01 until 2024-12-31")
    assert outcome(pack_of(DATED), size=1) == "The record does not give the asked on."


@pytest.mark.parametrize(
    ("rule", "born", "day", "age"),
    [
        ("last_day", "2008-06-10", "2026-06-10", "18"),
        ("last_day", "2008-06-10", "2026-06-09", "17"),
        ("last_day", "2008-02-29", "2026-02-28", "18"),
        ("next_day", "2008-02-29", "2026-02-28", "17"),
        ("next_day", "2008-02-29", "2026-03-01", "18"),
    ],
)
def test_age_is_in_whole_years(rule, born, day, age):
    more, declared = f"calendar: {{month_end: {rule}}}", "{born: date, day: date}"
    assert figure("years_between(born, day)", "integer", declared, more, born=born, day=day) == age


TIMES = (
    "{due: {type: datetime, zone: Europe/Berlin}, landed: {type: datetime, zone: Europe/Berlin}}"
)


@pytest.mark.parametrize(
    ("due", "landed", "hours"),
    [
        ("2026-03-04 10:00", "2026-03-04T19:30", "9.5"),
        ("2026-03-04 23:50", "5 March 2026 12:05 am", "0.25"),
        ("2026-03-29 01:00", "2026-03-29 04:00", "2"),
        ("2026-03-04 10:00", "2026-03-04 10:00 America/New_York", "6"),
        ("2026-03-04T10:00:00Z", "2026-03-04 10:00 UTC-03:30", "3.5"),
        ("2026-10-25 02:30 +02:00", "2026-10-25 02:30 +0100", "1"),
    ],
)
def test_times_keep_their_zones(due, landed, hours):
    assert figure("hours_between(due, landed)", "number", TIMES, due=due, landed=landed) == hours


@pytest.mark.parametrize(
    ("declared", "due", "words"),
    [
        (TIMES, "2026-10-25 02:30", "twice"),
        (TIMES, "2026-03-29 02:30", "skipped"),
        (TIMES, "2026-03-04 10:00 CST", "not a zone"),
        (TIMES, "2026-03-04 10:00 ../../etc/passwd", "not a zone"),
        (TIMES, "2026-03-04", "time of day"),
        (TIMES, "2026-03-04 24:30", "no real time"),
        (TIMES, "03/04/2026 10:00", "ambiguous"),
        ("{due: datetime}", "2026-03-04 10:00", "has no zone"),
    ],
)
def test_a_time_is_never_guessed(declared, due, words):
    with pytest.raises(InputError, match=words):
        figure("hour_of(due)", "number", declared, due=due)


def test_business_days_need_the_year_s_holidays():
    more = "calendar: {holidays: [2026-12-25, 2026-01-01]}"
    assert (
        figure("add_business_days(d, 2)", "date", "{d: date}", more, d="2026-12-24") == "2026-12-29"
    )
    with pytest.raises(InputError, match="no holidays for 2027"):
        figure("add_business_days(d, 2)", "date", "{d: date}", more, d="2026-12-30")


def test_a_loan_s_payment_is_exact():
    payment = "round(p * (r / 12) / (1 - (1 + r / 12) ** -n), 2)"
    declared = "{p: money, r: ratio, n: integer}"
    assert figure(payment, "money", declared, p=300000, r="6.5%", n=360) == "$1,896.20"
    assert figure(payment, "money", declared, p=300000, r="6.5%", n=10**9) == "unknown"


LOAN = """facts:
  dti: {type: ratio, min: 0, missing: [Exempt, 8888]}
  score: integer
  vip: boolean"""
TESTS = {
    "debt": "when: dti >= 0.36, requires: refuse",
    "low": "when: score < 620, requires: refuse",
}


@pytest.mark.parametrize(
    ("dti", "score", "expected"),
    [
        ("30%-<36%", 700, "grant"),
        ("<20%", "620+", "grant"),
        (">60%", None, "refuse"),
        ("30-36%", 700, "The dti is given only as 30% to 36%, and the exact figure is needed."),
        ("exempt", 500, "refuse"),
        ("8888.0", 700, "The record does not give the dti."),
        (None, "under 620", "refuse"),
        (None, None, "The record does not give the dti and score."),
    ],
)
def test_only_what_the_outcome_turns_on_is_asked_for(dti, score, expected):
    assert outcome(pack_of(LOAN, **TESTS), dti=dti, score=score) == expected


def test_a_missing_fact_is_neither_present_nor_absent():
    pack = pack_of(LOAN, low="when: present(score) and score < 620, requires: refuse")
    assert outcome(pack) == "The record does not give the score."
    pack = pack_of(LOAN.replace("vip: boolean", "vip: {type: boolean, required: true}"), **TESTS)
    assert outcome(pack, dti=1) == "The record does not give the vip."


def test_a_refusal_waits_for_a_fact_that_its_only_reason_would_state():
    pack_of(LOAN, **TESTS)
    source = Path("trial.yaml").read_text()
    Path("trial.yaml").write_text(source.replace("Because.", "'Yours is {dti}.'"))
    pack = PackFile(Path("trial.yaml")).pack
    assert outcome(pack, score=500) == "The record does not give the dti."


def test_a_pack_of_format_1_refers_for_any_missing_fact():
    pack_of(LOAN, **TESTS)
    Path("trial.yaml").write_text(Path("trial.yaml").read_text().replace("format: 2", "format: 1"))
    pack = PackFile(Path("trial.yaml")).pack
    assert outcome(pack, dti=1, vip=False) == "The record does not give the score."


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"dti": 0.5, "score": 700, "vip": False}, "refuse"),
        ({"dti": 0.5, "score": 700, "vip": True}, "grant"),
        ({"dti": 0.9, "score": 700, "vip": True}, "refuse"),
        ({"dti": 0.5, "score": 600, "vip": True}, "refuse"),
        ({"dti": 0.5, "score": 700}, "The record does not give the vip."),
        ({"dti": 0.2, "score": 700}, "grant"),
        ({"dti": 0.9, "score": 700}, "refuse"),
    ],
)
def test_an_exception_overrides_a_ground_unless_it_is_overridden(facts, expected):
    exceptions = {
        "waiver": "when: vip, overrides: debt",
        "cap": "when: dti > 0.8, overrides: waiver",
    }
    assert outcome(pack_of(LOAN, **TESTS, **exceptions), **facts) == expected


def test_a_ground_yields_while_a_judgement_that_overrides_it_is_open():
    hardship = "judgement: Is there hardship, quote_from: note, permits: grant, overrides: refuse"
    pack = pack_of(LOAN + "\n  note: {type: text, optional: true}", **TESTS, hardship=hardship)
    assert outcome(pack, dti=0.5, score=700) == "refuse"
    sheet = sheet_for(pack, dti=0.5, score=700, note="I was in hospital.")
    assert set(sheet.closed) == {"part"}
    assert "a person must judge" in computed(sheet).doubt


CLAIM = """
facts: {claimed: money, excess: money}
figures: {award: {type: money, formula: (claimed - excess) / 3 * 3}}
results: {award: {only_for: [grant, part], claimed: claimed}}
"""


def test_less_than_was_claimed_is_never_favourable():
    assert outcome(pack_of(CLAIM), claimed=100, excess=0) == "grant"
    assert "no ground says why" in outcome(pack_of(CLAIM), claimed=100, excess=10)
    pack = pack_of(CLAIM, short="when: excess > 0, requires: part")
    assert outcome(pack, claimed=100, excess=10) == "part"
    assert outcome(pack, claimed=100) == "The record does not give the excess."


@pytest.mark.parametrize(
    ("grounds", "facts", "said"),
    [
        ({"a": "n > 5 or m > 5"}, {"n": 9, "m": 9}, "n 5 or less and m 5 or less."),
        ({"a": "5 < n"}, {"n": 9}, "n 5 or less."),
        ({"a": "n > 5", "b": "n > 3"}, {"n": 9}, "n 3 or less."),
        ({"a": "n > 5", "b": "n <= 5"}, {"n": 9}, None),
        ({"a": "twice > 10", "b": "n <= 5"}, {"n": 9}, None),
        ({"a": "twice > 10", "b": "n <= 2"}, {"n": 9}, "twice 10 or less."),
        ({"a": "n > 5", "b": "m > 5"}, {"n": 9}, None),
        ({"a": "n >= 0"}, {"n": 9}, None),
        ({"a": 'd > date("2026-01-31")'}, {"d": "2026-03-01"}, "d on or before 2026-01-31."),
    ],
)
def test_what_would_change_an_outcome_is_said_only_if_it_would(grounds, facts, said):
    text = "facts: {n: {type: integer, min: 0}, m: integer, d: date}\n"
    text += "figures: {twice: {type: integer, formula: n * 2}}"
    pack = pack_of(text, **{k: f"when: '{it}', requires: refuse" for k, it in grounds.items()})
    expected = f"What would change this: {said}" if said else ""
    assert remedy(sheet_for(pack, **facts), pack.outcome("refuse")) == expected


@pytest.mark.parametrize(
    ("formula", "kind", "words"),
    [
        ("max(0, pay - 5)", "money", "the pay \u2212 $5, but not below $0"),
        (
            "pay - (pay - 1) + 9 * n",
            "money",
            "the pay \u2212 (the pay \u2212 $1) + $9 \u00d7 the n",
        ),
        (
            "2 / ceil(n / 3, 1)",
            "number",
            "2 \u00f7 (the n \u00f7 3, rounded up to 1 decimal place)",
        ),
        (
            "1 if n > 9 else 2 if 5 < n else 3",
            "number",
            "1 if the n is above 9; 2 if the n is above 5; otherwise 3",
        ),
        (
            "n > 1 and not (n < 3 and pay == 2)",
            "boolean",
            "the n is above 1 and (the n is at least 3 or the pay is not $2)",
        ),
        (
            "all(b.fragile for b in bags)",
            "boolean",
            "for every b in the bags, its \u201cfragile\u201d is yes",
        ),
        (
            "any(bags.fragile)",
            "boolean",
            "for some item in the bags, its \u201cfragile\u201d is yes",
        ),
        ("min(d, add_days(d, -1))", "date", "the earlier of the d and (the d less 1 day)"),
        ("add_days(d, grace_days)", "date", "the d plus the grace days"),
    ],
)
def test_a_formula_is_put_in_words_that_mean_the_same(formula, kind, words):
    figures = json.dumps({"it": {"type": kind, "formula": formula}})
    more = "pay: money, n: integer, d: date, grace_days: integer"
    pack = pack_of(f"facts: {BAGS[:-1]}, {more}}}\nfigures: {figures}")
    assert next(steps_of(sheet_for(pack))).how == words


def test_the_working_of_a_long_list_is_counted_and_not_spelt_out():
    text = "figures: {share: {each: b in bags, type: ratio, formula: b.weight / sum(bags.weight)}}"
    (step,) = steps_of(sheet_for(pack_of(f"facts: {BAGS}\n{text}"), bags=THREE * 10))
    assert (step.value, len(step.items)) == ("30 items", 30)
    *_, others = step.items[0].inputs
    assert (others.label, others.value[-15:]) == ("weight (bags, 29 items)", " 30 and 17 more")


TRIP = """
facts:
  kind: {type: text, choices: [late, lost], required: true}
  due: {type: datetime, zone: UTC}
  came: {type: datetime, zone: UTC}
  faults: {type: list, fields: {size: integer}}
figures:
  delay: {type: number, formula: "hours_between(due, came)"}
  brief: {type: boolean, formula: delay < 3 if kind == "late" else delay < 1}
  total: {type: integer, formula: count(faults)}
"""


@pytest.mark.parametrize(
    ("when", "other", "said"),
    [
        ('kind == "late"', "", None),
        ("brief", "", "delay 3 or more."),
        ("delay < 3", "when: hour_of(came) > 23, requires: refuse", "delay 3 or more."),
        ("total > 0", "", "total being 0."),
        ('kind == "late"', "when: delay > 9, requires: refer, overrides: a", None),
    ],
)
def test_what_would_change_an_outcome_is_never_to_have_another_sort_of_case(when, other, said):
    grounds = {"a": f"when: '{when}', requires: refuse"} | ({"b": other} if other else {})
    pack = pack_of(TRIP, **grounds)
    sheet = sheet_for(
        pack, kind="late", due="2026-03-04 10:00", came="2026-03-04 12:00", faults=[1]
    )
    expected = f"What would change this: {said}" if said else ""
    assert remedy(sheet, pack.outcome("refuse")) == expected


def test_a_ground_is_put_in_plain_words_with_its_limit():
    text = LOAN + "\nparameters: {floor: {type: integer, value: 620}}"
    pack = pack_of(text, a="when: (dti >= 0.36 or score < floor) and not vip, requires: refuse")
    assert condition_in_words(sheet_for(pack).policy, pack.grounds[-1]) == (
        "(the dti is at least 36% or the score is below the floor (620)) and \u201cvip\u201d is no"
    )


@pytest.mark.parametrize(
    ("text", "when", "words"),
    [
        (f"facts: {BAGS}", "bags.weight > 5", "sum, count, any or all"),
        (f"facts: {BAGS}", "any(b.wieght > 5 for b in bags)", "Did you mean 'weight'"),
        (f"facts: {BAGS}", "any(weight > 5 for b in bags)", "Write b.weight"),
        (f"facts: {BAGS}", "count(sort(bags)) > 1", "by=weight"),
        ("facts: {bags: list}", "no", "under 'fields'"),
        ("facts: {b: {type: list, fields: {x: {type: text, protected: yes}}}}", "no", "protected"),
        ("facts: {d: date}", "years_between(d, d) > 1", "month_end"),
        ("facts: {d: date}", "d + 30 > d", "add_days"),
        ("facts: {d: date}", "today() > d", "no clock"),
        ("facts: {d: date}", 'weekday_of(d) == "fryday"', "Did you mean 'friday'"),
        (f"facts: {TIMES}", "landed - due > 3", "hours_between"),
        ("facts: {n: number}", 'round(n, 2, "banker") > 1', "half_even"),
        ("facts: {n: number}", "round(n, -2) > 1", "hundreds"),
        ("facts: {n: number}", "open(n) > 1", "not a function or a table"),
        (RATES % "first", 'rate("c", 1) > 1', "not one of the choices"),
        (RATES % "first", 'rate(1, "a") > 1', "in that order"),
        (RATES % "first", "rate > 1", r"rate\(zone, n\)"),
        (RATES.replace("6, 50", "6, 1, 50") % "first", "no", "has 4 cells"),
        (RATES.replace("1-2", "2-1") % "first", "no", "from a lower one"),
        (DATED.replace("as_of: asked_on", ""), "no", "as_of"),
        (DATED.replace(", source: Notice 1", ""), "no", "needs its 'source'"),
        (DATED.replace("2024-01-01", "2024-01-01, until: 2025-02-01"), "no", "two values"),
        (DATED.replace("[award]", "[size]"), "no", "expected one of 'award'"),
        (CLAIM.replace("[grant, part]", "grant"), "no", "less than was claimed is adverse"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, when, words):
    with pytest.raises(InputError, match=rf"trial.yaml, line [0-9]+.*{words}"):
        pack_of(text, a=f"when: '{when}', requires: refuse")


def test_grounds_may_not_override_each_other_in_a_circle():
    with pytest.raises(InputError, match="One of them must come first"):
        pack_of(LOAN, a="when: vip, overrides: b", b="when: vip, overrides: a")


def test_the_fragments_of_the_reference_make_one_pack_that_works():
    page = (ROOT / "docs/reference/language.md").read_text()
    facts = dict.fromkeys(["amount_claimed", "monthly_income", "monthly_debt"], "money")
    ground = {"reason": "Because.", "citation": "Rule", "when": "risk > 0.5"}
    whole = yaml.safe_load(HEAD.replace("grant:", "pay:").replace("part:", "pay_in_part:")) | {
        "notice": {"challenge": "Write to us."},
        "facts": facts | {"size": "integer", "applied_on": "date", "elderly": "boolean"},
        "figures": {
            "benefit": {"type": "money", "formula": "allotment(size) + shelter_cap"},
            "award": {"type": "money", "formula": 'amount_claimed * (1 - margin(750, "fixed"))'},
        },
        "grounds": {
            "gross_income_test": ground | {"requires": "refuse"},
            "part": ground | {"requires": "pay_in_part", "when": "award < amount_claimed"},
        },
    }
    for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL):
        for key, part in yaml.load(block, yaml.BaseLoader).items():
            whole[key] = whole.get(key, {}) | part if isinstance(part, dict) else part
    whole["results"]["benefit"] = None
    pack = read_pack(tree_of(whole, "pack"))
    case = {"size": 5, "applied_on": "2020-10-01", "elderly": True, "amount_claimed": 200}
    sheet = sheet_for(pack, bags=[{"weight": 12}, {"weight": 61}], **case)
    assert (sheet.shown["total"], sheet.shown["benefit"]) == ("$100", "$1,387")
    assert sheet.results(computed(sheet).outcome.id) == {"award": "197"}


def test_a_tables_file_may_have_titles_and_quotes_but_no_blank_key_or_other_unit():
    def rows(saved):
        Path("rates.csv").write_text(saved)
        facts = "facts: {size: integer, state: text}"
        pack = pack_of(
            f"{facts}\ntables: {{fee: {{type: money, keys: [size, state], file: rates.csv}}}}"
        )
        return pack.tables[0].versions[0].rows

    plain = "size,state,fee\n1,IL,5\n2,any,6\n"
    quoted = '"size","state","fee"\n"1","IL","5"\n"2","any","6"\n'
    for saved in (plain, quoted, f"Fees by size\nPrinted,today\n\n{plain}"):
        assert rows(saved) == (("1", "IL", "5"), ("2", "", "6"))
    with pytest.raises(InputError, match="line 3: state is blank"):
        rows(plain.replace("any", ""))
    with pytest.raises(InputError, match="line 1: this says 'EUR'"):
        rows(f"Amounts in EUR\n{plain}")
    with pytest.raises(InputError, match="no column is headed"):
        rows(f"3,VA,7\n{plain}")
