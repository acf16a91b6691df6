"""Hearings through crashes, interruptions and failing providers."""

import asyncio
import json
import os
import random
import signal
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.support.hearings import (
    Asked,
    Scripted,
    ballot,
    decide,
    events_of,
    honest,
    loan,
    over_http,
    report_on,
    seated_of,
)
from tests.support.model_server import FAULTS, ModelServer
from tests.support.packed import all_under
from tribunal.actions.cases.control import unattended_hearings
from tribunal.actions.cases.hearings import Terms, hear, see_through
from tribunal.actions.cases.intake import FiledCase, read_filed
from tribunal.actions.cases.seating import seat_panel
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.hearing.events import RunResumed
from tribunal.panel.choice import PanelChoice
from tribunal.panel.seat import Attempt, Failure
from tribunal.settings import load_settings


class Killed(Exception):
    pass


def eventful(asked):
    """Honest seats, but for one that the clerk must send back and then strike."""
    if asked.seat == "adversary" and asked.task in ("ballot", "repair"):
        return ballot("deny", "Your debt-to-income ratio is 52%.", ["high_debt"])
    return honest(asked)


class OneAtATime(Scripted):
    """Lets the driver save between any two replies, so that each is a commit of its own."""

    def __init__(self, behaviour):
        super().__init__(behaviour)
        self.turn = asyncio.Lock()

    async def ask(self, question, failures):
        async with self.turn:
            for _ in range(6):
                await asyncio.sleep(0)
            return await super().ask(question, failures)


@pytest.mark.slow
def test_a_run_killed_after_any_event_resumes_to_the_same_verdict(installation):
    whole = decide(installation, loan(), eventful, seed="1")
    total, doomed = len(events_of(installation, whole.run)), {}

    @sa.event.listens_for(sa.Engine, "after_cursor_execute")
    def kill(connection, cursor, statement, parameters, context, many):
        if statement.startswith("INSERT INTO events") and doomed:
            written = [row["seq"] for row in context.compiled_parameters]
            if written[0] > 0 and doomed["seq"] in written:
                raise Killed

    try:
        resumed_from = set()
        for seq in range(total):
            doomed["seq"] = seq
            filed = read_filed(installation, loan(id=f"K-{seq}"))
            try:
                asyncio.run(
                    hear(
                        installation,
                        seated_of(OneAtATime(eventful)),
                        filed,
                        Terms(full=True, seed="1"),
                    )
                )
                continue  # The opening events are one commit: with none of them, no run exists.
            except Killed:
                doomed.clear()
            (run,) = unattended_hearings(installation)
            resumed_from.add(run.length)
            writer, seat = open_writer(installation, run), Scripted(eventful)
            recorded = len(events_of(installation, run.id, "provider_call"))
            writer.submit(RunResumed())
            account = asyncio.run(see_through(writer, seated_of(seat), Terms()))
            assert (account.verdict, account.spans) == (whole.verdict, whole.spans)
            assert recorded + len(seat.asked) == whole.usage.calls, "no recorded call is repeated"
            assert report_on(installation, run.id).ok
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", kill)
    assert len(resumed_from) == whole.usage.calls, "a crash after each call was tried"


