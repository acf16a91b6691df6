"""The first thing a reader sees: whether the hypothesis is supported, in plain words."""

from collections.abc import Iterator, Sequence
from typing import Literal

from tribunal.charts import number, signed
from tribunal.intake.names import counted
from tribunal.study.report.blocks import Block, Bullets, Callout, bounds, p_is
from tribunal.study.report.claims import Claim
from tribunal.study.report.facts import Hypothesis, Study
from tribunal.study.report.seats import arm_label, caveat, coded_kinds
from tribunal.study.stats import ALPHA, Contrast
from tribunal.study.stats.clustered import FEWEST_SIGNS

#: `exploratory` is data that fit a hypothesis which was not registered before them.
Verdict = Literal["supported", "exploratory", "not_supported", "contradicted", "untested"]

_HEADLINES: dict[Verdict, str] = {
    "supported": "The hypothesis is supported",
    "exploratory": "The data fit a hypothesis that was not registered before them",
    "not_supported": "The hypothesis is not supported",
    "contradicted": "The hypothesis is not supported: the effect is in the opposite direction",
    "untested": "The hypothesis is not supported: it could not be tested",
}
_UNCONFIRMED = "What was not registered before the data needs a new study to confirm it."
_MOST_LISTED = 8


def verdict(study: Study) -> Verdict | None:
    """Judge the hypothesis, if there is one, taking its word on whether it was registered."""
    if study.hypothesis is None:
        return None
    contrast = study.analysis.contrasts.get(study.hypothesis.key)
    finding = contrast.by_task.finding if contrast else "untested"
    if finding == "untested":
        return "untested"
    if finding == "unclear":
        return "not_supported"
    if study.hypothesis.direction != finding:
        return "contradicted"
    return "supported" if study.hypothesis.registered else "exploratory"


def headline(study: Study) -> str:
    """Return the result in one line, with whatever limits it."""
    if not (study.hypothesis and (judged := verdict(study))):
        return "Exploratory: no hypothesis was registered"
    if judged == "supported" and study.registration is None:
        judged = "exploratory"
    limits = "Unfinished. " * bool(_not_run(study) or study.unjudged)
    limits += "Exploratory. " * (not _confirms(study, study.hypothesis))
    seats = f" (with {kinds} seats)" if (kinds := coded_kinds(study)) else ""
    return limits + _HEADLINES[judged] + seats


def cautions(study: Study) -> list[str]:
    """Return what must be read with the headline, wherever that is shown."""
    contrast = study.analysis.contrasts.get(study.hypothesis.key) if study.hypothesis else None
    return list(filter(None, [*study.cautions, " ".join(_gaps(study, contrast))]))


def opening(study: Study, standings: Sequence[Claim]) -> Iterator[Block]:
    if study.hypothesis is None:
        yield from _survey(study, standings)
        return
    hypothesis = study.hypothesis
    contrast = study.analysis.contrasts.get(hypothesis.key)
    paragraphs = [f"Hypothesis: {hypothesis.statement}"]
    if contrast and contrast.by_task.p is not None:
        paragraphs += [_measured(study, contrast), _reach(contrast)]
    else:
        paragraphs.append(f"Fewer than two tasks have {hypothesis.metric} in both arms.")
    paragraphs += cautions(study)
    if not _confirms(study, hypothesis):
        paragraphs.append(_UNCONFIRMED)
    sound = headline(study) == _HEADLINES["supported"]
    yield Callout(headline(study), list(filter(None, paragraphs)), "good" if sound else "accent")


def _confirms(study: Study, hypothesis: Hypothesis) -> bool:
    return study.registration is not None and hypothesis.registered


def _not_run(study: Study) -> int:
    return sum(runs.not_run for runs in study.runs.values())


def _measured(study: Study, contrast: Contrast) -> str:
    tasks = contrast.by_task
    interval = f"95% interval {bounds(tasks.t_ci95)}, " if tasks.t_ci95 else ""
    return (
        f"On {contrast.metric}, {arm_label(study, contrast.a)} minus "
        f"{arm_label(study, contrast.b)} is {signed(tasks.mean_diff)} "
        f"({interval}{p_is(tasks.p)}, {counted(tasks.n_tasks, 'task')})."
    )


def _reach(contrast: Contrast) -> str:
    """Say what the design could have shown, which is what a null result is worth."""
    tasks, said = contrast.by_task, []
    unclear = tasks.finding == "unclear"
    if not tasks.nonzero_tasks:
        said.append("The arms scored alike on every task.")
    elif unclear and (tasks.paired_t_p or 0) < ALPHA:
        said.append(
            f"The arms differ on only {counted(tasks.nonzero_tasks, 'task')}, and with scores this "
            f"coarse it takes {FEWEST_SIGNS} to rule out chance."
        )
    if tasks.detectable is not None:
        size = number(tasks.detectable)
        said.append(f"This design would detect a difference of {size} four times in five.")
        if unclear:
            said.append("A smaller one may exist: this is not proof that the arms are equal.")
    elif unclear:
        said.append("These data cannot say how large a difference the design would detect.")
    return " ".join(said)


def _gaps(study: Study, contrast: Contrast | None) -> Iterator[str]:
    if failed := sum(sum(runs.failed.values()) for runs in study.runs.values()):
        yield f"{counted(failed, 'run')} failed."
    if contrast and contrast.unpaired:
        yield f"The comparison leaves out {counted(contrast.unpaired, 'score')} with no partner."
    if waiting := _not_run(study):
        yield f"With {counted(waiting, 'planned run')} still to make, the result may change."
    if study.unjudged:
        unjudged = counted(study.unjudged, "result")
        yield f"With {unjudged} still to be judged, the verdict may change."


def _survey(study: Study, standings: Sequence[Claim]) -> Iterator[Block]:
    tested = [each for each in standings if each.finding != "untested"]
    clear = [each for each in tested if each.finding != "unclear"]
    alone = sum(each.contrast.by_task.finding != "unclear" for each in tested)
    result = "No comparison could be tested: that takes two arms with two tasks in common."
    if tested:
        result = (
            f"Comparisons tested: {len(tested):,}. Clear differences: {len(clear) or 'none'}"
            + (f", after correcting for that many tests ({alone} before)." if tested[1:] else ".")
        )
    paragraphs = [result + caveat(study), *cautions(study)]
    if len(tested) == 1:
        paragraphs += [_measured(study, tested[0].contrast), _reach(tested[0].contrast)]
    paragraphs.append(_UNCONFIRMED)
    yield Callout(headline(study), list(filter(None, paragraphs)))
    if clear and tested[1:]:
        items = [_measured(study, each.contrast) for each in clear[:_MOST_LISTED]]
        more = len(clear) - len(items)
        yield Bullets([*items, f"And {more:,} more, below."] if more else items)
