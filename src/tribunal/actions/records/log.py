"""The signed log: its key, its checkpoints, proofs that it only grew, and its audit."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import MEMBERS, OPERATORS, READERS, Reply, Request, action
from tribunal.actions.installation import Installation
from tribunal.advice import worded
from tribunal.errors import InputError, TribunalError
from tribunal.guard.audit import record_head, record_path, verify_record
from tribunal.ledger.canonical import encode
from tribunal.ledger.checkpoint import Checkpoint, Extension
from tribunal.ledger.file import Malformed
from tribunal.ledger.findings import Finding, Problem, judged, not_checked
from tribunal.ledger.log_entry import GuardHead
from tribunal.ledger.merkle import check_consistency
from tribunal.ledger.note import MAX_NOTE_BYTES, BadSignature, VerifierKey
from tribunal.store import audit, checkpoints
from tribunal.store.database import Unwritable
from tribunal.store.log import GUARD, Log, LogDamaged, enter_guard_head, guard_place


class Inconsistent(TribunalError):
    """The log does not extend a checkpoint."""


def verifier_key(installation: Installation) -> VerifierKey:
    """Return this installation's verifier key, which is made on first use."""
    key = checkpoints.ensure_key(installation.database, installation.keyring)
    return checkpoints.require_signer(installation.keyring, key).verifier


def rotate_key(installation: Installation, origin: str | None = None) -> VerifierKey:
    """Replace the key, and with `origin` the log's name too. Old records verify as before."""
    checkpoints.replace_key(installation.database, installation.keyring, origin)
    return verifier_key(installation)


def checkpoint(installation: Installation) -> Checkpoint:
    """Sign all that the log holds, after entering the head of the guard's chain."""
    with suppress(OSError, Malformed):  # A damaged guard's record must not hold up the rest.
        if guard := record_head(home := installation.settings.home):
            with record_path(home).open("ab") as file:  # Windows cannot sync a file that is read.
                os.fsync(file)  # A power cut must not take back what the log vouches for.
            enter_guard_head(installation.database, record_path(home), *guard)
    return checkpoints.sign_checkpoint(installation.database, installation.keyring)


def checkpoint_covering(installation: Installation, size: int) -> Checkpoint:
    """Sign the log, or where its key is missing, make do with a checkpoint of `size` or more."""
    try:
        return checkpoint(installation)
    except (checkpoints.KeyMissing, Unwritable):
        if last := checkpoints.standing_checkpoint(
            installation.database, installation.keyring, size
        ):
            return last
        raise


def extension_of(installation: Installation, old: Checkpoint) -> Extension:
    """Prove that the log has only grown since an earlier checkpoint, or fail."""
    with installation.database.reading() as connection:
        log = Log(connection)
        if fault := log.departure_from(old.tree):
            if old.origin not in _origins(log):
                fault = (
                    f"it is not the log {old.origin}, or that was deleted and made afresh"
                    + worded(
                        command=". To check someone else's, pass what `tribunal log prove` gives "
                        "them as --proof"
                    )
                )
            raise Inconsistent(f"The log is not consistent with that checkpoint: {fault}.")
    new = checkpoint_covering(installation, old.tree.size)
    with installation.database.reading() as connection:
        proof = Log(connection).prove_consistency(old.tree.size, new.tree.size)
    return Extension(old.tree.size, proof, new)


def check_growth(
    installation: Installation, old: Checkpoint, keys: Sequence[VerifierKey] = ()
) -> Finding:
    """Check this store's log against an earlier checkpoint."""
    try:
        extension = extension_of(installation, old)
    except Inconsistent as error:
        return judged("consistency", [Problem(None, None, "inconsistent", str(error))], "")
    return check_extension(old, extension, keys or installation.keyring.verifiers())


def check_extension(old: Checkpoint, extension: Extension, keys: Sequence[VerifierKey]) -> Finding:
    """Check a proof of consistency. It needs no store."""
    new, faults = extension.checkpoint, []
    for name, signed in (("earlier", old), ("later", new)):
        try:
            if not signed.signer_among(keys):
                faults.append(("untrusted_key", f"no trusted key signed the {name} checkpoint"))
        except BadSignature as error:
            faults.append(("bad_signature", f"in the {name} checkpoint, {error}"))
    if old.origin != new.origin:
        faults.append(("inconsistent", f"{old.origin} and {new.origin} are different logs"))
    elif extension.old_size != old.tree.size:
        faults.append(("inconsistent", f"the proof starts from {extension.old_size} entries"))
    elif not check_consistency(old.tree, extension.proof, new.tree):
        faults.append(("inconsistent", "the later checkpoint does not extend the earlier one"))
    grew = f"the log only grew, from {old.tree.size} entries to {new.tree.size}"
    return judged("consistency", [Problem(None, None, *fault) for fault in faults], grew)


