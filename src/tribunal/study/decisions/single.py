"""The `single` procedure, a study's baseline: one seat's first ballot is the decision.

The seat gets the panel's own prompt, with the whole case in view. With the clerk on, it has one
repair, as on the panel. Like `decide`, this is versioned.
"""

from tribunal.decide.ballots import Ballot
from tribunal.decide.brief import Brief
from tribunal.decide.chamber import Chamber
from tribunal.decide.events import (
    BallotsReturned,
    DecisionOpened,
    Faulted,
    HearingFinished,
    HearingStarted,
    SlateFormed,
)
from tribunal.decide.procedure import DECIDE
from tribunal.decide.slate import form_slate
from tribunal.decide.stage import Stage
from tribunal.hearing.events import SpanCommitted
from tribunal.hearing.steps import Ask, Procedure, Script, Span
from tribunal.ledger.seal import Openings

SEAT = "law_policy"
"""Its charter, to apply the policy as written, takes no side."""


def _hear(started: HearingStarted, openings: Openings) -> Script[None]:
    chamber, pack = Chamber(started, openings), started.pack
    stage = Stage(pack.slots[0])
    yield Span(0)
    yield DecisionOpened(stage.slot.id, may_stop=False)
    ballot = yield from _ask(chamber, "ballot", Brief(SEAT, stage))
    checked = chamber.clerk.check(ballot, stage) if ballot else None
    if ballot and checked and checked.faults:
        yield BallotsReturned((Faulted(SEAT, ballot.outcome, checked.faults),))
        brief = Brief(SEAT, stage, returned=ballot, faults=checked.faults)
        repaired = yield from _ask(chamber, "repair", brief)
        checked = chamber.clerk.check(repaired or ballot, stage)
    outcome, text = pack.referral, ""
    if checked and checked.faults:
        yield SlateFormed((), (Faulted(SEAT, checked.ballot.outcome, checked.faults),))
    elif checked:
        yield SlateFormed(tuple(form_slate({SEAT: checked}, None, started.seed, 1)))
        outcome, text = pack.outcome(checked.ballot.outcome) or outcome, checked.ballot.text
    verdict = f"{chamber.sheet.fill(outcome.sentence)} {text}".strip()
    yield SpanCommitted(verdict, is_stop=False)
    referred = outcome.effect == "referral"
    yield HearingFinished(
        status="referred" if referred else "awaiting_signoff",
        outcome=outcome.id,
        final_answer=verdict,
        stopped_by="answered" if checked else "degraded",
        span_count=1,
        signoff=None if referred else "One seat's answer is not a decision.",
    )


def _ask(chamber: Chamber, task: str, brief: Brief) -> Script[Ballot | None]:
    call = chamber.call(task, brief)
    replies = yield Ask([call], enough=bool)
    ballot: Ballot | None = replies.get(call.key)
    return ballot


SINGLE = Procedure("single", 1, DECIDE.vocabulary, _hear, DECIDE.withheld)
