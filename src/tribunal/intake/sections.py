"""Tell a table's cases from its other rows.

A header or a row of units may stand anywhere, as where exports were joined. It changes how the rows
below it are read. If it cannot be followed, it stops them: at the top it refuses the table, and
further down it gives each of them an error, until the next header.
"""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from tribunal.errors import InputError
from tribunal.intake.column import Column
from tribunal.intake.conventions import BadValue, Conventions
from tribunal.intake.grid import Cell, Record, is_number, text_of
from tribunal.intake.header import MAX_TITLE_ROWS, Header, Wanted
from tribunal.intake.layout import Layout
from tribunal.intake.names import shown
from tribunal.intake.numerals import MAX_VALUE_LENGTH
from tribunal.intake.units import announced_in, said_in, unit_fault
from tribunal.intake.values import read_value, tidy

MAX_LAYOUTS = 100

EMPTY, TITLE, HEADER, UNITS = "empty", "above the header", "a header", "units"
MARKUP = "a ruled line, a fence or a bracket"

_RULED = re.compile(r":?[-=_]{2,}:?")
_NO_LABEL = re.compile(r"[-=:]*|[(\[]?(?:units?|text)[)\]:]?", re.IGNORECASE)
_LIKE_AN_ID = re.compile(r"[^\s0-9]*[0-9]\S*")
_IN_PLACE_OF_A_VALUE = re.compile(
    r"\b(?:pending|await\w+|tb[acd]|to (?:be \w+|follow|come)|not \w+|no (?:[a-z]{3,})|missing|nil"
    r"|un(?:known|verified|available|employed|scored?|clear|disclosed)|withheld|redacted|refused"
    r"|declined|withdrawn|cancell?ed|frozen|locked|disputed|exempt|retired|thin file|varies|see \w+"
    r"|requested|incomplete|invalid|error|on hold|under review|in progress)\b",
    re.IGNORECASE,
)
_CELLS_OF_A_NOTE = 4
_ANY_WAY = (Conventions(".", "dmy", "fraction"), Conventions(",", "mdy", "fraction"))


class Placed(NamedTuple):
    """A row of the file: skipped for a reason, or else a case's, perhaps with a fault."""

    record: Record
    layout: Layout
    skipped: str = ""
    fault: str = ""


