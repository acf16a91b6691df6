"""Turn what a person wrote into a typed value, or say why that cannot be done with certainty."""

import re
import string
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal
from functools import partial

from tribunal.intake.bands import read_band
from tribunal.intake.conventions import UNKNOWN, BadValue, Conventions
from tribunal.intake.dates import read_date
from tribunal.intake.moments import read_moment
from tribunal.intake.names import shown
from tribunal.intake.node import FLAGS, Node
from tribunal.intake.numerals import LITERAL, MAX_VALUE_LENGTH, read_number
from tribunal.values.bands import Band
from tribunal.values.kinds import TYPES, Kind, Sort

__all__ = ["BadValue", "Conventions", "Value", "read_node", "read_value"]

Value = Decimal | Band | bool | date | str | None


_NOT_AVAILABLE = frozenset(
    {"", "-", "--", "\u2014", ".", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "\\n"}
    | {"null", "none", "unknown", "missing", "not available", "not applicable"}
)
_SPACES = re.compile(r"[^\S\r\n]+")
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
_PADDING = string.whitespace + "\u2007\u2009\u202f\u3000" + _INVISIBLE
_LOOKALIKES = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-"),
    **dict.fromkeys(map(ord, _INVISIBLE), ""),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    0x2019: "'",
}


def read_value(
    text: str, kind: Kind, conventions: Conventions = UNKNOWN, *, literal: bool = False
) -> Value:
    """Read one value. `None` is a blank or, except in text, a marker such as `N/A`.

    `literal` says that the text is a number in a format's own syntax, where a point is
    certainly a decimal point. Equal numbers come back spelled alike, with no trailing zeros.
    """
    if conventions.missing and is_code(text, conventions.missing):
        return None
    if not (read := _READERS.get(TYPES[kind].sort)):
        return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip(_PADDING) or None
    tidied = tidy(text)
    return None if tidied is None else read(tidied, kind, conventions, literal)


def is_code(text: str, codes: Iterable[str]) -> bool:
    """Say whether a text is one of a pack's codes for "not given". 8888.0 is 8888."""
    return _code(text) in map(_code, codes)


def is_blank(text: str) -> bool:
    """Say whether a text is a marker such as `N/A`. As a text, "none" may be a real answer."""
    return text.strip().lower() in _NOT_AVAILABLE - {"none"}


def _code(text: str) -> str | Decimal:
    text = " ".join(text.translate(_LOOKALIKES).casefold().split())
    return Decimal(text) if LITERAL.fullmatch(text) and "e" not in text else text


def _amount(text: str, kind: Kind, conventions: Conventions, literal: bool) -> Value:
    read = partial(read_number, kind=kind, conventions=conventions, literal=literal)
    try:
        return read(text)
    except BadValue:
        if conventions.bands and (band := read_band(text, read)):
            return band
        raise


def _flag(text: str, *_: object) -> bool:
    if (flag := FLAGS.get(text.lower())) is None:
        raise BadValue(f"{shown(text)} is neither yes nor no. Write yes or no.")
    return flag


_READERS: dict[Sort, Callable[[str, Kind, Conventions, bool], Value]] = {
    "number": _amount,
    "truth": _flag,
    "date": lambda text, kind, conventions, literal: read_date(text, conventions),
    "moment": lambda text, kind, conventions, literal: read_moment(text, conventions),
}


def read_node(node: Node, kind: Kind, conventions: Conventions = UNKNOWN) -> Value:
    """Read one value of a YAML or JSON tree."""
    if node.value is None or (isinstance(node.value, str) and not node.value.strip()):
        return None
    try:
        return read_value(node.text(), kind, conventions, literal=node.literal)
    except BadValue as error:
        raise node.error(f"{node.key}: {error}" if node.key else str(error)) from None


def tidy(text: str) -> str | None:
    """Return a number, date or flag in plain characters, or `None` if none is given."""
    # A line break is kept, so that two numbers in one cell never read as thousands.
    text = _SPACES.sub(" ", text if text.isascii() else text.translate(_LOOKALIKES)).strip()
    if len(text) > MAX_VALUE_LENGTH:
        raise BadValue(f"{shown(text)} is too long: the limit is {MAX_VALUE_LENGTH} characters.")
    return None if text.lower() in _NOT_AVAILABLE else text
