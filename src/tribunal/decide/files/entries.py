"""What the parts of pack and case files have in common: a format, named entries and usual keys."""

import keyword
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from tribunal.decide.formula.syntax import CALLS, TRUTHS
from tribunal.decide.pack import DOCUMENTS, DRAFT, STOP
from tribunal.errors import InputError
from tribunal.intake.names import name_key
from tribunal.intake.tree import Node
from tribunal.values.kinds import TYPES

MOST = {
    "facts": 200,
    "parameters": 200,
    "tables": 50,
    "figures": 200,
    "results": 20,
    "outcomes": 12,
    "grounds": 60,
    "slots": 8,
}
DESCRIBING = ("label", "also", "unit")

_RESERVED = {"id", STOP, DRAFT, DOCUMENTS, "completion", *TRUTHS, *keyword.kwlist}
_LIMITS = MOST | {"fields": 40, "keys": 8, "named": 8}

Fields = Mapping[str, Node]


def entries(parts: Fields, section: str, taken: Iterable[str] = ()) -> Iterator[tuple[str, Node]]:
    found = parts[section].mapping() if section in parts else {}
    if len(found) > _LIMITS[section]:
        raise parts[section].error(f"there may be at most {_LIMITS[section]} {section}.")
    seen = set(map(name_key, taken))
    freed = {"outcomes": {"yes", "no", "pass"}, "fields": {"id"}}.get(section, set())
    reserved = _RESERVED - freed | set(CALLS if section == "tables" else ())
    for name, node in found.items():
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name):
            fault = "is not a name: use lowercase letters, digits and underscores, as in high_debt"
        elif name in reserved:
            fault = "is a reserved word. Choose another name"
        elif name_key(name) in seen:
            fault = "is already the name of something else. Choose another"
        else:
            seen.add(name_key(name))
            yield name, node
            continue
        raise InputError(f"{node.key_place}: {name!r} {fault}.")


def texts(fields: Fields, *names: str) -> dict[str, Any]:
    return {name: " ".join(fields[name].text().split()) for name in names if name in fields}


def flags(fields: Fields, *names: str) -> dict[str, Any]:
    return {name: fields[name].flag() for name in names if name in fields}


def items(fields: Fields, name: str) -> list[Node]:
    return fields[name].items() if name in fields else []


def words(fields: Fields, name: str) -> tuple[str, ...]:
    return tuple(item.text() for item in items(fields, name))


def quantity(name: str, fields: Fields, *, may_list: bool = True) -> dict[str, Any]:
    kind = fields["type"].choice(it for it in TYPES if may_list or it != "list")
    described = {"id": name, "label": name.replace("_", " "), "also": words(fields, "also")}
    return described | {"kind": kind} | texts(fields, "label", "unit")


def format_of(root: Node, what: str) -> Literal[1, 2]:
    """Return a file's format. A later one is refused before its new keys look like mistakes."""
    found = root.mapping().get("format")
    number = found.text().removesuffix(".0") if found else "1"
    if found and number not in ("1", "2"):
        raise found.error(
            f"this release reads {what} of formats 1 and 2. A later one may read this."
        )
    return 2 if number == "2" else 1
