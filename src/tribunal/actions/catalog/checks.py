"""Verifying a stored run or an uploaded record, and altered copies of either."""

from typing import Annotated

import msgspec
from msgspec import Meta

from tribunal.actions import verify as verifying
from tribunal.actions.access import Caller
from tribunal.actions.catalog.action import (
    READERS,
    Ledger,
    Name,
    Reply,
    Request,
    Seq,
    Upload,
    action,
)
from tribunal.actions.catalog.lookup import AboutRun, visible_run
from tribunal.actions.catalog.wording import for_requests
from tribunal.actions.court import Court
from tribunal.actions.forgery import forge
from tribunal.actions.verify import Report, Substance
from tribunal.decide.page.file import SUFFIXES
from tribunal.errors import InputError
from tribunal.ledger.file import Malformed
from tribunal.ledger.findings import Finding, Problem
from tribunal.ledger.note import VerifierKey
from tribunal.ledger.scorecard import Item, Scorecard
from tribunal.ledger.trust import Trust
from tribunal.store.runs import StoredJournal

Head = Annotated[Name, Meta(description="A head that was published, to check the ledger by.")]
Rehash = Annotated[bool, Meta(description="Hash the chain afresh, as a forger would.")]


class _Trusting(Request, frozen=True, kw_only=True):
    head: Head | None = None
    key: Annotated[str, Meta(max_length=1000, description="A verifier key.")] | None = None


class Verify(_Trusting, frozen=True, kw_only=True):
    """Give `events`, which is a ledger, or `runId`."""

    events: Ledger = msgspec.field(default_factory=lambda: msgspec.Raw(b"null"))
    run_id: Name | None = None


class VerifyFile(_Trusting, frozen=True, kw_only=True):
    file: Upload


class Tamper(AboutRun, frozen=True):
    seq: Seq | None = None
    rehash: Rehash = False
    head: Head | None = None


class TamperFile(Request, frozen=True):
    file: Upload
    seq: Seq | None = None
    rehash: Rehash = False
    head: Head | None = None


class Checked(Reply, frozen=True):
    """`ok` means that no check failed. The findings say which could not be made."""

    ok: bool
    events: int
    head: str | None
    problems: list[Problem]
    answer_consistent: bool


class Scored(Reply, frozen=True):
    run_id: str | None
    items: tuple[Item, ...]
    total: int
    out_of: int


class Verified(Reply, frozen=True):
    verify: Checked
    audit: Scored | None
    baseline: Scored | None
    findings: list[Finding]
    substance: Substance | None
    limits: list[str]
    """What this result does not prove."""


class Tampered(Verified, frozen=True):
    tampered_seq: int
    kind: str
    change: str


@action("POST /api/verify", READERS, changes=False)
def verify_run(court: Court, caller: Caller, request: Verify) -> Verified:
    """Check a ledger or a stored run, and recount it. A bad ledger is a result, not an error."""
    if (events := bytes(request.events)) != b"null":
        if not events.startswith(b"["):
            raise InputError("events must be an array: the ledger.")
        return _verified(verifying.verify_bytes(events, request.head, _trust(request)))
    if request.run_id is None:
        raise InputError("Give events or runId.")
    run = visible_run(court, caller, request.run_id)
    return _verified(verifying.verify_stored(court, run.id, request.head, _trust(request)))


@action("POST /api/verify/file", READERS, changes=False, upload=True)
def verify_file(court: Court, caller: Caller, request: VerifyFile) -> Verified:
    """Check a ledger, a bundle, a record's page or the guard's record. Nothing is stored."""
    file = request.file
    as_page = file.name.lower().endswith(SUFFIXES)
    report = verifying.verify_bytes(file.content, request.head, _trust(request), as_page=as_page)
    return _verified(report)


@action("GET /api/runs/{runId}/tampered", READERS)
def tamper_run(court: Court, caller: Caller, request: Tamper) -> Tampered:
    """Alter one event in a copy of a run, and verify the copy."""
    run = visible_run(court, caller, request.run_id)
    return _tampered(StoredJournal(court.database, run.id).lines_from(0), request)


@action("POST /api/verify/tampered", READERS, changes=False, upload=True)
def tamper_file(court: Court, caller: Caller, request: TamperFile) -> Tampered:
    """Alter one event in a copy of a file's ledger, and verify the copy."""
    return _tampered(verifying.ledger_in(request.file.content), request)


def _tampered(lines: list[bytes], request: Tamper | TamperFile) -> Tampered:
    forgery = forge(lines, request.seq, rehashed=request.rehash)
    found = msgspec.structs.asdict(_verified(verifying.verify_bytes(forgery.ledger, request.head)))
    return Tampered(**found, tampered_seq=forgery.seq, kind=forgery.kind, change=forgery.change)


def _trust(request: _Trusting) -> Trust:
    try:
        return Trust((VerifierKey.parse(request.key.strip()),) if request.key else ())
    except Malformed as error:
        raise InputError(f"key: {error}.") from None


def _verified(report: Report) -> Verified:
    consistent = all(problem.reason != "answer_mismatch" for problem in report.problems)
    return Verified(
        Checked(report.ok, report.events, report.head, report.problems, consistent),
        _scored(report.run, report.audit),
        _scored("single-model baseline", report.baseline),
        [_advising(it) for it in report.findings],
        report.substance,
        report.limits,
    )


def _advising(finding: Finding) -> Finding:
    if finding.status != "not_checked":
        return finding
    return msgspec.structs.replace(finding, detail=for_requests(finding.detail))


def _scored(name: str | None, card: Scorecard | None) -> Scored | None:
    return Scored(name, card.items, card.total, card.out_of) if card else None
