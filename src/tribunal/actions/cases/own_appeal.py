"""An appeal that the person concerned lodges through their link.

Nobody at the organisation has seen it or its documents. So it is small, it is heard by the panel
that sat before and within a fixed budget, and only a signature makes its outcome final.
"""

import logging
from collections.abc import Sequence
from itertools import count
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.access.credentials import HOUR_MS
from tribunal.actions.action import CONCERNED, Name, Request, Upload, Words, action
from tribunal.actions.cases.appeals import ReadyAppeal, lodge_appeal
from tribunal.actions.cases.choices import Spending
from tribunal.actions.cases.concerned import OWN_APPEAL, OWN_DOCUMENT, own_case, why_no_appeal
from tribunal.actions.cases.filing import Filed, hear_or_queue
from tribunal.actions.cases.hearings import Terms
from tribunal.actions.faults import Fault
from tribunal.actions.installation import Installation
from tribunal.actions.once import Key, Once
from tribunal.actions.records.stored import open_writer
from tribunal.advice import at_fault
from tribunal.errors import InputError, Unavailable, WrongState
from tribunal.extras import MissingExtra
from tribunal.intake.documents import NoText, Text, texts_in
from tribunal.intake.text import MB, NOT_READ
from tribunal.store.tokens import spend_attempt

MOST_FILES, MOST_MB, MOST_SCANNED_PAGES = 5, 20, 10
MOST_CHARACTERS = 100_000
"""In the documents and the corrections together."""
ATTEMPTS_AN_HOUR = 10
BUDGET = Spending(calls=150)

log = logging.getLogger("tribunal.server")

_MOVED_ON = "Your case has changed since you last saw it. Open it again: nothing was sent."


class OwnAppeal(Request, frozen=True, kw_only=True):
    hearing_id: Annotated[Name, Meta(description="That of the decision, from `get_own_case`.")]
    statement: Words
    facts: dict[str, Any] = msgspec.field(default_factory=dict)
    files: tuple[Upload, ...] = ()
    idempotency_key: Key | None = None


@action("POST /api/own-case/appeal", CONCERNED, upload=True)
async def appeal_own_case(installation: Installation, caller: Caller, request: OwnAppeal) -> Filed:
    """Appeal the decision in your case, with a statement, corrected facts and documents.

    A correction is a claim until it is found in a document or confirmed. A person signs the result.
    """
    once = Once(installation, caller, request.idempotency_key, request)
    if run_id := once.filed():
        return Filed(run_id)
    try:
        return await _lodge(installation, caller, once, _ready(installation, caller, request))
    except WrongState:
        if run_id := once.filed():  # Its own first sending has been stored meanwhile.
            return Filed(run_id)
        why = why_no_appeal(installation, own_case(installation, caller))
        raise WrongState(why or _MOVED_ON) from None


def _ready(installation: Installation, caller: Caller, request: OwnAppeal) -> ReadyAppeal:
    case = own_case(installation, caller)
    if why_no_appeal(installation, case) or case.hearing.id != request.hearing_id:
        raise WrongState(_MOVED_ON)
    assert caller.token_id
    now = installation.runtime.now_ms()
    if not spend_attempt(installation.database, caller.token_id, now, ATTEMPTS_AN_HOUR, HOUR_MS):
        raise Fault(
            "too_many",
            f"A link can try {ATTEMPTS_AN_HOUR} times an hour. "
            f"Wait {60 // ATTEMPTS_AN_HOUR} minutes, and send it again.",
        )
    for it in open_writer(installation, case.hearing).started.pack.facts:
        if it.protected and it.id in request.facts:
            raise InputError(f"The {it.label} plays no part in the decision.", field="facts")
    with at_fault("files"):
        texts = _read(request.files)
    size = sum(len(it.text) for it in texts) + len(msgspec.json.encode(request.facts).decode())
    if size > MOST_CHARACTERS:
        raise InputError(
            f"Your documents and corrections have more than {MOST_CHARACTERS:,} characters. "
            "Send only the part that bears on your case."
        )
    documents = [
        {"title": OWN_DOCUMENT + it.name, "text": it.text, "scanned": it.scanned} for it in texts
    ]
    ready = lodge_appeal(
        *(installation, case.hearing.id, request.statement, documents, request.facts),
        folder=None,
        title=OWN_APPEAL,
        for_signature=True,
    )
    sent = [(it.name, it.content) for it in request.files]
    return ready._replace(appeal=ready.appeal._replace(originals=sent))


def _read(files: Sequence[Upload]) -> list[Text]:
    if len(files) > MOST_FILES or sum(len(it.content) for it in files) > MOST_MB * MB:
        raise InputError(f"Send at most {MOST_FILES} files, of {MOST_MB} MB in all.")
    pages = count(1)

    def scanning() -> None:
        if next(pages) > MOST_SCANNED_PAGES:
            raise InputError(f"Send at most {MOST_SCANNED_PAGES} photographs or scanned pages.")

    def read(file: Upload) -> Sequence[Text]:
        try:
            return texts_in(file.content, file.name, scanning)
        except (MissingExtra, NoText):  # Whoever signs can look at the file itself.
            return [Text(file.name, f"[This picture {NOT_READ}", scanned=False)]

    return [text for it in files for text in read(it)]


async def _lodge(
    installation: Installation, caller: Caller, once: Once, ready: ReadyAppeal
) -> Filed:
    try:
        return await hear_or_queue(
            installation,
            caller,
            once,
            BUDGET,
            ready.panel,
            ready.filed,
            Terms(),
            None,
            ready.appeal,
        )
    except WrongState:
        raise
    except InputError as error:  # It names the installation's providers and settings.
        log.warning("An appeal could not be seated: %s", error)
        raise Unavailable(
            "Your appeal could not be taken just now, through no fault of yours. "
            "Try again later, or write to whoever sent you this link."
        ) from None
