"""Proof, for someone with no access to the log, of a study's steps and of their order."""

from typing import Literal

from msgspec import Struct

from tribunal.ledger.canonical import encode
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.event import Count
from tribunal.ledger.file import Malformed
from tribunal.ledger.log_entry import StudyStep
from tribunal.ledger.merkle import check_inclusion
from tribunal.ledger.note import BadSignature, VerifierKey, from_base64, to_base64
from tribunal.store.checkpoints import current_key
from tribunal.store.log import Log
from tribunal.store.registrations import Step, disorder, steps_by_study


class Included(Struct, frozen=True, forbid_unknown_fields=True):
    index: Count
    entry: StudyStep
    proof: tuple[str, ...]


class Proof(Struct, frozen=True, forbid_unknown_fields=True):
    """Steps are numbered, so none can be left out but the last ones."""

    format: Literal[1]
    key: str
    checkpoint: str
    inclusion: tuple[Included, ...]


def prove(log: Log, signed: Checkpoint, study: str) -> Proof:
    size = signed.tree.size
    inclusion = tuple(
        Included(at, entry, tuple(map(to_base64, log.prove_inclusion(at, size))))
        for at, entry in steps_by_study(log).get(study, ())
        if at < size
    )
    return Proof(1, str(current_key(log, size)), str(signed), inclusion)


def proven_steps(proof: Proof, study: str | None) -> tuple[list[Step], Checkpoint]:
    """Check all but whose key it is. Raise `Malformed` or `BadSignature`."""
    signed = Checkpoint.parse(proof.checkpoint)
    if not signed.signer_among([VerifierKey.parse(proof.key)]):
        raise BadSignature("the checkpoint is not signed by the key that the proof names")
    for it in proof.inclusion:
        path = [from_base64(hash) for hash in it.proof]
        if not check_inclusion(encode(it.entry), it.index, path, signed.tree):
            raise BadSignature(f"the signed log does not hold this entry at {it.index}")
    steps = sorted((Step(it.index, it.entry) for it in proof.inclusion), key=lambda it: it.position)
    if {it.entry.study for it in steps} != {study}:
        raise Malformed("its entries are not this study's")
    if fault := next(disorder([it.entry for it in steps]), None):
        raise Malformed(fault)
    return steps, signed
