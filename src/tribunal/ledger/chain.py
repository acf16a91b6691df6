"""Checking the envelopes of a ledger: hashes, links and order. Payloads are not read here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

import msgspec

from tribunal.ledger.canonical import NotPlain, encode, is_canonical
from tribunal.ledger.event import GENESIS, Event, from_line, hash_of, link, to_line
from tribunal.ledger.file import parse_strictly
from tribunal.ledger.findings import Problem

_AT_ONCE = 512
"""How many events are parsed together. That is quicker than singly, and this bounds its memory."""

_UNREADABLE = (NotPlain, ValueError, RecursionError, msgspec.DecodeError)


def check_chain(lines: Iterable[bytes]) -> tuple[list[Event], list[Problem]]:
    """Return the events that could be read, and every problem, placed by position."""
    events: list[Event] = []
    problems: list[Problem] = []
    previous = GENESIS
    for seq, (line, event) in enumerate(chain.from_iterable(_read(iter(lines)))):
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


def _read(lines: Iterator[bytes]) -> Iterator[Iterable[tuple[bytes, Event | str]]]:
    """Yield, some at a time, each event's canonical bytes, with the event or why it is none."""
    while some := list(islice(lines, _AT_ONCE)):
        events = _if_canonical(some)
        yield zip(some, events, strict=True) if events else map(_made_canonical, some)


def _if_canonical(lines: list[bytes]) -> list[Event] | None:
    """Read events that stand just as we write them, and so can be hashed as they are."""
    with suppress(*_UNREADABLE):
        events = list(map(from_line, lines))
        payloads = to_line([event.payload for event in events])
        if list(map(to_line, events)) == lines and is_canonical(payloads):
            return events
    return None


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
