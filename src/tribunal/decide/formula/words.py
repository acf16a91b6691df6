"""A formula in plain words, for people who did not write it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from tribunal.decide.formula.functions import OPERATIONS
from tribunal.decide.formula.syntax import Term
from tribunal.decide.pack import Quantity
from tribunal.decide.policy import Policy
from tribunal.decide.worksheet import is_plural, listed
from tribunal.values.kinds import DATED, TYPES, Kind, written
from tribunal.values.notation import with_unit

_CLAUSE, _CALL, _TIGHT = 0, 5, 9
_TIGHTNESS = {
    **dict.fromkeys(("if", "any", "all", "sort", "drop", "round", "ceil", "floor"), _CLAUSE),
    "or": 1,
    "and": 2,
    "not": 3,
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "in", "present"), 4),
    "+": 6,
    "-": 6,
    "*": 7,
    "/": 7,
    "**": 8,
    **dict.fromkeys(("value", "name", "item", "field"), _TIGHT),
}
_SAME_KIND = ("+", "-", "min", "max", "abs", "if", "<", "<=", ">", ">=", "==", "!=", "in")
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_OF_DATES = {"<": "before", "<=": "on or before", ">": "after", ">=": "on or after"}
_MIRRORS = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OF_TIMES = {"min": ("earlier", "earliest"), "max": ("later", "latest")}
_OF_TWO = {"min": ("lesser", "above"), "max": ("greater", "below")}
_ROUNDINGS = {
    "half_up": "with halves away from zero",
    "half_down": "with halves toward zero",
    "half_even": "with halves to the even number",
    "up": "away from zero",
    "down": "toward zero",
}
_ZERO, _ONE = Term("value", (0,)), Term("value", (1,))


def in_words(
    term: Term,
    policy: Policy,
    like: Quantity | None = None,
    fixed: Mapping[str, str] = {},
    about: str | None = None,
) -> str:
    """Word a formula that gives `like`, or else a condition.

    `fixed` go beside their names. The item that it is `about` is called "it".
    """
    words = _Words(policy, fixed, about)
    return words.of(term, like) if like else words.claim(term)


class _Words:
    def __init__(self, policy: Policy, fixed: Mapping[str, str], about: str | None) -> None:
        self._policy, self._fixed, self._about = policy, fixed, about
        fields = (it for fact in policy.facts.values() for it in fact.fields)
        self._fields = {**policy.quantities, **{it.id: it for it in fields}}

    def of(self, term: Term, like: Quantity | None = None, within: int = -1) -> str:
        said = self._said(term, like)
        return f"({said})" if _tightness(term) < within else said

    def claim(self, term: Term, within: int = -1) -> str:
        return f"{self._flag(term)} is yes" if self._is_flag(term) else self.of(term, within=within)

    def _said(self, term: Term, like: Quantity | None) -> str:
        op, parts = term
        match op:
            case "value":
                return self._literal(parts[0], like)
            case "name":
                beside = f" ({self._fixed[parts[0]]})" if parts[0] in self._fixed else ""
                return f"the {self._policy.label(parts[0])}{beside}"
            case "item":
                return "it" if parts[0] == self._about else f"the {_noun(parts[0])}"
            case "field" if parts[0].op == "item":
                return f"{self._whose(parts[0])} {self._fields[parts[1]].label}"
            case "field":
                return f"the {self._fields[parts[1]].label} of {self.of(parts[0], within=_CALL)}"
            case "lookup":
                table = self._policy.tables[parts[0]][0].table
                keys = [
                    self._flag(it) if self._is_flag(it) else self.of(it, key, _CALL)
                    for it, key in zip(parts[1:], table.keys, strict=True)
                ]
                return f"the {table.label} for {listed(keys)}"
            case "and" | "or":
                return f" {op} ".join(self.claim(it, 2 if it.op == op else 3) for it in parts)
            case "not":
                return self._denial(parts[0])
            case "present":
                return f"{self.of(parts[0], within=6)} is given"
            case "list":
                return listed([self.of(it, like, 6) for it in parts])
            case "if":
                return self._choice(term, like)
        return self._of_items(term) or self._idiom(term, like) or self._operation(term, like)

    def _choice(self, term: Term, like: Quantity | None) -> str:
        branches = []
        while term.op == "if":
            test, then, term = term.parts
            if test == Term("present", (then,)):
                branches.append(f"{self.of(then, like, 1)} if it is given")
            else:
                branches.append(f"{self.of(then, like, 1)} if {self.claim(test, 1)}")
        joint = ", and" if len(branches) == 1 else ";"
        return f"{'; '.join(branches)}{joint} otherwise {self.of(term, like, 1)}"

    def _of_items(self, term: Term) -> str | None:
        match term:
            case ("each", (name, _, _, body)) if body == ("item", (name,)):
                return self._members(term)
            case ("each", (name, _, _, body)):
                return f"{self.claim(body, 1)}, for each {_noun(name)} in {self._members(term)}"
            case ("sort", (source, by, descending)):
                order = f" by {self._fields[by].label}" if by else ""
                first = "highest" if descending else "lowest"
                return f"{self.of(source, within=_CALL)}{order}, {first} first"
            case ("count", (source,)):
                members = self._members(source) if source.op == "each" else self.of(source)
                return f"the number of {members.removeprefix('the ')}"
            case ("sum", (Term("field") as field,)):
                return f"the total {self.of(field).removeprefix('the ')}"
            case ("any" | "all", (Term("field", (source, name)),)):
                body = Term("field", (Term("item", ("",)), name))
                each = Term("each", ("", source, Term("and", ()), body))
                return self._of_items(Term(term.op, (each,)))
            case ("any" | "all", (Term("each", (name, _, _, body)) as each,)):
                which = f"{'some' if term.op == 'any' else 'every'} {_noun(name)}"
                alone = self._about is None and all(it.op != "each" for it in body.within())
                words = _Words(self._policy, self._fixed, name) if alone else self
                return f"for {which} in {self._members(each)}, {words.claim(body, 1)}"
        return None

    def _members(self, each: Term) -> str:
        _, source, test, _ = each.parts
        where = f" where {self.claim(test, 1)}" if test.parts else ""
        return f"{self.of(source, within=_CALL)}{where}"

    def _idiom(self, term: Term, like: Quantity | None) -> str | None:
        """Word what has a plainer form than its operation's usual one."""
        like = next(filter(None, map(self._quantity, term.parts)), like)
        match term:
            case ("-", (zero, amount)) if zero == _ZERO:
                return f"\u2212{self.of(amount, like, _TIGHT)}"
            case ("-", (end, start)) if self._is_date(end) or self._is_date(start):
                return f"the days from {self.of(start, within=6)} to {self.of(end, within=6)}"
            case ("abs", (Term("-", (a, b)),)):
                gap = "days" if self._is_date(a) else "difference"
                return f"the {gap} between {self.of(a, like, 7)} and {self.of(b, like, 7)}"
            case ("min" | "max", (a, b)) if _is_limited(term):
                limit, amount = (a, b) if a.op == "value" else (b, a)
                side = _OF_TWO[term.op][1]
                return f"{self.of(amount, like, 1)}, but not {side} {self.of(limit, like)}"
            case ("min" | "max", (a, b)):
                which = _OF_TIMES[term.op][0] if like and like.kind in DATED else None
                a, b = (self.of(it, like, _TIGHT) for it in (a, b))
                return f"the {which or _OF_TWO[term.op][0]} of {a} and {b}"
            case ("min" | "max", (each,)) if like and like.kind in DATED:
                return f"the {_OF_TIMES[term.op][1]} {self.of(each).removeprefix('the ')}"
            case (op, (Term("value") as limit, amount)) if op in _MIRRORS and amount.op != "value":
                return self.of(Term(_MIRRORS[op], (amount, limit)))
            case ("take" | "drop", (source, Term("value") as count)):
                first = "the first" if count == _ONE else f"the first {self.of(count)}"
                whole = self.of(source, within=_CALL)
                return f"{first} of {whole}" if term.op == "take" else f"{whole}, but for {first}"
            case ("position", (item, source)) if item == ("item", (self._about,)):
                return f"its position in {self.of(source, within=_CALL)}"
        return None

    def _operation(self, term: Term, like: Quantity | None) -> str:
        op, parts = term
        tightness, words = _TIGHTNESS.get(op, _CALL), OPERATIONS[op].words
        named = next(filter(None, map(self._quantity, parts)), None)
        if op in ("round", "ceil", "floor"):
            return self._rounding(term, like)
        if op == "*" and like and like.kind == "money" and named and named.kind == "integer":
            named = like  # A count times a price is money.
        elif op not in _SAME_KIND:
            named = like = None
        like = named or (like if tightness > 4 else None)
        # What follows a sign is bracketed unless it binds more tightly than the sign does.
        signed = 4 <= tightness != _CALL
        needed = [tightness + (at > 0) if signed else _TIGHT for at in range(len(parts))]
        said = [self.of(it, like, within) for it, within in zip(parts, needed, strict=True)]
        if len(parts) == 1 and parts[0].op in ("each", "list"):
            said = [self.of(parts[0])]
        if op in _OF_DATES and like and like.kind in DATED:
            words = f"{{0}} is {_OF_DATES[op]} {{1}}"
        if op in ("==", "!=") and all(it.op != "value" for it in parts):
            words = words.replace("{1}", "the same as {1}")
        if self._quantity(parts[0]) and is_plural(said[0]):
            words = words.replace("{0} is", "{0} are")
        if " plus " in words and said[1].startswith("\u2212"):
            words, said[1] = words.replace("plus", "less"), said[1][1:]
        if said[1:] == ["1"]:
            words = re.sub(r"((?:plus|less) \{1\} [a-z ]+)s$", r"\1", words)
        if unit := re.search(r"\{1\}( \w+s)$", words):  # Not "the grace days days".
            words = words.removesuffix(unit[1] * said[1].rstrip(")").endswith(unit[1]))
        return words.format(*said, all=listed(said), others=listed(said[1:], "or"))

    def _rounding(self, term: Term, like: Quantity | None) -> str:
        amount, places, *rule = (*term.parts, _ZERO)[: max(len(term.parts), 2)]
        to = f" to {self.of(places, within=_TIGHT)} decimal place{'s' * (places != _ONE)}"
        how = f" {_ROUNDINGS.get(rule[0].parts[0], '')}".rstrip() if rule else ""
        return OPERATIONS[term.op].words.format(
            f"{self.of(amount, like, 1)},", places=to * (places != _ZERO) + how
        )

    def _denial(self, term: Term) -> str:
        op, parts = term
        if self._quantity(term):
            return f"{self._flag(term)} is no"
        if op == "present":
            return f"{self.of(parts[0], within=6)} is not given"
        if op == "in":
            others = [self.of(it, self._quantity(parts[0])) for it in parts[1:]]
            return f"{self.of(parts[0], within=_CALL)} is not {listed(others, 'or')}"
        if op in _OPPOSITES:
            return self.of(Term(_OPPOSITES[op], parts))
        if op in ("and", "or"):
            denials = tuple(Term("not", (it,)) for it in parts)
            return self.of(Term("or" if op == "and" else "and", denials))
        return self.claim(parts[0], 3) if op == "not" else f"it is not so that {self.of(term)}"

    def _whose(self, item: Term) -> str:
        return "its" if item.parts[0] == self._about else f"{self.of(item)}\u2019s"

    def _flag(self, term: Term) -> str:
        label = f"\u201c{it.label if (it := self._quantity(term)) else ''}\u201d"
        if term.op != "field":
            return label
        owner = term.parts[0]
        mine = owner.op == "item"
        return f"{self._whose(owner)} {label}" if mine else f"{label} of {self.of(owner)}"

    def _is_flag(self, term: Term) -> bool:
        return bool((it := self._quantity(term)) and it.kind == "boolean")

    def _is_date(self, term: Term) -> bool:
        return bool((it := self._quantity(term)) and it.kind == "date")

    def _quantity(self, term: Term) -> Quantity | None:
        if term.op == "field":
            return self._fields[term.parts[1]]
        return self._policy.quantities[term.parts[0]] if term.op == "name" else None

    def _literal(self, value: Any, like: Quantity | None) -> str:
        if isinstance(value, str):
            return f"\u201c{value}\u201d"
        number = isinstance(value, Fraction) and like and TYPES[like.kind].sort == "number"
        kind: Kind = like.kind if like and number else "number"
        text = written(value, kind, self._policy.pack.currency, self._policy.thresholds)
        return with_unit(text, like.unit if like and number else "")


def _noun(name: str) -> str:
    return name.replace("_", " ") or "item"


def _is_limited(term: Term) -> bool:
    """Say whether it is the least or the greatest of some amount and one number."""
    numbers = [it for it in term.parts if it.op == "value" and isinstance(it.parts[0], Fraction)]
    return len(term.parts) == 2 and len(numbers) == 1


def _tightness(term: Term) -> int:
    """Return the precedence of a term in words, which decides where brackets go."""
    match term:
        case ("-", (zero, _)) if zero == _ZERO:
            return _TIGHT
        case ("min" | "max", _) if _is_limited(term):
            return _CLAUSE
        case ("not", (Term("and" | "or" | "any" | "all"),)):
            return _CLAUSE
        case ("lookup", (_, only)) | ("sum" | "count" | "digits", (only,)):
            return _TIGHT if _tightness(only) == _TIGHT else _CALL
    return _TIGHTNESS.get(term.op, _CALL)
