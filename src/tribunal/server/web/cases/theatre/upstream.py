"""Staging one of upstream's runs. It has no clerk, and its candidates are texts, not outcomes."""

from collections.abc import Iterator, Sequence

import msgspec

from tribunal.decide.page.record import SAFEGUARDS
from tribunal.decide.page.words import counted
from tribunal.decide.page.words import seat as seat_name
from tribunal.ledger.upstream import schema as s
from tribunal.ledger.upstream.javascript import parse
from tribunal.server.web.cases.theatre.limits import MAX_CARDS, MAX_SEATS, Unplayable, check_count
from tribunal.server.web.cases.theatre.scene import (
    PAUSE,
    STOPPING,
    Card,
    CaseView,
    Choice,
    Election,
    Ending,
    Exhibit,
    Moment,
    Note,
    PanelNotice,
    Seat,
    Word,
)
from tribunal.server.web.cases.theatre.stage import Stage

_STOPS = {
    "stop_ratified": "The seats elected STOP.",
    "max_spans": "It had filled all the spans that it was allowed.",
    "degraded": "Too few seats answered, so its verdict is incomplete.",
    "halted": "No seat proposed anything, so its verdict is incomplete.",
    "budget": "Its budget was spent, so its verdict is incomplete.",
}


def _payload(seq: int, line: bytes) -> s.Closed:
    try:
        event = parse(line)
        return msgspec.convert(event["payload"], s.PAYLOADS[event["kind"]])
    except (ValueError, msgspec.ValidationError, LookupError, TypeError, RecursionError):
        raise Unplayable(f"event {seq} is not one that upstream's panel writes") from None


