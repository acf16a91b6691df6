"""What the theatre shows, whoever wrote the ledger. Values never change, so they compare."""

from typing import Literal

from msgspec import Struct

from tribunal.decide.explanation import Explanation
from tribunal.decide.page.exhibits import Provenance

Tone = Literal["favourable", "referral", "adverse", "stop", "plain"]
Phase = Literal["reading", "ballot", "clerk", "critique", "revision", "election", "verdict"]

GLANCE, LINE, PAUSE = 300, 1300, 2400
"""For how many milliseconds a moment holds the stage."""


class Value(Struct, frozen=True):
    pass


class Moment(Value, frozen=True):
    """One line of narration. `cue` says what sort of thing happened, and `seat` to whom."""

    line: str
    dwell: int = LINE
    cue: str = ""
    seat: str = ""


class Choice(Value, frozen=True):
    """What a vote is for."""

    label: str
    tone: Tone = "plain"


STOPPING = Choice("stop", "stop")


class Note(Value, frozen=True):
    heading: str
    text: str


class Seat(Value, frozen=True):
    """One seat in one round."""

    id: str
    role: str
    """One of the six charters' names, which upstream keeps apart from the id."""
    name: str
    charter: str = ""
    model: str = ""
    """The one that last answered for it."""
    busy: str = ""
    seal: str = ""
    first: Choice | None = None
    vote: Choice | None = None
    struck: bool = False
    key: str = ""
    """The candidate that it stands behind."""
    vetoed: bool = False
    """Whether that candidate has been vetoed."""
    cue: str = ""
    says: Note | None = None
    notes: tuple[Note, ...] = ()
    """All that it has said in this round."""
    idle: str = "seated"
    """What is said of it while it has no vote."""


class Card(Value, frozen=True):
    """A candidate."""

    key: str
    choice: Choice
    text: str = ""
    grounds: tuple[str, ...] = ()
    offered: bool = False
    """By the clerk, because no seat proposed it."""
    flags: tuple[str, ...] = ()
    objections: tuple[Note, ...] = ()
    vetoes: tuple[Note, ...] = ()


class Struck(Value, frozen=True):
    seat: str
    choice: Choice
    faults: tuple[str, ...]


class Election(Value, frozen=True):
    rule: str
    reason: str
    winner: str | None = None
    tally: tuple[tuple[Choice, int], ...] = ()


class Round(Value, frozen=True):
    span: int = 0
    title: str = ""
    number: int = 1
    phases: tuple[Phase, ...] = ()
    """Those that it has been through. The last is the present one."""
    seats: tuple[Seat, ...] = ()
    cards: tuple[Card, ...] = ()
    struck: tuple[Struck, ...] = ()
    election: Election | None = None

    @property
    def winner(self) -> Card | None:
        key = self.election and self.election.winner
        return next((card for card in self.cards if card.key == key), None)


class Span(Value, frozen=True):
    """A part of the verdict, and why it won."""

    text: str
    round: Round
    earlier: tuple[Election, ...]
    """The elections that settled nothing."""
    dissent: tuple[Note, ...]


class Word(Value, frozen=True):
    """What a person said. While it has no `fate`, it can be withdrawn."""

    seq: int
    actor: str
    act: str
    text: str
    target: str = ""
    dictated: bool = False
    fate: str = ""


class Ending(Value, frozen=True):
    status: str
    choice: Choice | None = None
    detail: str = ""


class PanelNotice(Value, frozen=True):
    """Who is really speaking, and under what safeguards."""

    panel: Literal["rules", "scripted", "models"]
    switched_off: tuple[str, ...] = ()
    expedited: bool = False
    upstream: bool = False
    models: tuple[str, ...] = ()
    sat: bool = True
    """If not, code settled the case, and no seat voted."""


class Exhibit(Value, frozen=True):
    title: str
    text: str | None
    """`None` if the ledger holds only its seal."""
    id: str = ""


class CaseView(Value, frozen=True):
    """The case."""

    title: str
    case: str
    question: str
    explanation: Explanation | None = None
    figures: tuple[Note, ...] = ()
    """Those that a ground tests, and the results."""
    draft: tuple[Choice, str] | None = None
    exhibits: tuple[Exhibit, ...] = ()
    provenance: Provenance | None = None
