"""Erasure leaves no byte in the files, though it touches only a part of them."""

import random
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import alembic.command
import pytest

from tests.support.postgres import name_in
from tests.trust.records import file_run, sql, stored_bytes
from tests.trust.test_erasure import problems, remove
from tribunal.actions.installation import Installation
from tribunal.actions.records.erase import erase_runs
from tribunal.settings import load_settings
from tribunal.store import database, sqlite_pages
from tribunal.store.database import StoreError
from tribunal.store.log import Log
from tribunal.store.tables import EVENT_PARTS, events, runs

EVENT_FILES = "SELECT relfilenode FROM pg_class WHERE relname ~ '^events_part_[0-9]+$'"


def crowd(installation):
    """Store runs of all sizes, in no order of their cases' ids, so that rows move between pages."""
    lot = random.Random(0)
    marks = [f"ZQX{n}" for n in lot.sample(range(1000, 10_000), 3000)]
    rest = dict.fromkeys(("procedure", "subject", "panel", "status", "head"), "")
    rest |= dict.fromkeys(("length", "opened_ms", "updated_ms", "waiting"), 0)
    with installation.database.writing() as connection:
        rows = [{"id": f"run_{it[3:]}", "case_id": it * lot.randint(1, 40)} | rest for it in marks]
        connection.execute(runs.insert(), rows)
        lines = (
            {"run_number": n, "seq": seq, "line": f"{it.lower()} ".encode() * lot.randint(1, 200)}
            for seq in range(2)
            for n, it in enumerate(marks, 1)
        )
        connection.execute(events.insert(), list(lines))
    return lot.sample(marks, len(marks))


def erase(installation, marks):
    erase_runs(installation, [f"run_{it[3:]}" for it in marks], by="Grace", reason="Asked to")


