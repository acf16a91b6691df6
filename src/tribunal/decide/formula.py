"""The formulas of a pack, in exact arithmetic.

The syntax is a small part of Python's. Numbers are fractions, so 1 / 3 * 3 is 1. A missing value or
a division by zero makes a result unknown (`None`), except where `and` or `or` is settled without
it. Formulas also arrive inside strangers' ledgers, so nothing here hands them to Python to run.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from tribunal.ledger.quotes import folded

Value = Fraction | bool | date | str
Values = Mapping[str, Value | None]

MAX_LENGTH = 1000
MAX_DEPTH = 40
MAX_TERMS = 3000
MAX_BITS = 4096

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}$")
_QUOTED = re.compile(r"""(["'])(?:\\.|(?!\1).)*+\1""")
_JOINED = re.compile(r"\b[0-9][0-9_.]*(?:and|or|not|in|is|if|else|for)")
_WORD = r"(?!(?:and|or|not|in|is|if|else)\b)[a-z]\w*"

TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class BadFormula(ValueError):
    """A formula that cannot be used. The message says why."""


class Term(NamedTuple):
    """A parsed formula: `value` or `name` with one part, or an operation and its operands."""

    op: str
    parts: tuple[Any, ...]

    def within(self) -> list["Term"]:
        """Return this term and every term inside it."""
        return [self, *(t for part in self.parts if isinstance(part, Term) for t in part.within())]


def rounded(value: Fraction, places: int) -> Fraction:
    """Round half away from zero, as people do."""
    size = Fraction(math.floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return size if value >= 0 else -size


def _minus(left: Any, right: Any) -> Any:
    return Fraction((left - right).days) if isinstance(left, date) else left - right


def _plain(value: Value) -> Value:
    return folded(value) if isinstance(value, str) else value


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": _minus,
    "*": operator.mul,
    "/": lambda left, right: left / right if right else None,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": lambda left, right: _plain(left) == _plain(right),
    "!=": lambda left, right: _plain(left) != _plain(right),
    "in": lambda value, *options: _plain(value) in map(_plain, options),
    "not": operator.not_,
    "min": min,
    "max": max,
    "abs": abs,
    "digits": lambda text: re.sub("[^0-9]", "", text),
    "round": lambda value, places=0: rounded(value, min(max(int(places), 0), 20)),
}
FUNCTIONS = ("min", "max", "abs", "round", "digits", "present", "date")

_SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.And: "and",
    ast.Or: "or",
}


def evaluate(term: Term, values: Values) -> Value | None:
    """Return a formula's value, or `None` if it cannot be known."""
    op, parts = term
    if op == "value":
        literal: Value = parts[0]
        return literal
    if op == "name":
        return values[parts[0]]
    operands = [evaluate(part, values) for part in parts]
    unknown = any(operand is None for operand in operands)
    if op in ("and", "or"):
        settling = op == "or"
        return settling if settling in operands else None if unknown else not settling
    if op == "if":
        return None if operands[0] is None else operands[1 if operands[0] else 2]
    if op == "present":
        return not unknown
    result: Value | None = None if unknown else _OPERATIONS[op](*operands)
    if isinstance(result, Fraction):
        bits = result.numerator.bit_length() + result.denominator.bit_length()
        return result if bits <= MAX_BITS else None
    return result


@lru_cache(maxsize=1024)
def parse(source: str) -> Term:
    """Parse a formula, or raise `BadFormula`."""
    if len(source) > MAX_LENGTH:
        raise BadFormula(f"a formula may have {MAX_LENGTH} characters; split it into figures")
    source = " ".join(source.split())
    # Python only warns of these, and a later one will refuse them. A ledger must recount on both.
    if "\\" in re.sub(r"""\\[\\'"]""", "", source):
        raise BadFormula("a backslash may stand only before a quotation mark or another backslash")
    if _JOINED.search(_QUOTED.sub('""', source)):
        raise BadFormula("put a space between a number and the word that follows it")
    try:
        tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadFormula(f"{source!r} is not a formula.{_hint(source)}") from None
    return _term(tree.body, source, 0)


