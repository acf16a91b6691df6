"""Telling a person what a batch would do, and what it came to."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click
import msgspec

from tribunal.actions.batches.deciding import Forecast
from tribunal.actions.batches.progress import Progress
from tribunal.actions.batches.setup import Setup
from tribunal.actions.cases.estimate import Estimate
from tribunal.cli.cases.telling import spending
from tribunal.cli.context import pairs
from tribunal.cli.output import field, say, table, tally
from tribunal.decide.account import RULES_LABEL
from tribunal.decide.caseload.summary import Summary, agreement
from tribunal.errors import InputError
from tribunal.hearing.budget import Usage
from tribunal.intake.names import counted
from tribunal.intake.tables import Survey

reference_group_option = click.option(
    "--reference-group",
    "reference_groups",
    metavar="FACT=GROUP",
    multiple=True,
    callback=lambda _, __, given: pairs("--reference-group", given),
    help="The group that impact ratios are measured against. By default, that of the highest rate.",
)


def check_page_name(path: Path, suffixes: str = ".html") -> None:
    """Refuse a name that promises another format, as .pdf does."""
    if path.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(f"{path}: that format is not written. End the name in {suffixes}.")


def progress_json(it: Progress) -> dict[str, Any]:
    """The command's JSON has shorter names than the service's, and no null for an error."""
    fields = msgspec.to_builtins(it) | {"error": it.error or ""}
    return {name.removesuffix("Id"): value for name, value in fields.items()}


def print_estimate(it: Estimate | None) -> None:
    if it:
        price = "at a price that is not known" if it.cost_usd is None else f"${it.cost_usd:,.2f}"
        tokens = f"{it.tokens_in:,} tokens in and {it.tokens_out:,} out"
        field("Estimate", f"about {it.calls:,} calls, {tokens}, {price}", err=True)


def print_survey(it: Survey | None) -> None:
    if it and it.skipped:
        field("Skipped", str(it))
    if it and it.inferred:
        field("Inferred", "\n".join(it.inferred))
    if it and it.notes:
        field("Filled in", "\n".join(it.notes))


def print_forecast(it: Forecast) -> None:
    for error in it.problems:
        field("Error", error, "red")
    print_survey(it.table)
    print_estimate(it.estimate)
    counts = {
        "To decide": it.to_decide,
        "Already decided": it.decided_before,
        "Half heard": it.unfinished,
        "Repeated": it.repeats,
        "With an error": it.errors,
    }
    shown = [(name, f"{n:,}") for at, (name, n) in enumerate(counts.items()) if n or at < 2]
    table(("Rows", f"{it.rows:,}"), shown)
    if reopened := it.reopens_decided + it.reopens_signed:
        field(
            "Reopens",
            f"{counted(reopened, 'case')}: {it.reopens_decided:,} decided, whose decision would be "
            f"superseded, and {it.reopens_signed:,} signed or under appeal, which would wait "
            "for a signature. Facts that a person confirmed do not carry over.",
            "yellow",
        )
    say("This was a dry run: nothing was decided.")


def print_summary(
    setup: Setup,
    progress: Progress,
    summary: Summary,
    spent: Usage | None = None,
    *,
    trial: bool = False,
) -> None:
    _print_rates(summary)
    for result in summary.results if summary.cases else ():
        figures = "".join(f"; {name} {text}" for name, text in result.figures().items())
        field("Result", f"{result.id}, in {counted(result.cases, 'case')}{figures}")
    print_survey(progress.table)
    if (same := agreement(summary.against_reference)).of:
        agreed = f"{same.agreed:,} of {same.of:,} ({same.agreed / same.of:.1%})"
        field("Agreement", f"{agreed} with {setup.reading.reference}. That is not accuracy.")
    if setup.reading.reference and (unmatched := summary.cases - same.of):
        why = f"whose {setup.reading.reference} names none of the pack's outcomes"
        field("Unmatched", f"{unmatched:,} left out of the agreement, {why}", "yellow")
    if summary.grounds:
        field("Grounds", tally(summary.grounds))
    if progress.waiting and not trial:
        field("Waiting", f"{progress.waiting:,} for a person; see `tribunal docket`")
    if progress.decided_before:
        field("Kept", f"{progress.decided_before:,} had a run already, and got no second one")
    if progress.repeats:
        field(
            "Repeats", f"{progress.repeats:,} repeated an earlier row, and share its run", "yellow"
        )
    if summary.heard_before and not trial:
        field(
            "Linked",
            f"{summary.heard_before:,} had another hearing before; see `earlier`",
            "yellow",
        )
    if summary.since:
        field("Since", f"{tally(summary.since)}; the results give each as it now stands")
    if progress.errors:
        field("Errors", f"{progress.errors:,} of {progress.rows:,} rows; see `error`", "red")
    if progress.status != "finished" and not trial:
        field(
            "Unfinished", "Run the command again to go on. No recorded call is repeated.", "yellow"
        )
    if settled := summary.cases - summary.voted:
        of = f"{settled:,} of {counted(summary.cases, 'case')}"
        field("By code", f"no panel sat on {of}: nothing was open")
    if setup.panel.is_rules:
        if summary.voted or not settled:
            field("Panel", RULES_LABEL)
    else:
        field("Cost", spending(summary.usage))
        if spent and spent.calls != summary.usage.calls:
            field("This time", spending(spent))
    field(*(("Trial", "nothing was decided or kept") if trial else ("Batch", progress.batch_id)))


def _print_rates(summary: Summary) -> None:
    def rates(name: str, counts: Mapping[str, int], total: int, ratio: str = "") -> list[str]:
        each = (counts.get(outcome, 0) for outcome in summary.outcomes)
        cells = [f"{n:,} ({n / total:.1%})" if counts else "too few" for n in each]
        return [name, f"{total:,}", *cells, ratio]

    if not summary.cases:
        return
    rows = [
        rates("all, as first heard" if summary.since else "all", summary.outcomes, summary.cases)
    ]
    for grouping in summary.groups:
        for group in grouping.groups:
            it = group.impact_ratio
            ratio = f"{it.value:.2f} ({it.low:.2f} to {it.high:.2f})" if it else ""
            ratio = "reference" if group.reference else ratio
            rows.append(
                rates(f"{grouping.fact} = {group.value}", group.outcomes, group.cases, ratio)
            )
    for outcome, counts in sorted(summary.against_reference.items()):
        rows.append(rates(f"reference = {outcome}", counts, sum(counts.values())))
    last = "impact ratio" if any(row[-1] for row in rows) else ""
    table(("group", "cases", *summary.outcomes, last), rows)
    say()
