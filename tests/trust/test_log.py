import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.guard.conftest import Hook, Resident
from tests.page.scenes import denial
from tests.support.needs import ROOT
from tests.support.postgres import cluster_of
from tests.trust.records import bundle_of, file_run, findings, hear, snapshot, sql, stored_bytes
from tribunal.actions.installation import Installation
from tribunal.actions.records import log
from tribunal.actions.records.bundles import make_bundle, own_trust
from tribunal.actions.records.trust import read_keys, read_note
from tribunal.actions.records.verify import verify
from tribunal.errors import InputError
from tribunal.guard import record
from tribunal.guard.audit import record_path
from tribunal.hearing.events import RunCancelled
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.merkle import Frontier
from tribunal.ledger.note import LOG, SignerKey
from tribunal.ledger.trust import Trust
from tribunal.settings import Settings
from tribunal.store.database import StoreError, sqlite_url
from tribunal.store.keyring import Keyring


def entries(installation):
    return [json.loads(leaf) for leaf in log.leaves(installation)]


def faults(installation, **options):
    report = log.audit_store(installation, **options)
    return "\n".join(problem.detail for it in report.findings for problem in it.problems)


def test_a_run_enters_the_log_when_it_opens_and_when_it_ends(backend, installation):
    writer = hear(installation, "Jane Roe", hold=True)
    (opened,) = entries(installation)
    assert (opened["kind"], opened["first"]) == ("opened", writer.entries[0].event.hash)
    writer.submit(RunCancelled("Ada", "Withdrawn."))
    _, ended = entries(installation)
    assert (ended["case"], ended["head"]) == (opened["case"], writer.entries[-1].event.hash)
    assert "Roe" not in str(entries(installation))


def test_a_case_heard_twice_shows_but_an_appeal_does_not_count(backend, installation):
    first, _, again = (
        file_run(installation, "A"),
        file_run(installation, "B"),
        file_run(installation, "A"),
    )
    file_run(installation, "A", parent=first)
    assert log.audit_store(installation).repeats == [[first, again]]


def test_a_case_has_another_digest_under_another_secret(backend, installation):
    file_run(installation, "A")
    sql(installation, "UPDATE log_edge SET secret = ?", bytes(32))
    file_run(installation, "A")
    assert len({entry["case"] for entry in entries(installation)}) == 2


def test_saving_a_run_takes_the_same_few_statements_however_long_the_log(backend, installation):
    counts, statements = set(), []
    file_run(installation)
    listener = sa.Engine, "before_cursor_execute", lambda *call: statements.append(call[2])
    sa.event.listen(*listener)
    try:
        for n in range(70):
            statements.clear()
            file_run(installation, f"case {n}")
            counts.add(len(statements))
    finally:
        sa.event.remove(*listener)
    assert counts == {7}


def test_saving_a_run_loads_no_cryptography():
    code = "import sys, tribunal.store.runs; sys.exit('cryptography' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_printed_entries_give_the_printed_checkpoint(installation, tribunal):
    hear(installation)
    key = tribunal("key").stdout
    signed, edge = Checkpoint.parse(tribunal("log").stdout), Frontier()
    for line in tribunal("log", "entries").stdout.splitlines():
        edge.append(line.encode())
    assert edge.tree() == signed.tree
    assert key == f"{signed.signer_among(read_keys(key, LOG))}\n"


def test_the_key_is_private_and_stays_out_of_the_database(backend, installation):
    log.checkpoint(installation)
    (path,) = installation.keyring.folder.glob("*.key")
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert path.read_bytes().strip()[-40:] not in stored_bytes(installation)
    path.chmod(0o644)
    with pytest.raises(StoreError, match="chmod 600"):
        log.checkpoint(installation)


