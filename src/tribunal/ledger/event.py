"""The envelope around every event, and the hash that links it to the one before.

    hash = SHA-256(canonical JSON of the event without its `hash` key)

`hash` sorts before every other key, so the hashed bytes are the stored bytes with their first
member cut out.
"""

from hashlib import sha256
from typing import Annotated

import msgspec

from tribunal.ledger.canonical import MAX_INTEGER

GENESIS = "0" * 64
_FIRST_MEMBER = len(f'{{"hash":"{GENESIS}",')
_after_brace = sha256(b"{").copy

Digest = Annotated[str, msgspec.Meta(min_length=64, max_length=64)]
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_INTEGER)]


class Event(msgspec.Struct, rename="camel", forbid_unknown_fields=True, gc=False):
    """One event. The fields stand in canonical order, and the payload is canonical bytes."""

    hash: str
    kind: str
    payload: msgspec.Raw
    prev_hash: str
    run_id: str
    seq: Count
    span_index: Count | None
    ts: Count


to_line = msgspec.json.Encoder().encode
from_line = msgspec.json.Decoder(Event).decode


def hash_of(line: bytes) -> str:
    """Return the hash that an event in canonical form ought to carry."""
    state = _after_brace()
    state.update(line[_FIRST_MEMBER:])
    return state.hexdigest()


def link(
    previous: Event | None, run_id: str, span: int | None, ts: int, kind: str, payload: bytes
) -> Event:
    """Make the event that follows `previous`."""
    prev_hash, seq = (previous.hash, previous.seq + 1) if previous else (GENESIS, 0)
    event = Event(GENESIS, kind, msgspec.Raw(payload), prev_hash, run_id, seq, span, ts)
    event.hash = hash_of(to_line(event))
    return event
