"""How a value is written. Prompts and the worksheet record it, so it is part of the format."""

import math
import re
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from tribunal.characters import pinned

MOST_PLACES = 130
"""No number that can be filed has more."""


def rounded(value: Fraction, places: int) -> Fraction:
    """Round half away from zero, as people do."""
    size = Fraction(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return size if value >= 0 else -size


def exact(value: Fraction) -> str:
    """Write a number as a ledger holds it: a plain decimal, with no spare zeros."""
    places = next((n for n in range(MOST_PLACES) if 10**n % value.denominator == 0), MOST_PLACES)
    whole, decimals = divmod(int(abs(value) * 10**places), 10**places)
    return f"{'-' * (value < 0)}{whole}" + (f".{decimals:0{places}}" if places else "")


@lru_cache(maxsize=4096)
def read_exact(text: str) -> Fraction:
    if len(text) > 100 or "e" in text.lower():
        raise ValueError(f"{text[:20]!r} is not a plain decimal")
    return Fraction(text)


def write_moment(moment: datetime) -> str:
    """Write a date and time as a clock there showed it, with its distance from UTC."""
    seconds = moment.second or moment.microsecond
    local = moment.replace(tzinfo=None).isoformat(" ", "seconds" if seconds else "minutes")
    offset = moment.isoformat(timespec="seconds")[19:]
    return f"{local} UTC{offset * (offset != '+00:00')}"


@lru_cache(maxsize=1024)
def write_number(value: Fraction, kind: str, currency: str, thresholds: frozenset[Fraction]) -> str:
    """Write a value for people, with digits enough that it never seems to sit on a threshold."""
    scale, places = (100, 1) if kind == "ratio" else (1, 2)
    if kind != "money" and (value * scale * 10**4).denominator == 1:
        places = 4 - 2 * (kind == "ratio")
    while (shown := rounded(value * scale, places)) / scale != value and places < 12:
        if shown and shown / scale not in thresholds:
            break
        places += 1
    whole, decimals = divmod(int(abs(shown) * 10**places), 10**places)
    grouped = f"{Decimal(whole):,}"  # Python refuses to write an int of over 4,300 digits.
    tail = f".{decimals:0{places}}" if decimals else ""
    sign = "-" if shown < 0 else ""
    if kind == "money":
        return f"{sign}{currency}{' ' * pinned(currency[-1:]).isalpha()}{grouped}{tail}"
    digits = grouped if whole >= 10_000 else str(whole)
    return f"{sign}{digits}{tail.rstrip('0')}{'%' if kind == 'ratio' else ''}"


_IRREGULAR = {"feet": "foot", "people": "person", "children": "child", "calories": "calorie"}
_NOUN = re.compile(r"[A-Za-z]+(?= (?:an?|per|each|of|in|at|to|since|old|[A-Z]\w*)\b|/|$)")
_ENDINGS = {r"(?<=[^aeiou])ies$": "y", r"(?<=ch|sh|ss|.x)es$|(?<=.[^isu])(?<![bf]p)s$": ""}


def with_unit(text: str, unit: str) -> str:
    """Write "1 year" and "2 years". A plural that is not known as one stays as it is."""
    if text.rpartition(" ")[2] in ("1", "-1"):
        unit = _NOUN.sub(lambda it: _singular(it[0]), unit, count=1)
    return f"{text} {unit}".strip()


def _singular(word: str) -> str:
    changed = (re.sub(plural, ending, word) for plural, ending in _ENDINGS.items())
    return _IRREGULAR.get(word) or next((it for it in changed if it != word), word)
