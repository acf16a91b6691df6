"""Trying a changed pack on the cases in the store. It only reads, and seats no panel."""

import io
from datetime import UTC, date, datetime, time
from typing import Annotated, Literal

from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import OVERSEERS, Download, Name, Request, Upload, action, respelt
from tribunal.actions.batches.attending import read_entries
from tribunal.actions.batches.compare import page_of_changes, write_changes
from tribunal.actions.batches.replies import CaseChange
from tribunal.actions.batches.results import PAGE
from tribunal.actions.batches.stored import MEDIA_TYPES
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import visible_pack
from tribunal.actions.paging import Cursor, PageSize
from tribunal.advice import at_fault, give, hint, option, sentence
from tribunal.decide.account import outline_of, results_of
from tribunal.decide.awards import as_decided
from tribunal.decide.caseload.backtest import Backtest, Backtester, Decided
from tribunal.decide.caseload.report import comparison_page
from tribunal.decide.events import as_found
from tribunal.decide.files.pack_file import read_pack
from tribunal.decide.pack import Pack
from tribunal.decide.signoff import Signed
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import InputError, TribunalError
from tribunal.intake.names import listed, shown
from tribunal.intake.text import decode
from tribunal.intake.tree import parse_tree
from tribunal.store.cases import cases_by_run
from tribunal.store.database import StoreError
from tribunal.store.erasure import RunErased
from tribunal.store.runs import filed_between, subjects_heard
from tribunal.store.standing import Standing

MOST_CASES = 10_000
"""For a request. The command takes any number."""

_DAY_MS = 86_400_000


class TryPack(Request, frozen=True, kw_only=True):
    """The changed pack is named by `packId`, or is sent as `file`."""

    pack_id: Name | None = None
    file: Upload | None = None
    cases_of: (
        Annotated[
            Name, Meta(description="The id of the pack that they were filed under, if other.")
        ]
        | None
    ) = None
    since: Annotated[date, Meta(description="The first day of filing, in UTC.")] | None = None
    until: Annotated[date, Meta(description="The last day.")] | None = None


class ListChanges(TryPack, frozen=True, kw_only=True):
    after: Cursor | None = None
    limit: PageSize = 50


class ExportChanges(TryPack, frozen=True, kw_only=True):
    format: Literal["csv", "xlsx", "jsonl", "html"] = "csv"


class BacktestPage(Backtest, kw_only=True):
    """From the cases as they stand, `a`, to the changed pack, `b`. Only `changes` is paged."""

    changes: list[CaseChange]  # type: ignore[assignment]
    next: str | None


@action("POST /api/backtests", OVERSEERS, changes=False, slow=True)
def backtest(installation: Installation, caller: Caller, request: ListChanges) -> BacktestPage:
    """Try a changed pack on past cases, and show who gains and loses, and by how much.

    Nothing is stored or decided, and no model is called.
    """
    found = _tried(installation, caller, request)
    return respelt(BacktestPage, found, **page_of_changes(found, request.after, request.limit))


@action("POST /api/backtests/changes", OVERSEERS, changes=False, slow=True)
def export_backtest(installation: Installation, caller: Caller, request: ExportChanges) -> Download:
    """Return every case that a changed pack would change, as a table or as one HTML file."""
    found, name = _tried(installation, caller, request), f"backtest.{request.format}"
    if request.format == "html":
        return Download(name, MEDIA_TYPES["html"], comparison_page(found).encode())
    write_changes(name, found, file := io.BytesIO())
    return Download(name, MEDIA_TYPES[request.format], file.getvalue())


def _tried(installation: Installation, caller: Caller, request: TryPack) -> Backtest:
    pack, database = _pack_in(installation, caller, request), installation.database
    subject, since, until = request.cases_of or pack.id, request.since, request.until
    if since and until and until < since:
        raise InputError(f"The period ends on {until}, before it begins on {since}.", field="until")
    period = _start_of(since or date.min), _start_of(until or date.max) + _DAY_MS
    filed = filed_between(database, subject, *period, caller.sees_only)
    if not filed:
        raise _no_cases(installation, subject)
    if len(filed) > MOST_CASES and not caller.local:
        raise InputError(
            f"That is {len(filed):,} cases, and the limit is {MOST_CASES:,}. Shorten the period."
            + hint("An operator can try any number with {}.", "backtest"),
            field="since",
        )
    names = f"the cases of {subject}", f"{pack.id}, version {pack.version}"
    tester = Backtester(Backtest(a=names[0], b=names[1], since=since, until=until), pack)
    for start in range(0, len(filed), PAGE):
        part = filed[start : start + PAGE]
        cases = cases_by_run(database, (case_id for case_id, _ in part))
        for case_id, run_id in (it for it in part if it[1] in cases):
            try:
                tester.add(_as_it_stands(installation, cases[run_id]))
            except RunErased:
                continue
            except StoreError:
                raise
            except TribunalError as error:  # One damaged record must not hold up the rest.
                tester.leave_out(case_id, str(error))
    return tester.close()


def _pack_in(installation: Installation, caller: Caller, request: TryPack) -> Pack:
    if request.pack_id and not request.file:
        return visible_pack(installation, caller, request.pack_id, InputError).pack
    if request.pack_id or not request.file:
        raise InputError("Name the changed pack, or send its file, but not both.", field="packId")
    with at_fault("file"):
        name = request.file.name
        return read_pack(parse_tree(decode(request.file.content, name), name))


def _start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) * 1000


def _no_cases(installation: Installation, subject: str) -> InputError:
    known = subjects_heard(installation.database)
    if subject in known:
        fix = f"Change {option('since')} or {option('until')}."
        return InputError(f"No case of {subject} was filed in that period. {fix}", field="since")
    fix = f" {sentence(give('cases_of'))} to use those of {listed(known)}." * bool(known)
    return InputError(f"No case has been decided under {shown(subject)}.{fix}", field="casesOf")


def _as_it_stands(installation: Installation, case: Standing) -> Decided:
    """With no decision, a case is taken by its last hearing that has an outcome."""
    run = case.hearing if case.decision else [it for it in case.hearings if it.outcome][-1]
    entries = read_entries(installation, run.id)
    started, account = as_found(entries), outline_of(entries)
    signoff = read_entries(installation, case.run.id) if case.run.procedure == "signoff" else ()
    signed: Signed | None = signoff[0].payload if signoff else None
    decided = as_decided(Worksheet(started.pack, started.case), account.outcome, signed)
    heard = run.id, started.pack, decided.case, started.by_rules
    if signed:
        theirs = {it.id: it.value for it in signed.results if it.id in signed.changed}
        results = results_of(started.pack, signed.results)
        return Decided(*heard, signed.outcome, signed.grounds, results, theirs)
    return Decided(*heard, account.outcome or "", account.grounds, account.results, {})
