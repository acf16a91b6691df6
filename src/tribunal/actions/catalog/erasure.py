"""Erasing a run."""

from tribunal.actions import erase
from tribunal.actions.access import Caller
from tribunal.actions.catalog.action import (
    OPERATORS,
    Reply,
    Words,
    action,
)
from tribunal.actions.catalog.lookup import AboutRun, visible_run
from tribunal.actions.court import Court


class Erase(AboutRun, frozen=True):
    reason: Words


class Erased(Reply, frozen=True):
    erased: list[str]
    kept: list[str]
    """The other runs of the same case."""


@action("POST /api/runs/{runId}/erase", OPERATORS, slow=True)
def erase_run(court: Court, caller: Caller, request: Erase) -> Erased:
    """Remove a run's content for good, with its sign-offs and appeals."""
    run = visible_run(court, caller, request.run_id, even_erased=True)
    run_ids = erase.named_runs(court, [run.id])
    kept = erase.left_behind(court, run_ids)
    erase.erase_runs(court, run_ids, by=caller.name, reason=request.reason)
    return Erased(run_ids, kept)
