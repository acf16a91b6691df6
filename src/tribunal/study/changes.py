"""Saying in words how one plan differs from another."""

from collections.abc import Iterator, Mapping

from tribunal.intake.names import listed
from tribunal.study.plan import Plan

_PARTS = {
    "terms": "the terms of every trial",
    "release": "Tribunal's own prompts or rules, by using another release",
    "scoring": "the way of scoring",
    "primary": "the primary contrast",
    "clusters": "the grouping of tasks",
}


def changes(old: Plan, new: Plan) -> list[str]:
    """The list is empty only if the two have the same digest."""
    if old.digest == new.digest:
        return []
    found = [
        *_members("tasks", dict(old.tasks), dict(new.tasks)),
        *_members("arms", dict(old.arms), dict(new.arms)),
        *_members("seeds", dict.fromkeys(map(str, old.seeds)), dict.fromkeys(map(str, new.seeds))),
        *_members("metrics", dict.fromkeys(old.metrics), dict.fromkeys(new.metrics)),
    ]
    for name in ("kind", "title", "hypothesis", "contrasts", "sampling", *_PARTS):
        if getattr(old, name) != getattr(new, name):
            found.append(f"changed {_PARTS.get(name, f'the {name}')}")
    return found or ["changed the order of a list"]


def _members(noun: str, old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    groups = {
        "added": [name for name in new if name not in old],
        "removed": [name for name in old if name not in new],
        "changed": [name for name in new if name in old and old[name] != new[name]],
    }
    return (f"{verb} the {noun} {listed(names, 5)}" for verb, names in groups.items() if names)
