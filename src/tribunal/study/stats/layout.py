"""Rows of scores, indexed by arm, task and seed."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from tribunal.errors import InputError
from tribunal.intake.names import shown
from tribunal.study.stats.results import Score
from tribunal.study.stats.samples import Floats, floats


class Layout:
    def __init__(self, rows: Sequence[Score]) -> None:
        self._rows = rows
        self._columns: dict[str, Floats] = {}
        self._arms: dict[str, dict[tuple[str, str], int]] = {}
        for number, row in enumerate(rows):
            runs = self._arms.setdefault(row.arm, {})
            if (earlier := runs.setdefault((row.task, str(row.seed)), number)) != number:
                raise _twice(row, number, rows[earlier], earlier)
        self.arms = list(self._arms)
        #: Each row's task and seed, numbered from 0.
        self.tasks = _numbered(row.task for row in rows)
        self.seeds = _numbered(str(row.seed) for row in rows)

    def column(self, metric: str) -> Floats:
        """Return every row's score, or NaN."""
        if metric not in self._columns:
            self._columns[metric] = floats(row.values.get(metric) for row in self._rows)
        return self._columns[metric]

    def rows_of(self, arm: str) -> NDArray[np.intp]:
        return np.array(list(self._arms.get(arm, {}).values()), dtype=np.intp)

    def pairs(self, a: str, b: str) -> NDArray[np.intp]:
        """Return two lines of row numbers, a's above b's, for each task and seed that both ran."""
        first, second = self._arms.get(a, {}), self._arms.get(b, {})
        shared = sorted(first.keys() & second.keys())
        return np.array([[side[run] for run in shared] for side in (first, second)], dtype=np.intp)


def _numbered(names: Iterable[str]) -> NDArray[np.intp]:
    seen: dict[str, int] = {}
    return np.array([seen.setdefault(name, len(seen)) for name in names], dtype=np.intp)


def _twice(row: Score, number: int, first: Score, earlier: int) -> InputError:
    seed = f", seed {shown(str(row.seed))}" if row.seed != "" else ""
    return InputError(
        f"{row.place or f'Row {number + 1}'}: task {shown(row.task)}{seed}, arm {shown(row.arm)} "
        f"is a duplicate of {first.place or f'row {earlier + 1}'}. "
        "Remove one, average them, or give each repeat a seed of its own."
    )
