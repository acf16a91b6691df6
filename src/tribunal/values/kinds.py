"""The one table of the types of value. A new type is an entry here and a reader in `intake`.

A ledger holds every value as text, so the spellings here are part of the format.
"""

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tribunal.values.bands import Band, recorded_band
from tribunal.values.notation import exact, read_exact, write_moment, write_number

Kind = Literal["money", "number", "integer", "ratio", "boolean", "date", "datetime", "text", "list"]
Sort = Literal["number", "truth", "date", "moment", "text", "list"]
Scalar = Fraction | Band | bool | date | str


class Type(NamedTuple):
    sort: Sort
    """Values of one sort can be compared."""
    read: Callable[[str], Any]
    """Reads the ledger's spelling."""
    noun: str
    """What a page calls it."""
    field: str
    """The type of its input in a form."""
    hint: str = ""
    """What a form says beneath that input. `{}` is the sign of the currency."""


def _amount(text: str) -> Fraction | Band:
    return recorded_band(text) or read_exact(text)


def _moment(text: str) -> datetime:
    if (moment := datetime.fromisoformat(text)).tzinfo is None:
        raise ValueError(f"{text[:40]!r} has no zone")
    return moment


TYPES: dict[Kind, Type] = {
    "money": Type("number", _amount, "an amount", "text", "An amount, such as {}1,250.00"),
    "number": Type("number", _amount, "a number", "text", "A number"),
    "integer": Type("number", _amount, "a whole number", "text", "A whole number"),
    "ratio": Type("number", _amount, "a ratio", "text", "Such as 82% or 0.82"),
    "boolean": Type("truth", {"true": True, "false": False}.__getitem__, "yes or no", "select"),
    "date": Type("date", date.fromisoformat, "a date", "date"),
    "datetime": Type(
        "moment", _moment, "a date and time", "text", "Such as 2026-03-04 19:30 +01:00"
    ),
    "text": Type("text", str, "text", "text"),
    "list": Type("list", str, "a list", "rows"),
}
NUMERIC = tuple(kind for kind, it in TYPES.items() if it.sort == "number")
DATED = tuple(kind for kind, it in TYPES.items() if it.sort in ("date", "moment"))
MEASURED = NUMERIC + DATED


def value_of(text: str, kind: Kind) -> Scalar:
    """Read a value as a ledger spells it."""
    value: Scalar = TYPES[kind].read(text)
    return value


def spelt(value: Scalar | Decimal) -> str:
    """Spell a value as a ledger does."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Fraction | Decimal):
        return exact(value) if isinstance(value, Fraction) else f"{value:f}"
    return value.isoformat() if isinstance(value, date) else str(value)


def written(
    value: Scalar, kind: Kind, currency: str, thresholds: frozenset[Fraction] = frozenset()
) -> str:
    """Write a value for people."""
    if isinstance(value, Fraction):
        return write_number(value, kind, currency, thresholds)
    if isinstance(value, Band):
        return value.in_words(lambda end: write_number(end, kind, currency, thresholds))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return write_moment(value) if isinstance(value, datetime) else str(value)
