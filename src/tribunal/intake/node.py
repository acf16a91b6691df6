"""One value of a YAML or JSON file, with its place, and typed ways to read it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from tribunal.errors import InputError
from tribunal.intake.names import listed, name_key, shown, suggest

MAX_DEPTH = 50
MAX_NODES = 100_000

#: Yes and no, with the words that Excel writes for them in German, French and Spanish.
FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "t", "on", "1", "1.0"), True),
    **dict.fromkeys(("no", "n", "false", "f", "off", "0", "0.0"), False),
    **dict.fromkeys(("ja", "wahr", "oui", "vrai", "sí", "si", "verdadero"), True),
    **dict.fromkeys(("nein", "falsch", "non", "faux", "falso"), False),
}
#: Characters that no database or UTF-8 file can hold.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_Option = TypeVar("_Option", bound=str)


@dataclass(frozen=True, slots=True)
class Node:
    """A value and its place. A scalar stays text until a reader asks for it as some type."""

    value: "str | list[Node] | dict[str, Node] | None"
    place: str
    #: The scalar is a number in the format's own syntax, so its point is a decimal point.
    literal: bool = False
    #: For a mapping's value: its key, and where that key stands.
    key: str = ""
    key_place: str = ""

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            hint = " If it is text with a colon or brackets in it, put it in quotes."
            raise self._expected("a single value", "" if self.blank else hint)
        if found := UNSTORABLE.search(self.value):
            raise self.error(f"the character {found[0]!a} is not text. Remove it.")
        return self.value.strip()

    def flag(self) -> bool:
        flag = FLAGS.get(self.text().lower())
        if flag is None:
            raise self._expected("yes or no")
        return flag

    def choice(self, options: Iterable[_Option]) -> _Option:
        """Return the option that the text names, in the option's own spelling."""
        text, known = self.text(), list(options)
        for same in (str, str.casefold, name_key):
            matches = [option for option in known if same(option) == same(text)]
            if len(matches) == 1:
                return matches[0]
        raise self._expected(f"one of {listed(known)}", suggest(text, known))

    def items(self) -> "list[Node]":
        if isinstance(self.value, dict):
            raise self._expected("a list", " Start each item with '- '.")
        if isinstance(self.value, list):
            return list(self.value)
        return [] if self.value is None else [self]

    def mapping(self) -> "dict[str, Node]":
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self._expected("'key: value' pairs", " Put a space after each colon.")
        return dict(self.value)

    def fields(
        self, required: Iterable[str] = (), optional: Iterable[str] = ()
    ) -> "dict[str, Node]":
        """Return a mapping's values under the names given. An empty optional one is left out."""
        needed = list(required)
        names = {name_key(name): name for name in (*needed, *optional)}
        found: dict[str, Node] = {}
        for key, node in self.mapping().items():
            name = names.get(name_key(key))
            if name is None:
                known = f"The keys here are {listed(names.values())}." if names else "Remove it."
                hint = suggest(key, names.values())
                raise InputError(f"{node.key_place}: unknown key {shown(key)}.{hint} {known}")
            if name in found:
                raise _repeated(key, node.key_place, found[name])
            found[name] = node
        if missing := [name for name in needed if name not in found]:
            within = f" from {shown(self.key)}" if self.key else ""
            verb, them = ("is", "it") if len(missing) == 1 else ("are", "them")
            raise self.error(f"{listed(missing)} {verb} missing{within}. Add {them}.")
        return {
            name: node for name, node in found.items() if name in needed or node.value is not None
        }

    @property
    def blank(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and not self.value.strip())

    def _expected(self, what: str, hint: str = "") -> InputError:
        if self.blank:
            found = "nothing"
        elif isinstance(self.value, str):
            found = shown(self.value)
        else:
            found = "a list" if isinstance(self.value, list) else "'key: value' pairs"
        subject = f" for {shown(self.key)}" if self.key else ""
        return self.error(f"expected {what}{subject}, but found {found}.{hint}")


def add_pair(pairs: dict[str, Node], key: str, key_place: str, value: Node) -> None:
    """Put a value in a mapping that is being built."""
    key = Node(key, key_place).text()
    if key in pairs:
        raise _repeated(key, key_place, pairs[key])
    pairs[key] = replace(value, key=key, key_place=key_place)


def check_size(place: str, *, depth: int, nodes: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"{place}: nested more than {MAX_DEPTH} levels deep. Flatten it.")
    if nodes > MAX_NODES:
        raise InputError(f"{place}: more than the limit of {MAX_NODES:,} values. Shorten it.")


def _repeated(key: str, place: str, first: Node) -> InputError:
    return InputError(
        f"{place}: {shown(key)} is given twice (first at {first.key_place}). Keep one of them."
    )
