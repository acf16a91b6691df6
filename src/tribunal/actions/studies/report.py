"""Analysing and reporting on a study, or on a table of scores that was made anywhere."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from tribunal.actions.installation import Installation
from tribunal.errors import WrongState
from tribunal.intake.conventions import DecimalMark
from tribunal.intake.names import listed, name_key
from tribunal.intake.output import report_format, write_file
from tribunal.study.changes import changes
from tribunal.study.findings import findings
from tribunal.study.history import history_of, logged_plan
from tribunal.study.report import Study, render
from tribunal.study.stats import Analysis, analyze
from tribunal.study.stats.names import choose, split_contrast
from tribunal.study.stats.score_table import read_scores
from tribunal.study.study import open_study


def study_findings(installation: Installation, path: Path) -> Study:
    """Analyse a study as its protocol says, against this installation's log."""
    study = open_study(path, installation.settings.home)
    history = history_of(installation.database, study.folder)
    study = study.as_logged(history)
    if study.results():
        return findings(study, history)
    ran = [entry for _, entry in history.steps if entry.step == "recorded"]
    if changed := ran and changes(logged_plan(study.folder, ran[-1]), study.plan):
        raise WrongState(
            f"The results are not those of the protocol as it now reads: {'; '.join(changed)}. "
            f"Undo that, or analyse {study.folder.scores} as a table."
        )
    raise WrongState(f"There are no results yet. `tribunal study run {path}` comes first.")


def write_reports(found: Study, outs: Sequence[Path]) -> None:
    """Write Markdown or HTML, by each file's suffix."""
    for out, format in [(out, report_format(out)) for out in outs]:
        write_file(out, render(found, format).encode())


_COSTS = ("cost", "costusd", "usd", "tokens", "totaltokens", "calls", "seconds")


def analyze_table(
    path: Path,
    contrasts: Sequence[str] = (),
    *,
    metrics: Sequence[str] = (),
    correlate: Sequence[tuple[str, str]] = (),
    seed: int = 0,
    mapped: Mapping[str, str] | None = None,
    sheet: str | None = None,
    decimal_mark: DecimalMark | None = None,
) -> Analysis:
    """Compare arms, each contrast written `A-B`. With none, compare every two arms."""
    table = read_scores(
        path, metrics=metrics, mapped=mapped, sheet=sheet, decimal_mark=decimal_mark
    )
    arms = list(dict.fromkeys(row.arm for row in table.rows))
    names = table.rows[0].values
    analysis = analyze(
        table.rows,
        [split_contrast(text, arms) for text in contrasts] or None,
        correlate=[(choose("metric", x, names), choose("metric", y, names)) for x, y in correlate],
        seed=seed,
    )
    unread = [f"Not read as scores: {listed(table.unread)}."] if table.unread else []
    return replace(analysis, notes=[*unread, *analysis.notes])


def write_table_report(analysis: Analysis, title: str, out: Path, cost: str | None = None) -> None:
    """Report on a bare table. `cost` names a metric, unless one is plainly a cost."""
    by_key = {name_key(metric): metric for metric in analysis.metrics}
    usual = next((by_key[key] for key in _COSTS if key in by_key), None)
    metric = choose("metric", cost, analysis.metrics) if cost else usual
    study = Study(title=title, analysis=analysis, cost_metric=metric)
    write_file(out, render(study, report_format(out)).encode())
