"""Figures as a report words them."""

from collections.abc import Iterable

from tribunal.charts import signed
from tribunal.study.stats import ALPHA

NONE = "\N{EN DASH}"


def p_value(p: float | None) -> str:
    """Four decimals, and more where that would round across the level."""
    if p is None:
        return NONE
    if p < 0.0001:
        return "<0.0001"
    return repr(p) if p < ALPHA <= round(p, 4) else f"{p:.4f}"


def p_is(p: float | None) -> str:
    text = p_value(p)
    parts = ("p", "<", text[1:]) if text.startswith("<") else ("p", "=", text)
    return "\N{NO-BREAK SPACE}".join(parts)


def bounds(interval: tuple[float, float] | None) -> str:
    return " to ".join(map(signed, interval)) if interval else NONE


def series(items: Iterable[str]) -> str:
    *first, last = dict.fromkeys(items)
    return f"{', '.join(first)} and {last}" if first else last
