"""Analysing a study, and gathering all that its report is written from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from msgspec.structs import replace

from tribunal.study import report
from tribunal.study.changes import changes
from tribunal.study.history import History, logged_note, logged_plan
from tribunal.study.models import RULES
from tribunal.study.plan import Plan
from tribunal.study.registered import AgainstRegistered, against_registered
from tribunal.study.results import SPENDING, Judged, Result, read_results, scores_of
from tribunal.study.sheets import kept_ratings
from tribunal.study.stats import Analysis, Score, analyze, contrast_key
from tribunal.study.study import Study


def findings(study: Study, history: History) -> report.Study:
    plan, design, folder = study.plan, study.design, study.folder
    results, standing = study.results(), against_registered(study, history)
    registered = standing.registered()
    # A registered hypothesis stays the headline, whatever was put in its place after the data.
    first = standing.bound
    binds = bool(first and (*first.primary.contrast, first.primary.metric) in registered)
    leading = first if first and binds else plan
    contrasts = [*leading.contrasts[:1], *((a, b) for a, b, _ in registered), *plan.contrasts]
    metrics = [leading.primary.metric, *(metric for *_, metric in registered), *plan.metrics]
    metrics += design.NEVER_HIDDEN
    judged, primary = design.judged(results, folder), leading.primary
    by_arm = {arm: [it for it in results if it.arm == arm] for arm, _ in plan.arms}
    as_registered = [] if binds else list(_as_registered(study, standing))
    planned = len(plan.tasks) * len(plan.seeds)
    return report.Study(
        title=plan.title,
        analysis=compare(plan, results, judged, contrasts, metrics),
        hypothesis=report.Hypothesis(
            leading.hypothesis, *primary.contrast, primary.metric, primary.direction, binds
        ),
        registration=_registration(study, history),
        registered={contrast_key(*it) for it in registered},
        amendments=list(_amendments(study, history)),
        occupants=[*_sitters(study, results), *design.judges(results, folder)],
        runs={arm: _runs(planned, own) for arm, own in by_arm.items()},
        unjudged=design.unjudged(results, folder),
        costs={arm: _cost(own) for arm, own in by_arm.items() if own},
        meanings={**design.METRICS, **SPENDING},
        tables=[*as_registered, *design.sections(results, folder)],
        cautions=[*_cautions(standing, as_registered), *design.cautions(results, primary.contrast)],
        notes=[*_notes(study, history), *design.notes()],
    )


def compare(
    plan: Plan,
    results: Sequence[Result],
    judged: Judged,
    contrasts: Sequence[tuple[str, str]],
    metrics: Sequence[str],
) -> Analysis:
    """Compare arms. In the tests by task, the variants of a task count as further seeds of it."""
    rows = [Score(it.task, it.seed, it.arm, scores_of(it, judged)) for it in results]
    analysis = analyze(rows, contrasts, metrics=metrics)
    if not _has_variants(plan):
        return analysis
    pooled = (
        replace(row, task=plan.clusters.get(row.task, row.task), seed=f"{row.task} {row.seed}")
        for row in rows
    )
    clustered = analyze(pooled, contrasts, metrics=metrics).contrasts
    merged = {k: replace(it, by_task=clustered[k].by_task) for k, it in analysis.contrasts.items()}
    note = "A trap and its twin are not independent, so the tests by task count them as one task."
    return replace(analysis, contrasts=merged, notes=[note, *analysis.notes])


def _has_variants(plan: Plan) -> bool:
    return len({plan.clusters.get(task, task) for task, _ in plan.tasks}) < len(plan.tasks)


def _as_registered(study: Study, standing: AgainstRegistered) -> Iterator[report.Table]:
    """Changing the trials after the data does not make the registered test go away."""
    if (bound := standing.bound) is None or standing.departure:
        return
    results, (a, b), metric = study.results(bound), bound.primary.contrast, bound.primary.metric
    judged = (
        study.design.judged(results, study.folder) if bound.scoring == study.plan.scoring else {}
    )
    analysis = compare(bound, results, judged, [(a, b)], [metric])
    hypothesis = report.Hypothesis(bound.hypothesis, a, b, metric, bound.primary.direction, True)
    verdict = report.verdict(report.Study(title="", analysis=analysis, hypothesis=hypothesis))
    found, said = analysis.contrasts[hypothesis.key], str(verdict).replace("_", " ")
    pairs = f"{found.n_pairs:,} of {len(bound.tasks) * len(bound.seeds):,}"
    yield report.Table(
        "The registered hypothesis, on the registered trials alone",
        ["Contrast", "Pairs scored", "Difference", "p, by task", "The hypothesis is"],
        [[hypothesis.key, pairs, found.by_task.mean_diff, found.by_task.p, said]],
        f"The trials were changed after data had been collected. As registered: {bound.hypothesis}",
        registered=True,
    )


def _registration(study: Study, history: History) -> report.Registration | None:
    if not history.registrations:
        return None
    position, entry = history.registrations[0]
    where = f"entry {position} of the signed log"
    if began := history.began:
        order = "before" if position < began.position else "AFTER"
        where += f", {order} the first run began at entry {began.position}"
    return report.Registration(entry.plan, logged_note(study.folder, entry).at, where)


def _amendments(study: Study, history: History) -> Iterator[report.Amendment]:
    for before, step in pairwise(history.registrations):
        note = logged_note(study.folder, step.entry)
        old, new = (logged_plan(study.folder, it.entry) for it in (before, step))
        late = not history.before_data(step)
        yield report.Amendment(note.at, new.digest, note.reason, late, changes(old, new))


def _sitters(study: Study, results: Sequence[Result]) -> Iterator[report.SeatOccupant]:
    for arm, name, scripted in dict.fromkeys(
        (r.arm, n, r.scripted) for r in results for n in r.sat
    ):
        yield report.SeatOccupant(
            arm, name, "rules" if name == RULES else "scripted" if scripted else "model"
        )
    for rater in dict.fromkeys(it.rater for it in kept_ratings(study.folder)):
        yield report.SeatOccupant("rater", rater, "person")


def _runs(planned: int, results: Sequence[Result]) -> report.Runs:
    failed = Counter(it.failure for it in results if it.failure)
    calls = sum((Counter(it.failed_calls) for it in results), Counter[str]())
    return report.Runs(planned, len(results) - failed.total(), failed, calls)


def _cost(results: Sequence[Result]) -> report.Cost:
    rows = [scores_of(it, {}) for it in results]

    def mean(name: str) -> float | None:
        known = all(name in row for row in rows) and any(row[name] for row in rows)
        return fmean(row[name] for row in rows) if known else None

    return report.Cost(*map(mean, ("cost_usd", "tokens", "calls", "seconds")))


def _cautions(standing: AgainstRegistered, as_registered: Sequence[report.Table]) -> Iterator[str]:
    if standing.departure:
        yield f"Nothing is a test, for the results are not as logged: {standing.departure}."
    for table in as_registered:
        yield f"On the registered trials, the registered hypothesis is {table.rows[0][-1]}."


def _notes(study: Study, history: History) -> Iterator[str]:
    if history.registrations:
        last = logged_plan(study.folder, history.registrations[-1].entry)
        if changed := changes(last, study.plan):
            yield f"The protocol has changes that were never logged: {'; '.join(changed)}."
    if history.signer:
        yield (
            f"The registration is known only from proof.json, signed by {history.signer}. Check "
            "that against its owner's key, with `tribunal study verify --key`."
        )
    if others := history.namesakes(study.plan.digest):
        yield f"Other studies in the log that have run this very protocol: {others:,}."
    if dropped := len(read_results(study.folder.results)) - len(study.results()):
        yield f"Results left out, as their trials are no longer in the protocol: {dropped:,}."
