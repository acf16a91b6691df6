"""The files that the person concerned sent with an appeal, of which nobody else has a copy."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from tribunal.store.database import as_bytes
from tribunal.store.tables import metadata

originals = sa.Table(
    "originals",
    metadata,
    sa.Column("run", sa.Text, sa.ForeignKey("runs.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)


def keep_originals(
    connection: sa.Connection, run_id: str, files: Sequence[tuple[str, bytes]]
) -> None:
    for number, (name, content) in enumerate(files, 1):
        row = {"run": run_id, "number": number, "name": name, "content": content}
        connection.execute(originals.insert(), row)


def originals_of(connection: sa.Connection, run_ids: Collection[str]) -> list[tuple[str, int, str]]:
    """Return each file's run, number and name."""
    columns = originals.c.run, originals.c.number, originals.c.name
    query = sa.select(*columns).where(originals.c.run.in_(run_ids)).order_by(*columns)
    return [(run, number, name) for run, number, name in connection.execute(query)]


def original(connection: sa.Connection, run_id: str, number: int) -> tuple[str, bytes] | None:
    query = originals.select().where(originals.c.run == run_id, originals.c.number == number)
    row = connection.execute(query).first()
    return (row.name, as_bytes(row.content)) if row else None
