"""Filing a case or an appeal. A worker hears it, unless the caller asks to hear it `here`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Meta, UnsetType

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import FILERS, Name, Reply, Request, Upload, action
from tribunal.actions.cases.additions import add_if_nothing_else
from tribunal.actions.cases.appeals import lodge_appeal
from tribunal.actions.cases.choices import (
    Assigned,
    PanelName,
    Procedure,
    Spending,
    limits_of,
    panel_of,
    reseated,
)
from tribunal.actions.cases.hearings import Reopening, Terms, hear, open_hearing
from tribunal.actions.cases.history import history
from tribunal.actions.cases.intake import FiledCase, read_example
from tribunal.actions.cases.queued import queue_on_save
from tribunal.actions.cases.seating import SeatedPanel, Warn, seat_panel
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import visible_pack, visible_run
from tribunal.actions.once import Key, Once
from tribunal.advice import hint
from tribunal.decide.account import Account
from tribunal.decide.events import Flags
from tribunal.decide.files.case_file import Submission, read_case
from tribunal.decide.pack import Pack
from tribunal.errors import Forbidden, InputError, WrongState
from tribunal.hearing.driver import Observer
from tribunal.intake.documents import texts_in
from tribunal.intake.tree import tree_of
from tribunal.panel.choice import PanelChange, PanelChoice
from tribunal.store.commit import Conflict
from tribunal.store.originals import keep_originals

MAX_SEED = 2**32 - 1
MAX_SPANS = 64

ClientView = Literal["answer_only", "answer_plus_summary"]


class _Part(Request, frozen=True, omit_defaults=True):
    """Part of a case, which is read just as a case file is."""


class Document(_Part, frozen=True):
    text: str
    id: str | None = None
    title: str | None = None
    confidential: bool = False
    scanned: Annotated[bool, Meta(description="Its text was recognised in a picture.")] = False


class DraftDecision(_Part, frozen=True):
    """The decision under review."""

    outcome: str
    text: str | None = None


class CaseBody(_Part, frozen=True):
    """A case, with the keys of a case file. `read_document` gives the text of a file."""

    pack: Name | None = None
    id: str | int | None = None
    facts: dict[str, Any] | None = None
    draft: DraftDecision | None = None
    documents: list[Document] | None = None
    notice: dict[str, str] | None = None


class _Hear(Request, frozen=True, kw_only=True):
    panel: PanelName | None = None
    hold: Annotated[bool, Meta(description="Pause before each election.")] = False
    procedure: Procedure = "auto"
    budget: Spending | None = None
    idempotency_key: Key | None = None


class FileCase(_Hear, frozen=True, kw_only=True):
    """With neither `case` nor `example`, the pack's first example is heard."""

    pack_id: Name | None = None
    case: CaseBody | UnsetType | None = UNSET
    example: Name | None = None
    expedited: bool = False
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] | None = None
    max_spans: Annotated[int, Meta(ge=1, le=MAX_SPANS)] | None = None
    flags: Flags = Flags()
    mode: Annotated[Name, Meta(description="Upstream's name for `panel`.")] | None = None
    client_view: Annotated[ClientView, Meta(description="Upstream's. It is ignored.")] | None = None
    providers: Annotated[list[Name], Meta(min_length=1, max_length=6)] | None = None
    assignment: Annotated[dict[str, Assigned], Meta(min_length=1)] | None = None


class FileAppeal(_Hear, frozen=True, kw_only=True):
    run_id: Name
    statement: Annotated[str, Meta(min_length=1)]
    documents: tuple[Document, ...] = ()
    facts: dict[str, Any] = msgspec.field(default_factory=dict)


class Filed(Reply, frozen=True):
    run_id: str


class Heard(Filed, frozen=True):
    """What a caller gets who has the hearing held `here`."""

    account: Account


class Here(NamedTuple):
    """Hear a case in this process. Its panel and terms take the place of the request's."""

    change: PanelChange = PanelChange()
    terms: Terms = Terms()
    warn: Warn | None = None
    observer: Callable[[SeatedPanel], Observer] | None = None

    def terms_before(self, seated: SeatedPanel) -> Terms:
        return replace(self.terms, observer=self.observer and self.observer(seated))


class ReadDocument(Request, frozen=True):
    file: Upload


class Attachment(Reply, frozen=True, omit_defaults=True):
    title: str
    text: str
    scanned: bool = False


class DocumentText(Attachment, frozen=True):
    """A document for a case. Each of its attachments is to go in as one more."""

    attachments: tuple[Attachment, ...] = ()


