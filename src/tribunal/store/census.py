"""Counting runs. It reads an index, and never a record."""

from collections.abc import Collection

import sqlalchemy as sa

from tribunal.store.database import Database
from tribunal.store.tables import runs


def count_runs(database: Database, statuses: Collection[str] = ()) -> dict[str, int]:
    """Return how many runs have each of these statuses, or each status that there is."""
    query = sa.select(runs.c.status, sa.func.count()).group_by(runs.c.status)
    if statuses:
        query = query.where(runs.c.status.in_(statuses))
    with database.reading() as connection:
        return dict(iter(connection.execute(query)))
