"""One column of a table: inferring its number and date formats, and reading its cells."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import Generic, TypeVar

from tribunal.intake.bands import ends_of
from tribunal.intake.conventions import UNKNOWN, BadValue, Conventions, DateOrder, DecimalMark
from tribunal.intake.currency import groups_with, signs_in
from tribunal.intake.dates import date_readings
from tribunal.intake.grid import Cell, Midnight, Number, Unreadable
from tribunal.intake.moments import day_in, placed, read_zone
from tribunal.intake.names import shown
from tribunal.intake.node import UNSTORABLE
from tribunal.intake.numerals import Numeral, check_currency, parse_numeral
from tribunal.intake.units import Field, StatedUnits
from tribunal.intake.values import Value, is_code, read_value, tidy
from tribunal.values.kinds import DATED, TYPES, Kind

#: Among fractions, 3 is a rare 300%. Beyond this it is likelier a percentage typed by mistake.
_LARGEST_AMONG_FRACTIONS = Decimal(5)
#: About 60% of real dates fit only one order. Under 1 for 4 ambiguous ones may be just typos.
_DOUBTS_TO_A_PROOF = 4

# The two ways to make a spreadsheet keep text as it is: ="0123" and '0123.
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'((?=[^\s']*[0-9])[^\s']+|[-+=@].*)""", re.DOTALL)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]{2}")
_LOST_DIGITS = (
    "was stored as a number, and has lost digits. Format the column as text, and enter it again."
)
_MARKS = {".": "point", ",": "comma"}
_ORDERS = {"dmy": "day first", "mdy": "month first"}

_T = TypeVar("_T")


@dataclass
class _Evidence(Generic[_T]):
    """Counts of the unambiguous cells (`proofs`), by format, and of the ambiguous (`doubts`)."""

    proofs: Counter[_T] = field(default_factory=Counter)
    doubts: int = 0
    #: The first two rows that have an unambiguous cell.
    rows: set[int] = field(default_factory=set)

    def prove(self, option: _T, row: int) -> None:
        self.proofs[option] += 1
        if len(self.rows) < 2:
            self.rows.add(row)

    def __add__(self, other: "_Evidence[_T]") -> "_Evidence[_T]":
        return _Evidence(
            self.proofs + other.proofs, self.doubts + other.doubts, self.rows | other.rows
        )

    def settled(self, fewest_rows: int) -> _T | None:
        agreed = len(self.proofs) == 1 and len(self.rows) >= fewest_rows
        return next(iter(self.proofs)) if agreed else None


