"""The frames of a stored hearing, a few at a time, for a page that is following it."""

import time
from collections.abc import Sequence

from msgspec import Struct

from tribunal.actions.records.runs import Record
from tribunal.errors import InputError
from tribunal.server.web.cases.theatre.ours import OurStager
from tribunal.server.web.cases.theatre.parts import draw_part
from tribunal.server.web.cases.theatre.playback import Frame, Playback
from tribunal.server.web.visits import Visit

BUDGET = 500_000
"""About how many characters one answer may hold."""
MAX_KEPT, KEPT_SECONDS = 256, 300


class Stretch(Struct):
    frames: list[Frame]
    next: int
    """Ask for this as `start` next time."""
    more: bool
    open: bool
    present: dict[str, str]
    """Parts for those who would act, which are never wound back."""
    waited: int = 0
    """For how many milliseconds the seats that are still busy have been so."""


def speaker_of(visit: Visit) -> str | None:
    return visit.caller.name if visit.may("withdraw_intervention") else None


def lines_of(record: Record) -> list[bytes]:
    return [bytes(event) for event in record.events]


def present_of(playback: Playback) -> dict[str, str]:
    stager, stage = playback.stager, playback.stage
    if not isinstance(stager, OurStager):
        return {}
    outcomes = [it.id for it in stager.pack.outcomes if it.effect != "referral"]
    standing = () if "verdict" in stage.round.phases else stage.round.cards
    return {
        "targets": draw_part(("targets", outcomes, standing)),
        "pause": draw_part(("pause", stager.paused, stager.paused_at, standing)),
    }


class Followers:
    """Keeps each page's playback where it stopped, so that an update reads only the new events.

    A playback is taken out while it is in use, and without one the answer is the same, only slower.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int, str | None], tuple[Playback, float]] = {}

    async def stretch(self, visit: Visit, run_id: str, start: str) -> Stretch:
        wanted = int(start[:9]) if start.isascii() and start.isdigit() else 0
        record: Record = await visit.perform("get_run", runId=run_id, afterSeq=wanted - 1)
        run, speaker = record.run, speaker_of(visit)
        first = run.events - len(record.events)
        if str(first) != start:
            raise InputError(f"start: give a whole number from 0 to {run.events}.")
        playback, _ = self._kept.pop((run.run_id, first, speaker), (None, 0))
        if playback is None and first:
            record = await visit.perform("get_run", runId=run.run_id)
        playback, stretch = await visit.server.in_thread(
            _play, playback, lines_of(record), first, speaker
        )
        if isinstance(playback.stager, OurStager):
            now = visit.server.installation.runtime.now_ms()
            stretch.waited = max(0, now - playback.stager.asked_ms)
        if stretch.open:
            self._keep((run.run_id, playback.next, speaker), playback)
        return stretch

    def _keep(self, key: tuple[str, int, str | None], playback: Playback) -> None:
        now = time.monotonic()
        self._kept[key] = playback, now + KEPT_SECONDS
        for old, (_, until) in list(self._kept.items()):
            if until > now and len(self._kept) <= MAX_KEPT:
                break
            del self._kept[old]


def _play(
    playback: Playback | None, lines: Sequence[bytes], first: int, speaker: str | None
) -> tuple[Playback, Stretch]:
    """With a playback, `lines` are the events from `first` on. With none, they are all of them."""
    if playback is None:
        playback = Playback(lines[0] if lines else b"", speaker)
        playback.wind(lines[:first])
        lines = lines[first:]
    frames = playback.play(lines, BUDGET)
    more = playback.next < first + len(lines)
    present = {id: str(part) for id, part in present_of(playback).items()}
    return playback, Stretch(frames, playback.next, more, playback.stage.ending is None, present)
