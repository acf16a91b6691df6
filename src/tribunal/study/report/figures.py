"""The sections that show results: differences, arms, cost, and every test."""

from collections.abc import Iterator, Sequence

from tribunal.charts import Interval, Point, number
from tribunal.study.report.blocks import Block, Forest, Grid, Heading, Scatter, Text, p_is, p_value
from tribunal.study.report.claims import Claim
from tribunal.study.report.facts import Study, Table
from tribunal.study.report.grids import means, tests_by_pair, tests_by_task
from tribunal.study.report.seats import arm_label, caveat
from tribunal.study.stats import Contrast

_FINDINGS = {"unclear": "no clear difference", "untested": "not tested"}
_UNITS = {"usd": "US dollars", "tokens": "Tokens", "calls": "Calls", "seconds": "Seconds"}


def differences(study: Study, standings: Sequence[Claim]) -> Iterator[Block]:
    """One plot for each metric, since metrics share no scale."""
    if not standings:
        return
    yield Heading("Differences between arms")
    yield Text(
        "Each mark is a mean difference over tasks, and each line its 95% interval, uncorrected. "
        "The words beside it allow for the number of tests, by Holm's correction.",
        aside=True,
    )
    by_metric: dict[str, list[Interval]] = {}
    for standing in standings:
        by_metric.setdefault(standing.contrast.metric, []).append(_interval(study, standing))
    for metric, rows in by_metric.items():
        meaning = study.meanings.get(metric, "").strip()
        meaning += "." * (meaning[-1:] not in ".?!")
        yield Forest(metric, (meaning + caveat(study)).strip(), rows)


def _label(study: Study, contrast: Contrast) -> str:
    return f"{arm_label(study, contrast.a)} \N{MINUS SIGN} {arm_label(study, contrast.b)}"


def _interval(study: Study, standing: Claim) -> Interval:
    tasks = standing.contrast.by_task
    finding = _FINDINGS.get(standing.finding, standing.finding)
    if standing.finding != tasks.finding:
        finding = "not clear once corrected"
    note = f"{standing.status}: {finding}"
    if standing.holm_p is not None:
        note += f", {'Holm ' * (standing.holm_p != tasks.p)}{p_is(standing.holm_p)}"
    low, high = tasks.t_ci95 or (None, None)
    return Interval(
        _label(study, standing.contrast),
        tasks.mean_diff,
        low,
        high,
        note,
        tone="muted" if standing.finding in _FINDINGS else "accent",
        strong=standing.status == "primary",
    )


def arms(study: Study) -> Iterator[Block]:
    summaries = study.analysis.arms
    if not summaries:
        return
    yield Heading("Each arm")
    yield Text(
        "Means, ± the SD of the seeds' means where there are several seeds, and the number of "
        f"scores in brackets. These describe, and test nothing.{caveat(study)}",
        aside=True,
    )
    yield means(study.analysis, [arm_label(study, arm) for arm in summaries])


def cost(study: Study) -> Iterator[Block]:
    yield Heading("Cost against benefit")
    if not (costs := _costs(study)):
        yield Text("No cost was recorded, so none can be set against these scores.")
        return
    others = (name for name in study.analysis.metrics if name != study.cost_metric)
    metric = study.hypothesis.metric if study.hypothesis else next(others, "")
    # The unit that is known, and not nothing, for the most arms: a local model has no price.
    unit = max(costs, key=lambda unit: sum(map(bool, costs[unit].values())))
    points = [
        Point(arm_label(study, arm), costs[unit].get(arm), scores[metric].mean)
        for arm, scores in study.analysis.arms.items()
        if metric in scores
    ]
    caption = "Each arm's mean. "
    if study.hypothesis:
        caption += f"The hypothesis looks for {study.hypothesis.direction} scores. "
    caption += f"A gap between points is no finding unless the tests say so.{caveat(study)}"
    yield Scatter(f"{metric} by cost", caption, points, f"{unit} a run", metric)
    if study.costs:
        rows = [
            (arm_label(study, arm), *(number(by_arm[arm]) for by_arm in costs.values()))
            for arm in study.costs
        ]
        yield Grid("Mean cost of a run", ("Mean cost of a run", *costs), rows, range(1, 5))


def _costs(study: Study) -> dict[str, dict[str, float | None]]:
    """Return each arm's mean cost, by unit."""
    if study.cost_metric and not study.costs:
        spent = {arm: of[study.cost_metric].mean for arm, of in study.analysis.arms.items()}
        return {study.cost_metric: spent}
    costs = {
        unit: {arm: getattr(it, field) for arm, it in study.costs.items()}
        for field, unit in _UNITS.items()
    }
    return {unit: of for unit, of in costs.items() if any(v is not None for v in of.values())}


def further(study: Study) -> Iterator[Block]:
    tables = [*_correlations(study), *study.tables]
    if tables:
        yield Heading("Further results")
    for table in tables:
        registered = table.registered and study.registration
        yield Heading(f"{table.title} ({'registered' if registered else 'exploratory'})", 3)
        if note := (table.note + caveat(study)).strip():
            yield Text(note, aside=True)
        numeric = [
            at
            for at in range(1, len(table.headings))
            if all(_is_figure(cell) for row in table.rows for cell in row[at : at + 1])
        ]
        rows = [
            [arm_label(study, cell) if isinstance(cell, str) else number(cell) for cell in row]
            for row in table.rows
        ]
        headings = [arm_label(study, heading) for heading in table.headings]
        yield Grid(table.title, headings, rows, numeric)


def _is_figure(cell: str | float | None) -> bool:
    """A number, a gap, or a few words that begin with one, such as "3 of 40"."""
    return not isinstance(cell, str) or (len(cell) < 25 and not cell[:1].isalpha())


def _correlations(study: Study) -> Iterator[Table]:
    for name, by_arm in study.analysis.correlations.items():
        rows = [(arm, it.n, it.rho, p_value(it.p)) for arm, it in by_arm.items()]
        note = "Spearman's rank correlation. Its p-value counts the seeds of a task as independent."
        yield Table(name.replace("~", " against "), ("Arm", "Runs", "rho", "p"), rows, note)


def every_test(study: Study, standings: Sequence[Claim]) -> Iterator[Block]:
    if not standings:
        return
    contrasts = [standing.contrast for standing in standings]
    names = [f"{it.contrast.metric}: {_label(study, it.contrast)}, {it.status}" for it in standings]
    yield Heading("Every test")
    yield Heading("By task", 3)
    yield Text(
        "The findings rest on these. Detectable is the smallest difference that the design would "
        "find four times in five, before correction.",
        aside=True,
    )
    yield tests_by_task(names, contrasts, [standing.holm_p for standing in standings])
    yield Heading("By pair", 3)
    yield Text(
        "For comparison with published work. These count the seeds of a task as independent, so "
        "they can overstate the evidence. No p-value here is corrected.",
        aside=True,
    )
    yield tests_by_pair(names, contrasts)
