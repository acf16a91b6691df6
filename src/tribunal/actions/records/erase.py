"""Erasing runs for good, by name or by age."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import OPERATORS, Reply, Request, Words, action
from tribunal.actions.batches.erasing import Cases, Rows, erase_rows, find_rows
from tribunal.actions.installation import Installation
from tribunal.actions.leftovers import sweep_leftovers
from tribunal.actions.lookup import AboutRun, visible_run
from tribunal.advice import option, worded
from tribunal.errors import InputError, TribunalError
from tribunal.store import erasure
from tribunal.store.runs import Run, find_run

MAX_WORDS_LENGTH = 1000

_NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_DAY_MS = 86_400_000
# Months and years are taken at their longest, so that nothing is erased early.
_DAYS = {"d": 1, "w": 7, "mo": 31, "y": 366}
_PERIOD = re.compile(r"([0-9]{1,5}) *(?:(d)(?:ays?)?|(w)(?:eeks?)?|(mo)(?:nths?)?|(y)(?:ears?)?)")


class Retention(msgspec.Struct, frozen=True):
    """The table `[retention]`."""

    keep: str | None = None


class Leftovers(NamedTuple):
    """Where an erased case, or another with its id, can still be found."""

    runs: list[str]
    batches: list[str]
    files: list[Path]


class Selection(NamedTuple):
    """What an erasure would remove."""

    runs: list[str]
    rows: Rows


def select(
    installation: Installation, names: Collection[str] = (), case_ids: Collection[str] = ()
) -> Selection:
    """Select these runs, and all that has one of these cases' ids."""
    runs = named_runs(installation, names) + runs_of_cases(installation, case_ids)
    return Selection([*dict.fromkeys(runs)], rows_of(installation, runs, case_ids))


def select_expired(installation: Installation, period: str) -> Selection:
    """Rows that are still queued are new, and so are left alone."""
    runs = expired_runs(installation, period)
    return Selection(runs, rows_of(installation, runs, queued=False))


def named_runs(installation: Installation, names: Collection[str]) -> list[str]:
    """Return all that erasing these runs would erase: appeals and sign-offs quote their parent."""
    run_ids = [run.id for run in describe(installation, names)]
    with installation.database.reading() as connection:
        return erasure.families(connection, run_ids)


def runs_of_cases(installation: Installation, case_ids: Collection[str]) -> list[str]:
    """Return every run that has one of these cases' ids, under any pack, with its descendants."""
    if "" in case_ids:
        raise InputError("The id of a case cannot be blank.")
    with installation.database.reading() as connection:
        return erasure.families(connection, erasure.runs_of_cases(connection, case_ids))


def case_ids_of(installation: Installation, run_ids: Collection[str]) -> set[str]:
    return {run.case_id for run in describe(installation, run_ids)} - {""}


def rows_of(
    installation: Installation,
    run_ids: Collection[str],
    case_ids: Collection[str] = (),
    *,
    queued: bool = True,
) -> Rows:
    """Find the rows with no run that go with these runs, and those of these ids under any pack."""
    cases = Cases({id: {None} for id in case_ids})
    with installation.database.reading() as connection:
        for pack, id in erasure.cases_heard(connection, run_ids):
            cases.packs.setdefault(id, set()).add(pack)
    return find_rows(installation, cases, queued=queued)


def left_behind(installation: Installation, run_ids: Collection[str]) -> list[str]:
    """Return the runs with the same cases' ids, under any pack, that erasing these would keep."""
    with installation.database.reading() as connection:
        return erasure.same_cases(connection, run_ids)


def expired_runs(installation: Installation, period: str) -> list[str]:
    """Return the runs that were settled more than `period` ago, with all their descendants."""
    found = _PERIOD.fullmatch(period.strip().lower())
    if not found:
        raise InputError(f"{period!r} is not a period. Write it as 90d, 6w, 25mo or 7y.")
    days = int(found[1]) * _DAYS[found[found.lastindex or 0]]
    with installation.database.reading() as connection:
        firsts = erasure.expired(connection, installation.runtime.now_ms() - days * _DAY_MS)
        return erasure.families(connection, firsts)


