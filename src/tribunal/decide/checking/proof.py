"""Proving that no case meets a condition.

The condition is worked out over all cases at once, with each fact as the band or set that it could
be. While that settles nothing, the cases are split on one value, and each part is tried in turn.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction
from itertools import count
from typing import Any

from tribunal.decide.checking.logic import (
    COMPARISONS,
    Logic,
    every,
    inner,
    number,
    renamed,
    settling,
    term,
)
from tribunal.decide.figures import possible
from tribunal.decide.formula.functions import OPERATIONS
from tribunal.decide.formula.scope import Scope, Worked
from tribunal.decide.formula.syntax import Term
from tribunal.decide.formula.values import EITHER, Among, Value, any_of, is_known, options_of, plain
from tribunal.decide.pack import Fact
from tribunal.values import bands
from tribunal.values.bands import Band, band_of, between, narrowed
from tribunal.values.kinds import DATED

MOST_BOXES = 400

_ON_DAYS = (*COMPARISONS, "-", "min", "max")
_COUNTS = {"count": between(Fraction(0), None), "position": between(Fraction(1), None)}
_OF_LISTS = ("each", "sort", "list", "item")

Assumed = Mapping[Term, Value]


class _Empty(Exception):
    """No case meets the assumptions."""


def impossible(logic: Logic, goal: Term) -> bool:
    """Say whether it is proved that a condition holds in no case."""
    return _refuted(logic, goal, {}, count())


def _refuted(logic: Logic, goal: Term, assumed: Assumed, boxes: Iterator[int]) -> bool:
    queue = [assumed]
    while queue:
        if next(boxes) > MOST_BOXES:
            return False
        box = _Box(logic, queue.pop(), boxes)
        try:
            for name in logic.behind(goal):
                box.worked[name] = Worked(None if name in logic.each else box.of_figure(name))
            if box.of(goal) is False:
                continue
            parts = box.split(goal)
        except _Empty:
            continue
        if not parts:
            return False
        queue += [{**box.assumed, **it} for it in parts]
    return True


class _Box(Scope):
    """The set of cases that meet some assumptions. A date is a count of days; lists are unknown."""

    def __init__(self, logic: Logic, assumed: Assumed, boxes: Iterator[int]) -> None:
        super().__init__(logic.policy.tables, whole=logic.policy.whole)
        self.logic, self.assumed, self._boxes = logic, assumed, boxes
        self._open: dict[Term, Among] = {}
        self._seen: dict[int, tuple[Term, Value]] = {}

    def of(self, part: Term) -> Any:
        return self._value(part)

    def of_figure(self, name: str) -> Value:
        value: Value = self.of(self.logic.formulas[name])
        return value

    def _value(self, term: Term) -> Any:
        if id(term) not in self._seen:
            self._seen[id(term)] = term, self._narrowed(term, self._widest(term))
        return self._seen[id(term)][1]

    def _narrowed(self, part: Term, value: Any) -> Value:
        known: Any = self.assumed.get(part) if part.op != "value" else None
        if isinstance(known, Band):
            known &= Band() if value is None else band_of(value)
            if (known := known if self.logic.places(part) else known.whole()).empty:
                raise _Empty
            return narrowed(known)
        if (
            known is not None
            and value is not None
            and plain(known) not in map(plain, options_of(value))
        ):
            raise _Empty
        if known is None and isinstance(value, Among) and part.op in ("name", "field"):
            self._open[part] = value
        return _in_days(value if known is None else known)

    def _widest(self, part: Term) -> Value:
        (op, parts), policy = part, self.logic.policy
        if op == "name" and parts[0] in policy.facts:
            return _possible(policy.facts[parts[0]])
        if op == "name" and parts[0] in policy.tables:
            return any_of(it.values[0] for it in policy.tables[parts[0]])
        if op == "field":
            fields = self.logic.fields.get(parts[1], ())
            single = parts[0].op == "item" and parts[1] not in self.logic.each
            alike = len({it.kind for it in fields}) == 1
            return any_of(map(_possible, fields)) if single and alike else None
        if op == "present":
            return EITHER if self.logic.fallible(parts[0]) else True
        if op in ("any", "all") and parts[0].op == "each":
            return op == "all" if self._no_member(part) else None
        if op == "lookup":
            table = policy.tables[parts[0]][0].table
            if table.as_of or any(it.kind in DATED for it in table.keys):
                return None
        if op == "days_between":
            return self._value(term("-", *parts[::-1]))  # type: ignore[no-any-return]
        if op in COMPARISONS and (gap := term("-", *parts)) in self.assumed:
            return self._apply(op, [self._value(gap), Fraction(0)])
        types = OPERATIONS[op].types if op in OPERATIONS and op not in _ON_DAYS else ""
        if op in (*_OF_LISTS, *_COUNTS) or "date" in types or "moment" in types:
            return _COUNTS.get(op)
        return super()._value(part)  # type: ignore[no-any-return]

    def _no_member(self, test: Term) -> bool:
        """Say whether no item can settle an `any` or an `all`, given that none settles others."""
        name, source, *_ = test.parts[0].parts
        item, tests = term("item", name), [settling(test)]
        outer = {key: it for key, it in self.assumed.items() if item not in key.within()}
        for other, met in self.assumed.items():
            if other.op in ("any", "all") and met is (other.op == "all") and source.op == "name":
                loops = [it.parts for it in other.within() if it.op == "each"]
                flat = len(loops) == 1 and other.parts[0].parts[1:2] == (source,)
                if flat and all(
                    it.parts == loops[0][:1] for it in other.within() if it.op == "item"
                ):
                    tests.append(term("not", renamed(settling(other), loops[0][0], name)))
        return _refuted(self.logic, every(tests), outer, self._boxes)

    def split(self, goal: Term) -> list[Assumed]:
        """Split the cases on the first undecided test, or else on some choice that was read."""
        formulas = self.logic.formulas
        while not is_known(self.of(goal)):
            if goal.op == "name" and goal.parts[0] in formulas:
                goal = formulas[goal.parts[0]]
            elif goal.op in ("and", "or", "not", "if"):
                tests = inner(goal)
                if goal.op == "if" and is_known(met := self.of(tests[0])):
                    tests = [tests[1 if met else 2]]
                goal = next(it for it in tests if not is_known(self.of(it)))
            else:
                return self._sides(goal) or [{goal: True}, {goal: False}]
        return next(
            ([{key: it} for it in options_of(all_)] for key, all_ in self._open.items()), []
        )

    def _sides(self, test: Term) -> list[Assumed]:
        if test.op not in (*COMPARISONS, "in"):
            return []
        for side in (it for it in test.parts if it in self._open):
            return [{side: it} for it in options_of(self._open[side])]
        values = [self.of(it) for it in test.parts]
        if test.op in ("==", "!=") and values[0] is None and isinstance(values[1], str):
            return [{test.parts[0]: values[1]}, {test: test.op == "!="}]
        ordered = test.op in COMPARISONS[:4] or any(type(it) in (Band, Fraction) for it in values)
        if test.op == "in" or not ordered:
            return []
        for side, limit in zip(test.parts, values[::-1], strict=True):
            if isinstance(limit, Fraction):
                while side.op == "name" and side.parts[0] in self.logic.formulas:
                    side = self.logic.formulas[side.parts[0]]
                return self._around(side, limit)
        return self._around(term("-", *test.parts), Fraction(0))

    def _around(self, side: Term, limit: Fraction) -> list[Assumed]:
        """Split a value into below, at and above a limit. For `a - b`, assume `b - a` to match."""
        side = term("-", *side.parts[::-1]) if side.op == "days_between" else side
        before: Any = self.assumed.get(side, Band())
        cuts = between(None, limit, under=True), band_of(limit), between(limit, None, over=True)
        parts = [before & it for it in cuts]
        if side.op != "-" or number(0) in side.parts:
            return [{side: it} for it in parts]
        return [{side: it, term("-", *side.parts[::-1]): bands.negated(it)} for it in parts]


def _possible(fact: Fact) -> Value:
    return Band() if fact.kind in DATED else possible(fact)


def _in_days(value: Any) -> Value:
    if type(value) is date:
        return Fraction(value.toordinal())
    return None if any(isinstance(it, date) for it in options_of(value)) else value
