"""`tribunal serve` as a process: its first start, its streams, and being stopped or killed."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pytest

from tests.support.hearings import honest, over_http
from tests.support.model_server import ModelServer
from tests.support.service import Client, loan_case, serving, until
from tribunal.actions.installation import Installation
from tribunal.errors import InputError
from tribunal.server.state import ServerState
from tribunal.settings import load_settings
from tribunal.store.runs import runs_named

TOKEN = "0123456789abcdef" * 2


@contextmanager
def served(*arguments):
    """Run the command. Yield its process, its address and what it printed."""
    command = [Path(sys.executable).with_name("tribunal"), "serve", "--port", "0", *arguments]
    with open("out.txt", "w") as out, open("log.txt", "a") as log:
        process = subprocess.Popen(command, stdout=out, stderr=log)
    try:
        until(lambda: "token" in Path("out.txt").read_text() or process.poll() is not None)
        printed = Path("out.txt").read_text()
        assert printed, Path("log.txt").read_text()
        yield process, re.search(r"http://\S+", printed)[0], printed
    finally:
        process.terminate()
        process.wait(120)


@pytest.fixture
def models(monkeypatch):
    """Seats that answer everything but a revision, until `go` is set."""
    go, answer = threading.Event(), over_http(honest)

    async def handler(request):
        reply = answer(request)
        while "ranking" in reply and not go.is_set():
            await asyncio.sleep(0.02)
        return reply

    with ModelServer(handler) as server:
        monkeypatch.setenv("TRIBUNAL_BASE_URL", server.url)
        monkeypatch.setenv("TRIBUNAL_MODEL", "scripted")
        server.go = go
        yield server


def kinds(api, run):
    return [it["kind"] for it in api.read(f"/api/runs/{run}")["events"]]


def test_the_first_start_prints_a_link_once_and_logs_no_secret_or_case():
    with served() as (process, url, printed):
        [token] = re.findall(r"/signin\?token=(\S+)", printed)
        with Client(url, token) as api, Client(url) as browser:
            assert browser.get("/api/runs").status_code == 401
            browser.get(f"/signin?token={token}")
            assert browser.read("/api/whoami")["role"] == "operator"
            assert api.settled(api.file(loan_case("Case-Of-Note")))["outcome"] == "approve"
            assert api.read("/api/search", search="Case-Of-Note")["runs"]
    assert process.returncode == 0
    with served("--no-worker") as (_, url, printed), Client(url, token) as api:
        assert "token=" not in printed
        assert api.read("/api/whoami")["role"] == "operator"
    log = Path("log.txt").read_text()
    assert any(json.loads(line).get("route") == "/api/run" for line in log.splitlines())
    assert token not in log
    assert "Case-Of-Note" not in log


def test_it_refuses_to_start_open_or_on_a_taken_port(tribunal, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--port" in tribunal("serve", "--port", port, code=2).stderr
        # It refuses before it binds, or it would complain of the port.
        refused = tribunal("serve", "--host", "0.0.0.0", "--port", port, code=2)
    assert "TRIBUNAL_OPERATOR_TOKEN" in refused.stderr
    monkeypatch.setenv("TRIBUNAL_OPERATOR_TOKEN", "short")
    assert "at least 32" in tribunal("serve", "--port", 0, code=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_restarted_server_finishes_its_runs_and_streams_resume(models, monkeypatch, stop):
    monkeypatch.setenv("TRIBUNAL_OPERATOR_TOKEN", TOKEN)
    with served() as (process, url, printed), Client(url, TOKEN) as api:
        assert TOKEN not in printed
        held, run = api.settled(api.file(hold=True))["runId"], api.file(mode="local")
        until(lambda: kinds(api, run).count("critique_received") == 6)
        stream = api.follow(run)
        seen = [int(id) for _, id, _ in islice(stream, 1, 11)]
        process.send_signal(stop)
        process.wait(120)
        stream.close()
    with served() as (_, url, _), Client(url, TOKEN) as api:
        until(lambda: "run_resumed" in kinds(api, run))
        models.go.set()
        frames = list(api.follow(run, {"Last-Event-ID": str(seen[-1])}))
        events = api.read(f"/api/runs/{run}")["events"]
        assert seen + [int(id) for _, id, _ in frames if id] == list(range(len(events)))
        assert frames[-1][2]["outcome"] == "approve"
        assert api.send_json("/api/verify", runId=run)["verify"]["ok"]
        assert api.settled(held)["paused"]["cause"] == "hold"
    assert sum(it["kind"] == "provider_call" for it in events) == 44
    assert len(models.requests) <= 44 + 7  # Only the round that was in flight is asked again.


def test_a_stream_tells_of_a_pause_and_ends_when_its_token_is_revoked(monkeypatch):
    monkeypatch.setattr("tribunal.server.stream.PING_SECONDS", 0.2)
    with serving() as service:
        api = service.operator
        made = api.send_json("/api/tokens", name="Watcher", role="auditor")
        statuses = (
            data
            for name, _, data in service.client(made["token"]).follow(api.file(hold=True))
            if name == "status"
        )
        assert "paused" in (it["status"] for it in statuses)
        api.send_json(f"/api/tokens/{made['tokenId']}/revoke")
        [last] = statuses
        assert (last["status"], "revoked" in last["error"]) == ("error", True)


def test_streams_are_limited_and_a_finished_run_is_marked_as_a_replay(installation):
    installation.settings.home.mkdir()
    (installation.settings.home / "tribunal.toml").write_text("[server]\nmax_streams = 1")
    with serving() as service:
        api = service.operator
        held, done = (api.settled(api.file(hold=it))["runId"] for it in (True, False))
        first, *_ = api.follow(done, pace=1)
        assert first[2]["status"] == "replay"
        stream = api.follow(held)
        assert len(list(islice(stream, 2))) == 2
        assert api.get(f"/api/runs/{done}/events").status_code == 429
        stream.close()
        until(lambda: api.get(f"/api/runs/{done}/events").status_code == 200)
        assert api.get(f"/api/runs/{done}/events?pace=fast").status_code == 400


def test_a_spent_budget_pauses_a_run_until_it_is_resumed(models):
    models.go.set()
    with serving() as service:
        api = service.operator
        run = api.file(mode="local", budget={"calls": 8})
        assert api.settled(run)["paused"]["cause"] == "budget"
        assert len(models.requests) == 8
        api.send_json(f"/api/runs/{run}/resume")
        assert api.settled(run)["outcome"] == "approve"


def test_an_assignment_seats_the_models_that_it_names(models, monkeypatch):
    models.go.set()
    monkeypatch.setenv("OPENROUTER_BASE_URL", models.url)
    monkeypatch.setenv("OPENROUTER_API_KEY", "a-key-for-the-mock")
    with serving() as service:
        api = service.operator
        seats = api.read("/api/capabilities")["defaults"]["assignments"]["openrouter"]
        seats["safety"] = {"provider": "meta", "model": "meta/careful"}
        run = api.file(mode="openrouter", assignment=seats)
        assert api.settled(run)["outcome"] == "approve"
        panel = api.read(f"/api/runs/{run}")["events"][0]["payload"]["panel"]
        assert {it["seatId"]: it["model"] for it in panel} == {
            k: v["model"] for k, v in seats.items()
        }


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('panel = "opnrouter"', "opnrouter"),
        ("[panels.ours]\nmodel = []", "panels.ours.model"),
        ('[server]\nallowed_hosts = ["https://decisions.example"]', "decisions.example"),
        ('[server]\nallowed_hosts = ["*"]', "'*'"),
        ('[server]\nallowed_origins = ["loans.example"]', "loans.example"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_not_each_request(settings, words):
    Path("tribunal.toml").write_text(settings)
    with (
        Installation(load_settings()) as configured,
        pytest.raises(InputError, match=re.escape(words)),
    ):
        ServerState(configured)


def test_a_provider_that_is_down_is_worth_a_retry_and_its_address_is_not_told(monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        monkeypatch.setenv("TRIBUNAL_BASE_URL", f"http://127.0.0.1:{port}/v1")
        monkeypatch.setenv("TRIBUNAL_MODEL", "scripted")
        with serving(worker=False) as service:
            reply = service.operator.post("/api/run", json={"case": loan_case(), "panel": "local"})
    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")
    assert not re.search(rf"127\.0\.0\.1|\b{port}\b", reply.text)


@pytest.mark.parametrize("hold", [True, False])
def test_a_stream_ends_when_its_run_is_erased(api, monkeypatch, hold):
    monkeypatch.setattr("tribunal.server.stream.PING_SECONDS", 0.2)
    run = api.settled(api.file(hold=hold))["runId"]
    stream = api.follow(run, pace=10_000)
    assert len(list(islice(stream, 2))) == 2
    api.send_json(f"/api/runs/{run}/erase", reason="Asked to.")
    *_, (_, _, last) = islice(stream, 3)
    assert (last.get("status"), "erased" in last.get("error", "")) == ("error", True)


def test_streams_outlast_a_failure_to_read_their_runs(api, monkeypatch):
    def failing(*arguments):
        monkeypatch.setattr("tribunal.server.feeds.runs_named", runs_named)
        raise OSError("too many open files")

    monkeypatch.setattr("tribunal.server.feeds.runs_named", failing)
    api.timeout = 30
    assert list(api.follow(api.file()))[-1][2]["status"] == "finished"
