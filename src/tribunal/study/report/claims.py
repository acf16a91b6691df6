"""What each contrast may claim: whether it was registered, and what is left after correction."""

from dataclasses import dataclass
from typing import Literal

from tribunal.study.report.facts import Study
from tribunal.study.stats import ALPHA, Contrast, Finding, holm

Status = Literal["primary", "registered", "exploratory"]
STATUSES: tuple[Status, ...] = ("primary", "registered", "exploratory")


@dataclass(frozen=True)
class Claim:
    contrast: Contrast
    status: Status
    #: Corrected within the status, so that exploring costs a registered test nothing.
    holm_p: float | None

    @property
    def finding(self) -> Finding:
        if self.holm_p is None:
            return "untested"
        return self.contrast.by_task.finding if self.holm_p < ALPHA else "unclear"


def claims(study: Study) -> list[Claim]:
    """Return every contrast, the primary first and the exploratory last."""
    found: list[Claim] = []
    for status in STATUSES:
        family = [c for key, c in study.analysis.contrasts.items() if _status(study, key) == status]
        corrected = holm([contrast.by_task.p for contrast in family])
        found += (Claim(c, status, p) for c, p in zip(family, corrected, strict=True))
    return found


def _status(study: Study, key: str) -> Status:
    if study.registration is None:
        return "exploratory"
    if study.hypothesis and study.hypothesis.key == key and study.hypothesis.registered:
        return "primary"
    return "registered" if key in study.registered else "exploratory"
