"""The places in a document at which code can read a value for a fact.

A seat only points at one of them, so no value enters a case that its document does not hold.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tribunal.decide.files.facts import state
from tribunal.decide.pack import Documents, Fact, Pack
from tribunal.decide.reading.amounts import Amount, amounts_in, decimal_marks
from tribunal.decide.reading.cells import Grid, grid_of
from tribunal.decide.reading.days import days_in, moments_in
from tribunal.decide.reading.labels import labels_at, names_of, words_in
from tribunal.decide.reading.measures import mismeasured
from tribunal.decide.reading.options import choices_in, truths_in
from tribunal.intake.conventions import BadValue, Conventions, DecimalMark, RatioUnit
from tribunal.intake.numerals import read_number
from tribunal.intake.values import Value
from tribunal.values.kinds import DATED, NUMERIC, Kind

_LARGEST_PERCENTAGE = 200
_FIELD = re.compile(r"(?:[:|\t]| {2}) *$"), re.compile(r" *(?:$|[|\t])| {2}")


class Spot(NamedTuple):
    """A value as it is written, without its currency or % sign."""

    start: int
    end: int
    values: tuple[str, ...]
    """Each way to read it, as a ledger spells them. There is none if it must not be taken: an
    amount in another currency, period or unit, or an option that is not ticked."""


def spots(text: str, fact: Fact, pack: Pack) -> list[Spot]:
    """Return every such place, in order. Free text and lists have none."""
    return list(_spots(text, fact, pack.currency, pack.documents or Documents()))


def labelled(text: str, fact: Fact, pack: Pack) -> list[Spot]:
    """Return the spots that stand beside or under one of the fact's names, the likeliest first."""
    grid, rivals, fits = grid_of(text), {fact, *pack.facts, *pack.figures}, {}
    for spot in spots(text, fact, pack):
        if labels_at(grid, spot.start, spot.end, [fact]) and (
            fit := labels_at(grid, spot.start, spot.end, rivals).get(fact)
        ):
            fits[spot] = not spot.values, fit.strays + fit.others, fit.brevity
    return sorted(fits, key=fits.__getitem__)


def strays(text: str, fact: Fact, pack: Pack) -> set[int]:
    """Return where the numbers start that nothing ties to a fact, such as a postcode or a count.

    Each is whole, has no sign, and is neither beside one of the fact's names nor a field by itself.
    """
    if fact.kind not in NUMERIC:
        return set()
    grid, signs = grid_of(text), pack.documents.currency_signs if pack.documents else ()
    named = {it.start for it in labelled(text, fact, pack)}
    words = {word for name in names_of(fact) for word in name}

    def tied(it: Amount) -> bool:
        field = _FIELD[0].search(grid.before(it.start)) and _FIELD[1].match(it.tail)
        counts = words.intersection(word for word, _ in words_in(it.tail)[:2])
        return it.priced or it.percent or bool(counts or (field and fact.kind != "ratio"))

    amounts = amounts_in(grid.text, (pack.currency, *signs))
    return {it.start for it in amounts if not tied(it)} - named


@lru_cache(maxsize=256)
def _spots(text: str, fact: Fact, currency: str, usual: Documents) -> tuple[Spot, ...]:
    grid = grid_of(text)
    if fact.kind in NUMERIC:
        return tuple(_numbers(grid, fact, (currency, *usual.currency_signs), usual.decimal_mark))
    if fact.kind in DATED:
        find = days_in if fact.kind == "date" else moments_in
        return tuple(
            Spot(a, b, _stated(fact, it)) for a, b, it in find(grid.text, usual.date_order)
        )
    if fact.kind == "boolean" or fact.choices:
        options = choices_in(grid.text, fact.choices) if fact.choices else truths_in(grid.text)
        return tuple(Spot(start, end, (it,) if it else ()) for start, end, it in options)
    return ()


def _numbers(
    grid: Grid, fact: Fact, homes: tuple[str, ...], usual: DecimalMark | None
) -> Iterator[Spot]:
    amounts = amounts_in(grid.text, homes)
    marks = decimal_marks(amounts)
    mark = next(iter(marks)) if len(marks) == 1 else None if marks else usual
    conventions = Conventions(decimal_mark=mark, currency=homes[0])
    for amount, barred in zip(amounts, mismeasured(grid, amounts, fact, homes), strict=True):
        if not _could_be(amount, fact):
            continue
        told = conventions
        if fact.kind == "ratio" and not amount.percent:
            heading = grid.before(amount.start)[-12:] + grid.above(amount.start)
            told = replace(told, ratio_unit="percent") if "(%)" in heading else told
        values = [
            it for text in _written(amount, fact, barred) for it in _read(text, fact.kind, told)
        ]
        if barred and values:
            yield Spot(amount.start, amount.end, ())
        elif stated := _stated(fact, values):
            yield Spot(amount.start, amount.end, stated)


def _could_be(amount: Amount, fact: Fact) -> bool:
    if amount.percent:
        return fact.kind == "ratio" or fact.unit in ("%", "percent")
    if fact.kind == "money":
        return amount.priced or not amount.tail[:1].isalpha()
    return not amount.sign or (amount.after.lower() == "pounds" and fact.kind != "ratio")


def _written(amount: Amount, fact: Fact, barred: bool) -> list[str]:
    """Spell an amount for `intake`, to which the dollar sign of $7,200 says what its comma is."""
    if fact.kind == "ratio":
        return [it + "%" * amount.percent for it in amount.spellings]
    pointed = not barred and amount.before in ("$", "£") and "," in amount.spellings[0][-4:-3]
    return [it + ".0" * (pointed and "." not in it) for it in amount.spellings]


@lru_cache(maxsize=4096)
def _read(text: str, kind: Kind, conventions: Conventions) -> tuple[Decimal, ...]:
    """Return a number's one value, or else its value under each convention that might hold."""
    try:
        return (read_number(text, kind, conventions, False),)
    except BadValue:
        values = []
    marks: tuple[DecimalMark, ...] = (".", ",")
    units: tuple[RatioUnit, ...] = ("percent", "fraction")
    for mark in [conventions.decimal_mark] if conventions.decimal_mark else marks:
        for unit in units:
            with suppress(BadValue):
                supposed = replace(conventions, decimal_mark=mark, ratio_unit=unit)
                values.append(read_number(text, kind, supposed, False))
    if kind == "ratio" and any(abs(it) > _LARGEST_PERCENTAGE for it in values):
        return ()
    return tuple(values)


def _stated(fact: Fact, values: Iterable[Value]) -> tuple[str, ...]:
    stated = []
    for value in values:
        with suppress(BadValue):
            stated.append(state(fact, value))
    return tuple(dict.fromkeys(stated))
