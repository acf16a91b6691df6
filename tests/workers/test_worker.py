import json
import signal
import socket
from pathlib import Path
from urllib.request import urlopen

import pytest

from benchmarks import chaos
from tests.support.hearings import events_of, loan
from tests.support.postgres import PASSWORD
from tests.support.workers import drained, faults, queue_case, seated_at, until
from tests.trust.records import sql
from tribunal.actions.cases import control
from tribunal.actions.cases.interventions import put_word
from tribunal.hearing.events import HumanIntervention
from tribunal.store.errands import count_errands
from tribunal.store.runs import find_run

SEATS = 6


def asked(seats, count):
    until(lambda: len(seats.requests) >= count)


def test_a_dead_workers_run_is_finished_by_another(backend, installation, workers, seats):
    run_id = queue_case(installation, "A", seated_at(installation, seats))
    (first,) = workers.start("--lease", 2)
    asked(seats, SEATS)
    workers.stop(first, signal.SIGKILL)
    seats.open.set()
    (second,) = workers.start("--lease", 2)
    until(lambda: drained(installation))
    assert len(events_of(installation, run_id, "run_resumed")) == 1
    assert [(it["result"], it["attempt"]) for it in workers.ended(second)] == [("done", 2)]
    assert faults(installation, ["A"]) == []


def test_a_worker_that_was_only_frozen_cannot_fork_the_ledger(
    postgres, installation, workers, seats
):
    run_id = queue_case(installation, "A", seated_at(installation, seats))
    (frozen,) = workers.start("--lease", 2)
    asked(seats, SEATS)
    frozen.send_signal(signal.SIGSTOP)
    workers.start("--lease", 2)
    asked(seats, 2 * SEATS)
    seats.open.set()  # The first worker's answers now wait for it, beside the second's.
    frozen.send_signal(signal.SIGCONT)
    until(lambda: drained(installation) and workers.ended(frozen))
    calls = events_of(installation, run_id, "provider_call")
    assert len(calls) <= len(seats.requests) - SEATS
    assert (faults(installation, ["A"]), frozen.poll()) == ([], None)


@pytest.mark.parametrize(("store", "how"), [("sqlite", "SIGINT"), ("postgres", "SIGTERM")])
def test_a_stopped_worker_pauses_its_runs_and_hands_them_on(request, store, how, workers, seats):
    request.getfixturevalue(store)
    installation = request.getfixturevalue("installation")
    run_id = queue_case(installation, "A", seated_at(installation, seats))
    (first,) = workers.start("--lease", 3600)
    asked(seats, SEATS)
    assert workers.stop(first, signal.Signals[how]) == 0
    assert events_of(installation, run_id)[-1]["payload"]["cause"] == "interrupted"
    seats.open.set()
    workers.start("--lease", 3600)
    until(lambda: drained(installation))
    assert faults(installation, ["A"]) == []


def test_a_word_and_a_cancellation_reach_a_run_in_another_process(
    postgres, installation, workers, seats
):
    seated = seated_at(installation, seats)
    heard, cancelled = queue_case(installation, "A", seated), queue_case(installation, "B", seated)
    workers.start()
    asked(seats, 2 * SEATS)
    assert put_word(installation, heard, HumanIntervention("Ada", "objection", "ZQX is wrong."))
    control.cancel(installation, cancelled, "Ada", "Withdrawn.")
    until(lambda: count_errands(installation.database) == 1)  # With its calls still unanswered.
    seats.open.set()
    until(lambda: drained(installation))
    assert any("ZQX is wrong." in request.user for request in seats.requests)
    assert (find_run(installation.database, cancelled).status, faults(installation, "AB")) == (
        "cancelled",
        [],
    )


@pytest.mark.slow
def test_two_workers_keep_to_one_limit_which_a_dead_one_does_not_hold(
    backend, installation, workers, seats
):
    Path("tribunal.toml").write_text("[providers.local]\nmax_concurrent = 3\n")
    seated = seated_at(installation, seats)
    queue_case(installation, "A", seated), queue_case(installation, "B", seated)
    options = "--concurrency", 1, "--lease", 5
    (first,) = workers.start(*options)
    asked(seats, 3)
    workers.start(*options)
    until(
        lambda: sql(installation, "SELECT count(*) FROM provider_places WHERE wanted = 6") == [(2,)]
    )
    assert len(seats.requests) == 3
    workers.stop(first, signal.SIGKILL)
    asked(seats, 6)
    seats.open.set()
    until(lambda: drained(installation))
    assert (seats.most_at_once, faults(installation, "AB")) == (3, [])


def test_logs_are_json_without_the_case_and_metrics_are_served(
    postgres, installation, workers, tribunal
):
    draft = {"outcome": "deny", "text": "ZQX draft"}
    run_id = queue_case(installation, "", case=loan(draft, id="ZQX-id"))
    broken = queue_case(installation, "ZQX-broken")
    sql(installation, 'UPDATE runs SET panel = \'{"ZQX": "ZQX\' WHERE id = ?', broken)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--metrics-port" in tribunal("worker", "--metrics-port", port, code=2).stderr
    (worker,) = workers.start("--metrics-port", port)
    until(lambda: len(workers.ended(worker)) >= 3)
    with urlopen(f"http://127.0.0.1:{port}/metrics") as response:
        metrics = response.read().decode()
    assert 'tribunal_errands_total{kind="hearing",result="done"} 1.0' in metrics
    assert "tribunal_queue_depth 1.0" in metrics
    done, failed, again, *_ = workers.ended(worker)
    assert (done["subject"], done["result"]) == (run_id, "done")
    assert (failed["subject"], failed["level"], again["attempt"]) == (broken, "error", 2)
    assert failed["exception"] == "ValidationError"
    assert any("queued.py" in place for place in failed["trace"])
    assert workers.stop(worker) == 0
    assert json.loads(workers.said(worker).splitlines()[-1])["message"] == "the worker has stopped"
    assert "ZQX" in PASSWORD
    assert "ZQX" not in workers.said(worker) + metrics


def test_a_worker_that_starts_during_an_outage_waits_for_it(
    postgres, cluster, installation, workers
):
    queue_case(installation, "A")
    cluster.stop()
    try:
        (worker,) = workers.start()
    finally:
        cluster.start()
    until(lambda: drained(installation) or worker.poll() is not None)
    assert (worker.poll(), "cannot be used" in workers.said(worker)) == (None, True)


def test_killed_workers_and_a_restarted_database_lose_and_repeat_nothing(
    postgres, cluster, installation, workers
):
    outcome = chaos.disrupt(installation, cluster, workers, cases=40, at_once=2, lease=2)
    assert outcome.faults == []
    assert (outcome.kills >= 2, outcome.restarts) == (True, 1)
