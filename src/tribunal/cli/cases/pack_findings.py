"""Telling an author what a check or a test of a pack found."""

import json
import re
import textwrap
from collections import Counter
from typing import Any

from tribunal.cli.output import field, say
from tribunal.decide.checking.coverage import Unreached
from tribunal.decide.checking.report import Report

_BARE = re.compile(r"(?!null$)-?\w([\w .%+-]*[\w.%])?", re.IGNORECASE)
_PROVED = {
    "gap": "gap in a table",
    "overlap": "overlap in a table",
    "dates": "gap between dates",
    "conflict": "conflict of grounds",
    "shortfall": "result below its claim",
    "no_outcome": "case with no outcome",
    "unknown": "unknown value",
    "unrounded": "unrounded result",
}


def tell_report(report: Report) -> None:
    for label, colour, findings in (("FAULT", "red", report.faults), ("Note", None, report.notes)):
        for it in findings:
            field(label, f"{it.place}: {it.message}", colour)
            if it.case:
                say(f"  Case      {_flowing(it.case)}")  # On one line, to be pasted.
                field("  Gives", it.outcome or "")
            say()
    if report.proved:
        counts = Counter(_PROVED[it.kind] for it in report.proved)
        said = ", ".join(f"{kind} ({count})" for kind, count in counts.items())
        field(
            "Ruled out",
            f"It is proved that these cannot happen, or cannot matter: {said}.",
            "green",
        )
    for it in report.not_found:
        said = f"{it.place}: {it.message}. None of {it.tried} cases showed it, which is no proof."
        field("Not found", said, "yellow")
    faults, notes = len(report.faults), len(report.notes)
    found = f"{faults or 'No'} fault{'s' * (faults != 1)} found"
    say(f"{found}, and {notes or 'no'} note{'s' * (notes != 1)}.")


def tell_unreached(left: Unreached) -> None:
    lines = [f"The ground{'s' * (len(left.grounds) > 1)} {', '.join(left.grounds)}"] * bool(
        left.grounds
    )
    for it in left.tables:
        place = textwrap.shorten(it.place, 160, placeholder=" ...")
        lines.append(f"{it.unreached:,} of the {it.rows:,} rows of {it.table}: {place}")
    if lines:
        field("Unreached", "\n".join(lines), "yellow")


def _flowing(value: Any) -> str:
    """Write YAML on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flowing(it)}" for key, it in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flowing, value)) + "]"
    return str(value) if _BARE.fullmatch(value) else json.dumps(value, ensure_ascii=False)
