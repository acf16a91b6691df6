"""What the page on which a person settles facts shows: each question, and the marked documents."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tribunal.decide.case import Document, FactReading, Place
from tribunal.decide.files.facts import may_be_struck, nested
from tribunal.decide.finding.lines import evidence
from tribunal.decide.finding.questions import candidates
from tribunal.decide.finding.telling import ShownReading, shown_reading
from tribunal.decide.pack import Fact
from tribunal.decide.worksheet import Worksheet
from tribunal.server.web.cases.forms import as_typed

FOREMOST = 3
"""Of the values that only code sees, this many are in view at first."""


class Offer(NamedTuple):
    """A value that can be chosen."""

    id: str
    fact: Fact
    shown: ShownReading
    typed: Any
    """As it would be typed in. It is `None` where a seat pointed and code could read nothing."""


class Question(NamedTuple):
    fact: Fact
    offers: list[Offer]
    foremost: int
    """How many of them are in view at first."""
    may_be_absent: bool


class Stretch(NamedTuple):
    """Some of a document. A marked one has the anchor of each place in it."""

    text: str
    anchors: Sequence[str] = ()
    offers: Sequence[Offer] = ()


class FactsToCheck(NamedTuple):
    questions: list[Question]
    documents: list[tuple[Document, list[Stretch]]]
    anchors: dict[Place, str]


def facts_to_check(sheet: Worksheet, names: Sequence[str]) -> FactsToCheck:
    questions = [_question(sheet, name, at) for at, name in enumerate(names)]
    offered: dict[Place, list[Offer]] = {}
    for offer in (offer for it in questions for offer in it.offers):
        for excerpt in offer.shown.excerpts:
            offered.setdefault(excerpt.place, []).append(offer)
    anchors = {place: f"place-{at}" for at, place in enumerate(offered)}
    documents = evidence(sheet.pack, sheet.case)
    return FactsToCheck(
        questions, [(it, [*_marked(it, offered, anchors)]) for it in documents], anchors
    )


def _question(sheet: Worksheet, name: str, number: int) -> Question:
    """Offer the candidates, and then what was filed and what stood before an appeal."""
    fact, case = sheet.policy.facts[name], sheet.case
    filed = next((it.value for it in case.facts if it.id == name and name not in case.found), None)
    readings = candidates(sheet, name)
    if filed is not None and all(it.value != filed for it in readings):
        readings.append(FactReading(name, filed))
    earlier = [it for it in case.readings if it.fact == name and it.earlier]
    readings += [it for it in earlier if it.value]
    glimpsed = [it for it in readings if it.places and not it.seats and it.value != filed]
    readings = [it for it in readings if it not in glimpsed[FOREMOST:]]
    foremost, offers = len(readings), []
    for at, it in enumerate(readings + glimpsed[FOREMOST:]):
        shown, typed = shown_reading(sheet, it), None
        if it.value is not None:
            typed = as_typed(fact, nested({name: it.value}, sheet.pack)[name])
        if filed is not None and it.value == filed:
            rest = f"and {shown.backing}" if it.places else "with no place marked"
            shown = shown._replace(
                backing=f"{'corrected on appeal' if earlier else 'filed'}, {rest}"
            )
        offers.append(Offer(f"offer-{number}-{at}", fact, shown, typed))
    return Question(fact, offers, foremost, may_be_struck(fact))


def _marked(
    document: Document, offered: dict[Place, list[Offer]], anchors: dict[Place, str]
) -> Iterator[Stretch]:
    """Places that overlap are one mark. A list is chosen whole, and not by one of its places."""
    marks: list[list[Place]] = []
    reached = 0
    own = (it for it in offered if it.document == document.id)
    for place in sorted(own, key=lambda it: it.start):
        if not marks or place.start >= reached:
            marks.append([])
        marks[-1].append(place)
        reached = max(reached, place.end)
    reached = 0
    for places in marks:
        yield Stretch(document.text[reached : places[0].start])
        reached = max(it.end for it in places)
        offers = {it.id: it for place in places for it in offered[place]}.values()
        yield Stretch(
            document.text[places[0].start : reached],
            [anchors[it] for it in places],
            [it for it in offers if it.typed is not None and not it.fact.fields],
        )
    yield Stretch(document.text[reached:])
