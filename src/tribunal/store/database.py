"""Opening the database, bringing it up to date, and running transactions on it."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import sqlalchemy as sa

from tribunal.errors import InputError
from tribunal.extras import require_extra
from tribunal.store.backend import Backend, Mode, Traces, store_at, unusable
from tribunal.store.backend import StoreError as StoreError
from tribunal.store.backend import Unwritable as Unwritable
from tribunal.store.sqlite import Sqlite

MIGRATIONS = Path(__file__).with_name("migrations")
SCHEMA = 5
"""The revision of the newest migration. Revisions count from 1."""
LOCK_WAIT_SECONDS = 30

_migrating = Lock()  # Alembic keeps the migration under way in a global.
_may_write = ContextVar("may_write", default=True)

T = TypeVar("T")


class WouldWrite(BaseException):
    """Stops work at its first write, before it waits for a lock. No handler of errors takes it."""


class UnknownSchema(StoreError):
    """The tables are not as this release, or an earlier one, makes them."""

    def __init__(self, store: str, why: str) -> None:
        super().__init__(f"{store} {why}")
        self.why = why


class Database:
    """One database, at the newest schema."""

    def __init__(self, url: str) -> None:
        self._backend = _backend(url)
        self.name = self._backend.name
        self.shared = not isinstance(self._backend, Sqlite)
        """Whether other machines may be using it."""
        try:
            if not self._is_current():
                self._migrate()
            with self._reporting():
                self._backend.complete()
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Read from one consistent snapshot."""
        return self._transaction("read")

    def writing(self) -> AbstractContextManager[sa.Connection]:
        """Write all or nothing, durably, while no other writer does."""
        return self._transaction("alone")

    def writing_together(self) -> AbstractContextManager[sa.Connection]:
        """Write all or nothing, durably, beside others who write so, but never beside `writing`.

        What is read may change unless its row is locked. Lock a run first and the log last.
        """
        return self._transaction("together")

    def writing_unsynced(self) -> AbstractContextManager[sa.Connection]:
        """Write what workers tell each other. It waits for no run, and a crash may undo it."""
        return self._transaction("unsynced")

    def check(self) -> None:
        """Raise `StoreError` unless the store has this release's schema, and room for a case.

        It waits for no writer.
        """
        if not self._is_current():
            raise StoreError(f"{store_at(self.name)} has been replaced. Restart Tribunal.")
        with self.reading() as connection:
            self._backend.require_room(connection)

    @contextmanager
    def watching(self) -> Iterator[set[int]]:
        """Note what a block's writes change in the files, so that `scrub` need not search them."""
        with self._reporting(), self._backend.watching() as pages:
            yield pages

    def scrub(self, traces: Traces) -> None:
        """Leave no trace of deleted rows in the store's files."""
        with self._reporting(), self._backend.engine.connect() as connection:
            try:
                self._backend.scrub(connection, traces)
            finally:
                connection.invalidate()

    def close(self) -> None:
        self._backend.engine.dispose()

    @contextmanager
    def _transaction(self, mode: Mode) -> Iterator[sa.Connection]:
        if mode != "read" and not _may_write.get():
            raise WouldWrite
        with self._reporting(), self._backend.begin(mode) as connection:
            yield connection
            connection.commit()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.IntegrityError:
            raise
        except sa.exc.TimeoutError:
            raise unusable(self.name, "every connection is busy") from None
        except sa.exc.DBAPIError as error:
            raise self._backend.explain(error.orig) from None

    def _is_current(self) -> bool:
        with self.reading() as connection:
            if not sa.inspect(connection).has_table("alembic_version"):
                return False
            current = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if not re.fullmatch("[1-9][0-9]{0,8}", str(current)):
            raise UnknownSchema(
                store_at(self.name),
                "was not written by any release of Tribunal. Put it aside, or name another.",
            )
        if int(current) > SCHEMA:
            raise UnknownSchema(
                store_at(self.name), "was written by a later release. Upgrade Tribunal."
            )
        return int(current) == SCHEMA

    def _migrate(self) -> None:
        from alembic import command, config  # Slow to import, and seldom needed.

        settings = config.Config()
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with _migrating, self.writing() as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")


def only_reading(work: Callable[[], T]) -> T:
    """Do some work, unless it comes to write to a store. Then raise `WouldWrite`."""
    before = _may_write.set(False)
    try:
        return work()
    finally:
        _may_write.reset(before)


def is_postgres(connection: sa.Connection) -> bool:
    return connection.dialect.name == "postgresql"


def clock_ms(connection: sa.Connection) -> int:
    """Return the time on the database's machine, which all its users agree on."""
    if not is_postgres(connection):
        return time.time_ns() // 1_000_000
    return int(connection.scalar(sa.text("SELECT extract(epoch FROM clock_timestamp()) * 1000")))


def streamed(connection: sa.Connection, query: sa.Executable) -> Iterator[Any]:
    """Yield a query's rows without holding them all in memory."""
    with connection.execute(query, execution_options={"yield_per": 500}) as rows:
        yield from rows


def as_bytes(value: object) -> bytes:
    """Return a stored blob. One that was edited by hand may come back as text or as a number."""
    return value if isinstance(value, bytes) else str(value).encode()


def sqlite_url(path: Path) -> str:
    """Return the URL of a SQLite file, whatever characters its path holds."""
    return sa.URL.create("sqlite", database=str(path)).render_as_string()


def file_in(text: str) -> Path | None:
    """Return the SQLite file that a URL names, if it names one."""
    url = _parsed(text)
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def _parsed(text: str) -> sa.URL:
    try:
        return sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        return sa.URL.create("unknown")


def _backend(text: str) -> Backend:
    """No message here repeats the URL, which may hold a password."""
    url = _parsed(text)
    if file_in(text):
        return Sqlite(url, LOCK_WAIT_SECONDS)
    # After a stray @, the rest of a password would pass for the host or the database.
    before, *after = text.split("@")
    stray = len(after) > 1 or (after and "?" in before)
    if url.drivername not in ("postgres", "postgresql", "postgresql+psycopg") or stray:
        raise InputError(
            "TRIBUNAL_DATABASE_URL must have the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
            " or sqlite:///path/to/file.db. In a password, write @ as %40, ? as %3F and % as %25."
        )
    require_extra("postgres", "PostgreSQL")
    from tribunal.store.postgres import Postgres

    return Postgres(url, LOCK_WAIT_SECONDS)
