"""Outcomes by the value of each protected fact, and impact ratios."""

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal

from msgspec import Struct

from tribunal.decide.caseload.content import group_key
from tribunal.decide.caseload.rates import Estimate, rate, ratio
from tribunal.decide.pack import Fact, Pack

MOST_GROUPS = 1000
"""Values of one fact that are told apart. Any more are pooled."""
FEWEST_SHOWN = 5
"""Smaller groups are pooled, since their counts would come close to naming someone."""
FEWEST_SOUND = 30
"""A smaller group is marked, and is never the one that the others are measured against."""

POOLED, NOT_GIVEN = "(small groups)", "(not given)"


class Group(Struct, rename="camel"):
    """The cases that share one value of a protected fact."""

    value: str
    cases: int
    outcomes: dict[str, int]
    """Empty if there are too few cases to show."""
    favourable: Estimate | None = None
    """The share with a favourable outcome. A referral is not one."""
    impact_ratio: Estimate | None = None
    """That share, over the highest share of any group that is not small."""
    highest: bool = False
    small: bool = False


class Grouping(Struct):
    fact: str
    label: str
    groups: list[Group]


class GroupCounts:
    """Counts outcomes for one protected fact."""

    def __init__(self, pack: Pack, fact: Fact) -> None:
        self._pack, self._fact = pack, fact
        self._counts: dict[str, Counter[str]] = {}
        self._spellings: dict[str, str] = {}

    def add(self, facts: Mapping[str, str], outcome: str) -> None:
        name = self._name(facts.get(self._fact.id))
        key = group_key(name)
        if key not in self._counts and len(self._counts) >= MOST_GROUPS:
            key = name = POOLED
        self._spellings[key] = min(name, self._spellings.get(key, name))
        self._counts.setdefault(key, Counter())[outcome] += 1

    def grouping(self) -> Grouping | None:
        """Return the groups, if any case gave the fact: bands in order, others largest first."""
        counts = {self._spellings[key]: it for key, it in self._counts.items()}
        if not self._fact.choices:
            _join_initials(counts)
        rest = {name: counts.pop(name, Counter()) for name in (POOLED, NOT_GIVEN)}
        if not counts:
            return None
        for name in [name for name, it in counts.items() if it.total() < FEWEST_SHOWN]:
            rest[POOLED] += counts.pop(name)
        named = [self._group(name, it) for name, it in counts.items()]
        if self._fact.kind in ("text", "boolean"):
            named.sort(key=lambda group: (-group.cases, group.value))
        else:
            named.sort(key=lambda group: Decimal(group.value.split()[0].removesuffix("s")))
        self._compare(named)
        others = [self._group(name, it) for name, it in rest.items() if it]
        return Grouping(self._fact.id, self._fact.label, named + others)

    def _name(self, value: str | None) -> str:
        """Numbers, such as ages, and dates of birth go in bands of ten."""
        kind = self._fact.kind
        if value is None:
            return NOT_GIVEN
        if kind == "boolean":
            return "yes" if value == "true" else "no"
        if kind == "date":
            return f"{value[:3]}0s"
        if kind in ("integer", "number") and Decimal(value) >= 10:
            low = math.floor(Decimal(value)) // 10 * 10
            return f"{low} to {low + 9}"
        return value if kind == "text" else f"{Decimal(value).normalize():f}"

    def _group(self, name: str, counts: Counter[str]) -> Group:
        cases = counts.total()
        if cases < FEWEST_SHOWN:
            return Group(name, cases, {}, small=True)
        group = Group(name, cases, {it.id: counts[it.id] for it in self._pack.outcomes})
        group.favourable, group.small = rate(self._favoured(group), cases), cases < FEWEST_SOUND
        return group

    def _compare(self, groups: list[Group]) -> None:
        sound = (group for group in groups if not group.small and self._favoured(group))
        best = max(sound, key=lambda group: self._favoured(group) / group.cases, default=None)
        if best is None or len(groups) < 2:
            return
        best.highest = True
        for it in groups:
            if it is not best:
                it.impact_ratio = ratio(
                    self._favoured(it), it.cases, self._favoured(best), best.cases
                )

    def _favoured(self, group: Group) -> int:
        return sum(group.outcomes[it.id] for it in self._pack.outcomes if it.effect == "favourable")


def _join_initials(counts: dict[str, Counter[str]]) -> None:
    """Count F with Female, where it is the initial of no other value. The name shows both."""
    for letter in [name for name in counts if len(name) == 1 and name.isalpha()]:
        words = [it for it in counts if len(it) > 1 and it[0].casefold() == letter.casefold()]
        if len(words) == 1:
            counts[f"{words[0]} or {letter}"] = counts.pop(words[0]) + counts.pop(letter)
