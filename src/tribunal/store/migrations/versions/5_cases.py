"""Gather runs into cases, of which at most one decision stands.

1. An agent's runs are in its own scope. A filing that came with no id is a case by itself, since
   equal facts gave equal ids.
2. Where the filings of a case ended in different final outcomes, either may have been acted on. So
   the last is doubted, and a person settles the case.
3. So is a decision that an erased appeal or sign-off may have replaced.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

from tribunal.store.standing import marks_due, standing_of
from tribunal.store.statuses import Run

revision = "5"
down_revision = "4"

_UNNAMED = re.compile("case-[0-9a-f]{12}")
_ERASED_ANSWERS = """
    SELECT parent, max(number) FROM runs
    WHERE status = 'erased' AND procedure IN ('decide', 'signoff') AND parent IS NOT NULL
    GROUP BY parent
"""
_TO_SETTLE = """
    SELECT * FROM runs WHERE procedure IN ('decide', 'signoff', 'late_word') AND case_id IN (
        SELECT case_id FROM runs WHERE case_id != '' GROUP BY case_id HAVING count(*) > 1
        UNION SELECT case_id FROM runs WHERE case_id != '' AND id IN (
            SELECT parent FROM runs WHERE status = 'erased'
        )
    ) ORDER BY case_id, subject, scope, number
"""
_SET = """
    UPDATE runs SET scope = :scope, doubted = :doubted, waiting = :waiting, aside = :aside
    WHERE id = :id
"""


def upgrade() -> None:
    op.add_column("runs", sa.Column("scope", sa.Text, nullable=False, server_default=""))
    for name in ("doubted", "aside"):
        op.add_column(
            "runs", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.create_table(
        "additions",
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id", name="fk_additions_run")),
        sa.Column("added", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("run", name="pk_additions"),
    )
    op.create_table(
        "originals",
        sa.Column("run", sa.Text, sa.ForeignKey("runs.id", name="fk_originals_run")),
        sa.Column("number", sa.Integer),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("run", "number", name="pk_originals"),
    )
    op.create_table(
        "desk_notes",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite")),
        sa.Column(
            "run", sa.Text, sa.ForeignKey("runs.id", name="fk_desk_notes_run"), nullable=False
        ),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "actor")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("noted_ms", "at_ms")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("words", "clock")),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.Column("fields", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_desk_notes"),
    )
    op.create_index("ix_desk_notes_run", "desk_notes", ["run"])
    op.create_index("ix_desk_notes_noted_ms", "desk_notes", ["noted_ms"])
    op.create_table(
        "particulars",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("pack", "name", "value")),
        sa.PrimaryKeyConstraint("pack", "name", name="pk_particulars"),
    )
    op.execute(
        "UPDATE runs SET scope = owner WHERE procedure IN ('decide', 'signoff', 'late_word') "
        "AND owner IN (SELECT holder FROM tokens WHERE role = 'agent')"
    )
    execute = op.get_bind().execute
    erased: dict[str, int] = dict(iter(execute(sa.text(_ERASED_ANSWERS))))
    changes: list[dict[str, object]] = []
    rows = execute(sa.text(_TO_SETTLE).execution_options(yield_per=500))
    for _, group in groupby(rows, lambda row: (row.case_id, row.subject, row.scope)):
        changes += _settled(list(group), erased)
    if changes:
        execute(sa.text(_SET), changes)


def _settled(rows: Sequence[Any], erased: dict[str, int]) -> Iterator[dict[str, object]]:
    """Yield what to set on the runs that share a pack, an id and an owner's scope."""
    lines: dict[str, list[Run]] = defaultdict(list)
    first: dict[str, str] = {}
    for row in rows:
        first[row.id] = first.get(row.parent, row.id)
        lines[first[row.id]].append(Run._make(row._mapping.get(name) for name in Run._fields))
    numbers = {row.id: row.number for row in rows}
    if _UNNAMED.fullmatch(rows[0].case_id):
        cases = {scope: [line] for scope, line in lines.items()}
    else:
        cases = {rows[0].scope: list(lines.values())}
    for scope, its in cases.items():
        runs = sorted((run for line in its for run in line), key=lambda run: numbers[run.id])
        finals = [it for it in map(standing_of, its) if it and it.decision]
        doubted = {finals[-1].run.id} if len({it.run.outcome for it in finals}) > 1 else set()
        doubted |= {
            it.run.id
            for it in finals
            if any(erased.get(run.id, 0) > numbers[it.run.id] for run in it.runs)
        }
        case = standing_of([run._replace(doubted=run.id in doubted) for run in runs])
        marks = {run.id: due for run, due in marks_due(case)} if case else {}
        for run in runs:
            due = marks.get(run.id, {"waiting": False, "aside": False})
            yield {"id": run.id, "scope": scope, "doubted": run.id in doubted, **due}
