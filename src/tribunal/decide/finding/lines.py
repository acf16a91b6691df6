"""A case's documents as seats are shown them: in numbered lines, or as cited passages."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from tribunal.decide.case import Case, Document, Place
from tribunal.decide.pack import Pack

MASK = "[withheld]"
GAP = "\n[...]\n"
CARRIED_WHOLE = 2000
"""Characters of the shortest documents that every round is shown in full."""
MOST_CITED = 12_000
"""Characters of cited passages that a later round is shown."""

_LINE = re.compile(r"[^ \t\n][^\n]{0,399}(?![^ \t\n])|[^ \t\n][^\n]{0,399}")


def evidence(pack: Pack, case: Case) -> list[Document]:
    """Return the documents that the pack does not set aside."""
    aside = pack.documents.not_evidence if pack.documents else ()
    return [
        it
        for it in case.documents
        if it.statement or not any(fnmatchcase(it.id, pattern) for pattern in aside)
    ]


def lines_of(documents: Iterable[Document]) -> list[Place]:
    """Return every line that has anything in it. A very long one counts as several."""
    return [Place(it.id, *line.span()) for it in documents for line in _LINE.finditer(it.text)]


def is_masked(document: Document, start: int, end: int) -> bool:
    """Say whether some characters touch a mark. A document has its marks in order."""
    every = document.masked
    first = bisect_left(every, start + 1, key=lambda it: it[1])
    return first < bisect_left(every, end, key=lambda it: it[0])


def too_long_to_carry(documents: Sequence[Document]) -> list[str]:
    """Name the documents that later rounds see only in passages."""
    size, long = 0, []
    for it in sorted(documents, key=lambda it: len(it.text)):
        size += len(it.text) * (not it.statement)
        long += [it.id] * (size > CARRIED_WHOLE and not it.statement)
    return long


def most_cited(places: Iterable[Place], order: Sequence[str]) -> tuple[Place, ...]:
    """Keep the passages that most seats cited, as far as there is room, in their own order."""
    room, kept = MOST_CITED, []
    for place, _ in Counter(places).most_common():
        if (size := place.end - place.start) <= room:
            room -= size
            kept.append(place)
    kept.sort(key=lambda it: (order.index(it.document), it.start, it.end))
    return tuple(_joined(kept))


def _joined(places: Sequence[Place]) -> Iterator[Place]:
    open_: Place | None = None
    for it in places:
        if open_ and it.document == open_.document and it.start <= open_.end + 2:
            open_ = Place(it.document, open_.start, max(open_.end, it.end))
            continue
        if open_:
            yield open_
        open_ = it
    if open_:
        yield open_


def excerpt(document: Document, passages: Iterable[Place]) -> str:
    own = (it for it in passages if it.document == document.id)
    return GAP.join(["", *(document.text[it.start : it.end] for it in own), ""]).strip()


def lines_at(places: Iterable[Place], lines: Iterable[Place]) -> list[Place]:
    """Return the lines in which these places start."""
    starts: dict[str, list[int]] = {}
    for it in sorted(places, key=lambda it: it.start):
        starts.setdefault(it.document, []).append(it.start)
    return [
        it
        for it in lines
        if bisect_left(own := starts.get(it.document, []), it.start) < bisect_left(own, it.end)
    ]
