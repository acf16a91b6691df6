"""What goes into an analysis and what comes out. The fields are the keys of the JSON."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Bounds = tuple[float, float]

#: How arm A compares with arm B. `unclear` is no evidence of a difference, not evidence of none.
Finding = Literal["higher", "lower", "unclear", "untested"]


def contrast_key(a: str, b: str, metric: str) -> str:
    return f"{a}-{b}:{metric}"


class Score(Struct, frozen=True):
    """One run's scores by metric. One that is absent, `None` or NaN was not measured."""

    task: str
    seed: int | str
    arm: str
    values: Mapping[str, float | None]
    #: Where a person finds the row, for messages.
    place: str = ""


class ArmSummary(Struct, frozen=True):
    mean: float | None
    #: The sample SD of the seeds' means: neither a standard error nor the spread of runs.
    sd_across_seeds: float | None
    n: int
    #: Rows of this arm that lack the score.
    blank: int


class McNemar(Struct, frozen=True):
    """The pairs in which only one arm scored 1, and the exact test of them."""

    a_only: int
    b_only: int
    p: float


class MannWhitney(Struct, frozen=True):
    u: float
    p: float
    #: The chance that a value of the first group beats one of the second, with ties as halves.
    superiority: float


class Correlation(Struct, frozen=True):
    n: int
    rho: float | None
    p: float | None


class Reliability(Struct, frozen=True):
    """How well a second rating of the same items repeats the first."""

    n: int
    #: The share of items that got the same score twice.
    agreement: float | None = None
    mean_abs_diff: float | None = None
    #: Second minus first.
    mean_shift: float | None = None
    #: ICC(2,1), absolute agreement: a judge who drifts is marked down, as one who is noisy is.
    icc: float | None = None
    rho: float | None = None


class ByTask(Struct, frozen=True):
    """A contrast with each task's seeds averaged first, so that tasks are what is counted."""

    n_tasks: int
    nonzero_tasks: int
    finding: Finding = "untested"
    mean_diff: float | None = None
    #: The interval and the p-value that the finding rests on.
    t_ci95: Bounds | None = None
    p: float | None = None
    #: `p`, corrected for every contrast of the analysis.
    holm_p: float | None = None
    paired_t_p: float | None = None
    #: By bootstrap. It is too narrow when tasks are few, so it decides nothing.
    ci95: Bounds | None = None
    #: The smallest true difference that this design finds four times in five.
    detectable: float | None = None


class Contrast(Struct, frozen=True):
    """Arm `a` minus arm `b`, paired on task and seed. Only `by_task` allows for shared tasks."""

    a: str
    b: str
    metric: str
    n_pairs: int
    #: Scores of either arm that have no partner.
    unpaired: int
    nonzero_pairs: int
    mean_diff: float | None
    ci95: Bounds | None
    wilcoxon_statistic: float | None
    wilcoxon_p: float | None
    wilcoxon_holm_p: float | None
    #: Only for a metric whose every score is 0 or 1.
    mcnemar: McNemar | None
    #: Of all the scores of both arms, paired or not.
    mann_whitney: MannWhitney | None
    by_task: ByTask

    @property
    def key(self) -> str:
        return contrast_key(self.a, self.b, self.metric)


class Analysis(Struct, frozen=True, kw_only=True):
    version: int = 1
    rows: int
    tasks: int
    seeds: int
    metrics: list[str]
    #: By arm, then by metric.
    arms: dict[str, dict[str, ArmSummary]]
    #: By `A-B:metric`.
    contrasts: dict[str, Contrast]
    #: Spearman's, by `X~Y`, then by arm.
    correlations: dict[str, dict[str, Correlation]]
    #: What a reader should know of the data, in sentences.
    notes: list[str]
