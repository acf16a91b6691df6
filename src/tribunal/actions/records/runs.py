"""Finding runs, and reading them."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import (
    MEMBERS,
    READERS,
    AfterSeq,
    Name,
    Reply,
    Request,
    action,
    respelt,
)
from tribunal.actions.cases.appeals import changes_on_appeal
from tribunal.actions.cases.history import history
from tribunal.actions.cases.standing import CaseSummary, case_summary
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import AboutRun, check_after, hidden_among, visible_run
from tribunal.actions.paging import Cursor, PageSize, ShortPageSize, page_of
from tribunal.actions.records.results import Results, results_in
from tribunal.actions.records.stored import open_writer
from tribunal.actions.records.summaries import (
    Cancellation,
    Procedure,
    Progress,
    RunPage,
    RunSummary,
    cancellation_of,
    panel_of,
    progress_of,
    summaries_of,
    summary_of,
)
from tribunal.actions.records.verify import verify_bytes
from tribunal.decide.account import Account, results_of
from tribunal.decide.fate import Fate
from tribunal.decide.files.facts import nested
from tribunal.decide.signoff import Signed
from tribunal.hearing.events import HumanIntervention, Status
from tribunal.ledger.file import join
from tribunal.store import runs as stored
from tribunal.store.journal import StoredJournal
from tribunal.store.runs import Run
from tribunal.store.statuses import ERASED, UNFINISHED


class _Filter(Request, frozen=True, kw_only=True):
    search: Annotated[str, Meta(max_length=200, description="Part of a case's id, or a run's.")] = (
        ""
    )
    pack_id: Name | None = None
    case_id: Name | None = None
    status: Status | None = None
    outcome: Name | None = None
    after: Cursor | None = None


class SearchRuns(_Filter, frozen=True, kw_only=True):
    procedure: Procedure | None = None
    limit: PageSize = 50


class ListRuns(_Filter, frozen=True, kw_only=True):
    limit: ShortPageSize = 20


class ListedRun(Reply, frozen=True):
    run_id: str
    pack_id: str
    mode: str
    status: Progress
    events: int
    recorded: bool
    label: str


class RecordedRun(ListedRun, frozen=True):
    artifact_id: str
    started_at: int
    finished_at: int
    head: str
    verified: bool
    stopped_by: str | None
    auditability: str
    cancellation: Cancellation | None


class Runs(Reply, frozen=True):
    live: list[ListedRun]
    recorded: list[RecordedRun]
    next: str | None


class GetRun(AboutRun, frozen=True):
    after_seq: AfterSeq = -1


class Record(Reply, frozen=True):
    run_id: str
    status: Progress
    run: RunSummary
    results: Results
    events: list[msgspec.Raw]
    cancellation: Cancellation | None


class HearingAccount(Account, kw_only=True):
    """A hearing as it stands."""

    run: str = msgspec.field(name="runId")
    case: str = msgspec.field(name="caseId")
    pack: str = msgspec.field(name="packId")


class Hearing(Reply, frozen=True):
    """A hearing, and all that has been bound to it since."""

    account: HearingAccount
    facts: dict[str, Any]
    """As they are on the record, with each list as a list. No protected fact is among them."""
    signed: Signed | None
    signed_results: Results | None
    """The results of the signed decision, which take the place of the account's."""
    signed_reasons: str | None
    """The signed decision and its reasons, as the letter gives them."""
    late_words: list[HumanIntervention]
    appeals: list[RunSummary]
    """The hearings that follow it. One that is `continued` came of confirmed facts, not appeal."""
    other_hearings: list[RunSummary]
    changes: list[str]
    """If it is an appeal, what differs from the hearing that it reopened."""
    fate: Fate
    standing: CaseSummary
    """What stands for its case now."""
    unanswered: str | None
    """An open appeal that a later filing has overtaken. The case's next signature answers it."""

    @property
    def asks(self) -> bool:
        """Whether a person can now take the case on by confirming facts."""
        closed = self.signed or self.fate.later or self.account.interventions
        return bool(self.account.questions) and not closed


@action("GET /api/search", MEMBERS)
def search_runs(
    installation: Installation, caller: Caller, request: SearchRuns, *, statuses: Sequence[str] = ()
) -> RunPage:
    """List runs, newest first. An agent sees its own."""
    found, more = _matching(installation, caller, request, request.procedure, statuses)
    return RunPage(summaries_of(installation.database, found), more)


