"""Limiting how often each caller may ask."""

import math
import time

MOST_TRACKED = 10_000


class Rates:
    """A bucket for each key. It holds a minute's requests, and refills at an even pace."""

    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}

    def wait(self, key: str, per_minute: int) -> int:
        """Count a request and return 0, or return the seconds until one would be let through."""
        now = time.monotonic()
        full_at = max(self._full_at.get(key, now), now) + 60 / per_minute
        if (early := round(full_at - now - 60, 6)) > 0:
            return math.ceil(early)
        self._full_at.pop(key, None)
        self._full_at[key] = full_at
        if len(self._full_at) > MOST_TRACKED:
            del self._full_at[next(iter(self._full_at))]
        return 0
