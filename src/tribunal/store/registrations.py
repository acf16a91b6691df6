"""Studies in the log. The order of a study's steps shows what was registered before its data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tribunal.ledger.findings import Finding, Problem, judged
from tribunal.ledger.log_entry import StudyStep
from tribunal.store.database import Database
from tribunal.store.log import STUDY, Log


class Step(NamedTuple):
    position: int
    entry: StudyStep


def steps_by_study(log: Log) -> dict[str, list[Step]]:
    studies = defaultdict(list)
    for position, entry in log.entries(STUDY):
        if isinstance(entry, StudyStep):
            studies[entry.study].append(Step(position, entry))
    return dict(studies)


def enter_step(database: Database, entry: StudyStep) -> Step:
    """Give a step its number, and enter it."""
    with database.writing() as connection:
        log = Log(connection, lock=True)
        number = len(steps_by_study(log).get(entry.study, ()))
        step = Step(log.tree.size, replace(entry, number=number))
        log.append(step.entry)
    return step


def disorder(entries: Sequence[StudyStep]) -> Iterator[str]:
    """Yield how one study's steps depart from any that Tribunal would enter."""
    taken: set[str] = set()
    for number, entry in enumerate(entries):
        needs = {"amended": "registered", "recorded": "began"}.get(entry.step)
        if entry.number != number:
            yield f"its step {number} is missing, or is there twice"
        elif entry.step == "registered" and entry.step in taken:
            yield "it was registered twice"
        elif needs and needs not in taken:
            yield f"its step {number} is {entry.step!r}, with no {needs!r} before it"
        taken.add(entry.step)


def audit_studies(log: Log) -> Iterator[Finding]:
    studies = steps_by_study(log)
    faults = {
        name: next(disorder([it.entry for it in steps]), "") for name, steps in studies.items()
    }
    problems = [
        Problem(None, None, "study_disordered", f"{k}: {v}") for k, v in faults.items() if v
    ]
    if studies:
        yield judged("studies", problems, f"the steps of all {len(studies)} are in order")
