"""Finding runs. A run's row is only an index: its events are the record."""

import shlex
from collections.abc import Collection
from operator import attrgetter

import sqlalchemy as sa

from tribunal.advice import hint
from tribunal.errors import NotFound
from tribunal.store.database import Database
from tribunal.store.erasure import refuse_erased, runs_of_cases
from tribunal.store.prefixes import only_match
from tribunal.store.statuses import ANSWERING, ERASED, WAITS_FOR_A_PERSON
from tribunal.store.statuses import Run as Run
from tribunal.store.tables import runs

_RUNS = sa.select(*(runs.c[name] for name in Run._fields))
_ROWS = _RUNS.add_columns(runs.c.number)
_HEARD = (
    *(runs.c.procedure == "decide", runs.c.parent.is_(None)),
    *(runs.c.outcome.is_not(None), runs.c.status != ERASED),
)


def find_run(database: Database, name: str, *, even_erased: bool = False) -> Run:
    """Return the run with this id, or the only one whose id starts so."""
    with database.reading() as connection:
        # A case's number may well be how another case's run begins.
        if (
            name
            and not name.startswith("run_")
            and name.isprintable()
            and runs_of_cases(connection, [name])
        ):
            step = hint("{} gives its runs.", f"case show {shlex.quote(name)}", "get_case")
            raise NotFound(f"{name!r} is a case, and this takes a run.{step}")
        run = Run(*only_match(connection, _RUNS, "run", name))
        if run.status == ERASED and not even_erased:
            refuse_erased(connection, run.id)
    return run


def runs_named(database: Database, ids: Collection[str]) -> dict[str, Run]:
    """Return the runs that have exactly these ids."""
    with database.reading() as connection:
        rows = connection.execute(_RUNS.where(runs.c.id.in_(ids)))
        return {row.id: Run(*row) for row in rows}


def runs_bound_to(database: Database, ids: Collection[str]) -> list[Run]:
    """Return the runs whose parent is one of these, oldest first."""
    with database.reading() as connection:
        rows = connection.execute(_RUNS.where(runs.c.parent.in_(ids)).order_by(runs.c.number))
        return [Run(*row) for row in rows]


def filed_between(
    database: Database, subject: str, first_ms: int, end_ms: int, owner: str | None
) -> list[tuple[str, str]]:
    """Return each case's id, and the last of its first hearings that were opened in a period."""
    last = sa.select(sa.func.max(runs.c.number)).where(
        *_HEARD, runs.c.subject == subject, runs.c.opened_ms.between(first_ms, end_ms - 1)
    )
    last = last if owner is None else last.where(runs.c.owner == owner)
    chosen = runs.c.number.in_(last.group_by(runs.c.case_id, runs.c.scope).correlate(None))
    query = sa.select(runs.c.case_id, runs.c.id).where(chosen).order_by(runs.c.number)
    with database.reading() as connection:
        return [(case_id, run_id) for case_id, run_id in connection.execute(query)]


def subjects_heard(database: Database) -> list[str]:
    """Return the packs under which any case has an outcome."""
    with database.reading() as connection:
        return sorted(connection.scalars(sa.select(runs.c.subject).where(*_HEARD).distinct()))


def list_runs(
    database: Database,
    *,
    procedure: str | None = None,
    subject: str | None = None,
    case_id: str | None = None,
    parent: str | None = None,
    owner: str | None = None,
    outcome: str | None = None,
    statuses: Collection[str] = (),
    waiting: bool = False,
    speaking: bool = False,
    search: str = "",
    after: str | None = None,
    oldest_first: bool = False,
    limit: int | None = None,
) -> list[Run]:
    """Return the runs that match, newest first, from the one that follows the run `after`.

    `waiting` keeps those that wait for a person, and `speaking` those that may speak for a case.
    `search` is any part of a case's id, in capitals or not, or the start of a run's. No index
    serves it, so it reads runs until it has enough.
    """
    wanted = {"procedure": procedure, "subject": subject, "case_id": case_id, "parent": parent}
    wanted |= {"owner": owner, "outcome": outcome}
    query = _ROWS.where(*(runs.c[name] == it for name, it in wanted.items() if it is not None))
    if waiting:
        query = query.where(WAITS_FOR_A_PERSON)
    if speaking:  # `concat` keeps the planner off that index, whose order is not the list's.
        query = query.where(runs.c.procedure.concat("").in_(ANSWERING), ~runs.c.aside)
    if search:
        found = runs.c.case_id.icontains(search, autoescape=True)
        if search.startswith("run_"):
            found |= runs.c.id.startswith(search, autoescape=True)
        query = query.where(found)
    number = runs.c.number
    query = query.order_by(number.asc() if oldest_first else number.desc()).limit(limit)
    with database.reading() as connection:
        if after:
            if (last := connection.scalar(sa.select(number).where(runs.c.id == after))) is None:
                return []
            query = query.where(number > last if oldest_first else number < last)
        # An index gives the runs of one status in order, and those of several only in a heap.
        parts = [query.where(runs.c.status == it) for it in set(statuses)] or [query]
        rows = [row for part in parts for row in connection.execute(part)]
    rows.sort(key=attrgetter("number"), reverse=not oldest_first)
    return [Run(*row[:-1]) for row in rows[:limit]]


def count_runs(database: Database, statuses: Collection[str] = ()) -> dict[str, int]:
    """Return how many runs have each of these statuses, or each status that there is."""
    query = sa.select(runs.c.status, sa.func.count()).group_by(runs.c.status)
    if statuses:
        query = query.where(runs.c.status.in_(statuses))
    with database.reading() as connection:
        return dict(iter(connection.execute(query)))
