"""One blind judgement as a procedure. Its ledger holds all that the judge saw, and no arm."""

from tribunal.errors import InputError
from tribunal.hearing.events import Data, RunFinished, RunStarted, vocabulary
from tribunal.hearing.replies import closed, read_as, text
from tribunal.hearing.steps import Ask, Call, Cancelled, Procedure, Script, Unreadable
from tribunal.intake.node import Node
from tribunal.ledger.seal import Openings
from tribunal.panel.seat import Prompt, Question
from tribunal.review.prompts import fenced
from tribunal.review.reading.rubrics import exact

JUDGE = "judge"
OVERALL = "overall"
KIND = "paper_graded"
LEAST, MOST = 1, 10
TRIES = 2


class Exhibit(Data, frozen=True):
    """All that a judge, a model or a person, is shown."""

    question: str
    sources: str
    paper: str


class Started(RunStarted, frozen=True, kw_only=True):
    exhibit: Exhibit
    charter: str
    task: str
    scripted: bool = False
    """A stand-in sat in place of the judge."""


class Grades(Data, frozen=True, kw_only=True):
    """The scores are decimals."""

    reasons: str = ""
    accuracy: str
    grounding: str
    completeness: str
    reasoning: str
    clarity: str
    overall: str


NAMES = Grades.__struct_fields__[1:]


def _read(reply: object) -> Grades:
    grades = read_as(Grades, reply)
    given = (Node(getattr(grades, name), "the reply", key=name) for name in NAMES)
    try:
        scores = {it.key: exact(it, LEAST, MOST) for it in given}
    except InputError as error:
        raise Unreadable(str(error)) from None
    return Grades(reasons=grades.reasons, **scores)


def _script(started: Started, openings: Openings) -> Script[None]:
    score = {"type": "integer", "minimum": LEAST, "maximum": MOST}
    schema = closed(reasons=text(900), **dict.fromkeys(NAMES, score))
    shown = (fenced(name, getattr(started.exhibit, name)) for name in Exhibit.__struct_fields__)
    prompt = Prompt(started.charter, "\n\n".join(shown), started.task)
    call = Call(JUDGE, Question("grades", prompt, lambda: schema), KIND, _read)
    try:
        for _ in range(TRIES):
            if (yield Ask([call], enough=bool)):
                yield _end("graded")
    except Cancelled:
        yield RunFinished(status="cancelled", outcome=None, final_answer="", stopped_by="cancelled")
    yield _end("failed")


def _end(outcome: str) -> RunFinished:
    return RunFinished(status="decided", outcome=outcome, final_answer="", stopped_by=outcome)


GRADING = Procedure("grading", 1, vocabulary(Started, RunFinished, replies={KIND: Grades}), _script)
