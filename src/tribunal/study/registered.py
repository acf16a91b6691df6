"""What a study may claim: which of today's comparisons were registered before the data."""

from dataclasses import dataclass

from tribunal.study.history import History, logged_plan
from tribunal.study.plan import Plan
from tribunal.study.study import Study

Comparison = tuple[str, str, str]
"""Two arms and a metric."""


@dataclass(frozen=True)
class AgainstRegistered:
    today: Plan
    bound: Plan | None
    """The plan that stood in the log when the first data was collected."""
    departure: str | None
    """How the results differ from those that were logged. If they do, nothing is a test."""

    def unchanged(self, arm: str) -> bool:
        """Say whether an arm's trials, and the way that they are scored, are as registered."""
        bound, today = self.bound, self.today
        if bound is None or (bound.scoring, bound.clusters) != (today.scoring, today.clusters):
            return False
        then, now = ({it.key for it in plan.trials if it.arm == arm} for plan in (bound, today))
        return then == now

    def registered(self) -> list[Comparison]:
        if self.bound is None or self.departure:
            return []
        intact = [pair for pair in self.bound.contrasts if all(map(self.unchanged, pair))]
        return [(a, b, metric) for a, b in intact for metric in self.bound.metrics]


def against_registered(study: Study, history: History) -> AgainstRegistered:
    bound = history.binding and logged_plan(study.folder, history.binding.entry)
    departure = history.departure(study.folder) if history.steps else None
    return AgainstRegistered(study.plan, bound, departure)
