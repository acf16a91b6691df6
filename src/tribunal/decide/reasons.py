"""The decision and its reasons, as the person concerned is told them.

Code writes all of it, from the pack's sentences, the figures, and passages of the exhibits. No
word that a seat wrote gets in. A signer's own reason does, since a person answers for it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tribunal.decide.awards import as_signed
from tribunal.decide.ballots import Ballot, Citation
from tribunal.decide.decided import decided_on, passed_over
from tribunal.decide.events import HearingFinished, Ratification, SlateFormed, as_found
from tribunal.decide.pack import DRAFT, Ground, Outcome
from tribunal.decide.policy import PLACEHOLDER
from tribunal.decide.remedy import remedy
from tribunal.decide.rules.reading import Line, Reading
from tribunal.decide.signoff import Signed
from tribunal.decide.worksheet import Worksheet, is_plural, listed
from tribunal.hearing.events import Entry, ProposalsRevealed, Replied
from tribunal.ledger.passages import Passages
from tribunal.ledger.quotes import is_substantial

MOST_PASSAGES = 5
LONGEST_PASSAGE = 600
MOST_REREAD = 100_000
"""Characters of documents that are read again to explain a referral."""

_WITHIN = {
    "<": "we ask for at least {}",
    "<=": "we ask for more than {}",
    ">": "we allow up to {}",
    ">=": "we allow anything below {}",
}


class Reasons(NamedTuple):
    """The sentence that gives an outcome, and the paragraphs that explain it."""

    decision: str
    paragraphs: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.decision, *self.paragraphs))


def reasons_of(
    entries: Sequence[Entry], signed: Signed | None = None, sheet: Worksheet | None = None
) -> Reasons | None:
    """Explain a hearing's result, or what a person signed on it. `None` if it has no result."""
    started, finished = as_found(entries), entries[-1].payload
    result = finished.outcome if isinstance(finished, HearingFinished) else None
    outcome = started.pack.outcome(signed.outcome if signed else result or "")
    if outcome is None:
        return None
    heard = sheet or Worksheet(started.pack, started.case)
    reading = Reading(sheet := decided_on(heard, outcome.id, signed.actor if signed else None))
    elected, cited = _elected(entries, outcome)
    if signed is None and outcome.effect == "referral":
        yet = "The appeal has not" if started.appeal else "Nothing has"
        why = _why_referred(reading, entries)
        return Reasons(sheet.fill(outcome.sentence), (why, f"{yet} been decided yet."))
    unborne = [
        f"Nothing bore out the correction of the {labels}, so it was not made."
        for labels in filter(None, [sheet.labels(passed_over(heard, sheet))])
    ]
    if signed is None:
        decision, given = _unsigned(reading, outcome, _grounds(sheet, outcome, elected), cited)
        pending = ["This is not final until a person signs it."] * bool(finished.signoff)
        return Reasons(decision, (*unborne, *given, *pending))
    # A signature that departs from the pack rests on the signer's reason, and on no other ground.
    unexplained = signed.departure and not signed.grounds
    grounds = [] if unexplained else _grounds(sheet, outcome, signed.grounds)
    cited = cited if set(signed.grounds) == set(elected) else []
    said = [] if unexplained else [*_account(reading, outcome, grounds, cited)]
    awarded = as_signed(sheet, signed)
    said[:0] = _results(awarded.sheet, outcome, sheet.pack.signed_sentence(outcome), said)
    said[:0] = unborne
    for name in awarded.changed:
        usual = sheet.result(name)
        instead = f" The policy alone gives {sheet.write(name, usual)}." * (usual is not None)
        said.append(f"The {sheet.labels([name])} was set by the person who signed.{instead}")
    return Reasons(signed.sentence, (*said, f"{signed.actor}, who signed, wrote: {signed.reason}"))


def reasons_of_policy(sheet: Worksheet) -> Reasons:
    """Explain what the policy alone gives, in a case that nobody has heard."""
    position = (reading := Reading(sheet)).position
    if position.outcome.effect == "referral":
        return Reasons(sheet.fill(position.outcome.sentence), (_why_open(reading),))
    return _unsigned(reading, position.outcome, list(position.grounds), ())


