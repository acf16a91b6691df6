"""A ledger as a file: a JSON array of events."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from tribunal.ledger.event import Event, to_line

MAX_BYTES = 256 * 2**20

_split = msgspec.json.Decoder(list[msgspec.Raw]).decode
_envelopes = msgspec.json.Decoder(list[Event]).decode
_REFUSED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Malformed(ValueError):
    """Text that is not JSON, or that two JSON parsers could read differently."""


def join(lines: Iterable[bytes]) -> bytes:
    """Write events as an array with one event on each line."""
    return b"[\n%b\n]\n" % b",\n".join(lines)


class Written(tuple[bytes, ...]):
    """The lines of a file whose envelopes are canonical. They were read to find that out."""

    events: Sequence[Event]


def as_written(data: bytes) -> Written | None:
    """Read a file that stands just as we write one, payloads aside. Return `None` for any other."""
    try:
        events = _envelopes(data)
    except _REFUSED:
        return None
    lines = Written(map(to_line, events))
    lines.events = events
    return lines if join(lines) == data else None


def split(data: bytes) -> Sequence[bytes]:
    """Return the JSON text of each event, however the array is laid out."""
    try:
        return as_written(data) or list(map(bytes, _split(data)))
    except _REFUSED:
        # The slow parser names the line, and reads half an emoji, which upstream can write.
        events = parse_strictly(data)
    if not isinstance(events, list):
        raise Malformed("a ledger is a JSON array of events, and this is not an array")
    return [json.dumps(event).encode() for event in events]


def parse_strictly(data: bytes) -> Any:
    """Parse JSON, refusing a repeated key, which would show one reader what another misses."""
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise Malformed("the JSON is nested too deeply") from None
    except ValueError as error:
        raise Malformed(str(error)) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise Malformed(f"the key {key!r} stands twice in one object")
        members[key] = value
    return members
