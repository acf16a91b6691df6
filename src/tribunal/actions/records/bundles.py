"""Making the bundle of a stored run, and saying whom this installation trusts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import msgspec

from tribunal.actions.cases.standing import fate_of, not_last_word
from tribunal.actions.installation import Installation
from tribunal.actions.records.log import checkpoint_covering
from tribunal.actions.records.trust import log_settings, read_trust
from tribunal.advice import worded
from tribunal.ledger.bundle import Bundle, Inclusion, write_bundle
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.log_entry import Ended, Opened
from tribunal.ledger.note import to_base64
from tribunal.ledger.trust import Trust
from tribunal.store.anchors import anchors_of
from tribunal.store.cases import case_of
from tribunal.store.checkpoints import CannotSign, current_key, ensure_key
from tribunal.store.database import Unwritable
from tribunal.store.journal import Stored, read_runs
from tribunal.store.log import Log
from tribunal.store.runs import Run, find_run, runs_bound_to
from tribunal.store.statuses import ERASED, UNFINISHED

RELATED = ("signoff", "late_word")
"""The procedures whose runs travel with the run that they are bound to."""
_LONGEST_READ = 2000
"""About the most events that are read from the store at once."""


def main_run(installation: Installation, name: str) -> Run:
    """Return the run that is named, or the one that it travels with."""
    named = find_run(installation.database, name)
    travels = named.parent and named.procedure in RELATED
    return find_run(installation.database, named.parent or "") if travels else named


def make_bundle(installation: Installation, run_id: str, *, openings: bool = False) -> bytes:
    """Return a run's bundle. It shows the store as it is, so an altered run's bundle fails."""
    (bundle,) = bundles_of(installation, [find_run(installation.database, run_id)], openings)
    return write_bundle(as_json(bundle))


def in_reads(runs: Sequence[Run]) -> Iterator[Sequence[Run]]:
    """Yield as many runs at a time as are worth reading together."""
    step = max(1, _LONGEST_READ // max(1, *(it.length for it in runs)))
    return (runs[at : at + step] for at in range(0, len(runs), step))


def bundles_of(
    installation: Installation,
    runs: Sequence[Run],
    openings: bool,
    signed: Checkpoint | None = None,
) -> list[Bundle]:
    """Return some runs' bundles, under one checkpoint. A damaged event in one may not be JSON."""
    database = installation.database
    bound = [
        child
        for child in runs_bound_to(database, [it.id for it in runs])
        if child.procedure in RELATED and child.status not in (*UNFINISHED, ERASED)
    ]
    # Read first and sign after, so that the checkpoint covers whatever was read.
    parts = {it.id: it for it in (*runs, *bound)}
    stored = read_runs(database, parts)
    if signed is None:
        with database.reading() as connection:
            size = Log(connection).size_holding(parts)
        signed = _covering(installation, size, runs[0].id)
    with database.reading() as connection:
        proven = _proven(Log(connection), signed, parts)
    related: dict[str | None, list[Bundle]] = {}
    whole = {it.id: _filled(proven[it.id], it, stored[it.id], openings) for it in parts.values()}
    for child in bound:
        related.setdefault(child.parent, []).append(whole[child.id])
    return [msgspec.structs.replace(whole[it.id], related=related.get(it.id, [])) for it in runs]


def own_trust(installation: Installation, given: Trust | None = None) -> Trust:
    """Trust the installation's keys and the anchors in its settings, unless others are `given`."""
    ensure_key(installation.database, installation.keyring)
    chosen = log_settings(installation)
    named = read_trust((), (w.key for w in chosen.witnesses), (a.root for a in chosen.authorities))
    keys = installation.keyring.verifiers()
    if given is None or given == Trust():
        return replace(named, keys=keys, anchors_optional=True)
    return replace(given, keys=given.keys or keys)


def _covering(installation: Installation, size: int, run_id: str) -> Checkpoint:
    try:
        return checkpoint_covering(installation, size)
    except (CannotSign, Unwritable) as error:
        fix = worded(
            "its ledger can be exported, and verified in",
            command=f"`tribunal export {run_id} --format ledger --out FILE` and "
            "`tribunal verify FILE` check",
        )
        raise CannotSign(f"{error} Until then, {fix} all but the signature.") from None


def _proven(log: Log, signed: Checkpoint, run_ids: Collection[str]) -> dict[str, Bundle]:
    """Return, for each run, a bundle that has only what the log says of it."""
    size = signed.tree.size
    key, note = str(current_key(log, size)), str(signed)
    proofs = {
        run_id: tuple(
            Inclusion(at, entry, tuple(map(to_base64, log.prove_inclusion(at, size))))
            for at, entry in entries
            if isinstance(entry, Opened | Ended) and at < size
        )
        for run_id, entries in log.entries_about(run_ids).items()
    }
    anchors = anchors_of(log, (it[-1].index for it in proofs.values() if it), signed)
    return {
        run_id: Bundle(
            "tribunal-bundle", 1, [], {}, key, note, it, anchors[it[-1].index] if it else ()
        )
        for run_id, it in proofs.items()
    }


def _filled(bundle: Bundle, run: Run, stored: Stored, openings: bool) -> Bundle:
    lines, kept = stored
    if run.status in UNFINISHED:  # Ballots stay sealed, even for someone who asks for openings.
        kept = {seal: item for seal, item in kept.items() if seal.encode() in b"".join(lines[:1])}
    events = list(map(msgspec.Raw, lines))
    return msgspec.structs.replace(bundle, events=events, openings=kept if openings else {})


def as_json(bundle: Bundle) -> Bundle:
    """Quote any event that is no longer JSON, so that a verifier can say which is damaged."""
    events = []
    for line in bundle.lines:
        try:
            msgspec.json.decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            line = msgspec.json.encode(line.decode(errors="replace"))
        events.append(msgspec.Raw(line))
    return msgspec.structs.replace(bundle, events=events, related=[*map(as_json, bundle.related)])


def overtaken(installation: Installation, name: str) -> str | None:
    run = main_run(installation, name)
    if (case := case_of(installation.database, run.id)) is None:
        return None
    return not_last_word(case, run, fate_of(installation.database, case, run))
