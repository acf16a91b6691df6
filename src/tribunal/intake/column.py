"""One wanted column: what its cells prove about how it is written, and the reading of a cell."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TypeVar

from tribunal.intake.conventions import UNKNOWN, BadValue, Conventions, DateOrder, DecimalMark
from tribunal.intake.dates import date_readings
from tribunal.intake.grid import Cell, Number, Unreadable
from tribunal.intake.header import PERCENT
from tribunal.intake.names import shown
from tribunal.intake.node import UNSTORABLE
from tribunal.intake.numerals import Numeral, parse_numeral
from tribunal.intake.values import Value, ValueKind, read_value, tidy

#: Among fractions, 3 is a rare 300%. Beyond this it is likelier a percentage typed by mistake.
_LARGEST_AMONG_FRACTIONS = Decimal(5)

# The two ways to make a spreadsheet keep text as it is: ="0123" and '0123.
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'((?=[^\s']*[0-9])[^\s']+|[-+=@].*)""", re.DOTALL)
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]{2}")
_LOST_DIGITS = (
    "was stored as a number, and has lost digits. Format the column as text, and enter it again."
)

_T = TypeVar("_T")


@dataclass
class Column:
    name: str
    kind: ValueKind
    heading: str
    position: int
    #: What a row of units below the header says of it.
    unit: str = ""
    conventions: Conventions = UNKNOWN
    _marks: set[DecimalMark] = field(default_factory=set)
    _orders: set[DateOrder] = field(default_factory=set)
    #: The marks seen in numbers like 1,200, which prove nothing.
    _doubtful: set[str] = field(default_factory=set)
    _ratios: Counter[str] = field(default_factory=Counter)

    def read(self, cell: Cell) -> Value:
        if isinstance(cell, Unreadable):
            raise BadValue(cell.why)
        if self.kind == "text":
            return _text(cell)
        literal = isinstance(cell, Number)
        return read_value(_written(cell), self.kind, self.conventions, literal=literal)

    def observe(self, cell: Cell) -> None:
        """Take note of what a cell proves. A bad one proves nothing, and is reported when read."""
        if self.kind == "text" or self.kind == "boolean" or isinstance(cell, Unreadable):
            return
        try:
            if (text := tidy(_written(cell))) is None:
                return
            if self.kind == "date":
                if len(readings := date_readings(text)) == 1:
                    self._orders.update(readings)
                return
            numeral = parse_numeral(text, self.kind)
        except BadValue:
            return
        if isinstance(cell, str):  # A stored number says nothing of how the typed ones are written.
            if numeral.mark:
                self._marks.add(numeral.mark)
            else:
                self._doubtful.update(mark for mark in ".," if mark in text)
        if self.kind == "ratio":
            self._ratios[_size(numeral)] += 1

    def _settle(self, given: Conventions, marks: Set[DecimalMark], orders: Set[DateOrder]) -> None:
        mark = _sole(self._marks or marks)
        if self.kind == "money" and not self._marks and mark in self._doubtful:
            mark = None  # Another column is too little proof that 7.200 is an income of 7.20.
        order = _sole(self._orders or orders)
        self.conventions = replace(
            given if given.ratio_unit else self._with_ratios(given),
            decimal_mark=given.decimal_mark or mark,
            date_order=given.date_order or order,
            in_table=True,
        )

    def _with_ratios(self, given: Conventions) -> Conventions:
        sizes = self._ratios
        bare = sizes["small"] + sizes["middling"] + sizes["large"] + sizes["huge"]
        like_percentages = sizes["large"] + sizes["huge"] > sizes["small"]
        says_percent = PERCENT.search(f"{self.heading} {self.unit}")
        if like_percentages and says_percent:
            return replace(given, ratio_unit="percent")
        if like_percentages or says_percent:  # Then even 0.8 may be 0.8%.
            return replace(given, largest_fraction=Decimal(0))
        if sizes["percent"] > bare:
            return replace(given, largest_fraction=Decimal(1))
        if sizes["small"] * 2 > bare and sizes["huge"] * 20 <= bare:
            return replace(given, largest_fraction=_LARGEST_AMONG_FRACTIONS)
        return given


def settle_columns(columns: Sequence[Column], given: Conventions) -> None:
    """Have each column follow the options given, or else its own cells, or else the others'."""
    marks = {mark for column in columns for mark in column._marks}
    orders = {order for column in columns for order in column._orders}
    for column in columns:
        column._settle(given, marks, orders)


def _sole(options: Set[_T]) -> _T | None:
    return next(iter(options)) if len(options) == 1 else None


def _size(ratio: Numeral) -> str:
    if ratio.percent:
        return "percent"
    value = min(map(abs, ratio.readings.values()))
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
