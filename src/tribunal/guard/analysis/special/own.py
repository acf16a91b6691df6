"""Tribunal's own commands, and the tools that could start or remove them."""

import re

from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import exact


def tribunal(call: Call) -> None:
    """A subcommand that is not known beforehand could be any of those kept for a person."""
    if call.reading.dashes == 0:
        call.run([word for word in call.argv if word != "--"])
    elif not all(map(exact, call.operands[:1])):
        call.note("guard.possible")
    elif call.reading.options and call.operands[1:]:  # The first may be an option's value.
        call.perhaps(lambda: call.run([*call.reading.entry.name.split(), *call.operands[1:]]))


def person(call: Call) -> None:
    """`key` and `paper publish` stand for a person only with an option that may yet be unknown."""
    if any(not exact(word) for word in call.argv):
        call.note("guard.possible")


def agent(call: Call) -> None:
    """An agent's own program can change its hooks, or start another agent without them."""
    if any(re.search(r"(?i)disableAllHooks|\bhooks\b\W*(=|false)", word) for word in call.argv):
        call.note("guard.possible")
