"""What the person concerned is told through their link, which follows one case as it changes.

They see only a decision that stands. Of anything later, they learn that it is under way.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import CONCERNED, Download, Reply, Request, action
from tribunal.actions.cases.additions import particulars_of_hearing
from tribunal.actions.cases.clocks import CaseClock, clocks_of
from tribunal.actions.cases.notices import as_pdf, own_draft
from tribunal.actions.cases.standing import standing
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import continues, open_writer
from tribunal.decide.decided import decided_on
from tribunal.decide.events import HearingStarted, as_found
from tribunal.decide.explanation import results_shown
from tribunal.decide.files.case_file import unsealed
from tribunal.decide.reasons import Reasons, reasons_of
from tribunal.decide.remedy import remedy
from tribunal.decide.signoff import Signed
from tribunal.decide.working import ShownValue
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import InputError, NotFound, Unauthorized
from tribunal.intake.names import name_key
from tribunal.store.runs import Run
from tribunal.store.standing import Standing, hearing_id
from tribunal.store.tokens import list_tokens

MOST_APPEALS = 3
"""Once a case has had this many, whoever lodged them, a link can lodge no more."""
OWN_APPEAL = "The appeal of the person concerned"
OWN_DOCUMENT = "From the person concerned: "
"""The titles of what came through their link, so that whoever reads the record knows."""


class FinalWord(Reply, frozen=True, kw_only=True):
    """The decision that stands."""

    hearing_id: str
    outcome: str
    decided_at: int
    signed_by: str | None
    decision: str
    results: list[ShownValue]
    reasons: list[str]
    change: Annotated[str, Meta(description="What would have changed it, if code finds anything.")]
    adverse: bool
    replaces: Annotated[str | None, Meta(description="The decision before this one, in words.")]
    letter: Annotated[str | None, Meta(description="Null while any of its fields is missing.")]
    contact: Annotated[str, Meta(description="Who decided and how to reach them, if it is stored.")]
    challenge: Annotated[str, Meta(description="The pack's own words on how to challenge it.")]


class TimeToAppeal(Reply, frozen=True):
    period: str
    due_on: Annotated[date | None, Meta(description="Null until the period has begun.")]
    due_at: int | None
    lapsed: Annotated[bool, Meta(description="An appeal is still taken, and marked as late.")]


class LastAppeal(Reply, frozen=True):
    """What it said is given only if it came through a link."""

    state: Literal["open", "decided", "cancelled", "superseded"]
    lodged_at: int
    late: bool
    statement: str | None = None
    corrections: tuple[ShownValue, ...] = ()
    documents: tuple[str, ...] = ()


class OwnCase(Reply, frozen=True, kw_only=True):
    """A case, as the person concerned is told of it."""

    case_id: str
    title: str
    final: Annotated[FinalWord | None, Meta(description="Null until a decision is final.")]
    under_review: bool
    decide_by: Annotated[date | None, Meta(description="When that review is due to end.")]
    time_to_appeal: TimeToAppeal | None
    appeal: LastAppeal | None
    no_appeal: Annotated[str | None, Meta(description="Why none can be lodged now, if so.")]
    record_ids: Annotated[
        list[str], Meta(description="The decision's hearing, and those that led to it.")
    ]
    expires_at: int | None


@action("GET /api/own-case", CONCERNED)
def get_own_case(installation: Installation, caller: Caller, request: Request) -> OwnCase:
    """Tell the person concerned what stands in their case, why, and how their appeal has gone."""
    case = own_case(installation, caller)
    (link,) = list_tokens(installation.database, id=caller.token_id)
    appeals = _appeals(installation, case)
    clocks = clocks_of(installation.database, case, installation.runtime.now_ms())
    running = {it.clock: it for it in clocks if it.ended_at is None}
    deciding = running.get("decide_appeal", running.get("decide"))
    return OwnCase(
        case_id=case.run.case_id,
        title=open_writer(installation, case.hearing).started.pack.title,
        final=_final_word(installation, case) if case.decision else None,
        under_review=case.pending is not None,
        decide_by=deciding.due_on if deciding and case.pending else None,
        time_to_appeal=_time_to_appeal(running["appeal"]) if "appeal" in running else None,
        appeal=_last_appeal(installation, case, appeals[-1], clocks) if appeals else None,
        no_appeal=why_no_appeal(installation, case),
        record_ids=list(case.line_to(case.hearing.id)) if case.decision else [],
        expires_at=link.expires_ms,
    )


@action("GET /api/own-case/letter", CONCERNED)
def get_own_letter(installation: Installation, caller: Caller, request: Request) -> Download:
    """Return the letter of the decision that stands: a PDF, or text if a PDF cannot draw it."""
    case, letter = own_case(installation, caller), None
    with suppress(InputError):  # What it lacks is for its sender to mend.
        letter = own_draft(installation, case.hearing.id).letter() if case.decision else None
    if letter is None:
        raise NotFound("There is no letter here yet.")
    with suppress(InputError):
        return Download("letter.pdf", "application/pdf", as_pdf(installation, letter))
    return Download("letter.txt", "text/plain", str(letter).encode())


def own_case(installation: Installation, caller: Caller) -> Standing:
    """An id may have been used again for someone else, whose case the link must not show."""
    assert caller.run
    case = standing(installation.database, caller.run)
    own = next(hearing_id(it) for it in case.runs if it.id == caller.run)
    lines = {[*case.line_to(it)][-1]: it for it in (own, case.hearing.id, case.latest.id)}
    names = (_addressee(installation, case, it) for it in lines.values())
    if len(lines) > 1 and len({*names} - {""}) > 1:
        raise Unauthorized("That link has ended, as its case is now in another name.")
    return case


def _addressee(installation: Installation, case: Standing, hearing: str) -> str:
    """Return the name with which the recipient of a hearing's letter begins, if it gives one."""
    writer = open_writer(installation, next(it for it in case.runs if it.id == hearing))
    recipient = particulars_of_hearing(installation, case, writer)[0].get("recipient", "")
    return name_key(re.split(r"[,\n]", recipient)[0])


