"""Where each fact of a case came from."""

from typing import Literal

from msgspec import Struct

from tribunal.decide.case import FactReading, Place
from tribunal.decide.worksheet import Worksheet, listed


class Source(Struct, frozen=True, omit_defaults=True):
    """One fact, and how it came to be on the record."""

    value: str
    source: Literal["filed", "found", "model", "confirmed", "corrected"]
    said: str
    """That, in words."""
    places: tuple[Place, ...] = ()
    """Where the documents give this value."""
    dissent: tuple[FactReading, ...] = ()
    """Every other reading."""


def sources_of(sheet: Worksheet) -> dict[str, Source]:
    return {it.id: _source(sheet, it.id, it.value) for it in sheet.case.facts}


def _source(sheet: Worksheet, name: str, value: str) -> Source:
    case, fact = sheet.case, sheet.policy.facts[name]
    own = [it for it in case.readings if it.fact == name]
    backing = [it for it in own if it.value == value and it.places and not it.claimed]
    places = tuple(dict.fromkeys(place for it in backing for place in it.places))
    dissent = tuple(it for it in own if it.value != value)
    titles = {it.id: f"\u201c{it.name}\u201d" for it in case.documents}
    where = listed(list(dict.fromkeys(titles[it.document] for it in places)))
    seats = len({seat for it in backing for seat in it.seats})
    read = f"in {where} by {seats} seat{'s' * (seats != 1)}"
    if word := next((it for it in case.confirmed if it.fact == name), None):
        said = f"confirmed by {word.by}" + f", from {where}" * bool(places)
        said += f", who noted: {word.note}" * bool(word.note)
        return Source(value, "confirmed", said, places, dissent)
    if name in case.found:
        return Source(value, "found", f"found {read}", places, dissent)
    if fact.model or fact.score:
        return Source(value, "model", "given by the filer's own model")
    if name in case.corrected:
        how = "not borne out" if any(it.earlier for it in own) else f"found {read}"
        return Source(value, "corrected", f"corrected on appeal, and {how}", places, dissent)
    return Source(value, "filed", "filed" + f", and found {read}" * bool(seats), places, dissent)
