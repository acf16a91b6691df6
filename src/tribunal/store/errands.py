"""Work that has been accepted and is not yet done, kept so that it outlasts any process.

A worker holds an errand on a lease, which it renews. When a lease runs out, any worker may take the
errand again. No two errands on one subject are held at once.
"""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from tribunal.store.database import Database
from tribunal.store.tables import Serial, metadata

errands = sa.Table(
    "errands",
    metadata,
    sa.Column("number", Serial, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False, index=True),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("holder", sa.Text, index=True),
    sa.Column("due_ms", sa.BigInteger, nullable=False),  # When it may next be taken.
)

_earlier = errands.alias()
_FIRST_ON_ITS_SUBJECT = ~sa.exists().where(
    _earlier.c.subject == errands.c.subject, _earlier.c.number < errands.c.number
)


class Errand(NamedTuple):
    """One thing for a worker to do. It holds no case content, so an erasure can ignore it."""

    kind: str
    subject: str
    """The id of a run or a batch."""
    detail: str = "{}"
    """JSON that only the errand's kind understands."""


class Taken(NamedTuple):
    number: int
    errand: Errand
    attempts: int
    """How many times it had been taken before."""


def post_errand(connection: sa.Connection, errand: Errand) -> None:
    """Queue an errand, in the transaction that stores what it is about."""
    connection.execute(errands.insert(), errand._asdict() | {"attempts": 0, "due_ms": 0})


def take_errands(
    database: Database, holder: str, most: int, now_ms: int, until_ms: int
) -> list[Taken]:
    """Lease the oldest errands that nobody holds."""
    free = (errands.c.due_ms <= now_ms) & errands.c.holder.is_distinct_from(holder)
    query = sa.select(errands).where(free, _FIRST_ON_ITS_SUBJECT).order_by(errands.c.number)
    with database.reading() as connection:  # An idle worker takes no lock.
        if connection.execute(query.limit(1)).first() is None:
            return []
    with database.writing() as connection:
        rows = connection.execute(query.limit(most)).all()
        lease = {"holder": holder, "due_ms": until_ms, "attempts": errands.c.attempts + 1}
        numbers = [row.number for row in rows]
        connection.execute(errands.update().where(errands.c.number.in_(numbers)).values(lease))
    return [Taken(it.number, Errand(it.kind, it.subject, it.detail), it.attempts) for it in rows]


def renew_errands(database: Database, holder: str, until_ms: int) -> None:
    with database.writing() as connection:
        connection.execute(errands.update().where(errands.c.holder == holder), {"due_ms": until_ms})


def release_errands(database: Database, holder: str, numbers: Collection[int], due_ms: int) -> None:
    """Give errands up, to be taken again from this time."""
    held = (errands.c.holder == holder) & errands.c.number.in_(numbers)
    with database.writing() as connection:
        connection.execute(errands.update().where(held), {"holder": None, "due_ms": due_ms})


def finish_errands(database: Database, holder: str, numbers: Collection[int]) -> None:
    """Strike errands off, but for those that another worker has taken over."""
    held = (errands.c.holder == holder) & errands.c.number.in_(numbers)
    with database.writing() as connection:
        connection.execute(errands.delete().where(held))


def count_errands(database: Database) -> int:
    with database.reading() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(errands)) or 0
