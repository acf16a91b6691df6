"""The letters of a batch or a period, as one ZIP."""

import io
import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import Annotated, BinaryIO, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import PEOPLE, Download, Name, Reply, Request, action
from tribunal.actions.cases.clocks import CaseClock, clocks_in, next_due
from tribunal.actions.cases.letters import keep_sent, sent_note
from tribunal.actions.cases.notices import as_pdf, digest_of, draft_of
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import visible_batch
from tribunal.advice import worded
from tribunal.decide.deadlines import start_of
from tribunal.decide.notice.form import MissingFields
from tribunal.errors import InputError, WrongState
from tribunal.intake.names import listed
from tribunal.intake.results import open_results
from tribunal.store.case_lists import cases_decided, cases_of_batch
from tribunal.store.desk import Note, notes_on
from tribunal.store.standing import Standing

MOST_LETTERS, MOST_FAILURES = 500, 2000
"""A request stops at either. The command takes any number."""
_MOST_NAMED, _AT_ONCE = 20, 200
_INDEX = ("case", "pack", "run", "outcome", "due", "file", "digest", "problem")
_DAYS = date(1971, 1, 1), date(2999, 1, 1)


class ChooseLetters(Request, frozen=True, kw_only=True):
    """Name a batch, or the days on which decisions became final. Both ends count."""

    batch_id: Name | None = None
    since: date | None = None
    until: date | None = None
    pack_id: Name | None = None
    outcome: Name | None = None
    again: Annotated[bool, Meta(description="Also those that are recorded as sent.")] = False
    format: Literal["pdf", "text"] = "pdf"


class ExportLetters(ChooseLetters, frozen=True, kw_only=True):
    record: Annotated[bool, Meta(description="Record each letter as sent today.")] = False


class Unwritten(Reply, frozen=True):
    case_id: str
    run_id: str
    problem: str


class Mailing(Reply, frozen=True):
    letters: int
    already_sent: int
    overdue: int
    """The cases whose letter is unsent, and that are past a deadline."""
    unwritten: int
    problems: list[Unwritten]
    """The first of those that could not be written."""
    left: int
    """The cases beyond a request's limit. They come once these are sent or mended."""
    first: str | None
    """The text of the first letter."""


@action("POST /api/letters/preview", PEOPLE, changes=False, slow=True)
def preview_letters(installation: Installation, caller: Caller, request: ChooseLetters) -> Mailing:
    """Count the letters of a batch or a period, show the first, and say which cannot be written."""
    return write_letters(installation, caller, request, io.BytesIO())[0]


@action("POST /api/letters", PEOPLE, slow=True)
def export_letters(installation: Installation, caller: Caller, request: ExportLetters) -> Download:
    """Return the unsent letters of a batch or a period as a ZIP, whose `index.csv` lists them."""
    file = io.BytesIO()
    mailing, record = write_letters(installation, caller, request, file, record=request.record)
    require_letters(mailing)
    record()
    return Download("letters.zip", "application/zip", file.getvalue())


def require_letters(mailing: Mailing) -> None:
    if not mailing.letters:
        why = "".join(f" {it.case_id}: {it.problem}" for it in mailing.problems[:1])
        raise WrongState(
            f"There is no letter to write: {mailing.already_sent:,} sent already, and "
            f"{mailing.unwritten:,} that cannot be written.{why}"
        )


def write_letters(
    installation: Installation,
    caller: Caller,
    request: ChooseLetters,
    file: BinaryIO,
    *,
    record: bool = False,
) -> tuple[Mailing, Callable[[], None]]:
    """Write the ZIP. Call what is returned once that is safe, and it does what `record` asks."""
    notes, problems, first = list[Note](), list[Unwritten](), None
    letters = already = overdue = failed = left = 0
    pdf, table = request.format == "pdf", io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        with open_results("index.csv", _INDEX, table) as index:
            for case, sent, clock in _chosen(installation, caller, request):
                run = case.run
                if sent and not request.again:
                    already += 1
                    continue
                overdue += bool(not sent and clock and clock.state == "overdue")
                full = letters >= MOST_LETTERS or failed >= MOST_FAILURES
                if case.decision and full and not caller.local:
                    left += 1
                    continue
                row = dict.fromkeys(_INDEX, "") | {"case": run.case_id, "pack": run.subject}
                row |= {"run": run.id, "outcome": run.outcome or ""}
                row |= {"due": str(clock.due_on)} if clock else {}
                try:
                    if not case.decision:
                        raise InputError(f"No decision stands: it is {case.status}.")
                    letter = (draft := draft_of(installation, run.id)).letter()
                    data = as_pdf(installation, letter) if pdf else str(letter).encode()
                    notes += [sent_note(installation, caller, draft, letter)] if record else []
                except InputError as error:
                    failed += bool(case.decision)
                    problems.append(Unwritten(run.case_id, case.hearing.id, _problem(error)))
                    index.write(row | {"problem": problems[-1].problem})
                    continue
                letters, first = letters + 1, first or str(letter)
                stem = re.sub(r"[^A-Za-z0-9_-]+", "_", run.case_id)[:60]
                name = f"{letters:05}-{stem}.{'pdf' if pdf else 'txt'}"
                archive.writestr(name, data)
                index.write(row | {"file": name, "digest": digest_of(letter)})
        archive.writestr("index.csv", table.getvalue())

    def keep() -> None:
        for at in range(0, len(notes), _AT_ONCE):
            keep_sent(installation, notes[at : at + _AT_ONCE])

    counts = letters, already, overdue, len(problems)
    return Mailing(*counts, problems[:_MOST_NAMED], left, first), keep


def _problem(error: InputError) -> str:
    if not isinstance(error, MissingFields):
        return str(error)
    fix = worded(
        "Fill that in on the case's letter page",
        command="Give that with `tribunal letter preview RUN --set FIELD=VALUE --save`",
        request="Give that with save_letter",
    )
    column = f"notice_{next(iter(error.fields))}"
    return f"It lacks {listed(error.fields)}. {fix}, or file the table again with {column}."


def _chosen(
    installation: Installation, caller: Caller, request: ChooseLetters
) -> Iterator[tuple[Standing, bool, CaseClock | None]]:
    """Yield each case, whether its standing decision's letter was sent, and what is due next."""
    since, until, database = request.since, request.until, installation.database
    if bool(request.batch_id) == bool(since or until):
        raise InputError("Choose either a batch, or a period.", field="since")
    if since and until and until < since:
        raise InputError(f"The period ends on {until}, before it begins on {since}.", field="until")
    if request.batch_id:
        found = cases_of_batch(database, visible_batch(installation, caller, request.batch_id).id)
    else:
        days = (min(max(it, _DAYS[0]), _DAYS[1]) for it in (since or date.min, until or date.max))
        found = cases_decided(database, start_of(next(days)), start_of(next(days) + timedelta(1)))
    for cases in found:
        with database.reading() as connection:
            notes = notes_on(connection, [it.run.id for it in cases])
            clocks = list(clocks_in(connection, cases, installation.runtime.now_ms()))
        for case, its in zip(cases, clocks, strict=True):
            run = case.run
            if request.pack_id in (None, run.subject) and request.outcome in (None, run.outcome):
                yield case, any(it.kind == "sent" for it in notes[run.id]), next_due(its)
