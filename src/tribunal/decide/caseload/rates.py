"""Rates and their ratios, with 95% score intervals, which hold up in small groups and at zero."""

import math
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)
_FAR = 40.0  # No ratio of counts has a logarithm beyond this.


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float


def rate(count: int, total: int) -> Estimate:
    """Return a share with Wilson's interval."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    low, high = centre - reach if count else 0.0, centre + reach if count < total else 1.0
    return Estimate(count / total, low, high)


def ratio(count: int, total: int, base_count: int, base_total: int) -> Estimate:
    """Return one share over another, which is not zero, with Koopman's interval."""
    value = (count / total) / (base_count / base_total)

    def fits(times: float) -> bool:
        """Pearson's test of the two counts against the likeliest shares in this ratio."""
        a, c = times * (total + base_total), count + base_count
        b = times * (total + base_count) + count + base_total
        base = 2 * c / (b + math.sqrt(max(b * b - 4 * a * c, 0)))
        return _misfit(count, total, times * base) + _misfit(base_count, base_total, base) <= _Z**2

    def edge(inside: float, outside: float) -> float:
        for _ in range(60):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if fits(math.exp(middle)) else (inside, middle)
        return math.exp(inside)

    start = math.log(value) if value else -_FAR
    return Estimate(value, edge(start, -_FAR) if value else 0.0, edge(start, _FAR))


def _misfit(count: int, total: int, share: float) -> float:
    return (count - total * share) ** 2 / max(total * share * (1 - share), 1e-12)
