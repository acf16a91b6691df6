"""What users stored with any release opens whole, and can be added to."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.released.answers import (
    answer,
    lost,
    printed,
    turn_clock_back,
    unpack,
    unpack_into_postgres,
)
from tests.released.releases import RELEASES
from tests.standing import steps
from tests.support.hearings import honest, over_http
from tests.support.model_server import ModelServer
from tests.support.service import serving, until
from tribunal.actions.records.procedures import PROCEDURES
from tribunal.actions.service.webhooks import endpoints
from tribunal.release import FIRST, VERSION
from tribunal.settings import load_settings
from tribunal.store.database import sqlite_url


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path, monkeypatch, sqlite):
    unpack(request.param, tmp_path, monkeypatch)
    return request.param


@pytest.fixture(params=["sqlite", "postgres"])
def in_either(request, release, tmp_path, monkeypatch):
    """Yield the URL of the release's store, of each kind."""
    if request.param == "sqlite":
        yield sqlite_url(tmp_path / "home/tribunal/tribunal.db")
        return
    cluster = request.getfixturevalue("cluster")
    yield (url := unpack_into_postgres(release, tmp_path, monkeypatch, cluster))
    cluster.drop_database(url)


def test_commands_give_the_answers_that_they_gave(release, in_either, monkeypatch):
    kept = json.loads(Path("answers.json").read_text(encoding="utf-8"))
    for it in (it for said in kept.values() for it in said.get("findings", ())):
        if it["check"] in ("page", "readings", "report") and release.name != VERSION:
            it["status"] = "not_checked"  # Only the edition that made them can check these.
    if release.name == FIRST:  # A denial with an unread document now waits.
        tried = kept["pack test files/lending-adverse-action.yaml"]["examples"]
        (it,) = (it for it in tried if it["example"] == "orders-in-a-letter")
        it["status"] = "awaiting_signoff"
        # Only a case's last hearing is on the docket, and A-1 ended in opposite decisions.
        runs = kept["runs --limit 0"]["runs"]
        held, *_, general, row = kept["docket"]["runs"]
        last = next(it for it in runs if it["case"] == "A-1")
        last["status"] = "awaiting_signoff"
        kept["docket"]["runs"] = [held, last, general, row]
        kept[f"show {last['run']}"] |= {"status": "awaiting_signoff", "signoff": "any str"}
    else:
        turn_clock_back(release, monkeypatch)
    assert lost(kept, {command: answer(command) for command in kept}) == []


def test_a_lost_key_or_a_changed_value_is_noticed():
    run, seals = {"head": "ab", "detail": "any str"}, {"check": "seals"}
    kept = {"runs": [run], "findings": [seals]}
    grown = {"runs": [run | {"detail": "Words.", "new": 1}], "findings": [{"check": "new"}, seals]}
    assert lost(kept, grown) == []
    for runs in [], [run, run], [run | {"head": "cd"}], [{"head": "ab"}]:
        assert lost(kept, kept | {"runs": runs})
    assert lost(kept, kept | {"findings": []})


def test_a_ledger_of_every_procedure_is_kept_and_recounts(tribunal):
    """A procedure that no release has yet needs a ledger under `next/ledgers`."""
    kept = list(RELEASES[0].parent.glob("*/ledgers/*.json"))
    openings = [json.loads(path.read_bytes())[0]["payload"] for path in kept]
    assert {it["procedure"] for it in openings} == set(PROCEDURES)
    assert json.loads(tribunal("verify", *kept, "--json").stdout)["verified"] == len(kept)


def assert_whole_and_able_to_grow():
    [erased] = answer("runs --status erased")["runs"]
    kept = [it for it in Path("ledgers").glob("run_*.json") if it.stem != erased["run"]]
    assert len(kept) > 20
    for path in kept:
        assert printed("export", path.stem) == path.read_text(encoding="utf-8")
    decided = answer("decide files/loan.yaml --pack files/lending-adverse-action.yaml")
    assert decided["outcome"] == "approve"
    printed("export", decided["run"], "--format", "bundle", "--out", "new.json")
    assert answer("verify new.json --key key.txt")["ok"]
    assert answer("log audit --checkpoint checkpoint.txt --key key.txt")["ok"]


