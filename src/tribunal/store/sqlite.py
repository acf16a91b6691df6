"""The store as one SQLite file, which has one writer at a time."""

import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tribunal.intake.output import NO_ROOM
from tribunal.store.backend import (
    ROOM,
    Mode,
    StoreError,
    Traces,
    Unwritable,
    full,
    lock_timeouts,
    read_only,
    store_at,
    unusable,
)
from tribunal.store.sqlite_pages import MOST_PAGES, open_pages, pages_in_journal
from tribunal.store.tables import WITHOUT_CONTENT, events

_MOVED = 1
"""The file's `user_version` once its content lives elsewhere."""
_CANNOT_GROW = (
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)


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

    @contextmanager
    def begin(self, mode: Mode) -> Iterator[sa.Connection]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self.engine.connect())
            except sa.exc.DBAPIError as error:
                if mode != "read" or not isinstance(self.explain(error.orig), Unwritable):
                    raise
                connection = stack.enter_context(self._at_rest())
            connection.exec_driver_sql("BEGIN" if mode == "read" else "BEGIN IMMEDIATE")
            try:  # Bypass SQLAlchemy, whose overhead would exceed SQLite's own time.
                cursor = connection.connection.cursor()
                cursor.execute("PRAGMA user_version")
            except sqlite3.Error as error:
                raise self.explain(error) from None
            if cursor.fetchall()[0][0] == _MOVED:
                raise StoreError(
                    f"{store_at(self.name)} has been moved to PostgreSQL. "
                    "Set TRIBUNAL_DATABASE_URL."
                )
            yield connection

    def complete(self) -> None:
        pass

    def require_room(self, connection: sa.Connection) -> None:
        # Only a real write meets a quota, or the blocks that a disk keeps back.
        path = Path(self.name).resolve()
        try:
            with tempfile.TemporaryFile(dir=path.parent) as probe:
                if sys.platform == "linux":  # A sparse file also tests the limit on file size.
                    probe.seek(max(map(_size, (path, self._journal))))
                probe.write(bytes(ROOM))
        except OSError as error:
            if error.errno in NO_ROOM:
                raise full(self.name) from None
            raise unusable(self.name, f"nothing can be written there ({error.strerror})") from None
        if not os.access(path, os.W_OK):
            raise read_only(self.name)

    @contextmanager
    def watching(self) -> Iterator[set[int]]:
        pages = set[int]()
        with self.begin("read"):  # The journal keeps all that is written after an open read.
            yield pages
            pages |= pages_in_journal(self._journal)

    def scrub(self, connection: sa.Connection, traces: Traces) -> None:
        ask, path, leaves = connection.exec_driver_sql, Path(self.name), traces.pages
        size = ask("PRAGMA page_size").scalar_one()
        if ask("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat4'").first():
            ask("DELETE FROM sqlite_stat4")  # In some builds, ANALYZE keeps samples of each index.
        try:
            if leaves is None:  # That erasure was cut off, so what it changed is not known.
                self._lock_whole_file(connection)
                ask("ROLLBACK")
                with open_pages(path, size) as pages:
                    leaves = pages.with_traces()
            self._lock_whole_file(connection)
            trees = ask("SELECT tbl_name, rootpage FROM sqlite_master WHERE rootpage").all()
            with open_pages(path, size) as pages:
                passed: tuple[str, ...] = (events.name, *WITHOUT_CONTENT)
                if len(pages) >= MOST_PAGES:
                    passed, leaves = WITHOUT_CONTENT, ()
                pages.clear((root for table, root in trees if table not in passed), leaves)
        except OSError as error:
            raise unusable(self.name, str(error.strerror)) from None
        # A commit makes other connections drop their copies of pages, which they might write back.
        ask(f"PRAGMA user_version = {ask('PRAGMA user_version').scalar_one()}")
        ask("COMMIT")

    def explain(self, error: BaseException | None) -> StoreError:
        code = getattr(error, "sqlite_errorcode", 0)
        kind = code & 0xFF
        if kind == sqlite3.SQLITE_FULL or code in _CANNOT_GROW:
            return full(self.name)
        if kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            if not Path(self.name).is_file() or not os.access(self.name, os.R_OK):
                return unusable(self.name, "it is not a file that you may read")
            return read_only(self.name)
        if kind == sqlite3.SQLITE_BUSY:
            return unusable(self.name, f"another process has held it for {self._wait} s. Try again")
        if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return unusable(self.name, f"{error}. Restore it from a backup")
        return unusable(self.name, str(error))

    @property
    def _journal(self) -> Path:
        return Path(f"{Path(self.name).resolve()}-wal")

    def _lock_whole_file(self, connection: sa.Connection) -> None:
        """Take the write lock at a moment when the journal, which holds old pages too, is empty."""
        for lock_timeout in lock_timeouts(self._wait):
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(lock_timeout * 1000)}")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                continue
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(self._wait * 1000)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            if not _size(self._journal):
                return
            connection.exec_driver_sql("ROLLBACK")
        raise StoreError(f"Another program is still reading the store at {self.name}.")

    @contextmanager
    def _at_rest(self) -> Iterator[sa.Connection]:
        """Read the file alone, where the index that readers and writers share cannot be made.

        That takes no lock, so it holds only if the journal is empty and the file does not change.
        """
        path = Path(self.name).resolve()
        before, journal = path.stat().st_mtime_ns, self._journal
        if _size(journal):
            raise StoreError(
                f"{store_at(self.name)} has changes in {journal.name} that cannot be read "
                "without writing. Free some space, or copy its folder to where you can write."
            )
        opening = partial(sqlite3.connect, f"{path.as_uri()}?immutable=1", uri=True)
        engine = sa.create_engine(
            self.engine.url, creator=opening, poolclass=sa.NullPool, hide_parameters=True
        )
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            if path.stat().st_mtime_ns != before:
                raise unusable(self.name, "it changed while it was being read. Try again")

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


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def mark_moved(connection: sa.Connection) -> None:
    """Close the file to every process, running or not, so that its log cannot go on twice."""
    connection.exec_driver_sql(f"PRAGMA user_version = {_MOVED}")
