"""A plan: all that a protocol commits to, in the one form whose digest is registered.

Layout, comments and the budget are not part of it. The content of the tasks is, by its digests.
"""

from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from tribunal.ledger.canonical import digest, encode
from tribunal.study.protocol import Direction

MAX_TRIALS = 100_000


class Trial(NamedTuple):
    """One arm on one task with one seed. `key` changes with anything that could change it."""

    task: str
    seed: int
    arm: str
    key: str


class Arm(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What sets one arm apart."""

    seats: dict[str, str]
    """The model in each seat, as `PROVIDER/MODEL`, or `rules`."""
    terms: dict[str, Any] = {}
    """The kind's own account of it, in plain values: no floats."""
    after: tuple[str, ...] = ()
    """The arms whose results, on the same task and seed, it needs first."""


class Primary(Struct, frozen=True, forbid_unknown_fields=True):
    """The hypothesis: that the first arm's metric is higher, or lower, than the second's."""

    contrast: tuple[str, str]
    metric: str
    direction: Direction


class Plan(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    format: Literal[1]
    kind: str
    title: str
    hypothesis: str
    tasks: tuple[tuple[str, str], ...]
    """Each task's name, and the digest of its content."""
    seeds: tuple[int, ...]
    arms: tuple[tuple[str, Arm], ...]
    metrics: tuple[str, ...]
    primary: Primary
    contrasts: tuple[tuple[str, str], ...]
    """The primary one first."""
    sampling: dict[str, str]
    terms: dict[str, Any]
    """What the protocol's own keys set for every trial."""
    release: dict[str, Any]
    """What Tribunal brings to every trial: its procedures' versions and its prompts' digests."""
    scoring: dict[str, Any]
    """What bears on the scores and not on the trials, such as the judges."""
    clusters: dict[str, str]
    """For a task that is a variant of another, that other. The two count as one in the tests."""

    @cached_property
    def digest(self) -> str:
        return digest(encode(self))

    @cached_property
    def trials(self) -> list[Trial]:
        """In the order in which they are run, so that a study cut short still has whole pairs."""
        arms = dict(self.arms)

        def identity(name: str) -> list[Any]:
            return [name, arms[name], [identity(earlier) for earlier in arms[name].after]]

        shared = [self.kind, self.sampling, self.terms, self.release]
        made = {name: digest(encode([shared, identity(name)])) for name in arms}
        return [
            Trial(task, seed, arm, digest(encode([task, content, seed, made[arm]]))[:32])
            for seed in self.seeds
            for task, content in self.tasks
            for arm in arms
        ]
