"""Reading cases from a table, one to a row."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tribunal.decide.case import Draft
from tribunal.decide.caseload.content import plain_facts
from tribunal.decide.files.case_file import MAX_ID, Submission, state, unnamed
from tribunal.decide.notice.fields import blanks_of
from tribunal.decide.pack import Pack
from tribunal.errors import InputError
from tribunal.intake.conventions import DateOrder, DecimalMark, RatioUnit
from tribunal.intake.names import name_key
from tribunal.intake.source import Upload
from tribunal.intake.tables import Row, Table
from tribunal.intake.tree import Node
from tribunal.intake.values import BadValue, Conventions, ValueKind

_OWN: dict[str, ValueKind] = {"id": "text", "draft_outcome": "text", "draft_text": "text"}


class Reading(Struct, frozen=True, rename="camel", omit_defaults=True, forbid_unknown_fields=True):
    """How a table is to be read. What is not given is learnt from its cells, or else refused."""

    columns: dict[str, str] = {}
    """The header of each fact whose column is named otherwise."""
    reference: str | None = None
    """A column of someone else's outcomes or, if it is named for an outcome, of yes and no."""
    sheet: str | None = None
    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    ratios: RatioUnit | None = None


class CaseRow(NamedTuple):
    """A row's case, or why it has none."""

    id: str
    place: str
    case: Submission | None = None
    error: str = ""
    reference: str | None = None
    """The outcome that someone else reached. It is never shown to the panel."""


class CaseTable:
    """Columns are `id`, the pack's facts, `draft_outcome`, `draft_text` and `notice_FIELD`."""

    def __init__(
        self, path: Path | Upload, pack: Pack, reading: Reading, most_rows: int | None = None
    ) -> None:
        reference = reading.reference
        self._pack, self._reference = pack, reference
        columns: dict[str, ValueKind] = _OWN | {fact.id: fact.kind for fact in pack.facts}
        blanks = blanks_of(pack.notice) if pack.notice else {}
        self._blanks = {f"notice_{it}": it for it in blanks if f"notice_{it}" not in columns}
        columns |= {column: blanks[name].kind for column, name in self._blanks.items()}
        required = [fact.id for fact in pack.facts if not fact.optional and not fact.protected]
        self._needs_facts = bool(required)
        self._flagged = next(
            (o for o in pack.outcomes if name_key(o.id) == name_key(reference or "")), None
        )
        if reference:
            if name_key(reference) in map(name_key, columns):
                raise InputError(f"--reference {reference} is a column that the panel would see.")
            columns[reference] = "boolean" if self._flagged else "text"
            required.append(reference)
        self.table = Table(
            path,
            columns,
            required=required,
            mapped=reading.columns,
            conventions=Conventions(reading.decimal_mark, reading.date_order, reading.ratios),
            sheet=reading.sheet,
            most_rows=most_rows,
            private=[*(fact.id for fact in pack.facts if fact.protected), *self._blanks],
        )
        self.has_ids = "id" in self.table.found

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[CaseRow]:
        for row in self.table:
            name = str(row.values.get("id") or "")[: MAX_ID + 1]
            try:
                yield (
                    CaseRow(name, row.place, error=row.error)
                    if row.error
                    else self._read(row, name)
                )
            except InputError as error:
                yield CaseRow(name, row.place, error=str(error))

    def _read(self, row: Row, name: str) -> CaseRow:
        pack, facts = self._pack, {}
        for fact in pack.facts:
            try:
                if (value := row.values.get(fact.id)) is not None:
                    facts[fact.id] = state(fact, value)
            except BadValue as error:
                raise InputError(f"{row.place}, {fact.id}: {error}") from None
        if not name and self.has_ids:
            raise InputError(f"{row.place}: the id is blank. Give the case one.")
        if not facts and self._needs_facts:
            raise InputError(
                f"{row.place}: no fact is given. Fill them in or, if this is a note and not a "
                "case, remove the row."
            )
        drafted = self._outcome(row, "draft_outcome")
        if not drafted and row.values.get("draft_text"):
            raise InputError(
                f"{row.place}: there is a draft_text but no draft_outcome. Give the outcome of the "
                "draft, or remove its text."
            )
        draft = Draft(drafted, str(row.values.get("draft_text") or "")) if drafted else None
        given = {field: row.values.get(column) for column, field in self._blanks.items()}
        particulars = {field: str(value) for field, value in given.items() if value}
        name = name or unnamed(pack, plain_facts(pack, facts), ())
        try:
            case = Submission(name, facts, draft=draft, particulars=particulars)
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None
        return CaseRow(case.id, row.place, case, reference=self._referenced(row))

    def _outcome(self, row: Row, column: str) -> str | None:
        value = row.values.get(column)
        outcomes = [outcome.id for outcome in self._pack.outcomes]
        return None if value is None else Node(str(value), row.place, key=column).choice(outcomes)

    def _referenced(self, row: Row) -> str | None:
        if self._reference is None or row.values[self._reference] is None:
            return None
        if self._flagged is None:
            return self._outcome(row, self._reference)
        if row.values[self._reference]:
            return self._flagged.id
        final = (o for o in self._pack.by_harm if o.effect != "referral" and o != self._flagged)
        return next((outcome.id for outcome in final), None)
