"""Reading a store of many runs, against the same on 1,000, in SQLite and in PostgreSQL.

    python -m benchmarks.scale [RUNS [BACKEND...]]

Every run is real. Most are loans that code settles, under three packs and five owners. One in ten
is referred and then signed, and twenty have a full hearing: those are opened and exported.
Every page asked for is full at both sizes, or empty at both.
"""

import sys
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle

from msgspec import structs

from benchmarks.installation import scratch_installation
from tests.support.hearings import WRONG_DRAFT, decide, loan
from tribunal.actions.access.callers import OPERATOR
from tribunal.actions.cases.docket import Docket, list_docket
from tribunal.actions.cases.hearings import Terms, begin
from tribunal.actions.cases.intake import FiledCase, read_filed
from tribunal.actions.cases.interventions import Intervene, TooLate, intervene
from tribunal.actions.cases.seating import SeatedPanel
from tribunal.actions.cases.signoff import sign
from tribunal.actions.records.bundles import make_bundle
from tribunal.actions.records.stored import open_writer
from tribunal.actions.service.health import store_metrics
from tribunal.hearing.writer import MemoryJournal
from tribunal.panel.choice import PanelChoice
from tribunal.store.journal import Filing, open_runs
from tribunal.store.runs import find_run, list_runs

SMALL, PAGE, HEARINGS, REPEATS = 1000, 20, 20, 41
SIGNATURE = {"actor": "Dana", "role": "underwriter", "reason": "I saw the credit report."}


class Filer:
    """Settles cases in memory, and stores many in a transaction, as a batch does."""

    def __init__(self, installation):
        self.installation, self._due = installation, []
        self._pack, approved = read_filed(installation, loan())
        self._cases = {
            "approve": approved,
            "deny": read_filed(installation, loan(credit_score=500)).case,
            "refer": read_filed(installation, loan(credit_score=None)).case,
        }
        self._packs = {}

    def file(self, pack, case_id, outcome, owner=None):
        if pack not in self._packs:
            self._packs[pack] = structs.replace(self._pack, id=pack)
        filed = FiledCase(self._packs[pack], replace(self._cases[outcome], id=case_id))
        runtime, filing = self.installation.runtime, Filing("decide", pack, case_id, owner=owner)
        journal = MemoryJournal(runtime.new_run_id())
        journal.append = lambda commit: self._due.append((filing, commit))
        begin(runtime, SeatedPanel(PanelChoice("rules")), filed, Terms(), journal).save()
        assert self._due[-1][1].outcome == outcome
        return journal.run_id

    def store(self):
        with self.installation.database.writing() as connection:
            open_runs(connection, self._due)
        self._due = []


def fill(installation, size):
    """A few runs are rare in every way, and a few of those still wait."""
    heard, filer = [], Filer(installation)
    for stretch in range(HEARINGS):
        heard.append(decide(installation, loan(WRONG_DRAFT, id=f"heard-{stretch}")).run)
        rare = [filer.file("rare", f"rare-{stretch}-{n}", "refer", "rare") for n in range(2)]
        filer.file("rare", f"rare-{stretch}-2", "deny", "rare")
        referred = []
        for n in (n for n in range(6, size // HEARINGS) if n % 10 != 5):
            outcome = "refer" if n % 10 == 4 else "approve"
            run = filer.file(f"pack-{n % 3}", f"case-{stretch:02}-{n:05}", outcome, f"o{n % 5}")
            referred += [run] * (outcome == "refer")
        filer.store()
        for run in referred:
            sign(installation, run, outcome="approve", **SIGNATURE)
        for run in rare:
            with suppress(TooLate):
                intervene(
                    installation,
                    replace(OPERATOR, name="Dana"),
                    Intervene(run, "affirm", "So be it."),
                )
    if installation.database.shared:  # As autovacuum would have by now.
        with installation.database.writing() as connection:
            connection.exec_driver_sql("ANALYZE")
    return heard


def readings(installation, heard):
    each, page = cycle(heard), partial(list_runs, installation.database, limit=PAGE)
    filer = Filer(installation)

    def export_after_a_change():
        filer.file("pack-0", installation.runtime.random_hex(8), "approve")
        filer.store()
        make_bundle(installation, next(each))

    filters = {
        "newest": {},
        "a page in the middle": {"after": heard[HEARINGS // 2]},
        "usual procedure": {"procedure": "decide"},
        "rare procedure": {"procedure": "late_word"},
        "usual pack": {"subject": "pack-1"},
        "rare pack": {"subject": "rare", "procedure": "decide"},
        "usual owner": {"owner": "o1"},
        "rare owner": {"owner": "rare"},
        "usual outcome": {"outcome": "approve"},
        "rare outcome": {"outcome": "deny"},
        "usual status": {"statuses": ["decided"]},
        "absent status": {"statuses": ["cancelled"]},
        "two statuses": {"statuses": ["decided", "referred"]},
        "unfinished": {"statuses": ["running", "paused"], "procedure": "decide"},
        "one case": {"case_id": "heard-3", "subject": loan()["pack"], "procedure": "decide"},
        "one parent": {"parent": heard[3], "procedure": "signoff", "statuses": ["decided"]},
    }
    searches = {
        "most": "case-",
        "an old twentieth": "case-00-",
        "a few": "rare-",
        "one": "heard-7",
        "none": "z",
        "a run": heard[5][:12],
    }
    return {
        **{f"list: {name}": partial(page, **it) for name, it in filters.items()},
        **{f"search: {name}": partial(page, search=it) for name, it in searches.items()},
        "docket": partial(list_docket, installation, OPERATOR, Docket(limit=PAGE)),
        "docket of a pack": partial(list_docket, installation, OPERATOR, Docket("rare")),
        "open a run": lambda: open_writer(
            installation, find_run(installation.database, next(each))
        ),
        "export a bundle": lambda: make_bundle(installation, next(each)),
        "export and sign": export_after_a_change,
    }


def seconds(reading):
    start = time.perf_counter()
    reading()
    return time.perf_counter() - start


def compare(backend, size):
    with scratch_installation(backend) as (small, _), scratch_installation(backend) as (large, _):
        few, many = readings(small, fill(small, SMALL)), readings(large, fill(large, size))
        print(
            f"\n{backend}: best ms of {REPEATS} with {SMALL:,} runs, with {size:,}, and the ratio"
        )
        ratios = []
        for name in few:
            turns = [(seconds(few[name]), seconds(many[name])) for _ in range(REPEATS)]
            before, after = map(min, zip(*turns, strict=True))
            ratios.append(after / before)
            print(f"  {name:<28}{before * 1000:8.2f}{after * 1000:8.2f}{ratios[-1]:7.2f}")
        scrape = store_metrics(large).collect
        first, second = (seconds(lambda: list(scrape())) * 1000 for _ in range(2))
        print(f"The worst ratio is {max(ratios):.2f} (the target is 2)")
        print(f"Two scrapes of the metrics take {first:.0f} ms and {second:.0f} ms", flush=True)


def main(size="100000", *backends):
    for backend in backends or ("sqlite", "postgres"):
        compare(backend, int(size))


if __name__ == "__main__":
    main(*sys.argv[1:])