def retention_period(installation: Installation) -> str:
    if period := installation.settings.section("retention", Retention).keep:
        return period
    raise InputError('No retention period is set. Write keep = "7y" under [retention].')


def describe(installation: Installation, run_ids: Collection[str]) -> list[Run]:
    return [find_run(installation.database, run_id, even_erased=True) for run_id in run_ids]


def check_account(by: str, reason: str) -> None:
    """Refuse an erasure that does not say who made it and why."""
    for name, words in ((worded("your name", command="--by"), by), (option("reason"), reason)):
        if not words.strip() or len(words) > MAX_WORDS_LENGTH or _NOT_TEXT.search(words):
            raise InputError(
                f"An erasure records who made it and why. Give {name}, as one line of at most "
                f"{MAX_WORDS_LENGTH:,} characters."
            )


def erase_runs(
    installation: Installation,
    run_ids: Collection[str],
    *,
    by: str,
    reason: str,
    rows: Rows | None = None,
) -> Leftovers:
    """Erase exactly these runs, as a function above gave them, and their `rows`, all or none.

    With neither, it still finishes an earlier erasure that was cut off.
    """
    database, rows = installation.database, rows or rows_of(installation, run_ids)
    if run_ids or rows.going:
        check_account(by, reason)
    record = erasure.Erasure(by, reason, installation.runtime.now_ms())
    with database.watching() as pages, database.writing() as connection:
        due = erasure.families(connection, run_ids)
        if late := set(due) - set(run_ids):
            raise TribunalError(
                f"Nothing was erased: {min(late)} is now bound to one of these runs."
            )
        if late := erasure.runs_of_cases(connection, rows.cases.under(None)) - set(due):
            raise TribunalError(f"Nothing was erased: {min(late)} has just been filed. Try again.")
        kept = erasure.same_cases(connection, due)
        erase_rows(connection, rows)
        erasure.erase(connection, due, record)
        if rows.going and not due:
            erasure.note_erased_rows(connection, record)
    folders = sweep_leftovers(installation.settings.home)
    erasure.scrub(database, due, pages)
    return Leftovers(kept, sorted(rows.kept), folders + _moved_store(installation))


def _moved_store(installation: Installation) -> list[Path]:
    path = installation.settings.home / "tribunal.db"
    return [path] if installation.database.shared and path.exists() else []


class Erase(AboutRun, frozen=True):
    reason: Words
    whole_case: Annotated[
        bool, Meta(description="Erase all that has this run's case id, under any pack.")
    ] = False


class EraseSelection(Request, frozen=True):
    """What the command has listed, and its user has agreed to."""

    selection: Selection
    reason: str


class Erased(Reply, frozen=True):
    erased: list[str]
    kept: list[str]
    """The other runs with the same case id, under any pack."""
    kept_batches: list[str]
    """The batches of other packs in which a row with that id is queued, or has an error."""
    kept_copies: int
    """Trials and backups in progress, and a store that was moved. `tribunal erase` names them."""


@action("POST /api/runs/{runId}/erase", OPERATORS, slow=True)
def erase_run(
    installation: Installation,
    caller: Caller,
    request: Erase | EraseSelection,
    *,
    on_copy: Callable[[Path], None] = lambda _: None,
) -> Erased:
    """Remove a run's content for good, with its sign-offs and appeals."""
    if isinstance(request, Erase):
        named = [visible_run(installation, caller, request.run_id, even_erased=True).id]
        case_ids = case_ids_of(installation, named) if request.whole_case else ()
        request = EraseSelection(select(installation, named, case_ids), request.reason)
    runs, rows = request.selection
    kept = erase_runs(installation, runs, by=caller.name, reason=request.reason, rows=rows)
    for path in kept.files:
        on_copy(path)
    return Erased(runs, kept.runs, kept.batches, len(kept.files))
