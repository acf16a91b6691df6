"""What a person is asked about a case's facts, and the case that their answers make."""

from dataclasses import replace
from itertools import dropwhile

from msgspec import structs

from tribunal.decide.case import Confirmation, Document, FactReading, Place
from tribunal.decide.decided import unproved
from tribunal.decide.files.case_file import Submission
from tribunal.decide.files.facts import correct_facts, spelt_list
from tribunal.decide.finding.lines import evidence
from tribunal.decide.finding.named import gives
from tribunal.decide.finding.pointing import looked_for, unchecked
from tribunal.decide.pack import Fact, Pack
from tribunal.decide.policy import PATH
from tribunal.decide.reading.cues import cued
from tribunal.decide.reading.spots import Spot, labelled, spots, strays
from tribunal.decide.reasons import MOST_REREAD
from tribunal.decide.rules.reading import Reading
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import InputError
from tribunal.intake.text import ILLEGIBLE
from tribunal.intake.tree import Node
from tribunal.values.kinds import MEASURED

MOST_CANDIDATES = 12


def questions(sheet: Worksheet, unread: bool) -> list[str]:
    """Name the facts that a person can settle. `unread` documents add the adverse ones."""
    policy, asked = sheet.policy, {*sheet.case.disputed, *unproved(sheet.case)}
    lacking = (it.subject for it in sheet.doubts if it.cause in ("missing", "absent", "band"))
    asked |= {path[1] if (path := PATH.fullmatch(name)) else name for name in lacking}
    asked |= _contradicted(sheet)
    asked |= unchecked(sheet) if unread else set()
    if not asked and _appealed_with_unread(sheet):
        asked = unchecked(sheet) or {it.id for it in looked_for(policy)}
    return [it.id for it in policy.facts.values() if it.id in asked and not (it.model or it.score)]


def _appealed_with_unread(sheet: Worksheet) -> bool:
    """Say whether an appeal brought a document that neither a model nor a person has read."""
    case = sheet.case
    seen = max([case.read, *(it.seen for it in case.confirmed)])
    brought = dropwhile(lambda it: not it.statement, case.documents[seen:])
    return any(it in evidence(sheet.pack, case) for it in brought if not (it.statement or it.seal))


def _contradicted(sheet: Worksheet) -> set[str]:
    """Where no seat has read a fact, name those that code sees a document contradict."""
    case = sheet.case
    if any(it.seats for it in case.readings):
        return set()
    if sum(len(it.text) for it in case.documents) > MOST_REREAD:
        return set()
    checked = {it.fact for it in case.confirmed if it.seen == len(case.documents)}
    return {it.name for it in Reading(sheet).conflicts} - checked


def candidates(sheet: Worksheet, name: str) -> list[FactReading]:
    """Return what the seats read, or if they read nothing, the values that code sees."""
    read = [it for it in sheet.case.readings if it.fact == name and it.places]
    if any(it.seats for it in read):
        return read
    fact, documents = sheet.policy.facts[name], _sources(sheet, name)
    if len(fact.fields) == 1 and fact.fields[0].cues:
        return read or _cued_list(fact, documents)
    places = {it.value: dict.fromkeys(it.places) for it in read}
    # Where an amount may well not be given at all, a bare number is no candidate for it.
    bare = fact.kind != "money" or not (fact.omissible or name in sheet.unsought)
    for find in (labelled, _signed, *[_tied] * bare, _cued):
        for document in documents:
            for spot in find(document.text, fact, sheet.pack):
                for value in spot.values:
                    places.setdefault(value, {})[Place(document.id, spot.start, spot.end)] = None
    return [FactReading(name, it, (*places[it],)[:5]) for it in list(places)[:MOST_CANDIDATES]]


def labelled_values(sheet: Worksheet, name: str) -> list[list[str]]:
    """Return what each document that labels a fact gives for it, the likeliest first."""
    fact = sheet.policy.facts[name]
    found = (labelled(it.text, fact, sheet.pack) for it in _sources(sheet, name))
    return [values for its in found if (values := [value for it in its for value in it.values])]


def _tied(text: str, fact: Fact, pack: Pack) -> list[Spot]:
    stray = strays(text, fact, pack)
    return [it for it in spots(text, fact, pack) if it.start not in stray]


def _sources(sheet: Worksheet, name: str) -> list[Document]:
    return [it for it in evidence(sheet.pack, sheet.case) if gives(sheet.pack, it.id, name)]


def _cued(text: str, fact: Fact, _: Pack | None = None) -> list[Spot]:
    return [Spot(a, b, (" ".join(text[a:b].split()),)) for a, b in cued(text, fact.cues)]


