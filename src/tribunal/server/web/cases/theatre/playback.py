"""A ledger as frames. Each frame holds the parts that differ from the frame before."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from markupsafe import Markup
from msgspec import Struct

from tribunal.ledger.upstream import is_upstream
from tribunal.server.web.cases.theatre.limits import (
    MAX_CHARACTERS,
    MAX_SPANS,
    Unplayable,
    check_count,
)
from tribunal.server.web.cases.theatre.ours import OurStager
from tribunal.server.web.cases.theatre.parts import Part, draw_part, parts_of
from tribunal.server.web.cases.theatre.scene import CaseView, Moment
from tribunal.server.web.cases.theatre.stage import Stage
from tribunal.server.web.cases.theatre.upstream import UpstreamStager


class Stager(Protocol):
    stage: Stage

    def case_view(self, lines: Sequence[bytes]) -> CaseView:
        """Return the case, given the ledger from its start."""

    def direct(self, seq: int, line: bytes) -> Iterator[Moment]:
        """Stage the event after the last one. At each moment, `stage` stands as it then did."""


class Frame(Struct):
    dwell: int
    cue: str
    seat: str | None
    """The id of the part that holds the seat which is speaking."""
    parts: dict[str, str]


class Playback:
    """It takes a ledger's events in order, from the first, and keeps none of them."""

    def __init__(self, first: bytes, speaker: str | None = None) -> None:
        self.stager: Stager = (UpstreamStager if is_upstream(first) else OurStager)(first)
        self.stage = self.stager.stage
        self.next = 0
        """The number of the event that it takes next."""
        self._speaker = speaker
        self._shown: dict[str, Part] = {}

    def wind(self, lines: Sequence[bytes]) -> None:
        """Take events without drawing them."""
        for line in lines:
            for _ in self._moments(line):
                self._shown = parts_of(self.stage, self._speaker)

    def play(self, lines: Sequence[bytes], budget: int | None = None) -> list[Frame]:
        """Take events until they run out, or until their frames pass `budget` characters."""
        frames, size = [], 0
        for line in lines:
            if budget is not None and size > budget:
                break
            for moment in self._moments(line):
                frames.append(self._frame(moment))
                size += sum(map(len, frames[-1].parts.values()))
                if size > MAX_CHARACTERS:
                    raise Unplayable(f"it would take over {MAX_CHARACTERS:,} characters to show")
        return frames

    def still(self) -> dict[str, Markup]:
        """Draw every part, as it stands."""
        return {id: draw_part(part) for id, part in parts_of(self.stage, self._speaker).items()}

    def _moments(self, line: bytes) -> Iterator[Moment]:
        moments = self.stager.direct(self.next, line) if self.next else [self.stage.moment]
        for self.stage.moment in moments:
            yield self.stage.moment
        check_count(self.stage.spans, MAX_SPANS, "spans")
        self.next += 1

    def _frame(self, moment: Moment) -> Frame:
        before, self._shown = self._shown, parts_of(self.stage, self._speaker)
        changed = {id: str(draw_part(it)) for id, it in self._shown.items() if before.get(id) != it}
        seats = enumerate(self.stage.round.seats)
        speaking = next((f"seat-{at}" for at, seat in seats if seat.id == moment.seat), None)
        return Frame(moment.dwell, moment.cue, speaking, changed)
