"""The stage as named parts of a page, so that only those which change are drawn and sent."""

from functools import cache
from typing import Any

from markupsafe import Markup

from tribunal.decide.page.words import plain
from tribunal.ledger.upstream.javascript import well_formed
from tribunal.server.web.cases.theatre.scene import CaseView
from tribunal.server.web.cases.theatre.stage import Stage
from tribunal.server.web.render import templates

MAX_WORDS = 30
"""How many of the things that people have said are shown. They are the latest."""

Part = tuple[Any, ...]
"""The name of a macro in parts.html, and then its arguments."""


def parts_of(stage: Stage, speaker: str | None) -> dict[str, Part]:
    """Name each part by its element's id. `speaker` is the viewer, if they may withdraw a word."""
    round, sat = stage.round, stage.billing.sat
    backing = tuple((seat.role, seat.name, seat.key) for seat in round.seats)
    words = tuple(stage.words.values())
    parts: dict[str, Part] = {
        "billing": ("billing", stage.billing),
        "rail": ("rail", round.span, round.title, round.number, round.phases, sat),
        "narration": ("narration", stage.moment.line, stage.moment.cue),
        "slate": ("slate", round.cards, round.struck, round.election, backing, sat),
        "verdict-title": ("verdict_title", sat),
        "gallery": ("gallery", words[-MAX_WORDS:], len(words), speaker),
        "ending": ("ending", stage.ending, sat, stage.settled),
    }
    parts |= {f"seat-{at}": ("seat", at, seat) for at, seat in enumerate(round.seats)}
    return parts | {f"span-{at}": ("span", at, span) for at, span in enumerate(stage.spans)}


def case_parts(case_view: CaseView) -> dict[str, Markup]:
    """Draw the parts that never change."""
    return {name: draw_part((name, case_view)) for name in ("title", "case", "reckoning")}


def draw_part(part: Part) -> Markup:
    name, *arguments = part
    return Markup(getattr(_macros(), name)(*arguments))


@cache
def _macros() -> object:
    return templates().overlay(finalize=_as_text).get_template("theatre/parts.html").module


def _as_text(value: object) -> object:
    """Spell out what would hide or reorder text. Upstream can also write half an emoji."""
    return value if isinstance(value, Markup) else plain(well_formed(str(value)))
