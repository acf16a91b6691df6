"""Reading a draft and its changelog, from an author's Markdown or a researcher's reply."""

import re

from msgspec.structs import replace

from tribunal.errors import InputError
from tribunal.hearing.replies import read_as
from tribunal.hearing.steps import Unreadable
from tribunal.intake.tree import parse_tree
from tribunal.review.drafting import compose
from tribunal.review.records import Answer, Draft, Written

LENGTHS = {"title": (3, 500), "abstract": (20, 20_000), "body": (200, 2_000_000)}
MAX_QUESTION = 2_000
WORDS = range(100, 10_001)
"""How long a paper a researcher may be asked for."""
USUAL_WORDS = 900
_FRONT_MATTER = re.compile(r"\s*---[ \t]*(\n.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_HEADED = {
    "title": (
        re.compile(r"\A\s*(?:#[^\S\n]+|(?=.*\n=+\n))(\S.*)(?:\n=+$)?", re.M),
        "on the first line, after '# '",
    ),
    "abstract": (
        re.compile(r"^#+[^\S\n]+\W{0,2}abstract\W{0,3}$(.*?)(?=^#|\Z)", re.I | re.M | re.S),
        "under the heading '## Abstract'",
    ),
}
_ANSWER = re.compile(
    r"^[\W\d]{0,8}(P\d+(?:(?:, ?| and )P\d+)*)\b[*_]*[ :.)\u2013\u2014-]*(.*)", re.I
)


def misfit(draft: Draft) -> str | None:
    """Say why this is too little or too much to be a draft, if it is."""
    for name, (least, most) in LENGTHS.items():
        if not least <= (length := len(getattr(draft, name))) <= most:
            return f"the {name} has {length:,} characters, and needs from {least} to {most:,}"
    return None


def draft_from_markdown(text: str, name: str) -> Draft:
    """Take the title and the abstract from a paper's front matter, or else from its headings."""
    given: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = parse_tree(front[1], name).mapping().items()
        given = {key.lower(): it.text() for key, it in fields if key.lower() in _HEADED}
        text = text[front.end() :]
    for field, (pattern, heading) in _HEADED.items():
        if field not in given:
            found = pattern.search(text)
            if found is None:
                raise InputError(f"{name}: there is no {field}. Write it {heading}.")
            given[field], text = found[1].strip(), text[: found.start()] + text[found.end() :]
    return Draft(given["title"], given["abstract"], text.strip())


def read_written(reply: object) -> Written:
    written = read_as(Written, reply)
    if fault := misfit(compose(written, ())):
        raise Unreadable(fault)
    lines = (f"{it.point}: {' '.join(it.answer.split())}" for it in written.answers)
    return replace(written, answers=tuple(it for line in lines for it in answers_in(line)))


def answers_in(changelog: str) -> tuple[Answer, ...]:
    """Find the answers in a changelog: each runs from a line that opens with a point's id."""
    blocks: list[tuple[list[str], list[str]]] = []
    for line in changelog.splitlines():
        if opening := _ANSWER.match(line):
            blocks.append((re.findall(r"P\d+", opening[1].upper()), [opening[2]]))
        elif blocks:
            blocks[-1][1].append(line)
    answers = ((ids, " ".join(" ".join(lines).split())) for ids, lines in blocks)
    last = {id: answer for ids, answer in answers for id in ids if answer}
    return tuple(Answer(id, answer) for id, answer in last.items())
