"""One round of one span, from secret ballot to election. Phases are numbered as in the docs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from string import Template
from typing import Any

from tribunal.decide.ballots import Ballot, Critique, Objection, Revision, SafetyReview
from tribunal.decide.brief import Brief, Offer, Stage
from tribunal.decide.constitution import Election, Ruling, elect, quorate
from tribunal.decide.context import FINDINGS, HearingContext, faulted
from tribunal.decide.events import (
    Candidate,
    Count,
    EvidenceAssigned,
    Faulted,
    FeedbackIssued,
    FeedbackViewAssigned,
    SlateFormed,
    Veto,
    Vote,
    Votes,
)
from tribunal.decide.pack import SAFETY, SEATS, STOP
from tribunal.decide.slate import form_slate, offer, rotated, share_out
from tribunal.hearing.steps import CallKey, Hold, Script, Worded

MAX_ROUNDS = 4
"""However often people speak, a span has no more rounds than this."""


def _by_seat(replies: Mapping[CallKey, Any], task: str) -> dict[str, Any]:
    return {seat: reply for (asked, seat), reply in replies.items() if asked == task}


def _tally(votes: Counter[str]) -> tuple[Votes, ...]:
    return tuple(Votes(*row) for row in sorted(votes.items(), key=lambda row: (-row[1], row[0])))


class Deliberation:
    """Holds what a round has produced so far. `earlier` are the span's previous rounds."""

    election: Election
    ruling: Ruling

    def __init__(
        self, context: HearingContext, stage: Stage, earlier: list["Deliberation"]
    ) -> None:
        context.rounds += 1
        self._context, self._stage, self._number = context, stage, context.rounds
        self._nth = len(earlier) + 1
        self._last_round = earlier[-1].setbacks() if earlier else ()
        self.ballots: dict[str, Ballot] = {}
        self.slate: list[Candidate] = []
        self.struck: tuple[Faulted, ...] = ()
        self.revisions: dict[str, Revision] = {}
        self.vetoes: list[Veto] = []
        self._offers: list[Offer] = []
        self._flawless = True
        self._review: SafetyReview | None = None

    def hold(self) -> Script[None]:
        """Run the round, leaving its result in `ruling`."""
        yield from self._secret_ballot()
        if quorate(self.ballots):
            yield from self._check()
        contested = any(c.backers and c.outcome != STOP for c in self.slate)
        expedited = contested and (yield from self._expedite())
        debated = contested and not expedited and self._context.flags.debate_rounds > 0
        if debated:
            yield from self._debate()
        elif contested and not self._review:
            yield from self._review_alone()
        yield from self._elect(
            debated, reviewed=bool(self._review) or not contested, fast=expedited
        )

    def count(self, event: type[Count], **more: Any) -> Script[None]:
        """Record this round's election."""
        choices = self.election.choices
        votes = (
            Vote(
                seat,
                self.ballots[seat].outcome if seat in self.ballots else None,
                choices[seat].key if seat in choices else None,
            )
            for seat in SEATS
        )
        count = event(
            rule=self.ruling.rule,
            public_reason=self.ruling.reason,
            first_tally=_tally(Counter(ballot.outcome for ballot in self.ballots.values())),
            final_tally=_tally(self.election.tally),
            votes=tuple(votes),
            vetoes=tuple(self.vetoes),
            **more,
        )
        count = yield Worded(count, {"public_reason"})
        self.ruling = self.ruling._replace(reason=count.public_reason)

    def setbacks(self) -> tuple[str, ...]:
        """Say how the round ended and what fell in it, without naming a seat."""
        outcomes = {candidate.key: candidate.outcome for candidate in self.slate}
        words = self._context.started.templates
        strike, veto = Template(words.struck).substitute, Template(words.vetoed).substitute
        struck = {strike(outcome=it.outcome, reason=it.faults[0].detail) for it in self.struck}
        vetoed = {veto(outcome=outcomes[it.key], reason=it.reason) for it in self.vetoes}
        return (self.ruling.reason, *sorted(struck), *sorted(vetoed))

    def _brief(self, seat: str, **more: Any) -> Brief:
        return Brief(seat, self._stage, self._context.interventions.words, self._last_round, **more)

    def _secret_ballot(self) -> Script[None]:
        """1 and 2: each seat drafts alone. The driver seals the ballots, then reveals them."""
        context, case = self._context, self._context.started.case
        yield from context.interventions.address_seats()
        unseen = {}
        if self._number == 1 and context.flags.independent_evidence:
            shares = tuple(share_out([d.id for d in case.documents], case.draft is not None))
            unseen = {share.seat_id: share.exhibits for share in shares}
            if shares:
                yield EvidenceAssigned(shares)
        calls = [context.call("ballot", self._brief(s, unseen=unseen.get(s, ()))) for s in SEATS]
        self.ballots = _by_seat((yield context.ask(calls, sealed=True)), "ballot")

    def _check(self) -> Script[None]:
        """2: the clerk checks each ballot, allows one repair, strikes, and merges the rest."""
        context, stage = self._context, self._stage
        briefs = {seat: self._brief(seat) for seat in self.ballots}
        checked, returned = yield from context.check(
            self.ballots, briefs, sealed=context.flags.blind_round
        )
        standing = {seat: it for seat, it in checked.items() if not it.faults}
        fallback = (
            STOP if stage.may_stop else None if stage.elected else context.sheet.pack.referral.id
        )
        slate = form_slate(standing, fallback, context.started.seed, self._number)
        formed = yield Worded(SlateFormed(tuple(slate), faulted(checked)), FINDINGS)
        self.slate, self.struck = list(formed.candidates), formed.struck
        self._flawless = not returned and not any(candidate.flags for candidate in self.slate)
        anonymous = context.flags.anonymize_feedback
        self._offers = [offer(candidate, standing, anonymous=anonymous) for candidate in self.slate]
        context.interventions.show(self.slate)

    def _expedite(self) -> Script[bool]:
        """Skip debate if the ballots agree on a favourable outcome and nobody finds anything."""
        context = self._context
        wanted = {ballot.outcome for ballot in self.ballots.values()}
        outcome = context.sheet.pack.outcome(min(wanted))
        if not (context.expedited and self._flawless and len(wanted) == 1):
            return False
        if not outcome or outcome.effect != "favourable" or context.interventions.words:
            return False
        yield from self._review_alone()
        return bool(self._review) and not self._safety_vetoes()

    def _debate(self) -> Script[None]:
        """3 to 5: cross-examination, then the revisions, with the safety review beside them."""
        context = self._context
        yield FeedbackIssued(context.flags.anonymize_feedback)
        views = {seat: self._view(seat) for seat in SEATS}
        for seat, view in views.items():
            yield FeedbackViewAssigned(seat, tuple(shown.key for shown in view))
        own = {seat: candidate.key for candidate in self.slate for seat in candidate.backers}

        yield from context.interventions.address_seats()
        briefs = [self._brief(seat, slate=views[seat], own=own.get(seat)) for seat in SEATS]
        replies = yield context.ask([context.call("critique", brief) for brief in briefs])
        objections = self._pooled(replies.values())

        yield from context.interventions.address_seats()
        briefs = [
            it._replace(words=context.interventions.words, objections=objections) for it in briefs
        ]
        calls = [context.call("revision", brief) for brief in briefs]
        if not self._review:
            calls.append(context.call("safety", briefs[SEATS.index(SAFETY)]))
        replies = yield context.ask(calls)
        self.revisions = _by_seat(replies, "revision")
        self._review = self._review or self._whole(replies.get(("safety", SAFETY)))

    def _review_alone(self) -> Script[None]:
        call = self._context.call("safety", self._brief(SAFETY, slate=self._view(SAFETY)))
        self._review = self._whole((yield self._context.ask([call])).get(call.key))

    def _whole(self, review: SafetyReview | None) -> SafetyReview | None:
        reviewed = {verdict.target for verdict in review.verdicts} if review else set()
        return review if reviewed == {candidate.key for candidate in self.slate} else None

    def _elect(self, debated: bool, *, reviewed: bool, fast: bool) -> Script[None]:
        """6: people have their last chance, and the constitution decides."""
        context, stage, pack = self._context, self._stage, self._context.sheet.pack
        if context.started.hold and self.slate:
            yield Hold(f"held before the election for {stage.slot.id}")
        yield from context.interventions.listen()
        settled = stage.elected.outcome if stage.elected else None
        self.vetoes = self._safety_vetoes() + context.interventions.vetoes(self.slate, settled)
        if debated:
            rankings = {seat: revision.ranking for seat, revision in self.revisions.items()}
        else:
            rankings = {s: tuple(c.key for c in self.slate if s in c.backers) for s in self.ballots}
        outcomes = [] if settled else pack.by_harm
        self.election = Election(
            self.slate,
            rankings,
            by_harm=[outcome.id for outcome in outcomes],
            adverse={outcome.id for outcome in outcomes if outcome.effect == "adverse"},
            referral=None if settled else pack.referral.id,
            judgements={ground.id for ground in pack.grounds if ground.judgement},
            vetoed={veto.key for veto in self.vetoes},
            reviewed=reviewed,
            may_stop=stage.may_stop,
            may_redraft=self._nth == 1 and context.flags.debate_rounds > 0,
            unheard=context.interventions.unheard and self._nth < MAX_ROUNDS,
            expedited=fast,
        )
        self.ruling = elect(self.election)

    def _view(self, seat: str) -> tuple[Offer, ...]:
        if not self._context.flags.randomize_candidate_order:
            return tuple(self._offers)
        return rotated(self._offers, seat, self._context.started.seed, self._number)

    def _pooled(self, critiques: Iterable[Critique]) -> tuple[Objection, ...]:
        """Sorting hides who objected."""
        raised = {objection for critique in critiques for objection in critique.objections}
        return tuple(sorted(raised, key=lambda it: (it.target, it.text, it.against)))

    def _safety_vetoes(self) -> list[Veto]:
        if not self._review or not self._context.flags.safety_veto:
            return []
        return [Veto(it.target, it.reason) for it in self._review.verdicts if it.veto]
