"""What one seat is shown for one question. A prompt is this, written out."""

from typing import NamedTuple

from tribunal.decide.ballots import Ballot, Citation, Named, Objection
from tribunal.decide.events import Candidate, Fault, Memory
from tribunal.decide.pack import Slot
from tribunal.hearing.events import Data, HumanIntervention


class Stage(NamedTuple):
    """The slot to fill, and what the earlier spans have settled."""

    slot: Slot
    may_stop: bool = False
    elected: Candidate | None = None
    """The winner of the first span, which fixed the outcome and its grounds."""
    verdict: str = ""
    memory: tuple[Memory, ...] = ()


class Offer(Data, frozen=True):
    """A candidate as the seats see it: with its case made, and without its authors."""

    key: str
    outcome: str
    text: str = ""
    grounds: tuple[str, ...] = ()
    warrants: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()
    figures: tuple[Named, ...] = ()
    flags: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    """Empty unless anonymity is switched off."""


class Brief(NamedTuple):
    """Everything beyond the pack and the case."""

    seat_id: str
    stage: Stage
    words: tuple[HumanIntervention, ...] = ()
    """What people have said during the run."""
    last_round: tuple[str, ...] = ()
    """Why an earlier round of this span settled nothing."""
    unseen: tuple[str, ...] = ()
    returned: Ballot | None = None
    faults: tuple[Fault, ...] = ()
    slate: tuple[Offer, ...] = ()
    own: str | None = None
    """The key of the candidate that this seat put forward."""
    objections: tuple[Objection, ...] = ()
