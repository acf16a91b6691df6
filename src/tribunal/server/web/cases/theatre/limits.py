"""How much the theatre will show. A dropped file has passed no check, so it may hold anything."""

from collections.abc import Sized
from typing import TypeVar

from tribunal.errors import InputError

MAX_SEATS, MAX_CARDS, MAX_SPANS, MAX_NOTES = 12, 60, 200, 2000
MAX_EVENTS, MAX_CHARACTERS = 10_000, 16_000_000

T = TypeVar("T")


class Unplayable(InputError):
    def __init__(self, why: str) -> None:
        super().__init__(f"This record cannot be replayed: {why}.")


def check_count(things: Sized, most: int, noun: str) -> None:
    if len(things) > most:
        raise Unplayable(f"it has {len(things):,} {noun}, and the limit is {most:,}")


def joined(had: tuple[T, ...], *more: T) -> tuple[T, ...]:
    """Add to a list that is shown in one place, leaving out what it already holds."""
    check_count(had + more, MAX_NOTES, "remarks in one place")
    return had + tuple(it for it in dict.fromkeys(more) if it not in had)