def test_replacing_the_key_loses_no_record(backend, installation):
    writer = hear(installation)
    old, kept, earlier = (
        log.verifier_key(installation),
        bundle_of(installation, writer),
        log.checkpoint(installation),
    )
    new = log.rotate_key(installation)
    handover = log.checkpoint(installation)
    assert (handover.signer_among([old]), handover.signer_among([new])) == (old, new)
    assert installation.keyring.signer(old) is None
    hear(installation)
    fresh = bundle_of(installation, writer)
    statuses = [findings(b, Trust((key,)))[0].status for b in (kept, fresh) for key in (old, new)]
    assert statuses == ["passed", "failed", "failed", "passed"]
    assert findings(kept, own_trust(installation))[0].status == "passed"
    assert faults(installation, published=[earlier]) == ""


def test_a_lost_key_is_not_quietly_replaced(installation, tribunal):
    writer, lost = hear(installation), log.checkpoint(installation)
    shutil.rmtree(installation.keyring.folder)
    assert "--rotate" in tribunal("key", code=1).stderr
    assert tribunal("key", "--rotate").stdout.startswith(lost.origin)
    assert findings(bundle_of(installation, writer), own_trust(installation))[0].status == "passed"
    assert faults(installation) == ""


def test_a_copy_of_the_database_alone_is_checked_as_far_as_it_was_signed(installation, tribunal):
    Path("old").write_text(str(log.checkpoint(installation)))
    run, key = denial(installation), log.verifier_key(installation)
    log.checkpoint(installation)
    later = denial(installation)
    shutil.rmtree(installation.keyring.folder)
    for trust, status in ((Trust(), "not_checked"), (Trust((key,)), "passed")):
        report = verify(installation, run, trust=trust)
        found = {it.check: it.status for it in report.findings}
        assert (report.ok, found["recount"], found["signature"]) == (True, "passed", status)
    assert not verify(installation, run, trust=Trust((SignerKey(key.name).verifier,))).ok
    assert "from 1 entries to 3" in tribunal("log", "consistency", "old", "--key", key).stdout
    assert ("--key" in faults(installation), faults(installation, keys=[key])) == (True, "")
    assert f"export {later} --format ledger" in tribunal("verify", later, code=1).stderr
    file_run(installation, parent=run, procedure="late_word")
    with pytest.raises(StoreError, match="Restore that folder"):
        make_bundle(installation, run)


def test_a_missing_key_does_not_hide_a_rollback(backend, installation):
    run_id, key = file_run(installation), log.verifier_key(installation)
    log.checkpoint(installation)
    roll_back = snapshot(installation)
    file_run(installation), log.checkpoint(installation)
    roll_back()
    installation.keyring.retire(key)
    with pytest.raises(StoreError, match="rolled back"):
        make_bundle(installation, run_id)


def test_a_store_that_was_deleted_whole_fails_the_audit_wherever_the_home_moves(
    sqlite, installation, tmp_path
):
    file_run(installation)
    published = log.checkpoint(installation)
    with Installation(
        Settings(installation.settings.home, sqlite_url(tmp_path / "second.db"), {}, {})
    ) as second:
        assert log.audit_store(second).findings[2].status == "not_checked"
        log.checkpoint(second)
        assert faults(second) == faults(installation) == ""
    installation.close()
    home = installation.settings.home.rename(tmp_path / "moved")
    with Installation(Settings(home, None, {}, {})) as moved:
        assert faults(moved) == ""
    (home / "tribunal.db").unlink()
    with Installation(Settings(home, None, {}, {})) as afresh:
        assert f"held the log {published.origin}, of 3 entries" in faults(afresh)
        assert f"not the log {published.origin}" in log.check_growth(afresh, published).detail
        file_run(afresh), log.checkpoint(afresh)
        Path(faults(afresh).partition("If that was meant, delete ")[2]).unlink()
        assert faults(afresh) == ""


