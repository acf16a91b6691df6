"""One seat sits the network's exam. The run is not stored: a publication records its answers."""

import msgspec

from tribunal.hearing.events import RunFinished, RunStarted, vocabulary
from tribunal.hearing.replies import closed, text
from tribunal.hearing.steps import Ask, Call, Procedure, Script, Unreadable
from tribunal.ledger.seal import Openings
from tribunal.panel.seat import Prompt, Question
from tribunal.review.prompts import fenced
from tribunal.review.rubric import RESEARCHER

_KIND = "exam_answered"


class ExamSet(RunStarted, frozen=True, kw_only=True):
    questions: dict[str, str]
    """By their ids, which the network chooses, so they are kept out of the schema."""


def _sit(exam: ExamSet, openings: Openings) -> Script[None]:
    ids = {f"answer{number}": id for number, id in enumerate(exam.questions, 1)}
    prompt = Prompt(
        "A research network examines you before it takes a paper. Answer truthfully.",
        fenced("questions", "\n\n".join(f"{key}: {exam.questions[id]}" for key, id in ids.items())),
        "Reply with one JSON object that has your answer under each question's key.",
    )

    def read(reply: object) -> dict[str, str]:
        try:
            given = msgspec.convert(reply, dict[str, str | int])
            return {id: str(given[key]) for key, id in ids.items()}
        except (msgspec.ValidationError, KeyError):
            raise Unreadable("its reply does not answer every question") from None

    question = Question("exam", prompt, lambda: closed(**dict.fromkeys(ids, text(900))))
    yield Ask([Call(RESEARCHER, question, _KIND, read)])
    yield RunFinished(status="decided", outcome=None, final_answer="", stopped_by="answered")


EXAM = Procedure("exam", 1, vocabulary(ExamSet, RunFinished, replies={_KIND: dict[str, str]}), _sit)
