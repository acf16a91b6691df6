"""The store as one SQLite file, which has one writer at a time."""

import os
import sqlite3
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tribunal.store.backend import Mode, StoreError

_MOVED = 1
"""The file's `user_version` once its content lives elsewhere."""


class Sqlite:
    def __init__(self, url: sa.URL, wait_seconds: float) -> None:
        self.name, self._wait = url.database or "", wait_seconds
        path = Path(self.name)
        try:
            # The store holds people's cases. SQLite gives its journals the same permissions.
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        except OSError as error:
            raise StoreError(
                f"The store cannot be made at {path}: {error.strerror}. "
                "Set TRIBUNAL_HOME to a folder that you can write to."
            ) from None
        self.engine = sa.create_engine(
            url, connect_args={"timeout": wait_seconds}, hide_parameters=True, max_overflow=-1
        )
        sa.event.listen(self.engine, "connect", self._configure)

    def begin(self, connection: sa.Connection, mode: Mode) -> None:
        connection.exec_driver_sql("BEGIN" if mode == "read" else "BEGIN IMMEDIATE")
        cursor = connection.connection.cursor()
        cursor.execute("PRAGMA user_version")
        if cursor.fetchall()[0][0] == _MOVED:
            raise StoreError(
                f"The store at {self.name} has been moved to PostgreSQL. Set TRIBUNAL_DATABASE_URL."
            )

    def complete(self) -> None:
        pass

    def scrub(self, connection: sa.Connection) -> None:
        # `secure_delete` misses the copies that rows leave behind as they move between pages, so
        # the file is rebuilt. The journal holds old pages too, so it is then cut to nothing.
        connection.exec_driver_sql("VACUUM")
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise StoreError(f"Another program is still reading the store at {self.name}.")

    def explain(self, error: BaseException | None) -> str:
        return str(error)

    def _configure(self, connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None  # We say BEGIN ourselves.
        connection.execute("PRAGMA page_size = 16384")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        deadline = time.monotonic() + self._wait
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                # This one statement does not wait for a lock, as when two processes make one store.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)


def mark_moved(connection: sa.Connection) -> None:
    """Close the file to every process, running or not, so that its log cannot go on twice."""
    connection.exec_driver_sql(f"PRAGMA user_version = {_MOVED}")