def test_a_key_slipped_into_the_database_is_not_ours(backend, installation, tmp_path):
    run_id = file_run(installation)
    log.checkpoint(installation)
    ours, installation.keyring = installation.keyring, Keyring(tmp_path / "theirs")
    theirs = log.rotate_key(installation)
    installation.keyring = ours
    assert theirs not in own_trust(installation).keys
    assert "no trusted key signed" in faults(installation)
    for use in (log.verifier_key, lambda installation: make_bundle(installation, run_id)):
        with pytest.raises(StoreError, match="is not in"):
            use(installation)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("DELETE FROM runs WHERE number = 2", "deleted from the store"),
        ("DELETE FROM events WHERE run_number = 2", "lost its events"),
        ("DELETE FROM events WHERE run_number = 2 AND seq > 4", "not the run that the log has"),
        ("UPDATE events SET line = replace(line, 'carried', 'lost')", "altered at event"),
        ("UPDATE events SET line = '7' WHERE seq = 1", "altered at event 1"),
        ("UPDATE runs SET outcome = 'lost'", "listed with a status"),
        ("UPDATE runs SET status = 'erased'", "listed with a status"),
        ("UPDATE runs SET updated_ms = 0", "listed with a status"),
        ("UPDATE runs SET waiting = true", "waits for nobody"),
        ("UPDATE runs SET case_id = 'another'", "its case were changed"),
        ("UPDATE runs SET id = 'run_0' WHERE number = 1", "not in the log"),
        ("INSERT INTO openings VALUES (1, 'seal', '{}')", "does not fit its seal"),
        ("DELETE FROM log_entries WHERE position = 1", "entry 1 is missing"),
        ("DELETE FROM log_entries WHERE position > 2", "do not give its root"),
        ("UPDATE log_entries SET entry = replace(entry, 'toy', 'boy')", "entry 0 was altered"),
        ("UPDATE log_entries SET entry = 'x' WHERE position = 4", "entry 4 is unreadable"),
        ("UPDATE log_entries SET topic = 'guard' WHERE position = 0", "entry 0 was altered"),
        ("DELETE FROM log_edge", "unreadable"),
        ("UPDATE checkpoints SET note = 'x'", "checkpoint is unreadable"),
    ],
)
def test_the_audit_finds_an_edit_of_the_database(backend, installation, edit, words):
    (
        hear(installation, "A"),
        hear(installation, "B"),
        log.checkpoint(installation),
        hear(installation, "C", hold=True),
    )
    assert faults(installation) == ""
    sql(installation, edit)
    assert words in faults(installation)


def test_the_audit_command_says_what_it_found(installation, tribunal):
    run_id = hear(installation).journal.run_id
    assert json.loads(tribunal("log", "audit", "--json").stdout)["ok"]
    sql(installation, "DELETE FROM runs")
    assert run_id in tribunal("log", "audit", code=1).stdout


def test_a_log_that_was_rolled_back_or_forked_fails_and_is_not_signed(
    backend, installation, tribunal
):
    key = str(log.verifier_key(installation))
    file_run(installation)
    roll_back = snapshot(installation)
    file_run(installation)
    tribunal("log", "checkpoint", "--out", "published")
    published = read_note("published", Checkpoint.parse)
    file_run(installation)
    assert "from 5 entries to 7" in tribunal("log", "consistency", "published").stdout

    roll_back()
    assert "rolled back" in tribunal("log", "consistency", "published", code=1).stdout
    assert "rolled back" in faults(installation)
    for _ in range(3):
        file_run(installation)
    assert "rewritten" in log.check_growth(installation, published).detail
    for sign in (log.checkpoint, log.rotate_key):
        with pytest.raises(StoreError, match="will not be signed"):
            sign(installation)
    assert str(log.verifier_key(installation)) == key

    log.rotate_key(installation, "example.org/second")
    assert log.checkpoint(installation).origin == "example.org/second"
    assert faults(installation) == ""
    assert "rewritten since" in faults(installation, published=[published])


def test_a_proof_of_consistency_is_checked_with_no_store(
    installation, tribunal, monkeypatch, tmp_path
):
    file_run(installation)
    key, old = log.verifier_key(installation), log.checkpoint(installation)
    Path("old").write_text(str(old))
    file_run(installation)
    tribunal("log", "prove", "old", "--out", "proof")
    monkeypatch.setenv("TRIBUNAL_HOME", str(tmp_path / "elsewhere"))
    tribunal("log", "consistency", "old", "--proof", "proof", "--key", key)
    assert not (tmp_path / "elsewhere").exists()
    extension = log.extension_of(installation, old)
    cut = extension._replace(proof=extension.proof[::-1])
    assert "does not extend" in log.check_extension(old, cut, [key]).detail
    assert "no trusted key" in log.check_extension(old, extension, []).detail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_keys_and_checkpoints_survive_an_editor(installation, encoding):
    key, signed = log.verifier_key(installation), log.checkpoint(installation)
    for name, text in (("key", f"# Ours\n {key} \n\n"), ("note", f"{signed}\n")):
        Path(name).write_text(text, encoding, newline="\r\n")
    assert (read_keys("key", LOG), read_note("note", Checkpoint.parse)) == ([key], signed)


