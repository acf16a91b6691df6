"""One contract, kept by the worker on SQLite and by Procrastinate's on PostgreSQL."""

import asyncio
import logging
import subprocess
import threading
import time
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from contextvars import Context, copy_context
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.hearings import WRONG_DRAFT, events_of, loan
from tests.support.postgres import programs
from tests.support.workers import abandon_one, drained, faults, queue_case, until, working_on
from tests.trust.records import sql, stored_bytes
from tribunal.actions.batches.queued import KIND as BATCH
from tribunal.actions.cases.queued import take_up
from tribunal.actions.records import erase
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.store.database import StoreError
from tribunal.store.errands import Errand, Lease, Superseded, count_errands, post_errand, queue_of
from tribunal.store.runs import list_runs
from tribunal.worker import base, watchdog

FOR_GOOD = 3600
DETAIL = '{"text":"é\\u0000"}'
STILL_ABANDONED = {
    "sqlite": "SELECT 1 FROM errands WHERE subject = 'dead' AND due_ms > strftime('%s') * 1000",
    "postgres": "SELECT 1 FROM procrastinate_jobs WHERE lock = 'dead' AND status = 'doing'",
}


class Attempt(NamedTuple):
    errand: Errand
    again: bool
    context: Context
    end: Future


class Attempts(list):
    """Stands in for the actions. Each attempt lasts until the test ends it."""

    blocking = False
    """Whether a first attempt blocks its worker's event loop."""

    async def carry_out(self, installation, errand, again):
        self.append(attempt := Attempt(errand, again, copy_context(), Future()))
        if self.blocking and not again:
            return attempt.end.result(180)
        return await asyncio.wrap_future(attempt.end)

    def subjects(self, count):
        until(lambda: len(self) >= count)
        return [it.errand.subject for it in self]


@pytest.fixture
def attempts(monkeypatch):
    monkeypatch.setattr(base, "carry_out", (attempts := Attempts()).carry_out)
    return attempts


def worker(installation, concurrency=9, lease=FOR_GOOD):
    return working_on(installation, concurrency, lease_seconds=lease)


def post(installation, *subjects, kind="hearing", attempts=0):
    with installation.database.writing() as connection:
        for subject in subjects:
            queue_of(connection).post(Errand(kind, subject, DETAIL), attempts)


def pending(installation):
    with installation.database.reading() as connection:
        return [(it.errand.subject, it.attempts) for it in queue_of(connection).pending()]


def test_an_errand_is_stored_with_its_transaction_or_not_at_all(backend, installation, attempts):
    def fail_after_posting():
        with installation.database.writing() as connection:
            post_errand(connection, Errand("hearing", "a"))
            raise KeyError

    with pytest.raises(KeyError):
        fail_after_posting()
    assert count_errands(installation.database) == 0
    post(installation, "a")
    with worker(installation):
        (only,) = until(lambda: attempts)
        assert only[:2] == (Errand("hearing", "a", DETAIL), False)
        assert count_errands(installation.database) == 1
        only.end.set_result(None)
        until(lambda: drained(installation))


def test_errands_go_in_order_and_one_at_a_time_on_each_subject(backend, installation, attempts):
    post(installation, "a", "b", "a", "c")
    with worker(installation, concurrency=2):
        assert attempts.subjects(2) == ["a", "b"]
        with worker(installation):
            assert attempts.subjects(3) == ["a", "b", "c"]
            attempts[0].end.set_result(None)
            assert attempts.subjects(4) == ["a", "b", "c", "a"]


def test_a_single_case_goes_ahead_of_a_batch(backend, installation, attempts):
    post(installation, "x", kind=BATCH, attempts=1)
    post(installation, "y", kind=BATCH)
    post(installation, "a", "b")
    with worker(installation):
        assert attempts.subjects(4) == ["a", "b", "x", "y"]


def test_workers_that_race_never_take_the_same_errand(backend, installation, attempts):
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(worker(installation, concurrency=30))
        post(installation, *map(str, range(120)))
        assert sorted(map(int, attempts.subjects(120))) == list(range(120))


def test_an_errand_that_fails_waits_its_time_and_counts_the_attempt(
    backend, installation, attempts
):
    post(installation, "late", attempts=50)
    post(installation, "soon")
    with worker(installation):
        attempts.subjects(2)
        for attempt in attempts[:2]:
            attempt.end.set_exception(KeyError())
        assert (attempts.subjects(3), attempts[2].again) == (["late", "soon", "soon"], True)
    assert pending(installation) == [("late", 51), ("soon", 2)]


def test_the_wait_doubles_up_to_five_minutes_and_is_none_after_a_stop():
    leases = [Lease(1, Errand("hearing", "a"), attempts) for attempts in (0, 1, 2, 8, 9, 999)]
    assert [base.delay_after(KeyError(), it) for it in leases] == [1, 2, 4, 256, 300, 300]
    assert base.delay_after(asyncio.CancelledError(), leases[-1]) == 0


def test_a_dead_workers_errand_keeps_its_place(backend, installation, attempts):
    post(installation, "busy", "dead", "later")
    with worker(installation, concurrency=1, lease=2):
        attempts.subjects(1)
        abandon_one(installation)
        until(lambda: not sql(installation, STILL_ABANDONED[backend]))
        attempts[0].end.set_result(None)
        assert (attempts.subjects(2), attempts[1].again) == (["busy", "dead"], True)


