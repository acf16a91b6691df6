"""Finding the mistakes in a sentence's `{names}` when its pack is read."""

from collections.abc import Collection, Mapping

from tribunal.decide.pack import Fact, Quantity
from tribunal.decide.policy import PLACEHOLDER
from tribunal.intake.names import suggest
from tribunal.intake.tree import Node

_SIGNS = tuple("$£€¥₹")


def read_sentence(node: Node, known: Mapping[str, Quantity], fields: Collection[str] = ()) -> str:
    """Return a text whose `{names}` may all be shown: facts, figures, or a letter's `fields`."""
    text = node.text()
    for found in PLACEHOLDER.finditer(text):
        name, quantity = found[1], known.get(found[1])
        if quantity is None:
            if name in fields:
                continue
            hint = suggest(name, [*known, *fields]) or " Declare it under 'fields'." * bool(fields)
            raise node.error(
                f"{{{name}}} is not {'a field, ' * bool(fields)}a fact or a figure.{hint}"
            )
        if name in fields:
            raise node.error(f"{{{name}}} is a field of every notice. Rename the fact or figure.")
        if isinstance(quantity, Fact) and quantity.protected:
            raise node.error(f"{name!r} is protected, so no verdict or letter may speak of it.")
        if quantity.kind == "ratio" and text.startswith(("%", " %"), found.end()):
            raise node.error(f"{{{name}}} comes with its % sign. Remove the one after it.")
        if quantity.kind == "money" and text.endswith(_SIGNS, 0, found.start()):
            raise node.error(
                f"{{{name}}} comes with the pack's `currency` sign. Remove the one before it."
            )
    return text