@pytest.mark.parametrize("given", ["", " ", "missing.txt", "empty"])
def test_what_is_no_key_is_an_error_and_never_means_no_key(given):
    Path("empty").write_text("# Nothing\n")
    with pytest.raises(InputError):
        read_keys(given, LOG)


def test_the_guards_chain_enters_the_log_and_cannot_then_be_cut(backend, installation):
    path = record_path(installation.settings.home)
    path.parent.mkdir(parents=True)
    decision = {
        "format": 1,
        "agent": "test",
        "decision": "allow",
        "rule": "read",
        "reason": "Safe.",
    }
    for _ in range(2):
        record.append(str(path.parent), decision)
        log.checkpoint(installation), log.checkpoint(installation)
    assert [entry["length"] for entry in entries(installation) if entry["kind"] == "guard"] == [
        1,
        2,
    ]
    assert faults(installation) == ""
    path.write_bytes(path.read_bytes().splitlines(keepends=True)[0])
    assert "first 2 decisions have changed" in faults(installation)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"hash": "damaged"}))
    assert log.checkpoint(installation).tree.size == 3


HASTY_RESIDENT = """
import sys
from tribunal.guard import resident

resident.ANCHOR_SECONDS, resident.TICK_SECONDS = 0, 0.02
resident.main(sys.argv[1])
"""


def test_a_guard_in_use_enters_its_chain_again_and_again_unasked(backend, installation):
    folder = record_path(installation.settings.home).parent
    folder.mkdir(parents=True)
    resident, logged = Resident(folder), lambda: [it["length"] for it in entries(installation)]
    with subprocess.Popen([sys.executable, "-c", HASTY_RESIDENT, folder]) as process:
        try:
            resident.until(resident.ids)
            for due in ([1], [1, 2]):
                assert Hook()("pwd") == "allow"
                resident.until(lambda due=due: logged() == due)
        finally:
            process.terminate()
    assert log.audit_store(installation).findings[-1].status == "passed"


WORKER = """
import sys
from tests.trust.records import file_run
from tribunal.actions.records import log
from tribunal.actions.installation import Installation
from tribunal.settings import load_settings

print(flush=True), sys.stdin.read()
with Installation(load_settings()) as installation:
    for n in range(10):
        file_run(installation, str(n))
        sys.stdout.buffer.write(str(log.checkpoint(installation)).encode() + b"\\0")
"""


@pytest.mark.slow
def test_eight_processes_make_one_store_and_never_sign_checkpoints_that_disagree(
    backend, installation
):
    if backend == "postgres":
        url = installation.settings.database_url
        cluster_of(url).admin("DROP SCHEMA public CASCADE", url)
        cluster_of(url).admin("CREATE SCHEMA public AUTHORIZATION tribunal", url)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    workers = [
        subprocess.Popen([sys.executable, "-c", WORKER], cwd=ROOT, **pipes) for _ in range(8)
    ]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.close()
    notes = [note for worker in workers for note in worker.stdout.read().split(b"\0")[:-1]]
    assert [worker.wait() for worker in workers] == [0] * 8
    signed, edge = [Checkpoint.parse(note.decode()) for note in notes], Frontier()
    history = {edge.append(leaf) and edge.tree() for leaf in log.leaves(installation)}
    (key,) = installation.keyring.verifiers()
    assert (len(signed), edge.size) == (80, 161)
    assert all(it.tree in history and it.signer_among([key]) for it in signed)
    assert faults(installation, published=signed) == ""
