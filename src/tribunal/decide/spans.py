"""A hearing's rules: the facts are found, and then code or an election settles each span.

This module and all that it imports are the core, which may import no reader. Its sentences can be
reworded freely. Whatever else would make it derive a different event needs a new version.
"""

from tribunal.decide.brief import Stage
from tribunal.decide.case import Stated
from tribunal.decide.context import HearingContext
from tribunal.decide.deliberation import Deliberation
from tribunal.decide.events import (
    SETTLED,
    Candidate,
    CasePresented,
    DecisionClosed,
    DecisionOpened,
    EscalationTriggered,
    HearingFinished,
    Memory,
    MemoryUpdated,
    Ratification,
    Used,
)
from tribunal.decide.finding.pointing import unchecked
from tribunal.decide.formula.tables import Rows
from tribunal.decide.inquiry import Inquiry
from tribunal.decide.minority import memories, minority_report
from tribunal.decide.pack import STOP, Outcome, Pack, Slot
from tribunal.decide.position import Position, computed
from tribunal.hearing.events import Ending, SpanCommitted
from tribunal.hearing.steps import Cancelled, Script, Span, Worded
from tribunal.ledger.quotes import folded

_UNREAD = "Too few seats could read the documents."

COMPLETIONS = 2
"""How many times the seats may add to a verdict whose slots are all filled."""


def unread_reason(documents: tuple[str, ...]) -> str:
    return f"No model and no person has read {', '.join(documents[:5])}."


def judgements(pack: Pack, grounds: tuple[str, ...]) -> list[str]:
    """Name those of an adverse outcome's grounds that only a signature makes final."""
    unsigned = {it.id for it in pack.grounds if it.judgement and not it.signoff_waived}
    return [name for name in grounds if name in unsigned]


