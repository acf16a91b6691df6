"""Printing a case: its facts, the working of each figure, its grounds and its documents."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from tribunal.cli.cases.telling import section
from tribunal.decide.case import FactReading
from tribunal.decide.explanation import ShownFact, ShownGround, explain
from tribunal.decide.finding.telling import ShownReading, shown_reading
from tribunal.decide.working import FigureStep, ShownValue, briefly
from tribunal.decide.worksheet import Worksheet, listed

MAX_EXHIBIT = 1000
"""Characters of a document that are printed. The record's page has the whole of it."""


def tell_case(sheet: Worksheet, whole: Mapping[str, str] = {}) -> None:
    """Print what a person needs in order to sign. `whole` has any documents that are unmasked."""
    it = explain(sheet)
    parts = {
        "Facts": {one.name: _lines(_fact(one)) for one in it.facts if one.state != "absent"},
        "Still needed": {"ask for": listed(list(it.needed))} if it.needed else {},
        "Parameters": {one.name: _noted(one) for one in it.parameters},
        "Figures": {one.name: _lines(_step(one)) for one in it.figures},
        "Grounds": {one.name: _lines(_ground(one)) for one in it.grounds},
        "Exhibits": {
            one.id: "confidential"
            if one.seal
            else whole.get(one.id) or textwrap.shorten(one.text[:5000], MAX_EXHIBIT)
            for one in sheet.case.documents
        },
    }
    for title, rows in parts.items():
        section(title, rows)


def tell_candidates(sheet: Worksheet, found: Mapping[str, list[FactReading]]) -> None:
    """Print the values that a person can choose among, for each question."""
    filed = {it.id for it in sheet.case.facts} - set(sheet.case.found)
    rows = {}
    for name, readings in found.items():
        offers = [f"- {candidate_line(shown_reading(sheet, it))}" for it in readings]
        own = f"The case gives {briefly(sheet, name)}." if name in filed else ""
        rows[name] = _lines([own, *(offers or ["Code sees no value for it in any document."])])
    section("Candidates", rows)


def candidate_line(it: ShownReading) -> str:
    places = (
        f"in {one.title}: \u201c{one.before}{one.words}{one.after}\u201d" for one in it.excerpts[:1]
    )
    return ", ".join([it.value, it.backing, *places])


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))


def _noted(it: ShownValue | ShownFact) -> str:
    return f"{it.value} ({it.note.removesuffix('.')})" if it.note else it.value


def _inputs(inputs: Iterable[ShownValue]) -> Iterator[str]:
    return (f"- {it.label}: {_noted(it)}" for it in inputs)


def _fact(fact: ShownFact) -> Iterator[str]:
    yield _noted(fact)
    for number, item in enumerate(fact.items, 1):
        yield f"{number}. {', '.join(f'{it.label} {_noted(it)}' for it in item)}"


def _step(step: FigureStep) -> Iterator[str]:
    yield f"{step.value} = {step.how}" if step.how else f"{step.label}: {step.value}"
    yield from (step.note, *_inputs(step.inputs))
    for item in step.items:
        yield from _step(item)


def _ground(it: ShownGround) -> Iterator[str]:
    yield from (f"{it.standing}. {it.rule}", it.judgement, it.note, *_inputs(it.inputs))
