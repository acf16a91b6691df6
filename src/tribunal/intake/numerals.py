"""Read a number as people write it, exactly, and never guess what a comma or a point means."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from tribunal.intake.conventions import BadValue, Conventions, DecimalMark
from tribunal.intake.currency import CURRENCY, groups_with, is_foreign
from tribunal.intake.names import shown
from tribunal.values.kinds import Kind

#: A number in the syntax that JSON, YAML and Python share.
LITERAL = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")

MAX_VALUE_LENGTH = 100

_EXACT = Context(prec=200)  # More digits than a value may have characters, so nothing rounds.
_SIZES = range(-30, 15)  # Powers of ten.
_NUMERAL = re.compile(
    rf"""(?P<sign>[-+])?\ ?(?P<before>{CURRENCY})?\ *(?P<open>\()?(?P<inner>[-+])?\ ?
    (?(before)|(?P<within>{CURRENCY})?\ *)
    (?P<digits>[.,]?[0-9](?:[0-9.,'\ ]*[0-9])?\.?)(?:e(?P<power>[-+]?[0-9]+))?
    (?P<trailing>-)?\ *(?:(?P<percent>%|per\ ?cent|pct)|(?P<after>{CURRENCY}))?
    \ *(?(open)\))\ *(?P<last>{CURRENCY})?""",
    re.VERBOSE | re.IGNORECASE,
)
# Thousands go in threes, or in India's twos and a three.
_WHOLE = r"[0-9]*|[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}})+|[1-9][0-9]?(?:{0}[0-9]{{2}})+{0}[0-9]{{3}}"
_GROUPED = {
    mark: re.compile(
        "(?P<whole>{})(?:{}(?P<part>[0-9]*))?".format(
            "|".join(_WHOLE.format(re.escape(gap)) for gap in (other, " ", "'")), re.escape(mark)
        )
    )
    for mark, other in (".,", ",.")
}
_UNGROUP = str.maketrans("", "", ".,' ")
_BOTH: tuple[DecimalMark, ...] = (".", ",")
# Nobody prices things to three places in these spellings, so `$7,200` and `7.200 €` are thousands.
_POINT_BEFORE = frozenset(["$", "US$", "USD", "£", "GBP", "€", "¥", "₹"])
_POINT_AFTER = frozenset(["USD", "GBP", "DOLLARS"])
_COMMA_AFTER = frozenset(["€", "EUR", "EURO", "EUROS"])
_ACCOUNTING_DASH = re.compile(rf"(?:{CURRENCY}) ?-|- ?(?:{CURRENCY})", re.IGNORECASE)


class Numeral(NamedTuple):
    """A written number: its value under each decimal mark that makes sense of it."""

    readings: dict[DecimalMark, Decimal]
    percent: bool = False
    #: The signs of a currency beside it.
    signs: tuple[str, ...] = ()

    @property
    def mark(self) -> DecimalMark | None:
        """The decimal mark, if only one makes sense of this number."""
        return next(iter(self.readings)) if len(self.readings) == 1 else None


def read_number(text: str, kind: Kind, conventions: Conventions, literal: bool) -> Decimal:
    numeral = parse_numeral(text, kind)
    value = _choose(text, numeral, kind, conventions, literal)
    if kind == "integer" and not _is_whole(value):
        raise BadValue(f"{shown(text)} is not a whole number.")
    if kind == "ratio":
        value = _fraction(text, value, numeral.percent, conventions)
    if kind == "money" and value:
        check_currency(numeral.signs, conventions.currency)
    if len(f"{(value := _plain(value)):f}") > MAX_VALUE_LENGTH:
        raise BadValue(f"{shown(text)} is too long: the limit is {MAX_VALUE_LENGTH} characters.")
    return value


def check_currency(signs: Iterable[str], home: str) -> None:
    for sign in signs:
        if is_foreign(sign, home):
            raise BadValue(
                f"this amount is in {sign}, but the pack's amounts are in {home}, and are never "
                f"converted. Give it in {home}, or use a pack whose currency is {sign}."
            )


@lru_cache(maxsize=4096)  # A table is read twice, and its columns repeat themselves.
def parse_numeral(text: str, kind: Kind) -> Numeral:
    if text.isascii() and text.isdigit():
        value = _sized(text, text)
        return Numeral({".": value, ",": value})
    found = _NUMERAL.fullmatch(text.removesuffix(",-").removesuffix(".-"))
    if not found:
        raise _not_a_number(text, kind)
    signs = [sign for sign in found.group("sign", "open", "inner", "trailing") if sign]
    before = (found["before"] or found["within"] or "").upper()
    after = (found["after"] or found["last"] or "").upper()
    if len(signs) > 1 or ((before or after) and kind == "ratio"):
        raise _not_a_number(text, kind)
    if found["percent"] and kind != "ratio":
        raise BadValue(f"{shown(text)} is a percentage, and a plain number is needed here.")
    sign = "-" if signs and signs != ["+"] else ""
    readings = {}
    for mark in _BOTH:
        if parts := _GROUPED[mark].fullmatch(found["digits"]):
            whole = parts["whole"].translate(_UNGROUP)
            exact = f"{sign}0{whole}.{parts['part'] or ''}e{found['power'] or 0}"
            readings[mark] = _sized(exact, text)
    if not readings:
        raise _not_a_number(text, kind)
    if len(readings) == 2:
        if found["power"] and (marks := set(_BOTH) & set(found["digits"])):
            readings = {mark: readings[mark] for mark in marks}  # 1.025E+01 has no thousands.
        elif "," in found["digits"] and (before in _POINT_BEFORE or after in _POINT_AFTER):
            del readings[","]
        elif "." in found["digits"] and after in _COMMA_AFTER:
            del readings["."]
    return Numeral(readings, bool(found["percent"]), tuple(filter(None, (before, after))))


def _choose(
    text: str, numeral: Numeral, kind: Kind, conventions: Conventions, literal: bool
) -> Decimal:
    readings = numeral.readings
    if numeral.mark:
        return readings[numeral.mark]
    if literal or readings["."] == readings[","]:
        return readings["."]
    small, large = sorted(readings.values(), key=abs)
    if kind == "ratio" and not (numeral.percent and "," in text):
        return small  # No ratio is in the thousands.
    if conventions.decimal_mark:
        return readings[conventions.decimal_mark]
    if kind == "integer" and "," in text and not _is_whole(small):
        return large
    if kind == "money" and any(mark in text for mark in groups_with(conventions.currency)):
        return large
    unit = "%" if numeral.percent else ""
    point, comma = (f"{_plain(readings[mark]):f}{unit}" for mark in _BOTH)
    padding = "0" if _plain(small).as_tuple().exponent == -3 else ""
    raise conventions.ambiguous(
        f"{shown(text)} is ambiguous: it could be {point} or {comma}",
        "decimal_mark",
        {".": point, ",": comma},
        rewrite=f"{_plain(large):f}{unit} or {_plain(small):f}{padding}{unit}",
    )


def _fraction(text: str, value: Decimal, percent: bool, conventions: Conventions) -> Decimal:
    unit = conventions.ratio_unit
    if percent or (unit == "percent" and not 0 < abs(value) <= conventions.least_percent):
        return value.scaleb(-2, _EXACT)
    if unit == "fraction" or (not unit and abs(value) <= conventions.largest_fraction):
        return value
    low, high = f"{_plain(value):f}%", f"{_plain(value.scaleb(2, _EXACT)):f}%"
    if unit:  # Setting the option would change the rest of the column too.
        raise BadValue(f"{shown(text)} is ambiguous among percentages. Write {low} or {high}.")
    raise conventions.ambiguous(
        f"{shown(text)} is ambiguous as a ratio: it could be {low} or {high}",
        "ratios",
        {"percent": low, "fraction": high},
        rewrite=f"{low} or {high}",
    )


def _sized(exact: str, text: str) -> Decimal:
    try:
        value = Decimal(exact)
        if not value:
            return Decimal(0)
        if value.adjusted() in _SIZES:
            return value
    except ArithmeticError:
        pass  # The exponent is more than a Decimal can hold.
    raise BadValue(f"{shown(text)} is out of range: numbers run from 1e-30 to below 1e15.")


def _is_whole(value: Decimal) -> bool:
    return value == value.to_integral_value()


def _plain(value: Decimal) -> Decimal:
    """Give equal numbers one spelling, so that `7,200.00` and `7200` make the same record."""
    return value.quantize(1, context=_EXACT) if _is_whole(value) else value.normalize(_EXACT)


def _not_a_number(text: str, kind: Kind) -> BadValue:
    if _ACCOUNTING_DASH.fullmatch(text):
        return BadValue(
            f"{shown(text)} is not a number: it may be zero or missing. Write 0, or leave it "
            "blank. Excel's Accounting format saves zero so; its Currency format does not."
        )
    example = {"money": "7200.50", "number": "3.5", "integer": "690", "ratio": "0.82 or 82%"}[kind]
    return BadValue(f"{shown(text)} is not a number. Write it like {example}.")