def found(installation):
    """Return the marks in the runs' rows and indexes, and those in the events."""
    stored = stored_bytes(installation)
    return [
        {it.decode().upper() for it in set(re.findall(start + rb"[0-9]{4}(?=[Z ])", stored))}
        for start in (b"ZQX", b"zqx")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("cut_off", [False, True])
def test_no_copy_of_a_row_outlasts_it_wherever_sqlite_has_moved_it(sqlite, installation, cut_off):
    marks = crowd(installation)
    for count in 300, 300, 300, 300, 1300:
        group, marks = marks[:count], marks[count:]
        if cut_off:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("tribunal.store.erasure.scrub", lambda *_: None)
                erase(installation, group)
        erase(installation, group)
        in_runs, in_events = found(installation)
        assert (in_runs - set(marks), in_events ^ set(marks)) == (set(), set())
    assert sql(installation, "PRAGMA integrity_check") == [("ok",)]


def test_a_connection_that_had_a_page_in_memory_does_not_write_a_trace_back(
    sqlite, installation, monkeypatch
):
    marks, clear, scrub = crowd(installation), sqlite_pages.Pages.clear, database.Database.scrub
    with closing(sqlite3.connect(installation.database.name, isolation_level=None)) as other:
        other.executescript("PRAGMA secure_delete = ON; PRAGMA cache_size = 10000")

        def read_then_clear(*arguments):
            other.execute("SELECT line FROM events").fetchall()
            clear(*arguments)

        def scrub_then_write(*arguments):
            scrub(*arguments)
            other.execute("UPDATE events SET line = CAST(replace(line, 'z', 'y') AS blob)")

        monkeypatch.setattr(sqlite_pages.Pages, "clear", read_then_clear)
        monkeypatch.setattr(database.Database, "scrub", scrub_then_write)
        erase(installation, marks[:2500])
    assert found(installation)[1] - set(marks[2500:]) == set()


def test_an_erasure_reads_no_more_for_other_cases_events(sqlite, installation, monkeypatch):
    first, second, reads, read = (
        file_run(installation),
        file_run(installation),
        [],
        sqlite_pages.Pages._read,
    )
    monkeypatch.setattr(sqlite_pages.Pages, "_read", lambda *it: reads.append(1) or read(*it))
    remove(installation, first)
    few = len(reads)
    for _ in range(20):
        file_run(installation, text="x" * 400_000)  # 500 pages in all.
    installation.close()
    remove(installation, second)
    assert len(reads) - few < few + 20


def test_an_erasure_rebuilds_one_part_of_the_events(postgres, installation):
    filed = [file_run(installation, text=f"ZQX{n}.") for n in range(20)]
    sql(installation, "SELECT nextval('runs_number_seq') FROM generate_series(1, 3)")
    remove(installation, filed[0])  # It deals with the unused numbers, once.
    before = set(sql(installation, EVENT_FILES))
    remove(installation, filed[7])
    assert (len(before), len(before - set(sql(installation, EVENT_FILES)))) == (EVENT_PARTS, 1)
    assert b"ZQX7." not in stored_bytes(installation)


def test_an_upgrade_divides_the_events_and_keeps_none_of_their_samples(cluster, monkeypatch):
    url = cluster.new_database(blank=True)
    monkeypatch.setenv("TRIBUNAL_DATABASE_URL", url)
    with Installation(load_settings()) as installation:
        with monkeypatch.context() as patch:
            upgrade = alembic.command.upgrade
            patch.setattr(alembic.command, "upgrade", lambda settings, _: upgrade(settings, "1"))
            sql(installation, "ALTER TABLE runs ADD scope text")  # Only while today's code writes.
            filed = [file_run(installation, str(n), text=f"ZQX{n}.") for n in range(20)]
            sql(installation, "ALTER TABLE runs DROP scope")
        sql(installation, "ANALYZE")
        before = sql(installation, "SELECT * FROM events ORDER BY 1, 2")
        assert sql(installation, EVENT_FILES) == []
        installation.close()
        assert (
            sql(installation, "SELECT * FROM events ORDER BY 1, 2"),
            problems(installation),
        ) == (before, [])
        remove(installation, filed[7], file_run(installation, text="ZQX7."))
        assert b"ZQX7." not in stored_bytes(installation)
    cluster.drop_database(url)


def test_a_filing_that_was_undone_and_made_again_is_erased_both_times(
    backend, installation, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", lambda *_: 1 / 0)  # The last step of a filing.
        for _ in range(3):
            with pytest.raises(ZeroDivisionError):
                file_run(installation, "ZQX-id", text="ZQX")
    remove(installation, file_run(installation, "ZQX-id", text="ZQX"))
    assert re.findall(rb"(?s)ZQX.{0,80}", stored_bytes(installation)) == []


def test_cases_are_filed_while_an_erasure_waits_for_a_reader(backend, installation):
    run_id = file_run(installation, text="ZQX")
    with ThreadPoolExecutor() as pool:
        with installation.database.reading() as reader:
            reader.exec_driver_sql("SELECT * FROM runs").all()
            erasing = pool.submit(remove, installation, run_id)
            while not (sql(installation, "SELECT run FROM erasures") or erasing.done()):
                file_run(installation)
            for _ in range(20):
                file_run(installation)
            assert not erasing.done()
        erasing.result()
    assert (b"ZQX" in stored_bytes(installation), problems(installation)) == (False, [])


def test_an_open_write_in_another_database_does_not_hold_an_erasure_up(
    postgres, cluster, installation, monkeypatch
):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 2)
    with closing(cluster.connect()) as neighbour:
        neighbour.execute("BEGIN; SELECT pg_current_xact_id()")
        first, second = file_run(installation, "ZQX-id", text="ZQX"), file_run(installation)
        sql(installation, "ANALYZE")
        remove(installation, first)
        assert b"ZQX" not in stored_bytes(installation)
        with installation.database.reading() as reader:  # It must see as far back as that write.
            reader.exec_driver_sql("SELECT 1")
            with pytest.raises(StoreError, match="held by an open write in the database postgres"):
                remove(installation, second)


def test_a_reader_that_holds_an_erasure_up_is_named(postgres, cluster, installation, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 1)
    run_id = file_run(installation)
    with closing(cluster.connect(name_in(postgres))) as reader:
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        with pytest.raises(StoreError, match=rf"reading it \(process {reader.info.backend_pid}\)"):
            remove(installation, run_id)
