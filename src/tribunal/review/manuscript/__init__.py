"""Reading a manuscript: PDF, LaTeX, DOCX or Markdown.

The recorded types are in `model`. A reader loads only when a file needs it.
"""

from pathlib import Path, PurePath

from tribunal.errors import InputError
from tribunal.intake.text import MAX_TEXT_BYTES, MB, OLD_OFFICE, ZIP, decode, read_bytes, too_big
from tribunal.review.manuscript.model import Citation, Hidden, Manuscript, Passage, Reference

__all__ = [
    "SUFFIXES",
    "Citation",
    "Hidden",
    "Manuscript",
    "Passage",
    "Reference",
    "manuscript_from_markdown",
    "parse_manuscript",
    "read_manuscript",
]

SUFFIXES = frozenset({".pdf", ".tex", ".ltx", ".docx", ".md", ".markdown", ".qmd", ".rmd", ".txt"})
MAX_FILE_BYTES = 100 * MB


def read_manuscript(path: str | Path) -> Manuscript:
    """Read a manuscript whole, or raise an `InputError` that says why it cannot be read."""
    path = Path(path)
    return parse_manuscript(read_bytes(path, limit=MAX_FILE_BYTES), path.name, path.parent)


def parse_manuscript(data: bytes, name: str, folder: Path | None = None) -> Manuscript:
    """Read a file's content. It may include other files only from within `folder`."""
    suffix = PurePath(name).suffix.lower()
    if data.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from tribunal.review.manuscript.pdf import read_pdf

        return read_pdf(data, name).finish()
    if data.startswith(ZIP):
        from tribunal.review.manuscript.docx import read_docx

        return read_docx(data, name).finish()
    if data.startswith((OLD_OFFICE, b"{\\rtf")):
        raise InputError(
            f"{name}: this is a .doc, .rtf or password-protected Word file. "
            "Save it as .docx without a password, or as PDF."
        )
    if suffix in (".pdf", ".docx"):
        kind = suffix[1:].upper()
        raise InputError(f"{name}: this is not a {kind}, despite its name. Export it again.")
    if len(data) > MAX_TEXT_BYTES:
        raise too_big(name, MAX_TEXT_BYTES)
    text = decode(data, name)
    if suffix in (".tex", ".ltx") or (suffix not in SUFFIXES and "\\begin{document}" in text):
        from tribunal.review.manuscript.latex import read_latex

        return read_latex(text, name, folder).finish()
    if suffix and suffix not in SUFFIXES:
        raise InputError(f"{name}: a manuscript must be PDF, LaTeX, DOCX or Markdown.")
    from tribunal.review.manuscript.markdown import read_markdown

    return read_markdown(text, name, folder).finish()


def manuscript_from_markdown(text: str, name: str) -> Manuscript:
    """Read Markdown that is in no file. It can therefore reach no file either."""
    from tribunal.review.manuscript.markdown import read_markdown

    return read_markdown(text, name, None).finish()
