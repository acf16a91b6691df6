"""Which release this is, and a name for the exact code that reads and words a record."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

VERSION = "2.0.0"
FIRST = "1.0.0"
"""The one release whose records name no edition."""

_SOURCE = (".py", ".html", ".css", ".js")


class Edition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A release, and a digest of part of its source.

    Only the same edition is sure to read a text, or word a sentence, in the same way. Any edit
    makes a new one, so nobody has to remember to raise a number.
    """

    release: str
    source: str


@cache
def edition_of(*parts: str) -> Edition:
    """Return the edition of some of this package's files and folders."""
    package, state = Path(__file__).parent, hashlib.sha256()
    for part in parts:
        for path in sorted([package / part, *(package / part).rglob("*")]):
            if path.suffix in _SOURCE:
                state.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return Edition(VERSION, state.hexdigest()[:16])


def maker(edition: Edition | None) -> str:
    """Name, for people, an edition that is not this one."""
    if edition is None:
        return f"release {FIRST}"
    other = f"another build ({edition.source:.16}) of " * (edition.release == VERSION)
    return f"{other}release {edition.release:.40}"