@dataclass
class Column:
    name: str
    wanted: Field
    heading: str
    position: int
    #: Its unit, if a row of units gives one.
    unit: str = ""
    conventions: Conventions = UNKNOWN
    #: A sentence for each format that was inferred, and not set by an option.
    inferred: list[str] = field(default_factory=list)
    _marks: _Evidence[DecimalMark] = field(default_factory=_Evidence)
    _orders: _Evidence[DateOrder] = field(default_factory=_Evidence)
    #: The separators seen in ambiguous numbers, such as 1,200.
    _doubtful: set[str] = field(default_factory=set)
    _ratios: Counter[str] = field(default_factory=Counter)
    _largest: Decimal = Decimal(0)
    _sum_of_small: Decimal = Decimal(0)

    _percent_bands: int = 0

    @property
    def kind(self) -> Kind:
        return self.wanted.kind

    @property
    def _said(self) -> StatedUnits:
        return self.wanted.said_in(f"{self.heading} {self.unit}")

    def is_coded(self, cell: Cell) -> bool:
        """Say whether a cell has one of the codes for "not given"."""
        codes = self.wanted.missing
        return bool(codes) and not isinstance(cell, Unreadable) and is_code(_written(cell), codes)

    def band_in(self, cell: Cell) -> list[str]:
        """Return the ends of the band that a cell is written as, if the column may hold one."""
        if not (isinstance(cell, str) and self.wanted.bands and TYPES[self.kind].sort == "number"):
            return []
        try:
            ends = ends_of(tidy(_written(cell)) or "")
        except BadValue:
            return []
        return [ends[it] for it in ("low", "high") if it in ends]

    def read(self, cell: Cell) -> Value:
        if isinstance(cell, Unreadable):
            if cell.items and self.kind == "list":
                return cell.items
            raise BadValue(cell.why)
        if self.is_coded(cell):
            return None
        if self.kind in ("text", "list"):
            return _text(cell)
        literal, text = isinstance(cell, Number), _written(cell)
        text += " 00:00" * isinstance(cell, Midnight)
        value = read_value(text, self.kind, self.conventions, literal=literal)
        if isinstance(value, datetime) and (zones := self._said.of("zone")):
            return placed(value, read_zone(zones[-1]))
        if self.kind == "money" and value and isinstance(cell, Number):
            check_currency(signs_in(cell.label), self.conventions.currency)
        return value

    def read_strictly(self, cell: Cell) -> Value:
        """Read a cell, but refuse the 8200% that a spreadsheet makes of 82 in a percent cell."""
        value = self.read(cell)
        if self.kind != "ratio" or not isinstance(value, Decimal) or isinstance(cell, Unreadable):
            return value
        most = UNKNOWN.largest_fraction if isinstance(cell, Number) else _LARGEST_AMONG_FRACTIONS
        if (
            abs(value) > most
            and "%" in _written(cell)
            and self.conventions.ratio_unit != "fraction"
        ):
            raise self.conventions.ambiguous(
                f"{value * 100:f}% is ambiguous: it may be {value:f} in a cell that is formatted "
                "as a percentage",
                "ratios",
                {"fraction": f"{value * 100:f}%"},
                rewrite=f"{value:f}%",
            )
        return value

    def observe(self, cell: Cell, row: int) -> None:
        """Count a cell as evidence of the format. A bad cell is skipped, and reported when read."""
        if self.kind == "boolean" or isinstance(cell, Unreadable) or self.is_coded(cell):
            return
        try:
            if (text := tidy(_written(cell))) is None:
                return
            if self.kind in DATED:
                if len(readings := date_readings(day_in(text))) == 1:
                    self._orders.prove(next(iter(readings)), row)
                self._orders.doubts += len(set(readings.values())) > 1
            else:
                self._observe_number(text, row, typed=isinstance(cell, str))
        except BadValue:
            self._observe_band(self.band_in(cell), row)

    def _observe_band(self, ends: list[str], row: int) -> None:
        """Count a band's two ends as numbers. Their size counts only if they have no % sign."""
        in_percent = any(end.endswith("%") for end in ends)
        self._percent_bands += in_percent
        for end in ends:
            with suppress(BadValue):
                self._observe_number(end, row, typed=True, sized=not in_percent)

    def _observe_number(self, text: str, row: int, *, typed: bool, sized: bool = True) -> None:
        numeral = parse_numeral(text, self.kind)
        if typed:  # A stored number says nothing of how the typed ones are written.
            if numeral.mark:
                self._marks.prove(numeral.mark, row)
            elif len(set(numeral.readings.values())) > 1:
                self._doubtful.update(mark for mark in ".," if mark in text)
        if self.kind == "ratio" and sized:
            value = min(map(abs, numeral.readings.values()))
            self._ratios[size := _size(numeral, value)] += 1
            self._largest = max(self._largest, value * (size != "percent"))
            self._sum_of_small += value * (size == "small")

    def _settle_mark(self, table: _Evidence[DecimalMark], fewest_rows: int) -> None:
        # Amounts never have three decimals, so one cell may show that 7.200 is 7200, but not 7.2.
        grouping = groups_with(self.conventions.currency) if self.kind == "money" else ""
        fewest = 1 if grouping else fewest_rows
        own = self._marks.settled(fewest)
        mark = own or table.settled(fewest)
        if self.kind == "money" and mark in self._doubtful and (grouping or not own):
            mark = None
        self.conventions = replace(self.conventions, decimal_mark=mark)
        if self.kind == "ratio" or not self._doubtful:
            return
        if mark:
            self._infer(f"the {_MARKS[mark]} is the decimal mark, as other cells show")
        elif self._doubtful & set(grouping):
            seen = " or ".join(_MARKS[it] for it in grouping if it in self._doubtful)
            why = f"amounts in {self.conventions.currency} have no three decimals"
            self._infer(f"a {seen} before three digits parts thousands, since {why}")

    def _settle_order(self, table: _Evidence[DateOrder], fewest_rows: int) -> None:
        if order := self._said.date_order:
            why = "as its header says"
        else:
            for evidence in (self._orders, table):
                if evidence.proofs.total() * _DOUBTS_TO_A_PROOF >= evidence.doubts:
                    order = evidence.settled(fewest_rows)
                if order:
                    break
            proofs = evidence.proofs.total()
            why = f"since {proofs:,} {'date' if proofs == 1 else 'dates'} can be read no other way"
        self.conventions = replace(self.conventions, date_order=order)
        if order and self._orders.doubts:
            self._infer(f"dates are read {_ORDERS[order]}, {why}")

    def _settle_ratios(self) -> None:
        sizes, given = self._ratios, self.conventions
        bare = sizes["small"] + sizes["middling"] + sizes["large"] + sizes["huge"]
        like_percentages = sizes["large"] + sizes["huge"] > sizes["small"]
        says_percent, banded = self._said.of("percent"), self._percent_bands > 1
        if given.ratio_unit or (like_percentages and (says_percent or banded)):
            # Among percentages, 0.99 beside 98 may be 99%. An option leaves less room for doubt.
            least = min(given.largest_fraction, self._largest / (50 if given.ratio_unit else 10))
            unit = given.ratio_unit or "percent"
            self.conventions = replace(given, ratio_unit=unit, least_percent=least)
            if not given.ratio_unit:
                why = "as its header says" if says_percent else "as its bands are"
                self._infer(f"numbers are percentages (82 is 82%), {why}")
            return
        largest = given.largest_fraction
        if like_percentages or says_percent:  # Then even 0.8 may be 0.8%.
            largest = Decimal(0)
        elif sizes["percent"] + self._percent_bands > bare:
            largest = Decimal(1)
        elif sizes["small"] * 2 > bare and sizes["huge"] * 20 <= bare:
            usual = self._sum_of_small / sizes["small"]  # Beside 0.04, a 3 is likelier 3%.
            largest = max(largest, min(_LARGEST_AMONG_FRACTIONS, 20 * usual))
        self.conventions = replace(given, largest_fraction=largest)
        if largest and sizes["small"] + sizes["middling"]:
            self._infer("numbers with no % sign are fractions (0.82 is 82%)")

    def _infer(self, reading: str) -> None:
        self.inferred.append(f"Under {shown(self.heading)}, {reading}.")


