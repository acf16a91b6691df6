"""Made-up cases: drawing them, changing them, and writing them as a user would."""

import math
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, NamedTuple

from tribunal.decide.case import Case, Stated
from tribunal.decide.checking.logic import Logic
from tribunal.decide.figures import allowed, items_in
from tribunal.decide.files.facts import spelt_list
from tribunal.decide.formula.places import places_of
from tribunal.decide.formula.values import Item
from tribunal.decide.pack import Fact
from tribunal.values.bands import Band
from tribunal.values.kinds import NUMERIC, spelt, value_of

MOST_ITEMS = 40

_ROUND = {
    "money": (0, 100, 600, 1200, 3000, 6000, 24_000, 120_000),
    "ratio": (0, Fraction(1, 10), Fraction(3, 10), Fraction(1, 2), Fraction(9, 10)),
}
_SMALL = (0, 1, 2, 3, 5, 10, 20, 30, 60, 100)
_MIDNIGHT = datetime(1970, 1, 1, tzinfo=UTC)
_DAYS = date(1900, 1, 1).toordinal(), date(2150, 1, 1).toordinal()

Draft = Mapping[str, Any]
"""Values by name or path. A list has its length, and an item with no values is like the last."""


class Scale(NamedTuple):
    """The values of a fact that has an order, as `origin + step * n` for whole numbers `n`."""

    origin: Any
    step: Any
    least: int
    most: int

    def place(self, value: Any) -> int:
        return self.bounded(round((value - self.origin) / self.step))

    def bounded(self, place: int) -> int:
        return min(max(place, self.least), self.most)

    def at(self, place: int) -> Any:
        return self.origin + self.step * self.bounded(place)


