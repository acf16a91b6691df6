"""Replaying a file that someone has dropped. Nothing is stored."""

from markupsafe import Markup
from msgspec import Struct

from tribunal.actions.records.verify import ledger_in
from tribunal.server.web.cases.theatre.limits import MAX_EVENTS, Unplayable, check_count
from tribunal.server.web.cases.theatre.parts import case_parts
from tribunal.server.web.cases.theatre.playback import Frame, Playback


class Replay(Struct):
    parts: dict[str, Markup]
    frames: list[Frame]


def replay_of(content: bytes) -> Replay:
    lines = ledger_in(content)
    if not lines:
        raise Unplayable("it has no events")
    check_count(lines, MAX_EVENTS, "events")
    playback = Playback(lines[0])
    opening = {**playback.still(), **case_parts(playback.stager.case_view(lines))}
    return Replay(opening, playback.play(lines))
