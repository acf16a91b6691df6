"""Verifying the ledgers of upstream, the TypeScript Tribunal by Pablo Zavala.

Every verification starts by asking whose ledger it has, so this module imports next to nothing.
"""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tribunal.ledger.upstream.verify import Report

__all__ = ["is_upstream", "verify_upstream"]

# Paths that only upstream's events have. The later ones catch a ledger that has lost its start.
_MARKS = (
    ("payload", "packId"),
    ("roundIndex",),
    ("payload", "slot", "riskBands"),
    ("payload", "case", "ratifiedCommitments"),
    ("payload", "usage", "transport"),
)


def is_upstream(first_event_json: bytes) -> bool:
    """Say whether a ledger is upstream's, from its first event. Nothing is verified."""
    try:
        event = json.loads(first_event_json)
    except (ValueError, RecursionError):
        return False
    ours = _has(event, "payload", "format") and _has(event, "payload", "procedure")
    return not ours and any(_has(event, *path) for path in _MARKS)


def verify_upstream(lines: Sequence[bytes]) -> "Report":
    """Check one of upstream's ledgers, given the JSON text of each event."""
    from tribunal.ledger.upstream.verify import verify

    return verify(lines)


def _has(value: object, *path: str) -> bool:
    for key in path:
        if not isinstance(value, dict) or key not in value:
            return False
        value = value[key]
    return True
