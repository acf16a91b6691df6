"""Telling the person concerned, and the DSA Transparency Database, of a final decision."""

import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from tribunal.actions.cases.additions import particulars_of_hearing
from tribunal.actions.cases.history import History, history
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.advice import hint
from tribunal.decide.case import Case
from tribunal.decide.deadlines import day_of
from tribunal.decide.notice.decision import FinalDecision
from tribunal.decide.notice.fields import blanks_of
from tribunal.decide.notice.form import Form
from tribunal.decide.notice.letter import Letter, fields_about, write_letter
from tribunal.decide.notice.statement import write_statement
from tribunal.decide.reasons import reasons_of
from tribunal.errors import InputError
from tribunal.intake.names import name_key
from tribunal.ledger.canonical import digest
from tribunal.store.desk import Note, notes_on
from tribunal.store.particulars import particulars_of
from tribunal.store.runs import Run
from tribunal.store.standing import hearing_id

Origin = Literal["today", "pack", "organisation", "case", "sent", "given"]
"""Where a field's value came from. Each gives way to those after it."""


class Draft(NamedTuple):
    """All that a standing decision's letter is written from."""

    decision: FinalDecision
    final: Run
    values: dict[str, tuple[str, Origin]]
    outdated: list[str]
    sent: Note | None
    """The last letter that went out for it."""
    today: date

    def form(self) -> Form:
        given = {name: it for name, (it, by) in self.values.items() if by in ("sent", "given")}
        return Form(self.decision, given, self.today)

    def letter(self) -> Letter:
        return write_letter(self.decision, self.form())


def notice(installation: Installation, run: str, fields: Mapping[str, str] = {}) -> str:
    """Return the letter for a hearing or its sign-off. `fields` override all others."""
    return str(draft_of(installation, run, fields).letter())


def own_draft(installation: Installation, run: str) -> Draft:
    """Return the letter as its recipient's link shows it: as sent, or of the decision's day."""
    draft = draft_of(installation, run)
    return draft._replace(today=draft.decision.day)


def notice_pdf(installation: Installation, run: str, fields: Mapping[str, str] = {}) -> bytes:
    """Return the same letter as a PDF."""
    return as_pdf(installation, draft_of(installation, run, fields).letter())


def as_pdf(installation: Installation, letter: Letter) -> bytes:
    from tribunal.decide.notice.fonts import VARIABLE
    from tribunal.decide.notice.pdf import write_pdf

    named = (installation.settings.variable(VARIABLE) or "").split(os.pathsep)
    return write_pdf(letter, [Path(it).expanduser() for it in named if it])


def digest_of(letter: Letter) -> str:
    return digest(str(letter).encode())


def dsa_statement(
    installation: Installation, run: str, fields: Mapping[str, str] = {}
) -> dict[str, Any]:
    """Return the Transparency Database's payload for an adverse decision. Nothing is sent."""
    draft = draft_of(installation, run, fields)
    return write_statement(draft.decision, draft.form())


def draft_of(installation: Installation, name: str, fields: Mapping[str, str] = {}) -> Draft:
    """A letter that was sent keeps what its sender filled in, and its date while it reads alike."""
    past = history(installation, name)
    run = find_hearing(installation, past.account.run)
    writer = open_writer(installation, run)
    pack = past.started.pack
    final = _final(past)
    outcome = pack.outcome(final.outcome or "")
    assert outcome is not None
    if pack.notice is None:
        raise InputError(
            f"{run.id} was heard under {pack.id}, which has no `notice` section, so nothing says "
            "how to challenge the decision. Add one to the pack, and decide the case again."
        )
    last = open_writer(installation, final) if past.signed else writer
    reasons = reasons_of(writer.entries, past.signed)
    assert reasons is not None
    sheet = past.decided
    filed, own = particulars_of_hearing(installation, past.case, writer)
    beside = fields_about(pack.notice, _corrected(installation, past, sheet.case))
    outdated = sorted(beside & filed.keys() - own.keys())
    filed = {name: it for name, it in filed.items() if name not in outdated}
    ours = {} if pack.notice.from_person else particulars_of(installation.database, pack.id)
    decision = FinalDecision(
        notice=pack.notice,
        sheet=sheet,
        account=past.account,
        reasons=reasons,
        signed=past.signed,
        outcome=outcome,
        day=day_of(last.entries[-1].event.ts),
        head=last.entries[-1].event.hash,
        particulars=ours | filed,
        appealed=past.started.appeal is not None,
        replaces=past.case.replaced and hearing_id(past.case.replaced),
    )
    with installation.database.reading() as connection:
        notes = notes_on(connection, [final.id])[final.id]
    sent = next((it for it in reversed(notes) if it.kind == "sent"), None)
    then = msgspec.json.decode(sent.fields, type=dict[str, str]) if sent else {}
    today = day_of(installation.runtime.now_ms())

    def drafted(kept: Mapping[str, str]) -> Draft:
        layers: dict[Origin, Mapping[str, str]] = {
            "today": {"date": str(today)},
            "pack": {it.id: it.default for it in decision.notice.fields if it.default is not None},
            "organisation": ours,
            "case": filed,
            "sent": kept,
            "given": {known.get(name_key(name), name): it for name, it in fields.items()},
        }
        values = {name: (it, by) for by, its in layers.items() for name, it in its.items()}
        return Draft(decision, final, values, outdated, sent, today)

    known = {name_key(it): it for it in blanks_of(pack.notice)}
    with suppress(InputError):
        if sent and digest_of(drafted(then).letter()) == sent.words:
            return drafted(then)
    return drafted({name: it for name, it in then.items() if name != "date"})


def _corrected(installation: Installation, past: History, case: Case) -> set[str]:
    """Return the facts that were filed or settled with one value, and now have another."""
    *later, first = past.case.line_to(past.account.run)
    if not later:
        return set()
    filed = open_writer(installation, find_hearing(installation, first)).started.case.facts
    return {it.id for it in {*filed} - {*case.facts}} | {*case.corrected}


def _final(past: History) -> Run:
    """Return the run that made a hearing's decision final, or say why that does not stand."""
    if past.fate.state == "stands":
        return past.case.run
    account, run = past.account, past.account.run
    command = f"sign {run} --outcome ... --by ... --role ... --reason ..."
    sign = hint("Record one with {}.", command, "sign_off")
    if past.fate.later:
        stands = past.case.decision and f" Export {past.case.hearing.id} instead."
        why = f"{past.fate}{stands or ' No decision stands yet.'}"
    elif past.signed:
        why = "Its case has had another decision, so a person must settle it. Appeal it."
    elif account.status == "awaiting_signoff":
        why = f"It lacks a sign-off. {account.signoff}{sign}"
    elif account.status == "referred":
        why = f"It was referred to a person, and lacks their sign-off.{sign}"
    elif account.status == "cancelled":
        why = "It was cancelled."
    else:
        why = f"It is unfinished ({account.status})."
        why += hint("Finish it with {}.", f"resume {run}", "resume_run", "Resume it first.")
    raise InputError(f"{run} has no final decision to give notice of. {why}")
