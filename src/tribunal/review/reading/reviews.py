"""Reading a review, whether a model, a person or a file gives it. What is unreadable is no vote."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from tribunal.errors import InputError
from tribunal.intake.names import name_key
from tribunal.intake.node import Node
from tribunal.review.reading.rubrics import exact, read_decimal
from tribunal.review.records import Comment, FollowUp, Notes, Review, Severity
from tribunal.review.rubric import Rubric
from tribunal.review.tally import Recommendation, Vote

MAX_COMMENTS = 200
MAX_TEXT = 20_000
MIN_SUMMARY = 40

_REMARKS = ("summary", "comments", "follow_ups")
_GRADES = ("scores", "recommendation")


class Votes(NamedTuple):
    """The readable votes of a file, and why each of its other reviews is not one."""

    round: int
    votes: list[Vote]
    unreadable: list[str]


def read_votes(tree: Node, rubric: Rubric) -> Votes:
    """Read `{round, reviews: [{reviewer, lens, scores, recommendation}]}`."""
    given = _known(tree, ["round", "reviews"])
    round = read_decimal(given["round"], 1, 1000)
    if round % 1:
        raise given["round"].error("round must be a whole number.")
    votes, unreadable = [], []
    for item in given["reviews"].items():
        try:
            review = _known(item, ["reviewer", "lens", *_GRADES])
            lens = review["lens"].choice(rubric.lens_names)
            votes.append(Vote(review["reviewer"].text(), lens, *_grades(review, rubric)))
        except InputError as error:
            unreadable.append(str(error))
    return Votes(int(round), votes, unreadable)


def read_submission(tree: Node, rubric: Rubric) -> tuple[str | None, Review]:
    """Read a review from outside, and the lens that it names. A stray key is an error here."""
    given = tree.fields(_GRADES, ["lens", *_REMARKS])
    review = _review(given, rubric)
    if len(review.summary) < MIN_SUMMARY:
        raise tree.error(f"a review needs a summary of at least {MIN_SUMMARY} characters.")
    return given["lens"].choice(rubric.lens_names) if "lens" in given else None, review


def read_review(tree: Node, rubric: Rubric) -> Review:
    return _review(_known(tree, _GRADES, _REMARKS), rubric)


def read_notes(tree: Node) -> Notes:
    return Notes(*_remarks(_known(tree, ["summary"], _REMARKS[1:])))


def _review(given: dict[str, Node], rubric: Rubric) -> Review:
    scores, recommendation = _grades(given, rubric)
    return Review(scores, recommendation, *_remarks(given))


def _known(node: Node, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, Node]:
    """Return these fields, and pass over any others."""
    wanted = {name_key(name) for name in (*required, *optional)}
    kept = {key: item for key, item in node.mapping().items() if name_key(key) in wanted}
    return replace(node, value=kept).fields(required, optional)


def _grades(given: dict[str, Node], rubric: Rubric) -> tuple[tuple[str, ...], Recommendation]:
    scores, names = given["scores"], rubric.dimension_names
    if not isinstance(scores.value, list):
        by_name = _known(scores, names)
        items = [by_name[name] for name in names]
    elif len(items := scores.value) != len(names):
        raise scores.error(f"give {len(names)} scores, for {', '.join(names)}.")
    read = tuple(exact(item, 0, rubric.top_score) for item in items)
    return read, given["recommendation"].choice(get_args(Recommendation))


def _remarks(given: dict[str, Node]) -> tuple[str, tuple[Comment, ...], tuple[FollowUp, ...]]:
    summary, comments = _text(given.get("summary")), given.get("comments")
    if comments and isinstance(comments.value, str):  # Prose, which quotes nothing.
        summary, comments = f"{summary}\n\n{_text(comments)}".strip(), None
    return (
        summary,
        tuple(map(_comment, _items(comments))),
        tuple(map(_follow_up, _items(given.get("follow_ups")))),
    )


def _comment(node: Node) -> Comment:
    given = _known(node, ["severity", "text"], ["quotation", "quote"])
    quotation = _text(given.get("quotation") or given.get("quote"))
    return Comment(given["severity"].choice(get_args(Severity)), quotation, _text(given["text"]))


def _follow_up(node: Node) -> FollowUp:
    given = _known(node, ["point", "resolved"], ["quotation", "quote"])
    quotation = _text(given.get("quotation") or given.get("quote"))
    return FollowUp(given["point"].text().upper(), given["resolved"].flag(), quotation)


def _items(node: Node | None) -> list[Node]:
    if node and len(node.items()) > MAX_COMMENTS:
        raise node.error(f"more than the limit of {MAX_COMMENTS} {node.key}.")
    return node.items() if node else []


def _text(node: Node | None) -> str:
    if node is None or (isinstance(node.value, str) and not node.value.strip()):
        return ""
    if len(text := node.text()) > MAX_TEXT:
        raise node.error(f"{node.key} is longer than the limit of {MAX_TEXT:,} characters.")
    return text
