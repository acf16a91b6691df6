"""Storing the events of runs, and reading them back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from tribunal.ledger.canonical import encode
from tribunal.ledger.event import Event, to_line
from tribunal.ledger.log_entry import Ended, LogEntry, Opened
from tribunal.ledger.seal import Opening
from tribunal.store.cases import admit, settle
from tribunal.store.commit import Commit, Conflict
from tribunal.store.database import Database, StoreError, as_bytes
from tribunal.store.erasure import refuse_erased
from tribunal.store.errands import require_held
from tribunal.store.log import Log
from tribunal.store.packing import keep_dictionaries, packed, unpacked
from tribunal.store.statuses import ANSWERING, ERASED, WAITING
from tribunal.store.tables import events, openings, runs

LAST_KIND = "run_finished"
_TAKES_OVER = "run_resumed"

Beside = Callable[[sa.Connection], None]


class Filing(NamedTuple):
    """What a new run is filed under."""

    procedure: str
    subject: str
    """What sort of matter it is, such as a pack's id."""
    case_id: str
    panel: str = ""
    """What is needed to seat the same panel again. Never a key."""
    parent: str | None = None
    owner: str | None = None
    """The credential's holder who filed the case. Its sign-offs and appeals are theirs too."""
    unless_signed: bool = False
    """For an appeal that knows of no sign-off: it is a `Conflict` if its parent has one by now."""
    scope: str = ""
    """The agent whose case it is, or for a case that came with no id, its first run's id."""


_CLAIMED = runs.c.id, runs.c.number, runs.c.subject, runs.c.case_id, runs.c.procedure, runs.c.parent
_OPEN = runs.insert().returning(*_CLAIMED)
_ADVANCE = (
    runs.update()
    .where(runs.c.id == sa.bindparam("run_id"), runs.c.head == sa.bindparam("from_head"))
    .where(runs.c.status != ERASED)
    .returning(*_CLAIMED)
)
_NUMBER = sa.select(runs.c.number).where(runs.c.id == sa.bindparam("run_id"))
# The number is asked for apart, or PostgreSQL would lock every part of the events to read one.
_LINES = (
    sa.select(events.c.line).filter_by(run_number=sa.bindparam("number")).order_by(events.c.seq)
)
_SOME: sa.BindParameter[Any] = sa.bindparam("some", expanding=True)
_NUMBERS = sa.select(runs.c.number, runs.c.id).where(runs.c.id.in_(_SOME))
_EVENTS = (
    sa.select(events.c.run_number, events.c.line)
    .where(events.c.run_number.in_(_SOME))
    .order_by(events.c.run_number, events.c.seq)
)
_KEPT = openings.select().where(openings.c.run_number.in_(_SOME))
_opening = msgspec.json.Decoder(Opening).decode

Stored = tuple[list[bytes], dict[str, Opening]]
"""A run's events, and the openings that are kept beside them."""


