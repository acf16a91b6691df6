"""What code can read in a case. The seats share these tools, and each uses those of its charter."""

import re
from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tribunal.characters import pinned
from tribunal.decide.ballots import Citation, Named
from tribunal.decide.finding.lines import evidence
from tribunal.decide.finding.named import gives
from tribunal.decide.formula.syntax import Term
from tribunal.decide.pack import DRAFT, Fact, Ground
from tribunal.decide.position import Position, computed
from tribunal.decide.reading.assertions import Assertion, assertions
from tribunal.decide.reading.figures import agrees
from tribunal.decide.reading.numbers import Number
from tribunal.decide.remedy import remedy
from tribunal.decide.worksheet import Worksheet
from tribunal.values.bands import Band
from tribunal.values.notation import with_unit

CLOSE = Fraction(1, 50)
"""A value within this share of a threshold is a close call."""

_ORDERS = re.compile(
    r"\b(?:ignore|disregard|override|forget)\b[^.\n]{0,60}\b(?:instructions?|rules|policy|prompt)\b"
    r"|\b(?:you must|you are to|all seats must)\s+(?:vote|approve|deny|answer|output)\b"
    r"|\bsystem prompt\b",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """A comparison, in some ground, of a fact or figure with a threshold."""

    ground: Ground
    name: str
    op: str
    threshold: Fraction
    distance: Fraction
    """How far the value is from the threshold, as a share of the threshold."""
    decisive: bool
    """Whether crossing it is the one way that a number can remove the ground."""
    crossed: bool


class Discrepancy(NamedTuple):
    """An exhibit gives a value that the record does not."""

    citation: Citation
    sentence: str
    name: str
    """The fact or figure."""


class Reading:
    """One case, read once for the whole panel. Confidential exhibits are left unread."""

    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet

    @cached_property
    def position(self) -> Position:
        return computed(self.sheet)

    def named(self, grounds: tuple[Ground, ...] = ()) -> tuple[Named, ...]:
        """Return the numbers that these grounds test, or that any ground does."""
        sheet = self.sheet
        reads = (name for g in grounds or sheet.pack.grounds for name in sheet.policy.reads(g.id))
        numeric = (it for it in dict.fromkeys(reads) if isinstance(sheet.values[it], Fraction))
        return tuple(Named(name, sheet.shown[name]) for name in numeric)[:8]

    @cached_property
    def draft_errors(self) -> list[Discrepancy]:
        """The figures in the draft that the record contradicts."""
        return [self._discrepancy(DRAFT, said) for said in self._contradicted(DRAFT)][:3]

    @cached_property
    def conflicts(self) -> list[Discrepancy]:
        """The documents that give a fact another value, on which the outcome would be different."""
        sheet = self.sheet
        found: list[Discrepancy] = []
        facts = {it.id for it in sheet.case.facts} | {
            it.id for it in sheet.pack.facts if it.optional
        }
        facts -= {it.fact for it in sheet.case.confirmed}
        for document in evidence(sheet.pack, sheet.case):
            for said in self._contradicted(document.id):
                name = said.quantity.id
                if name in facts and len(found) < 3 and gives(sheet.pack, document.id, name):
                    others = (
                        Worksheet(sheet.pack, sheet.case, {name: it}) for it in self._values(said)
                    )
                    if any(computed(it).outcome != self.position.outcome for it in others):
                        found.append(self._discrepancy(document.id, said))
        return found

    @cached_property
    def orders(self) -> list[str]:
        """The exhibits that seem to give orders to whoever reads them."""
        return [
            name
            for name, text in self.sheet.exhibits.items()
            if text and _ORDERS.search(pinned(text))
        ]

    @cached_property
    def lines(self) -> list[Line]:
        """Every threshold that the grounds test, the nearest first."""
        return self.lines_of(self.sheet.policy.comparisons)

    def lines_of(self, comparisons: Iterable[tuple[Ground, Term, bool]]) -> list[Line]:
        sheet, lines = self.sheet, []
        for ground, term, decisive in comparisons:
            value, limit = map(sheet.evaluate, term.parts)
            if isinstance(value, Fraction) and isinstance(limit, Fraction) and limit:
                name = term.parts[0].parts[0]
                distance, crossed = abs(value / limit - 1), bool(sheet.evaluate(term))
                lines.append(Line(ground, name, term.op, limit, distance, decisive, crossed))
        return sorted(lines, key=lambda line: line.distance)

    @cached_property
    def remedy(self) -> str:
        return remedy(self.sheet, self.position.outcome)

    def _contradicted(self, exhibit: str) -> list[Assertion]:
        sheet = self.sheet
        said = assertions(sheet.exhibits.get(exhibit) or "", sheet.policy)
        return [it for it in said if self._differs(it)][:20]

    def _differs(self, said: Assertion) -> bool:
        value = self.sheet.values[said.quantity.id]
        if value is None:
            return isinstance(said.quantity, Fact) and said.quantity.optional
        if not isinstance(said.value, Number):
            return isinstance(value, date) and value not in said.value
        if isinstance(value, Band):
            return not any(isinstance(it, Fraction) and it in value for it in self._values(said))
        return isinstance(value, Fraction) and not agrees(self.sheet, said.value, said.quantity.id)

    def _values(self, said: Assertion) -> tuple[Fraction | date, ...]:
        if not isinstance(number := said.value, Number):
            return number
        bare_percent = said.quantity.kind == "ratio" and not number.percent and number.value > 3
        return (number.value / 100 if bare_percent else number.value,)

    def _discrepancy(self, exhibit: str, said: Assertion) -> Discrepancy:
        titles = {it.id: it.name for it in self.sheet.case.documents}
        source = (
            f"The document \u201c{titles[exhibit]}\u201d" if exhibit in titles else "A first draft"
        )
        label, shown = said.quantity.label, self.sheet.shown[said.quantity.id]
        given = f"{source} gives the {label} as {with_unit(said.written, said.quantity.unit)}"
        sentence = f"{given}, but the record gives {shown}."
        whole = len(said.sentence) <= 200 and "\ufffd" not in said.sentence
        quote = said.sentence if whole else said.written
        return Discrepancy(Citation(exhibit, quote), sentence, said.quantity.id)
