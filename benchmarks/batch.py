"""The rules panel's batch on one core, against only serialising, hashing and inserting its events.

The baseline uses the standard library, and one transaction. The batch is the whole command.
"""

import hashlib
import json
import sqlite3
import time
from contextlib import closing

from benchmarks.caseload import CASES, batch_command, ledgers
from benchmarks.figure import Figure, timed
from benchmarks.installation import installation


def store_only(path, runs):
    """Return the seconds that storing takes, without those of reading each run's events."""
    seconds = 0
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE events (hash, line)")
        for events in runs:
            began = time.perf_counter()
            lines = (json.dumps(it, sort_keys=True, separators=(",", ":")) for it in events)
            rows = [(hashlib.sha256(line).hexdigest(), line) for line in map(str.encode, lines)]
            database.executemany("INSERT INTO events VALUES (?, ?)", rows)
            seconds += time.perf_counter() - began
        began = time.perf_counter()
        database.commit()
    return seconds + time.perf_counter() - began


def figures():
    with installation("sqlite") as (court, _):
        ours = timed(batch_command(court, "--jobs", "1"))
        plain = store_only(court.settings.home / "plain.db", map(json.loads, ledgers(court)))
    meaning = f"the time of only storing the events ({ours:.1f} s, {plain:.1f} s)"
    yield Figure(f"Batch of {CASES:,} cases, one core", ours / plain, meaning, at_most=6)
