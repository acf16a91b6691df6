"""Advice, in the words of the surface that will show it.

A message says what is wrong in plain words, and asks this module how to name the remedy: a flag on
the command line, a field or an action in a request, a control on a page. Each surface says who it
is once, with `wording`, much as a program sets its locale.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tribunal.errors import InputError, TribunalError


class Surface:
    """Plain words, which name no flag or action. Ledgers keep these, since anyone may read them."""

    def pick(self, plain: str, command: str, request: str) -> str:
        return plain

    def option(self, name: str, value: str, entry: str) -> str:
        label = f"{name.replace('_', ' ').capitalize()}{f' ({entry})' * bool(entry)}"
        return f"“{label}: {value}”" if value else f"“{label}”"

    def give(self, name: str, value: str, entry: str) -> str:
        return f"choose {self.option(name, value, entry)}"


class CommandLine(Surface):
    def pick(self, plain: str, command: str, request: str) -> str:
        return command

    def option(self, name: str, value: str, entry: str) -> str:
        flags = {"columns": "column", "lists": "list", "fields": "set", "results": "result"}
        flag = flags.get(name, name.replace("_", "-"))
        return f"--{flag} {entry}{'=' * bool(entry)}{value}".rstrip()

    def give(self, name: str, value: str, entry: str) -> str:
        return f"pass {self.option(name, value, entry)}"


class Requests(CommandLine):
    """HTTP, MCP, A2A and `tribunal call`."""

    def pick(self, plain: str, command: str, request: str) -> str:
        return request

    def option(self, name: str, value: str, entry: str) -> str:
        field = re.sub(r"_(.)", lambda it: it[1].upper(), name) + f"[{entry}]" * bool(entry)
        return f"{field}={value}" if value else field


class _Stored(Surface):
    """Leaves a blank for each option, which `filled` words for whoever reads the text later."""

    def option(self, name: str, value: str, entry: str) -> str:
        return f"\x1foption|{name}|{value}|{entry}\x1f"

    def give(self, name: str, value: str, entry: str) -> str:
        return f"\x1fgive|{name}|{value}|{entry}\x1f"


PLAIN, COMMAND_LINE, REQUESTS = Surface(), CommandLine(), Requests()
surface: ContextVar[Surface] = ContextVar("surface", default=COMMAND_LINE)

_BLANK = re.compile(r"(\. )?\x1f(option|give)\|(\w+)\|([\w.,]*)\|([\w.]*)\x1f")


@contextmanager
def wording(chosen: Surface) -> Iterator[None]:
    """Word all advice for one surface, here and in the tasks that start from here."""
    before = surface.set(chosen)
    try:
        yield
    finally:
        surface.reset(before)


def worded(plain: str = "", *, command: str | None = None, request: str | None = None) -> str:
    """Return a phrase that differs by surface. One that is not given is `plain`."""
    return surface.get().pick(
        plain, plain if command is None else command, plain if request is None else request
    )


def option(name: str, value: str = "", entry: str = "") -> str:
    """Name an option, such as `date_order`, with any value. `entry` is a key, if it maps keys."""
    return surface.get().option(name, value, entry)


def give(name: str, value: str = "", entry: str = "") -> str:
    """Tell the reader to set an option, as in "pass --sheet"."""
    return surface.get().give(name, value, entry)


def hint(words: str, command: str, action: str = "", plain: str = "") -> str:
    """Return a space and a sentence, whose `{}` names a command or the action that does its work.

    Without an action, it is for an operator's shell. A page has its own links and buttons, so its
    reader gets `plain`, which may be nothing.
    """
    typed, asked = (words.replace("{}", f"`{it}`") for it in (f"tribunal {command}", action))
    said = worded(plain, command=typed, request=asked if action else typed)
    return said and f" {said}"


@contextmanager
def at_fault(field: str) -> Iterator[None]:
    """Blame a field of the request for any bad input that is found within."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


@contextmanager
def for_storing() -> Iterator[None]:
    """Leave the options in messages blank. An error that is raised is for now, and is filled."""
    try:
        with wording(_Stored()):
            yield
    except TribunalError as error:
        error.args = (filled(str(error)),)
        raise


def filled(stored: str) -> str:
    """Word the blanks of a message that was made `for_storing`."""

    def fill(blank: re.Match[str]) -> str:
        stop, kind, *parts = blank.groups("")
        if kind == "option":
            return stop + option(*parts)
        return stop + sentence(give(*parts)) if stop else give(*parts)

    return _BLANK.sub(fill, stored)