class Sections:
    """Iterates over a file's rows, each with its layout. Every pass gives the same result."""

    def __init__(self, first: Header, wanted: Wanted, currency: str) -> None:
        self._first, self._wanted, self._currency = first, wanted, currency
        self._place = first.grid.place
        self.layouts: dict[object, Layout] = {}

    def __iter__(self) -> Iterator[Placed]:
        footnote = None
        for placed in self._placed():
            yield placed
            record, layout, skipped, fault = placed
            if fault and _announced(record):
                footnote = f"{self._place(record)}: {fault}"
            elif footnote and (skipped == HEADER or _has_values(record, layout)):
                footnote = None
        if footnote:  # No case follows the note, so it applies to the rows above.
            raise InputError(footnote)

    def _placed(self) -> Iterator[Placed]:
        first = self._first.record.row
        layout = Layout(self._first, self._wanted.fields, {})
        notes: deque[Record] = deque(maxlen=MAX_TITLE_ROWS)  # The rows since the last with a value.
        begun, under_header, stop = False, False, ""
        with closing(self._first.grid.records()) as records:
            for record in records:
                if reason := _nothing_but(record):
                    yield Placed(record, layout, reason)
                    continue
                if record.row < first:
                    notes.append(record)
                    yield _above(record, layout, first)
                    continue
                try:
                    if header := self._header(record, layout, under_header):
                        layout, stop, reason = self._under(header, notes), "", HEADER
                    elif _has_values(record, layout, under_header):
                        notes.clear()
                    else:
                        notes.append(record)
                        units = None if stop else self._units(record, layout, under_header)
                        if units is not None:
                            layout, reason = self._laid_out(layout.header, units), UNITS
                except InputError as error:
                    if not begun or len(self.layouts) > MAX_LAYOUTS:
                        raise
                    cause = str(error).removeprefix(f"{self._place(record)}: ")
                    stop = f"this row is not read, because of row {record.row}: {cause}"
                    yield Placed(record, layout, fault=cause)
                    continue
                if reason:
                    notes.clear()
                begun, under_header = begun or not reason, bool(reason and first)
                yield Placed(record, layout, reason, "" if reason else stop)

    def _header(self, record: Record, layout: Layout, under_header: bool) -> Header | None:
        """Return the header that a row is. Refuse one that only looks like a header."""
        if record.row == self._first.record.row:
            return self._first
        if not self._first.record.row:  # In JSON Lines, each line names its own values.
            return None
        numbers = sum(is_number(record.at(column.position)) for column in layout.typed)
        full = numbers * 2 > len(layout.typed)
        if record.fault or (full and len(record.cells) <= len(layout.header.headings)):
            return None
        header = self._wanted.as_header(self._first.grid, record)
        if not self._wanted.stands_for(header, layout.header):
            if not _looks_like_a_header(record, layout, len(header.matches), under_header):
                return None
        elif full:
            raise InputError(
                f"{header.place}: a case and a header have run together. Start a new line where "
                "the header begins."
            )
        self._wanted.check(header)
        return header

    def _under(self, header: Header, notes: Sequence[Record]) -> Layout:
        """Return a header's layout, with the units that it and the rows above it give."""
        units: dict[str, str] = {}
        for name, (at,) in header.matches.items():
            field, heading = self._wanted.fields[name], header.headings[at]
            self._check(header.record, name, heading, whole=False)
            for note in notes:
                text = text_of(note.at(at))
                split = text == "000" and text_of(note.at(at - 1))[-1:].isdigit()  # Off $100,000.
                if (
                    field.kind not in ("text", "list")
                    and _is_unit(text)
                    and not (said_in(text).rest or split)
                ):
                    self._check(note, name, text, whole=False)
                    units[name] = text
                elif field.kind == "money":
                    self._check(note, name, _announced(note), whole=False)
        return self._laid_out(header, units)

    def _units(self, record: Record, layout: Layout, under_header: bool) -> dict[str, str] | None:
        """Return the units that hold below a row with no value, if it is a row of units."""
        given = {it.name: text for it in layout.typed if (text := text_of(record.at(it.position)))}
        labels = [text_of(record.at(it.position)) for it in layout.columns if it.kind == "text"]
        said = (self._wanted.fields[name].said_in(text) for name, text in given.items())
        of_units = any(map(_is_unit, given.values())) or any(
            it.of("zone") and not it.rest for it in said
        )
        of_units &= not any(map(_LIKE_AN_ID.fullmatch, labels))
        if under_header and not _has_numbers(record, layout):
            self._check_merged(record, layout)
            # Words that we do not know may be units too, where units usually stand.
            words, bare = _words(record, layout), all(map(_NO_LABEL.fullmatch, labels))
            of_units |= len(words) > 1 or (bare and any([*words, *labels, "-" in given.values()]))
        if of_units and not record.fault:
            for name, text in given.items():
                self._check(record, name, text, whole=True)
            return dict(layout.units) | given
        for column in layout.typed:
            if column.kind == "money":
                self._check(record, column.name, _announced(record), whole=False)
        return None

    def _check_merged(self, record: Record, layout: Layout) -> None:
        """Refuse a second row of headings that splits one merged heading into two columns."""
        if not layout.typed and all(text_of(record.at(it.position)) for it in layout.columns):
            return
        for column in filter(layout.unheaded_after, layout.columns):
            at = column.position
            one, other = text_of(record.at(at)), text_of(record.at(at + 1))
            if one and other:
                raise InputError(
                    f"{self._place(record)}: {shown(column.heading)} stands over both {shown(one)} "
                    f"(column {at + 1}) and {shown(other)} (column {at + 2}). Give each column a "
                    f"header of its own, in one row, and put {column.name} in one column."
                )

    def _check(self, record: Record, name: str, text: str, *, whole: bool) -> None:
        field = self._wanted.fields[name]
        if why := unit_fault(text, name, field, self._currency, whole=whole):
            raise InputError(
                f"{self._place(record)}: {name} is given as {shown(text)}, but {why}. "
                "Give its values in the pack's own unit, and then remove or correct those words."
            )

    def _laid_out(self, header: Header, units: Mapping[str, str]) -> Layout:
        """Return the layout for a header and units. A repeated header shares the first one."""
        key = tuple(map(str.casefold, header.headings)), frozenset(units.items())
        if key not in self.layouts:
            self.layouts[key] = Layout(header, self._wanted.fields, units)
        if len(self.layouts) > MAX_LAYOUTS:
            raise InputError(
                f"{header.place}: more than the limit of {MAX_LAYOUTS} different headers. "
                "Split the table."
            )
        return self.layouts[key]