@pytest.mark.parametrize(
    ("sent", "at_request", "status"),
    [
        (signal.SIGKILL, 4, "running"),
        (signal.SIGKILL, 16, "running"),
        (signal.SIGINT, 9, "paused"),
        (signal.SIGTERM, 23, "paused"),
    ],
)
def test_a_signalled_process_leaves_a_run_that_resume_finishes(
    installation, tribunal, sent, at_request, status
):
    Path("case.json").write_text(json.dumps(loan()))
    requests, reached, handle = count(1), threading.Event(), over_http(honest)

    async def handler(request):
        if next(requests) == at_request:
            await asyncio.sleep(0.3)
            reached.set()
            await asyncio.sleep(60)
        return handle(request)

    with ModelServer(handler) as server:
        command = [sys.executable, "-m", "tribunal", "decide", "case.json"]
        command += ["--procedure=full", "--base-url", server.url, "--model", "any"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert reached.wait(120)
            os.kill(process.pid, sent)
            assert "Traceback" not in process.communicate()[1]
        (run,) = unattended_hearings(installation)
        assert run.status == status
        before, recorded = (
            len(server.requests),
            len(events_of(installation, run.id, "provider_call")),
        )
        assert not json.loads(tribunal("verify", run.id, "--json", code=1).stdout)["ok"]
        result = json.loads(tribunal("resume", run.id, "--json").stdout)
    assert (result["outcome"], result["usage"]["calls"]) == ("approve", 44)
    assert len(server.requests) - before == 44 - recorded
    assert report_on(installation, run.id).ok


def test_a_budget_stops_a_run_cleanly_and_resume_goes_on(tribunal):
    Path("case.json").write_text(json.dumps(loan()))
    with ModelServer(over_http(honest)) as server:
        panel = ("--procedure=full", "--base-url", server.url, "--model", "any", "--json")
        paused = json.loads(
            tribunal("decide", "case.json", *panel, "--max-calls", 8, code=1).stdout
        )
        assert (paused["status"], paused["paused"]["cause"], len(server.requests)) == (
            "paused",
            "budget",
            8,
        )
        again = json.loads(tribunal("resume", "--max-tokens", 1, "--json", code=1).stdout)
        assert "1 tokens" in again["paused"]["detail"]
        done = json.loads(tribunal("resume", "--timeout", 30, "--json").stdout)
    assert (done["outcome"], len(server.requests)) == ("approve", 44)
    assert (
        done["usage"]["tokensIn"] == sum(it["tokensIn"] for it in done["usageBySeat"].values()) > 0
    )


VENDORS = ["openai", "anthropic", "google", "xai", "openrouter"]
KEY = "sk-test-0123456789abcdefghijklmnop"


@pytest.mark.slow
def test_200_hearings_among_vendors_with_a_fifth_of_calls_failing(monkeypatch, caplog, capfd):
    caplog.set_level("DEBUG", "tribunal")
    failing = [name for name, fault in FAULTS.items() if fault.cause]
    # These two make a seat change how it asks, for good. The panel's own tests cover them.
    failing = [name for name in failing if not name.startswith("no_schema")]
    untidy = [name for name, fault in FAULTS.items() if not fault.cause]
    chance, answered = random.Random(1), Counter()

    def handler(request):
        asked = Asked(f"{request.system}\n{request.user}")
        if (roll := chance.random()) < 0.2:
            return FAULTS[chance.choice(failing)](honest(asked))
        answered[asked.case["facts"]["credit_score"]] += 1
        return FAULTS[chance.choice(untidy)](honest(asked)) if roll < 0.3 else honest(asked)

    async def hearings(installation):
        pack, case = read_filed(installation, loan())
        cases = [
            replace(case, id=str(score), facts=case.facts | {"credit_score": str(score)})
            for score in range(520, 720)
        ]
        async with seat_panel(installation, PanelChoice("rivals", timeout=8)) as seated:
            heard = (
                hear(installation, seated, FiledCase(pack, case), Terms(full=True))
                for case in cases
            )
            return await asyncio.gather(*heard)

    models = json.dumps([f"{vendor}/model-of-{vendor}" for vendor in VENDORS])
    Path("tribunal.toml").write_text(f"[panels.rivals]\nmodels = {models}\n")
    with ModelServer(handler) as server:
        for prefix in ("OPENAI", "ANTHROPIC", "GEMINI", "XAI", "OPENROUTER"):
            monkeypatch.setenv(f"{prefix}_BASE_URL", server.url)
            monkeypatch.setenv(f"{prefix}_API_KEY", KEY)
        with Installation(load_settings()) as installation:
            accounts = asyncio.run(hearings(installation))
            for account in accounts:
                check_survivor(installation, account, answered[account.case])
            stored = all_under(installation.settings.home)
    statuses = Counter(account.status for account in accounts)
    assert statuses.keys() == {"decided", "referred", "paused"}, statuses
    assert len({request.model for request in server.requests}) == 5
    assert KEY.encode() not in stored
    assert KEY not in caplog.text + "".join(capfd.readouterr())


def check_survivor(installation, account, good_replies):
    right = "deny" if int(account.case) < 620 else "approve"
    assert account.outcome in (right, "refer", None)
    if account.status == "paused":
        writer = open_writer(installation, find_hearing(installation, account.run))
        writer.submit(RunResumed())
        assert writer.machine.waiting.open, "resuming has something to ask again"
    else:
        assert report_on(installation, account.run).ok
    replies = ("blind_commitment", "critique_received", "revision_received", "safety_review")
    counted = sum(event["kind"] in replies for event in events_of(installation, account.run))
    assert counted == account.usage.calls - account.usage.failed <= good_replies


@pytest.mark.parametrize("cause", ["truncated", "empty", "unreadable"])
def test_a_case_that_no_seat_could_answer_pauses_and_says_why(installation, cause):
    account = decide(
        installation, loan(), lambda _: Attempt(failure=Failure(cause, "Out of tokens."))
    )
    assert (account.status, account.paused.detail.count("Out of tokens.")) == ("paused", 1)
    writer = open_writer(installation, find_hearing(installation, account.run))
    writer.submit(RunResumed())
    mended = asyncio.run(see_through(writer, seated_of(Scripted(honest)), Terms()))
    assert (mended.outcome, report_on(installation, account.run).ok) == ("approve", True)
