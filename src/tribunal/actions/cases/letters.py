"""Seeing a letter before it goes, and recording that it went. Tribunal itself sends none."""

from datetime import date, timedelta

import msgspec

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import FILERS, Name, Reply, action
from tribunal.actions.cases.history import spoken
from tribunal.actions.cases.notices import Draft, Origin, digest_of, draft_of
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import AboutRun, visible_run
from tribunal.decide.deadlines import day_of, start_of
from tribunal.decide.notice.fields import blanks_of
from tribunal.decide.notice.form import MissingFields
from tribunal.decide.notice.letter import Letter, fields_used
from tribunal.errors import InputError, WrongState
from tribunal.store.additions import Added, add_to
from tribunal.store.desk import Note, add_notes, notes_on
from tribunal.store.erasure import refuse_erased


class AboutLetter(AboutRun, frozen=True):
    """`fields` fill in or correct the letter's."""

    fields: dict[str, str] = msgspec.field(default_factory=dict)


class RecordSent(AboutLetter, frozen=True):
    """With the `digest` of a preview, a letter that now reads otherwise is refused."""

    digest: Name | None = None


class RecordReceived(AboutRun, frozen=True):
    day: date


class LetterField(Reply, frozen=True):
    name: str
    label: str
    value: str
    origin: Origin | None


class LetterPreview(Reply, frozen=True):
    """The letter, unless it `lacks` some fields."""

    text: str | None
    digest: str | None
    fields: list[LetterField]
    lacks: list[str]
    outdated: list[str]
    """The case gave these with a fact that has since been corrected, so they are left out."""


class Sending(Reply, frozen=True):
    """A letter that was sent, or with no digest, its receipt."""

    run_id: str
    """The decision that it gave."""
    by: str
    at: int
    recorded_at: int
    digest: str | None
    """The SHA-256 of its text."""


def sending_of(note: Note) -> Sending:
    return Sending(note.run, note.actor, note.at_ms, note.noted_ms, note.words or None)


@action("POST /api/runs/{runId}/letter", FILERS, changes=False)
def preview_letter(
    installation: Installation, caller: Caller, request: AboutLetter
) -> LetterPreview:
    """Show a decision's letter, with each of its fields and where the value came from."""
    draft, letter, lacks = _draft(installation, caller, request), None, []
    try:
        letter = draft.letter()
    except MissingFields as missing:
        lacks = list(missing.fields)
    blanks, values = blanks_of(draft.decision.notice), draft.values
    fields = [
        LetterField(name, blanks[name].label, *values.get(name, ("", None)))
        for name in fields_used(draft.decision)
    ]
    text, digest = (str(letter), digest_of(letter)) if letter else (None, None)
    return LetterPreview(text, digest, fields, lacks, draft.outdated)


@action("POST /api/runs/{runId}/letter/fields", FILERS)
def save_letter(installation: Installation, caller: Caller, request: AboutLetter) -> LetterPreview:
    """Keep these fields with a case, for its letter and any later one. The date is not kept."""
    draft = _draft(installation, caller, request)
    draft.form()  # It refuses a field that is unknown, or a value that cannot be read.
    given = {name: it for name, (it, by) in draft.values.items() if by == "given"}
    given.pop("date", None)
    with installation.database.writing() as connection:
        refuse_erased(connection, run_id := draft.decision.account.run)
        add_to(connection, {run_id: Added({}, given)} if given else {})
    return preview_letter(installation, caller, request)


@action("POST /api/runs/{runId}/letter/sent", FILERS)
def record_sent(installation: Installation, caller: Caller, request: RecordSent) -> Sending:
    """Record that a decision's letter was sent, on its date, which starts and stops clocks.

    To record the same letter again changes nothing.
    """
    draft = _draft(installation, caller, request)
    letter = draft.letter()
    if request.digest not in (None, digest_of(letter)):
        raise WrongState("The letter has changed since that preview. Read it again.")
    return sending_of(keep_sent(installation, [sent_note(installation, caller, draft, letter)])[0])


@action("POST /api/runs/{runId}/letter/received", FILERS)
def record_received(installation: Installation, caller: Caller, request: RecordReceived) -> Sending:
    """Record the day on which the person received a letter that was recorded as sent."""
    draft = draft_of(installation, visible_run(installation, caller, request.run_id).id)
    if draft.sent is None:
        raise WrongState("That letter is not recorded as sent. Record that first.")
    now, first = installation.runtime.now_ms(), day_of(draft.sent.at_ms)
    if not first <= request.day <= day_of(now):
        raise InputError(f"Give a day from {first}, when it was sent, to today.", field="day")
    note = Note(draft.final.id, "received", spoken("by", caller.name), now, _by(request.day, now))
    with installation.database.writing() as connection:
        add_notes(connection, [note])
    return sending_of(note)


def sent_note(installation: Installation, caller: Caller, draft: Draft, letter: Letter) -> Note:
    day, now = draft.form().fill(["date"])["date"], installation.runtime.now_ms()
    assert isinstance(day, date)
    if day > day_of(now):
        raise InputError(f"The letter is dated {day}, so it has not been sent yet.", field="date")
    own = {
        name: it for name, (it, origin) in draft.values.items() if origin not in ("case", "pack")
    }
    used = {name: own[name] for name in fields_used(draft.decision) if name in own}
    actor, fields = spoken("by", caller.name), msgspec.json.encode(used).decode()
    return Note(draft.final.id, "sent", actor, now, _by(day, now), digest_of(letter), fields=fields)


def keep_sent(installation: Installation, notes: list[Note]) -> list[Note]:
    """Store each that differs from the last one sent, and return the notes that stand."""
    with installation.database.writing() as connection:
        had = notes_on(connection, [it.run for it in notes])
        last = {it.run: it for its in had.values() for it in its if it.kind == "sent"}
        kept = [old if (old := last.get(it.run, it)).words == it.words else it for it in notes]
        add_notes(connection, [new for new, it in zip(notes, kept, strict=True) if new is it])
    return kept


def _draft(installation: Installation, caller: Caller, request: AboutLetter) -> Draft:
    run = visible_run(installation, caller, request.run_id)
    return draft_of(installation, run.id, request.fields)


def _by(day: date, now: int) -> int:
    """Only the day is known, so this is its last moment that has come."""
    return min(start_of(day + timedelta(1)) - 1, now)
