"""`tribunal erase`."""

import sys

import click

from tribunal.actions import erase as actions
from tribunal.cli.context import open_court
from tribunal.cli.output import json_option, print_json, say, table
from tribunal.errors import InputError

MAX_SHOWN = 50


@click.command()
@click.argument("names", metavar="[RUN]...", nargs=-1)
@click.option("--older-than", "period", metavar="PERIOD", help="Such as 90d, 25mo or 7y.")
@click.option("--expired", is_flag=True, help="Older than `keep` under [retention].")
@click.option("--by", metavar="NAME", default="", help="Your name. It is kept.")
@click.option("--reason", default="", help="Why. It is kept, so leave out the person's details.")
@click.option("--dry-run", is_flag=True, help="Only list what would be erased.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def erase(
    names: list[str],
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
    if bool(names) + (period is not None) + expired != 1:
        raise click.UsageError("Name the runs, or pass either --older-than or --expired.")
    court = open_court()
    if names:
        due = actions.named_runs(court, names)
    else:
        period = actions.retention_period(court) if period is None else period
        due, reason = actions.expired_runs(court, period), reason or f"older than {period}"
    if due:
        shown = actions.describe(court, due[:MAX_SHOWN])
        rows = [(it.id, it.procedure, it.status, it.parent or "") for it in shown]
        table(("run", "procedure", "status", "bound to"), rows, err=True)
    if kept := actions.left_behind(court, due):
        more = f" and {len(kept) - MAX_SHOWN} more" if len(kept) > MAX_SHOWN else ""
        listed = ", ".join(kept[:MAX_SHOWN]) + more
        click.echo(f"These hold the same case, and stay unless you name them: {listed}", err=True)
    count = f"{len(due)} run{'' if len(due) == 1 else 's'}"
    if not dry_run:
        if due:
            actions.check_account(by, reason)
        if due and not yes:
            if not sys.stdin.isatty():
                raise InputError(f"This would erase {count} for good. Pass --yes to go ahead.")
            click.confirm(f"Erase {count} for good?", abort=True, err=True)
        actions.erase_runs(court, due, by=by, reason=reason)
    if as_json:
        print_json({"dryRun": dry_run, "runs": due, "kept": kept})
    else:
        say(f"{'Would erase' if dry_run else 'Erased'} {count}." if due else "Nothing to erase.")