def test_the_store_holds_every_ledger_and_signs_on_under_its_key(in_either):
    assert_whole_and_able_to_grow()


KILLED_BEFORE = """
import os, sys
import sqlalchemy as sa
from tribunal.cli import main

@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def kill(connection, cursor, statement, *_):
    if sys.argv[1] in statement:
        os.kill(os.getpid(), 9)

main(["runs"])
"""
MIDWAY = ("UPDATE tokens", "CREATE TABLE dictionaries", "doubted =", "version_num='5'")


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[:1], indirect=True)
def test_a_migration_that_is_killed_midway_leaves_the_store_as_it_was(release, in_either):
    engine = sa.create_engine(in_either.replace("postgresql:", "postgresql+psycopg:"))

    def contents():
        (tables := sa.MetaData()).reflect(engine)
        with engine.connect() as connection:
            rows = {name: connection.execute(it.select()) for name, it in tables.tables.items()}
            return {name: sorted(map(repr, its)) for name, its in rows.items()}

    before = contents()
    for words in (*MIDWAY, *["DROP TABLE events_whole"] * in_either.startswith("postgres")):
        killed = subprocess.run([sys.executable, "-c", KILLED_BEFORE, words], check=False)
        assert (words, killed.returncode) == (words, -9)
        assert contents() == before
    engine.dispose()
    assert_whole_and_able_to_grow()


def test_the_backup_restores(release, backend, monkeypatch, tmp_path):
    monkeypatch.setenv("TRIBUNAL_HOME", str(tmp_path / "empty"))
    printed("store", "restore", "backup")
    assert_whole_and_able_to_grow()


def test_its_cases_come_out_the_same_in_a_backtest_of_their_own_pack(release):
    found = answer("backtest files/lending-adverse-action.yaml")
    assert found["compared"] > 5
    assert (found["changes"], found["problems"], found["differences"]) == ([], [], [])


def test_a_held_hearing_goes_on(in_either):
    run = json.loads(Path("unfinished.json").read_text())["held"]
    while (account := answer(f"resume {run}"))["status"] == "paused":
        pass
    assert (account["outcome"], answer(f"verify {run}")["ok"]) == ("deny", True)


def test_the_service_knows_its_tokens_and_keys_and_does_its_queued_work(in_either):
    left = json.loads(Path("unfinished.json").read_text())
    with serving() as service:
        agent = service.client(left["token"])
        assert agent.settled(left["queued"])["outcome"] == "approve"
        batch = f"/api/batches/{left['batch']}"
        until(lambda: agent.read(batch)["status"] == "finished")
        assert agent.read(batch)["done"] == 2
    assert answer("log audit")["ok"]


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda path: path.name)
def test_a_sent_letter_is_the_same_and_the_appeal_against_it_can_be_finished(release, in_either):
    left = json.loads(Path("desk.json").read_text())
    appeal = left["appeal"]
    with serving() as service:
        api = service.operator
        assert steps.letter(api, left["denial"]).text == left["letter"]
        assert api.get(f"/api/runs/{appeal}/originals/1").content == b"Paid in full."
        assert "Female" in api.read(f"/api/runs/{appeal}/documents")["documents"][0]["text"]
        heard = steps.confirm(api, appeal, {"monthly_debt": 900, "monthly_income": 7200})
        signed = steps.sign(api, heard, "approve")
        assert steps.stands(api, "D-1") == ("decided", "approve", signed)


def test_every_table_of_the_settings_is_read(release, monkeypatch):
    monkeypatch.setenv("NEAR_API_KEY", "placeholder")
    monkeypatch.setenv("CLAIMS_WEBHOOK_SECRET", "whsec_" + "A" * 44)
    written = Path("files/tribunal.toml").read_text(encoding="utf-8")
    with ModelServer(over_http(honest)) as server:
        Path("tribunal.toml").write_text(
            written.replace("https://models.example.org/v1", server.url)
        )
        run = answer("decide files/loan.yaml --panel mixed")["run"]
    assert set(answer(f"show {run}")["models"]) == {"small", "large"}
    assert answer(f"verify {run}")["ok"]
    assert answer("erase --expired --dry-run")
    assert [it.name for it in endpoints(load_settings())] == ["claims"]
