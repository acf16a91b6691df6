"""A formula that a pack may hold gives the kind of value that it promised, for any facts."""

from datetime import date
from fractions import Fraction

from tribunal.decide.files.formula_check import read_formula
from tribunal.decide.formula import evaluate, names_in, parse
from tribunal.decide.pack import Fact
from tribunal.errors import InputError
from tribunal.intake.tree import Node

TYPES = {"number": Fraction, "boolean": bool, "date": date, "text": str}
FACTS = {
    "n": ("number", Fraction(0), Fraction(-(10**15), 7)),
    "r": ("ratio", Fraction(9, 20), Fraction(1, 10**30)),
    "b": ("boolean", True, False),
    "d": ("date", date.min, date.max),
    "t": ("text", "A-12", "\u0130"),
}
KNOWN = {name: Fact(id=name, kind=kind, label=name) for name, (kind, *_) in FACTS.items()}


def seeds():
    return [
        b"n / r > 0.43 and not b or present(t)",
        b"round(abs(-n) * 1_000, 2) + min(r, 1, .5) - max(n, 2)",
        b'd - date("2026-01-31") if 0 < r <= 1 else 3',
        b"digits(t) not in ('12', '7') or t in ['a'] or (b == (n != 1) == yes)",
    ]


def check(data):
    accepted = False
    for kind, promised in TYPES.items():
        try:
            term = parse(read_formula(Node(data.decode(errors="replace"), "pack"), kind, KNOWN))
        except InputError:
            continue
        accepted = True
        for column in (1, 2):
            facts = {name: FACTS[name][column] for name in names_in(term)}
            value = evaluate(term, facts)
            assert value is None or type(value) is promised
            # What is settled without a fact must not change once the fact is known.
            if all(part.op != "present" for part in term.within()):
                assert all(evaluate(term, facts | {it: None}) in (None, value) for it in facts)
    return accepted
