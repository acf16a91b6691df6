"""Seeing a row's unfinished run through, unless another batch's command is doing so."""

import asyncio
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
import sqlalchemy as sa

from tribunal.actions.cases.seating import SeatedPanel
from tribunal.actions.installation import Installation
from tribunal.actions.records.procedures import find_procedure
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.advice import hint
from tribunal.decide.caseload.gist import gist_of
from tribunal.errors import TribunalError
from tribunal.hearing.budget import Budget
from tribunal.hearing.driver import conduct
from tribunal.hearing.events import Entry, RunFinished, RunResumed
from tribunal.hearing.round import Round
from tribunal.hearing.steps import Refused
from tribunal.hearing.verify import procedure_of
from tribunal.hearing.writer import RunWriter
from tribunal.ledger.chain import check_chain
from tribunal.store.batch_claims import driving, keep_gist, set_driver
from tribunal.store.batches import attend
from tribunal.store.commit import Conflict
from tribunal.store.database import StoreError
from tribunal.store.errands import Errand, post_errand
from tribunal.store.journal import StoredJournal
from tribunal.store.statuses import UNFINISHED

ALIVE_MS = 6000
"""After this long in silence, a command's runs may be taken over. That never forks a ledger."""
POLL_SECONDS = 0.25


@contextmanager
def attending(installation: Installation, batch_id: str) -> Iterator[None]:
    """Keep saying that this command is alive, and at the end that it is not."""
    stop = threading.Event()

    def say(until_ms: int) -> None:
        with suppress(StoreError):  # The batch itself will hit the same error, and report it.
            attend(installation.database, batch_id, until_ms)

    def beat() -> None:
        while not stop.wait(ALIVE_MS / 4000):
            say(installation.runtime.now_ms() + ALIVE_MS)

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        say(0)


async def see_to(
    installation: Installation,
    seated: SeatedPanel,
    budget: Budget,
    batch_id: str,
    run_id: str,
    *,
    new: bool,
) -> None:
    """Return once the run has ended, or has stopped short under this command."""
    with passing_over():
        if new:
            await _drive(installation, seated, budget, load(installation, run_id))
        tried = new
        while (run := driving(installation.database, run_id)).status in UNFINISHED:
            attended = run.driver != batch_id and run.until_ms > installation.runtime.now_ms()
            if run.status == "running" and attended:
                await asyncio.sleep(POLL_SECONDS)
            elif tried or budget.exhausted() or is_held(writer := load(installation, run_id)):
                return
            elif take_over(writer, batch_id):
                tried = True
                await _drive(installation, seated, budget, writer)


def load(installation: Installation, run_id: str) -> RunWriter:
    return open_writer(installation, find_hearing(installation, run_id))


def read_entries(installation: Installation, run_id: str) -> list[Entry]:
    """Read a run's events, with their chain checked but not recounted, which takes far longer."""
    events, problems = check_chain(StoredJournal(installation.database, run_id).read()[0])
    try:
        if problems:
            raise Refused(problems[0].detail)
        return procedure_of(events[0], find_procedure).entries(events)
    except Refused as error:
        raise TribunalError(
            f"The record of {run_id} is damaged: {error}."
            + hint("{} shows where.", f"verify {run_id}", "verify_run", "Verify it to see where.")
        ) from None


@contextmanager
def passing_over() -> Iterator[None]:
    """Leave a run that is erased or damaged as it is. Its row's result says so."""
    try:
        yield
    except StoreError:
        raise
    except TribunalError:
        pass


def is_held(writer: RunWriter) -> bool:
    """Say whether a run waits for a person before an election."""
    return writer.machine.paused is not None and writer.machine.paused.cause == "hold"


def fault_of_seats(writer: RunWriter) -> str | None:
    """Return why a run is short of seats, unless the cause is the length of its own case."""
    waiting = writer.machine.waiting
    failures = waiting.failures.values() if isinstance(waiting, Round) and waiting.stalled else ()
    return next((it.detail for it in failures if it.cause != "too_long"), None)


def take_over(writer: RunWriter, driver: str | None, errand: Errand | None = None) -> bool:
    """Resume a run for a batch or for the workers, unless it has just moved on."""

    def mark(connection: sa.Connection) -> None:
        set_driver(connection, writer.journal.run_id, driver)
        if errand:
            post_errand(connection, errand)

    if writer.machine.finished:
        return False
    assert isinstance(writer.journal, StoredJournal)
    writer.journal.beside = [mark]
    writer.put(RunResumed())
    try:
        writer.save()
    except Conflict:
        return False
    return True


def note_gist(installation: Installation, entries: Sequence[Entry]) -> None:
    if isinstance(entries[-1].payload, RunFinished):
        keep_gist(
            installation.database, entries[0].event.run_id, msgspec.json.encode(gist_of(entries))
        )


async def _drive(
    installation: Installation, seated: SeatedPanel, budget: Budget, writer: RunWriter
) -> None:
    await conduct(writer, seated.seats(writer.started), budget)
    note_gist(installation, writer.entries[: writer.saved])
