"""`tribunal batches`, `report` and `compare`."""

from datetime import datetime
from pathlib import Path

import click

from tribunal.actions.action import OPERATORS, respelt
from tribunal.actions.batches import backtests
from tribunal.actions.batches.compare import CompareBatches, compare_batches, write_changes
from tribunal.actions.batches.results import write_results
from tribunal.actions.batches.setup import setup_of
from tribunal.actions.batches.stored import (
    ListBatches,
    SumUp,
    export_batch_report,
    get_batch,
    get_batch_summary,
    list_batches,
)
from tribunal.actions.lookup import visible_batch
from tribunal.actions.paging import EVERY
from tribunal.cli.batches.output import (
    check_page_name,
    print_summary,
    progress_json,
    reference_group_option,
)
from tribunal.cli.context import acting
from tribunal.cli.output import field, json_option, print_json, say, table, tally
from tribunal.cli.records.runs import local_time
from tribunal.decide.caseload.backtest import Backtest
from tribunal.decide.caseload.comparison import Change, Comparison
from tribunal.decide.caseload.report import comparison_page
from tribunal.intake.names import counted
from tribunal.intake.output import write_file
from tribunal.intake.results import is_table
from tribunal.store.batches import find_batch, remove_batch

SHOWN_CHANGES = 20

_FILE = click.Path(path_type=Path)
_DAY = click.DateTime(["%Y-%m-%d"])
_SUFFIXES = ".html, .csv, .tsv, .xlsx or .jsonl"


@click.command()
@click.option("--limit", type=click.IntRange(1, 10_000), default=20, help="How many to list.")
@click.option("--remove", metavar="BATCH", help="Delete a batch. Its runs stay, and stay decided.")
@json_option
def batches(limit: int, remove: str | None, as_json: bool) -> None:
    """List past batches, newest first."""
    installation, caller = acting(OPERATORS)
    if remove is not None:
        remove_batch(installation.database, gone := find_batch(installation.database, remove).id)
        print_json({"removed": gone}) if as_json else say(f"Removed {gone}. Its runs are kept.")
        return
    found = list_batches(installation, caller, ListBatches(limit=limit)).batches
    rows = [
        (
            *(it.batch_id, local_time(it.opened_at)),
            *(it.name, f"{it.pack_id} {it.pack_version}", it.panel, it.status),
            f"{it.done:,}/{it.rows:,}",
            it.error or tally(it.outcomes | ({"errors": it.errors} if it.errors else {})),
        )
        for it in found
    ]
    if as_json:
        print_json({"batches": [*map(progress_json, found)]})
    elif rows:
        table(("batch", "opened", "table", "pack", "panel", "status", "rows", "outcomes"), rows)
    else:
        say("There are no batches yet. `tribunal batch` decides a table.")


@click.command()
@click.argument("name", metavar="BATCH")
@click.option(
    "--out", type=_FILE, help="The report as .html, or the results as .csv, .xlsx or .jsonl."
)
@reference_group_option
@json_option
def report(name: str, out: Path | None, reference_groups: dict[str, str], as_json: bool) -> None:
    """Sum a batch up. With --out, write its report with charts, or its results as they stand."""
    installation, caller = acting(OPERATORS)
    batch = visible_batch(installation, caller, name)
    asked = installation, caller, SumUp(batch.id, reference_groups)
    if out and is_table(out):
        write_results(installation, batch, out)
    elif out:
        check_page_name(out, _SUFFIXES)
        write_file(out, export_batch_report(*asked).content)
    if as_json:
        print_json(get_batch_summary(*asked))
    elif out:
        say(f"Wrote {out}", err=True)
    else:
        print_summary(setup_of(batch), get_batch(*asked), get_batch_summary(*asked))


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--out", type=_FILE, help="Every change, as .html, .csv, .xlsx or .jsonl.")
@json_option
def compare(a: str, b: str, out: Path | None, as_json: bool) -> None:
    """Show which cases change from A to B, and why. Each is a batch's id or a file of results.

    To try a policy before adopting it, compare with the results of `tribunal batch --trial`.
    """
    _check_name(out)
    found = compare_batches(*acting(OPERATORS), CompareBatches(a, b, limit=EVERY))
    _conclude(found, Comparison, out, as_json)


@click.command()
@click.argument("pack_id", metavar="PACK")
@click.option("--cases-of", metavar="ID", help="The pack they were filed under, if its id differs.")
@click.option("--since", type=_DAY, metavar="DAY", help="The first day of filing, in UTC.")
@click.option("--until", type=_DAY, metavar="DAY", help="The last day, such as 2026-03-31.")
@click.option("--out", type=_FILE, help="Every change, as .html, .csv, .xlsx or .jsonl.")
@json_option
def backtest(
    pack_id: str,
    cases_of: str | None,
    since: datetime | None,
    until: datetime | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Try a changed pack on past cases, however they were filed, and see who gains and loses.

    Nothing is stored or decided, and no model is called. A case that needs a new judgement shows
    as referred.
    """
    first, last = (it.date() if it else None for it in (since, until))
    request = backtests.ListChanges(
        pack_id=pack_id, cases_of=cases_of, since=first, until=last, limit=EVERY
    )
    _check_name(out)
    found = backtests.backtest(*acting(), request)
    _conclude(found, Backtest, out, as_json)


def _check_name(out: Path | None) -> None:
    if out and not is_table(out):
        check_page_name(out, _SUFFIXES)


def _conclude(reply: Comparison, plain: type[Comparison], out: Path | None, as_json: bool) -> None:
    """The command's JSON has the names of `plain`, and not the service's."""
    fields = {name: getattr(reply, name) for name in plain.__struct_fields__}
    comparison = plain(**fields)
    comparison.changes = [respelt(Change, it) for it in reply.changes]
    if out and is_table(out):
        write_changes(out, comparison)
    elif out:
        write_file(out, comparison_page(comparison).encode())
    print_json(comparison) if as_json else _print_comparison(comparison)
    if out:
        say(f"Wrote {out}", err=True)


def _print_comparison(it: Comparison) -> None:
    rows = [(c.id, c.before, c.after, "; ".join(c.why)) for c in it.changes[:SHOWN_CHANGES]]
    if rows:
        table(("case", "before", "after", "why"), rows)
        if more := len(it.changes) - len(rows):
            say(f"There are {more:,} more. --out or --json gives them all.")
        say()
    moves = ", ".join(f"{move.cases:,} from {move.before} to {move.after}" for move in it.moves)
    field(
        "Changed", f"{it.changed:,} of {it.compared:,} outcomes" + (f": {moves}" if moves else "")
    )
    if it.results:
        field("Results", f"{it.other_results:,} more keep their outcome, with another result")
    if it.other_grounds:
        field("Grounds", f"{it.other_grounds:,} more keep their outcome, on other grounds")
    for shift in it.results:
        lines = [
            f"{way.name} in {counted(way.cases, 'case')}{way.sizes and ': '}{way.sizes}"
            for way in shift.ways()
        ]
        field(
            shift.id, "\n".join([*lines, shift.in_all()] if lines else ["the same in every case"])
        )
    if left := it.left_out():
        field("Left out", "\n".join(left), "yellow")
    if it.differences:
        field("Differences", "\n".join(it.differences))
    field("Method", "\n".join(it.method()))
