"""A study's results as a table of `task, seed, arm` and scores."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tribunal.intake.results import open_results
from tribunal.study.models import RULES
from tribunal.study.results import Result

SPENDING = {
    "failed": "The trial gave no proper answer",
    "calls": "Requests made, with retries",
    "failed_calls": "Requests that failed",
    "tokens": "Tokens in and out, where the server reports them",
    "cost_usd": "US dollars, where every call's price is known",
    "seconds": "The time that its calls took, added up",
}
"""The metrics that every trial has."""

Judged = Mapping[str, Mapping[str, float]]


def scores_of(result: Result, judged: Judged) -> dict[str, float]:
    usage = result.usage
    tokens = usage.tokens_in + usage.tokens_out
    # A model that answered and reported no usage was not free.
    silent = not tokens and usage.calls > usage.failed and RULES not in result.sat
    spent = {
        "failed": result.failure is not None,
        "calls": usage.calls,
        "failed_calls": usage.failed,
        "tokens": None if silent else tokens,
        "cost_usd": None if usage.unpriced or (silent and not usage.cost_usd) else usage.cost_usd,
        "seconds": result.seconds,
    }
    known = {name: float(value) for name, value in spent.items() if value is not None}
    return {**result.scores, **judged.get(result.key, {}), **known}


def write_scores(
    path: Path, results: Sequence[Result], judged: Judged, metrics: Sequence[str]
) -> None:
    """Write a row for each result. A metric that does not apply to it is left empty."""
    rows = [scores_of(result, judged) for result in results]
    names = [name for name in (*metrics, *SPENDING) if any(name in row for row in rows)]
    with open_results(path, ["task", "seed", "arm", *names]) as table:
        for it, row in zip(results, rows, strict=True):
            cells = {name: f"{score:.10g}" for name, score in row.items()}
            table.write(cells | {"task": it.task, "seed": str(it.seed), "arm": it.arm})