def _nothing_but(record: Record) -> str:
    if record.blank:
        return EMPTY
    ruled = _RULED.fullmatch(record.label) and all(
        isinstance(it, str) and (not it.strip() or _RULED.fullmatch(it.strip()))
        for it in record.cells
    )
    return MARKUP if record.markup or ruled else ""


def _above(record: Record, layout: Layout, first: int) -> Placed:
    numbers = sum(map(is_number, record.cells))
    if layout.typed and numbers >= 2 and numbers * 2 > len(layout.typed):
        why = f"this looks like a case, but the first header is at row {first}."
        return Placed(record, layout, fault=f"{why} Put a header above it.")
    return Placed(record, layout, TITLE)


def _looks_like_a_header(record: Record, layout: Layout, named: int, under_header: bool) -> bool:
    """Spot an incomplete header: it names other columns, or has words where numbers belong."""
    if not layout.typed:
        return named * 2 > len(layout.columns)
    if _has_values(record, layout) or not (words := _words(record, layout)):
        return False
    of_units = under_header or any(_is_unit(it) and not said_in(it).rest for it in words)
    return named > 1 or (len(words) > 1 and not of_units and not _has_numbers(record, layout))


def _words(record: Record, layout: Layout) -> set[str]:
    """Return what may be headings or units. A case's row has words such as `pending` instead."""
    texts = (text_of(record.at(column.position))[:MAX_VALUE_LENGTH] for column in layout.typed)
    words = {text for text in texts if any(map(str.isalpha, text)) and tidy(text)}
    excuses = sum(bool(_IN_PLACE_OF_A_VALUE.search(text)) for text in words)
    return words if excuses * 2 < len(words) or any(map(_is_unit, words)) else set()


def _has_numbers(record: Record, layout: Layout) -> bool:
    """Say whether a row has a number or an id, which makes it a case even if unreadable."""
    labels = (text_of(record.at(it.position)) for it in layout.columns if it.kind == "text")
    return any(map(is_number, record.cells)) or any(map(_LIKE_AN_ID.fullmatch, labels))


def _has_values(record: Record, layout: Layout, under_header: bool = False) -> bool:
    """Say whether a row has a value, band or code. A range in a row of units is no band."""
    if any(_is_value(record.at(column.position), column) for column in layout.typed):
        return True
    cells = ((column, record.at(column.position)) for column in layout.typed)
    rest = [cell for it, cell in cells if not (it.band_in(cell) or it.is_coded(cell))]
    if len(rest) == len(layout.typed):
        return False
    labels = [text_of(record.at(it.position)) for it in layout.columns if it.kind == "text"]
    if any(map(_LIKE_AN_ID.fullmatch, labels)):
        return True
    ids = [text_of(record.at(it.position)) for it in layout.columns if it.name == "id"]
    unnamed = under_header and any(map(_NO_LABEL.fullmatch, ids))
    return not unnamed and not any(_is_unit(text_of(cell)) for cell in rest)


def _is_value(cell: Cell, column: Column) -> bool:
    if not isinstance(cell, str) or (cell.replace(".", "").isdigit() and cell != "000"):
        return True
    for conventions in _ANY_WAY:
        try:
            value = read_value(cell.strip("'=\" "), column.kind, conventions)
        except BadValue:
            continue
        return value is not None and not (value == 0 and said_in(cell).of("scale"))  # As $000 is.
    return False


def _is_unit(text: str) -> bool:
    said = said_in(text)
    return bool(said.units) and not any(map(str.isdigit, "".join(said.rest)))


def _announced(record: Record) -> str:
    """Return the unit that a note gives all amounts. A row with many cells is not a note."""
    texts = [text for cell in record.cells if (text := text_of(cell))]
    return announced_in(" ".join(texts)) if len(texts) <= _CELLS_OF_A_NOTE else ""
