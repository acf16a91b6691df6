"""Tests on ranks and counts, all two-sided, and Holm's correction."""

import math
from collections.abc import Sequence

import numpy as np

from tribunal.distributions import correlation_tails, normal_tails
from tribunal.study.stats.results import Correlation, MannWhitney, McNemar
from tribunal.study.stats.samples import Floats, complete, floats, present, settled

FEWEST_NONZERO = 5

# The largest samples that get an exact p-value, chosen as SciPy chooses.
_EXACT_PAIRS = 50
_EXACT_TIED_PAIRS = 13
_EXACT_SMALLER_GROUP = 8
_EXACT_BOTH_GROUPS = 200


def _ranked(values: Floats) -> tuple[Floats, float]:
    """Return ranks from 1, where ties share their mean, and the sum of t³ - t over ties of t."""
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks = np.cumsum(counts) - (counts - 1) / 2
    return ranks[level], float((counts**3.0 - counts).sum())


def wilcoxon(differences: Floats) -> tuple[float, float] | tuple[None, None]:
    """Return the signed-rank statistic and its p-value. Zeros are dropped first."""
    nonzero = differences[differences != 0]
    if (n := len(nonzero)) < FEWEST_NONZERO:
        return None, None
    ranks, ties = _ranked(np.abs(nonzero))
    statistic = float(min(ranks[nonzero > 0].sum(), ranks[nonzero < 0].sum()))
    if n <= (_EXACT_TIED_PAIRS if ties else _EXACT_PAIRS):
        return statistic, _over_every_sign(ranks, statistic)
    variance = (n * (n + 1) * (2 * n + 1) - ties / 2) / 24
    return statistic, normal_tails((statistic - n * (n + 1) / 4) / math.sqrt(variance))


def _over_every_sign(ranks: Floats, statistic: float) -> float:
    """Count the sets of ranks that sum to `statistic` or less. Doubling makes tied ranks whole."""
    ways = np.zeros(round(2 * statistic) + 1)
    ways[0] = 1
    for rank in (2 * ranks).astype(int):
        ways[rank:] += ways[:-rank]
    return min(2 * float(ways.sum()) / 2.0 ** len(ranks), 1.0)


def mcnemar(differences: Floats) -> McNemar:
    ups, downs = int((differences > 0).sum()), int((differences < 0).sum())
    ways = as_uneven = 1
    for heads in range(min(ups, downs)):
        ways = ways * (ups + downs - heads) // (heads + 1)
        as_uneven += ways
    return McNemar(ups, downs, min(2 * as_uneven / (1 << (ups + downs)), 1.0))


def mann_whitney(
    a: Sequence[float | None] | Floats, b: Sequence[float | None] | Floats
) -> MannWhitney | None:
    """Compare two independent groups, without their missing values. `None` if one is empty."""
    first, second = present(floats(a)), present(floats(b))
    if not len(first) or not len(second):
        return None
    both, pairs = np.concatenate([first, second]), len(first) * len(second)
    ranks, ties = _ranked(settled(both, both))
    if not np.ptp(ranks):
        return MannWhitney(pairs / 2, 1.0, 0.5)
    u = float(ranks[: len(first)].sum()) - len(first) * (len(first) + 1) / 2
    n, smaller = len(both), min(len(first), len(second))
    if not ties and smaller <= _EXACT_SMALLER_GROUP and n <= _EXACT_BOTH_GROUPS:
        p = _over_every_group(smaller, n, round(min(u, pairs - u)))
    else:
        variance = pairs / 12 * (n + 1 - ties / (n * (n - 1)))
        p = normal_tails(max(abs(u - pairs / 2) - 0.5, 0) / math.sqrt(variance))
    return MannWhitney(u, p, u / pairs)


def _over_every_group(size: int, n: int, u: int) -> float:
    """Count the groups of `size` among `n` ranks whose statistic is `u` or less."""
    ways = np.zeros((size + 1, u + size * (size + 1) // 2 + 1))  # By members, then by their sum.
    ways[0, 0] = 1
    for rank in range(1, n + 1):
        ways[1:, rank:] += ways[:-1, :-rank]
    return min(2 * float(ways[size].sum()) / math.comb(n, size), 1.0)


def spearman(x: Sequence[float | None], y: Sequence[float | None]) -> Correlation:
    """Correlate the pairs that have both values. It takes three, and variation on both sides."""
    first, second = (settled(side, side) for side in complete(x, y))
    if len(first) < 3 or not np.ptp(first) or not np.ptp(second):
        return Correlation(len(first), None, None)
    n, rho = len(first), float(np.corrcoef(_ranked(first)[0], _ranked(second)[0])[0, 1])
    # Student's approximation gives a perfect order p = 0, but chance gives one too: 2 in n!.
    least = 2 / math.factorial(min(n, 170))
    return Correlation(n, rho, max(correlation_tails(rho, n - 2), least))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjust a family of p-values. A test that could not be made is no part of the family."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = min(max(highest, p * (len(ranked) - rank)), 1.0)
    return adjusted
