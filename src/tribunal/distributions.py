"""The tails of the distributions that tests of significance use.

They rest on the incomplete beta and gamma functions, each found by its continued fraction
(https://dlmf.nist.gov/8.17#v and https://dlmf.nist.gov/8.9). A small tail keeps its relative
precision. The tests hold every function here to SciPy, which is too large to install for these.
"""

import math
from collections.abc import Callable
from itertools import count

# Past this many degrees of freedom, rounding moves a tail more than further degrees would.
_MOST_FREEDOM = 1e10
_PRECISION = 1e-14
_TINY = 1e-300


def normal_tails(z: float) -> float:
    """Return the chance of a standard normal value further from zero than `z`."""
    return math.erfc(abs(z) / math.sqrt(2))


def t_tails(t: float, freedom: float) -> float:
    """Return the chance of a Student's t further from zero than `t`."""
    return f_tail(t * t, 1, freedom)


def correlation_tails(r: float, freedom: float) -> float:
    """Return the chance of a correlation further from zero than `r`, where there is none."""
    return f_tail(freedom * r * r / (1 - r * r), 1, freedom) if abs(r) < 1 else 0.0


def f_tail(f: float, between: float, within: float) -> float:
    """Return the chance of a greater F, with these degrees of freedom."""
    within = min(within, _MOST_FREEDOM)
    odds = f * between / within
    if math.isinf(odds):
        return 0.0
    return _beta(1 / (1 + odds), odds / (1 + odds), within / 2, between / 2)


def chi_square_tail(value: float, freedom: float) -> float:
    """Return the chance of a greater chi-square."""
    a, x = freedom / 2, value / 2
    if x == 0 or math.isinf(x):
        return float(x == 0)
    front = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        return front / x * _fraction(lambda m: ((m + 1 - a) / x, (m + 1) / x))

    def terms(m: int) -> tuple[float, float]:
        k = a + 2 * m
        return -(a + m) * x / (k * (k + 1)), (m + 1) * x / ((k + 1) * (k + 2))

    return 1 - front / a * _fraction(terms)


def binomial_tail(least: int, trials: int, chance: float) -> float:
    """Return the chance of `least` successes or more, for `least` from 1 to `trials`."""
    return _beta(chance, 1 - chance, least, trials - least + 1)


def _beta(x: float, rest: float, a: float, b: float) -> float:
    """The regularised incomplete beta function. `rest` is 1 - x, with its own precision."""
    if x == 0 or rest == 0:
        return float(rest == 0)
    # The fraction converges quickly only on the near side of the distribution's middle.
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_below_middle(rest, x, b, a)
    return _beta_below_middle(x, rest, a, b)


def _beta_below_middle(x: float, rest: float, a: float, b: float) -> float:
    def terms(m: int) -> tuple[float, float]:
        k = a + 2 * m
        odd = -(a + m) * (a + b + m) * x / (k * (k + 1))
        return odd, (m + 1) * (b - m - 1) * x / ((k + 1) * (k + 2))

    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return math.exp(scale + a * math.log(x) + b * math.log(rest)) / a * _fraction(terms)


def _fraction(terms: Callable[[int], tuple[float, float]]) -> float:
    """Return 1 / (1 + d1 / (1 + d2 / (1 + ...))) by Lentz's method, taking the d's in pairs."""
    value, above, below = 1.0, math.inf, 1.0
    for m in count():
        before = value
        for term in terms(m):
            above = 1 + term / above or _TINY
            below = 1 + term / below or _TINY
            value *= above / below
        if not abs(value / before - 1) > _PRECISION:
            break
    return value
