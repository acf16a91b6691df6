"""Tests on ranks and counts, all two-sided, and Holm's correction."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from tribunal.study.stats.results import Correlation, MannWhitney, McNemar
from tribunal.study.stats.samples import Floats, complete, floats, present, settled

FEWEST_NONZERO = 5

_LARGEST_ENUMERATED = 13
_LARGEST_EXACT = 200


def wilcoxon(differences: Floats) -> tuple[float, float] | tuple[None, None]:
    """Return the signed-rank statistic and its p-value. Zeros are dropped before SciPy chooses
    between the exact distribution and the normal one."""
    nonzero = differences[differences != 0]
    if len(nonzero) < FEWEST_NONZERO:
        return None, None
    if len(nonzero) <= _LARGEST_ENUMERATED:
        return _over_every_sign(nonzero)
    result = stats.wilcoxon(nonzero)
    return float(result.statistic), float(result.pvalue)


def _over_every_sign(differences: Floats) -> tuple[float, float]:
    """SciPy's own answer for a small sample, which takes it a second when ranks are tied."""
    ranks = stats.rankdata(np.abs(differences))
    statistic = min(ranks[differences > 0].sum(), ranks[differences < 0].sum())
    sums = np.zeros(1)
    for rank in ranks:
        sums = np.concatenate([sums, sums + rank])
    return float(statistic), float(min(2 * np.mean(sums <= statistic), 1))


def mcnemar(differences: Floats) -> McNemar:
    ups, downs = int((differences > 0).sum()), int((differences < 0).sum())
    p = stats.binomtest(ups, ups + downs).pvalue if ups + downs else 1
    return McNemar(ups, downs, float(p))


def mann_whitney(
    a: Sequence[float | None] | Floats, b: Sequence[float | None] | Floats
) -> MannWhitney | None:
    """Compare two independent groups, without their missing values. `None` if one is empty."""
    first, second = present(floats(a)), present(floats(b))
    if not len(first) or not len(second):
        return None
    both, pairs = np.concatenate([first, second]), len(first) * len(second)
    if not np.ptp(settled(both, both)):
        return MannWhitney(pairs / 2, 1.0, 0.5)
    method = "auto" if len(both) <= _LARGEST_EXACT else "asymptotic"
    result = stats.mannwhitneyu(settled(first, both), settled(second, both), method=method)
    u = float(result.statistic)
    return MannWhitney(u, float(result.pvalue), u / pairs)


def spearman(x: Sequence[float | None], y: Sequence[float | None]) -> Correlation:
    """Correlate the pairs that have both values. It takes three, and variation on both sides."""
    first, second = (settled(side, side) for side in complete(x, y))
    if len(first) < 3 or not np.ptp(first) or not np.ptp(second):
        return Correlation(len(first), None, None)
    result = stats.spearmanr(first, second)
    # SciPy's approximation gives a perfect order p = 0, but chance gives one too: 2 in n!.
    least = 2 / np.prod(np.arange(1.0, min(len(first), 170) + 1))
    return Correlation(len(first), float(result.statistic), float(max(result.pvalue, least)))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjust a family of p-values. A test that could not be made is no part of the family."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = min(max(highest, p * (len(ranked) - rank)), 1.0)
    return adjusted
