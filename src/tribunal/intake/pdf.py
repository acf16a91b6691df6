"""The text of a PDF. A page that cannot be read is never left out in silence."""

import ctypes
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tribunal.errors import InputError
from tribunal.extras import has_extra, require_extra
from tribunal.intake.hyphens import Joiner
from tribunal.intake.pdf_pictures import Box, Pictures, drawn, pictures_on
from tribunal.intake.pictures import SMALL_LEFT_OUT
from tribunal.intake.text import MB, NOT_READ, Enclosed, too_big

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 500
MAX_ATTACHED_BYTES = 50 * MB

_LOCK = threading.Lock()  # PDFium may be called from only one thread at a time.
_STAMP = 200  # A scan often carries this many characters: a fax header, or a page number.
_OUTLINES = 50  # A page of more shapes than this, with no text, is not just ruled and blank.
_UNMAPPED = re.compile("[\0\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
# PDFium joins the halves of a word that a line's end split, and puts a mark for the hyphen.
_SPLIT = re.compile(r"[\x02\ufffe](?:\r\n)?")
_OCR = "Run text recognition (OCR) on it, or give the file that it was made from."


@contextmanager
def open_pdf(data: bytes, name: str) -> Iterator[pdfium.PdfDocument]:
    """Hold PDFium for one document. Whatever it cannot open or read is an `InputError`."""
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(
                    f"{name}: {len(pdf):,} pages, and the limit is {MAX_PAGES}. "
                    "Split it, or keep only the pages that matter."
                )
            yield pdf
    except (pdfium.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name}: the PDF needs a password. Save a copy with none.") from None
        raise InputError(f"{name}: the PDF is damaged or cut short. Export it again.") from None


def no_text(name: str) -> InputError:
    return InputError(
        f"{name}: the PDF has no text to read; it may be a scan, or its fonts may not say which "
        f"letters they draw. {_OCR}"
    )


def page_list(numbers: Sequence[int]) -> str:
    return f"page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


class Pdf(NamedTuple):
    text: str
    scanned: bool
    """Whether a scanner laid the text that it recognised over a page's picture."""
    attached: list[Enclosed]


class _Page(NamedTuple):
    text: str
    pictured: bool = False
    """Whether it mostly shows something other than that text."""
    scanned: bool = False
    pictures: Pictures = Pictures()


def read_pdf(
    data: bytes,
    name: str,
    most: int,
    recognise: Callable[[Iterable["Image"]], list[str | None]],
    illustration: Callable[[str, Iterable["Image"]], str],
) -> Pdf:
    """Read every page, stopping early once the text is longer than `most`.

    `recognise` reads whole pages, and `illustration` gives what stands for a picture among text.
    """
    pages: list[_Page] = []
    with open_pdf(data, name) as pdf:
        pdf.init_forms()
        while len(pages) < len(pdf) and sum(len(it.text) for it in pages) <= most:
            pages.append(_page(pdf, len(pages)))
        attached = list(_attached(pdf, name))
    texts: list[str | None] = [it.text for it in pages]
    pictured = [at for at, it in enumerate(pages) if it.pictured]
    if pictured and has_extra("ocr"):
        for at, text in zip(pictured, recognise(_drawn(data, name, pictured)), strict=True):
            texts[at] = text or (_noted(at, pages[at].text) if pages[at].text else text)
    elif pictured:
        bare = all(it.pictured or not it.text for it in pages)
        if lost := [at + 1 for at in pictured if bare or not pages[at].text]:
            require_extra(
                "ocr", f"{name}, {page_list(lost)}: no text to read. Reading a scan (OCR)"
            )
        texts = [_noted(at, it.text) if it.pictured else it.text for at, it in enumerate(pages)]
    if not any(texts[at] for at, it in enumerate(pages) if texts[at] != _noted(at, it.text)):
        raise InputError(f"{name}: the PDF has no text to read, even by OCR. Scan it again.")
    for at, page in enumerate(pages):
        for box in page.pictures.large:
            said = illustration(f"A picture on page {at + 1}", _drawn(data, name, [at], box))
            texts[at] = f"{texts[at]}\n{said}"
    text = _rejoin(with_notes(texts, name)) + f"\n\n{SMALL_LEFT_OUT}" * any(
        it.pictures.small for it in pages
    )
    return Pdf(text, any(it.scanned for it in pages), attached)


def with_notes(pages: Sequence[str | None], name: str) -> str:
    """Join pages. `None` is one that has something on it, and no text that can be read."""
    if lost := [number for number, text in enumerate(pages, 1) if text is None]:
        raise InputError(
            f"{name}, {page_list(lost)}: no text to read, even by OCR. Scan it again, or remove "
            "a page that does not bear on the case."
        )
    # PDFium shows a damaged page as blank, too.
    return "\n\n".join(it or f"[Page {number} has no text.]" for number, it in enumerate(pages, 1))


def _noted(index: int, text: str) -> str:
    return f"{text}\n[Page {index + 1} is mostly an image, which {NOT_READ}"


def _attached(pdf: pdfium.PdfDocument, name: str) -> Iterator[Enclosed]:
    room = MAX_ATTACHED_BYTES
    for it in map(pdf.get_attachment, range(pdf.count_attachments())):
        size = ctypes.c_ulong()
        raw.FPDFAttachment_GetFile(it, None, 0, size)
        if (room := room - size.value) < 0:
            raise too_big(f"{name}, with its attachments", MAX_ATTACHED_BYTES)
        yield Enclosed(it.get_name(), bytes(it.get_data()) if size.value else b"")


def _drawn(data: bytes, name: str, indexes: list[int], box: Box | None = None) -> Iterator["Image"]:
    """PDFium is held for one page at a time, since recognising it takes seconds."""
    from tribunal.intake.scans import SIDE

    for index in indexes:
        with open_pdf(data, name) as pdf:
            pdf.init_forms()
            with closing(_flattened(pdf, index)) as page:
                scale = min(SIDE / max(*page.get_size(), 1), 4)
                bitmap = drawn(page, box, SIDE) if box else page.render(scale, grayscale=True)
                with closing(bitmap):
                    picture = bitmap.to_pil().copy()
        yield picture


def _flattened(pdf: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """What was typed into a form or stamped on a page is no part of it until it is flattened."""
    with closing(pdf[index]) as page:
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return pdf[index]


def _page(pdf: pdfium.PdfDocument, index: int) -> _Page:
    with closing(_flattened(pdf, index)) as page, closing(page.get_textpage()) as layer:
        text: str = layer.get_text_range().strip()
        if len(_UNMAPPED.findall(text)) * 3 > len(text):
            return _Page("", True)  # The font does not say which characters its shapes are.
        count = layer.count_chars()
        sample = (raw.FPDFText_GetTextObject(layer, at) for at in range(0, count, count // 20 + 1))
        modes = {raw.FPDFTextObj_GetTextRenderMode(it) for it in sample if it}
        unseen = raw.FPDF_TEXTRENDERMODE_INVISIBLE in modes
        if len(text) <= _STAMP:
            shapes = list(page.get_objects())
            images = [it.get_bounds() for it in shapes if it.type == raw.FPDF_PAGEOBJ_IMAGE]
            if not text:
                return _Page("", bool(images) or len(shapes) > _OUTLINES)
            covered = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
            if covered * 2 > page.get_width() * page.get_height():
                return _Page(text, True, unseen)
        pictures = pictures_on(page)
        return _Page(text, False, unseen or pictures.recognised, pictures)


def _rejoin(text: str) -> str:
    """Drop the hyphen of a split word, unless the word seems to have one of its own."""
    joiner = Joiner(_SPLIT.sub("-\n", text).splitlines())

    def hyphen(mark: re.Match[str]) -> str:
        before, after = text[max(0, mark.start() - 60) : mark.start()], mark.end()
        return "" if joiner.is_soft(before, text[after : after + 60]) else "-"

    return _SPLIT.sub(hyphen, text)
