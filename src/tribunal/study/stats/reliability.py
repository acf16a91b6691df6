"""Test-retest reliability: whether a judge repeats their own scores."""

from collections.abc import Sequence

import numpy as np

from tribunal.study.stats.ranks import spearman
from tribunal.study.stats.results import Reliability
from tribunal.study.stats.samples import Floats, complete, mean, settled


def reliability(first: Sequence[float | None], second: Sequence[float | None]) -> Reliability:
    """Compare two ratings of the same items, in the same order. It serves for two judges too."""
    before, after = complete(first, second)
    shifts = settled(after - before, np.concatenate([before, after]))
    return Reliability(
        n=len(shifts),
        agreement=mean((shifts == 0).astype(np.float64)),
        mean_abs_diff=mean(np.abs(shifts)),
        mean_shift=mean(shifts),
        icc=_icc(before, after),
        rho=spearman(first, second).rho,
    )


def _icc(before: Floats, after: Floats) -> float | None:
    """ICC(2,1) for two ratings, from the mean squares of a two-way analysis of variance."""
    n, both = len(before), np.concatenate([before, after])
    if n < 3 or not np.ptp(settled(both, both)):
        return None
    items = np.var(before + after, ddof=1) / 2
    error = np.var(after - before, ddof=1) / 2
    ratings = n * np.mean(after - before) ** 2 / 2
    return float((items - error) / (items + error + 2 * (ratings - error) / n))
