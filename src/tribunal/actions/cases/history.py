"""A hearing with all that people have added since it ended, and storing what they add."""

from typing import Any

from msgspec import Struct

from tribunal.actions.cases.standing import fate_of, standing, within_case
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.advice import at_fault, worded
from tribunal.decide.account import Account, account_of
from tribunal.decide.awards import as_decided
from tribunal.decide.events import HearingStarted, as_found
from tribunal.decide.fate import Fate
from tribunal.decide.reasons import reasons_of
from tribunal.decide.signoff import Signed
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import InputError, WrongState
from tribunal.hearing.events import FORMAT, Bond, HumanIntervention, RunStarted
from tribunal.hearing.steps import Procedure
from tribunal.hearing.writer import RunWriter
from tribunal.intake.tree import tree_of
from tribunal.store.journal import Filing, StoredJournal
from tribunal.store.runs import Run, find_run, list_runs
from tribunal.store.standing import Standing
from tribunal.store.statuses import WAITING

MAX_SPOKEN = 5000


class History(Struct):
    """A hearing, and what has been bound to it since."""

    started: HearingStarted
    """With the facts that were found."""
    account: Account
    signed: Signed | None
    signed_reasons: str | None
    """The signed decision and its reasons, as the letter gives them."""
    late_words: list[HumanIntervention]
    appeals: list[Run]
    others: list[Run]
    """Every other hearing of the same case, earlier or later, so that a re-roll shows."""
    case: Standing
    fate: Fate

    @property
    def decided(self) -> Worksheet:
        """The case as its outcome, or its signature, rests on it."""
        sheet = Worksheet(self.started.pack, self.started.case)
        return as_decided(sheet, self.account.outcome, self.signed)


def spoken(field: str, text: str) -> str:
    """Return what a person typed, if it is fit for the record."""
    signer = {"by": "your name", "role": "your title"}.get(field)
    name = worded(signer, command=f"--{field}") if signer else f"the {field}"
    with at_fault(field):
        if len(text) > MAX_SPOKEN:
            raise InputError(f"{name} is too long: the limit is {MAX_SPOKEN:,} characters.")
        return tree_of(text, name).text()


def history(installation: Installation, name: str, *, openings: bool = False) -> History:
    """Tell the story of a hearing, which may be named by its sign-off or a late word.

    With `openings`, it has the words that are sealed with a confidential exhibit.
    """
    named = find_run(installation.database, name)
    run = find_hearing(installation, (named.procedure != "decide" and named.parent) or named.id)
    case = standing(installation.database, run.id)
    bound = list_runs(installation.database, parent=run.id)[::-1]
    same = list_runs(
        installation.database, procedure="decide", subject=run.subject, case_id=run.case_id
    )

    def openers(procedure: str) -> list[Any]:
        runs = (it for it in bound if it.procedure == procedure and it.status == "decided")
        return [open_writer(installation, it).started for it in runs]

    writer, signed = open_writer(installation, run), next(iter(openers("signoff")), None)
    account = account_of(writer.entries, writer.journal.read()[1] if openings else {})
    return History(
        started=as_found(writer.entries),
        account=within_case(account, case),
        signed=signed,
        signed_reasons=signed and str(reasons_of(writer.entries, signed)),
        late_words=[said.word for said in openers("late_word")],
        appeals=[it for it in bound if it.procedure == "decide"],
        others=[it for it in same if run.id not in (it.id, it.parent) and it.id != run.parent],
        case=case,
        fate=fate_of(installation.database, case, run),
    )


def check_waiting(past: History) -> None:
    run, status = past.account.run, past.account.status
    if status not in WAITING:
        raise WrongState(f"{run} is {status}, so it does not wait for a signature.")
    if past.signed:
        raise WrongState(f"{run} is already signed. To reopen the case, appeal it.")
    if past.fate.later:
        raise WrongState(f"{run} has been heard again. See {past.case.latest.id}.")


def record_beside(
    installation: Installation,
    run: Run,
    hearing: RunWriter,
    procedure: Procedure,
    first_event: type[RunStarted],
    **fields: Any,
) -> Run:
    """Store a run that needs no seats, bound to the head of a finished hearing."""
    started = first_event(
        format=FORMAT,
        procedure=procedure.name,
        version=procedure.version,
        parent=Bond(run.id, hearing.entries[-1].event.hash),
        **fields,
    )
    filing = Filing(
        procedure.name, run.subject, run.case_id, parent=run.id, owner=run.owner, scope=run.scope
    )
    journal = StoredJournal(installation.database, installation.runtime.new_run_id(), filing)
    RunWriter.start(procedure, journal, installation.runtime, started).save()
    return find_run(installation.database, journal.run_id)
