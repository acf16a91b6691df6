"""Asking what stands for a run's case, and putting the answer in a reply's words."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from tribunal.actions.action import Reply, among
from tribunal.actions.records.stored import continues
from tribunal.decide.account import Account
from tribunal.decide.fate import Fate
from tribunal.store.cases import case_of
from tribunal.store.database import Database
from tribunal.store.runs import Run, find_run
from tribunal.store.standing import Standing, hearing_id
from tribunal.store.statuses import ANSWERING, UNFINISHED, WAITING

CASE_STATUSES = ("decided", *WAITING, *UNFINISHED, "cancelled")

_HELD_BACK = (
    "Its case has had another decision, or has an appeal that is unanswered, so only a person may "
    "make this one final."
)


class CaseSummary(Reply, frozen=True):
    """What stands for a case. Act on `outcome` only when `status` is `decided`."""

    pack_id: str
    case_id: str
    status: Annotated[str, among(*CASE_STATUSES)]
    outcome: str | None
    run_id: str
    """The sign-off or hearing whose decision stands, or if none does, the last hearing."""
    hearing_id: str
    """That run, or the hearing that it signs."""
    signed: bool
    pending_id: str | None
    """The hearing that is under way or waits for a person. A decision stands meanwhile."""
    pending_status: Annotated[str, among(*WAITING, *UNFINISHED)] | None
    opened_at: int
    updated_at: int


def standing(database: Database, run_id: str) -> Standing:
    """Return what stands for the case of a hearing, or of a run that is bound to one."""
    case = case_of(database, run_id)
    if case is None:
        find_run(database, run_id)  # It has just been erased, and this says so.
    assert case
    return case


def case_summary(case: Standing) -> CaseSummary:
    run, pending = case.run, case.pending
    return CaseSummary(
        *(run.subject, run.case_id, case.status, run.outcome, run.id, case.hearing.id),
        signed=run.procedure == "signoff",
        pending_id=pending.id if pending else None,
        pending_status=case.status_of(pending) if pending else None,
        opened_at=case.runs[0].opened_ms,
        updated_at=max(it.updated_ms for it in case.runs if it.procedure in ANSWERING),
    )


def fate_of(database: Database, case: Standing, run: Run) -> Fate:
    return fate_within(case, run, partial(continues, database))


def fate_within(case: Standing, run: Run, continued: Callable[[str], bool]) -> Fate:
    """Say what has become of a hearing, or of the one that a run is bound to."""
    if all(it.id != hearing_id(run) for it in case.hearings):
        return Fate("cancelled")
    if (later := case.after(run)) is None:
        return Fate("stands" if case.stands(run) else "pending")
    how: Literal["appeal", "confirmation", "filing"] = "filing"
    if later.parent:
        how = "confirmation" if continued(later.id) else "appeal"
    return Fate("stands" if case.stands(run) else "superseded", later.id, how)


def not_last_word(case: Standing, run: Run, fate: Fate) -> str | None:
    """Say so if a run's record, true as it is, does not give the last word on its case."""
    if fate.later:
        return f"{fate} That hearing has a record of its own."
    if fate.state == "pending" and (run.status == "decided" or case.signoff_of(run)):
        return "It is not final: its case has had another decision, so it waits for a person."
    return None


def within_case(account: Account, case: Standing) -> Account:
    """Have a hearing await a signature if its case demands one, whatever its own record says."""
    run = next(it for it in case.runs if it.id == account.run)
    if account.status == "decided" and case.status_of(run) != run.status:
        account.status, account.signoff = "awaiting_signoff", _HELD_BACK
    return account
