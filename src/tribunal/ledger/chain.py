"""Checking the envelopes of a ledger: hashes, links and order. Payloads are not read here."""

from collections.abc import Iterable, Sequence

import msgspec

from tribunal.ledger.canonical import NotPlain, encode, is_canonical
from tribunal.ledger.event import GENESIS, Event, from_line, hash_of, link, to_line
from tribunal.ledger.file import Written, as_written, join, parse_strictly
from tribunal.ledger.findings import Problem

_AT_ONCE = 512
"""How many payloads are parsed together. That is quicker than singly, and this bounds its memory."""

_UNREADABLE = (NotPlain, ValueError, RecursionError, msgspec.DecodeError)


def check_chain(lines: Iterable[bytes]) -> tuple[list[Event], list[Problem]]:
    """Return the events that could be read, and every problem, placed by position."""
    events: list[Event] = []
    problems: list[Problem] = []
    previous = GENESIS
    for seq, (line, event) in enumerate(_read(lines)):
        if isinstance(event, str):
            problems.append(Problem(seq, None, "invalid_event", event))
            continue
        events.append(event)
        faults = []
        if hash_of(line) != event.hash:
            faults.append(("bad_hash", "its content does not give its hash"))
        if event.prev_hash != previous:
            faults.append(("broken_link", "it does not link to the event before it"))
        if event.seq != seq:
            faults.append(("bad_seq", f"it is numbered {event.seq}"))
        if event.run_id != events[0].run_id:
            faults.append(("run_id_mismatch", f"it belongs to another run, {event.run_id}"))
        for fault in faults:
            problems.append(Problem(seq, event.kind, *fault))
        previous = event.hash
    return events, problems


def _read(lines: Iterable[bytes]) -> Iterable[tuple[bytes, Event | str]]:
    """Return each event's canonical bytes, with the event or the reason that it is none.

    Events that stand just as we write them, as nearly all do, can be hashed as they are.
    """
    given = lines if isinstance(lines, Written) else tuple(lines)
    written = given if isinstance(given, Written) else as_written(join(given))
    if written and written == given and _canonical_payloads(written.events):
        return zip(written, written.events, strict=True)
    return map(_made_canonical, given)


def _canonical_payloads(events: Sequence[Event]) -> bool:
    payloads = [event.payload for event in events]
    some = (payloads[at : at + _AT_ONCE] for at in range(0, len(payloads), _AT_ONCE))
    try:
        return all(map(is_canonical, map(to_line, some)))
    except _UNREADABLE:
        return False


def _made_canonical(line: bytes) -> tuple[bytes, Event | str]:
    try:
        if not is_canonical(line):
            line = encode(parse_strictly(line))
        return line, from_line(line)
    except _UNREADABLE as error:
        return line, str(error)


def rehash(events: Iterable[Event]) -> list[Event]:
    """Number and link events afresh, as a forger would. It shows what a chain alone proves."""
    forged: list[Event] = []
    for old in events:
        last = forged[-1] if forged else None
        forged.append(link(last, old.run_id, old.span_index, old.ts, old.kind, bytes(old.payload)))
    return forged
