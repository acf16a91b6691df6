"""Find the arms and columns that a person names."""

import re
from collections.abc import Collection

from tribunal.errors import InputError
from tribunal.intake.names import listed, shown, suggest

_BETWEEN = re.compile(r"\s+vs\.?\s+|[-\N{MINUS SIGN}\N{EN DASH}]")


def choose(what: str, name: str, options: Collection[str]) -> str:
    if found := _exactly(name, options) or _loosely(name, options):
        return found
    raise InputError(
        f"There is no {what} {shown(name)}.{suggest(name, options)} "
        f"The {what}s are {listed(options) or 'none'}."
    )


def split_contrast(text: str, arms: Collection[str]) -> tuple[str, str]:
    """Read `A-B` or `A vs B`. Arms may hold hyphens, so the cut is where both sides name one."""
    cuts = [(text[: cut.start()], text[cut.end() :]) for cut in _BETWEEN.finditer(text[:1000])]
    for match in (_exactly, _loosely):
        found = [(a, b) for x, y in cuts if (a := match(x, arms)) and (b := match(y, arms))]
        if len(found := list(dict.fromkeys(found))) > 1:
            readings = " or ".join(shown(f"{a} vs {b}") for a, b in found)
            raise InputError(f"--contrast {shown(text)} is ambiguous. Write {readings}.")
        if found and found[0][0] == found[0][1]:
            raise InputError(f"--contrast {shown(text)} compares an arm with itself. Name two.")
        if found:
            return found[0]
    strangers = [y if x in arms else x for x, y in cuts if x in arms or y in arms]
    hint = (
        f" There is no arm {shown(strangers[0])}.{suggest(strangers[0], arms)}" if strangers else ""
    )
    raise InputError(
        f"--contrast {shown(text)} is not two arms, written A-B.{hint} The arms are {listed(arms)}."
    )


def _exactly(name: str, options: Collection[str]) -> str | None:
    return name.strip() if name.strip() in options else None


def _loosely(name: str, options: Collection[str]) -> str | None:
    """Capitals may differ, and a space, a hyphen and an underscore are alike."""
    alike = [option for option in options if _folded(option) == _folded(name)]
    return alike[0] if len(alike) == 1 else None


def _folded(name: str) -> str:
    return re.sub(r"[-_\s]+", " ", name.strip().casefold())