class Cases:
    """The cases that a pack allows."""

    def __init__(self, logic: Logic, random: Random) -> None:
        self._policy, self._random = logic.policy, random
        policy = logic.policy
        terms = [
            it
            for one in (*policy.formulas.values(), *policy.conditions.values())
            for it in one.within()
        ]
        versions = [it for one in policy.tables.values() for it in one]
        named = [it.parts[0] for it in terms if it.op == "value"]
        named += [it for one in versions for column in one.columns for it in list(column.rows)[:50]]
        self._texts = [*dict.fromkeys(it for it in named if isinstance(it, str)), "111", "222"]
        self._limits = sorted(policy.thresholds)
        self._places = min(max(map(places_of, self._limits), default=0) + 1, 8)
        starts = [it[0].version.first for it in policy.tables.values() if it[0].version.first]
        holidays = policy.pack.calendar.holidays if policy.pack.calendar else ()
        self._today = max([*starts, *holidays[:1]], default=date(2026, 3, 2))
        self._days = [it for it in named if type(it) is date]
        self._days += [it.version.first for it in versions if it.version.first]
        self.scale = cache(self._scale)

    def fact(self, name: str) -> Fact:
        fact = self._policy.quantity(name)
        assert isinstance(fact, Fact)
        return fact

    def _scale(self, fact: Fact) -> Scale | None:
        if fact.kind == "list":
            return Scale(0, 1, 0, MOST_ITEMS)
        if fact.kind == "date":
            return Scale(date.min, timedelta(1), *_DAYS)
        if fact.kind == "datetime":
            return Scale(_MIDNIGHT, timedelta(minutes=1), 0, 180 * 365 * 24 * 60)
        if fact.kind not in NUMERIC:
            return None
        usual = {"integer": 0, "money": 2, "ratio": max(self._places, 4)}
        ends = allowed(fact).limits
        places = max([usual.get(fact.kind, max(self._places, 2)), *map(places_of, ends)])
        step = Fraction(1, 10 ** int(places))
        large = Fraction(10**3 if fact.kind == "ratio" else 10**7)
        far = 10 * max([large, *(abs(it) for it in ends + self._limits)])
        low, high = (min(max(it.at, -far), far) for it in allowed(fact).ends)
        return Scale(Fraction(0), step, math.ceil(low / step), math.floor(high / step))

    def options(self, fact: Fact) -> list[Any]:
        """Return the values to try for a fact that has no order."""
        if fact.score:
            model = self._policy.scores[fact.score]
            codes: list[Any] = [*(it.code for it in model.factors), None]
            return codes[:1] if fact.id.endswith("_reasons") else [fact.default or "example"]
        return [False, True] if fact.kind == "boolean" else list(fact.choices or self._texts)

    def draw(self, fact: Fact) -> Any:
        choose = self._random.choice
        if fact.optional and fact.default is None and not fact.score and choose(range(4)) == 0:
            return None
        if not (scale := self.scale(fact)):
            return choose(self.options(fact))
        if fact.kind == "list":
            return choose((1, 1, 2, 2, 3, 4))
        if fact.kind in NUMERIC:
            value = choose(choose([_ROUND.get(fact.kind, _SMALL)] * 2 + [self._limits or _SMALL]))
            return scale.at(scale.place(value))
        day = choose(choose([[self._today], self._days or [self._today]]))
        place = scale.place(day if fact.kind == "date" else _MIDNIGHT + (day - _MIDNIGHT.date()))
        picks = any(it[0].table.as_of == fact.id for it in self._policy.tables.values())
        back = 0 if picks else choose((0, 0, 0, 400, 11_000))
        return scale.at(place + choose((0, 1, 7, 30, 60, 180, 360)) - back)

    def fresh(self, given: Mapping[str, str] = {}) -> Draft:
        """Return a case with what is exact among these facts, and the rest drawn by lot."""
        draft: dict[str, Any] = {}

        def enter(name: str, fact: Fact, text: str | None) -> None:
            if fact.fields:
                items = items_in(text)[:MOST_ITEMS] if text else [{}] * self.draw(fact)
                draft[name] = len(items)
                for number, item in enumerate(items or [{}], 1):
                    for it in fact.fields:
                        enter(Item(name, number).path(it.id), it, item.get(it.id))
            elif text is None or isinstance(value := value_of(text, fact.kind), Band):
                draft[name] = self.draw(fact)
            else:
                draft[name] = value

        for name, fact in self._policy.facts.items():
            enter(
                name,
                fact,
                None if fact.quotable and len(given.get(name, "")) > 40 else given.get(name),
            )
        return draft

    def filled(self, draft: Draft) -> dict[str, Any]:
        """Return a case in which every item has values of its own."""
        values = dict(draft)
        for fact in self._policy.facts.values():
            for number, it in self._fields(fact, draft, first=2):
                before = values[Item(fact.id, number - 1).path(it.id)]
                values.setdefault(Item(fact.id, number).path(it.id), before)
        return values

    def supposed(self, draft: Draft) -> tuple[Case, Draft]:
        """Return an empty case and the values to assume in it, which saves parsing them."""
        values = self.filled(draft)
        lists = (it.id for it in self._policy.facts.values() if it.fields)
        return Case(
            "", tuple(Stated(it, spelt_list([{}] * values.pop(it))) for it in lists)
        ), values

    def written(self, draft: Draft) -> dict[str, Any]:
        """Return the facts as a case's file gives them."""
        values, facts = self.filled(draft), dict[str, Any]()
        for name, fact in self._policy.facts.items():
            if fact.fields:
                facts[name] = [{} for _ in range(values[name])]
            elif values[name] is not None:
                facts[name] = _written(fact, values[name])
            for number, it in self._fields(fact, draft):
                if (value := values[Item(name, number).path(it.id)]) is not None:
                    facts[name][number - 1][it.id] = _written(it, value)
        return facts

    def plainer(self, name: str, value: Any) -> Iterator[Any]:
        """Yield values that would be easier to read than this one, the easiest first."""
        if self.fact(name).fields:
            yield from range(value)
        elif isinstance(value, Fraction):
            band = allowed(self.fact(name))
            rounder = dict.fromkeys(round(value, places) for places in range(-7, 5))
            yield from (it for it in rounder if it in band and it and it != value)

    def _fields(self, fact: Fact, draft: Draft, first: int = 1) -> Iterator[tuple[int, Fact]]:
        numbers = range(first, draft[fact.id] + 1) if fact.fields else ()
        return ((number, it) for number in numbers for it in fact.fields)


def _written(fact: Fact, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{spelt(value * 100)}%" if fact.kind == "ratio" else spelt(value)