def as_reader(caller: Caller, run_id: str) -> Caller:
    """Return the person as the holder of a read-only link to one of their `record_ids`."""
    return replace(caller, role="link", run=run_id)


def why_no_appeal(installation: Installation, case: Standing) -> str | None:
    if not case.decision:
        return "Nothing has been decided, so there is nothing to appeal."
    if case.pending:
        return "Your case is being reviewed. You can appeal when that has ended."
    if len(_appeals(installation, case)) >= MOST_APPEALS:
        return f"This case has had {MOST_APPEALS} appeals, which is as many as this page takes."
    pack = open_writer(installation, case.hearing).started.pack
    outcome = pack.outcome(case.run.outcome or "")
    if outcome.effect == "favourable" and not any(outcome.id in it.outcomes for it in pack.results):
        return "The decision is in your favour, so there is nothing to appeal."
    return None


def _final_word(installation: Installation, case: Standing) -> FinalWord:
    def told(run: Run) -> tuple[Worksheet, Signed | None, Reasons]:
        heard = next(it for it in case.runs if it.id == hearing_id(run))
        entries = open_writer(installation, heard).entries
        signed = open_writer(installation, run).started if run.id != heard.id else None
        sheet = Worksheet((started := as_found(entries)).pack, started.case)
        reasons = reasons_of(entries, signed, sheet)
        assert reasons
        return decided_on(sheet, run.outcome, signed.actor if signed else None), signed, reasons

    sheet, signed, reasons = told(case.run)
    outcome, letter = sheet.pack.outcome(case.run.outcome or ""), None
    assert outcome
    change, contact = remedy(sheet, outcome), list[str]()
    with suppress(InputError):  # What it lacks is for its sender to mend.
        draft = own_draft(installation, case.hearing.id)
        contact = [draft.values[it][0] for it in ("sender", "contact") if it in draft.values]
        letter = str(draft.letter())
    return FinalWord(
        hearing_id=case.hearing.id,
        outcome=outcome.id,
        decided_at=case.run.updated_ms,
        signed_by=f"{signed.actor}, {signed.role}" if signed else None,
        decision=reasons.decision,
        results=results_shown(sheet, outcome.id, signed),
        reasons=[it for it in reasons.paragraphs if it != change],
        change=change if change in reasons.paragraphs else "",
        adverse=outcome.effect == "adverse",
        replaces=told(case.replaced)[2].decision if case.replaced else None,
        letter=letter,
        contact=", ".join(contact),
        challenge=sheet.pack.notice.challenge if sheet.pack.notice else "",
    )


def _time_to_appeal(clock: CaseClock) -> TimeToAppeal:
    return TimeToAppeal(clock.period, clock.due_on, clock.due_at, clock.state == "lapsed")


def _appeals(installation: Installation, case: Standing) -> list[Run]:
    later = (it for it in case.runs if it.procedure == "decide" and it.parent)
    return [it for it in later if not continues(installation.database, it.id)]


def _last_appeal(
    installation: Installation, case: Standing, run: Run, clocks: list[CaseClock]
) -> LastAppeal:
    state: Literal["open", "decided", "cancelled", "superseded"] = "superseded"
    if run.status == "cancelled":
        state = "cancelled"
    elif case.decision and run.id in case.line_to(case.hearing.id):
        state = "decided"
    elif case.pending and run.id in case.line_to(case.pending.id):
        state = "open"
    late = any((it.state, it.ended_at) == ("lapsed", run.opened_ms) for it in clocks)
    started: HearingStarted = (writer := open_writer(installation, run)).started
    documents = unsealed(started.case, writer.journal.read()[1]).documents
    at = max((at for at, it in enumerate(documents) if it.statement), default=None)
    if at is None or documents[at].title != OWN_APPEAL:
        return LastAppeal(state, run.opened_ms, late)
    first = next(it for it in case.runs if it.id == run.parent)
    before, sheet = (
        as_found(open_writer(installation, first).entries).case,
        Worksheet(started.pack, started.case),
    )
    changed = {it.id for it in {*before.facts} ^ {*started.case.facts}} & {*started.case.corrected}
    corrections = (
        ShownValue(it.id, it.label, sheet.shown[it.id])
        for it in started.pack.facts
        if it.id in changed
    )
    files = (it.title.removeprefix(OWN_DOCUMENT) for it in documents[at + 1 :])
    return LastAppeal(state, run.opened_ms, late, documents[at].text, (*corrections,), (*files,))