@pytest.mark.slow
def test_work_that_blocks_the_loop_does_not_lose_the_errand(backend, installation, attempts):
    attempts.blocking = True
    post(installation, "a")
    with worker(installation, lease=3):
        (only,) = until(lambda: attempts)
        with worker(installation, lease=3):
            time.sleep(6)
            only.end.set_result(None)
            until(lambda: drained(installation))
    assert attempts == [only]
    assert "watchdog" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.slow
@pytest.mark.parametrize("error", [None, KeyError()], ids=["done", "failed"])
def test_a_hung_worker_loses_its_errand_and_can_then_neither_end_it_nor_resume_its_run(
    backend, installation, attempts, monkeypatch, error
):
    def resume(attempt):
        writer = open_writer(installation, find_hearing(installation, run_id))
        return attempt.context.run(take_up, writer, again=True)

    monkeypatch.setattr(watchdog, "HUNG_SECONDS", 2)
    attempts.blocking, run_id = True, queue_case(installation, "A")
    with ExitStack() as hung:
        hung.enter_context(worker(installation, concurrency=1, lease=2))
        attempts.subjects(1)
        with worker(installation, concurrency=1, lease=2):
            attempts.subjects(2)
            lost, held = attempts
            lost.end.set_exception(error) if error else lost.end.set_result(None)
            hung.close()
            assert (held.errand, held.again, pending(installation)) == (
                lost.errand,
                True,
                [(run_id, 2)],
            )
            assert resume(held)
            head = find_hearing(installation, run_id).head
            with pytest.raises(Superseded):
                resume(lost)
            assert find_hearing(installation, run_id).head == head


def test_an_outage_interrupts_no_errand_and_loses_no_ending(
    backend, installation, attempts, monkeypatch, caplog
):
    def refuse():
        raise StoreError("It is down.")

    post(installation, "ends", "goes on")
    with worker(installation), caplog.at_level(logging.ERROR):
        attempts.subjects(2)
        with monkeypatch.context() as outage:
            outage.setattr(installation.database, "writing_unsynced", refuse)
            attempts[0].end.set_result(None)
            until(lambda: caplog.messages.count("the store cannot be used") > 1)
        until(lambda: pending(installation) == [("goes on", 1)])
        assert (len(attempts), attempts[1].end.done()) == (2, False)


def test_a_job_that_was_taken_without_the_workers_knowing_is_still_done(
    postgres, installation, attempts, monkeypatch
):
    writing, lost = installation.database.writing_unsynced, []

    @contextmanager
    def losing_one_reply():
        with writing() as connection:
            yield connection
            taken = queue_of(connection).pending()[0].attempts
        if taken and not lost:
            lost.append(True)
            raise StoreError("The connection broke after the commit.")

    post(installation, "a")
    monkeypatch.setattr(installation.database, "writing_unsynced", losing_one_reply)
    with worker(installation, lease=2):
        assert (attempts.subjects(1), attempts[0].again, lost) == (["a"], True, [True])


def test_a_worker_that_was_struck_off_the_list_joins_it_again(postgres, installation, attempts):
    with worker(installation):
        until(lambda: sql(installation, "DELETE FROM procrastinate_workers RETURNING id"))
        post(installation, "a")
        assert attempts.subjects(1) == ["a"]


def test_the_queue_keeps_nothing_of_an_erased_case_even_after_a_failure(
    backend, installation, attempts
):
    run_id = queue_case(
        installation, "", case=loan(WRONG_DRAFT | {"text": "ZQX draft"}, id="ZQX-id")
    )
    with worker(installation):
        until(lambda: attempts)[0].end.set_exception(ValueError("ZQX draft"))
        attempts.subjects(2)
    assert b"ZQX" in stored_bytes(installation)
    erase.erase_runs(installation, [run_id], by="Grace", reason="Asked to")
    assert (b"ZQX" in stored_bytes(installation), count_errands(installation.database)) == (
        False,
        1,
    )


def test_what_the_first_release_queued_in_postgres_is_done(cluster, monkeypatch, request):
    """Release 1.0.0 filled the database that is dumped here. Each case's id says how it was left.

    A batch of two rows is queued too. The backups in `tests/released` cover SQLite.
    """
    url = cluster.new_database(blank=True)
    dump = Path(__file__).with_name("queued_by_1.0.0.dump")
    subprocess.run([programs() / "pg_restore", "--no-owner", "--dbname", url, dump], check=True)
    monkeypatch.setenv("TRIBUNAL_DATABASE_URL", url)
    installation = request.getfixturevalue("installation")
    assert [attempts for _, attempts in pending(installation)] == [1, 1, 1, 0, 0]
    with worker(installation, lease=2):
        until(lambda: drained(installation))
    interrupted = ["failed", "handed-back", "held"]
    assert faults(installation, [*interrupted, "waiting", "B-01", "B-02"]) == []
    resumed = [
        it
        for it in list_runs(installation.database)
        if events_of(installation, it.id, "run_resumed")
    ]
    assert sorted(run.case_id for run in resumed) == interrupted
