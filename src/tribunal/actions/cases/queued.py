"""Hearings that a worker conducts, so that whoever files them need not wait."""

from contextlib import AsyncExitStack, suppress
from decimal import Decimal
from functools import partial

import msgspec

from tribunal.actions.cases.seating import seat_panel
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.errors import InputError
from tribunal.hearing.budget import Budget
from tribunal.hearing.driver import conduct
from tribunal.hearing.events import RunPaused, RunResumed
from tribunal.hearing.steps import Refused
from tribunal.hearing.writer import Journal, RunWriter
from tribunal.panel.choice import PanelChoice
from tribunal.store.errands import Errand, post_errand
from tribunal.store.journal import StoredJournal


class Limits(msgspec.Struct, frozen=True, omit_defaults=True):
    """A budget, in a form that can be stored. It counts from each time a worker takes the run."""

    calls: int | None = None
    tokens: int | None = None
    usd: str | None = None

    def budget(self) -> Budget:
        return Budget(self.calls, self.tokens, None if self.usd is None else Decimal(self.usd))


def queue_on_save(journal: Journal, kind: str, detail: object) -> None:
    """Have a run's next save queue an errand on it, so that neither is stored without the other."""
    assert isinstance(journal, StoredJournal)
    errand = Errand(kind, journal.run_id, msgspec.json.encode(detail).decode())
    journal.beside.append(partial(post_errand, errand=errand))


def take_up(writer: RunWriter, again: bool) -> bool:
    """Claim a run for this worker, unless it has ended, or paused for a reason that remains."""
    machine = writer.machine
    if machine.finished or (machine.paused and machine.paused.cause != "interrupted"):
        return False
    if again or machine.paused:
        try:
            writer.submit(RunResumed())
        except Refused:
            return False
    return True


def adjourn(writer: RunWriter, error: InputError) -> None:
    """Pause a run whose panel this worker cannot seat, with the reason."""
    with suppress(Refused):
        writer.submit(RunPaused("seats_unavailable", str(error)))


async def carry_hearing(installation: Installation, errand: Errand, again: bool) -> None:
    run = find_hearing(installation, errand.subject)
    writer = open_writer(installation, run)
    if not take_up(writer, again):
        return
    choice = msgspec.json.decode(run.panel, type=PanelChoice)
    async with AsyncExitStack() as stack:
        try:
            seated = await stack.enter_async_context(seat_panel(installation, choice))
        except InputError as error:
            adjourn(writer, error)
            return
        budget = msgspec.json.decode(errand.detail, type=Limits).budget()
        await conduct(writer, seated.seats(writer.started), budget)
