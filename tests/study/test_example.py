"""The manual gives the example study's result as its table of scores has it."""

import csv
from collections import defaultdict

from tests.support.needs import ROOT

COLUMNS = ("right", "wrong_final", "to_person", "calls", "tokens")


def test_the_manual_agrees_with_the_scores():
    arms = defaultdict(list)
    for row in csv.DictReader((ROOT / "examples/study/scores.csv").read_text().splitlines()):
        arms[row["arm"]].append(row)
    manual = (ROOT / "docs/reference/benchmarks.md").read_text()
    assert len(arms) == 3
    for arm, rows in arms.items():
        totals = (f"{sum(int(row[name]) for row in rows):,}" for name in COLUMNS)
        assert f"| `{arm}` | {len(rows)} | {' | '.join(totals)} |" in manual
