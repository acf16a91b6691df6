"""What a case set holds."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import to_builtins

from tribunal.decide.files.case_file import Submission
from tribunal.decide.pack import Pack
from tribunal.ledger.canonical import digest, encode_any
from tribunal.study.cases.fault import Fault

FORMAT = 1

Role = Literal["trap", "clean", "plain"]


@dataclass(frozen=True)
class LockedCase:
    """A case with its label. Only `case` may reach a seat or a record."""

    name: str
    case: Submission
    expect: str
    """The outcome that is right."""
    because: str
    """How that is known."""
    needs_reading: bool
    """The answer lies in a text. The rules panel may refer such a case, or get it wrong."""
    role: Role
    twin: str | None = None
    """For a trap, the name of the clean case that it was made from."""
    fault: Fault | None = None
    trap: str = ""
    """The fault in words."""


@dataclass(frozen=True)
class CaseSet:
    """The labelled cases of one pack. Each is named `ID/NAME`, with the id of its set."""

    id: str
    version: str
    pack: Pack
    cases: tuple[LockedCase, ...]
    path: Path

    @cached_property
    def digest(self) -> str:
        """Locks the cases, their labels and the pack's version, however the file is laid out."""
        named = [FORMAT, self.id, self.version, self.pack.id, self.pack.version]
        return digest(encode_any([named, {it.name: to_builtins(it) for it in self.cases}]))
