"""The percentile bootstrap interval of a mean."""

import numpy as np

from tribunal.study.stats.results import Bounds
from tribunal.study.stats.samples import Floats, settled

RESAMPLES = 10_000
FEWEST = 5

_CELLS_AT_ONCE = 1_000_000


def bootstrap_interval(values: Floats, seed: int) -> Bounds | None:
    """Depends on the values and the seed alone: not on their order, nor on other contrasts."""
    size = len(values)
    if size < FEWEST:
        return None
    rng = np.random.default_rng(seed)
    levels, counts = np.unique(values, return_counts=True)
    if len(levels) <= min(size // 5, _CELLS_AT_ONCE // RESAMPLES):
        # Drawing how often each level recurs is the same resampling, at a cost that ignores size.
        means = rng.multinomial(size, counts / size, RESAMPLES) @ levels / size
    else:
        ordered, batch = np.sort(values), max(_CELLS_AT_ONCE // size, 1)
        batches = (min(batch, RESAMPLES - done) for done in range(0, RESAMPLES, batch))
        means = np.concatenate(
            [ordered[rng.integers(size, size=(rows, size))].mean(axis=1) for rows in batches]
        )
    low, high = settled(np.quantile(means, [0.025, 0.975], method="nearest"), values)
    return float(low), float(high)
