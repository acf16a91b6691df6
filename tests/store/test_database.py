import importlib
import pkgutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.trust.records import file_run, sql
from tribunal import store
from tribunal.store.database import Database, StoreError, sqlite_url
from tribunal.store.runs import list_runs
from tribunal.store.tables import is_ours, metadata


def test_the_migrations_give_the_tables(backend, court):
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")

    def differences():
        with court.database.reading() as connection:
            ours = {"include_name": lambda name, kind, _: kind != "table" or is_ours(name)}
            return compare_metadata(MigrationContext.configure(connection, opts=ours), metadata)

    assert differences() == []
    sql(court, "DROP INDEX ix_log_entries_topic")
    assert differences() != []


def test_a_store_from_a_later_release_is_refused(backend, court):
    sql(court, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="later release"):
        Database(court.settings.database_url or sqlite_url(court.database.name))


def test_a_damaged_store_is_named_and_left_alone(tmp_path):
    path = tmp_path / "store.db"
    path.write_bytes(b"Not a database. " * 100)
    with pytest.raises(StoreError, match=r"store\.db cannot be used"):
        Database(sqlite_url(path))
    assert path.read_bytes() == b"Not a database. " * 100


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="Set TRIBUNAL_HOME"):
        Database(sqlite_url(tmp_path / "file" / "store.db"))


def test_a_store_is_private_wherever_it_is(tmp_path):
    path = tmp_path / "a b?c%20é#" / "store.db"
    Database(sqlite_url(path)).close()
    assert path.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT size FROM log_edge").fetchall() == [(0,)]


def test_a_run_that_cannot_be_logged_is_not_saved(backend, court):
    file_run(court)
    sql(court, "UPDATE log_edge SET size = 1")
    with pytest.raises(StoreError, match="log is damaged"):
        file_run(court)
    assert len(list_runs(court.database)) == 1
