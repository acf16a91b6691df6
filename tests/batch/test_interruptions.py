"""Batches that are killed, run out of disk or money, or run twice at once."""

import asyncio
import os
import resource
import signal
from collections import Counter
from pathlib import Path

import pytest

from tests.batch.tables import THREE, column, finish, hearings, many, rows, start
from tests.support.hearings import events_of, honest, over_http, report_on
from tests.support.model_server import ModelServer
from tests.support.service import until
from tribunal.actions.batches.attending import ALIVE_MS
from tribunal.store.batches import attend, list_batches

ROWS = 66
EXPECTED = ["approve"] * 10 + ["deny"] * (ROWS - 10)


def decided_once(command, installation, count):
    runs = hearings(installation)
    assert len(runs) == len({run.case_id for run in runs}) == count
    assert {run.id: run.head for run in runs} == {row["run"]: row["head"] for row in rows()}
    assert all(report_on(installation, run.id).ok for run in runs[:: count // 10 + 1])
    command("log", "audit")


@pytest.mark.slow
def test_a_killed_batch_takes_its_children_along_and_is_finished_later(
    batch, command, installation, monkeypatch
):
    monkeypatch.setattr("tribunal.actions.batches.deciding.FEWEST_FOR_CHILDREN", ROWS)
    Path("in.csv").write_text(many(800))
    process = start("in.csv", "out.csv", "--jobs", 2)
    until(lambda: hearings(installation))
    process.kill()
    finish(process, -signal.SIGKILL)
    before = [run.id for run in hearings(installation)]
    assert not list(Path().glob("*out.csv*"))
    batch(many(count := len(before) + ROWS), "--jobs", 2)
    assert column("run")[: len(before)] == before
    assert column("id") == [f"c{n}" for n in range(count)]
    assert column("outcome")[:ROWS] == EXPECTED
    decided_once(command, installation, count)


def test_ctrl_c_stops_every_process_quietly(installation):
    Path("in.csv").write_text(many(800))
    process = start("in.csv", "out.csv", "--jobs", 2, start_new_session=True)
    until(lambda: len(hearings(installation)) > 16)
    os.killpg(process.pid, signal.SIGINT)
    assert "Run the same command again" in finish(process, 130)
    assert {run.status for run in hearings(installation)} == {"decided"}


@pytest.mark.slow
def test_a_full_disk_loses_nothing(sqlite, batch, command, installation):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, 5_000_000))

    Path("in.csv").write_text(many(320))
    assert "disk is full" in finish(start("in.csv", "out.csv", "--jobs", 1, preexec_fn=fill), 1)
    assert 0 < len(hearings(installation)) < 320
    batch(many(320))
    decided_once(command, installation, 320)


def test_several_at_once_decide_each_row_once(backend, command, installation):
    header, *lines = many(40).splitlines(keepends=True)
    Path("in.csv").write_text(header + "".join(lines))
    Path("back.csv").write_text(header + "".join(lines[::-1]))
    all_three = (
        start("in.csv", "out.csv"),
        start("in.csv", "same.csv"),
        start("back.csv", "other.csv"),
    )
    for process in all_three:
        finish(process)
    backwards = [it | {"row": str(n)} for n, it in enumerate(rows("other.csv")[::-1], 2)]
    assert rows() == rows("same.csv") == backwards
    decided_once(command, installation, 40)


def calls(installation):
    return [
        it["payload"]
        for run in hearings(installation)
        for it in events_of(installation, run.id, "provider_call")
    ]


def test_a_spent_budget_is_taken_up_with_no_call_made_again(batch, command, installation):
    with ModelServer(over_http(honest)) as server:
        panel = ("--procedure=full", "--base-url", server.url, "--model", "m", "--at-once", 1)
        done = batch(THREE, *panel, "--max-calls", 50, code=1)
        assert column("status") == ["decided", "paused", "error"]
        assert column("error")[2] == "not started: the budget of 50 calls is spent"
        assert "Run the command again" in done.stdout
        assert "stopped" in command("batches").stdout
        begun = column("run")[:2]
    with ModelServer(over_http(honest)) as moved:
        batch(THREE, "--procedure=full", "--base-url", moved.url, "--model", "m")
        assert (len(server.requests), len(moved.requests)) == (50, 132 - 50)
        assert column("run")[:2] == begun
        decided_once(command, installation, 3)
        batch(THREE, "--procedure=full", "--base-url", moved.url, "--model", "another")
    assert column("earlier")[:2] == begun


def test_half_heard_runs_are_resumed_after_a_kill(backend, batch, command, installation):
    answer, answered, most = over_http(honest), [], 60

    async def handler(request):
        if len(answered) == most:
            await asyncio.sleep(600)
        answered.append(request)
        return answer(request)

    Path("in.csv").write_text(THREE)
    with ModelServer(handler) as server:
        panel = ("--procedure=full", "--base-url", server.url, "--model", "m")
        process = start("in.csv", "out.csv", *panel)
        until(lambda: len(answered) == 60 and len(calls(installation)) == 60)
        process.kill()
        finish(process, -signal.SIGKILL)
        (dead,) = list_batches(installation.database, limit=2)
        assert 0 < dead.attended_ms <= installation.runtime.now_ms() + ALIVE_MS
        attend(
            installation.database, dead.id, installation.runtime.now_ms() + 500
        )  # Spares most of the wait.
        most, begun = None, [run.id for run in hearings(installation)]
        batch(THREE, *panel)
    assert column("run") == begun
    assert len(answered) == len(calls(installation)) == 132
    decided_once(command, installation, 3)


@pytest.mark.usefixtures("sqlite")
def test_two_at_once_before_models_wait_for_each_other(command, installation):
    answer = over_http(honest)

    async def handler(request):
        while not met:
            await asyncio.sleep(0.05)
        return answer(request)

    met = False
    Path("in.csv").write_text(THREE)
    with ModelServer(handler) as server:
        panel = ("--procedure=full", "--base-url", server.url, "--model", "m")
        both = start("in.csv", "out.csv", *panel), start("in.csv", "same.csv", *panel)
        until(lambda: entered(installation) == 6)
        met = True
        for process in both:
            finish(process)
    assert len(server.requests) == 132
    assert Counter(column("outcome")) == {"approve": 1, "deny": 1, "refer": 1}
    assert rows() == rows("same.csv")
    decided_once(command, installation, 3)


def entered(installation):
    with installation.database.reading() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM batch_rows").scalar()
