"""Reading the judges' votes out of a hearing's ledger."""

from collections.abc import Iterable
from typing import Any

import msgspec

from tribunal.guard.procedure import GUARD
from tribunal.guard.record import canonical
from tribunal.hearing.events import Entry, ProviderCall, Replied
from tribunal.hearing.verify import Verified, verify_ledger

_PROCEDURES = {(GUARD.name, GUARD.version): GUARD}


def verify_hearing(lines: Iterable[bytes]) -> Verified:
    return verify_ledger(lines, lambda name, version: _PROCEDURES.get((name, version)))


def votes_in(entries: Iterable[Entry]) -> list[dict[str, Any]]:
    """For each judge heard: `judge`, `model`, `verdict` (or `error`), `reason`, `latencyMs`."""
    votes: dict[str, dict[str, Any]] = {}
    for _, payload in entries:
        if isinstance(payload, ProviderCall):
            votes[payload.seat_id] = {
                "judge": payload.seat_id,
                "model": payload.model,
                "verdict": "error",
                "reason": payload.failure.detail if payload.failure else "",
                "latencyMs": payload.latency_ms,
            }
        elif isinstance(payload, Replied):
            votes[payload.seat_id] |= msgspec.structs.asdict(payload.reply)
    return list(votes.values())


def add_votes(decisions: list[dict[str, Any]]) -> None:
    """Give `votes` to each decision, oldest first, whose hearing is among these and recounts."""
    by_head: dict[str, list[dict[str, Any]]] = {}
    for decision in decisions:
        head = str(decision.get("reuses"))
        if isinstance(events := decision.get("hearing"), list):
            heard = verify_hearing(map(canonical, events))
            if heard.entries and all(finding.status != "failed" for finding in heard.findings):
                by_head[head := heard.events[-1].hash] = votes_in(heard.entries)
        if head in by_head:
            decision["votes"] = by_head[head]
