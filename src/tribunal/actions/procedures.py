"""Every procedure, in every version, that a ledger may name."""

from pkgutil import resolve_name
from typing import Any

from tribunal.hearing.schema import ledger_schema
from tribunal.hearing.steps import Procedure

PROCEDURES = {
    ("decide", 1): "tribunal.decide.procedure:DECIDE",
    ("signoff", 1): "tribunal.decide.signoff:SIGNOFF",
    ("late_word", 1): "tribunal.decide.late_word:LATE_WORD",
    ("single", 1): "tribunal.study.decisions.single:SINGLE",
    ("guard", 1): "tribunal.guard.procedure:GUARD",
    ("review", 1): "tribunal.review.procedure:REVIEW",
    ("publish", 1): "tribunal.review.publication:PUBLISH",
    ("grading", 1): "tribunal.study.papers.grading:GRADING",
}


def find_procedure(name: str, version: int) -> Procedure | None:
    """Load only the procedure that is wanted."""
    place = PROCEDURES.get((name, version))
    return resolve_name(place) if place else None


def schema_of(name: str) -> dict[str, Any]:
    """Return the JSON Schema of the ledgers that a procedure's newest version writes."""
    newest = max(version for known, version in PROCEDURES if known == name)
    return ledger_schema(resolve_name(PROCEDURES[name, newest]))
