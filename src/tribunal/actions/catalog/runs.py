"""A run as lists show it, and in upstream's words."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from tribunal.actions.catalog.action import Reply
from tribunal.hearing.events import Entry, HumanIntervention, RunCancelled
from tribunal.panel.choice import PanelChoice
from tribunal.store.runs import Run

Progress = Literal["running", "paused", "cancelled", "finished"]


class RunSummary(Reply, frozen=True):
    run_id: str
    procedure: str
    pack_id: str
    case_id: str
    panel: str
    status: str
    outcome: str | None
    parent: str | None
    head: str
    events: int
    opened_at: int
    """Milliseconds since 1970."""
    updated_at: int
    waiting: bool
    """Whether it still waits for a person. Its status outlasts a sign-off or an appeal."""


class RunPage(Reply, frozen=True):
    runs: list[RunSummary]
    next: str | None
    """Pass it as `after` for the next page."""


class Cancellation(Reply, frozen=True):
    actor: str
    reason: str
    requested_at: int
    unapplied_interventions: int
    unapplied_intervention_ids: list[str]


def summary_of(run: Run) -> RunSummary:
    panel = msgspec.json.decode(run.panel, type=PanelChoice).name if run.panel else ""
    return RunSummary(
        *(run.id, run.procedure, run.subject, run.case_id, panel, run.status, run.outcome),
        *(run.parent, run.head, run.length, run.opened_ms, run.updated_ms, run.waiting),
    )


def page_of(runs: Sequence[Run], limit: int) -> RunPage:
    """Make a page from up to one run more than it holds."""
    shown = [summary_of(run) for run in runs[:limit]]
    return RunPage(shown, shown[-1].run_id if len(runs) > limit else None)


def progress_of(status: str) -> Progress:
    match status:
        case "running" | "paused" | "cancelled":
            return status
    return "finished"


def intervention_id(seq: int) -> str:
    return f"human_{seq}"


def cancellation_of(entries: Sequence[Entry]) -> Cancellation | None:
    """Say who cancelled a run, if anyone did, and what had been said in it to no effect."""
    applied = {it.of for _, it in entries if getattr(it, "applied", False)}
    unapplied = [
        intervention_id(event.seq)
        for event, it in entries
        if isinstance(it, HumanIntervention) and event.seq not in applied
    ]
    for event, it in entries:
        if isinstance(it, RunCancelled):
            return Cancellation(it.actor, it.reason, event.ts, len(unapplied), unapplied)
    return None
