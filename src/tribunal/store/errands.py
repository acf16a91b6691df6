"""Work that has been accepted and is not yet done, kept so that it outlasts any process.

A worker holds an errand for as long as it shows signs of life. Then any worker may take it again.
No two errands on one subject are held at once. The queue is a table of leases in SQLite (`leases`),
and Procrastinate's jobs in PostgreSQL (`jobs`).
"""

from collections.abc import Callable, Collection, Sequence
from contextvars import ContextVar
from pkgutil import resolve_name
from typing import NamedTuple, Protocol

import sqlalchemy as sa

from tribunal.store.database import Database, is_postgres

LEASE_SECONDS = 10.0
BULK = "batch"
"""Errands of this kind give way to all others, so that a large table holds up no single case."""


class Errand(NamedTuple):
    """One thing for a worker to do. It holds no case content, so an erasure can ignore it."""

    kind: str
    subject: str
    """The id of a run or a batch."""
    detail: str = "{}"
    """JSON that only the errand's kind understands."""


class Taken(NamedTuple):
    """One holding of an errand. Once the errand is taken again, this one counts for nothing."""

    number: int
    errand: Errand
    attempts: int
    """How many times it had been taken before."""


class Superseded(Exception):
    """The errand in hand has passed to another worker."""


class Queue(Protocol):
    """The queue as one worker uses it."""

    def __init__(self, database: Database, lease_seconds: float) -> None: ...

    @staticmethod
    def post(connection: sa.Connection, errand: Errand, attempts: int) -> None: ...

    @staticmethod
    def count(connection: sa.Connection) -> int: ...

    @staticmethod
    def pending(connection: sa.Connection) -> Sequence[Taken]:
        """Return every errand, oldest first. One that is held counts as having been taken."""

    @staticmethod
    def among(connection: sa.Connection, subjects: Collection[str]) -> set[str]:
        """Return those of the subjects that have an errand."""

    def take(self, most: int) -> list[Taken]:
        """Take the oldest errands that nobody holds, those in bulk last."""

    def beat(self) -> None:
        """Show that this worker lives. Another thread may call this."""

    def holds(self, connection: sa.Connection, taken: Taken) -> bool: ...

    def finish(self, done: Collection[Taken]) -> None: ...

    def release(self, taken: Taken, delay_seconds: float) -> None: ...

    def keep_only(self, kept: Collection[Taken]) -> None:
        """Give up whatever else this worker holds."""


still_held: ContextVar[Callable[[sa.Connection], bool] | None] = ContextVar("held", default=None)
"""Within a worker's errand, says whether the errand is still that worker's."""


def queue_of(connection: sa.Connection) -> type[Queue]:
    name = "jobs:Jobs" if is_postgres(connection) else "leases:Leases"
    queue: type[Queue] = resolve_name(f"{__package__}.{name}")
    return queue


def post_errand(connection: sa.Connection, errand: Errand) -> None:
    """Queue an errand, in the transaction that stores what it is about."""
    queue_of(connection).post(connection, errand, 0)


def require_held(connection: sa.Connection) -> None:
    """Raise `Superseded` if this is part of an errand that has passed to another worker."""
    if (held := still_held.get()) and not held(connection):
        raise Superseded


def count_errands(database: Database) -> int:
    with database.reading() as connection:
        return queue_of(connection).count(connection)
