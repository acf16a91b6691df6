"""Saying what the checks covered, so that a clean result can be told from an empty one."""

from collections import Counter
from typing import get_args

from tribunal.intake.names import counted
from tribunal.review.checks.model import CheckReport
from tribunal.review.literature.model import Standing


def coverage(report: CheckReport) -> list[str]:
    """Return what was read, what came of the look-ups, and why any could not be made."""
    counts = report.counts
    read = {
        "word": counts.words,
        "reference": counts.references,
        "citation": counts.citations,
        "test statistic": counts.statistics,
        "percentage": counts.percentages,
    }
    lines = [", ".join(counted(count, noun) for noun, count in read.items())]
    if report.references and not report.offline:
        standings = Counter(it.status for it in report.references)
        found = (
            f"{standings[it]} {it.replace('_', ' ')}" for it in get_args(Standing) if standings[it]
        )
        lines.append(f"References: {', '.join(found)}")
        reasons = Counter(
            it.explanation for it in report.references if it.status == "could_not_check"
        )
        lines += [f"{counted(count, 'reference')}: {reason}" for reason, count in reasons.items()]
    return lines
