"""Replaying a file that someone has dropped. Nothing is stored."""

from markupsafe import Markup
from msgspec import Struct

from tribunal.actions.verify import ledger_in
from tribunal.server.web.theatre.limits import MAX_EVENTS, Unplayable, check_count
from tribunal.server.web.theatre.parts import case_parts
from tribunal.server.web.theatre.reel import Frame, Reel


class Replay(Struct):
    parts: dict[str, Markup]
    frames: list[Frame]


def replay_of(content: bytes) -> Replay:
    lines = ledger_in(content)
    if not lines:
        raise Unplayable("it has no events")
    check_count(lines, MAX_EVENTS, "events")
    reel = Reel(lines[0])
    opening = {**reel.still(), **case_parts(reel.director.matter(lines))}
    return Replay(opening, reel.play(lines))
