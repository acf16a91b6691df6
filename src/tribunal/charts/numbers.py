"""Numbers as a chart words them."""

import math
from collections.abc import Callable
from typing import TypeGuard

Format = Callable[[float], str]

NO_DATA = "no data"
MINUS = "\N{MINUS SIGN}"


def known(value: float | None) -> TypeGuard[float]:
    return value is not None and math.isfinite(value)


def number(value: float | None) -> str:
    """Whole from 100 up, with separators, and three significant digits below."""
    if not known(value):
        return NO_DATA
    size = abs(value)
    digits = f"{size:,.0f}" if 100 <= size < 1e15 else f"{size:.3g}"
    return MINUS + digits if value < 0 else digits


def signed(value: float | None) -> str:
    return ("+" if known(value) and value > 0 else "") + number(value)


def percent(share: float | None) -> str:
    """Word 0.25 as 25%. A share is never rounded to none or to all."""
    if not known(share):
        return NO_DATA
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return number(round(100 * share, 1)) + "%"


def worded(value: float | None, fmt: Format) -> str:
    return fmt(value) if known(value) else NO_DATA
