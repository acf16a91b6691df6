"""What a case set holds."""

from dataclasses import dataclass
from typing import Literal

from tribunal.decide.case import Case
from tribunal.decide.files.case_file import Submission
from tribunal.decide.pack import Pack
from tribunal.ledger.canonical import digest, encode
from tribunal.ledger.seal import Opening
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

    def digest(self, pack: Pack) -> str:
        """Lock the case and its label, whatever its name, its notes or its file's layout."""
        marks = self.fault.marks if self.fault else ()
        return digest(encode([as_recorded(self.case, pack), self.expect, self.twin, marks]))


@dataclass(frozen=True)
class CaseSet:
    """The labelled cases of one pack. Each is named `ID/NAME`, with the id of its set."""

    id: str
    pack: Pack
    cases: tuple[LockedCase, ...]


def as_recorded(case: Submission, pack: Pack) -> Case:
    """Return a case in the ledger's form, which no release changes, with no salt in its seals."""
    return case.sealed(pack, lambda value: Opening("", value))[0]