def audit_store(
    installation: Installation,
    keys: Sequence[VerifierKey] = (),
    published: Sequence[Checkpoint] = (),
) -> audit.Audit:
    """Audit every run against the log, trusting `keys` or else this installation's own."""
    keys = keys or installation.keyring.verifiers()
    try:
        with installation.database.reading() as connection:
            key = checkpoints.current_key(Log(connection))
    except LogDamaged:
        key = None  # The audit reports it.
    # These are read before the audit's snapshot, so they cannot be newer than what it sees.
    held = installation.keyring.signed_for(installation.database.name)
    if key and (last := installation.keyring.last_signed(key.name)):
        published = [*published, last]
    with installation.database.reading() as connection:
        report = audit.audit(connection, keys, published)
        if report.findings[0].problems:
            return report
        log = Log(connection)
        heads = [entry for _, entry in log.entries(GUARD) if isinstance(entry, GuardHead)]
        origins, here = _origins(log), guard_place(log, record_path(installation.settings.home))
    if lost := [_lost(path, last) for path, last in held.items() if last.origin not in origins]:
        report.findings[1] = judged("checkpoints", [*lost, *report.findings[1].problems], "")
    moved = [head for head in heads if head.place is None] if here else []
    places = {here, None} if moved and _passes_through(installation, moved[0]) else {here}
    if ours := [head for head in heads if head.place in places]:
        report.findings.append(_guard(installation, ours))
    elif heads:
        why = f"its {len(heads)} heads were entered from elsewhere; run the audit there too"
        report.findings.append(not_checked("guard", why))
    return report


def leaves(installation: Installation) -> Iterator[bytes]:
    """Yield every entry as it is hashed, so that anyone can rebuild the tree."""
    with installation.database.reading() as connection:
        for _, entry in Log(connection).entries():
            yield encode(entry)


def _origins(log: Log) -> set[str]:
    return {key.name for key in checkpoints.adopted_keys(log)}


def _lost(memo: Path, last: Checkpoint) -> Problem:
    detail = (
        f"this store held the log {last.origin}, of {last.tree.size} entries, and has been deleted "
        f"or replaced since. If that was meant, delete {memo}"
    )
    return Problem(None, None, "log_missing", detail)


def _passes_through(installation: Installation, head: GuardHead) -> bool:
    """A head from a store that was moved names no machine, so it is known by its hash alone."""
    with suppress(OSError):
        hashes = verify_record(record_path(installation.settings.home).read_bytes()).hashes
        return hashes[head.length - 1 : head.length] == [head.head]
    return False


def _guard(installation: Installation, heads: Sequence[GuardHead]) -> Finding:
    """Check that the guard's record still leads through every head that the log has of it."""
    path = record_path(installation.settings.home)
    try:
        record = verify_record(path.read_bytes())
    except OSError as error:
        gone = Problem(None, None, "guard_missing", f"{path} cannot be read: {error.strerror}")
        return judged("guard", [gone], "")
    problems = [
        Problem(None, None, "guard_altered", f"its first {it.length} decisions have changed")
        for it in heads
        if record.hashes[it.length - 1 : it.length] != [it.head]
    ]
    problems += record.findings[0].problems
    return judged("guard", problems, f"its record passes through all {len(heads)} logged heads")


class Key(Reply, frozen=True):
    key: str


class SignedLog(Reply, frozen=True):
    origin: str
    size: int
    checkpoint: str
    """The signed note. Keep it somewhere that this installation cannot write to."""


class Prove(Request, frozen=True):
    checkpoint: Annotated[str, Meta(max_length=MAX_NOTE_BYTES)]


class Proof(Reply, frozen=True):
    proof: str


class Audited(Reply, frozen=True):
    ok: bool
    findings: list[Finding]
    repeats: list[list[str]]
    """Groups of runs that each heard the same case afresh."""


@action("GET /api/key", READERS)
def get_key(installation: Installation, caller: Caller, request: Request) -> Key:
    """Return this installation's verifier key. An auditor should also get it by another way."""
    return Key(str(verifier_key(installation)))


@action("GET /api/checkpoint", MEMBERS)
def get_checkpoint(installation: Installation, caller: Caller, request: Request) -> SignedLog:
    """Return a signed checkpoint of all that the log holds now."""
    signed = checkpoint(installation)
    return SignedLog(signed.origin, signed.tree.size, str(signed))


@action("POST /api/checkpoint/prove", MEMBERS, changes=False)
def prove_extension(installation: Installation, caller: Caller, request: Prove) -> Proof:
    """Prove that the log has only grown since an earlier checkpoint."""
    try:
        old = Checkpoint.parse(request.checkpoint.replace("\r\n", "\n").strip() + "\n")
    except Malformed as error:
        raise InputError(f"checkpoint: {error}.", field="checkpoint") from None
    return Proof(str(extension_of(installation, old)))


@action("POST /api/audit", OPERATORS | {"auditor"}, changes=False, slow=True)
def audit_log(
    installation: Installation,
    caller: Caller,
    request: Request,
    *,
    keys: Sequence[VerifierKey] = (),
    published: Sequence[Checkpoint] = (),
) -> Audited:
    """Audit every stored run against the signed log. It takes time in the size of the store."""
    findings, repeats = audit_store(installation, keys, published)
    return Audited(all(it.status != "failed" for it in findings), findings, repeats)