def _unsigned(
    reading: Reading, outcome: Outcome, grounds: list[Ground], cited: Sequence[Citation]
) -> Reasons:
    said = [*_account(reading, outcome, grounds, cited)]
    results = _results(reading.sheet, outcome, outcome.sentence, said)
    return Reasons(reading.sheet.fill(outcome.sentence), (*results, *said))


def _results(sheet: Worksheet, outcome: Outcome, sentence: str, rest: list[str]) -> list[str]:
    """Give each result that the pack's own words do not, and what was claimed."""
    said = []
    if sheet.pack.results and (reason := sheet.fill(outcome.reason)):
        sentence += outcome.reason * any(it.startswith(reason) for it in rest)
    for it in sheet.awards(outcome.id):
        value, claim = sheet.result(it.id), sheet.values.get(it.claimed or "")
        short = isinstance(value, Fraction) and isinstance(claim, Fraction) and value < claim
        if short or it.id not in PLACEHOLDER.findall(sentence):
            claimed = f", of the {sheet.shown[it.claimed or '']} that was claimed" if short else ""
            said.append(f"{_stated(sheet, it.id, sheet.write(it.id, value))}{claimed}.")
    return [" ".join(said)] if said else []


def _factors(sheet: Worksheet, grounds: list[Ground]) -> Iterator[str]:
    """Give the reasons behind each model's score that counted against the person."""
    for name in sheet.scores(grounds):
        reasons = {it.code: it.reason for it in sheet.policy.scores[name].factors}
        codes = str(sheet.values[f"{name}_reasons"] or "").split(", ")
        if given := [f"{reasons[it].removesuffix('.')}." for it in codes if it in reasons]:
            yield " ".join([f"What counted most in the {sheet.labels([name])}:", *given])


def _grounds(sheet: Worksheet, outcome: Outcome, names: Sequence[str]) -> list[Ground]:
    """Return the grounds that were named, or else those that code finds for the outcome."""
    named = [ground for ground in sheet.pack.grounds if ground.id in names]
    return named or sheet.grounds("holds", outcome=outcome.id)


def _account(
    reading: Reading, outcome: Outcome, grounds: list[Ground], cited: Sequence[Citation]
) -> Iterator[str]:
    sheet = reading.sheet
    for ground in grounds:
        # A person may sign on a ground that the recorded facts do not bear out. Its reason would
        # then state those facts, and be false.
        standing, reason = sheet.standings[ground.id], _known(sheet, ground.reason)
        if reason and standing in ("holds", "for_judgement"):
            rule = f"See {ground.citation.removesuffix('.')}."
            yield " ".join([reason, rule])
        else:
            yield f"This rests on {ground.citation.removesuffix('.')}."
    if outcome.effect == "adverse":
        yield from _factors(sheet, grounds)
    aside = (it for it in sheet.pack.grounds if it.id in sheet.overridden)
    for exception in dict.fromkeys(
        sheet.overridden[g.id] for g in aside if g.outcome != outcome.id
    ):
        if not exception.outcome and (reason := _known(sheet, exception.reason)):
            yield f"{reason} See {exception.citation.removesuffix('.')}."
    yield from _passages(sheet, [it for it in grounds if it.judgement], cited)
    if outcome.id in sheet.closed:
        return
    if outcome.effect == "adverse":
        judged = any(it.judgement for it in grounds)
        whole = set(sheet.grounds("holds", outcome=outcome.id)) <= set(grounds)
        yield from filter(None, [remedy(sheet, outcome) if whole and not judged else ""])
    elif not grounds and not _open_objections(sheet):
        met = dict.fromkeys(_met(sheet, line) for line in _tests_met(reading))
        yield " ".join(
            [_known(sheet, outcome.reason) or "You meet the conditions of our policy.", *met]
        )


def _known(sheet: Worksheet, template: str) -> str:
    """Fill in a pack's words, leaving out any sentence whose value the case does not give."""
    sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z{])", template)
    whole = (s for s in sentences if None not in map(sheet.values.get, PLACEHOLDER.findall(s)))
    return sheet.fill(" ".join(whole))


def _open_objections(sheet: Worksheet) -> bool:
    """Say whether a ground against the person holds, though it did not decide the case."""
    adverse = {it.id for it in sheet.pack.outcomes if it.effect == "adverse"}
    return any(ground.outcome in adverse for ground in sheet.grounds("holds"))


