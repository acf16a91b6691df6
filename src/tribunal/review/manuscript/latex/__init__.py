"""LaTeX source. Nothing is run: a command is read only as far as it decides what is seen."""

from pathlib import Path, PurePath

from msgspec.structs import replace

from tribunal.review.manuscript.draft import Draft
from tribunal.review.manuscript.latex.bibtex import add_bibliography
from tribunal.review.manuscript.latex.document import Document
from tribunal.review.manuscript.latex.sources import Folder


def read_latex(text: str, name: str, root: Path | None) -> Draft:
    draft = Draft(name)
    folder = Folder(root, draft)
    document = Document(draft, folder)
    document.read(text)
    if not draft.references and (document.databases or draft.citations):
        compiled = f"{PurePath(name).stem}.bbl"
        complete = document.databases and all(folder.has(n, ".bib") for n in document.databases)
        if not complete and folder.has(compiled, ""):
            document.read_bibliography(compiled)
        if not draft.references and document.databases:
            add_bibliography(folder, document.databases, draft, document, document.embedded)
    if not draft.citations:  # The author typed the numbers by hand.
        draft.references = [
            replace(reference, label=str(number))
            for number, reference in enumerate(draft.references, 1)
        ]
    return draft
