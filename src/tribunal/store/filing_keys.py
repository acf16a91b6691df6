"""Idempotency keys. A key reserves a run's id, and the store takes each id only once."""

from typing import NamedTuple

import sqlalchemy as sa

from tribunal.store.database import Database
from tribunal.store.tables import metadata

KEPT_DAYS = 30

filing_keys = sa.Table(
    "filing_keys",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("run", sa.Text, nullable=False),
    sa.Column("made_ms", sa.BigInteger, nullable=False, index=True),
)


class Reserved(NamedTuple):
    request: str
    """A digest of the request, salted by its key."""
    run_id: str


def find_key(database: Database, digest: str) -> Reserved | None:
    query = sa.select(filing_keys.c.request, filing_keys.c.run)
    with database.reading() as connection:
        row = connection.execute(query.where(filing_keys.c.digest == digest)).first()
    return Reserved(*row) if row else None


def reserve_key(database: Database, digest: str, wanted: Reserved, now_ms: int) -> Reserved:
    """Bind a key, unless it is bound already. Return what it is bound to."""
    stale = filing_keys.c.made_ms < now_ms - KEPT_DAYS * 86_400_000
    try:
        with database.writing() as connection:
            connection.execute(filing_keys.delete().where(stale))
            row = {"digest": digest, "made_ms": now_ms, "request": wanted.request}
            connection.execute(filing_keys.insert(), row | {"run": wanted.run_id})
    except sa.exc.IntegrityError:
        return find_key(database, digest) or wanted
    return wanted
