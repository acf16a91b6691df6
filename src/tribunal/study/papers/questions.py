"""The research questions of a paper study."""

from pathlib import Path

from tribunal.intake.names import shown
from tribunal.intake.tree import Node, read_tree
from tribunal.ledger.canonical import digest
from tribunal.review.reading.drafts import MAX_QUESTION
from tribunal.study.protocol import prose

SHIPPED = "questions"


def read_questions(node: Node, folder: Path) -> dict[str, str]:
    """Read the shipped set's name, a file's, a list of questions, or `name: question` pairs."""
    if isinstance(node.value, str):
        name = node.text()
        own = folder / Path(name).expanduser()
        if name != SHIPPED and (len(name) > 250 or not own.is_file()):
            raise node.error(
                f"there is no file {shown(name)} beside the protocol. Write `{SHIPPED}` for those "
                "that come with Tribunal, name a YAML or JSON file, or list questions here."
            )
        node = read_tree(Path(__file__).with_name("questions.yaml") if name == SHIPPED else own)
        if isinstance(node.value, str):
            raise node.error("start each question with '- ', or with a name and a colon.")
    given = node.mapping().items() if isinstance(node.value, dict) else []
    questions: dict[str, str] = {}
    for name, item in given or [("", item) for item in node.items()]:
        question = prose(item)
        if not 5 <= len(question) <= MAX_QUESTION:
            raise item.error(f"a question has from 5 to {MAX_QUESTION:,} characters.")
        if question in questions.values():
            raise item.error("this question is given twice. For more runs of it, add seeds.")
        # A name taken from the text stays the same when the list is edited around it.
        questions[name or f"q-{digest(question.encode())[:8]}"] = question
    return questions
