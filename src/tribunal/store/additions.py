"""What a later filing or a letter's sender added to a hearing's case. None bears on its result."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from tribunal.store.database import as_bytes
from tribunal.store.tables import metadata

additions = sa.Table(
    "additions",
    metadata,
    sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), primary_key=True),
    sa.Column("added", sa.LargeBinary, nullable=False),
)


class Added(NamedTuple):
    """Protected facts, and a letter's fields. No record holds them."""

    facts: Mapping[str, str] = {}
    particulars: Mapping[str, str] = {}

    def then(self, later: "Added") -> "Added":
        return Added({**self.facts, **later.facts}, {**self.particulars, **later.particulars})


def added_to(connection: sa.Connection, run_ids: Collection[str]) -> dict[str, Added]:
    rows = connection.execute(additions.select().where(additions.c.run.in_(run_ids)))
    return {run: msgspec.json.decode(as_bytes(data), type=Added) for run, data in rows}


def add_to(connection: sa.Connection, more: Mapping[str, Added]) -> None:
    """Add to what these runs have been given already. Writers must take turns."""
    if not more:
        return
    had = added_to(connection, more)
    connection.execute(additions.delete().where(additions.c.run.in_(had)))
    rows = [
        {"run": run, "added": msgspec.json.encode(had.get(run, Added()).then(it))}
        for run, it in more.items()
    ]
    connection.execute(additions.insert(), rows)
