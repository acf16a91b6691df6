"""Upstream's envelopes: hashes, links and numbers, then each payload against its schema."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from tribunal.ledger.event import GENESIS, Count
from tribunal.ledger.findings import Problem
from tribunal.ledger.upstream.javascript import hash_of, parse
from tribunal.ledger.upstream.schema import PAYLOADS, Closed, Hex, Text

_DECODER_KINDS = {
    "decoder_started", "round_started", "tie_committed", "provider_call_started",
    "provider_attempt", "phase_completed", "unit_selected", "dissent_preserved", "unit_committed",
    "decoder_finished",
}  # fmt: skip

P = TypeVar("P", covariant=True)


class _Envelope(Closed):
    seq: Count
    run_id: Text
    ts: float
    kind: str
    payload: dict[str, Any]
    prev_hash: Hex
    hash: Hex


class _PanelEnvelope(_Envelope):
    span_index: Count | None


class _DecoderEnvelope(_Envelope):
    round_index: Count | None


@dataclass(frozen=True)
class Entry(Generic[P]):
    """A payload, and where it stands in the ledger."""

    seq: int
    kind: str
    span: int | None
    payload: P

    def fault(self, reason: str, detail: str) -> Problem:
        return Problem(self.seq, self.kind, reason, detail)


class Chain(NamedTuple):
    """As much of a ledger as could be read."""

    is_decoder: bool
    run_id: str | None
    head: str | None
    entries: list[Entry[Closed]]
    """The events that fit their schema. A decoder ledger has none: its payloads are not read."""
    problems: list[Problem]


def read_chain(lines: Sequence[bytes]) -> Chain:
    """Check every event by itself and against the one before. Problems are placed by position."""
    events: dict[int, _Envelope] = {}
    problems: list[Problem] = []
    form: type[_Envelope] | None = None
    run_id: str | None = None
    previous = GENESIS
    for seq, line in enumerate(lines):
        try:
            value = parse(line)
            if form is None and isinstance(value, dict):
                form = _DecoderEnvelope if "roundIndex" in value else _PanelEnvelope
            event = msgspec.convert(value, form or _PanelEnvelope)
            del value["hash"]
            recomputed = hash_of(value)
        except RecursionError:
            problems.append(Problem(seq, None, "invalid_event", "the JSON is nested too deeply"))
            continue
        except (ValueError, msgspec.ValidationError) as error:
            problems.append(Problem(seq, None, "invalid_event", str(error)))
            continue
        run_id = run_id or event.run_id
        checks = (
            (recomputed == event.hash, "bad_hash", "its content does not give its hash"),
            (event.prev_hash == previous, "broken_link", "it does not link to the event before it"),
            (event.seq == seq, "bad_seq", f"it is numbered {event.seq}"),
            (event.run_id == run_id, "run_id_mismatch", f"it is of another run, {event.run_id!r}"),
        )
        problems += [Problem(seq, event.kind, *check[1:]) for check in checks if not check[0]]
        events[seq], previous = event, event.hash
    is_decoder = form is _DecoderEnvelope
    problems += _ends(events, len(lines), "decoder" if is_decoder else "run")
    entries = []
    for seq, event in events.items():
        if event.kind not in (_DECODER_KINDS if is_decoder else PAYLOADS):
            problems.append(Problem(seq, event.kind, "unknown_kind", "upstream has no such event"))
        elif isinstance(event, _PanelEnvelope):
            try:
                payload = msgspec.convert(event.payload, PAYLOADS[event.kind])
                entries.append(Entry(seq, event.kind, event.span_index, payload))
            except (ValueError, msgspec.ValidationError) as error:
                problems.append(Problem(seq, event.kind, "invalid_payload", str(error)))
    return Chain(is_decoder, run_id, previous if events else None, entries, problems)


def _ends(events: dict[int, _Envelope], length: int, subject: str) -> Iterator[Problem]:
    opening, closing = f"{subject}_started", f"{subject}_finished"
    finished = False
    for seq, event in events.items():
        if (seq == 0) != (event.kind == opening):
            yield Problem(seq, event.kind, "illegal_order", f"{opening} comes first, and only once")
        elif finished:
            reason = "terminal_duplicate" if event.kind == closing else "illegal_order"
            yield Problem(seq, event.kind, reason, "the run had already finished")
        finished = finished or event.kind == closing
    if not finished:
        yield Problem(None, None, "truncated", f"its {length} events do not end with {closing}")
