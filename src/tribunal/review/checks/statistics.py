"""Reported test statistics against their p-values.

The method is statcheck's (Nuijten and others, 2016). A printed statistic stands for every value
that rounds to it, which gives a range of p-values. The result is inconsistent only if no p in that
range could have been printed as the reported one.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tribunal import distributions
from tribunal.review.checks.figures import (
    NUMBER,
    WHOLE,
    half_unit,
    readings,
    sentence_around,
    simplified,
)
from tribunal.review.checks.model import Finding
from tribunal.review.manuscript.model import Manuscript
from tribunal.review.manuscript.spelling import RAISED

ALPHA = 0.05

_DF = r"\d{1,9}(?:\.\d{1,6})?"
_OPEN, _CLOSE = r" ?_?\{?[(\[] ?(?:df ?= ?)?", r" ?[)\]]\}?"
_CHI = (
    r"(?:(?:[χ\u03a7]|\\chi|\b[Xx]|\b[Cc]hi)(?: ?\^?\{?[2²]\}?)|\b(?:[Cc]hi|X)[- ]?[Ss]quared?|χ)"
)
_IS = rf" ?(?P<relation>[=<>]) ?(?P<value>-? ?{NUMBER})"
_LATER_DF = rf"[,;] ?\(?(?:df|d\.f\.) ?= ?(?P<df>{_DF})"
_SIZE = rf"(?:[,;] ?[Nn] ?= ?{WHOLE})?"
_TESTS = (
    ("t", rf"\b[tT]{_OPEN}(?P<df>{WHOLE}(?:[.,]\d{{1,6}})?){_CLOSE}{_IS}"),
    ("t", rf"\bt ?_?\{{?(?P<df>{_DF})\}}?{_IS}"),
    ("t", rf"\bt{_IS}{_LATER_DF}"),
    ("F", rf"\bF{_OPEN}(?P<df>{_DF}) ?[,;] ?(?P<df2>{WHOLE}(?:\.\d{{1,6}})?){_CLOSE}{_IS}"),
    ("F", rf"\bF ?_?\{{?(?P<df>{_DF}), ?(?P<df2>{_DF})\}}?{_IS}"),
    ("F", rf"\bF{_IS}{_LATER_DF}, ?(?P<df2>{_DF})"),
    ("chi-square", rf"{_CHI}{_OPEN}(?P<df>{_DF}){_SIZE}{_CLOSE}{_IS}"),
    ("chi-square", rf"{_CHI}{_IS}{_LATER_DF}"),
    ("chi-square", rf"{_CHI}_\{{?(?P<df>{_DF})\}}?{_IS}"),
    ("r", rf"\br{_IS}(?=[,;] ?[pP] ?[=<>] ?[\d.]+[,;] ?[Nn] ?= ?(?P<n>{WHOLE}))"),
    ("r", rf"\br{_OPEN}(?P<df>{WHOLE}){_CLOSE}{_IS}"),
    ("r", rf"\br{_IS}(?:[,;] ?| \()[Nn] ?= ?(?P<n>{WHOLE})"),
    ("r", rf"\br{_IS}{_LATER_DF}"),
    ("z", rf"\b[Zz]{_IS}"),
)
# Effect sizes and intervals may stand between a statistic and its p, but another test may not.
_BETWEEN = (
    rf"(?:[,;] ?(?:(?![ptFrzZ] ?[=<>(]|{_CHI}|p-val)[^=<>,;()\[\]]{{1,16}}= ?-?{NUMBER}"
    r"|\d\d ?% CI:? ?=? ?[(\[][^()\[\]]{1,40}[)\]]|(?:one|two)-(?:tailed|sided))){0,4}"
)
_POWER = (
    r"(?:[eE](?P<e>-\d{1,3})"
    rf"| ?(?:[x*·]|\\times) ?10 ?\^?[{{(]?(?P<ten>[-⁻][\d{RAISED}]{{1,3}})\}}?)"
)
_P = (
    r"\)?\$?[,;]{0,2} ?(?:\\(?:[ ,;]|q?quad) ?|~)?(?:with |and )?\(?\$?"
    r"(?:(?P<ns>(?:p ?= ?)?n\.?s\b)|[pP](?:[- ]value)? ?(?P<bound>[=<>]|\\[lg](?:eq?|t))=? ?"
    rf"(?P<p>{NUMBER}){_POWER}?(?! ?%|[\d.,]?\d|[⁻^]| ?x ?10|[eE]-))"
)
_RESULTS = tuple((test, re.compile(pattern + _BETWEEN + _P)) for test, pattern in _TESTS)

_ONE_TAILED = re.compile(r"\b(?:one|1)[- ]?(?:tail|sided)|\bdirectional\b", re.I)
_CORRECTED = re.compile(
    r"\b(?:bonferroni|holm|tukey|scheff|[sš]id[aá]k|dunnett|greenhouse|huynh|FDR|FWE|benjamini"
    r"|(?:corrected|adjusted) (?:for multiple|p\b)"
    r"|(?:p|p-values?) (?:\w+ )?(?:corrected|adjusted))",
    re.I,
)


@dataclass(frozen=True)
class _Range:
    low: float
    high: float


def check_statistics(manuscript: Manuscript) -> list[Finding | None]:
    """Return one item for each result that could be recomputed: its fault, or None."""
    one_tailed = bool(_ONE_TAILED.search(simplified(manuscript.text)))
    results = []
    for passage in manuscript.passages:
        if passage.role in ("reference", "code"):
            continue
        text = simplified(passage.text)
        for test, found in _find(text):
            corrected = bool(_CORRECTED.search(sentence_around(text, *found.span())))
            fault = _fault(test, found, one_tailed=one_tailed, corrected=corrected)
            quotation = passage.text[found.start() : found.end()]
            results.append(
                Finding(
                    "p_value", "major" if fault[0] else "minor", passage.place, quotation, fault[1]
                )
                if fault
                else None
            )
    return results


def _find(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    matches = [(test, found) for test, pattern in _RESULTS for found in pattern.finditer(text)]
    return iter(sorted(matches, key=lambda match: match[1].start()))


def _fault(
    test: str, found: re.Match[str], *, one_tailed: bool, corrected: bool
) -> tuple[bool, str] | None:
    """Return whether the fault changes the conclusion, and the fault in words."""
    given = found.groupdict()
    df = float(readings(given.get("df") or "1")[0])
    df2 = float(readings(given.get("df2") or "1")[0])
    if given.get("n"):
        df = float(readings(given["n"])[0]) - 2
    values = readings(found["value"])
    bound, p = _reported(found)
    if p > 1:
        return True, "A p-value cannot be greater than 1."
    if min(df, df2) <= 0:
        return True, "A test needs more than zero degrees of freedom."
    if test == "r" and abs(values[0]) > 1:
        return True, "A correlation must lie between -1 and 1."
    if test in ("F", "chi-square") and values[0] < 0:
        return True, f"The {test} statistic cannot be negative."
    ranges = [_possible(test, found["relation"], abs(value), df, df2) for value in values]
    # A test of several degrees of freedom at once has no direction, and so no one-tailed form.
    directional = test in ("t", "r", "z") or df == 1
    halves = [_Range(r.low / 2, r.high / 2) for r in ranges if directional]
    if one_tailed:
        ranges += halves + [_Range(1 - half.high, 1 - half.low) for half in halves]
    if corrected:
        ranges.append(_Range(ranges[0].low, 1))
    if any(_admits(possible, bound, p) for possible in ranges):
        return None
    computed = _p_value(test, float(abs(values[0])), df, df2)
    claimed = p <= Decimal(str(ALPHA)) and bound != ">"
    undecided = (bound, claimed) == ("<", False) or (bound == ">" and float(p) < ALPHA)
    decisive = not undecided and (ranges[0].low > ALPHA if claimed else ranges[0].high <= ALPHA)
    why = f"This statistic gives p {_printed(computed)}, which is not what is reported."
    if decisive:
        why += f" The result is {'not' if claimed else 'in fact'} significant at {ALPHA}."
    if any(_admits(half, bound, p) for half in halves):
        why += " It would fit a one-tailed test, but the manuscript mentions none."
    return decisive, why


def _reported(found: re.Match[str]) -> tuple[str, Decimal]:
    if found["ns"]:
        return ">", Decimal(str(ALPHA))
    power = int(readings(found["e"] or found["ten"] or "0")[0])
    bound = {"\\l": "<", "\\g": ">"}.get(found["bound"][:2], found["bound"])
    return bound, readings(found["p"])[-1].scaleb(power)


def _possible(test: str, relation: str, value: Decimal, df: float, df2: float) -> _Range:
    """Return the p-values of every statistic that could have been printed so."""
    slack = half_unit(value)
    least = 0.0 if relation == "<" else float(max(value - slack, Decimal(0)))
    most = math.inf if relation == ">" else float(value + slack)
    return _Range(_p_value(test, most, df, df2), _p_value(test, least, df, df2))


def _admits(possible: _Range, bound: str, p: Decimal) -> bool:
    if bound == "<":
        return possible.low <= float(p)
    if bound == ">":
        return possible.high >= float(p)
    return possible.low <= float(p + half_unit(p)) and possible.high >= float(p - half_unit(p))


def _p_value(test: str, value: float, df: float, df2: float) -> float:
    """Return the two-tailed p of a statistic that is not negative."""
    if test == "F":
        return distributions.f_tail(value, df, df2)
    if test == "chi-square":
        return distributions.chi_square_tail(value, df)
    if test == "r":
        return distributions.correlation_tails(value, df)
    return distributions.t_tails(value, df) if test == "t" else distributions.normal_tails(value)


def _printed(p: float) -> str:
    return "< 1e-300" if p < 1e-300 else f"= {p:.2g}" if p < 0.001 else f"= {p:.3f}"
