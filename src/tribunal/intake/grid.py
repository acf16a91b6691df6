"""What every kind of table comes down to: numbered records of cells."""

import re
from collections.abc import Generator, Sequence
from typing import NamedTuple, Protocol

MAX_COLUMNS = 16_384
MAX_LINE = 1_000_000

#: The line above and below a table that was copied from a chat or a README.
FENCE = re.compile(r"```\w*")


class Number(NamedTuple):
    """A cell that its format stores as a number, so that its point is a decimal point."""

    exact: str
    #: How a text column reads it, as an id with leading zeros. `None` if digits were lost.
    text: str | None
    #: What a workbook shows beside it, such as the sign of a currency.
    label: str = ""


class Unreadable(NamedTuple):
    why: str


Cell = str | Number | Unreadable


class Record(NamedTuple):
    line: int
    cells: Sequence[Cell]
    fault: str | None = None

    @property
    def blank(self) -> bool:
        return not self.fault and all(
            isinstance(cell, str) and not cell.strip() for cell in self.cells
        )


class Grid(Protocol):
    """One way to read a file: a sheet of a workbook, or text split at one delimiter."""

    #: Cells are told apart by delimiters alone, so a row of the wrong width may have shifted.
    delimited: bool

    def records(self) -> Generator[Record, None, None]: ...

    def place(self, line: int) -> str: ...


def text_of(cell: Cell) -> str:
    """Return a cell as a heading or a label."""
    if isinstance(cell, str):
        return cell.strip()
    return (cell.text or "") if isinstance(cell, Number) else ""
