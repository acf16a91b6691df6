"""The answers that a schema allows for a number or a date: one for each value that code sees.

A small model cannot name a line, and asked for a place in its own words it invents one. Held to
these, it can only point at something that is there. They are not in the prompt, where a list of
values draws it away from the document.
"""

import re
from collections.abc import Iterable, Sequence

from tribunal.decide.case import Document, Place
from tribunal.decide.finding.lines import masked
from tribunal.decide.finding.pointing import Way
from tribunal.decide.pack import Fact, Pack
from tribunal.decide.reading.amounts import amounts_in
from tribunal.decide.reading.cells import grid_of
from tribunal.decide.reading.spots import Spot, labelled
from tribunal.hearing.replies import Schema, many, one_of

ABSENT = "not stated"
_UNCLEAR = ("stated otherwise", "given different values")
"""These point at no value, and so raise a doubt."""

_LONGEST_LABEL = 60
_CENTS = re.compile(r"[.,][0-9]{2}$")
_FIELD = re.compile(r"(?:[:|\t]| {2}) *$"), re.compile(r" *(?:$|[|\t])| {2}")
_WORD = re.compile(r"(?<!\S)\[?[^\W\d_]{2}")


def choice_among(answers: Iterable[str], most: int) -> Schema:
    """Where it may give a list, a small model fills it up. So one answer is given bare."""
    if most > 1:
        return many(one_of([*answers, *_UNCLEAR]), most)
    return one_of([*answers, ABSENT, *_UNCLEAR])


def unlikely(text: str, fact: Fact, pack: Pack) -> set[int]:
    """Return where the numbers start that are not worth offering, such as a postcode or a count.

    In a document that writes its money with cents, a whole number with no sign is offered as money
    only under the fact's name, or as the whole of a field.
    """
    grid, signs = grid_of(text), pack.documents.currency_signs if pack.documents else ()
    amounts = amounts_in(grid.text, (pack.currency, *signs)) if fact.kind == "money" else ()
    if not any(_CENTS.search(it.spellings[0]) for it in amounts):
        return set()
    named = {it.start for it in labelled(text, fact, pack)}
    bare = (it for it in amounts if not it.priced and it.start not in named)
    return {
        it.start
        for it in bare
        if not (_FIELD[0].search(grid.before(it.start)) and _FIELD[1].match(it.tail))
    }


def answer_for(way: Way, document: Document, number: int, spot: Spot, near: Sequence[Place]) -> str:
    """Word the answer that points at a spot. `near` ends with its line, after the one above."""
    value = document.text[spot.start : spot.end]
    if way == "numbering":
        return f"{value} on line {number}"
    if way == "choosing":
        return value
    labelled = _WORD.search(document.text[near[-1].start : spot.start])
    label = masked(document, near[-1 if labelled else 0].start, spot.start)
    if label[_LONGEST_LABEL:]:
        label = label[-_LONGEST_LABEL:].partition(" ")[2]
    # A model that begins with a value's digit would be held to any line that begins with the same.
    start = word.start() if (word := _WORD.search(label)) else 0
    return " ".join(f"{label[start:]}{value}".split())
