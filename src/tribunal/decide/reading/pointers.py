"""Reading a seat's pointers: finding each place, and the value that code can read there."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tribunal.decide.case import Place
from tribunal.decide.files.facts import read_fact
from tribunal.decide.finding.lines import is_masked
from tribunal.decide.finding.named import gives
from tribunal.decide.finding.pointing import WAYS, Extract, Pointer, Pointing
from tribunal.decide.pack import Fact
from tribunal.decide.reading.cues import is_unticked
from tribunal.decide.reading.offers import ABSENT, answer_for, choice_among, unlikely
from tribunal.decide.reading.spots import Spot, labelled, spots
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import InputError
from tribunal.hearing.replies import Schema, closed, many, text
from tribunal.hearing.steps import Unreadable
from tribunal.intake.names import name_key
from tribunal.intake.node import Node
from tribunal.intake.values import tidy
from tribunal.ledger.passages import Passages
from tribunal.ledger.quotes import folded
from tribunal.values.kinds import MEASURED

MOST_OFFERED = 60
"""With more answers than this for a fact, none is offered, and a seat words its own."""
MOST_POINTERS = 4
MOST_ITEMS = 100
MOST_PASSAGES = 6
LONGEST_PASSAGE = 1000

_NUMBERED = re.compile(
    r"(?:lines? ?|l|#)?([0-9]{1,7})(?: ?(?:-|to) ?([0-9]{1,7}))?\.?(?: ?\|.*)?", re.S
)


def pointing_schema(sought: tuple[Fact, ...]) -> Schema:
    pointer = closed(place=text(300), value=text(100))
    facts = {
        fact.id: many(closed(**{it.id: pointer for it in fact.fields}), MOST_ITEMS)
        if fact.fields
        else many(pointer, MOST_POINTERS)
        for fact in sought
    }
    return closed(facts=closed(**facts), passages=many(text(300), MOST_PASSAGES))


class Pointers:
    """Reads one seat's answer on one extract."""

    def __init__(self, sheet: Worksheet, extract: Extract) -> None:
        self._pack, self._extract = sheet.pack, extract
        self._documents = {it.id: it for it in sheet.case.documents}
        self._known: dict[tuple[str, Fact], list[Spot]] = {}
        self._texts: dict[str, Passages] = {}

    def schema(self) -> Schema:
        """Narrow `pointing_schema` to what this extract can be pointed at for."""
        most = MOST_POINTERS if self._extract.cites or len(self._parts) > 1 else 1
        listed = {fact.id: choice_among(it, most) for fact, it in self._answers.items()}
        usual = pointing_schema(self._extract.sought)["properties"]
        facts = closed(**usual["facts"]["properties"] | listed)
        return closed(**usual | {"facts": facts}) if self._extract.cites else closed(facts=facts)

    @cached_property
    def _answers(self) -> dict[Fact, dict[str, tuple[str, Spot]]]:
        measured = (it for it in self._extract.sought if it.kind in MEASURED)
        return {it: found for it in measured if (found := self._answers_on(it))}

    def _answers_on(self, fact: Fact) -> dict[str, tuple[str, Spot]]:
        """Of spots that are worded alike, an answer stands for the one that is best labelled."""
        way, lines = WAYS[self._extract.seat_id], self._extract.lines
        alike: dict[str, list[tuple[str, Spot]]] = {}
        passed_over = {
            it.document: unlikely(self._documents[it.document].text, fact, self._pack)
            for it in self._parts
            if gives(self._pack, it.document, fact.id)
        }
        for number, line in lines.items():
            above = lines.get(number - 1, line)
            near = above if above.document == line.document else line, line
            for spot in self._spots(line, fact) if line.document in passed_over else ():
                if spot.start in passed_over[line.document]:
                    continue
                answer = answer_for(way, self._documents[line.document], number, spot, near)
                answer += f" in {line.document}" * (len(self._parts) > 1)
                alike.setdefault(answer, []).append((line.document, spot))
            if len(alike) > MOST_OFFERED:
                return {}
        named = [
            (it.document, spot)
            for it in self._parts
            for spot in labelled(self._documents[it.document].text, fact, self._pack)
        ]
        return {
            answer: min(its, key=lambda it: (not it[1].values, [*named, it].index(it)))
            for answer, its in alike.items()
        }

    def read(self, reply: Any) -> Pointing:
        if not isinstance(reply, dict) or not isinstance(reply.get("facts", {}), dict):
            raise Unreadable("the reply does not fit the schema: `facts` must be an object")
        if self._extract.sought and "facts" not in reply:
            raise Unreadable("the reply does not fit the schema: it has no `facts`")
        given = {name_key(name): it for name, it in reply.get("facts", {}).items()}
        pointers = [
            pointer
            for fact in self._extract.sought
            for pointer in self._of_fact(fact, _several(given.get(name_key(fact.id))))
        ]
        cited = (self._places(it) for it in _several(reply.get("passages"))[:MOST_PASSAGES])
        passages = (
            Place(it.document, it.start, min(it.end, it.start + LONGEST_PASSAGE))
            for places in cited
            for it in places[:1]
        )
        return Pointing(tuple(dict.fromkeys(pointers)), tuple(dict.fromkeys(passages)))

    def _of_fact(self, fact: Fact, given: list[Any]) -> Iterator[Pointer]:
        if not fact.fields:
            for it in given[:MOST_POINTERS]:
                yield from (Pointer(fact.id, *read) for read in self._read(fact, it, fact.id))
            return
        if len(given) > MOST_ITEMS:
            raise Unreadable(f"the reply lists over {MOST_ITEMS} items of {fact.id}")
        for number, item in enumerate(given, 1):
            if not isinstance(item, dict):
                raise Unreadable(f"the reply gives an item of {fact.id} that is not an object")
            for field in fact.fields:
                for read in self._read(field, item.get(field.id), fact.id):
                    yield Pointer(fact.id, *read, item=number, field=field.id)

    def _read(self, fact: Fact, given: Any, of: str) -> list[tuple[Place, str | None, bool]]:
        """The seat's own value only tells apart the values that stand in one place."""
        if given == ABSENT:
            return []
        if isinstance(given, str) and (offered := self._answers.get(fact, {}).get(given)):
            return _at(*offered)
        parts = given if isinstance(given, dict) else {"place": given, "value": given}
        where = parts.get("place", parts.get("line"))
        said = "" if parts.get("value") is None else str(parts["value"]).strip()
        if not (placed := self._places(where)) and (not said or tidy(said[:100]) is None):
            return []
        # A seat that names a value, and no place that can be found, has still seen something.
        places = [it for it in placed or self._parts if gives(self._pack, it.document, of)]
        if not places:
            return []
        if fact.kind == "text" and not fact.choices:
            words = (self._words(fact, place, said) for place in places)
            return [max(words, key=lambda it: it[1] is not None)]
        meant = self._value(fact, said)
        there = [(place.document, spot) for place in places for spot in self._spots(place, fact)]
        named = [it for it in there if _same(self._written(*it), said) or meant in it[1].values]
        closed_set = fact.kind in ("boolean", "text")
        alone = (
            bool(placed) and len({it.values for _, it in there}) == 1 and not (closed_set and meant)
        )
        for document, spot in sorted(named or there * alone, key=lambda it: not it[1].values)[:1]:
            return _at(document, spot)
        lines = (it for it in self._extract.lines.values() if it.document == places[0].document)
        first = places[0] if placed else next(lines)
        return [(first, meant, True) if closed_set and meant else (first, None, False)]

    def _words(self, fact: Fact, place: Place, said: str) -> tuple[Place, str | None, bool]:
        document = self._documents[place.document]
        there = document.text[place.start : place.end]
        # A quotation may lose its last stop, and a name such as "Acme Inc." may not.
        exact = said in there and (at := there.index(said), at + len(said))
        if not said or not (found := exact or Passages(there).place(said)):
            return place, None, False
        if is_masked(document, start := place.start + found[0], end := place.start + found[1]):
            return place, None, False
        if fact.cues and is_unticked(document.text, start):
            return place, None, False
        value = self._value(fact, " ".join(document.text[start:end].split()))
        return Place(document.id, start, end), value, False

    def _value(self, fact: Fact, said: str) -> str | None:
        try:
            return read_fact(fact, Node(said, ""), self._pack.currency)
        except InputError:
            return None

    def _places(self, given: Any) -> list[Place]:
        """Find a line by its number, or some words, even if that is not the seat's own way."""
        if isinstance(given, bool) or not isinstance(given, str | int) or not str(given).strip():
            return []
        said, lines = str(given).strip()[:2000], self._extract.lines
        numbered, by_number = _NUMBERED.fullmatch(said.lower()), []
        if numbered and (first := lines.get(int(numbered[1]))):
            last = lines.get(int(numbered[2] or 0), first)
            end = max(last.end, first.end) if last.document == first.document else first.end
            by_number = [Place(first.document, first.start, end)]
        if by_number and (WAYS[self._extract.seat_id] != "quoting" or "|" in said):
            return by_number
        return self._quoted(said) or by_number

    def _quoted(self, words: str) -> list[Place]:
        places = []
        for part in self._parts:
            source = self._documents[part.document].text[part.start : part.end]
            if found := self._texts.setdefault(part.document, Passages(source)).place(words):
                places.append(Place(part.document, part.start + found[0], part.start + found[1]))
        return places

    @cached_property
    def _parts(self) -> list[Place]:
        """The stretch of each document that the seat was shown."""
        parts: dict[str, Place] = {}
        for it in self._extract.lines.values():
            parts[it.document] = Place(it.document, parts.get(it.document, it).start, it.end)
        return list(parts.values())

    def _spots(self, place: Place, fact: Fact) -> list[Spot]:
        """A value counts whole if the place touches it, so that `400` is not cut from `5,400`."""
        document = self._documents[place.document]
        if (key := (document.id, fact)) not in self._known:
            every = spots(document.text, fact, self._pack)
            self._known[key] = [it for it in every if not is_masked(document, it.start, it.end)]
        known = self._known[key]
        first = bisect_left(known, place.start + 1, key=lambda it: it.end)
        return known[first : bisect_left(known, place.end, key=lambda it: it.start)]

    def _written(self, document: str, spot: Spot) -> str:
        return self._documents[document].text[spot.start : spot.end]


def _at(document: str, spot: Spot) -> list[tuple[Place, str | None, bool]]:
    return [(Place(document, spot.start, spot.end), it, False) for it in spot.values or (None,)]


def _several(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [] if given is None else [given]


def _same(written: str, said: str) -> bool:
    """Say whether a seat's words are this value, whatever sign or unit it put beside it."""
    around = rf"(?<![0-9a-z.,]){re.escape(folded(written))}(?![0-9]|[.,][0-9])"
    return bool(re.search(around, re.sub(r"^[a-z]{1,3}(?=[0-9])", "", folded(said))))
