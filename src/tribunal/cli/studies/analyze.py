"""`tribunal study analyze`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tribunal.cli.context import open_installation, pairs
from tribunal.cli.output import field, json_option, print_json, say, table
from tribunal.errors import InputError
from tribunal.intake.output import report_format

if TYPE_CHECKING:
    from tribunal.study.stats import Analysis


@click.command()
@click.argument("path", metavar="SCORES", type=click.Path(path_type=Path))
@click.argument("more", metavar="[A-B]...", nargs=-1)
@click.option(
    "--contrast",
    "contrasts",
    metavar="A-B",
    multiple=True,
    help="Arm A minus arm B. Default: every two arms.",
)
@click.option(
    "--metric", "metrics", metavar="HEADER", multiple=True, help="Default: every column of scores."
)
@click.option(
    "--correlate", metavar="X Y", nargs=2, multiple=True, help="Correlate two metrics in each arm."
)
@click.option(
    "--report",
    "reports",
    metavar="FILE",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Write a report: .html or .md.",
)
@click.option("--cost", metavar="HEADER", help="The metric that the report sets scores against.")
@click.option(
    "--column", "columns", metavar="NAME=HEADER", multiple=True, help="Map task, seed or arm."
)
@click.option("--sheet", help="The sheet of a workbook.")
@click.option("--decimal-mark", type=click.Choice([".", ","]), help="Settles 1,200.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Seeds the bootstrap.")
@json_option
def analyze(
    path: Path,
    more: tuple[str, ...],
    contrasts: tuple[str, ...],
    reports: tuple[Path, ...],
    cost: str | None,
    columns: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Compare arms in any table of task, seed, arm and scores.

    SCORES is CSV, TSV, XLSX or JSON Lines, with one row for each run. A study's folder is analysed
    as its protocol says; to ask something else of it, name the scores.csv in it.
    """
    # SciPy is slow to load, and `tribunal study --help` has no use for it.
    from tribunal.actions.studies.report import (
        analyze_table,
        study_findings,
        write_reports,
        write_table_report,
    )
    from tribunal.study.folder import PROTOCOL, Folder
    from tribunal.study.report import cautions, headline

    if cost and not reports:
        raise InputError("--cost is for the report. Add --report FILE.")
    for out in reports:
        report_format(out)
    mapped = pairs("--column", columns)
    if path.is_dir() or path.name == PROTOCOL:
        if contrasts or more or cost or mapped or any(options.values()):
            raise InputError(
                f"A study is analysed as its protocol says. To explore, name {Folder(path).scores}."
            )
        found = study_findings(open_installation(), path)
        write_reports(found, reports)
        analysis = found.analysis
        field("Result", "\n".join([headline(found), *cautions(found)]), err=as_json)
    else:
        analysis = analyze_table(path, (*contrasts, *more), mapped=mapped, **options)
        for out in reports:
            write_table_report(analysis, f"Analysis of {path.name}", out, cost)
    if as_json:
        print_json(analysis)
    else:
        _print(analysis)
    for note in analysis.notes:
        field("Note", note, "yellow", err=True)
    for out in reports:
        field("Report", str(out), err=as_json)


def _print(analysis: "Analysis") -> None:
    from tribunal.charts import number
    from tribunal.study.report.blocks import p_value
    from tribunal.study.report.grids import means, tests_by_pair, tests_by_task

    names, contrasts = list(analysis.contrasts), list(analysis.contrasts.values())
    corrected = [contrast.by_task.holm_p for contrast in contrasts]
    for title, grid in (
        ("Mean ± SD across seeds (scores)", means(analysis, list(analysis.arms))),
        ("\nBy pair, as if a task's seeds were independent", tests_by_pair(names, contrasts)),
        ("\nBy task, the test to trust", tests_by_task(names, contrasts, corrected)),
    ):
        if grid.rows:
            say(title)
            table(grid.headings, grid.rows)
    for name, by_arm in analysis.correlations.items():
        say(f"\nSpearman, {name}")
        rows = [(arm, it.n, number(it.rho), p_value(it.p)) for arm, it in by_arm.items()]
        table(("Arm", "Runs", "rho", "p"), rows)