def settle_columns(columns: Sequence[Column], given: Conventions, rows: int) -> None:
    """Fix each column's formats: from the options, else its own cells, else the whole table.

    It takes two rows to infer a format, since a single one may be a mistake.
    """
    marks = sum((column._marks for column in columns), _Evidence[DecimalMark]())
    orders = sum((column._orders for column in columns), _Evidence[DateOrder]())
    for column in columns:
        column.conventions = replace(given, in_table=True, bands=column.wanted.bands)
        if not given.decimal_mark:
            column._settle_mark(marks, min(rows, 2))
        if column.kind in DATED and not given.date_order:
            column._settle_order(orders, min(rows, 2))
        if column.kind == "ratio":
            column._settle_ratios()
        if zones := column._said.of("zone"):
            column._infer(f"a time with no zone is in {zones[-1]}, as its header says")


def _size(ratio: Numeral, value: Decimal) -> str:
    if ratio.percent:
        return "percent"
    if value < 1:
        return "small" if value else "zero"
    if value <= UNKNOWN.largest_fraction:
        return "middling"
    return "large" if value <= _LARGEST_AMONG_FRACTIONS else "huge"


def _written(cell: str | Number) -> str:
    return cell.exact if isinstance(cell, Number) else _unwrapped(cell).removeprefix("'")


def _unwrapped(text: str) -> str:
    found = _KEPT_AS_TEXT.fullmatch(text := text.strip())
    return (found[1] or found[2] or "") if found else text


def _text(cell: str | Number) -> Value:
    if isinstance(cell, Number):
        if cell.text is None:
            raise BadValue(f"{shown(cell.exact)} {_LOST_DIGITS}")
        return cell.text
    if _ROUNDED.fullmatch(cell):
        raise BadValue(f"{shown(cell)} {_LOST_DIGITS}")
    if found := UNSTORABLE.search(cell):
        raise BadValue(f"the character {found[0]!a} is not text. Remove it.")
    return read_value(_unwrapped(cell), "text")
