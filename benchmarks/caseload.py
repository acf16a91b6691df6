"""A table decided by the rules panel, with every ledger then verified.

    python -m benchmarks.caseload TABLE.csv PACK [--scale N] [OPTIONS OF tribunal batch]

Time is given against the cost of only hashing and storing the same events, in the same run.
`--jobs 1` gives that for one core. `--scale N` also decides N copies of the table, with fresh ids,
and gives their time and memory against the first's. Memory is the most that the command and its
children held together, which is read from Linux's /proc.
"""

import argparse
import csv
import hashlib
import json
import os
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tribunal.actions.court import Court
from tribunal.actions.export import export_ledger
from tribunal.actions.records import recent_runs
from tribunal.actions.verify import verify_bytes
from tribunal.settings import load_settings


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.cpu:.1f} s of CPU, {self.megabytes:.0f} MB of memory"


def store_only(database, events):
    """Serialise, hash and insert one run's events, with the standard library, in one commit."""
    lines = [json.dumps(event, sort_keys=True, separators=(",", ":")).encode() for event in events]
    with database:
        rows = [(hashlib.sha256(line).hexdigest(), line) for line in lines]
        database.executemany("INSERT INTO events VALUES (?, ?)", rows)


def resident(pid):
    """Return the bytes that a process and its descendants hold."""
    total = 0
    with suppress(OSError):  # It may have just ended.
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(resident, children.read_text().split()))
    return total


def children_cpu():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def decide(table, pack, options, home):
    command = [sys.executable, "-m", "tribunal", "batch", table, "--pack", pack, *options]
    command += ["--out", home / "results.csv"]
    start, cpu, most = time.perf_counter(), children_cpu(), 0
    with subprocess.Popen(command, env=os.environ | {"TRIBUNAL_HOME": str(home)}) as running:
        while running.poll() is None:
            most = max(most, resident(running.pid))
            time.sleep(0.05)
    if running.returncode:
        sys.exit(f"The batch exited {running.returncode}.")
    return Cost(time.perf_counter() - start, children_cpu() - cpu, most / 1e6)


def check(home, cost):
    stored = (home / "tribunal.db").stat().st_size
    sizes, verified, seconds, cpu = [], 0, 0, 0
    with Court(load_settings(home)) as court, closing(sqlite3.connect(home / "b.db")) as plain:
        plain.executescript("PRAGMA journal_mode = WAL; CREATE TABLE events (hash, line)")
        for run in recent_runs(court, limit=None):
            ledger = export_ledger(court, run.id)
            sizes.append(len(ledger))
            verified += verify_bytes(ledger, run.head).ok
            events, start, start_cpu = json.loads(ledger), time.perf_counter(), time.process_time()
            store_only(plain, events)
            seconds += time.perf_counter() - start
            cpu += time.process_time() - start_cpu
    print(f"\n{verified:,} of {len(sizes):,} ledgers verify; the largest is {max(sizes):,} bytes")
    print(f"{cost}; the store is {stored / 1e6:.0f} MB")
    print(f"{cost.seconds / seconds:.1f} times the time of only storing the events", end=", ")
    print(f"and {cost.cpu / cpu:.1f} times the CPU")


def multiply(table, times, path):
    with open(table, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(row | {"id": f"{n}-{row['id']}"} for n in range(times) for row in rows)
    return len(rows) * times


def main():
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("table")
    parser.add_argument("pack")
    parser.add_argument("--scale", type=int)
    given, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        small = decide(given.table, given.pack, options, Path(folder))
        check(Path(folder), small)
    if given.scale:
        with tempfile.TemporaryDirectory() as folder:
            rows = multiply(given.table, given.scale, table := Path(folder) / "table.csv")
            large = decide(table, given.pack, options, Path(folder))
        ratios = [f"{it / base:.2f}" for it, base in zip(large, small, strict=True)]
        print(f"\n{rows:,} rows: {large}")
        print("That is {} times the time, {} the CPU and {} the memory".format(*ratios))


if __name__ == "__main__":
    main()
