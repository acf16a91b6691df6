"""Staging one of our own hearings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from tribunal.decide import events
from tribunal.decide.ballots import Ballot, Critique, Revision, SafetyReview
from tribunal.decide.finding.pointing import Pointing
from tribunal.decide.page.record import SAFEGUARDS
from tribunal.decide.page.words import counted, spaced
from tribunal.decide.page.words import seat as seat_name
from tribunal.decide.worksheet import listed
from tribunal.hearing import events as shared
from tribunal.ledger.event import from_line
from tribunal.ledger.seal import unmarked
from tribunal.server.web.cases.theatre.case_view import case_view_of, choice_of
from tribunal.server.web.cases.theatre.limits import (
    MAX_CARDS,
    MAX_SEATS,
    Unplayable,
    check_count,
    joined,
)
from tribunal.server.web.cases.theatre.scene import (
    GLANCE,
    LINE,
    PAUSE,
    Card,
    CaseView,
    Choice,
    Election,
    Ending,
    Moment,
    Note,
    PanelNotice,
    Seat,
    Struck,
    Word,
)
from tribunal.server.web.cases.theatre.stage import Stage

_PAUSES = {
    "hold": "The hearing is held before the election, so that a person can speak.",
    "budget": "The hearing is paused: its budget is spent.",
    "seats_unavailable": "The hearing is paused: too few seats can answer.",
    "interrupted": "The hearing is paused: it was interrupted.",
}
_BEFORE_ASKING = (
    *(events.DecisionOpened, events.BallotsReturned, events.FeedbackIssued, events.Count),
    shared.RunResumed,
)
_PASSED_ON = "A vote for a vetoed outcome passes to its next choice, but never to an adverse one."
_ENDINGS = {
    "decided": "The outcome is {}, and it is final.",
    "awaiting_signoff": "The outcome is {}, once a person signs it.",
    "referred": "The case is referred to a person.",
    "cancelled": "The hearing was cancelled. There is no outcome and no verdict.",
}


def _payload(seq: int, line: bytes) -> Any:
    try:
        event = from_line(line)
        payload = unmarked(bytes(event.payload).decode())
        return msgspec.json.decode(payload, type=events.VOCABULARY[event.kind])
    except (msgspec.DecodeError, KeyError, UnicodeError, RecursionError):
        raise Unplayable(f"event {seq} is not one that the hearing of a case has") from None


def _started(line: bytes) -> events.HearingStarted:
    started = _payload(0, line)
    if not isinstance(started, events.HearingStarted):
        raise Unplayable("it does not begin at the start of a hearing")
    check_count(started.panel, MAX_SEATS, "seats")
    return started


class OurStager:
    def __init__(self, first: bytes) -> None:
        started = _started(first)
        self.pack, self._flags = started.pack, started.flags
        self.paused: shared.RunPaused | None = None
        self.paused_at = 0
        self.asked_ms = from_line(first).ts
        """When the seats that have yet to answer were asked."""
        self._step = self._cancelled = ""
        self._labels = {it.id: it.label for it in started.pack.facts}
        self._barred: dict[str, Word] = {}
        charters = {it.seat_id: it.mandate for it in started.pack.charters}
        ids = dict.fromkeys(it.seat_id for it in started.panel)
        billing = PanelNotice(
            "rules" if started.by_rules else "models",
            tuple(name for flag, name in SAFEGUARDS.items() if not getattr(started.flags, flag)),
            started.expedited,
        )
        self.stage = Stage(
            billing, (Seat(id, id, seat_name(id), charters.get(id, "")) for id in ids)
        )

    def case_view(self, lines: Sequence[bytes]) -> CaseView:
        return case_view_of(lines)

    def direct(self, seq: int, line: bytes) -> Iterator[Moment]:
        stage = self.stage
        self._time(it := _payload(seq, line), from_line(line).ts)
        match it:
            case events.FactsFound():
                yield from self._facts(it)
            case events.CasePresented() if self._flags.clerk:
                allowed = " or ".join(map(spaced, it.open_outcomes))
                yield Moment(
                    f"The clerk works out the figures. The policy allows {allowed}.", PAUSE
                )
            case events.DecisionOpened():
                later = "anything to add" if it.slot == "completion" else spaced(it.slot)
                yield stage.open_span(later if stage.spans else "the outcome")
            case events.EvidenceAssigned():
                for share in it.unseen:
                    stage.note(share.seat_id, Note("Not shown at first", ", ".join(share.exhibits)))
            case shared.ProviderCall(failure=failure) if failure:
                why = failure.detail or spaced(failure.cause)
                yield stage.fail(it.seat_id, why, retried=it.retry_in_ms is not None)
            case shared.ProviderCall():
                stage.answered(it.seat_id, it.served_model or it.model)
            case shared.BlindCommitment():
                yield stage.seal(it.seat_id, it.proposal_hash)
            case shared.ProposalsRevealed():
                check_count(it.proposals, MAX_SEATS, "ballots in one round")
                for opened in it.proposals:
                    self._cast(opened.seat_id, opened.reply)
                yield stage.reveal([opened.seat_id for opened in it.proposals])
            case shared.Replied():
                yield from self._reply(it.seat_id, it.reply)
            case events.BallotsReturned():
                yield from self._return(it)
            case events.SlateFormed():
                yield from self._form_slate(it)
            case events.FeedbackIssued():
                stage.enter("critique", "Examining")
                authors = "hidden" if it.anonymized else "named"
                yield Moment(
                    f"The seats cross-examine the candidates, with their authors {authors}."
                )
            case events.Count():
                yield from self._count(it)
            case events.DissentPreserved(status="preserved"):
                yield from stage.dissent(it.seat_id, it.text)
            case shared.SpanCommitted():
                voted = "ballot" in stage.round.phases
                yield stage.commit(it.text) if voted else stage.settle(it.text)
            case _:
                yield from self._conduct(seq, it)

    def _time(self, it: object, ts: int) -> None:
        if isinstance(it, shared.ProviderCall):
            if it.step != self._step:  # One round can follow another with no event between.
                self._step, self.asked_ms = it.step, ts - (it.latency_ms or 0)
        elif isinstance(it, _BEFORE_ASKING):
            self.asked_ms = ts

    def _conduct(self, seq: int, it: object) -> Iterator[Moment]:
        """Stage what people do, and how the hearing stops."""
        stage = self.stage
        match it:
            case shared.HumanIntervention():
                said = Word(seq, it.actor, it.act, it.text, it.target or "", it.channel == "voice")
                yield stage.hear(said)
            case events.InterventionWeighed():
                word = stage.words.get(it.of)
                if word and word.act == "veto" and it.applied:
                    self._barred.setdefault(word.target, word)
                    self._bar()
                yield from stage.weigh(it.of, it.detail)
            case shared.InterventionWithdrawn():
                yield from stage.weigh(it.of, "It was withdrawn before it was heard.")
            case shared.RunPaused():
                self.paused, self.paused_at = it, seq
                stage.rest()
                if it.cause == "hold":
                    stage.enter("election")
                yield Moment(_PAUSES[it.cause], LINE, "person")
            case shared.RunResumed():
                self.paused = None
                yield Moment("The hearing goes on.", GLANCE)
            case shared.RunCancelled():
                self._cancelled = f"{it.actor} cancelled it: {it.reason}"
                yield Moment(f"{it.actor} cancels the hearing: “{it.reason}”", PAUSE, "person")
            case events.HearingFinished():
                self.paused = None
                choice = self._choice(it.outcome) if it.outcome else None
                line = _ENDINGS[it.status].format(spaced(it.outcome or ""))
                yield stage.end(Ending(it.status, choice, it.signoff or self._cancelled), line)

    def _choice(self, outcome: str) -> Choice:
        return choice_of(self.pack, outcome)

    def _named(self, facts: Iterable[str]) -> str:
        return listed([self._labels.get(it, it) for it in dict.fromkeys(facts)])

    def _facts(self, it: events.FactsFound) -> Iterator[Moment]:
        self.stage.rest()
        if it.readers:
            found = f"the {self._named(one.id for one in it.found)}" if it.found else "no new fact"
            yield Moment(
                f"Code reads the places that the seats point at, and finds {found}.", PAUSE
            )
        if it.disputed:
            yield Moment(f"A person must settle the {self._named(it.disputed)}.", PAUSE, "person")

    def _cast(self, id: str, ballot: Ballot) -> None:
        self.stage.cast(
            *(id, self._choice(ballot.outcome), ballot.warrant),
            Note("Its wording", ballot.text),
            Note("Grounds", ", ".join(map(spaced, ballot.grounds))),
            Note("Figures", ", ".join(f"{spaced(it.name)} {it.value}" for it in ballot.figures)),
            *(Note(f"Quotes {it.exhibit}", it.quote) for it in ballot.citations),
        )

    def _reply(self, id: str, reply: object) -> Iterator[Moment]:
        stage, name = self.stage, self.stage.seat(id).name
        match reply:
            case Pointing():
                read = ((self._named([it.fact]), it) for it in reply.pointers)
                said = (
                    f"{to} {spaced(it.field)}".strip() + f": {it.value or 'unclear'}"
                    for to, it in read
                )
                yield stage.read(id, "; ".join(said))
            case Ballot():
                self._cast(id, reply)
                yield Moment(f"{name} votes {spaced(reply.outcome)}, in the open.", LINE, "", id)
            case Critique():
                stage.change_seat(id, busy="")
                for it in reply.objections:
                    stage.object_to(id, it.target, it.text)
                    yield Moment(
                        f"{name} objects to {it.target}: {it.text}", PAUSE, "objection", id
                    )
                if not any(seat.busy for seat in stage.round.seats):
                    stage.enter("revision", "Voting")
                if not reply.objections:
                    yield Moment(f"{name} has no objection.", GLANCE, "", id)
            case Revision():
                key = next(iter(reply.ranking), "")
                moment = stage.revise(id, key, reply.answer, reply.steelman, reply.change_my_mind)
                stage.note(id, Note("Ranking", ", ".join(reply.ranking)))
                for it in reply.objections:
                    stage.object_to(id, it.target, it.text, aloud=False)
                yield moment
            case SafetyReview():
                vetoes = [(it.target, it.reason) for it in reply.verdicts if it.veto]
                yield from stage.review(vetoes, binding=self._flags.safety_veto)

    def _return(self, it: events.BallotsReturned) -> Iterator[Moment]:
        self.stage.enter("clerk")
        for ballot in it.returned:
            id, faults = ballot.seat_id, "; ".join(fault.detail for fault in ballot.faults)
            self.stage.change_seat(id, busy="Repairing")
            self.stage.note(id, Note("Returned by the clerk", faults), cue="strike")
            line = f"The clerk returns the ballot of {self.stage.seat(id).name}: {faults}."
            yield Moment(line, PAUSE, "strike", id)

    def _form_slate(self, slate: events.SlateFormed) -> Iterator[Moment]:
        stage = self.stage
        check_count(slate.candidates + slate.struck, MAX_CARDS, "candidates")
        stage.enter("clerk")
        stage.rest()
        for ballot in slate.struck:
            id, faults = ballot.seat_id, tuple(fault.detail for fault in ballot.faults)
            struck = Struck(stage.seat(id).name, self._choice(ballot.outcome), faults)
            stage.change(struck=joined(stage.round.struck, struck))
            stage.change_seat(id, struck=True)
            stage.note(id, Note("Struck by the clerk", "; ".join(faults)), cue="strike")
            line = f"The clerk strikes the ballot of {struck.seat}: {'; '.join(faults)}."
            yield Moment(line, PAUSE, "strike", id)
        cards = (
            Card(it.key, self._choice(it.outcome), it.text, it.grounds, not it.backers, it.flags)
            for it in slate.candidates
        )
        stage.change(cards=tuple(cards))
        for candidate in slate.candidates:
            for id in candidate.backers:
                stage.back(id, candidate.key)
        self._bar()
        yield Moment(f"The clerk puts {counted(len(slate.candidates), 'candidate')} to the seats.")

    def _bar(self) -> None:
        """Mark what people have vetoed, without waiting for the election to record it."""
        for target, word in self._barred.items():
            for card in self.stage.round.cards:
                if spaced(target) in (card.key, card.choice.label):
                    self.stage.veto(card.key, word.actor, word.text)

    def _count(self, count: events.Count) -> Iterator[Moment]:
        stage = self.stage
        check_count(count.votes, MAX_SEATS, "votes in one election")
        for vote in count.votes:
            stage.change_seat(vote.seat_id, key="", vote=None)
            stage.back(vote.seat_id, vote.final or "")
        for veto in count.vetoes:
            stage.veto(veto.key, veto.by or stage.seat("safety").name, veto.reason)
        tally = tuple((self._choice(row.outcome), row.votes) for row in count.final_tally)
        winner = count.winner if isinstance(count, events.Ratification) else None
        passed_on = Counter(dict(tally)) != Counter(it.vote for it in stage.round.seats if it.vote)
        reason = f"{count.public_reason} {_PASSED_ON}" if passed_on else count.public_reason
        yield stage.elect(Election(count.rule, reason, winner, tally))
        if isinstance(count, events.EscalationTriggered):
            yield stage.redraft()
