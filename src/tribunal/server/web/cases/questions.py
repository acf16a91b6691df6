"""What the page on which a person settles facts shows: each question, and the marked documents."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple
from unicodedata import category

from tribunal.decide.case import Document, FactReading, Place
from tribunal.decide.files.facts import may_be_struck, nested
from tribunal.decide.finding.lines import evidence
from tribunal.decide.finding.questions import candidates, labelled_values
from tribunal.decide.finding.telling import ShownReading, shown_reading
from tribunal.decide.pack import Fact
from tribunal.decide.worksheet import Worksheet
from tribunal.server.web.cases.forms import as_typed
from tribunal.values.kinds import NUMERIC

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
    warning: str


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
    if questions[1:]:  # A button for every amount and every fact would bury the text.
        likely = {offer.id for it in questions for offer in it.offers[: it.foremost]}
        offered = {at: [it for it in its if it.id in likely] for at, its in offered.items()}
    documents = evidence(sheet.pack, sheet.case)
    # What an appellant has just sent comes first.
    start = max((at for at, it in enumerate(documents) if it.statement), default=0)
    documents = documents[start:] + documents[:start]
    return FactsToCheck(
        questions, [(it, [*_marked(it, offered, anchors)]) for it in documents], anchors
    )


def _question(sheet: Worksheet, name: str, number: int) -> Question:
    """Offer the candidates, and then what was filed and what stood before an appeal."""
    fact, case = sheet.policy.facts[name], sheet.case
    filed = next((it.value for it in case.facts if it.id == name and name not in case.found), None)
    readings = candidates(sheet, name)
    default = fact.default if filed is None else None
    for value in filed, default:
        if value is not None and all(it.value != value for it in readings):
            readings.append(FactReading(name, value))
    earlier = [it for it in case.readings if it.fact == name and it.earlier]
    before = {it.value for it in earlier} - {None}
    readings += [it for it in earlier if it.value in before - {one.value for one in readings}]
    glimpsed = [it for it in readings if it.places and not it.seats]
    glimpsed = [it for it in glimpsed if it.value not in (filed, *before)]
    named, warning = labelled_values(sheet, name), ""
    # Any document is full of numbers, so only one that it labels as the fact is put forward.
    likely = [it for it in glimpsed if fact.kind not in NUMERIC or it.value in {*chain(*named)}]
    folded = [it for it in glimpsed if it not in likely[:FOREMOST]]
    readings = [it for it in readings if it not in folded]
    if len({values[0] for values in named}) > 1:
        warning = "The documents give different values."
    elif fact.kind in NUMERIC and case.documents and not any(it.places for it in readings):
        warning = "No document labels a value as this. It may be missing, or need working out."
    foremost, offers = len(readings), []
    for at, it in enumerate(readings + folded):
        shown, typed = shown_reading(sheet, it), None
        if it.value is not None:
            typed = as_typed(fact, nested({name: it.value}, sheet.pack)[name])
        if filed is not None and it.value == filed:
            rest = f"and {shown.backing}" if it.places else "with no place marked"
            how = "confirmed before" if any(one.fact == name for one in case.confirmed) else "filed"
            shown = shown._replace(backing=f"{'corrected on appeal' if earlier else how}, {rest}")
        elif default is not None and it.value == default and not (it.places or it.earlier):
            shown = shown._replace(backing="the policy's default, for when none is given")
        elif it.value in before and not it.earlier:
            shown = shown._replace(backing=f"what stood before the appeal, and {shown.backing}")
        offers.append(Offer(f"offer-{number}-{at}", fact, shown, typed))
    return Question(fact, offers, foremost, may_be_struck(fact), warning)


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
        start = places[0].start
        start -= start > reached and category(document.text[start - 1]) == "Sc"  # Its sign.
        yield Stretch(document.text[reached:start])
        reached = max(it.end for it in places)
        offers = {it.id: it for place in places for it in offered[place]}.values()
        yield Stretch(
            document.text[start:reached],
            [anchors[it] for it in places],
            [it for it in offers if it.typed is not None and not it.fact.fields],
        )
    yield Stretch(document.text[reached:])
