"""Procrastinate's tables and functions, installed and upgraded from its own files.

Procrastinate does not record which of its migrations a database has had, so one row here does.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tribunal.store.backend import Backend, StoreError

VERSION_TABLE = "procrastinate_version"

_INSTALL = f"""
    CREATE TABLE {VERSION_TABLE} (migration text NOT NULL);
    INSERT INTO {VERSION_TABLE} VALUES ('');
    -- Without this, taking one job reads every job that waits.
    CREATE INDEX ix_procrastinate_jobs_lock ON procrastinate_jobs (lock);
"""


def sql_folder() -> Path:
    spec = find_spec("procrastinate")  # Found, not imported, since most commands never queue.
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).with_name("sql")


def update_jobs_schema(backend: Backend) -> None:
    folder = sql_folder()
    known = sorted(path.name for path in folder.glob("migrations/*.sql"))
    # Each step has a transaction to itself, as some need. Any number of processes may try.
    while True:
        with backend.begin("read") as connection:
            if _applied(connection) == known[-1]:
                return
        with backend.begin("alone") as connection:
            if (applied := _applied(connection)) is None:
                _apply(connection, (folder / "schema.sql").read_text("utf-8") + _INSTALL, known[-1])
            elif applied not in known:
                raise StoreError(
                    f"The queue at {backend.name} was set up by a later release of Procrastinate. "
                    "Upgrade Tribunal, with its extra `postgres`."
                )
            elif applied != known[-1]:
                step = known[known.index(applied) + 1]
                _apply(connection, (folder / "migrations" / step).read_text("utf-8"), step)
            connection.commit()


def _applied(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    name: str | None = connection.scalar(sa.text(f"SELECT migration FROM {VERSION_TABLE}"))
    return name


def _apply(connection: sa.Connection, script: str, reached: str) -> None:
    whole: dict[str, Any] = {"no_parameters": True}
    connection.exec_driver_sql(script, execution_options=whole)
    connection.execute(sa.text(f"UPDATE {VERSION_TABLE} SET migration = :to"), {"to": reached})
