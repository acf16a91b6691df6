"""The Schulze method: who wins when voters rank the candidates."""

from collections.abc import Iterable, Sequence


def schulze_winners(keys: Sequence[str], rankings: Iterable[Sequence[str]]) -> list[str]:
    """Return the candidates whom nobody beats, in the order given. There is always at least one.

    A voter prefers whatever it ranked to whatever it left out. A path is as strong as its narrowest
    victory, and one candidate beats another if its strongest path is stronger than the one back.
    """
    if len(keys) < 2:
        return list(keys)
    prefer = {a: dict.fromkeys(keys, 0) for a in keys}
    for ranking in rankings:
        below = set(keys)
        for a in ranking:
            if a in below:
                below.remove(a)
                for b in below:
                    prefer[a][b] += 1
    path = {a: {b: prefer[a][b] * (prefer[a][b] > prefer[b][a]) for b in keys} for a in keys}
    for via in keys:
        onward = path[via]
        for row in path.values():
            if first := row[via]:
                for b, second in onward.items():
                    if first > row[b] < second:
                        row[b] = min(first, second)
    return [a for a in keys if all(path[a][b] >= path[b][a] for b in keys)]
