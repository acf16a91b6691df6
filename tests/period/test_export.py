"""Exporting a period: who may, from which stores, and while other things happen."""

import io
import json
import re
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.batch.tables import column, grant
from tests.period.quarter import DAYS, EVER, Copy, decide, exported, run, set_clock, statuses
from tests.released.answers import unpack
from tests.released.releases import RELEASES
from tests.standing import steps
from tests.support.service import upload
from tests.trust.outsiders import LoopbackWitness, serving
from tests.trust.records import reword
from tests.web.filling import care_case, heard
from tribunal.actions.records import log
from tribunal.actions.records.anchors import anchor
from tribunal.actions.records.period import export, writing
from tribunal.actions.records.trust import LogSettings, Witness, read_trust
from tribunal.actions.records.verify import verify
from tribunal.store import periods


def test_each_kind_of_store_gives_a_bounded_period_and_an_empty_one(
    backend, installation, monkeypatch
):
    assert installation.database
    assert (exported().json("totals.json")["cases"], statuses()[0]) == (0, True)
    # The clock is set back, so that the log is not in the order of time.
    for id, day in enumerate(
        ["2023-01", "2023-02", "2024-02", "2023-03", "2024-09", "2024-03", "2024-10"]
    ):
        set_clock(monkeypatch, f"{day}-01T09:00")
        decide(str(id), "approve")
    for days, cases in (DAYS, ["2", "5"]), (("--since", "2023-06-01", "--until", "2023-06-30"), []):
        assert [it for (it,) in exported(days=days).table("cases.csv", "case")] == cases
        ok, found = statuses()
        assert (ok, found["beginning"], found["end"]) == (True, "passed", "passed")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_store_exports_its_cases_as_they_stand(release, tmp_path, monkeypatch, sqlite):
    unpack(release, tmp_path, monkeypatch)
    rows = exported("--openings").table("cases.csv", "run", "status", "outcome")
    cases = json.loads(run("call", "list_cases", '{"limit": 100}'))["cases"]
    assert cases
    assert sorted(rows) == sorted(
        (it["runId"], re.sub("paused|running", "unfinished", it["status"]), it["outcome"] or "")
        for it in cases
    )
    assert statuses()[0]


def test_results_by_group_span_batches_and_follow_signers(batch, command):
    for name, race, rooms in ("a", "one", [1, 2, 3]), ("b", "one", [4, 5]), ("c", "two", [9] * 4):
        rows = "".join(f"{name}{n},500,{it},{race}\n" for n, it in enumerate(rooms))
        batch(f"id,income,rooms,race\n{rows}", pack=grant())
    batch("id,income,rooms,race\nd,,5,one\n", pack=grant())
    how = "--by", "Ada", "--role", "officer", "--reason", steps.FOUND, "--result", "benefit=300"
    command("sign", *column("run"), "--outcome", "pay", *how)
    package = exported("--openings")
    ((race,),) = package.json("groups.json").values()
    assert [(it["value"], it["results"]) for it in race["groups"]] == [
        ("one", {"benefit": {"cases": 6, "mean": "300"}}),
        ("(small groups)", {}),
    ]
    assert b"$300 (6 cases)" in package.files["report.html"]
    assert package.json("totals.json")["overrides"]["results"] == 1
    assert statuses()[1]["groups"] == "passed"

    batch("id,income,rooms,race,age\na0,500,1,one,47\n", pack=grant())
    assert b'"age":"47"' not in exported().files["records/00001.jsonl"]
    assert b'"age":"47"' in exported("--openings").files["records/00001.jsonl"]
    ok, found = statuses()
    assert (ok, found["groups"]) == (True, "not_checked")


def test_deadlines_are_met_missed_or_overdue(batch, monkeypatch):
    pack = grant(
        "results: [benefit]", "results: [benefit]\nclocks:\n  decide: {days: 10, source: Rule 2}"
    )
    set_clock(monkeypatch, "2024-01-10T12:00")
    batch("id,income,rooms\nprompt,5,1\nlate,,1\nforgotten,,1\n", pack=pack)
    set_clock(monkeypatch, "2024-05-01T12:00")
    how = "--by", "Ada", "--role", "officer", "--reason", steps.FOUND
    run("sign", column("run")[1], "--outcome", "pay", *how)
    package = exported(days=DAYS)
    states = dict(package.table("deadlines.csv", "case", "state"))
    assert states == {"prompt": "met", "late": "missed", "forgotten": "overdue"}
    assert package.json("totals.json")["deadlines"] == {"decide": dict.fromkeys(states.values(), 1)}
    ok, found = statuses()
    assert (ok, found["deadlines"]) == (True, "not_checked")


