"""A table, read whole before any of it is decided, so that ids which clash are known.

The rows wait in a nameless temporary file. So memory does not grow with them, and the table may be
changed or removed while the batch goes on.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, Self

import msgspec

from tribunal.decide.caseload.content import content_of
from tribunal.decide.files.case_table import CaseRow, CaseTable
from tribunal.decide.pack import Pack
from tribunal.errors import TribunalError
from tribunal.intake.names import shown
from tribunal.intake.node import UNSTORABLE

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -1000;
CREATE TABLE rows (position INTEGER PRIMARY KEY, id, content, copies, place, row);
CREATE INDEX by_case ON rows (id, content);
"""
_COPIES = "SELECT copies + 1 FROM rows WHERE id = ? AND content = ? ORDER BY position DESC LIMIT 1"
_ROWS = """
SELECT content, copies, row, coalesce(
    (SELECT place FROM rows WHERE id = this.id AND content < this.content LIMIT 1),
    (SELECT place FROM rows WHERE id = this.id AND content > this.content LIMIT 1)
) FROM rows AS this WHERE position > ? ORDER BY position
"""
_decode = msgspec.json.Decoder(CaseRow).decode


class Listed(NamedTuple):
    row: CaseRow
    content: str
    """Tells its case from every other, wherever the row stands."""
    repeat: bool
    """Whether an earlier row has the same id and says the same."""


class Caseload:
    """With no column of ids, rows that say the same are different cases."""

    def __init__(self, table: CaseTable, pack: Pack) -> None:
        self._has_ids, self._size = table.has_ids, len(table)
        self._file = sqlite3.connect("", check_same_thread=False)
        try:
            with _reporting():
                self._file.executescript(_SCHEMA)
                for row in table:
                    self._add(row, content_of(pack, row.case) if row.case else "")
        except BaseException:
            self._file.close()
            raise

    def __len__(self) -> int:
        return self._size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def rows(self, after: int = 0) -> Iterator[Listed]:
        with _reporting():
            for content, copies, data, other in self._file.execute(_ROWS, (after,)):
                row = _decode(data)
                if not self._has_ids:
                    yield Listed(row, f"{content}:{copies}", False)
                elif row.case and other:
                    yield Listed(_clashing(row, other), "", False)
                else:
                    yield Listed(row, content, copies > 0)

    def chunks(self, size: int, after: int = 0) -> Iterator[list[Listed]]:
        rows = self.rows(after)
        return iter(lambda: list(islice(rows, size)), [])

    def _add(self, row: CaseRow, content: str) -> None:
        row = row._replace(error=UNSTORABLE.sub("\ufffd", row.error))
        row = row._replace(place=UNSTORABLE.sub("\ufffd", row.place))
        (copies,) = self._file.execute(_COPIES, (row.id, content)).fetchone() or (0,)
        values = row.id, content, copies, row.place, msgspec.json.encode(row)
        self._file.execute("INSERT INTO rows VALUES (NULL, ?, ?, ?, ?, ?)", values)


def _clashing(row: CaseRow, other: str) -> CaseRow:
    return CaseRow(
        row.id,
        row.place,
        error=f"{row.place}: the id {shown(row.id)} is also on a row that says something else "
        f"({other}). Keep one, or give each its own id.",
    )


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise TribunalError(
            f"The table cannot be copied to the temporary folder: {error}. "
            "Free some space, or set TMPDIR to another folder."
        ) from None
