"""The answers that a schema allows for a number or a date: one for each value that code sees.

A small model cannot name a line, and asked for a place in its own words it invents one. Held to
these, it can only point at something that is there. They are not in the prompt, where a list of
values draws it away from the document.
"""

import re
from collections.abc import Iterable, Sequence

from tribunal.decide.case import Document, Place
from tribunal.decide.finding.pointing import Way
from tribunal.decide.pack import Fact, Pack
from tribunal.decide.reading.spots import Spot, spots, strays
from tribunal.hearing.replies import Schema, many, one_of

ABSENT = "not stated"
_UNCLEAR = ("stated otherwise", "given different values")
"""These point at no value, and so raise a doubt."""

_LONGEST_LABEL = 60
_CENTS = re.compile(r"[.,][0-9]{2}$")
_WORD = re.compile(r"(?<!\S)\[?[^\W\d_]{2}")


def choice_among(answers: Iterable[str], most: int) -> Schema:
    """Where it may give a list, a small model fills it up. So one answer is given bare."""
    if most > 1:
        return many(one_of([*answers, *_UNCLEAR]), most)
    return one_of([*answers, ABSENT, *_UNCLEAR])


def unlikely(text: str, fact: Fact, pack: Pack) -> set[int]:
    """Return the strays that a seat is not offered: those beside money that has its cents."""
    priced = spots(text, fact, pack) if fact.kind == "money" else ()
    cents = any(_CENTS.search(text, it.start, it.end) for it in priced)
    return strays(text, fact, pack) if cents else set()


def answer_for(way: Way, document: Document, number: int, spot: Spot, near: Sequence[Place]) -> str:
    """Word the answer that points at a spot. `near` ends with its line, after the one above."""
    value = document.text[spot.start : spot.end]
    if way == "numbering":
        return f"{value} on line {number}"
    if way == "choosing":
        return value
    labelled = _WORD.search(document.text[near[-1].start : spot.start])
    label = document.text[near[-1 if labelled else 0].start : spot.start]
    if label[_LONGEST_LABEL:]:
        label = label[-_LONGEST_LABEL:].partition(" ")[2]
    # A model that begins with a value's digit would be held to any line that begins with the same.
    start = word.start() if (word := _WORD.search(label)) else 0
    return " ".join(f"{label[start:]}{value}".split())
