"""Altering copies of a ledger, as a forger would, to count how many the verifier catches."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from tribunal.decide.events import PROPOSAL
from tribunal.hearing.events import Entry, ProposalsRevealed, ProviderCall, RunFinished, RunStarted
from tribunal.hearing.steps import Procedure
from tribunal.hearing.verify import verify_ledger
from tribunal.ledger.canonical import encode
from tribunal.ledger.chain import rehash
from tribunal.ledger.event import Event, to_line


def verifies(events: Sequence[Event], procedure: Procedure) -> bool:
    findings = verify_ledger(map(to_line, events), lambda name, version: procedure).findings
    return all(finding.status != "failed" for finding in findings)


def caught(entries: Sequence[Entry], procedure: Procedure) -> dict[str, bool]:
    """Try each forgery that applies. The verifier is given no head and no key."""
    events, pack = [entry.event for entry in entries], entries[0].payload.pack
    other = next(it.id for it in pack.outcomes if it.id != entries[-1].payload.outcome)
    outcome = _altered(events, {RunFinished.kind}, lambda it: it.update(outcome=other))
    rehashed = {
        "outcome": outcome,
        "policy": _altered(events, {RunStarted.kind}, lambda it: it["pack"].update(guidance="?")),
        "ballot": _altered(events, {ProposalsRevealed.kind, PROPOSAL}, _reword),
        "call": _without(events, ProviderCall.kind),
    }
    copies = {"edit": outcome} | {name: it and rehash(it) for name, it in rehashed.items()}
    return {name: not verifies(copy, procedure) for name, copy in copies.items() if copy}


def _reword(payload: Any) -> None:
    payload.get("proposals", [payload])[0]["reply"]["warrant"] += " So it seems."


def _altered(events: list[Event], kinds: set[str], change: Callable[[Any], None]) -> list[Event]:
    """Change the first event of one of these kinds. If there is none, there is no copy."""
    for at, event in enumerate(events):
        if event.kind in kinds:
            change(payload := msgspec.json.decode(event.payload))
            forged = msgspec.structs.replace(event, payload=msgspec.Raw(encode(payload)))
            return [*events[:at], forged, *events[at + 1 :]]
    return []


def _without(events: list[Event], kind: str) -> list[Event]:
    first = next((event for event in events if event.kind == kind), None)
    return [event for event in events if event is not first] if first else []
