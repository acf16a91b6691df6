"""Beginning a row's hearing in memory, where any process can do it, ready to be stored."""

from typing import NamedTuple

import msgspec

from tribunal.actions.batch.setup import Setup
from tribunal.actions.bench import Bench
from tribunal.actions.filing import Matter
from tribunal.actions.hearings import begin
from tribunal.decide.caseload.gist import gist_of
from tribunal.decide.files.case_file import Submission
from tribunal.hearing.driver import conduct
from tribunal.hearing.memory import MemoryJournal
from tribunal.hearing.sitting import World
from tribunal.store.commit import Commit


class Order(NamedTuple):
    """A case that needs a run."""

    case: Submission
    earlier: tuple[str, ...]


class Opened(NamedTuple):
    run_id: str
    commit: Commit
    gist: bytes | None


class _FirstSave(MemoryJournal):
    commit: Commit

    def append(self, commit: Commit) -> None:
        assert commit.events[0].seq == 0  # Seats that are code never wait, so they save once.
        self.commit = commit


async def open_case(world: World, bench: Bench, setup: Setup, order: Order, hear: bool) -> Opened:
    """With `hear`, which is for the rules panel, the hearing is also seen through."""
    journal, matter = _FirstSave(world.new_run_id()), Matter(setup.pack, order.case)
    sitting = begin(world, bench, matter, setup.manner.terms(), journal, earlier=order.earlier)
    if not hear:
        sitting.save()
        return Opened(journal.run_id, journal.commit, None)
    await conduct(sitting, bench.seats(sitting.started))
    return Opened(journal.run_id, journal.commit, msgspec.json.encode(gist_of(sitting.entries)))
