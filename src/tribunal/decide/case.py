"""A case: the user's data, as the ledger records it."""

from tribunal.hearing.events import Data
from tribunal.ledger.event import Digest


class Stated(Data, frozen=True):
    """A named value, spelt as `values.kinds` says. A list is a JSON array of such, by name."""

    id: str
    value: str


class Withheld(Data, frozen=True):
    """A named value that the ledger holds only as a salted digest."""

    id: str
    seal: Digest


class Document(Data, frozen=True):
    """An exhibit. A confidential one has a seal in place of its text, and a mark for its title."""

    id: str
    title: str = ""
    text: str = ""
    seal: Digest | None = None
    scanned: bool = False
    """Whether any of its text was recognised in a picture, and so may be misread."""
    masked: tuple[tuple[int, int], ...] = ()
    """Where a mark stands in its text for a protected fact or an identifier."""
    hidden: Digest | None = None
    """The seal of its whole title, and then of the words for which each mark stands."""
    masked_seal: Digest | None = None
    """For a confidential one, whose masks would tell of it: the seal of its text as masked."""
    masked_title: bool = False
    """For a confidential one: models are not shown its title."""
    incomplete: bool = False
    """Part of it is a picture that gave no text, so nobody can have read it from the record."""
    statement: bool = False
    """It is an appellant's own account, so no fact is taken from it."""

    @property
    def name(self) -> str:
        """What to call it in public."""
        return (not self.seal and self.title) or self.id.replace("_", " ")


class Draft(Data, frozen=True):
    """The decision under review."""

    outcome: str
    text: str = ""


class Place(Data, frozen=True):
    """Some characters of a document, counted in code points from 0."""

    document: str
    start: int
    end: int


class FactReading(Data, frozen=True):
    """One account of a fact: its value at some places, and the seats that pointed there."""

    fact: str
    value: str | None = None
    """Absent where code can read none, or where the fact was not given before an appeal."""
    places: tuple[Place, ...] = ()
    seats: tuple[str, ...] = ()
    claimed: bool = False
    """It rests on a label alone, or on a seat's or appellant's words, so cannot be elected."""
    earlier: bool = False
    """It is what stood before an appeal's correction, which no document has yet borne out."""


class Confirmation(Data, frozen=True):
    """A person's word that a fact is as the case gives it, or that it is not given."""

    fact: str
    by: str
    seen: int
    """How many of the case's documents there were to see."""
    note: str = ""
    """How they reached it, if they said."""


class Case(Data, frozen=True):
    """One matter to decide."""

    id: str
    facts: tuple[Stated, ...] = ()
    protected: tuple[Withheld, ...] = ()
    documents: tuple[Document, ...] = ()
    draft: Draft | None = None
    masked_draft: tuple[tuple[int, int], ...] = ()
    """Where the draft's text gives what no model is shown, as a document's may."""
    particulars: Digest | None = None
    """The seal of the notice's fields, such as a name and address. No seat is shown them."""
    stale: tuple[str, ...] = ()
    """The models' scores that were made before one of their inputs was corrected."""
    found: tuple[str, ...] = ()
    """The facts that were not filed, and that seats found in the documents."""
    corrected: tuple[str, ...] = ()
    """The facts that an appeal changed."""
    readings: tuple[FactReading, ...] = ()
    read: int = 0
    """How many of its documents models have read, the confidential ones apart."""
    confirmed: tuple[Confirmation, ...] = ()
    disputed: tuple[str, ...] = ()
    """The facts that a person must settle. A hearing works these out, and starts with none."""

    def withheld(self) -> dict[str, str]:
        """Name everything that is held only as a seal."""
        names = {fact.seal: f"the protected fact {fact.id}" for fact in self.protected}
        names |= {
            seal: f"the exhibit {document.id}, and the prompts that show it"
            for document in self.documents
            for seal in (document.seal, document.masked_seal)
            if seal
        }
        names |= {it.hidden: f"what is masked in {it.id}" for it in self.documents if it.hidden}
        return names | ({self.particulars: "the notice's fields"} if self.particulars else {})
