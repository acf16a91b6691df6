"""The signed log, the guard's decisions, and erasure."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from tribunal.actions import erase, guard, log
from tribunal.actions.access import Caller
from tribunal.actions.catalog.action import (
    MEMBERS,
    OPERATORS,
    OVERSEERS,
    READERS,
    Reply,
    Request,
    Words,
    action,
)
from tribunal.actions.catalog.lookup import AboutRun, visible_run
from tribunal.actions.catalog.paging import Cursor, PageSize, number_in, page_of
from tribunal.actions.court import Court
from tribunal.errors import InputError
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.file import Malformed
from tribunal.ledger.findings import Finding
from tribunal.ledger.note import MAX_NOTE_BYTES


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


class ListDecisions(Request, frozen=True):
    decision: Literal["allow", "ask", "deny", "none"] | None = None
    after: Cursor | None = None
    limit: PageSize = 50


class Decisions(Reply, frozen=True):
    decisions: list[dict[str, Any]]
    next: str | None


class Erase(AboutRun, frozen=True):
    reason: Words


class Erased(Reply, frozen=True):
    erased: list[str]
    kept: list[str]
    """The other runs of the same case."""


@action("GET /api/key", READERS)
def get_key(court: Court, caller: Caller, request: Request) -> Key:
    """Return this installation's verifier key. An auditor should also get it by another way."""
    return Key(str(log.verifier_key(court)))


@action("GET /api/checkpoint", MEMBERS)
def get_checkpoint(court: Court, caller: Caller, request: Request) -> SignedLog:
    """Return a signed checkpoint of all that the log holds now."""
    signed = log.checkpoint(court)
    return SignedLog(signed.origin, signed.tree.size, str(signed))


@action("POST /api/checkpoint/prove", MEMBERS, changes=False)
def prove_extension(court: Court, caller: Caller, request: Prove) -> Proof:
    """Prove that the log has only grown since an earlier checkpoint."""
    try:
        old = Checkpoint.parse(request.checkpoint.replace("\r\n", "\n").strip() + "\n")
    except Malformed as error:
        raise InputError(f"checkpoint: {error}.") from None
    return Proof(str(log.prove_extension(court, old)))


@action("POST /api/audit", OPERATORS | {"auditor"}, changes=False, slow=True)
def audit_log(court: Court, caller: Caller, request: Request) -> Audited:
    """Audit every stored run against the signed log. It takes time in the size of the store."""
    findings, repeats = log.audit_store(court)
    return Audited(all(it.status != "failed" for it in findings), findings, repeats)


@action("GET /api/guard/decisions", OVERSEERS)
def list_guard_decisions(court: Court, caller: Caller, request: ListDecisions) -> Decisions:
    """List the guard's decisions on this machine, newest first.

    One that the judges made has their `votes`, if its hearing is on the same page and recounts.
    """
    before = number_in(request.after) if request.after else None
    found = guard.recent_decisions(request.limit + 1, request.decision, before)[::-1]
    decisions, more = page_of(found, request.limit, lambda it: it["seq"])
    return Decisions(decisions, more)


@action("POST /api/runs/{runId}/erase", OPERATORS, slow=True)
def erase_run(court: Court, caller: Caller, request: Erase) -> Erased:
    """Remove a run's content for good, with its sign-offs and appeals."""
    run = visible_run(court, caller, request.run_id, even_erased=True)
    run_ids = erase.named_runs(court, [run.id])
    kept = erase.left_behind(court, run_ids)
    erase.erase_runs(court, run_ids, by=caller.name, reason=request.reason)
    return Erased(run_ids, kept)
