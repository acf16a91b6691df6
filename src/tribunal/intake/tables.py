"""A table of cases, as people really save one: CSV, TSV, XLSX or JSON Lines.

A first pass finds the header, counts the rows, and learns from the cells that can be read in only
one way how the others are meant. Iterating reads the file again, a row at a time.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from tribunal.errors import InputError
from tribunal.intake.column import Column, settle_columns
from tribunal.intake.conventions import UNKNOWN, BadValue, Conventions
from tribunal.intake.delimited import delimited_grids
from tribunal.intake.grid import Cell, Grid, Number, Record, text_of
from tribunal.intake.header import Wanted
from tribunal.intake.json_lines import JsonLines
from tribunal.intake.names import listed, name_key, shown, suggest
from tribunal.intake.numerals import currencies_clash
from tribunal.intake.source import Source, Upload
from tribunal.intake.text import OLD_OFFICE, ZIP
from tribunal.intake.values import Value, ValueKind

__all__ = ["Row", "Table"]

_JSON = re.compile(r'\s*(?:\[\s*$|\[?\s*\{\s*(?:"|$))')
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(?:sub[- ]?|grand )totals?\b.{0,60}|totals? *(?:[(:]|- |for ) *\w.{0,60}", re.IGNORECASE
)
_THOUSANDS = re.compile(r"^[^\w\n]*[1-9][0-9]{0,2}\n[0-9]{3}(?![0-9])", re.MULTILINE)
_FOOTER_ROWS = 3


@dataclass(frozen=True, slots=True)
class Row:
    #: Which case of the table this is, from 1. Titles, headers and empty rows are not counted.
    number: int
    #: Where a person finds it: `cases.csv, line 7`.
    place: str
    #: The cells that could be read, by wanted name. A blank one is `None`.
    values: dict[str, Value]
    #: Why the row must not be decided, with its place.
    error: str | None


class Table:
    """The wanted `columns` of a file. `mapped` gives the header of any that is named otherwise.

    No error repeats a value of a `private` column.
    """

    def __init__(
        self,
        path: str | Path | Upload,
        columns: Mapping[str, ValueKind],
        *,
        required: Collection[str],
        mapped: Mapping[str, str] = MappingProxyType({}),
        conventions: Conventions = UNKNOWN,
        sheet: str | None = None,
        private: Collection[str] = (),
        most_rows: int | None = None,
    ) -> None:
        self._private, source = private, Source(path)
        wanted = Wanted(columns, required, _by_wanted_name(mapped, columns))
        self._header = header = wanted.find(_grids(source, sheet), source.name)
        self._columns = [
            Column(name, columns[name], header.headings[position], position)
            for name, (position,) in header.matches.items()
        ]
        used = {column.position for column in self._columns}
        #: The wanted names that the file has.
        self.found = [column.name for column in self._columns]
        self._others = [at for at, text in enumerate(header.headings) if text and at not in used]
        #: The file's other headers.
        self.ignored = [header.headings[at] for at in self._others]
        self._width = max(at for at, text in enumerate(header.headings, 1) if text)
        self._widths = {len(header.headings)}
        self._length = 0
        self._total: int | None = None
        self._above = header.line  # The last line before the cases.
        first = next(self._records(), None)
        if first and (units := header.units(first, columns)):
            self._above = first.line
            for column in self._columns:
                column.unit = units[column.name]
        self._survey(conventions, most_rows)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        for number, record in enumerate(self._records(), 1):
            yield self._row(number, record)

    @property
    def delimiter(self) -> str | None:
        return getattr(self._header.grid, "delimiter", None)

    def with_ignored(self) -> Iterator[tuple[Row, list[Cell]]]:
        """Yield each row with its unread cells, one for each `ignored` header."""
        for number, record in enumerate(self._records(), 1):
            cells = [record.cells[at] if at < len(record.cells) else "" for at in self._others]
            yield self._row(number, record), cells

    def _records(self) -> Iterator[Record]:
        with closing(self._header.grid.records()) as records:
            for record in records:
                if record.line > self._above and not (record.blank or self._repeats(record)):
                    yield record

    def _repeats(self, record: Record) -> bool:
        """Reports print the header again on each page, and joined files bring their own."""
        return all(
            column.position < len(record.cells)
            and text_of(record.cells[column.position]).casefold() == column.heading.casefold()
            for column in self._columns
        )

    def _survey(self, given: Conventions, most_rows: int | None) -> None:
        widths: Counter[int] = Counter()
        full = len(self._header.headings)
        sound = {full}
        totals = last_total = 0
        for record in self._records():
            self._length += 1
            if most_rows is not None and self._length > most_rows:
                place = self._header.grid.place(record.line)
                raise InputError(f"{place}: the limit is {most_rows:,} rows. Split the table.")
            if _TOTAL.fullmatch(_label(record)):
                totals, last_total = totals + 1, self._length
            width = len(record.cells)
            if record.fault or self._ragged(record, widths=(width,)):
                continue
            widths[width] += 1
            if width not in sound and (width < full or not _may_be_split(record)):
                sound.add(width)
            for column in self._columns:
                if column.position < width:
                    column.observe(record.cells[column.position])
        # Some programs end every row with a delimiter. But 7,200 with no quotes also adds a cell,
        # so a width other than the header's must be the usual one, and have no such explanation.
        self._widths.update(width for width in sound if widths[width] * 2 > widths.total())
        if totals == 1 and last_total > max(1, self._length - _FOOTER_ROWS):
            self._total = last_total
        settle_columns(self._columns, given)

    def _ragged(self, record: Record, widths: Collection[int]) -> bool:
        count, most = len(record.cells), len(self._header.headings)
        return self._header.grid.delimited and (
            count < self._width or count not in widths or any(map(text_of, record.cells[most:]))
        )

    def _sums_up(self, record: Record) -> bool:
        """Know a subtotal, wherever it stands, by its label and a gap that a case would fill."""
        if not _SUMMARY.fullmatch(_label(record)):
            return False
        filled = {at for at, cell in enumerate(record.cells) if text_of(cell)}
        amounts = any(it.position in filled for it in self._columns if it.kind != "text")
        return amounts and len(filled) < self._width

    def _row(self, number: int, record: Record) -> Row:
        place, cells, fault = self._header.grid.place(record.line), record.cells, record.fault
        if not fault and self._ragged(record, self._widths):
            width = self._width if len(cells) < self._width else len(self._header.headings)
            short = len(cells) < width
            fix = "Leave a missing value empty." if short else "Put a value with a comma in quotes."
            fault = f"{len(cells)} cell{'s' * (len(cells) > 1)} under {width} headers. {fix}"
        elif number == self._total or self._sums_up(record):
            fault = "this looks like a row of totals, not a case. Remove it."
        values: dict[str, Value] = {}
        problems = []
        for column in self._columns:
            present = column.position < len(cells)
            if fault and not present:
                continue
            try:
                values[column.name] = column.read(cells[column.position] if present else "")
            except BadValue as error:
                why = _unquoted(error, column) if column.name in self._private else error
                problems.append(f"column {shown(column.heading)}: {why}")
        if not fault and not problems and all(value is None for value in values.values()):
            fault = "none of the needed columns has a value. Fill them in, or remove the row."
        if not fault and not problems:
            money = (it for it in self._columns if it.kind == "money")
            amounts = (it for it in money if values[it.name] and it.name not in self._private)
            written = (cells[it.position] for it in amounts)
            signs = (it.label if isinstance(it, Number) else text_of(it) for it in written)
            if clash := currencies_clash(signs):
                fault = f"amounts are in both {clash}, and are never converted. Use one currency."
        if fault:  # The cells may be in the wrong columns, so their own problems would mislead.
            return Row(number, place, values, f"{place}: {fault}")
        return Row(
            number, place, values, f"{place}, {' Also '.join(problems)}" if problems else None
        )


def _label(record: Record) -> str:
    return next(filter(None, map(text_of, record.cells)), "")


def _unquoted(error: BadValue, column: Column) -> str:
    if error.option:
        return f"this value can be read in two ways. Pass {error.option}."
    return f"this value cannot be read as the type {column.kind}. Correct it, or leave it blank."


def _may_be_split(record: Record) -> bool:
    return bool(_THOUSANDS.search("\n".join(map(text_of, record.cells))))


def _by_wanted_name(mapped: Mapping[str, str], columns: Collection[str]) -> dict[str, str]:
    names = {name_key(name): name for name in columns}
    for name in mapped:
        if name_key(name) not in names:
            raise InputError(
                f"--column: there is no fact {shown(name)}.{suggest(name, columns)} "
                f"Write FACT=HEADER, where FACT is one of {listed(columns)}."
            )
    return {names[name_key(name)]: heading for name, heading in mapped.items()}


def _grids(source: Source, sheet: str | None) -> list[Grid]:
    """Tell the formats apart by content, since exports are often misnamed."""
    with source.open() as file:
        signature = file.read(4)
    if signature == ZIP:
        from tribunal.intake.workbook import workbook_grids

        return workbook_grids(source, sheet)
    if signature == OLD_OFFICE:
        raise InputError(
            f"{source.name}: this is an old (.xls) or password-protected workbook. "
            "Save it as XLSX with no password, or as CSV."
        )
    if sheet is not None:
        raise InputError(f"{source.name}: only an XLSX workbook has sheets. Leave out --sheet.")
    with closing(source.lines()) as lines:
        first = next((line for line in lines if line.strip()), "")
    if _JSON.match(first) or source.name.lower().endswith((".jsonl", ".ndjson")):
        return [JsonLines(source)]
    return delimited_grids(source)