@action("GET /api/runs", MEMBERS)
def list_runs(installation: Installation, caller: Caller, request: ListRuns) -> Runs:
    """List hearings as upstream does, verifying each that has ended. `search_runs` is faster."""
    found, more = _matching(installation, caller, request, "decide")
    shown = [run for run in found if run.status != ERASED]
    return Runs(
        [_listed(run) for run in shown if run.status in UNFINISHED],
        [_recorded(installation, run) for run in shown if run.status not in UNFINISHED],
        more,
    )


@action("GET /api/runs/{runId}", READERS)
def get_run(installation: Installation, caller: Caller, request: GetRun) -> Record:
    """Return a run's events, as far as it has got."""
    run, start = visible_run(installation, caller, request.run_id), request.after_seq + 1
    lines = StoredJournal(installation.database, run.id).lines_from(start)
    events = [msgspec.Raw(line) for line in lines[: max(run.length - start, 0)]]
    results, cancelled = results_in(installation.database, run), _cancellation(installation, run)
    return Record(
        run.id,
        progress_of(run.status),
        summary_of(installation.database, run),
        results,
        events,
        cancelled,
    )


@action("GET /api/runs/{runId}/hearing", MEMBERS)
def get_hearing(
    installation: Installation, caller: Caller, request: AboutRun, *, openings: bool = False
) -> Hearing:
    """Explain a hearing: its status, outcome and reasons, each election, and any later sign-off.

    Code writes `reasons`, for the person concerned. `verdict` is the panel's opinion,
    unless `panelSat` is false. `questions` are the facts that a person can confirm.
    Act only on `standing`, when its status is `decided`: a signature or a later hearing may have
    taken this one's place, as `fate` says. Amounts are in `results`, or once it is signed, in
    `signedResults`.
    """
    run = visible_run(installation, caller, request.run_id)
    past = history(installation, run.id, openings=openings)
    hidden = hidden_among(
        installation, caller, {*past.account.earlier, *(it.id for it in past.others)}
    )
    earlier = tuple(id for id in past.account.earlier if id not in hidden)
    return Hearing(
        respelt(HearingAccount, past.account, earlier=earlier),
        nested({it.id: it.value for it in past.started.case.facts}, pack := past.started.pack),
        past.signed,
        results_of(pack, past.signed.results) if past.signed else None,
        past.signed_reasons,
        past.late_words,
        summaries_of(installation.database, past.appeals),
        summaries_of(installation.database, [it for it in past.others if it.id not in hidden]),
        changes_on_appeal(installation, past.account.run),
        past.fate,
        case_summary(past.case),
        past.case.unanswered and past.case.unanswered.id,
    )


def _matching(
    installation: Installation,
    caller: Caller,
    request: SearchRuns | ListRuns,
    procedure: str | None,
    statuses: Sequence[str] = (),
) -> tuple[list[Run], str | None]:
    check_after(installation, caller, request.after)
    found = stored.list_runs(
        installation.database,
        procedure=procedure,
        subject=request.pack_id,
        case_id=request.case_id,
        owner=caller.sees_only,
        outcome=request.outcome,
        statuses=[request.status] if request.status else statuses,
        search=request.search.strip(),
        after=request.after,
        limit=request.limit + 1,
    )
    return page_of(found, request.limit, lambda run: run.id)


def _cancellation(installation: Installation, run: Run) -> Cancellation | None:
    return cancellation_of(
        open_writer(installation, run).entries if run.status == "cancelled" else ()
    )


def _listed(run: Run) -> ListedRun:
    panel = panel_of(run) or ""
    mode = "offline" if panel == "rules" else panel
    opened = datetime.fromtimestamp(run.opened_ms / 1000, UTC).isoformat(timespec="milliseconds")
    label = f"{run.subject} · {mode} · {opened.replace('+00:00', 'Z')}"
    ended = run.status not in UNFINISHED
    return ListedRun(run.id, run.subject, mode, progress_of(run.status), run.length, ended, label)


def _recorded(installation: Installation, run: Run) -> RecordedRun:
    lines = StoredJournal(installation.database, run.id).lines_from(0)
    report = verify_bytes(join(lines), run.head)
    stopped_by = msgspec.json.decode(lines[-1])["payload"]["stoppedBy"] if report.ok else None
    score = f"{report.audit.total}/{report.audit.out_of}" if report.audit else ""
    return RecordedRun(
        **msgspec.structs.asdict(_listed(run)),
        artifact_id=run.id,
        started_at=run.opened_ms,
        finished_at=run.updated_ms,
        head=run.head,
        verified=report.ok,
        stopped_by=stopped_by,
        auditability=score,
        cancellation=_cancellation(installation, run) if report.ok else None,
    )