class UpstreamStager:
    def __init__(self, first: bytes) -> None:
        started = _payload(0, first)
        if not isinstance(started, s.RunStarted):
            raise Unplayable("it does not begin at the start of a run")
        check_count(started.panel, MAX_SEATS, "seats")
        self._started, flags = started, started.config.flags
        self._keys: dict[str, str] = {}
        """A short name for each text of the open span."""
        billing = PanelNotice(
            "scripted" if all(it.provider == "offline" for it in started.panel) else "models",
            tuple(name for flag, name in SAFEGUARDS.items() if not getattr(flags, flag, True)),
            upstream=True,
        )
        seats = (Seat(it.seat_id, it.society, seat_name(it.society)) for it in started.panel)
        self.stage = Stage(billing, seats)

    def case_view(self, lines: Sequence[bytes]) -> CaseView:
        started, exhibits = self._started, []
        payloads = (_payload(*numbered) for numbered in enumerate(lines))
        if case := next((it.case for it in payloads if isinstance(it, s.CasePresented)), None):
            exhibits += [Exhibit(it.title, it.body) for it in case.documents]
            exhibits += [Exhibit(it.citation, it.summary) for it in case.evidence]
            exhibits += [Exhibit(it.cite or it.id, it.text) for it in case.constraints]
        return CaseView(started.title, "", started.question, exhibits=tuple(exhibits))

    def direct(self, seq: int, line: bytes) -> Iterator[Moment]:
        stage = self.stage
        match it := _payload(seq, line):
            case s.DecisionOpened():
                self._keys.clear()
                yield stage.open_span(it.slot.label)
            case s.ProviderCall(usage=usage) if usage.status != "ok":
                yield stage.fail(it.seat_id, f"its call ended as {usage.status}", retried=False)
            case s.ProviderCall(usage=usage):
                scripted = usage.transport == "offline"
                stage.answered(it.seat_id, "a script, not a model" if scripted else usage.model)
            case s.BlindCommitment():
                yield stage.seal(it.seat_id, it.proposal_hash)
            case s.ProposalsRevealed():
                for proposal in it.proposals:
                    self._cast(proposal)
                offered = counted(len(stage.round.cards), "candidate")
                yield Moment(f"The ballots open, with {offered}.", PAUSE, "reveal")
            case s.FeedbackIssued():
                stage.enter("revision", "Voting")
                authors = "hidden" if it.anonymized else "named"
                yield Moment(
                    f"The seats are shown a summary of the ballots, with authors {authors}."
                )
            case s.RevisionReceived(revision):
                yield self._revise(revision)
            case s.SafetyReview():
                vetoed = (verdict for verdict in it.verdicts if verdict.veto)
                vetoes = [(self._key(no.candidate_key), no.public_reason) for no in vetoed]
                yield from stage.review(vetoes, binding=it.veto_enabled)
            case s.HumanIntervention():
                target = self._named(it.target_key) if it.target_key else ""
                dictated, fate = it.channel == "voice", "It went on the record."
                yield stage.hear(Word(seq, it.actor, it.kind, it.text, target, dictated, fate))
            case s.EscalationTriggered():
                yield Moment(f"The seats vote once more: {it.reason}", PAUSE, "rule")
            case s.Ratification(decision):
                yield self._elect(decision)
            case s.DissentPreserved(dissent) if dissent.carried_from_span is msgspec.UNSET:
                by = dissent.objection.raised_by
                id = next((seat.id for seat in stage.round.seats if seat.role == by), "A seat")
                against = self._named(dissent.objection.target_key)
                yield from stage.dissent(id, f"Against {against}: {dissent.objection.text}")
            case s.SpanCommitted():
                yield stage.commit(it.text)
            case s.RunFinished():
                yield self._end(it)

    def _key(self, text: str) -> str:
        """Return the short name of a candidate, which joins the slate if it is new."""
        if text not in self._keys:
            key = self._keys[text] = f"C{len(self._keys) + 1}"
            card = Card(key, STOPPING) if text == s.STOP else Card(key, Choice(key), text)
            self.stage.change(cards=(*self.stage.round.cards, card))
            check_count(self.stage.round.cards, MAX_CARDS, "candidates")
        return self._keys[text]

    def _named(self, text: str) -> str:
        """A seat or a person can aim at a text that nobody proposed."""
        return self._keys.get(text, f"“{text}”")

    def _cast(self, proposal: s.Proposal) -> None:
        id, surest = proposal.seat_id, max(proposal.candidates, key=lambda it: it.confidence)
        offers = [
            Note(f"For {self._key(it.candidate.key)}", it.warrant) for it in proposal.candidates
        ]
        if card := self.stage.card(self._key(surest.candidate.key)):
            self.stage.cast(id, card.choice, proposal.public_warrant, *offers)
            self.stage.back(id, card.key)
        self._object(id, proposal.objections)

    def _revise(self, it: s.Revision) -> Moment:
        said = it.answer_to_strongest_objection, it.steelman_of_best_rival, it.change_my_mind
        moment = self.stage.revise(it.seat_id, self._key(it.final.candidate.key), *said)
        self._object(it.seat_id, it.maintained_objections)
        return moment

    def _object(self, id: str, objections: list[s.Objection]) -> None:
        for it in objections:
            self.stage.object_to(id, self._named(it.target_key), it.text, aloud=False)

    def _elect(self, decision: s.SpanDecision) -> Moment:
        stage = self.stage
        winner = self._key(decision.selected.candidate.key)
        for veto in decision.vetoes:
            card = stage.card(self._key(veto.candidate_key))
            if card and veto.upheld and not card.vetoes:
                stage.veto(card.key, "The record", veto.public_reason)
        rows = ((stage.card(self._key(row.key)), row.support) for row in decision.candidate_table)
        tally = tuple((card.choice, support) for card, support in rows if card)
        return stage.elect(Election(decision.method, f"{decision.meta_rule}.", winner, tally))

    def _end(self, it: s.RunFinished) -> Moment:
        if it.cancellation:
            why = f"{it.cancellation.actor} cancelled it: {it.cancellation.reason}"
            return self.stage.end(Ending("cancelled", None, why), "The run was cancelled.")
        how = _STOPS[it.stopped_by]
        return self.stage.end(Ending("ended", None, how), f"The run has ended. {how}")
