"""A pack's facts as the controls of a form. The table of types says what each looks like."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any, NamedTuple

from tribunal.decide.pack import Fact, Pack
from tribunal.decide.page.words import opening
from tribunal.decide.policy import policy_of
from tribunal.decide.working import cell_in_words
from tribunal.values.bands import Band
from tribunal.values.kinds import TYPES, value_of
from tribunal.values.notation import exact

_TRUTHS = [("true", "Yes"), ("false", "No")]


class Control(NamedTuple):
    label: str
    type: str
    """That of an input, or `select`, `textarea` or `rows`."""
    hint: str
    options: list[tuple[str, str]]
    default: str
    """What the pack takes if it is left blank, in words."""


def control_of(pack: Pack, fact: Fact) -> Control:
    kind, unit = TYPES[fact.kind], f" ({fact.unit})" * bool(fact.unit)
    alone = len(pack.facts) == 1 or any(fact.id in it.quote_from for it in pack.grounds)
    field = "select" if fact.choices else "textarea" if fact.quotable and alone else kind.field
    options = [(it, opening(it.replace("_", " "))) for it in fact.choices] or _TRUTHS
    hint = kind.hint.format(pack.currency) + range_of(pack, fact, ", ")
    if fact.zone:
        hint += f". With no zone, it is the time in {fact.zone}"
    return Control(opening(fact.label) + unit, field, hint, options, default_of(pack, fact))


def range_of(pack: Pack, fact: Fact, before: str = "") -> str:
    """Word a fact's bounds. That it is not negative goes without saying."""
    least, most = (
        it and cell_in_words(policy_of(pack), fact, it) for it in (fact.least, fact.most)
    )
    if most:
        return f"{before}from {least} to {most}" if least else f"{before}at most {most}"
    return f"{before}at least {least}" if least and Fraction(fact.least or 0) else ""


def default_of(pack: Pack, fact: Fact) -> str:
    if fact.default is None:
        return ""
    if fact.fields:
        return "none" if fact.default == "[]" else "the policy\u2019s own list"
    only = fact.kind == "text"  # A table's cell would read a bar in it as "or".
    return fact.default if only else cell_in_words(policy_of(pack), fact, fact.default)


def typed(facts: tuple[Fact, ...], given: Mapping[str, Any]) -> dict[str, Any]:
    """Write a case's facts so that, typed in, each can be read in only one way."""
    return {it.id: as_typed(it, given[it.id]) for it in facts if it.id in given}


def as_typed(fact: Fact, recorded: Any) -> Any:
    if fact.fields:
        return [typed(fact.fields, item) for item in recorded]

    def number(value: Fraction) -> str:
        digits = exact(value * 100 if fact.kind == "ratio" else value)
        spare = "0" * (len(digits.partition(".")[2]) == 3)  # 1.250 might be a thousand and more.
        return digits + spare + "%" * (fact.kind == "ratio")

    match value_of(recorded, fact.kind):
        case Fraction() as amount:
            return number(amount)
        case Band() as band:
            return band.in_words(number)
        case datetime() as moment if not (moment.second or moment.microsecond):
            return f"{recorded[:10]} {moment:%H:%M} {recorded[19:]}"
    return recorded
