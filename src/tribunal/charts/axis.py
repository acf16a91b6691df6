"""A linear axis with round ticks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tribunal.charts.numbers import Format, known

MOST_STEPS = 4  # More tick labels than this would touch on a phone.


@dataclass(frozen=True)
class Axis:
    ticks: tuple[float, ...]

    def at(self, value: float) -> float:
        """Return how far along the axis a value lies, from 0 to 1."""
        low, high = self.ticks[0], self.ticks[-1]
        return min(max((value - low) / (high - low), 0), 1)

    def labels(self, fmt: Format) -> list[tuple[float, str]]:
        return [(self.at(tick), fmt(tick)) for tick in self.ticks]


def from_zero(values: Iterable[float | None]) -> Axis:
    """Return an axis that includes zero, so that a small gap looks small."""
    return axis([0, *([value for value in values if known(value) and value] or [1])])


def axis(values: Iterable[float | None]) -> Axis:
    """Return the finest round axis that covers every known value."""
    present = [min(max(value, -1e300), 1e300) for value in values if known(value)] or [0]
    low, high = min(present), max(present)
    if high - low <= max(1e-9 * abs(high), 1e-300):
        margin = max(abs(high) / 10, 1e-300) if high else 1
        low, high = low - margin, high + margin
    power = math.floor(math.log10((high - low) / MOST_STEPS))
    for multiple in (1, 2, 2.5, 5, 10, 20):
        step = multiple * 10.0**power
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first <= MOST_STEPS:
            break
    return Axis(tuple(round(n * step, 1 - power) for n in range(first, last + 1)))
