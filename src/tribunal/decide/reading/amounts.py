"""The numbers in a document that count or measure something, with what is written around each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tribunal.decide.reading.days import PARTIAL, days_in
from tribunal.decide.reading.identifiers import identifiers
from tribunal.intake.conventions import BadValue, DecimalMark
from tribunal.intake.currency import CURRENCY
from tribunal.intake.numerals import parse_numeral

_I = re.IGNORECASE
_DIGITS = re.compile(
    r"(?:[0-9]+(?:[.,][0-9]+[eE][-+]?|[eE][-+])[0-9]{1,3}(?!\w)"
    r"|[0-9]{1,3}(?: [0-9]{3}){1,4}(?:[.,][0-9]{1,2})?(?![.,:/-]?[0-9])|0,[0-9]+"
    r"|(?:(?<![\w.)])\.)?[0-9]+(?:[.'\xa0][0-9]+|,[0-9]{1,3}(?![0-9]))*)"
)
_PART_OF_A_NAME = re.compile(r"(?:[^\W_]|[0-9][/_+-]|[^\W\d_]_|(?-i:\b[A-Z]{1,4})[-/]|#\s?)\Z")
_NUMBERED = re.compile(
    r"(?:\b(?:no|nr|id|ref|zip|postcode|page|section|form)\b[ .:]{0,4}|#[ :]{0,3}|§ ?)\Z", _I
)
_GOES_ON = re.compile(r"[/_+-][0-9]|(?-i:-[A-Z]\b)|(?:st|nd|rd|th)\b|[a-wyz][a-z]*[0-9]|_", _I)
_MARKER = re.compile(r"(?:^|\n) *\Z"), re.compile(r"[.)] +[^\W\d]")
_PERCENT = re.compile(r" ?(?:%|per ?cent\b|pct\b)", _I)
_PROSE_GOES_ON = re.compile(r"[.,;:]| [a-z]")
_SIDE = 40
_LONGEST_BARE = 8


class Amount(NamedTuple):
    start: int
    end: int
    spellings: tuple[str, ...]
    """The number, without its currency. There are several if a space may part two numbers."""
    before: str
    after: str
    """The signs of a currency, on either side."""
    percent: bool
    tail: str
    """What follows, to the end of the line."""

    @property
    def sign(self) -> str:
        return self.before or self.after

    @property
    def priced(self) -> bool:
        """Whether it is written as only amounts are, and no year or count."""
        return bool(self.sign) or not self.spellings[0].isdigit()


@lru_cache(maxsize=32)
def amounts_in(text: str, signs: tuple[str, ...] = ()) -> tuple[Amount, ...]:
    """Find them in a `plain` text. `signs` are currencies that `intake` may not know."""
    chars = list(text)
    places = [*identifiers(text), *(it[:2] for it in days_in(text))]
    for start, end in (*places, *(it.span() for it in PARTIAL.finditer(text))):
        chars[start:end] = "~" * (end - start)
    text = "".join(chars)
    return tuple(it for found in _DIGITS.finditer(text) for it in _read(text, *found.span(), signs))


def decimal_marks(amounts: tuple[Amount, ...]) -> set[DecimalMark]:
    """Return the marks that these prove. 4.2 proves none, since it may number a section."""
    marks = set()
    for written in {it.spellings[0] for it in amounts}:
        if re.search(r"[.,][0-9]{2}$|[.,].*[.,]", written):
            try:
                marks.add(parse_numeral(written, "number").mark)
            except BadValue:
                continue
    return {mark for mark in marks if mark}


@lru_cache(maxsize=32)
def _signs(more: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    sign = "|".join((CURRENCY, *map(re.escape, filter(None, more))))
    return (
        re.compile(
            rf"(?P<open>\()?(?P<minus>(?<![\w)%-])-)?"
            rf"(?:(?:(?<![a-z])|(?![a-z]))(?P<sign>{sign})\.? {{0,12}}(?P<inner>[-(])?)?\Z",
            _I,
        ),
        re.compile(rf"(?:[.,]-)? ?(?P<sign>{sign})(?:(?<![a-z])|(?![a-z]))(?! ?-?[0-9])", _I),
    )


def _read(text: str, start: int, end: int, signs: tuple[str, ...]) -> Iterator[Amount]:
    digits, head = text[start:end], text[max(start - _SIDE, 0) : start]
    tail = text[end : end + 2 * _SIDE].partition("\n")[0]
    leading, trailing = _signs(signs)
    lead = leading.search(head, max(len(head) - 20, 0))
    assert lead
    before = lead["sign"] or ""
    if before and re.search(r"[0-9] ?\Z", head[: lead.start()]) and lead[0].endswith("  "):
        before = ""  # It belongs to the number in the last column.
    after = found["sign"] if not before and (found := trailing.match(tail)) else ""
    spellings = [digits]
    if " " in digits and not (before or "," in digits or (after and "." not in digits)):
        alone = head.rstrip(" ").endswith((":", "|", "\t")) and tail.strip(" ")[:1] in "|\t"
        if "." in digits and not alone:  # A quantity, and then a price.
            for part in re.finditer(r"\S+", digits):
                yield from _read(text, start + part.start(), start + part.end(), signs)
            return
        spellings += digits.split() * ("." in digits or not alone)
    if not before and _names_something(digits, head, tail, bool(after)):
        return
    percent = bool(_PERCENT.match(tail))
    closed = re.match(rf"(?: ?{re.escape(after)})?\)", tail)
    opening = lead.start("open") if lead["open"] else lead.start("inner")
    negative = True
    if lead["minus"] or lead["inner"] == "-":
        start -= len(head) - lead.start("minus" if lead["minus"] else "inner")
    elif closed and opening >= 0 and _owed(digits, tail[closed.end() :]):
        start, end = start - len(head) + opening, end + closed.end()
    elif re.search(r"[.,][0-9]{2}$", digits) and re.match(r"-(?:$|\s)(?!\s*[$€£0-9])", tail):
        end += 1
    else:
        negative = False
    written = tuple("-" * negative + it.replace("\xa0", " ") for it in spellings)
    yield Amount(start, end, written, before, after, percent, tail)


def _names_something(digits: str, head: str, tail: str, signed: bool) -> bool:
    """Say whether digits are part of a code, or number an item, a page or an account."""
    if re.search(r"[0-9] ?x\Z", head, _I):  # 22x13x6
        return False
    out_of = len(digits) == 3 and re.match(r"/[1-9][0-9]0(?![\w/])", tail)  # A score of 701/850.
    if _PART_OF_A_NAME.search(head[-6:]) or (_GOES_ON.match(tail) and not out_of):
        return True
    if signed or not digits.isdigit():
        return False
    return bool(
        len(digits) > _LONGEST_BARE
        or re.match("0[0-9]", digits)
        or _NUMBERED.search(head[-14:])
        or (len(digits) > 4 and re.search(r"number[ :]{0,3}\Z", head, _I))
        or (len(digits) < 3 and _MARKER[1].match(tail) and _MARKER[0].search(head))
    )


def _owed(digits: str, rest: str) -> bool:
    """Accounts put what is negative in brackets. A sentence puts an aside in them."""
    return len(digits) > 2 and not _PROSE_GOES_ON.match(rest)
