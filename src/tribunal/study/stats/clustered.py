"""The decision on a contrast: a paired t-test on one mean difference for each task.

Seeds of one task are alike, so a test that counts them apart finds effects that are not there.
A bootstrap over tasks does too when tasks are few. Student's t holds its level in both cases.
"""

import math
from functools import lru_cache

import numpy as np
from scipy import optimize, stats

from tribunal.study.stats.bootstrap import bootstrap_interval
from tribunal.study.stats.results import ByTask, Finding
from tribunal.study.stats.samples import Floats, mean, settled

ALPHA = 0.05
POWER = 0.8

#: The fewest coins that fall the same way less often than ALPHA.
FEWEST_SIGNS = math.ceil(1 - math.log2(ALPHA))


def by_task(differences: Floats, scores: Floats, *, binary: bool, seed: int) -> ByTask:
    """Judge the tasks' mean differences in `scores`, which are `binary` if all are 0 or 1."""
    level = settled(differences, scores)
    tasks, differing = len(level), int(np.count_nonzero(level))
    average = mean(np.where(level == 0, 0, differences))
    if average is None or tasks < 2:
        return ByTask(tasks, differing, mean_diff=average)
    interval = t_p = detectable = None
    if varies := bool(np.ptp(level)):
        result = stats.ttest_1samp(differences, 0)
        low, high = result.confidence_interval(1 - ALPHA)
        interval, t_p = (float(low), float(high)), float(result.pvalue)
        detectable = detectable_effect(float(np.std(differences, ddof=1)), tasks)
    p = t_p or 0.0
    if binary or not varies:
        # Coarse differences fool t: three tasks that all differ alike have no spread at all.
        # So the evidence is held to that of as many coins falling the same way.
        p = max(p, min(2.0 ** (1 - differing), 1.0))
    if binary:
        detectable = _detectable_rate(level, detectable)
    finding: Finding = "unclear" if p >= ALPHA else "higher" if average > 0 else "lower"
    return ByTask(
        n_tasks=tasks,
        nonzero_tasks=differing,
        finding=finding,
        mean_diff=average,
        t_ci95=interval,
        p=p,
        paired_t_p=t_p,
        ci95=bootstrap_interval(level, seed),
        detectable=detectable,
    )


def detectable_effect(sd: float, tasks: int) -> float | None:
    """Return the smallest true difference that the t-test finds with probability POWER,
    where `sd` is the SD of the tasks' mean differences."""
    return sd * _noncentrality(tasks - 1) / math.sqrt(tasks) if tasks > 1 and sd > 0 else None


@lru_cache(maxsize=256)
def _noncentrality(freedom: int) -> float:
    critical = stats.t.isf(ALPHA / 2, freedom)

    def shortfall(shift: float) -> float:
        return float(POWER - stats.nct.sf(critical, freedom, shift))

    return float(optimize.brentq(shortfall, 1, 2 * critical))


def _detectable_rate(differences: Floats, by_spread: float | None) -> float | None:
    """A change in a rate must also be large enough to show in FEWEST_SIGNS tasks."""
    tasks, sizes = len(differences), np.abs(differences[differences != 0])
    if tasks < FEWEST_SIGNS:
        return None
    share = float(stats.beta.ppf(POWER, FEWEST_SIGNS, tasks - FEWEST_SIGNS + 1))
    return max(share * (mean(sizes) or 1), by_spread or 0)
