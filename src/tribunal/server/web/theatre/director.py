"""What turns one kind of ledger into moments on the stage."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from tribunal.errors import InputError
from tribunal.server.web.theatre.scene import Matter, Moment
from tribunal.server.web.theatre.stage import Stage

MAX_SEATS, MAX_CARDS, MAX_SPANS = 12, 60, 200


class Unplayable(InputError):
    def __init__(self, why: str) -> None:
        super().__init__(f"This record cannot be replayed: {why}.")


class Director(Protocol):
    stage: Stage

    def matter(self, lines: Sequence[bytes]) -> Matter:
        """Return the case, given the ledger from its start."""

    def direct(self, seq: int, line: bytes) -> Iterator[Moment]:
        """Stage the event after the last one. At each moment, `stage` stands as it then did."""


def check_count(things: Sequence[object], most: int, noun: str) -> None:
    if len(things) > most:
        raise Unplayable(f"it has {len(things):,} {noun}, and the limit is {most}")
