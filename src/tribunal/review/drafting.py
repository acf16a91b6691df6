"""From a researcher's paragraphs to a draft. Code writes the references, so none is invented."""

import re
from collections.abc import Iterator, Sequence

from tribunal.errors import InputError
from tribunal.hearing.replies import read_as
from tribunal.hearing.steps import Unreadable
from tribunal.intake.tree import parse_tree
from tribunal.review.literature.model import Source
from tribunal.review.paper import answers_in
from tribunal.review.records import Draft, Point, Written

SECTIONS = ("introduction", "method", "results", "limitations")
LENGTHS = {"title": (3, 500), "abstract": (20, 20_000), "body": (200, 2_000_000)}
MAX_QUESTION = 2_000
WORDS = range(100, 10_001)
"""How long a paper a researcher may be asked for."""
USUAL_WORDS = 900

_CITATION = re.compile(r"\[([1-9]\d{0,2}(?: ?[,;\u2013-] ?[1-9]\d{0,2})*)\]")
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
    return written


def compose(written: Written, sources: Sequence[Source]) -> Draft:
    blocks = [
        block for name in SECTIONS for block in (f"## {name.title()}", *getattr(written, name))
    ]
    cited = _cited(written)
    if entries := [f"[{n}] {entry(it)}" for n, it in enumerate(sources, 1) if n in cited]:
        blocks += ["## References", *entries]
    return Draft(" ".join(written.title.split()), written.abstract, "\n\n".join(blocks))


def changelog_of(written: Written) -> str:
    return "\n".join(f"- {it.point}: {' '.join(it.answer.split())}" for it in written.answers)


def faults(written: Written, sources: Sequence[Source], points: Sequence[Point]) -> Iterator[str]:
    """List what the researcher gets one chance to repair."""
    cited = _cited(written)
    if sources and not cited:
        yield "It cites no source. Cite, by number, each that bears on what it claims."
    for number in sorted(cited):
        if number > len(sources):
            yield f"It cites [{number}], and there is no such source."
    answers = answers_in(changelog_of(written))
    if missed := [point.id for point in points if point.id not in answers]:
        yield f"It does not answer {', '.join(missed)}."


def entry(source: Source) -> str:
    """Write a source as an entry of a reference list."""
    authors = ", ".join(source.authors[:3]) + (" et al." if len(source.authors) > 3 else "")
    lead = f"{authors} ({source.year})".strip() if source.year else authors
    pieces = [f"{piece.rstrip('.')}." for piece in (lead, source.title) if piece]
    # The address of a file in the user's own folder is nobody else's business.
    address = source.address if source.address.startswith(("https://", "http://")) else ""
    return " ".join(" ".join([*pieces, address]).split())


def _cited(written: Written) -> set[int]:
    text = "\n".join([written.abstract, *(p for name in SECTIONS for p in getattr(written, name))])
    cited: set[int] = set()
    for group in _CITATION.findall(text):
        for item in re.split("[,;]", group):
            ends = [int(number) for number in re.findall(r"\d+", item)]
            cited.update(range(ends[0], ends[-1] + 1))
    return cited
