"""`tribunal erase`."""

import shlex
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import click

from tribunal.actions.action import OPERATORS
from tribunal.actions.installation import Installation
from tribunal.actions.records import erase as actions
from tribunal.cli.context import acting
from tribunal.cli.output import json_option, print_json, say, table, warn
from tribunal.errors import InputError

MAX_SHOWN = 50


@click.command()
@click.argument("names", metavar="[RUN]...", nargs=-1)
@click.option(
    "--case",
    "case_ids",
    metavar="ID",
    multiple=True,
    help="All that has this case id, under any pack.",
)
@click.option("--older-than", "period", metavar="PERIOD", help="Such as 90d, 25mo or 7y.")
@click.option("--expired", is_flag=True, help="Older than `keep` under [retention].")
@click.option("--by", metavar="NAME", default="", help="Your name. It is kept.")
@click.option("--reason", default="", help="Why. It is kept, so leave out the person's details.")
@click.option("--dry-run", is_flag=True, help="Only list what would be erased.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def erase(
    names: list[str],
    case_ids: Collection[str],
    period: str | None,
    expired: bool,
    by: str,
    reason: str,
    dry_run: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Remove the content of runs for good, with their appeals and sign-offs.

    Erasing by age spares a case that is unfinished or waits for a person.
    """
    if bool(names) + bool(case_ids) + (period is not None) + expired != 1:
        raise click.UsageError("Name the runs, or pass one of --case, --older-than and --expired.")
    installation, caller = acting(OPERATORS)
    caller = replace(caller, name=by or (caller.name if caller.digest else ""))
    if names or case_ids:
        due = actions.select(installation, names, case_ids)
    else:
        period = actions.retention_period(installation) if period is None else period
        due, reason = actions.select_expired(installation, period), reason or f"older than {period}"
    runs, batches = actions.left_behind(installation, due.runs), sorted(due.rows.kept)
    _list(installation, due)
    asks = not (dry_run or yes) and sys.stdin.isatty()
    if runs or batches:
        _list_kept(installation, runs, batches)
        ids = sorted(actions.case_ids_of(installation, due.runs)) if names else []
        if ids and asks and click.confirm("Erase those too?", err=True):
            due = actions.select(installation, due.runs, ids)
        elif ids:
            whole = " ".join(f"--case {shlex.quote(it)}" for it in ids[:MAX_SHOWN])
            say(f"To erase those too, pass {whole} in place of the runs.", err=True)
    count, copies = _counted(due), list[Path]()
    if not dry_run:
        if count:
            actions.check_account(caller.name, reason)
        if count and asks:
            click.confirm(f"Erase {count} for good?", abort=True, err=True)
        elif count and not yes:
            raise InputError(f"This would erase {count} for good. Pass --yes to go ahead.")
        request = actions.EraseSelection(due, reason)
        erased = actions.erase_run(installation, caller, request, on_copy=copies.append)
        runs, batches = erased.kept, erased.kept_batches
    for path in copies:
        warn(f"{path} may hold a copy. It is in use, or is not Tribunal's to remove.")
    if as_json:
        gone = {"dryRun": dry_run, "runs": due.runs, "batches": sorted(due.rows.going)}
        print_json(gone | {"kept": runs, "keptBatches": batches, "keptFiles": [*map(str, copies)]})
    else:
        say(f"{'Would erase' if dry_run else 'Erased'} {count}." if count else "Nothing to erase.")


def _list(installation: Installation, selection: actions.Selection) -> None:
    due, rows = selection
    if due:
        shown = actions.describe(installation, due[:MAX_SHOWN])
        cells = [(it.id, it.procedure, it.subject, it.status, it.parent or "") for it in shown]
        table(("run", "procedure", "pack", "status", "bound to"), cells, err=True)
    if rows.going:
        say(f"Rows that have no run go from: {_some(sorted(rows.going))}", err=True)


def _list_kept(installation: Installation, kept: list[str], batches: list[str]) -> None:
    runs = [f"{it.id} ({it.subject})" for it in actions.describe(installation, kept[:MAX_SHOWN])]
    listed = _some([*runs, *kept[MAX_SHOWN:], *batches])
    say(f"These have the same case id, and stay: {listed}", "yellow", err=True)


def _some(items: list[str]) -> str:
    more = f" and {len(items) - MAX_SHOWN} more" if len(items) > MAX_SHOWN else ""
    return ", ".join(items[:MAX_SHOWN]) + more


def _counted(selection: actions.Selection) -> str:
    due, rows = selection
    runs = f"{len(due)} run{'s' * (len(due) != 1)}"
    batches = f"the rows in {len(rows.going)} batch{'es' * (len(rows.going) != 1)}"
    return " and ".join([runs] * bool(due) + [batches] * bool(rows.going))
