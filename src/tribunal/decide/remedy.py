"""What would have changed an adverse outcome. Nothing is said that code has not checked.

Each ground against the person is undone by moving one fact or figure just across a limit. The case
is then worked out again, and any ground that then arises is undone in its turn.
"""

import math
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

from tribunal.decide.figures import allowed
from tribunal.decide.formula.functions import OPERATORS
from tribunal.decide.formula.syntax import Term
from tribunal.decide.formula.values import Value, plain
from tribunal.decide.pack import Ground, Outcome
from tribunal.decide.position import computed
from tribunal.decide.witness import Test, affordable, stand_alone, supposing, witnesses
from tribunal.decide.worksheet import Worksheet, listed
from tribunal.values.bands import Band

MOST_TRIES = 24
MOST_CHANGES = 5
MOST_WITNESSES = 4

_NOT = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_AMOUNTS = {">=": "{} or more", ">": "above {}", "<=": "{} or less", "<": "below {}"}
_DAYS = {">=": "on or after {}", ">": "after {}", "<=": "on or before {}", "<": "before {}"}


class Change(NamedTuple):
    value: Value
    words: str
    test: Test
    """Whether a value is as the words ask."""


Changes = dict[str, Change]


def remedy(sheet: Worksheet, outcome: Outcome) -> str:
    """Say what would have led to a less harmful outcome, or nothing if code finds no such thing."""
    if outcome.effect != "adverse" or not sheet.grounds("holds", outcome=outcome.id):
        return ""
    harm = [it.id for it in sheet.pack.by_harm]
    as_bad, tries, cases = harm[harm.index(outcome.id) :], count(), count()

    def search(changes: Changes, now: Worksheet) -> Iterator[tuple[Changes, Outcome]]:
        against = [it for it in now.grounds("holds") if it.outcome in as_bad]
        for way in _undoing(now, against[0]) if against else ():
            if next(tries) >= affordable(sheet, MOST_TRIES):
                return
            values = {name: it.value for name, it in (changes | way).items()}
            # A second change to one thing must also be as the first asked.
            agreed = all(it.test(values[name]) for name, it in changes.items())
            if way and agreed and len(values) <= MOST_CHANGES:
                yield from search(changes | way, supposing(sheet, values))
        if not against:
            real = (it for it in _real(sheet, changes, now, cases) if is_better(it))
            yield from ((changes, computed(it).outcome) for it in islice(real, MOST_WITNESSES))

    def is_better(then: Worksheet) -> bool:
        return not any(it.outcome in as_bad for it in then.grounds("holds", "unknown"))

    found = None
    for changes, then in search({}, sheet):
        if found is None or then.effect == "favourable":
            found = changes, then
        if then.effect == "favourable":
            break
    if found is None or found[1].id in as_bad:
        return ""
    changes, then = found
    said = listed([f"{_subject(sheet, name, it)} {it.words}" for name, it in changes.items()])
    after = {
        "favourable": "",
        "referral": " A person would then decide the case.",
        "adverse": " The decision would then be less severe.",
    }
    return f"What would change this: {said}.{after[then.effect]}"


def _subject(sheet: Worksheet, name: str, change: Change) -> str:
    label = sheet.labels([name])
    return f"the answer on \u201c{label}\u201d" if isinstance(change.value, bool) else label


def _real(
    sheet: Worksheet, changes: Changes, supposed: Worksheet, cases: Iterator[int]
) -> Iterator[Worksheet]:
    """Yield cases that could exist, and are as the changes ask."""
    if stand_alone(sheet.policy, changes.keys()):
        return iter([supposed])
    facts = {name: it.value for name, it in changes.items() if name in sheet.policy.facts}
    figures = {name: it.test for name, it in changes.items() if name not in facts}
    return witnesses(sheet, facts, figures, cases)


def _undoing(sheet: Worksheet, ground: Ground) -> Iterator[Changes]:
    """Yield ways to make a ground fail, and then to make an exception hold that does not refer."""
    conditions, referral = sheet.policy.conditions, sheet.pack.referral.id
    yield from _ways(sheet, conditions[ground.id], False)
    for exception in sheet.policy.exceptions[ground.id]:
        if exception.when and not exception.judgement and exception.outcome != referral:
            yield from _ways(sheet, conditions[exception.id], True)


