"""Upgrading a store in which each filing stood by itself."""

from importlib import import_module
from itertools import count

import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from tests.released.answers import answer, printed, unpack
from tests.released.releases import RELEASES
from tests.standing.steps import FOUND
from tests.support.docket import docket
from tests.support.service import LENDING
from tribunal.actions.access import credentials
from tribunal.store.case_lists import list_cases

INSERT = """
    INSERT INTO runs (id, procedure, subject, case_id, parent, panel, status, outcome, owner,
        waiting, head, length, opened_ms, updated_ms)
    VALUES (:id, :procedure, 'p', :case, :parent, '', :status, :outcome, :owner,
        :waiting, '', 1, 1, 1)
"""
UNNAMED = "case-0123456789ab"


def upgraded(installation, case, history, agent):
    """Store runs, each written as `outcome[<parent][:sign|agent|erased]`, and upgrade them."""
    with installation.database.writing() as connection:
        for table in ("additions", "originals", "desk_notes", "particulars"):
            connection.execute(sa.text(f"DROP TABLE {table}"))
        for column in ("scope", "doubted", "aside"):
            connection.execute(sa.text(f"ALTER TABLE runs DROP COLUMN {column}"))
        for n, written in zip(count(1), history.split()):
            written, _, kind = written.partition(":")
            outcome, _, parent = written.partition("<")
            row = {"id": f"run_{n}", "parent": f"run_{parent}" if parent else None, "case": case}
            row |= {"procedure": "signoff" if kind == "sign" else "decide", "outcome": outcome}
            row |= {"status": "referred" if outcome == "refer" else "decided"}
            row |= {"waiting": outcome == "refer", "owner": agent if kind == "agent" else None}
            row |= {"status": "erased", "outcome": None, "case": ""} if kind == "erased" else {}
            connection.execute(sa.text(INSERT), row)
        with Operations.context(MigrationContext.configure(connection)):
            import_module("tribunal.store.migrations.versions.5_cases").upgrade()


@pytest.mark.parametrize(
    ("case", "history", "decisions", "waiting"),
    [
        ("a", "refer approve", [2], []),
        ("a", "deny deny", [2], []),
        ("a", "deny approve<1", [2], []),
        ("a", "deny refer", [], [2]),
        ("a", "deny approve", [], [2]),
        ("a", "refer approve deny<1:sign", [], [2]),
        ("a", "refer deny<1:sign refer approve<3:sign", [], [3]),
        ("a", "refer approve<1:sign refer", [2], [3]),
        ("a", "deny approve<1:erased", [], [1]),
        ("a", "refer approve<1:erased deny<1:sign", [3], []),
        ("a", "deny approve:agent", [2, 1], []),
        (UNNAMED, "refer refer deny<1:sign approve", [4, 3], [2]),
    ],
)
def test_what_stands_afterwards(backend, installation, case, history, decisions, waiting):
    secret = credentials.issue(installation, "the tests", "Loans", "agent").secret
    upgraded(installation, case, history, credentials.identify(installation, secret).owner)
    found = list_cases(installation.database, status="decided", limit=9)
    assert [it.run.id for it in found] == [f"run_{n}" for n in decisions]
    assert [it.id for it in docket(installation.database)] == [f"run_{n}" for n in waiting]


def test_the_first_releases_case_with_two_final_decisions_is_settled_by_a_signature(
    sqlite, tmp_path, monkeypatch
):
    unpack(RELEASES[0], tmp_path, monkeypatch)
    case = answer(f"case show A-1 --pack {LENDING}")
    assert {it["outcome"] for it in case["history"] if it["status"] == "decided"} >= {
        "approve",
        "deny",
    }
    assert case["status"] == "awaiting_signoff"
    assert [it["run"] for it in answer("docket")["runs"] if it["case"] == "A-1"] == [case["run"]]
    printed("sign", case["run"], "--outcome=approve", "--by=Dana", "--role=lead", "--reason", FOUND)
    case = answer(f"case show A-1 --pack {LENDING}")
    assert (case["status"], case["outcome"], case["signed"]) == ("decided", "approve", True)
    assert answer(f"verify {case['hearing']}")["ok"]
    assert answer("log audit")["ok"]
