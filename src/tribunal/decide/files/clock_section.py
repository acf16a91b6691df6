"""Reading the `clocks` section of a pack."""

from decimal import Decimal
from typing import get_args

from tribunal.decide.files.entries import items, texts
from tribunal.decide.pack import Clock, ClockName, Pack, Unit
from tribunal.intake.names import listed
from tribunal.intake.tree import Node
from tribunal.intake.values import read_node
from tribunal.values.kinds import DATED

LONGEST = 1000

_UNITS: tuple[Unit, ...] = get_args(Unit)
_EVENTS: dict[ClockName, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "decide": (("filed",), ("decided",)),
    "notify": (("filed", "decided"), ("sent",)),
    "appeal": (("sent", "received", "decided"), ("appealed",)),
    "decide_appeal": (("appealed",), ("decided", "sent")),
}
"""What may start each clock, and what may stop it. The first is the default."""


def read_clocks(node: Node | None, pack: Pack) -> tuple[Clock, ...]:
    """Read the clocks of a pack whose other sections are already read."""
    given = node.fields(optional=_EVENTS) if node else {}
    return tuple(_clock(name, given[name], pack) for name in _EVENTS if name in given)


def _clock(name: ClockName, node: Node, pack: Pack) -> Clock:
    keys = (*_UNITS, "from", "until", "weekend", "most_added", "pausable")
    fields = node.fields(("source",), (*keys, *["only_for"] * (name in ("notify", "appeal"))))
    units = [it for it in _UNITS if it in fields]
    if len(units) != 1:
        raise node.error(f"give {name} exactly one of {listed(_UNITS)}.")
    starts, stops = _EVENTS[name]
    if "filed" in starts:
        dated = (it for it in pack.facts if it.kind in DATED and not it.protected)
        starts += tuple(it.id for it in dated)
    since = fields["from"].choice(starts) if "from" in fields else starts[0]
    until = fields["until"].choice(stops) if "until" in fields else stops[0]
    if {since, until} & {"sent", "received"} and not pack.notice:
        raise node.error(f"{name} turns on a letter, so the pack needs a `notice` section.")
    rule = fields["weekend"].choice(("counts", "next_business_day")) if "weekend" in fields else ""
    if rule == "next_business_day" and units == ["hours"]:
        raise fields["weekend"].error("a clock of hours ends when they do, on any day.")
    final = [it for it in pack.outcomes if it.effect != "referral"]
    options = {"adverse", "favourable", *(it.id for it in final)}
    chosen = {it.choice(options) for it in items(fields, "only_for")}
    chosen = chosen or ({"adverse"} if name == "appeal" else options)
    return Clock(
        *(name, _count(fields[units[0]], 1), units[0], since, until),
        source=texts(fields, "source")["source"],
        outcomes=tuple(it.id for it in final if {it.id, it.effect} & chosen),
        rolls=rule == "next_business_day",
        most_added=_count(fields["most_added"], 0) if "most_added" in fields else None,
        pausable="pausable" not in fields or fields["pausable"].flag(),
    )


def _count(node: Node, least: int) -> int:
    number = read_node(node, "integer")
    if not isinstance(number, Decimal) or not least <= number <= LONGEST:
        raise node.error(f"expected a whole number from {least} to {LONGEST:,}.")
    return int(number)
