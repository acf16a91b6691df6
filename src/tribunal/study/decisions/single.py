"""The `single` procedure, a study's baseline: one seat does what six would.

With the clerk off, it casts one ballot with the whole case in view, and that is the decision. With
the clerk on, it first points at the facts in any documents, code settles what `auto` lets it, and a
ballot has one repair, all as on the panel. Its versions are those of `decide`.
"""

from dataclasses import replace
from typing import NamedTuple

from tribunal.decide.brief import Brief, Stage
from tribunal.decide.context import FINDINGS, HearingContext, faulted
from tribunal.decide.events import (
    SETTLED,
    DecisionOpened,
    HearingFinished,
    HearingStarted,
    SlateFormed,
)
from tribunal.decide.inquiry import Inquiry
from tribunal.decide.pack import Outcome
from tribunal.decide.position import computed
from tribunal.decide.procedure import DECIDE
from tribunal.decide.reading.reader import CaseReader
from tribunal.decide.slate import form_slate
from tribunal.hearing.events import SpanCommitted
from tribunal.hearing.steps import Ask, Script, Span, Worded
from tribunal.ledger.seal import Opening
from tribunal.study.decisions.unaided import UnaidedReader, to_read

SEAT = "law_policy"
"""Its charter, to apply the policy as written, takes no side."""


class _Answer(NamedTuple):
    outcome: Outcome
    stopped_by: str
    text: str = ""
    grounds: tuple[str, ...] = ()
    """Those on which code settled it."""


def _hear(started: HearingStarted, openings: dict[str, Opening]) -> Script[None]:
    context = HearingContext(started, openings, UnaidedReader if to_read(started) else CaseReader)
    inquiry, aided = Inquiry(context), started.version > 1 and started.flags.clerk
    if aided and started.case.documents:
        yield from inquiry.hold([SEAT], quorum=bool)
    settles = aided and started.auto and started.pack.procedure != "full"
    yield Span(0)
    if inquiry.failed:
        answer = _Answer(started.pack.referral, "degraded")
    elif settles and inquiry.scope(position := computed(context.sheet)) == "nothing":
        grounds = tuple(it.id for it in position.grounds)
        answer = _Answer(position.outcome, SETTLED, grounds=grounds)
    else:
        answer = yield from _ballot(context)
    verdict = f"{context.sheet.fill(answer.outcome.sentence)} {answer.text}".strip()
    yield SpanCommitted(verdict, is_stop=False)
    referred = answer.outcome.effect == "referral"
    result = HearingFinished(
        status="referred" if referred else "awaiting_signoff",
        outcome=answer.outcome.id,
        final_answer=verdict,
        stopped_by=answer.stopped_by,
        span_count=1,
        signoff=None if referred else "One seat's answer is not a decision.",
        grounds=answer.grounds,
        unread=inquiry.unread if aided and answer.outcome.effect == "adverse" else (),
    )
    yield Worded(result, {"signoff"})


def _ballot(context: HearingContext) -> Script[_Answer]:
    pack = context.started.pack
    brief = Brief(SEAT, Stage(pack.slots[0]))
    context.rounds += 1
    yield DecisionOpened(brief.stage.slot.id, may_stop=False)
    replies = yield Ask([context.call("ballot", brief)], enough=bool)
    ballots = {seat: ballot for (_, seat), ballot in replies.items()}
    checked, _ = yield from context.check(ballots, {SEAT: brief}, enough=bool)
    if not checked:
        return _Answer(pack.referral, "degraded")
    struck, ballot = faulted(checked), checked[SEAT].ballot
    slate = form_slate({} if struck else checked, None, context.started.seed, 1)
    yield Worded(SlateFormed(tuple(slate), struck), FINDINGS)
    if struck:
        return _Answer(pack.referral, "answered")
    return _Answer(pack.outcome(ballot.outcome) or pack.referral, "answered", ballot.text)


SINGLE = replace(
    DECIDE,
    name="single",
    script=_hear,
    readers=("decide", "study/decisions/single.py", "study/decisions/unaided.py"),
)
