"""What a page reads straight from a hearing's events, without recounting them."""

from collections.abc import Iterable
from itertools import takewhile

import msgspec

from tribunal.actions.records.runs import Record
from tribunal.decide.events import VOCABULARY, CasePresented, FactsFound, as_found
from tribunal.decide.finding.questions import questions
from tribunal.decide.worksheet import Worksheet
from tribunal.hearing.events import Entry, HumanIntervention
from tribunal.ledger.event import Event, from_line


def sheet_from(lines: Iterable[bytes]) -> Worksheet:
    """Return a hearing's case, with the facts that were found."""
    first, *later = takewhile(lambda it: it.kind != CasePresented.kind, map(from_line, lines))
    found = (it for it in later if it.kind == FactsFound.kind)
    started = as_found([*map(_entry, (first, *found))])
    return Worksheet(started.pack, started.case)


def sheet_in(record: Record) -> Worksheet:
    return sheet_from(map(bytes, record.events))


def asks(record: Record) -> bool:
    """Say whether a waiting hearing has a question of fact that a person can settle."""
    try:
        events = [from_line(bytes(it)) for it in record.events]
        spoken = any(it.kind == HumanIntervention.kind for it in events)
        unread = bool(_entry(events[-1]).payload.unread)
        return not spoken and bool(questions(sheet_in(record), unread))
    except Exception:  # A damaged record can fail in any way, and its own page says how.
        return False


def _entry(event: Event) -> Entry:
    return Entry(event, msgspec.json.decode(event.payload, type=VOCABULARY[event.kind]))