def _hint(source: str) -> str:
    for pattern, hint in (
        (r"[0-9] ?%", "Write a percentage as a fraction: 0.45, not 45%."),
        (r"[$€£]|[0-9],[0-9]{3}", "Write numbers with no currency sign or commas: 7200."),
        (r"(?<![<>=!])=(?!=)", "Compare with ==, >= or <=."),
        (r"[\u2264\u2265\u2260]|<>", "Compare with <=, >= or !=."),
        (r"[\u2018\u2019\u201c\u201d]", 'Use straight quotes (").'),
        (r"\b(?:today|now) ?\(", "A formula has no clock, so give the date as a fact."),
        (
            r"[0-9] (?:year|month|week|day)s?\b",
            "Dates differ by a number of days: 730, not 2 years.",
        ),
        (r"\b(AND|OR|NOT)\b|&&|\|\||!(?!=)", "Join conditions with and, or, not."),
        (r"\b20[0-9]{2}-[0-9]{2}", 'Write a date as date("2026-01-31").'),
        (rf"\b{_WORD} {_WORD}", "A name has no spaces: write credit_score."),
    ):
        if re.search(pattern, source):
            return " " + hint
    return ""


def _term(node: ast.expr, source: str, depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise BadFormula(f"a formula may be {MAX_DEPTH} levels deep; split it into figures")

    def of(op: str, *nodes: ast.expr) -> Term:
        return Term(op, tuple(_term(part, source, depth + 1) for part in nodes))

    written = ast.get_source_segment(source, node) or ""
    match node:
        case ast.Constant(bool(value) | str(value)):
            return Term("value", (value,))
        case ast.Constant() if re.fullmatch(r"[0-9_]*\.?[0-9_]*", written):
            return Term("value", (Fraction(written.replace("_", "")),))
        case ast.Name(name):
            return Term("value", (TRUTHS[name],)) if name in TRUTHS else Term("name", (name,))
        case ast.UnaryOp(ast.Not(), operand):
            return of("not", operand)
        case ast.UnaryOp(ast.USub(), operand):
            return Term("-", (Term("value", (Fraction(0),)), *of("", operand).parts))
        case ast.BinOp(left, op, right) if type(op) in _SYMBOLS and not _DATE.match(written):
            return of(_SYMBOLS[type(op)], left, right)
        case ast.BoolOp(op, operands):
            return of(_SYMBOLS[type(op)], *operands)
        case ast.IfExp(test, body, otherwise):
            return of("if", test, body, otherwise)
        case ast.Compare(
            left, [ast.In() | ast.NotIn() as op], [ast.List(items) | ast.Tuple(items)]
        ):
            found = of("in", left, *items)
            return found if isinstance(op, ast.In) else Term("not", (found,))
        case ast.Compare(left, ops, rest) if all(type(op) in _SYMBOLS for op in ops):
            sides = of("", left, *rest).parts
            steps = [Term(_SYMBOLS[type(op)], sides[i : i + 2]) for i, op in enumerate(ops)]
            chain = steps[0] if len(steps) == 1 else Term("and", tuple(steps))
            # A chain reads its middle twice, so chains within chains double the work each time.
            if len(chain.within()) > MAX_TERMS:
                raise BadFormula(
                    "a formula has too many chained comparisons; split it into figures"
                )
            return chain
        case ast.Call(ast.Name("date"), [ast.Constant(str(day))], []):
            try:
                return Term("value", (date.fromisoformat(day),))
            except ValueError:
                raise BadFormula(f"{day!r} is not a date of the form 2026-01-31.") from None
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS and name != "date":
            return of(name, *arguments)
    raise BadFormula(
        f"{written!r} is not allowed in a formula."
        + (_hint(written) or f" There are + - * /, comparisons, and {', '.join(FUNCTIONS)}.")
    )


def names_in(term: Term) -> list[str]:
    """Return the facts and figures that a formula reads, in order."""
    return list(dict.fromkeys(part.parts[0] for part in term.within() if part.op == "name"))
