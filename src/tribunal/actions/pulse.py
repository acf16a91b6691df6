"""A cheap look at whether a hearing, a paper or a batch is being worked on."""

from typing import NamedTuple

from tribunal.actions.court import Court
from tribunal.store.errands import queue_of
from tribunal.store.runs import runs_named
from tribunal.store.statuses import UNFINISHED


class Pulse(NamedTuple):
    head: str | None
    """A batch has none."""
    busy: bool
    """Whether it will move on without anyone's doing more."""


def pulse_of(court: Court, subject: str) -> Pulse:
    """It checks no permission, so give it only the id of something that the caller has read."""
    run = runs_named(court.database, [subject]).get(subject)
    if run and run.status not in UNFINISHED:
        return Pulse(run.head, False)
    if run and run.procedure == "decide" and run.status == "running":
        return Pulse(run.head, True)
    with court.database.reading() as connection:
        errands = queue_of(connection).pending(connection)
    return Pulse(run.head if run else None, any(it.errand.subject == subject for it in errands))