def _cued_list(fact: Fact, documents: list[Document]) -> list[FactReading]:
    """Offer every sentence that has a cue, as one list."""
    field = fact.fields[0]
    found = [(it, spot) for it in documents for spot in sorted(_cued(it.text, field))]
    items = [{field.id: spot.values[0]} for _, spot in found[:MOST_CANDIDATES]]
    places = (Place(it.id, spot.start, spot.end) for it, spot in found[:MOST_CANDIDATES])
    return [FactReading(fact.id, spelt_list(items), tuple(places))] if found else []


def _signed(text: str, fact: Fact, pack: Pack) -> list[Spot]:
    """Return the amounts of money that are written with the currency's sign."""
    reach = len(pack.currency) + 1
    amounts = spots(text, fact, pack) if fact.kind == "money" else []
    return [
        it for it in amounts if pack.currency in text[max(it.start - reach, 0) : it.end + reach]
    ]


def noticed(sheet: Worksheet) -> list[FactReading]:
    """Return what the documents label as a fact, where that is not what was filed.

    A fact that may be left out, and is, could also stand wherever a scan is illegible.
    """
    given, found = {it.id: it.value for it in sheet.case.facts}, []
    confirmed, documents = (
        {it.fact for it in sheet.case.confirmed},
        evidence(sheet.pack, sheet.case),
    )
    gaps = tuple(
        Place(it.id, at, at + len(ILLEGIBLE))
        for it in documents
        if it.scanned and (at := it.text.find(ILLEGIBLE)) >= 0
    )
    for fact in (it for it in looked_for(sheet.policy) if it.id not in confirmed):
        if gaps and fact.omissible and fact.id not in given:
            found.append(FactReading(fact.id, None, gaps, claimed=True))
        filed = given.get(fact.id)
        for document in _sources(sheet, fact.id) if filed or fact.kind in MEASURED else ():
            best = labelled(document.text, fact, sheet.pack)[: 1 if filed else MOST_CANDIDATES]
            found += [
                FactReading(fact.id, value, (Place(document.id, it.start, it.end),), claimed=True)
                for it in best
                if filed not in it.values
                for value in it.values
            ]
    return [it for it in found if it not in sheet.case.readings]


def answered(
    sheet: Worksheet, filed: Submission, answers: Node, by: str, unread: bool, note: str = ""
) -> Submission:
    """Return a case with a person's answers. `filed` is the sheet's case, with nothing withheld."""
    named = [
        name for name, it in answers.fields(optional=sheet.policy.facts).items() if it.value != ""
    ]
    if not named:
        raise InputError("Give the value of at least one fact.")
    # Any answer counts as having read the documents, so it must cover all that they could change.
    if unread and (left := [it for it in questions(sheet, unread) if it not in named]):
        raise InputError(f"Check the {sheet.labels(left)} against the documents too.")
    facts, stale = correct_facts(filed.facts, answers, sheet.pack)
    shown = (it for name in named for it in candidates(sheet, name))
    sources = [it for it in shown if it.value is not None and it.value == facts.get(it.fact)]
    seen = len(filed.documents)
    return replace(
        filed,
        facts=facts,
        stale=tuple(dict.fromkeys(filed.stale + stale)),
        found=tuple(it for it in filed.found if it not in named),
        readings=(
            *(it for it in filed.readings if it.fact not in named),
            *(structs.replace(it, claimed=False) for it in sources),
        ),
        confirmed=(
            *(it for it in filed.confirmed if it.fact not in named),
            *(Confirmation(name, by, seen, note) for name in named),
        ),
    )


def corrected(sheet: Worksheet, filed: Submission, corrections: Node) -> Submission:
    """Return a case with an appellant's corrections, which are claims until they are borne out.

    What the seats found, they find again. Until they have, their readings stand as rivals.
    """
    facts, stale = correct_facts(filed.facts, corrections, sheet.pack)
    changed = [it for it in sheet.policy.facts if facts.get(it) != filed.facts.get(it)]
    confirmed = tuple(it for it in filed.confirmed if it.fact not in changed)
    earlier = (FactReading(name, filed.facts.get(name), earlier=True) for name in changed)
    return replace(
        filed,
        facts={
            name: it for name, it in facts.items() if name in changed or name not in filed.found
        },
        stale=tuple(dict.fromkeys(filed.stale + stale)),
        found=(),
        corrected=tuple(dict.fromkeys((*filed.corrected, *changed))),
        readings=(*filed.readings, *earlier),
        read=0,
        confirmed=confirmed,
    )
