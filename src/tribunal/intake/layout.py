"""The columns under one header, and the reading of a row by them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from tribunal.advice import option
from tribunal.intake.column import Column, settle_columns
from tribunal.intake.conventions import BadValue, Conventions
from tribunal.intake.currency import clash, signs_in
from tribunal.intake.grid import Cell, Number, Record, is_number, text_of
from tribunal.intake.header import Header
from tribunal.intake.names import name_key, shown
from tribunal.intake.numerals import MAX_VALUE_LENGTH, check_currency
from tribunal.intake.units import Field, periods_of, said_in
from tribunal.intake.values import Value, tidy

TOTALS = "this looks like a row of totals, not a case. Remove it."

_SUMMARY = re.compile(
    r"(?:sub[- ]?|grand )totals?\b.{0,60}|totals? *(?:[(:]|- |for ) *\w.{0,60}", re.IGNORECASE
)
_THOUSANDS = re.compile(r"^[^\w\n]*[1-9][0-9]{0,2}\n[0-9]{3}(?![0-9])", re.MULTILINE)
_OF_CURRENCIES = re.compile(r"(?:currency|ccy)(?:code)?$|^(?:currency|währung|devise|moneda)")
_MAYBE_OF_CURRENCIES = re.compile(r"curr?(?:code)?|units?|denomination|fx")


class Layout:
    def __init__(
        self, header: Header, fields: Mapping[str, Field], units: Mapping[str, str]
    ) -> None:
        self.header, self.units, headings = header, units, header.headings
        self.columns = [
            Column(name, fields[name], headings[at], at, units.get(name, ""))
            for name, (at,) in header.matches.items()
        ]
        #: The columns of numbers, dates and flags. A row with values there is a case.
        self.typed = [column for column in self.columns if column.kind not in ("text", "list")]
        used = {column.position for column in self.columns}
        #: The positions of the other headings.
        self.others = [at for at, text in enumerate(headings) if text and at not in used]
        self._currencies = [
            at for at in self.others if _OF_CURRENCIES.search(name_key(headings[at]))
        ]
        #: Columns that may name a currency. Only a known currency in them counts.
        self._perhaps_currencies = [
            *(at for at in self.others if _MAYBE_OF_CURRENCIES.fullmatch(name_key(headings[at]))),
            *(
                it.position + 1
                for it in self.typed
                if it.kind == "money" and self.unheaded_after(it)
            ),
        ]
        #: For each amount that is counted by a period, the columns that may say which a row's is.
        self._periods = {
            it.name: [at for at in self.others if _gives_period(headings[at], it.name)]
            for it in self.typed
            if it.kind == "money" and periods_of(it.name, fields[it.name])
        }
        self._fields = fields
        self._width = max(at for at, text in enumerate(headings, 1) if text)
        self._widths, self._sound = {len(headings)}, {len(headings)}
        self._seen: Counter[int] = Counter()

    def unheaded_after(self, column: Column) -> bool:
        """Say whether the next column has no heading, as under one that is merged over both."""
        return not any(self.header.headings[column.position + 1 : column.position + 2])

    def observe(self, record: Record) -> None:
        width = len(record.cells)
        if record.fault or self._ragged(record, widths=(width,)):
            return
        self._seen[width] += 1
        full = len(self.header.headings)
        if width not in self._sound and (width < full or not _may_be_split(record)):
            self._sound.add(width)
        for column in self.typed:
            column.observe(record.at(column.position), record.row)

    def settle(self, given: Conventions) -> None:
        # Some programs end every row with a delimiter. But 7,200 with no quotes also adds a cell,
        # so a width other than the header's must be the usual one, and have no such explanation.
        rows = self._seen.total()
        self._widths.update(width for width in self._sound if self._seen[width] * 2 > rows)
        settle_columns(self.columns, given, rows)

    def misshapen(self, record: Record) -> str | None:
        """Say why a row's cells cannot be taken for a case's, one under each heading."""
        if self._ragged(record, self._widths):
            count = len(record.cells)
            width = self._width if count < self._width else len(self.header.headings)
            short = count < width
            fix = "Leave a missing value empty." if short else "Put a value with a comma in quotes."
            return f"{count} cell{'s' * (count > 1)} under {width} headers. {fix}"
        if self._sums_up(record):
            return TOTALS
        for column in self.typed:
            if self.unheaded_after(column) and _is_amount(record.at(column.position + 1)):
                return (
                    f"column {column.position + 2} has a number but no header, so it may belong "
                    f"under {shown(column.heading)}. Give each column a header of its own."
                )
        return None

    def read(
        self, record: Record, private: Collection[str]
    ) -> tuple[dict[str, Value], dict[str, str]]:
        """Return the values that can be read, and what is wrong with each of the others."""
        values: dict[str, Value] = {}
        problems, stated = {}, self._stated_currencies(record)
        for column in self.columns:
            try:
                value = column.read_strictly(record.at(column.position))
                if stated and column.kind == "money" and value:
                    check_currency(stated, column.conventions.currency)
                self._check_period(record, column)
                values[column.name] = value
            except BadValue as error:
                why = _unquoted(error, column) if column.name in private else error
                problems[column.name] = f"column {shown(column.heading)}: {why}"
        return values, problems

    def mixed(self, record: Record, values: Mapping[str, Value]) -> str | None:
        """Name two currencies of a row's amounts, where the pack's sign could stand for either."""
        amounts = (it for it in self.typed if it.kind == "money" and values.get(it.name))
        signs = (sign for it in amounts for sign in signs_in(_shown(record.at(it.position))))
        both = clash(signs)
        return both and f"amounts are in both {both}, and are never converted. Use one currency."

    def _check_period(self, record: Record, column: Column) -> None:
        for at in self._periods.get(column.name, ()):
            own = periods_of(column.name, self._fields[column.name])
            if said_in(given := text_of(record.at(at))).periods - own:
                raise BadValue(
                    f"{shown(self.header.headings[at])} says {shown(given)}, and the pack counts "
                    f"it by the {' or '.join(sorted(own))}. Convert it."
                )

    def _stated_currencies(self, record: Record) -> list[str]:
        cells = (tidy(text_of(record.at(at))[:60]) or "" for at in self._currencies)
        codes = (text.upper() if re.fullmatch("[a-zA-Z]{3}", text) else text for text in cells)
        perhaps = (text_of(record.at(at))[:60] for at in self._perhaps_currencies)
        return [text for text in perhaps if signs_in(text) == [text]] + [
            sign for text in codes for sign in signs_in(text) or re.findall(r"\A[A-Z]{3}\Z", text)
        ]

    def _ragged(self, record: Record, widths: Collection[int]) -> bool:
        count, most = len(record.cells), len(self.header.headings)
        return self.header.grid.delimited and (
            count < self._width or count not in widths or any(map(text_of, record.cells[most:]))
        )

    def _sums_up(self, record: Record) -> bool:
        """Say whether a row is a subtotal: it has such a label, a figure and some empty cells."""
        if not _SUMMARY.fullmatch(record.label):
            return False
        filled = {at for at, cell in enumerate(record.cells) if text_of(cell)}
        return any(it.position in filled for it in self.typed) and len(filled) < self._width


def _gives_period(heading: str, name: str) -> bool:
    """Say whether a heading gives a fact's period, as `income_period` for `monthly_income`."""
    found = re.fullmatch(r"(.*?)(?:period|frequency|basis|per)", name_key(heading))
    return bool(found and found[1] in name_key(name))


def _is_amount(cell: Cell) -> bool:
    if isinstance(cell, str) and (signs := signs_in(cell[:MAX_VALUE_LENGTH])):
        cell = cell.replace(signs[0], "")
    return is_number(cell)


def _shown(cell: Cell) -> str:
    return cell.label if isinstance(cell, Number) else text_of(cell)


def _unquoted(error: BadValue, column: Column) -> str:
    if error.option:
        return f"this value can be read in two ways. Settle it with {option(error.option)}."
    return f"this value cannot be read as the type {column.kind}. Correct it, or leave it blank."


def _may_be_split(record: Record) -> bool:
    return bool(_THOUSANDS.search("\n".join(map(text_of, record.cells))))
