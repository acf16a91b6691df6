"""What code reads in a document stands there, and what it masks can be put back."""

from functools import cache

from fuzz import ROOT
from fuzz.harnesses.case import MIXED
from tribunal.decide.files.case_file import Exhibit, Submission, unsealed
from tribunal.decide.files.library import BUILT_IN, PackFile
from tribunal.decide.reading.spots import labelled, spots, strays
from tribunal.hearing.writer import Runtime
from tribunal.intake.text import plain
from tribunal.values.kinds import value_of

TEXTS = (
    "Name: Avery Example   Race: Black   SSN 078-05-1120\nMonthly income: $6,400.50 (USD)\n"
    "FICO Score 8: 701 | LTV 82% | Monthly debt (1.200,00 €) per week\nSex: [x] F [ ] M",
    "Filed\tBorn\tDeposit\n03/04/2026\tMarch 25th, 1990\t1 200\nLanded 2026-03-04 7:30 pm +01:00\n"
    "Plan: ☒ gold ☐ silver. IBAN GB82 WEST 1234 5698 7654 32, tel. 800-555-0100, $2.5 million",
)


@cache
def packs():
    return [PackFile(it).pack for it in (BUILT_IN / "lending-adverse-action.yaml", MIXED)]


def seeds():
    return [*map(str.encode, TEXTS), (ROOT / "examples/paystub.txt").read_bytes()]


def check(data):
    text, found = plain(data.decode(errors="replace")), False
    for pack in packs():
        for fact in (it for it in pack.facts if not it.protected and it.kind != "list"):
            strays(text, fact, pack)
            for spot in (*spots(text, fact, pack), *labelled(text, fact, pack)):
                assert 0 <= spot.start < spot.end <= len(text)
                found |= bool([value_of(it, fact.kind) for it in spot.values])
    exhibit, pack = Exhibit("form", text, text[:40]), packs()[0]
    filed = Submission(
        id="a", facts={"race": "Black"}, documents=(exhibit,), particulars={"recipient": "Avery"}
    )
    (again,) = unsealed(*filed.sealed(pack, Runtime().seal)).documents
    assert (again.text, again.title) == (exhibit.text, exhibit.title)
    return found
