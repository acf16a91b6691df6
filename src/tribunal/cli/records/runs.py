"""`tribunal runs` and `tribunal show`."""

from collections.abc import Sequence
from datetime import datetime
from typing import get_args

import click
import msgspec

from tribunal.actions.action import respelt
from tribunal.actions.cases.documents import get_documents
from tribunal.actions.lookup import AboutRun
from tribunal.actions.paging import EVERY
from tribunal.actions.records.runs import Hearing, SearchRuns, get_hearing, search_runs
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.actions.records.summaries import RunSummary
from tribunal.cli.cases.telling import standing_words, tell, tell_results, tell_spans
from tribunal.cli.cases.working import tell_candidates, tell_case
from tribunal.cli.context import acting
from tribunal.cli.output import field, json_option, print_json, say, table
from tribunal.decide.account import Account
from tribunal.decide.events import as_found
from tribunal.decide.finding.questions import candidates
from tribunal.decide.worksheet import Worksheet
from tribunal.hearing.events import Ending

_STATUSES = ["running", "paused", *get_args(Ending), "erased"]


def local_time(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds // 1000):%Y-%m-%d %H:%M}"


def row_of(run: RunSummary) -> dict[str, object]:
    return {
        "run": run.run_id,
        "openedAt": run.opened_at,
        "procedure": run.procedure,
        "pack": run.pack_id if run.paper_id is None else "paper",
        "case": run.paper_id or run.case_id,
        "status": run.status,
        "outcome": run.outcome,
        "parent": run.parent,
        "head": run.head,
        "fate": run.fate,
    }


def print_runs(runs: Sequence[RunSummary], as_json: bool, none: str) -> None:
    rows = [row_of(run) for run in runs]
    if as_json:
        print_json({"runs": rows})
    elif rows:
        headings = ("run", "opened", "procedure", "pack", "case", "status", "outcome", "now")
        for row, run in zip(rows, runs, strict=True):
            row["opened"] = local_time(run.opened_at)
            row["now"] = "waits" if run.waiting else run.fate.state if run.fate else ""
        table(headings, [[row[name] or "" for name in headings] for row in rows])
    else:
        say(none)


@click.command()
@click.option("--pack", help="Only runs under this pack.")
@click.option("--case", help="Only runs of this case.")
@click.option("--status", "statuses", type=click.Choice(_STATUSES), multiple=True)
@click.option("--limit", type=click.IntRange(0, 10**9), default=20, help="How many. 0 lists all.")
@json_option
def runs(
    pack: str | None, case: str | None, statuses: tuple[str, ...], limit: int, as_json: bool
) -> None:
    """List past runs, newest first."""
    request = SearchRuns(pack_id=pack, case_id=case, limit=limit or EVERY)
    found = search_runs(*acting(), request, statuses=statuses).runs
    print_runs(found, as_json, "There are no such runs. `tribunal demo` makes one.")
    if limit and len(found) == limit:
        say(f"These are the newest {limit}. --limit 0 lists all.", err=True)


@click.command()
@click.argument("run_id", metavar="RUN")
@click.option("--openings", is_flag=True, help="Show what documents mask, and seats' sealed words.")
@json_option
def show(run_id: str, openings: bool, as_json: bool) -> None:
    """Explain a hearing: its reasons, its case, each election, and all that has followed."""
    installation, caller = acting()
    past = get_hearing(installation, caller, AboutRun(run_id), openings=openings)
    account = respelt(Account, past.account)
    started = as_found(open_writer(installation, find_hearing(installation, account.run)).entries)
    sheet = Worksheet(started.pack, started.case)
    offered = {name: candidates(sheet, name) for name in account.questions if past.asks}
    if as_json:
        later = {
            "facts": past.facts,
            "sources": account.facts,
            "candidates": offered,
            "signed": past.signed,
            "signedResults": past.signed_results,
            "signedReasons": past.signed_reasons,
            "lateWords": past.late_words,
            "appeals": [run.run_id for run in past.appeals if not run.continued],
            "continuations": [run.run_id for run in past.appeals if run.continued],
            "otherHearings": [run.run_id for run in past.other_hearings],
            "changes": past.changes,
            "fate": past.fate,
        }
        print_json(msgspec.to_builtins(account) | later)
        return
    field("Case", f"{account.case}, under {account.pack}")
    _since(past)
    tell(account, past.changes, settled=bool(past.signed) or past.fate.state == "superseded")
    tell_candidates(sheet, offered)
    whole = get_documents(installation, caller, AboutRun(account.run)).documents if openings else []
    tell_case(sheet, {it.id: it.text for it in whole})
    tell_spans(account)


def _since(past: Hearing) -> None:
    if past.fate.later:
        field("Since", str(past.fate), "yellow")
    if (
        past.fate.later
        or (past.signed and past.fate.state != "stands")
        or past.standing.hearing_id != past.account.run
    ):
        field("Standing", standing_words(past.standing), "yellow")
    if past.unanswered and past.unanswered != past.account.run:
        field("Appeal", f"The next signature also answers {past.unanswered}. Read it first.", "red")
    if signed := past.signed:
        field(
            "Signed",
            f"{signed.outcome}, by {signed.actor} ({signed.role}). {past.signed_reasons}",
            "green",
        )
        tell_results(past.signed_results or {})
        if signed.role_required:
            field("Required", f"The pack has this signed by: {signed.role_required}")
        if signed.departure:
            field("Departs", f"From the pack: {signed.departure}", "yellow")
    for word in past.late_words:
        field("Too late", f"{word.act} by {word.actor}, not applied: {word.text}", "magenta")
    for run in past.appeals:
        field(
            "Continued" if run.continued else "Appealed",
            f"{run.run_id}: {f'its hearing gave {run.outcome}' if run.outcome else run.status}",
        )
    for run in past.other_hearings:
        if run.run_id not in past.account.earlier:
            field("Also heard", f"{run.run_id}: {run.outcome or run.status}", "yellow")