class StoredJournal:
    """One run's journal in the database. A new run is given its `filing`."""

    def __init__(self, database: Database, run_id: str, filing: Filing | None = None) -> None:
        self._database = database
        self.run_id = run_id
        self._filing = filing
        self.beside: list[Beside] = []
        """Set to have the next commit, and only that one, store something more with it."""

    def append(self, commit: Commit) -> None:
        beside = partial(self._store_beside, commit=commit)
        with self._database.writing_together() as connection:
            if commit.events[0].seq == 0 and self._filing:
                open_runs(connection, [(self._filing, commit)], beside)
            else:
                here = {"run_id": self.run_id, "from_head": commit.events[0].prev_hash}
                if not (run := connection.execute(_ADVANCE, here | _state(commit)).first()):
                    raise Conflict
                if commit.events[0].kind == _TAKES_OVER:
                    require_held(connection)  # A worker that was only slow must not take it back.
                _keep(connection, [(run, commit)], beside)
        self.beside = []

    def _store_beside(self, connection: sa.Connection, commit: Commit) -> None:
        for store in self.beside:
            store(connection)

    def read(self) -> Stored:
        return read_runs(self._database, [self.run_id])[self.run_id]

    def lines_from(self, seq: int) -> list[bytes]:
        """Return the events from this number on."""
        later = events.c.seq >= max(0, min(seq, 2**31 - 1))  # As much as the column holds.
        with self._database.reading() as connection:
            lines = connection.scalars(_LINES.where(later), self._numbered(connection))
            return unpacked(connection, lines)

    def line_at(self, seq: int) -> bytes:
        """Return one event, or nothing if there is no such event."""
        with self._database.reading() as connection:
            one = connection.scalars(_LINES.where(events.c.seq == seq), self._numbered(connection))
            return b"".join(unpacked(connection, one))

    def length(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(sa.select(runs.c.length).where(runs.c.id == self.run_id)) or 0

    def _numbered(self, connection: sa.Connection) -> dict[str, int | None]:
        return {"number": connection.scalar(_NUMBER, {"run_id": self.run_id})}


def read_runs(database: Database, ids: Collection[str]) -> dict[str, Stored]:
    """Return all that is stored of some runs, from one snapshot."""
    found: dict[str, Stored] = {it: ([], {}) for it in ids}
    with database.reading() as connection:
        named = dict(iter(connection.execute(_NUMBERS, {"some": [*ids]})))
        rows = connection.execute(_EVENTS, {"some": [*named]}).all()
        for row, line in zip(rows, unpacked(connection, (it.line for it in rows)), strict=True):
            found[named[row.run_number]][0].append(line)
        for run_id in (it for it, (lines, _) in found.items() if not lines):
            refuse_erased(connection, run_id)
        kept = connection.execute(_KEPT, {"some": [*named]}).all()
    for number, seal, data in kept:
        try:
            found[named[number]][1][seal] = _opening(as_bytes(data))
        except (msgspec.DecodeError, UnicodeError) as error:
            damage = f"An opening stored with {named[number]} is damaged: {error}"
            raise StoreError(damage) from None
    return found


def first_lines(connection: sa.Connection, ids: Collection[str]) -> dict[str, bytes]:
    """Return the event that opens each of these runs."""
    named = dict(iter(connection.execute(_NUMBERS, {"some": [*ids]})))
    rows = connection.execute(_EVENTS.where(events.c.seq == 0), {"some": [*named]}).all()
    lines = unpacked(connection, (it.line for it in rows))
    return {named[row.run_number]: line for row, line in zip(rows, lines, strict=True)}


def open_runs(
    connection: sa.Connection, new: Sequence[tuple[Filing, Commit]], beside: Beside | None = None
) -> None:
    """Store runs' first commits in the caller's transaction, to wait for the disk only once."""
    rows = []
    for filing, commit in new:
        if filing.parent:  # A child would bring erased content back.
            refuse_erased(connection, filing.parent)
        first = commit.events[0]
        rows.append({"id": first.run_id, "opened_ms": first.ts} | filing._asdict() | _state(commit))
        del rows[-1]["unless_signed"]
    try:
        opened = {run.id: run for run in connection.execute(_OPEN, rows)}
    except sa.exc.IntegrityError:
        raise Conflict from None
    _keep(connection, [(opened[it.events[0].run_id], it) for _, it in new], beside)
    for filing, commit in new:
        if filing.parent and filing.procedure in ANSWERING:
            admit(connection, commit.events[0].run_id, filing.unless_signed)


def _state(commit: Commit) -> dict[str, object]:
    """Return what a run's row says of it after a commit."""
    last = commit.events[-1]
    return {
        "status": commit.status,
        "outcome": commit.outcome,
        "head": last.hash,
        "length": last.seq + 1,
        "updated_ms": last.ts,
        "waiting": commit.status in WAITING,
    }


def _keep(
    connection: sa.Connection, commits: Sequence[tuple[Any, Commit]], beside: Beside | None
) -> None:
    """Store commits, each beside its run's row, which has already been moved past it."""
    lines, kept = list[dict[str, object]](), list[dict[str, object]]()
    for run, commit in commits:
        number = run.number
        lines += (
            {"run_number": number, "seq": it.seq, "line": packed(to_line(it), commit.shared)}
            for it in commit.events
        )
        kept += (
            {"run_number": number, "seal": seal, "opening": encode(it)}
            for seal, it in commit.keep.items()
        )
        if commit.drop:
            spent = (openings.c.run_number == number) & openings.c.seal.in_(commit.drop)
            connection.execute(openings.delete().where(spent))
    connection.execute(events.insert(), lines)
    if kept:
        connection.execute(openings.insert(), kept)
    if beside:
        beside(connection)
    if logged := [
        (run, it) for run, it in commits if it.events[0].seq == 0 or it.events[-1].kind == LAST_KIND
    ]:
        log = Log(connection, lock=True)
        keep_dictionaries(connection, ((run.subject, it.shared) for run, it in logged))
        log.append(*(entry for run, it in logged for entry in _entries(log, run, it.events)))
        settle(connection, {run.case_id for run, _ in logged})


def _entries(log: Log, run: Any, added: Sequence[Event]) -> Iterator[LogEntry]:
    """Yield what the log is told of events that open a run, or end it."""
    case = log.case(run.subject, run.case_id)
    if added[0].seq == 0:
        yield Opened(1, run.id, case, run.procedure, run.parent, added[0].hash)
    if added[-1].kind == LAST_KIND:
        yield Ended(1, run.id, case, added[-1].hash)
