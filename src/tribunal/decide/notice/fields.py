"""The fields of a notice: those that every letter has, and how each one's value is read."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from tribunal.decide.notice.dsa_terms import CONTENT_TYPES, SOURCES, TERRITORIES
from tribunal.decide.notice.template import Field, Notice
from tribunal.intake.tree import Node
from tribunal.intake.values import read_node
from tribunal.values.kinds import Kind

Value = str | date | tuple[str, ...]

INDEFINITE = "indefinite"
_LAST_DAY = date(2038, 1, 1)
"""The Transparency Database takes no later date."""


class Blank(NamedTuple):
    """What a field asks for, and how an answer is read."""

    label: str
    read: Callable[[Node], Value] = Node.text
    kind: Kind = "text"
    """What a table's cell is read as."""


def _day(label: str, first: date = date(1900, 1, 1), last: date = date(2999, 1, 1)) -> Blank:
    def read(node: Node) -> date:
        day = read_node(node, "date")
        if not isinstance(day, date) or not first <= day <= last:
            raise node.error(f"expected a date from {first} to {last}.")
        return day

    return Blank(label, read, "date")


def _several(options: Iterable[str]) -> Callable[[Node], tuple[str, ...]]:
    def read(node: Node) -> tuple[str, ...]:
        words = re.split(r"\s*[,;]\s*", node.text())
        return tuple(dict.fromkeys(Node(word, node.place).choice(options) for word in words))

    return read


def _end(node: Node) -> Value:
    return INDEFINITE if node.text().lower() == INDEFINITE else _day("", last=_LAST_DAY).read(node)


LETTER = {
    "sender": Blank("the sender's name"),
    "sender_address": Blank("the sender's address"),
    "contact": Blank("a phone number or address for questions and challenges"),
    "recipient": Blank("the name of the person concerned, and any address"),
    "date": _day("the day on which the letter is sent"),
    "ground": Blank("the id of the ground, since the signed decision names none"),
    "authority": Blank("the rule or provision that the decision rests on"),
}

STATEMENT = {
    "content_type": Blank(
        f"the sort of content: {', '.join(CONTENT_TYPES)}", _several(CONTENT_TYPES)
    ),
    "content_date": _day("the day on which it was posted", date(2000, 1, 1), _LAST_DAY),
    "source": Blank(f"what began the case: {', '.join(SOURCES)}", lambda it: it.choice(SOURCES)),
    "automated_detection": Blank(
        "whether software found the content: yes or no", lambda it: "yes" if it.flag() else "no"
    ),
    "territory": Blank(
        "where the restriction applies: EU, EEA or country codes", _several(TERRITORIES)
    ),
    "starts": _day("the day on which the restriction starts", date(2020, 1, 1), _LAST_DAY),
    "ends": Blank(f"the day on which the restriction ends, or {INDEFINITE}", _end),
}


def standard(*, dsa: bool) -> dict[str, Blank]:
    """Return the fields that a pack has without declaring them."""
    return LETTER | STATEMENT if dsa else dict(LETTER)


def blank_of(field: Field, *, dsa: bool) -> Blank:
    """Return a declared field. Declaring a standard one changes its label, not how it is read."""
    own = Blank(field.label) if field.days_ahead is None else _day(field.label)
    return standard(dsa=dsa).get(field.id, own)._replace(label=field.label)


def blanks_of(notice: Notice) -> dict[str, Blank]:
    dsa = bool(notice.dsa)
    return standard(dsa=dsa) | {field.id: blank_of(field, dsa=dsa) for field in notice.fields}