class Hearing:
    """One hearing, from the presentation of the case to its result."""

    def __init__(self, context: HearingContext) -> None:
        self._context = context
        self._pack = context.started.pack
        self._inquiry = Inquiry(context)
        self._elected: Candidate | None = None
        self._verdict = ""
        self._spans = 0
        self._cut_short = False
        self._memory: tuple[Memory, ...] = ()
        self._dissents: tuple[str, ...] = ()

    def script(self) -> Script[None]:
        try:
            stopped_by = yield from self._hear()
        except Cancelled:
            stopped_by = "cancelled"
        yield from self._context.interventions.adjourn()
        yield Worded(self._result(stopped_by), {"signoff"})

    def _hear(self) -> Script[str]:
        """Find the facts, apply the policy, and hear what is open. Return why that ended."""
        context, started = self._context, self._context.started
        if started.version > 1 and (started.case.documents or started.case.readings):
            yield from self._inquiry.hold()
        yield self._presentation()
        if self._inquiry.failed:
            yield from self._settle(Position(self._pack.referral, doubt=_UNREAD))
            return "degraded"
        if not started.auto or self._pack.procedure == "full":
            return (yield from self._fill_slots())
        yield from context.interventions.address_seats()
        position = computed(context.sheet)
        scope = "all" if context.interventions.words else self._inquiry.scope(position)
        if scope == "nothing":
            yield from self._settle(position)
            return SETTLED
        context.expedited = scope == "outcome"
        return (yield from self._fill_slots(outcome_only=scope == "outcome"))

    def _settle(self, position: Position) -> Script[None]:
        """Give the policy's own result. No seat speaks."""
        fill, (outcome, grounds, doubt, _) = self._context.sheet.fill, position
        said = [sentence := fill(outcome.sentence), doubt, *(fill(it.reason) for it in grounds)]
        yield Span(0)
        span = SpanCommitted(" ".join(filter(None, said)).strip(), is_stop=False)
        self._verdict = (yield Worded(span, {"text"}, (sentence.strip(),))).text
        self._elected = Candidate("", outcome.id, grounds=tuple(it.id for it in grounds))

    def _presentation(self) -> CasePresented:
        sheet, read = self._context.sheet, dict[Rows, set[int]]()
        for found in sheet.found:
            read.setdefault(found.rows, set()).update(found.match.rows)
        return CasePresented(
            figures=tuple(Stated(f.id, sheet.shown[f.id]) for f in self._pack.figures),
            grounds=tuple(Stated(*standing) for standing in sheet.standings.items()),
            open_outcomes=tuple(o.id for o in self._pack.outcomes if o.id not in sheet.closed),
            missing=tuple(sheet.missing),
            used=tuple(
                Used(name, version, tuple(sorted(read[rows])))
                for name, versions in sheet.policy.tables.items()
                for version, rows in enumerate(versions)
                if rows in read
            ),
        )

    def _fill_slots(self, *, outcome_only: bool = False) -> Script[str]:
        """Hear span after span, and return why that ended."""
        slots = [self._pack.slots[0]]
        while slots and self._spans != self._context.started.max_spans:
            slot = slots.pop(0)
            may_stop = all(later.optional for later in (slot, *slots))
            last = yield from self._span(
                Stage(slot, may_stop, self._elected, self._verdict, self._memory)
            )
            winner = last.ruling.winner
            if winner is None:
                self._elected = None
                return "degraded" if last.ruling.rule == "no_quorum" else "referred"
            if winner.outcome == STOP:
                return "stop_ratified"
            if self._elected is None:
                self._elected = winner
                if outcome_only:
                    return "outcome_elected"
                named = {winner.outcome, self._outcome().effect}
                slots = [s for s in self._pack.slots[1:] if not s.only_for or named & {*s.only_for}]
                says = self._context.started.templates.completion
                slots += [Slot("completion", says, optional=True)] * COMPLETIONS
        self._cut_short = any(not slot.optional for slot in slots)
        return "max_spans"

    def _span(self, stage: Stage) -> Script[Deliberation]:
        context, index = self._context, self._spans
        yield Span(index)
        yield DecisionOpened(stage.slot.id, stage.may_stop)
        rounds: list[Deliberation] = []
        while True:
            last = Deliberation(context, stage, rounds)
            rounds.append(last)
            yield from last.hold()
            if not last.ruling.redraft:
                break
            yield from last.count(EscalationTriggered)
        winner = last.ruling.winner
        yield from last.count(
            Ratification,
            winner=winner.key if winner else None,
            outcome=winner.outcome if winner else self._pack.referral.id,
            grounds=winner.grounds if winner else (),
            carried=self._dissents,
        )
        dissents = yield from minority_report(index, rounds)
        self._dissents += tuple(it.id for it in dissents if it.status == "preserved")
        text = self._text(winner, last.ruling.reason)
        text = f" {text}" if text and self._verdict else text
        span = SpanCommitted(text, is_stop=winner is not None and winner.outcome == STOP)
        # With no winner there are only our own words, around the pack's and the recorded reason.
        referred = self._context.sheet.fill(self._pack.referral.sentence)
        keeps = last.ruling.reason, referred * (self._outcome() != self._pack.referral or not index)
        span = yield span if winner else Worded(span, {"text"}, keeps)
        self._verdict += span.text
        self._spans += 1
        if context.flags.role_memory and winner and winner.outcome != STOP:
            memory = MemoryUpdated(tuple(memories(index, last, dissents)))
            self._memory += (yield Worded(memory, {"content"})).writes
        context.interventions.close_span()
        yield DecisionClosed()
        return last

    def _text(self, winner: Candidate | None, reason: str) -> str:
        """Phase 8. Code writes the sentence that gives the outcome; a seat writes only the rest."""
        fill = self._context.sheet.fill
        if winner is None:
            referred = f"{fill(self._pack.referral.sentence)} {reason}"
            if self._elected is None:
                return referred
            if self._elected.outcome == self._pack.referral.id:
                return f"The panel could not finish. {reason}"
            return f"None of this is final: the panel could not finish. {referred}"
        outcome = self._pack.outcome(winner.outcome)
        if self._elected or outcome is None:
            return winner.text
        sentence = fill(outcome.sentence)
        repeats = folded(winner.text[: len(sentence)]) == folded(sentence)
        return f"{sentence} {winner.text[len(sentence) * repeats :].strip()}".strip()

    def _outcome(self) -> Outcome:
        return (self._elected and self._pack.outcome(self._elected.outcome)) or self._pack.referral

    def _signoff(self, outcome: Outcome) -> str | None:
        """Say why the outcome is not final until a person signs it, if that is so."""
        if outcome.signoff:
            return f"The pack requires a signature for {outcome.id}, by {outcome.signoff}."
        if self._cut_short:
            return "The limit on spans ended the verdict before it had said all that it must."
        if objector := self._context.interventions.objector:
            return f"{objector} objected after the outcome was elected."
        appeal = self._context.started.appeal
        if appeal and outcome.id in appeal.reserved:
            return f"After the earlier hearing, only a person may make {outcome.id} final."
        if outcome.effect != "adverse" or self._elected is None:
            return None
        if not self._context.flags.clerk:
            return "The clerk was switched off, so code has checked no ground."
        if unread := self._inquiry.unread:
            sheet = self._context.sheet
            legible = not any(it.seal or it.incomplete for it in sheet.case.documents)
            if legible and sheet.case.confirmed and (left := unchecked(sheet)):
                names = [it for it in sheet.policy.facts if it in left]
                return f"Nobody has checked the {sheet.labels(names)} against every document."
            return unread_reason(unread)
        judged = judgements(self._pack, self._elected.grounds)
        return f"It rests on judgement ({', '.join(judged)}), not on code." if judged else None

    def _result(self, stopped_by: str) -> HearingFinished:
        outcome, signoff = self._outcome(), None
        status: Ending
        if stopped_by == "cancelled":
            status = "cancelled"
        elif outcome.effect == "referral":
            status = "referred"
        else:
            signoff = self._signoff(outcome)
            status = "awaiting_signoff" if signoff else "decided"
        reached = None if status == "cancelled" else outcome.id
        return HearingFinished(
            status=status,
            outcome=reached,
            results=tuple(Stated(*it) for it in self._context.sheet.results(reached).items()),
            final_answer=self._verdict.strip(),
            stopped_by=stopped_by,
            span_count=self._spans,
            signoff=signoff,
            grounds=self._elected.grounds if self._elected and not self._spans else (),
            unread=self._inquiry.unread if outcome.effect == "adverse" and reached else (),
        )
