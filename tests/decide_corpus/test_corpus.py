"""The clerk against two corpora of ballots, sent over HTTP into real hearings.

The clerk was tuned on `first`. `second` was written afterwards, without sight of the clerk's code.
The ballots and their labels are model-written and model-labelled. Run with `-s` to list each
correct ballot that is faulted or flagged, and each wrong one that gets through.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.decide_corpus.corpus import hear_all
from tribunal.decide.events import BallotsReturned, DecisionOpened, SlateFormed
from tribunal.decide.pack import SEATS

IN_PROSE = {"figure in prose", "draft's figure adopted", "prose announces another outcome"}


@dataclass
class Finding:
    """What the clerk said of one ballot."""

    hearing: str
    entry: dict
    faults: list[str]
    flags: list[str]

    def __str__(self):
        label = self.entry.get("fault", "correct")
        said = "".join(f"\n    clerk: {reason}" for reason in self.faults or self.flags)
        return f"{self.hearing} [{label}] {self.entry['text']!r}{said}"


def findings_in(hearing, entries):
    payloads = [entry.payload for entry in entries]
    opened = [at for at, it in enumerate(payloads) if isinstance(it, DecisionOpened)]
    assert len(opened) > hearing.span, f"{hearing.name} never reached its span"
    span = payloads[opened[hearing.span] :]
    slate = next((it for it in span if isinstance(it, SlateFormed)), None)
    assert slate, f"the ballots of {hearing.name} were never checked"
    returned = [it for it in span[: span.index(slate)] if isinstance(it, BallotsReturned)]
    faults = {it.seat_id: it.faults for event in returned for it in event.returned}
    flags = {seat: it.flags for it in slate.candidates for seat in it.backers}
    for seat, entry in zip(SEATS, hearing.entries, strict=False):
        assert seat in faults or seat in flags, f"a ballot of {hearing.name} was not read"
        reasons = [f"{fault.code}: {fault.detail}" for fault in faults.get(seat, ())]
        yield Finding(hearing.name, entry, reasons, list(flags.get(seat, ())))


@pytest.mark.parametrize("corpus", ["first", "second"])
def test_the_clerk_spares_correct_ballots_and_faults_wrong_ones(court, corpus):
    held = asyncio.run(hear_all(court, corpus))
    findings = [it for hearing, sitting in held for it in findings_in(hearing, sitting.entries)]
    correct = [it for it in findings if "fault" not in it.entry]
    wrong = [it for it in findings if "fault" in it.entry]
    faulted = [it for it in correct if it.faults]
    flagged = [it for it in correct if it.flags and not it.faults]
    missed = [it for it in wrong if not it.faults]
    for title, some, whole in (
        ("Correct, and faulted", faulted, correct),
        ("Correct, and only flagged", flagged, correct),
        ("Wrong, and missed", missed, wrong),
    ):
        print(f"\n== {title}: {len(some)} of {len(whole)}", *some, sep="\n")
    print("\nWrong ballots by fault:", dict(Counter(it.entry["fault"] for it in wrong)))

    assert len({it.entry["text"] for it in correct}) >= 200
    assert len(wrong) >= 50
    assert len(faulted) < 0.02 * len(correct)
    # The clerk reads prose only where it can be sure, so it misses some faults there alone.
    assert {it.entry["fault"] for it in missed} <= IN_PROSE
    assert len(missed) <= 0.25 * len(wrong)
