"""What a verifier reports."""

from collections.abc import Sequence
from typing import Literal

import msgspec


class Problem(msgspec.Struct, frozen=True):
    """One thing that is wrong with a record, and the event at which it shows."""

    seq: int | None
    kind: str | None
    reason: str
    detail: str

    def __str__(self) -> str:
        place = "" if self.seq is None else f"event {self.seq} ({self.kind or 'unreadable'}): "
        return place + self.detail


class Finding(msgspec.Struct, frozen=True):
    """The result of one check. A check that could not be made never counts as passed."""

    check: str
    status: Literal["passed", "failed", "not_checked"]
    detail: str
    problems: tuple[Problem, ...] = ()


def judged(check: str, problems: Sequence[Problem], passed: str) -> Finding:
    """Make the finding of a check that ran: it names the first bad event, if there is one."""
    if not problems:
        return Finding(check, "passed", passed)
    return Finding(check, "failed", str(problems[0]), tuple(problems))


def not_checked(check: str, why: str) -> Finding:
    """Make the finding of a check that could not run."""
    return Finding(check, "not_checked", why)
