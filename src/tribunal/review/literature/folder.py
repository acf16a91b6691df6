"""Searching a folder of the user's own papers. Nothing leaves the machine."""

from itertools import islice
from pathlib import Path

from tribunal.errors import InputError
from tribunal.review.literature.model import Search, Source
from tribunal.review.literature.ranking import rank
from tribunal.review.manuscript import SUFFIXES, read_manuscript
from tribunal.review.manuscript.model import Manuscript

MAX_PAPERS = 500
_EXCERPT_CHARACTERS = 1500


def search_folder(folder: Path, query: str, limit: int) -> Search:
    """Rank the papers in a folder and below it. One that cannot be read is named and skipped."""
    read: list[tuple[str, Manuscript]] = []
    unreadable = []
    for path in papers_in(folder):
        try:
            read.append((path.relative_to(folder).as_posix(), read_manuscript(path)))
        except InputError as error:
            unreadable.append(str(error))
    best = rank(query, [" ".join([paper.title, *_prose(paper)]) for _, paper in read])
    return Search(tuple(_source(*read[index], query) for index in best[:limit]), tuple(unreadable))


def papers_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the folder that holds your papers.")
    papers = (path for path in folder.rglob("*") if _is_paper(path, folder))
    paths = sorted(islice(papers, MAX_PAPERS + 1))
    if len(paths) > MAX_PAPERS:
        raise InputError(f"{folder} holds over {MAX_PAPERS} papers. Give a smaller folder.")
    return paths


def _is_paper(path: Path, folder: Path) -> bool:
    # Names that start so belong to version control and to Word's lock files.
    private = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    return path.suffix.lower() in SUFFIXES and not private and path.is_file()


def _prose(paper: Manuscript) -> list[str]:
    return [p.text for p in paper.passages if p.role != "reference" and p.text != paper.title]


def _source(name: str, paper: Manuscript, query: str) -> Source:
    passages = _prose(paper)
    chosen = sorted(rank(query, passages)[:3]) or range(min(3, len(passages)))
    excerpt = " … ".join(passages[index] for index in chosen)
    if len(excerpt) > _EXCERPT_CHARACTERS:
        excerpt = excerpt[:_EXCERPT_CHARACTERS] + "…"
    return Source(
        id=f"file:{name}", title=paper.title, excerpt=excerpt, address=name, origin="folder"
    )
