"""From the seats' pointers to readings of each fact, and the election of the facts not filed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction

import msgspec
from msgspec import structs

from tribunal.decide.case import Case, FactReading, Place, Stated
from tribunal.decide.finding.lines import is_masked
from tribunal.decide.finding.named import gives
from tribunal.decide.finding.pointing import Pointer, Pointing
from tribunal.decide.pack import Fact, Pack
from tribunal.ledger.quotes import folded
from tribunal.values.kinds import value_of

MOST_PLACES = 200

Answers = Mapping[str, Sequence[Pointing]]
"""For each seat that read everything, its answer on each part."""


def elected(pack: Pack, case: Case, sought: Sequence[Fact], answers: Answers) -> Case:
    """Return the case with every reading, and each fact that it lacked and a majority found."""
    given = {it.id: it.value for it in case.facts}
    confirmed = {it.fact: it.seen for it in case.confirmed}
    readings, found = list(case.readings), []
    for fact in sought:
        # A person who confirmed a fact has had the last word on the documents that they saw.
        later = case.documents[confirmed.get(fact.id, 0) :]
        fresh = {it.id for it in later if gives(pack, it.id, fact.id)}
        own = _readings(case, fact, answers, fresh)
        read = [it for it in own if it.value is not None and not it.claimed]
        backers = {seat for it in read for seat in it.seats}
        if fact.id not in confirmed and 2 * len(backers) > len(answers):
            # What a majority has now read takes the place of what code, or an earlier panel, read.
            # But all can point at one wrong place, so an unlabelled value keeps its rivals.
            seen = [it for it in readings if it.fact == fact.id and it.claimed and not it.seats]
            astray = fact.id not in given and all(it.value != read[0].value for it in seen)
            kept = [it for it in seen if astray and it.value is not None]
            readings = [it for it in readings if it.earlier or it.fact != fact.id] + kept
            found += [Stated(fact.id, read[0].value or "")] * (fact.id not in given)
        if any(it.value == given.get(fact.id) and 2 * len(it.seats) > len(answers) for it in read):
            readings = [it for it in readings if not (it.earlier and it.fact == fact.id)]
        # A few seats that point at nothing readable are more likely lost than right.
        readings += [it for it in own if it.value is not None or 2 * len(it.seats) >= len(answers)]
    return structs.replace(
        case,
        facts=(*case.facts, *found),
        found=(*case.found, *(it.id for it in found)),
        readings=tuple(readings),
    )


def _readings(case: Case, fact: Fact, answers: Answers, fresh: set[str]) -> list[FactReading]:
    """Merge the seats' equal readings. The best backed comes first, and then the earliest."""
    documents = {it.id: it for it in case.documents}
    order = list(documents)

    def sound(it: Pointer) -> Iterator[Pointer]:
        """A pointer whose place does not bear out its value points at nothing that can be read."""
        document, place = documents.get(it.place.document), it.place
        of = next((field for field in fact.fields if field.id == it.field), fact)
        if it.fact != fact.id or not document or document.id not in fresh or of.fields:
            return
        if not 0 <= place.start < place.end <= len(document.text):
            return
        if it.value is None or it.claimed:
            borne = it.value in (of.choices or ("true", "false"))
        else:
            hidden = is_masked(document, place.start, place.end)
            borne = not hidden and bears(document.text[place.start : place.end], it.value, of)
        yield it if borne else structs.replace(it, value=None, claimed=False)

    def position(place: Place) -> tuple[int, int, int]:
        return order.index(place.document), place.start, place.end

    merged: dict[tuple[str | None, bool], tuple[dict[str, None], set[Place]]] = {}
    for seat, parts in answers.items():
        pointers = [[it for one in part.pointers for it in sound(one)] for part in parts]
        said = _lists(fact, pointers, position) if fact.fields else _values(pointers)
        for value, claimed, places in said:
            # What an appellant writes is a claim, however plain.
            claimed = claimed or any(documents[it.document].statement for it in places)
            seats, where = merged.setdefault((value, claimed and value is not None), ({}, set()))
            seats[seat] = None
            where.update(places)
    readings = [
        FactReading(
            fact.id, value, tuple(sorted(where, key=position))[:MOST_PLACES], (*seats,), claimed
        )
        for (value, claimed), (seats, where) in merged.items()
    ]
    return sorted(readings, key=lambda it: (-len(it.seats), position(it.places[0]), it.value or ""))


Said = tuple[str | None, bool, list[Place]]
"""A value, whether it is only claimed, and where it stands."""


def _values(parts: list[list[Pointer]]) -> Iterator[Said]:
    return ((it.value, it.claimed, [it.place]) for part in parts for it in part)


def _lists(
    fact: Fact, parts: list[list[Pointer]], position: Callable[[Place], tuple[int, int, int]]
) -> Iterator[Said]:
    """A seat's reading of a list is all its items, in the order in which they stand."""
    items: dict[tuple[int, int], list[Pointer]] = {}
    for at, part in enumerate(parts):
        for it in part:
            items.setdefault((at, it.item), []).append(it)
    if not (pointers := [it for part in parts for it in part]):
        return
    places, claimed = [it.place for it in pointers], any(it.claimed for it in pointers)
    if any(it.value is None for it in pointers):
        yield None, False, places
        return
    ordered = sorted(items, key=lambda key: min(position(it.place) for it in items[key]))
    # Where a place can be read in two ways, the first of each and the last of each are rivals.
    for step in (-1, 1):
        values = {key: {it.field: it.value for it in items[key][::step]} for key in ordered}
        first_seen: dict[bytes, tuple[int, str]] = {}
        records = [
            (
                (key[0], items[key][0].place.document),
                {it.id: own[it.id] for it in fact.fields if it.id in own},
            )
            for key, own in values.items()
        ]
        yield _spelt([it for _, it in records]), claimed, places
        # An item may repeat one in another document, or in a part that was read separately.
        once = [
            it for at, it in records if first_seen.setdefault(msgspec.json.encode(it), at) == at
        ]
        yield _spelt(once), claimed, places


def _spelt(items: Sequence[Mapping[str, str | None]]) -> str:
    return msgspec.json.encode(items).decode()


def bears(text: str, text_value: str, fact: Fact) -> bool:
    """Say whether a place could give a value, as far as can be told without a reader."""
    value, digits = value_of(text_value, fact.kind), re.sub("[^0-9.,]", "", folded(text))[:100]
    if isinstance(value, Fraction):
        meant = {abs(value), abs(value) * 100 if fact.kind == "ratio" else abs(value)}
        plain = (digits.replace(gap, "").replace(",", ".").rstrip(".") for gap in ",.")
        return any(re.fullmatch(r"[0-9]*\.?[0-9]+", it) and Fraction(it) in meant for it in plain)
    if isinstance(value, date):
        return str(value.day) in digits and f"{value.year % 100:02}" in digits
    if isinstance(value, str):
        said, written = (re.sub(r"[ _.-]", "", folded(it)) for it in (value, text))
        return said == written and (not fact.choices or value in fact.choices)
    return isinstance(value, bool)
