"""Reading a venue's rubric, and numbers exactly as they were written."""

import re
from decimal import Decimal

from tribunal.intake.names import name_key
from tribunal.intake.node import Node
from tribunal.intake.numerals import LITERAL
from tribunal.review.rubric import CHECKS, RESEARCHER, STANDARD, Aspect, Rubric

MAX_ASPECTS = 12
MAX_ROUNDS = 10
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")


def read_rubric(tree: Node) -> Rubric:
    """Read a venue's rubric. What it leaves out is standard, and the quorum is every lens."""
    given = tree.fields(optional=Rubric.__struct_fields__)
    if not given:
        raise tree.error("the rubric is empty. Set something in it, such as 'accept_mean: 7'.")

    def whole(key: str, least: int, most: int, otherwise: int) -> int:
        if key not in given:
            return otherwise
        number = read_decimal(given[key], least, most)
        if number % 1:
            raise given[key].error(f"{key} must be a whole number.")
        return int(number)

    top = whole("top_score", 1, 100, STANDARD.top_score)

    def threshold(key: str, standard: str) -> str:
        if key in given:
            return exact(given[key], 0, top)
        if top != STANDARD.top_score:
            raise tree.error(f"with a top_score of {top}, the standard {key} does not fit. Add it.")
        return standard

    lenses = _aspects(given.get("lenses"), STANDARD.lenses)
    for lens in lenses:
        if name_key(lens.name) in (RESEARCHER, CHECKS):
            raise given["lenses"].error(f"{lens.name!r} cannot be the name of a lens. Rename it.")
    return Rubric(
        name=given["name"].text() if "name" in given else "custom",
        dimensions=_aspects(given.get("dimensions"), STANDARD.dimensions),
        lenses=lenses,
        quorum=whole("quorum", 1, len(lenses), len(lenses)),
        rounds=whole("rounds", 1, MAX_ROUNDS, STANDARD.rounds),
        top_score=top,
        accept_mean=threshold("accept_mean", STANDARD.accept_mean),
        weakest_mean=threshold("weakest_mean", STANDARD.weakest_mean),
        rejects_allowed=whole("rejects_allowed", 0, MAX_ASPECTS, STANDARD.rejects_allowed),
        comments=whole("comments", 1, 30, STANDARD.comments),
    )


def read_decimal(node: Node, least: int, most: int) -> Decimal:
    """Read a number exactly as it was written. A decimal comma is taken for a point."""
    text = re.sub(r"^([0-9]+),([0-9]{1,2})$", r"\1.\2", node.text())
    if len(text) <= 40 and LITERAL.fullmatch(text) and not re.search(r"[eE][-+]?[0-9]{3}", text):
        number = Decimal(text)
        if least <= number <= most:
            return number.copy_abs()
    subject = node.key or "a score"
    raise node.error(f"{subject} must be a number from {least} to {most}, not {text[:40]!r}.")


def exact(node: Node, least: int, most: int) -> str:
    """Read a number for the record, where 6.50 and 6.5 are one."""
    whole, _, fraction = f"{read_decimal(node, least, most):f}".partition(".")
    return f"{whole}.{fraction}".rstrip("0").removesuffix(".")


def _aspects(node: Node | None, standard: tuple[Aspect, ...]) -> tuple[Aspect, ...]:
    """Read `name: meaning` pairs, or a list of names."""
    if node is None:
        return standard
    if isinstance(node.value, dict):
        aspects = [Aspect(name, meaning.text()) for name, meaning in node.value.items()]
    else:
        known = {aspect.name: aspect for aspect in standard}
        names = [item.text() for item in node.items()]
        aspects = [known.get(name) or Aspect(name, name) for name in names]
    if not 1 <= len(aspects) <= MAX_ASPECTS:
        raise node.error(f"give from 1 to {MAX_ASPECTS} {node.key}.")
    if len({name_key(aspect.name) for aspect in aspects}) < len(aspects):
        raise node.error(f"two {node.key} have the same name. Rename one.")
    for name in (aspect.name for aspect in aspects):
        if not _NAME.fullmatch(name):
            raise node.error(f"{name!r} is not a name: use up to 40 of a-z, 0-9, '-' and '_'.")
    return tuple(aspects)
