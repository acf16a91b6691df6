"""A person's answers to a hearing's questions of fact. They open a new hearing, bound to it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import PEOPLE, Name, Request, action
from tribunal.actions.cases.filing import Document, Filed, Here, hear_or_queue
from tribunal.actions.cases.hearings import Reopening, Terms
from tribunal.actions.cases.history import check_waiting, history, spoken
from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import visible_run
from tribunal.actions.once import Key, Once
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.decide.files.case_file import read_documents, unsealed
from tribunal.decide.finding.questions import answered
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import WrongState
from tribunal.hearing.events import Bond
from tribunal.intake.tree import tree_of
from tribunal.panel.choice import PanelChoice


class ConfirmFacts(Request, frozen=True):
    run_id: Name
    facts: dict[str, Any] = msgspec.field(default_factory=dict)
    note: Annotated[str, Meta(max_length=500, description="How you reached them.")] = ""
    documents: Annotated[tuple[Document, ...], Meta(description="Any that came later.")] = ()
    idempotency_key: Key | None = None


@action("POST /api/runs/{runId}/confirm", PEOPLE)
async def confirm_facts(
    installation: Installation,
    caller: Caller,
    request: ConfirmFacts,
    *,
    here: Here | None = None,
    files: Sequence[Path] = (),
) -> Filed:
    """Say what the facts are that a hearing asks about, having read the documents, or add some.

    The case then goes on in a new hearing. `none` says that an optional fact is not given.
    """
    run = find_hearing(installation, visible_run(installation, caller, request.run_id).id)
    once = Once(installation, caller, request.idempotency_key, request)
    if run_id := once.filed():
        return Filed(run_id)
    past = history(installation, run.id)
    check_waiting(past)
    started, account = past.started, past.account
    documents = [*msgspec.to_builtins(request.documents), *files]
    if not (account.questions or (documents and not request.facts)):
        raise WrongState(
            f"{run.id} asks no question of fact. Sign it, or appeal it with the right fact."
        )
    if account.interventions:
        raise WrongState(f"A person spoke in {run.id}, so only a signature can close it.")
    openings = open_writer(installation, run).journal.read()[1]
    case, sheet = unsealed(started.case, openings), Worksheet(started.pack, started.case)
    if request.facts or not documents:
        by, note = spoken("by", caller.name), request.note and spoken("note", request.note)
        answers = tree_of(request.facts, "facts")
        case = answered(sheet, case, answers, by, bool(account.unread), note)
    later = read_documents(tree_of(documents, "documents"), sheet.pack, Path() if files else None)
    case = case.with_documents(sheet.pack, later)
    reopening = Reopening.of(Bond(run.id, account.head), started.appeal, openings, continued=True)
    choice = msgspec.json.decode(run.panel, type=PanelChoice)
    terms = Terms(expedited=started.expedited, full=not started.auto)
    filed = FiledCase(started.pack, case)
    here = here and here._replace(terms=terms)
    return await hear_or_queue(
        installation, caller, once, None, choice, filed, terms, here, reopening
    )
