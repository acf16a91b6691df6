"""A pack's results, as a batch shows them and sums them up."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct, structs

from tribunal.decide.pack import Pack
from tribunal.decide.worksheet import RESULT_PLACES
from tribunal.values.kinds import NUMERIC, Kind, spelt, value_of, written
from tribunal.values.notation import exact, rounded, with_unit

Results = Mapping[str, str | None]
"""By name, as a ledger spells them. One that the outcome does not give is `None`."""


class Measure(Struct, kw_only=True, rename="camel"):
    """One of a pack's results."""

    id: str
    label: str
    kind: Kind
    unit: str = ""
    currency: str = ""

    @property
    def adds_up(self) -> bool:
        """Whether it can be totalled. Rates cannot."""
        return self.kind in NUMERIC and self.kind != "ratio"

    def show(self, text: str | None, *, signed: bool = False) -> str:
        """Write a value for people. With `signed`, it is a difference."""
        if text is None:
            return "none"
        said = with_unit(written(value_of(text, self.kind), self.kind, self.currency), self.unit)
        if not signed:
            return said
        said = said.replace("%", " points") if self.kind == "ratio" else said
        return f"+{said}" if Fraction(text) > 0 else said

    def mean_of(self, total: Fraction, cases: int) -> str:
        return exact(rounded(total / cases, max(2, RESULT_PLACES.get(self.kind, 10))))


class ResultSum(Measure, kw_only=True):
    """One result, over the cases whose outcome gives it. Values are exact decimals in text."""

    cases: int
    total: str | None
    """Of amounts and counts. A rate or a date has none."""
    mean: str | None
    least: str | None
    most: str | None

    def figures(self) -> dict[str, str]:
        """Return whichever of the total, the mean and the range it has, for people."""
        single = {"total": self.total, "mean": self.mean}
        said = {name: self.show(it) for name, it in single.items() if it is not None}
        if self.least is not None:
            said["range"] = f"{self.show(self.least)} to {self.show(self.most)}"
        return said


def measures_of(pack: Pack) -> list[Measure]:
    figures = {it.id: it for it in pack.figures}
    return [
        Measure(id=it.id, label=it.label, kind=it.kind, unit=it.unit, currency=pack.currency)
        for it in (figures[award.id] for award in pack.results)
    ]


def settled(pack: Pack, outcome: str | None, results: Results) -> dict[str, str | None]:
    """Leave out what a referral, or a hearing with no outcome, has yet to settle."""
    final = (it := pack.outcome(outcome or "")) is not None and it.effect != "referral"
    return {name: value for name, value in results.items() if final or value is not None}


class Adder:
    """Sums one result up, in memory that does not grow with the cases."""

    def __init__(self, measure: Measure) -> None:
        self._measure, self._cases, self._total = measure, 0, Fraction(0)
        self._ends: list[Any] = []

    def add(self, results: Results) -> None:
        if (text := results.get(self._measure.id)) is None:
            return
        self._cases += 1
        value = value_of(text, self._measure.kind)
        if isinstance(value, Fraction):
            self._total += value
        if not isinstance(value, str | bool):  # Text is left out, since it could identify a case.
            self._ends.append(value)
            self._ends = [min(self._ends), max(self._ends)]

    def sum(self) -> ResultSum:
        it, cases = self._measure, self._cases
        least, most = [*map(spelt, self._ends)] or (None, None)
        return ResultSum(
            **structs.asdict(it),
            cases=cases,
            total=exact(self._total) if it.adds_up else None,
            mean=it.mean_of(self._total, cases) if cases and it.kind in NUMERIC else None,
            least=least,
            most=most,
        )