def _tests_met(reading: Reading) -> list[Line]:
    """Return the nearest limits that alone keep an adverse ground from holding."""
    sheet, nearest = reading.sheet, dict[tuple[str, str], Line]()
    adverse = {it.id for it in sheet.pack.outcomes if it.effect == "adverse"}
    awards = {name for it in sheet.pack.results for name in (it.id, it.claimed)}

    def alone(ground: Ground) -> bool:
        condition = sheet.policy.conditions[ground.id]
        parts = condition.parts if condition.op == "and" else ()
        return not parts or sum(sheet.evaluate(it) is not True for it in parts) == 1

    tests = [
        (ground, term, decisive)
        for ground, term, decisive in sheet.policy.comparisons
        if decisive and ground.outcome in adverse and not ground.judgement and alone(ground)
    ]
    for line in reading.lines_of(tests):
        if line.name not in awards and not line.crossed:
            nearest.setdefault((line.name, line.op[0]), line)
    return sorted(nearest.values(), key=lambda it: sheet.pack.grounds.index(it.ground))


def _met(sheet: Worksheet, line: Line) -> str:
    limit = _WITHIN[line.op].format(sheet.write(line.name, line.threshold))
    return f"{_stated(sheet, line.name, sheet.show(line.name))}, and {limit}."


def _stated(sheet: Worksheet, name: str, value: str) -> str:
    label = sheet.labels([name])
    return f"The {label} {'are' if is_plural(label) else 'is'} {value}"


def _passages(sheet: Worksheet, judged: list[Ground], cited: Iterable[Citation]) -> list[str]:
    """Quote the exhibits' own words at the places that the panel cited. They may cut either way."""
    found: dict[str, None] = {}
    quotable = {name for ground in judged for name in sheet.quotable(ground)} - {DRAFT}
    for it in cited:
        text = sheet.exhibits.get(it.exhibit)
        if text and it.exhibit in quotable and is_substantial(it.quote, text):
            start, end = Passages(text).place(it.quote) or (0, 0)
            if 0 < end - start <= LONGEST_PASSAGE:
                found[f"\u201c{' '.join(text[start:end].split())}\u201d"] = None
    quoted = list(found)[:MOST_PASSAGES]
    return [f"Our review weighed these words: {listed(quoted)}."] if quoted else []


def _why_open(reading: Reading) -> str:
    position = reading.position
    return position.doubt or " ".join(reading.sheet.fill(it.reason) for it in position.grounds)


def _why_referred(reading: Reading, entries: Sequence[Entry]) -> str:
    sheet, position, started = reading.sheet, reading.position, entries[0].payload
    if entries[-1].payload.stopped_by == "degraded" and not entries[-1].payload.span_count:
        return "The automated review could not read the documents."
    if position.outcome.effect == "referral":
        return _why_open(reading)
    if sum(len(it.text) for it in sheet.case.documents) <= MOST_REREAD and reading.conflicts:
        return f"{reading.conflicts[0].sentence} A person must check which is right."
    if started.appeal and position.outcome.effect == "adverse":
        said = " ".join(sheet.fill(it.reason) for it in position.grounds)
        return (
            f"A person must weigh the appeal, since the facts now on record go against you. {said}"
        )
    if entries[-1].payload.stopped_by == "degraded":
        return "The automated review could not be completed."
    return "The automated review did not settle the case, so a person must."


def _elected(entries: Sequence[Entry], outcome: Outcome) -> tuple[Sequence[str], list[Citation]]:
    """Return the grounds on which the panel elected this outcome, and what its backers cited."""
    ballots: dict[str, Ballot] = {}
    backers: dict[str, Sequence[str]] = {}
    for _, it in entries:
        match it:
            case ProposalsRevealed():
                ballots |= {one.seat_id: one.reply for one in it.proposals}
            case Replied(reply=Ballot()):
                ballots[it.seat_id] = it.reply
            case SlateFormed():
                backers = {one.key: one.backers for one in it.candidates}
            case Ratification() if it.winner and it.outcome == outcome.id:
                return it.grounds, [c for s in backers[it.winner] for c in ballots[s].citations]
            case Ratification():
                break
    return (), []
