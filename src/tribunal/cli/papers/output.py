"""Showing a paper: its progress, its summary on a terminal, and its report."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tribunal.cli.output import field, json_option, next_steps, print_json, say, table
from tribunal.cli.papers.options import short_names
from tribunal.errors import InputError
from tribunal.hearing.events import Entry, ProviderCall
from tribunal.intake.output import Format, check_writable, report_format, write_file
from tribunal.intake.protected import note_input
from tribunal.review import records
from tribunal.review.checks.coverage import coverage
from tribunal.review.report import mean, render, verdict_of
from tribunal.review.view import PaperView, VersionView

COLOURS = {
    **dict.fromkeys(("accepted", "resolved"), "green"),
    **dict.fromkeys(("revise", "minor", "unconfirmed"), "yellow"),
    **dict.fromkeys(("rejected", "major", "open"), "red"),
}
_NEXT = {
    "resume": "tribunal resume {id}",
    "save-draft": "tribunal paper draft {id} FILE",
    "revise": "tribunal paper review NEW_FILE --revises {id}",
    "submit-review": "tribunal resume {id} --panel NAME\n"
    "tribunal paper invite {id} NAME --role reviewer",
    "free-lens": "Wait for them, or free a lens: tribunal paper revoke {id} NAME",
    "ask-verdict": "tribunal paper verdict {id}",
    "publish": "tribunal paper publish {id}",
}


def reporting(*, fails_if_paused: bool = False) -> Callable[[Callable[..., PaperView]], Any]:
    """Give a command that returns a paper the options that say how to show it."""

    def decorate(command: Callable[..., PaperView]) -> Any:
        @click.option(
            "--out", type=click.Path(path_type=Path), help="Write the report here: .html or .md."
        )
        @click.option(
            "--format", type=click.Choice(["markdown", "html"]), help="The report's format."
        )
        @json_option
        @functools.wraps(command)
        def showing(out: Path | None, format: Format | None, as_json: bool, **rest: Any) -> None:
            if out:  # Found out now, and not after the reviews are paid for.
                format = _format_for(out, format, rest.get("file"))
            elif format and as_json:
                raise InputError("--format and --json both write to stdout. Add --out FILE.")
            paper = command(**rest)
            if as_json:
                print_json(short_names(paper))
            elif format and not out:
                click.echo(render(paper, format), nl=False)
            else:
                print_paper(paper)
            if out and format:
                write_file(out, render(paper, format).encode())
                say(f"Wrote the report to {out}.", err=True)
            if fails_if_paused and paper.paused:
                sys.exit(1)

        return showing

    return decorate


def _format_for(out: Path, format: Format | None, manuscript: Path | None) -> Format:
    if manuscript:
        note_input(manuscript)
    check_writable(out)
    return format or report_format(out)


def show_progress(entry: Entry) -> None:
    """Say what has just been recorded."""
    match entry.payload:
        case records.PaperOpened():
            say(f"Opened {entry.event.run_id}.", err=True)
        case records.SourcesFound(search):
            for line in search.unreachable:
                say(f"Not searched: {line}", "yellow", err=True)
            say(f"Sources found: {len(search.sources)}.", err=True)
        case records.VersionFiled(version, author):
            say(f"Version {version} is filed, by {author}.", err=True)
        case records.PointsFound(points):
            say(f"New findings of the checks: {len(points)}.", err=True)
        case ProviderCall(seat, step, failure=failure):
            result = f"failed: {failure.detail}" if failure else "is in."
            say(f"{seat}: {step} {result}", "yellow" if failure else None, err=True)
        case records.RoundClosed(version, tally):
            say(f"Round {version}: {tally.verdict}.", err=True)


def print_paper(paper: PaperView) -> None:
    """Print where a paper stands, with its newest version's findings and reviews."""
    version = paper.versions[-1] if paper.versions else None
    say(version.title if version else paper.question, bold=True)
    if version:
        _print_points(paper, version)
        _print_reviews(paper, version)
        say()
        if version.checks:
            field("Checked", "\n".join([*coverage(version.checks), *version.checks.notes]))
        for caution in version.cautions:
            field("Note", caution, "yellow")
        headline, reason = verdict_of(paper, version)
        field(headline, reason, COLOURS.get(headline.lower()))
    status = paper.status.replace("_", " ")
    field("Paper", f"{paper.id}, {status}" + (f", version {version.number}" if version else ""))
    if paper.paused:
        field("Paused", paper.paused, "red")
    if paper.cancelled:
        field("Cancelled", f"by {paper.cancelled.actor}: {paper.cancelled.reason}")
    steps = [paper.next_required_action] if paper.next_required_action else []
    if steps == ["submit-review"] and paper.waits_only_for_guests:
        steps = ["free-lens"]
    if version and version.file and paper.status in ("revise", "under_review"):
        steps = [*(step for step in steps if step != "save-draft"), "revise"]
    if steps:
        next_steps(*(it for step in steps for it in _NEXT[step].format(id=paper.id).splitlines()))


def _print_points(paper: PaperView, version: VersionView) -> None:
    for item in version.earlier:
        status = item.progress.status if item.progress else "not judged"
        say()
        point, why = item.point, item.progress.why if item.progress else ""
        field(status.capitalize(), f"{point.id}: “{point.quotation}”", COLOURS.get(status))
        field("", f"{point.text}\n{why}\nAuthor: {item.answer or 'no answer'}")
        _print_dismissal(paper, point.id)
    for point in version.points:
        say()
        source = point.kind.replace("_", " ") or point.source
        heading = f"{point.id}, {source}, {point.place}"
        field(point.severity.title(), heading, COLOURS.get(point.severity))
        field("", f"“{point.quotation}”\n{point.text}")
        _print_dismissal(paper, point.id)
    if version.struck:
        say()
    for struck in version.struck:
        field("Struck", f"The {struck.lens} quoted what is not there: “{struck.comment.quotation}”")


def _print_dismissal(paper: PaperView, point: str) -> None:
    if it := paper.dismissed.get(point):
        field("Dismissed", f"by {it.by}: {it.reason}")


def _print_reviews(paper: PaperView, version: VersionView) -> None:
    rubric, reviews = paper.rubric, version.reviews
    for review in reviews:
        say()
        say(
            f"{review.lens} ({f'model {review.model}' if review.model else review.reviewer})",
            bold=True,
        )
        field("", review.summary)
    if not reviews or not version.tally:
        return
    means = {
        name: mean(value, rubric.weakest_mean)
        for name, value in (version.tally.dimension_means or {}).items()
    }
    rows = [
        [n, *(it.scores[n] for it in reviews), means.get(n, "")] for n in rubric.dimension_names
    ]
    overall = (
        "" if version.tally.overall is None else mean(version.tally.overall, rubric.accept_mean)
    )
    rows.append(["overall", *(it.recommendation for it in reviews), overall])
    say()
    table(["", *(it.lens for it in reviews), "mean"], rows)