@action("POST /api/run", FILERS)
async def file_case(
    installation: Installation,
    caller: Caller,
    request: FileCase,
    *,
    here: Here | None = None,
    filed: FiledCase | None = None,
) -> Filed:
    """File a case, and return its run's id at once. `get_hearing` tells how it comes out."""
    once = Once(installation, caller, request.idempotency_key, request)
    if run_id := once.filed():
        return Filed(run_id)
    if request.panel and request.mode:
        raise InputError("Give panel or mode, not both. They are one thing.", field="mode")
    choice = panel_of(installation, request.panel or request.mode)
    reseats = request.providers or request.assignment
    if caller.role != "operator" and (reseats or request.flags != Flags()):
        raise Forbidden("Only an operator may switch a safeguard off, or assign the seats.")
    choice = reseated(choice, request.providers, request.assignment) if reseats else choice
    terms = Terms(
        expedited=request.expedited or request.procedure == "expedited",
        full=request.procedure == "full",
        hold=request.hold,
        seed=None if request.seed is None else str(request.seed),
        flags=request.flags,
        max_spans=request.max_spans,
    )
    filed = filed or _case_in(installation, caller, request)
    return await hear_or_queue(
        installation, caller, once, request.budget, choice, filed, terms, here
    )


@action("POST /api/runs/{runId}/appeal", FILERS)
async def appeal(
    installation: Installation,
    caller: Caller,
    request: FileAppeal,
    *,
    here: Here | None = None,
    files: Sequence[Path] = (),
) -> Filed:
    """Hear a decided case again, with a statement, new documents and corrected facts."""
    run = visible_run(installation, caller, request.run_id)
    once = Once(installation, caller, request.idempotency_key, request)
    if run_id := once.filed():
        return Filed(run_id)
    documents = [*msgspec.to_builtins(request.documents), *files]
    folder = Path() if files else None
    try:
        ready = lodge_appeal(
            installation, run.id, request.statement, documents, request.facts, folder=folder
        )
    except WrongState:
        if run_id := once.filed():  # Its own first sending has been stored meanwhile.
            return Filed(run_id)
        raise
    choice = panel_of(installation, request.panel) if request.panel else ready.panel
    terms = Terms(request.procedure == "expedited", request.procedure == "full", request.hold)
    return await hear_or_queue(
        installation, caller, once, request.budget, choice, ready.filed, terms, here, ready.appeal
    )


@action("POST /api/documents", FILERS, changes=False, upload=True)
def read_document(
    installation: Installation, caller: Caller, request: ReadDocument
) -> DocumentText:
    """Return the text of a PDF, Word, e-mail, text or picture file, for a case. None is stored."""
    own, *attached = texts_in(request.file.content, request.file.name)
    return DocumentText(*own, tuple(Attachment(*it) for it in attached))


def read_body(case: CaseBody, pack: Pack) -> Submission:
    tree = tree_of(msgspec.to_builtins(case, builtin_types=[Decimal]), "case")
    return read_case(tree, pack, None)


def _case_in(installation: Installation, caller: Caller, request: FileCase) -> FiledCase:
    name = request.pack_id or (request.case.pack if request.case else None)
    if not name:
        raise InputError(
            f"Name the pack in packId.{hint('{} lists them.', 'pack list', 'list_packs')}",
            field="packId",
        )
    found = visible_pack(installation, caller, name, InputError)
    if request.case and request.example:
        raise InputError("Give a case or an example, not both.", field="example")
    if request.case:
        return FiledCase(found.pack, read_body(request.case, found.pack))
    if request.case is None and not request.example:  # Else an example's verdict passes for theirs.
        raise InputError("case is null. Give a case, or leave the field out to hear an example.")
    return read_example(found, request.example)


async def hear_or_queue(
    installation: Installation,
    caller: Caller,
    once: Once,
    budget: Spending | None,
    choice: PanelChoice,
    filed: FiledCase,
    terms: Terms,
    here: Here | None,
    appealed: Reopening | None = None,
) -> Filed:
    choice = here.change.applied_to(choice) if here else choice
    async with seat_panel(installation, choice, here.warn if here else None) as seated:
        if here:
            terms = replace(here.terms_before(seated), hold=terms.hold)
        scope = caller.sees_only or ""
        if not appealed and (
            case := add_if_nothing_else(installation, seated, filed, terms, scope)
        ):
            return _not_heard(installation, once, case.hearing.id, here)
        if here:
            account = await hear(installation, seated, filed, terms, appealed)
            return Heard(account.run, account)
        writer, journal = open_hearing(
            installation,
            seated,
            filed,
            terms,
            appealed,
            run_id=once.run_id(),
            owner=caller.owner,
            scope=scope,
        )
    if appealed:
        files = appealed.originals
        journal.beside.append(partial(keep_originals, run_id=journal.run_id, files=files))
    if not writer.machine.finished:
        queue_on_save(journal, "hearing", limits_of(budget))
    try:
        writer.save()
    except Conflict:  # The same request came twice at once, or two appeals did.
        if not once.filed():
            raise WrongState("Someone else has just appealed or signed that hearing.") from None
    return Filed(journal.run_id)


def _not_heard(installation: Installation, once: Once, run_id: str, here: Here | None) -> Filed:
    """Answer a filing that only added to its case with the hearing that speaks for the case."""
    once.went_to(run_id)
    if not here:
        return Filed(run_id)
    if here.warn:
        here.warn(
            "Nothing was heard again, since this only adds protected facts or a letter's fields."
            + hint("{} says what stands.", f"case show --run {run_id}", "get_case")
        )
    return Heard(run_id, history(installation, run_id).account)
