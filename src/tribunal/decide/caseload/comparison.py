"""Which cases come out differently in two sets of results, and why."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from tribunal.decide.caseload.content import plain_facts
from tribunal.decide.pack import Pack

_GUARD = re.compile(r"(?:^|(?<=[,;\t\r\n]))'+")
"""CSV results put an apostrophe wherever a formula could start, and other formats do not."""


class Side(NamedTuple):
    """One case in one set of results. `outcome` is the panel's, and is empty if it gave none."""

    id: str
    outcome: str
    grounds: tuple[str, ...]
    verdict: str
    run: str
    facts: Mapping[str, str] | None = None
    draft: str | None = None


class Change(Struct, rename="camel"):
    id: str
    before: str
    after: str
    why: list[str]
    verdict_before: str
    verdict_after: str
    run_before: str
    run_after: str


class Move(Struct):
    before: str
    after: str
    cases: int


class Comparison(Struct, kw_only=True, rename="camel"):
    """Cases are matched by id, and the panel's own outcomes compared, not later sign-offs."""

    a: str
    b: str
    compared: int = 0
    changed: int = 0
    """Cases whose outcome differs."""
    other_grounds: int = 0
    """Cases with the same outcome, on other grounds."""
    undecided: int = 0
    """Cases that are in both, and lack an outcome in one or the other."""
    only_in_a: int = 0
    only_in_b: int = 0
    differences: list[str] = []
    """Between the packs, panels and terms. Results files do not record those."""
    moves: list[Move] = []
    changes: list[Change] = []
    """Changes of outcome, then of grounds alone, each in the second table's order."""


def compare(
    it: Comparison, first: Iterable[Side], second: Iterable[Side], packs: tuple[Pack, Pack] | None
) -> Comparison:
    """Fill in a comparison. The first set is held in memory."""
    waiting: dict[str, deque[Side]] = {}
    for side in _each_once(first):
        waiting.setdefault(_GUARD.sub("", side.id), deque()).append(side)
    moves: dict[tuple[str, str], int] = {}
    for now in _each_once(second):
        if not (alike := waiting.get(_GUARD.sub("", now.id))):
            it.only_in_b += 1
            continue
        then = alike.popleft()
        if not (now.id and then.outcome and now.outcome):
            it.undecided += 1
            continue
        it.compared += 1
        if moved := then.outcome != now.outcome:
            moves[then.outcome, now.outcome] = moves.get((then.outcome, now.outcome), 0) + 1
        if moved or set(then.grounds) != set(now.grounds):
            why = list(_why(then, now, packs)) or ["the panel came to another outcome"]
            texts = then.verdict, now.verdict, then.run, now.run
            it.changes.append(Change(now.id, then.outcome, now.outcome, why, *texts))
    it.only_in_a, it.changed = sum(map(len, waiting.values())), sum(moves.values())
    it.other_grounds = len(it.changes) - it.changed
    it.moves = sorted((Move(*pair, n) for pair, n in moves.items()), key=lambda move: -move.cases)
    it.changes.sort(key=lambda change: change.before == change.after)
    return it


def _each_once(sides: Iterable[Side]) -> Iterator[Side]:
    """A row that a table repeats is one case, as it is in the report."""
    decided = set()
    for side in sides:
        if side.id not in decided:
            yield side
        if side.id and side.outcome:
            decided.add(side.id)


def _why(then: Side, now: Side, packs: tuple[Pack, Pack] | None) -> Iterator[str]:
    yield from (f"{it} now applies" for it in now.grounds if it not in then.grounds)
    yield from (f"{it} no longer applies" for it in then.grounds if it not in now.grounds)
    if packs is None or then.facts is None or now.facts is None:
        return
    before, after = plain_facts(packs[0], then.facts), plain_facts(packs[1], now.facts)
    protected = {fact.id for pack in packs for fact in pack.facts if fact.protected}
    for name in dict.fromkeys([*after, *before]):
        if name not in protected and before.get(name) != after.get(name):
            was, now_is = then.facts.get(name, "blank"), now.facts.get(name, "blank")
            yield f"{name} went from {was:.60} to {now_is:.60}"
    if then.draft != now.draft:
        yield f"the draft went from {then.draft or 'none'} to {now.draft or 'none'}"


def pack_differences(old: Pack, new: Pack) -> Iterator[str]:
    for name in Pack.__struct_fields__:
        was, now = getattr(old, name), getattr(new, name)
        if was != now and name in ("facts", "figures", "outcomes", "grounds", "slots"):
            yield from _part_differences(name[:-1], was, now)
        elif was != now:
            yield f"The pack's {_difference(name, was, now)}."


def _part_differences(kind: str, old: Iterable[Any], new: Iterable[Any]) -> Iterator[str]:
    before, after = {it.id: it for it in old}, {it.id: it for it in new}
    yield from (f"The {kind} {name} is gone." for name in before if name not in after)
    for name, it in after.items():
        if name not in before:
            yield f"The {kind} {name} is new."
            continue
        for part in it.__struct_fields__:
            if (was := getattr(before[name], part)) != (now := getattr(it, part)):
                yield f"The {kind} {name}: its {_difference(part, was, now)}."


def _difference(name: str, was: object, now: object) -> str:
    name = "condition" if name == "when" else name
    if all(isinstance(it, str | bool) and len(str(it)) <= 200 for it in (was, now)):
        return f'{name} went from "{was}" to "{now}"'
    return f"{name} changed"
