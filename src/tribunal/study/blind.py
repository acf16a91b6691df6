"""Blinding: items are shuffled and renamed, some are shown twice, and the key is kept apart."""

import math
import random
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tribunal.study.folder import Folder, load, save


class Shown(Struct, frozen=True, forbid_unknown_fields=True):
    """One place in a blind order."""

    code: str
    item: str
    repeat: bool
    """It is the item's second showing, which counts only for test-retest reliability."""


class Key(Struct, frozen=True, forbid_unknown_fields=True):
    """What the codes of one blind order stand for. Every code starts with `id`."""

    format: Literal[1]
    id: str
    shown: tuple[Shown, ...]


def blind(items: Sequence[str], repeats: float, seed: str | None = None) -> Key:
    """Put items, such as the keys of trials, in an order that a rater cannot work out.

    `repeats` is the share of them that is shown again. One `seed` always gives one order.
    """
    lot = random.Random(seed or secrets.token_hex(16))
    name = "".join(lot.choices("BCDFGHJKLMNPQRSTVWXZ", k=5))  # No spreadsheet reads it as a date.
    order = lot.sample(list(items), len(items))
    for item in lot.sample(order, math.ceil(round(len(order) * repeats, 9))):
        first = order.index(item)
        apart = [at for at in range(len(order) + 1) if at not in (first, first + 1)]
        order.insert(lot.choice(apart or [first]), item)
    seen: set[str] = set()
    shown = []
    for number, item in enumerate(order, 1):
        shown.append(Shown(f"{name}-{number:04}", item, item in seen))
        seen.add(item)
    return Key(1, name, tuple(shown))


def keep_key(folder: Folder, key: Key) -> Path:
    save(path := folder.path / "keys" / f"{key.id}.json", key)
    return path


def kept_keys(folder: Folder) -> list[Key]:
    return [load(path, Key) for path in sorted(folder.path.glob("keys/*.json"))]