def test_the_service_exports_overrides_and_appeals_for_overseers(service, api, monkeypatch):
    steps.sign(api, heard(api, care_case()), "approve")
    referred = steps.appeal(api, steps.file(api, "deny", "A"), {"monthly_debt": 900})
    steps.confirm(api, referred, {"monthly_debt": 900})
    steps.appeal(api, steps.file(api, "deny", "B"), {"monthly_debt": 900})
    steps.file(service.holder("agent"), "approve", "B")
    held = decide("V", "deny", "--hold")
    run("intervene", held, "veto", "It is a namesake.", "--by", "Ada", "--target", "deny")
    run("cancel", decide("C", "deny", "--hold"), "--by", "Ada", "--reason", "Withdrawn.")
    while steps.case(api, "V")["status"] == "paused":
        run("resume", held)

    auditor = service.holder("auditor")
    reply = auditor.get("/api/period", params=EVER)
    package = Copy(io.BytesIO(reply.content))
    totals = package.json("totals.json")
    assert totals["statuses"] == {"decided": 4, "referred": 1, "cancelled": 1}
    assert totals["appeals"] == {"changed": 1, "pending": 1}
    assert (totals["overrides"]["outcome"], totals["overrides"]["veto"]) == (1, 1)
    Path("p.zip").write_bytes(reply.content)
    ok, found = statuses()
    assert (ok, found["end"]) == (True, "not_checked")
    assert b"The period was not over" in package.files["report.html"]

    uploaded = auditor.post("/api/verify/file", json={"file": upload("p.zip", reply.content)})
    assert "give its path to the verify command" in uploaded.text
    assert auditor.get("/api/period", params=EVER | {"openings": True}).status_code == 403
    for path in "/api/period", "/period":
        assert service.holder("agent").get(path, params=EVER).status_code == 403
    for limit in "MOST_RUNS", "MOST_BYTES":
        with monkeypatch.context() as patch:
            patch.setattr(export, limit, 3)
            assert "Shorten the period" in auditor.get("/api/period", params=EVER).text
            assert exported().json("totals.json")["cases"] == 6


def test_bad_requests_say_why(command, installation):
    def refusal(since, until, out="p.zip"):
        return command("period", "--since", since, "--until", until, "--out", out, code=2).stderr

    assert installation.database
    later = datetime.now(UTC).date() + timedelta(2)
    assert "before it begins" in refusal("2024-02-01", "2024-01-01")
    assert "has not begun" in refusal(later, later)
    assert "End its name with .zip" in refusal("2024-01-01", "2024-01-01", "p.json")
    assert "Create its folder" in refusal("2024-01-01", "2024-01-01", "no/p.zip")
    exported()
    assert "a period has many" in command("verify", "p.zip", "--head", "0" * 64, code=2).stderr


def meanwhile(monkeypatch, work, step="bounds_of"):
    """Do something after the export has signed the log."""
    real = getattr(periods, step)
    monkeypatch.setattr(periods, step, lambda *given: (work(), real(*given))[1])


def test_what_happens_during_an_export_is_left_for_the_next(installation, monkeypatch):
    assert installation.database
    waiting, held = decide("A", "refer"), decide("B", "deny", "--hold")

    def carry_on():
        run(
            "sign",
            waiting,
            "--outcome=approve",
            "--by=Ada",
            "--role=officer",
            "--reason",
            steps.FOUND,
        )
        run("cancel", held, "--by", "Ada", "--reason", "Withdrawn.")
        decide("A", "deny"), decide("C", "deny")

    meanwhile(monkeypatch, carry_on)
    assert exported().table("cases.csv", "case", "status") == [
        ("A", "referred"),
        ("B", "unfinished"),
    ]
    assert statuses()[0]


@pytest.mark.parametrize("step", ["bounds_of", "edge_at"])
def test_an_erasure_during_an_export_leaves_no_file(installation, monkeypatch, command, step):
    assert installation.database
    gone = decide("A", "approve")
    meanwhile(monkeypatch, lambda: run("erase", gone, "--by=Ada", "--reason=Asked.", "--yes"), step)
    days = "--since", EVER["since"], "--until", EVER["until"]
    assert "Export it again" in command("period", *days, "--out", "p.zip", code=2).stderr
    assert not Path("p.zip").exists()


def test_a_damaged_record_is_exported_and_fails(installation):
    assert installation.database
    damaged, _ = decide("Damaged", "approve"), decide("B", "deny")
    reword(installation, "Damaged", "Altered")
    assert exported().table("cases.csv", "case") == [("B",)]
    assert any(damaged in it.detail for it in verify(None, "p.zip").problems)


def test_a_witness_that_is_named_must_vouch_for_every_record(installation):
    witness = LoopbackWitness(log.verifier_key(installation))
    trust = read_trust([run("key")], [witness.key])
    decide("A", "approve")
    with serving(witness) as url:
        anchor(installation, LogSettings(witnesses=(Witness(url, witness.key),)))
    exported()
    ok, found = statuses(trust)
    assert (ok, found["anchor"]) == (True, "passed")
    decide("B", "approve")
    exported()
    assert statuses(trust)[1]["records"] == "failed"


@pytest.mark.slow
def test_memory_does_not_grow_with_the_cases_and_processes_agree(batch, monkeypatch):
    def peak(work):
        tracemalloc.start()
        try:
            work()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    monkeypatch.setattr(writing, "_CASES_A_FILE", 2)
    monkeypatch.setattr(periods, "_PAGE", 4)
    pack = grant("results:", f"guidance: {'Be fair. ' * 2000}\nresults:")
    days, peaks = ("--since", EVER["since"], "--until", EVER["until"]), []
    for cases in 4, 30:
        batch("id,income\n" + "".join(f"{n},{n}\n" for n in range(cases)), pack=pack)
        peaks or (exported(), statuses())  # What is imported stays.
        peaks.append((peak(lambda: run("period", *days, "--out", "p.zip")), peak(statuses)))
    held = sum(map(len, Copy("p.zip").files.values()))
    assert all(more - few < held / 2 for few, more in zip(*peaks, strict=True)), (peaks, held)
    monkeypatch.setattr("tribunal.actions.cores.usable_cores", lambda: 2)
    assert statuses(every_core=True)[0]
