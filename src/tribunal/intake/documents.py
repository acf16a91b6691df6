"""The text of a document and of all that is attached to it. Nothing is left out in silence."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from tribunal.errors import InputError
from tribunal.extras import has_extra, require_extra
from tribunal.intake.names import shown
from tribunal.intake.pictures import SMALL_LEFT_OUT, is_logo
from tribunal.intake.rows_as_text import rows_as_text
from tribunal.intake.text import (
    MB,
    NOT_READ,
    OLD_OFFICE,
    ZIP,
    Enclosed,
    decode,
    plain,
    read_bytes,
    too_big,
)

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_DOCUMENT_BYTES = 50 * MB
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_DOCUMENTS = 50
MAX_SCANNED_PAGES = 50
MAX_ENCLOSURE = 5

_PDF = re.compile(rb"(?:\A|[\r\n])(?:\xef\xbb\xbf)?[ \t]*%PDF-[0-9]")
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF....WEBP", re.DOTALL)
_OTHER_PICTURE = re.compile(rb"....ftyp(?:hei[cfx]|mif1|avif)|BM....\0\0\0\0", re.DOTALL)
_KINDS = {".pdf": "PDF", ".docx": "Word file"}


class NoText(InputError):
    """A picture in which nothing is written."""


class Text(NamedTuple):
    """A document, read."""

    name: str
    """That of its file."""
    text: str
    scanned: bool = False
    """Whether any of the text was recognised in a picture, and so may be misread."""


def read_file(path: str | Path) -> list[Text]:
    return texts_in(read_bytes(path, limit=MAX_DOCUMENT_BYTES), str(path))


def texts_in(data: bytes, name: str, before_ocr: Callable[[], None] = lambda: None) -> list[Text]:
    """Return a file's own text, and then that of each attachment. Its content tells its kind."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise too_big(name, MAX_DOCUMENT_BYTES)
    return list(_Reader(name, before_ocr).read(data, name, name, 0))


class _Reader:
    """Reads one file, within limits that its attachments share."""

    def __init__(self, name: str, before_ocr: Callable[[], None]) -> None:
        self._name, self._before_ocr = name, before_ocr
        self._documents = self._pages = 0
        self._scanned = False

    def read(self, data: bytes, name: str, place: str, depth: int) -> Iterator[Text]:
        self._documents, self._scanned = self._documents + 1, False
        if self._documents > MAX_DOCUMENTS or depth > MAX_ENCLOSURE:
            raise InputError(
                f"{self._name}: the limit is {MAX_DOCUMENTS} documents, attached at most "
                f"{MAX_ENCLOSURE} deep. Save those that bear on the case as files of their own."
            )
        text, enclosed = self._open(data, name, place)
        pictures = [it for it in enclosed if it.inline]
        text = "\n\n".join([text, *self._among_text(pictures, place, alone=not text.strip())])
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"{place}: more than the limit of {MAX_DOCUMENT_CHARACTERS:,} characters. "
                "Keep the part that bears on the case."
            )
        text = "\n".join(line.rstrip() for line in plain(text).split("\n")).strip("\n")
        if not text:
            raise InputError(f"{place}: the document is empty. Add its text, or leave it out.")
        yield Text(name, text, self._scanned)
        for it in enclosed:
            if not it.inline:
                own = " ".join(plain(it.name).replace("\\", "/").rpartition("/")[2].split())[-200:]
                yield from self.read(it.data, own, f"{place}, attachment {shown(own)}", depth + 1)

    def _open(self, data: bytes, name: str, place: str) -> tuple[str, list[Enclosed]]:
        suffix = PurePosixPath(name).suffix.lower()
        if _PDF.search(data[:1024]) and (data.startswith(b"%PDF-") or b"%%EOF" in data[-1024:]):
            from tribunal.intake.pdf import read_pdf

            pdf = read_pdf(
                data, place, MAX_DOCUMENT_CHARACTERS, self._recognised, self._illustration
            )
            self._scanned |= pdf.scanned
            return pdf.text, pdf.attached
        if data.startswith(ZIP):
            from tribunal.intake.word.document import word_text

            return word_text(data, place)
        if _PICTURE.match(data):
            require_extra("ocr", f"{place}: reading a scan or a photograph")
            if text := self._picture(data, place):
                return text, []
            raise NoText(
                f"{place}: no text was found in the picture. Take it again, or leave it out."
            )
        if _OTHER_PICTURE.match(data):
            raise InputError(f"{place}: HEIC, AVIF and BMP pictures are not read. Save it as JPEG.")
        if data.startswith(OLD_OFFICE):
            raise InputError(
                f"{place}: this is an old or password-protected Office file, or an Outlook .msg. "
                "Save it as .docx, .eml or PDF, with no password."
            )
        if data and suffix in _KINDS:
            raise InputError(
                f"{place}: this is not a {_KINDS[suffix]}, despite its name. Export it again."
            )
        if suffix in (".txt", ".md"):
            return decode(data, place), []
        from tribunal.intake.hypertext import read_html
        from tribunal.intake.mail import is_mail, read_mail

        if suffix == ".eml" or is_mail(data):
            return read_mail(data, place)
        text = decode(data, place)
        if suffix == ".csv":
            return rows_as_text(text, place), []
        return read_html(text, place) if suffix in (".html", ".htm") else (text, [])

    def _among_text(self, pictures: list[Enclosed], place: str, alone: bool) -> Iterator[str]:
        """Yield what stands for each picture. With no text beside it, even a small one is read."""
        large = [it for it in pictures if alone or not is_logo(it)]
        for it in large:
            name = shown(it.name)
            if alone and _PICTURE.match(it.data):
                require_extra("ocr", f"{place}, picture {name}: reading a picture")
            frames = _frames(it.data, f"{place}, picture {name}")
            yield self._illustration(f"The picture {name}", frames)
        yield from [SMALL_LEFT_OUT] * (len(large) < len(pictures))

    def _illustration(self, title: str, frames: Iterable["Image"]) -> str:
        """Return the text of a picture among text, or a note that makes the document incomplete."""
        texts = (
            self._recognised(frames) if has_extra("ocr") and self._pages < MAX_SCANNED_PAGES else []
        )
        if None in texts or not any(texts):
            return f"[{title} {NOT_READ}"
        return "\n".join([f"[{title}:]", *filter(None, texts)])

    def _picture(self, data: bytes, place: str) -> str:
        from tribunal.intake.pdf import with_notes

        pages = self._recognised(_frames(data, place))
        return with_notes(pages, place) if any(pages) else ""

    def _recognised(self, pages: Iterable["Image"]) -> list[str | None]:
        """Return each page's text: "" for a blank one, and `None` if something else is on it."""
        from tribunal.intake.scans import recognised

        held = []
        for page in pages:
            self._before_ocr()
            self._pages += 1
            if self._pages > MAX_SCANNED_PAGES:
                raise InputError(
                    f"{self._name}: more than the limit of {MAX_SCANNED_PAGES} scanned pages and "
                    "pictures. Split it, or keep only those that matter."
                )
            held.append(page.convert("L"))
        texts = [recognised(it) for it in held]
        self._scanned |= any(texts)
        return texts


def _frames(data: bytes, place: str) -> Iterator["Image"]:
    """Yield none of a picture that is only linked, or is of a kind that is not read."""
    if _PICTURE.match(data):
        from tribunal.intake.scans import pages_of

        yield from pages_of(data, place)
