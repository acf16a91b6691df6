"""A reference list. Every detail that is read out of an entry stands in it."""

from urllib.parse import unquote

from tests.manuscripts.test_references import ENTRIES, TITLE
from tribunal.errors import InputError
from tribunal.review.manuscript import manuscript_from_markdown
from tribunal.review.manuscript.entries import parse_entry
from tribunal.review.manuscript.reference_list import split_entries


def seeds():
    entries = [entry.format(TITLE) for entry in ENTRIES]
    named = f"{entries[0]} https://doi.org/10.1000/a(1)b. arXiv:1901.00001v2"
    return [
        it.encode() for it in (*entries, named, "\n".join(entries[:3]), "\n".join(entries[5:9]))
    ]


def check(data):
    text = data.decode(errors="replace")
    lines = text.split("\n")
    pieces = [piece for _, piece in split_entries(lines)]
    assert " ".join(pieces) == " ".join(lines)
    for piece in pieces:
        entry = parse_entry(piece, "line 1")
        assert all(it in piece for it in (entry.title, entry.year, entry.label, *entry.authors))
        assert entry.doi in unquote(piece).lower()
    paper = f"As Ames (2019) and [1-2] show.\n\n## References\n\n{text}"
    try:
        return bool(manuscript_from_markdown(paper, "paper.md").references)
    except InputError:
        return False