def _ways(sheet: Worksheet, term: Term, wanted: bool) -> Iterator[Changes]:
    op, parts = term
    if sheet.evaluate(term) is wanted:
        yield {}
    elif op == "not":
        yield from _ways(sheet, parts[0], not wanted)
    elif op == ("or" if wanted else "and"):
        # A limit is more use to know of than a yes or a no.
        for part in sorted(parts, key=lambda it: it.op not in _NOT):
            yield from _ways(sheet, part, wanted)
    elif op in ("and", "or"):
        each = [list(islice(_ways(sheet, part, wanted), 1)) for part in parts]
        if all(each):
            yield {name: it for (way,) in each for name, it in way.items()}
    elif op == "if" and isinstance(met := sheet.evaluate(parts[0]), bool):
        yield from _ways(sheet, parts[1 if met else 2], wanted)
    elif op == "name" and _movable(sheet, term):
        if formula := sheet.policy.formulas.get(parts[0]):
            yield from _ways(sheet, formula, wanted)
        yield _being(sheet, parts[0], wanted)
    elif op in _NOT:
        test = op if wanted else _NOT[op]
        yield from _across(sheet, parts[0], test, parts[1])
        yield from _across(sheet, parts[1], _MIRROR[test], parts[0])
    elif op in ("==", "!=", "in") and _movable(sheet, parts[0]):
        yield from _choices(sheet, parts[0].parts[0], parts[1:], wanted != (op == "!="))


def _movable(sheet: Worksheet, term: Term) -> bool:
    """What the policy fixes or awards is not, nor a claim or a choice that defines the case."""
    choices = (it.id for it in sheet.pack.facts if it.required and it.kind in ("text", "boolean"))
    awards = (name for it in sheet.pack.results for name in (it.id, it.claimed))
    fixed = (*sheet.policy.tables, *awards, *choices)
    return term.op == "name" and term.parts[0] not in fixed


def _being(sheet: Worksheet, name: str, value: Value) -> Changes:
    words = f"being \u201c{sheet.write(name, value)}\u201d"
    return {name: Change(value, words, lambda it: it == value)}


def _across(sheet: Worksheet, subject: Term, test: str, other: Term) -> Iterator[Changes]:
    if not _movable(sheet, subject):
        return
    name, limit = subject.parts[0], sheet.evaluate(other)
    if isinstance(limit, Fraction):
        # A limit is told to so many places, and must be enough as it is told.
        scale = 100 if sheet.policy.quantities[name].kind == "money" else 10_000
        told = Fraction((math.ceil if ">" in test else math.floor)(limit * scale), scale)
        limit, test = told, test if told == limit else f"{test[0]}="
    beyond, fact = {">": 1, "<": -1}.get(test, 0), sheet.policy.facts.get(name)

    def met(value: Value) -> bool:
        return type(value) is type(limit) and OPERATORS[test].apply(value, limit)

    if isinstance(limit, Fraction):
        value = limit + Fraction(beyond, 10**9)
        if sheet.policy.quantities[name].kind == "integer":
            value = Fraction(-(-value // 1) if ">" in test else value // 1)
        if value in (allowed(fact) if fact else Band()):
            formula = sheet.policy.formulas.get(name)
            none = formula and formula.op == "count" and "<" in test and value == 0
            words = "being 0" if none else _AMOUNTS[test].format(sheet.write(name, limit))
            yield {name: Change(value, words, met)}
    elif isinstance(limit, date) and 1 < limit.year < 9999:
        step = timedelta(days=beyond) if type(limit) is date else timedelta(seconds=beyond)
        yield {name: Change(limit + step, _DAYS[test].format(sheet.write(name, limit)), met)}


def _choices(
    sheet: Worksheet, name: str, others: tuple[Term, ...], same: bool
) -> Iterator[Changes]:
    named = [plain(sheet.evaluate(it)) for it in others]
    fact = sheet.policy.facts.get(name)
    for choice in fact.choices if fact else ():
        if (plain(choice) in named) == same:
            yield _being(sheet, name, choice)
