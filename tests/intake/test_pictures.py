"""A picture among text is read, or makes its document incomplete, unless it is only a logo."""

import base64
import io
from email.message import EmailMessage

import pypdfium2
import pytest
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader

from tests.intake.test_documents import drawing, no_ocr, word  # noqa: F401
from tests.support import needs
from tests.support.manuscripts import paragraph, run
from tests.support.pdfs import pdf, saved
from tribunal.intake import documents
from tribunal.intake.documents import texts_in
from tribunal.intake.text import NOT_READ

LINE = "I enclose the proof of my pay that you asked me for, and look forward to your answer."
STUB = "Gross pay  6,400.00"


def stub(size=(600, 400)):
    image = Image.new("L", (600, 400), 255)
    ImageDraw.Draw(image).text((30, 150), "Gross pay", font_size=40)
    ImageDraw.Draw(image).text((380, 150), "6,400.00", font_size=40)
    return image.resize(size)


def logo(size=(300, 100)):
    image = Image.new("L", (300, 100), 255)
    ImageDraw.Draw(image).text((10, 20), "Acme 24", font_size=60)
    return image.resize(size)


def letter(*pictures, also=lambda canvas: None, lines=4):
    """Each picture is an image, and its left, bottom, width and height on an A4 page."""

    def draw(canvas):
        for image, *place in pictures:
            canvas.drawImage(ImageReader(image), *place)
        also(canvas)
        for index in range(lines):
            canvas.drawString(72, 680 - 14 * index, LINE)

    return pdf(draw)


def in_strips():
    strips = ((at, stub().crop((0, at, 600, at + 10))) for at in range(0, 400, 10))
    return letter(*((it, 72, 400 - at / 2, 300, 5) for at, it in strips))


def in_a_form(canvas):
    """Within the form, the picture is of a logo's size."""
    canvas.beginForm("inner")
    canvas.drawImage(ImageReader(stub()), 0, 0, 60, 40)
    canvas.endForm()
    canvas.saveState()
    canvas.transform(5, 0, 0, 5, 72, 200)
    canvas.doForm("inner")
    canvas.restoreState()


def in_outlines(canvas):
    """Draw each run of dark pixels as part of a shape, with one shape to a column of the stub."""
    image = stub()
    for left in range(0, 600, 20):
        path = canvas.beginPath()
        for y in range(400):
            for x in (x for x in range(left, left + 20) if image.getpixel((x, y)) < 128):
                path.rect(72 + x * 0.7, 500 - y * 0.7, 0.7, 0.7)
        if path.getCode():
            canvas.drawPath(path, stroke=0, fill=1)


def in_a_pattern():
    """As a browser prints a background. The picture is inline, since a pattern has no resources."""
    picture = b"BI /W 600 /H 400 /CS /G /BPC 8 /F /AHx ID %s> EI" % stub().tobytes().hex().encode()
    lines = b"BT /F 12 Tf 14 TL 72 694 Td %s ET" % (b"(%s)' " % LINE.encode() * 4)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Pattern"
        b"<</P 5 0 R>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<<>>stream\n%s /Pattern cs /P scn 0 200 300 200 re f\nendstream" % lines,
        b"<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 300 200]/XStep 300/YStep 200"
        b"/Resources<<>>>>stream\n300 0 0 200 0 0 cm %s\nendstream" % picture,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % it for it in enumerate(objects, 1))
    return b"%%PDF-1.4\n%strailer<</Root 1 0 R>>\n%%%%EOF" % body


def buttons(canvas):
    for at in range(200):
        canvas.circle(100 + at % 8 * 50, 160 + at // 8 * 18, 5, fill=1)


def turned(data):
    file = io.BytesIO()
    document = pypdfium2.PdfDocument(data)
    document[0].set_rotation(90)
    document[0].set_cropbox(40, 100, 595, 842)
    document.save(file)
    document.close()
    return file.getvalue()


def stationery():
    image = Image.new("L", (595, 842), 255)
    image.paste(logo(), (20, 20))
    ImageDraw.Draw(image).text((100, 400), "COPY", 230, font_size=140)
    return image


def in_word(image, inches, part="document", *, old=False, linked=False):
    across, down = (round(it * 914_400) for it in inches)
    shown = (
        f'<w:pict><shape style="width:{inches[0]}in;height:{inches[1] * 72}pt">'
        '<imagedata id="r1"/></shape></w:pict>'
        if old
        else f'<w:drawing><inline><extent cx="{across}" cy="{down}"/>'
        f'<blip {"link" if linked else "embed"}="r1"/></inline></w:drawing>'
    )
    parts = {"document": paragraph(run(LINE))}
    parts[part] = parts.get(part, "") + paragraph(f"<w:r>{shown}</w:r>")
    relation = '<Relationships><Relationship Id="r1" Type="x/image" Target="media/a.png"/>'
    files = [(f"word/_rels/{part}.xml.rels", f"{relation}</Relationships>")]
    files += [] if linked else [("word/media/a.png", saved(image))]
    return word(parts.pop("document"), files, **parts)


def in_mail(data, tag='<img src="cid:a@b">', disposition="inline"):
    message = EmailMessage()
    message["From"] = "jose@example.org"
    message.set_content(f"<p>{LINE}</p>{tag}", subtype="html")
    if data:
        message.add_related(data, "image", "png", cid="<a@b>", disposition=disposition)
    return bytes(message)


def pasted(image):
    return f'<img src="data:image/png;base64,{base64.b64encode(saved(image)).decode()}">'


EVIDENCE = {
    "photograph.pdf": lambda: letter((stub(), 72, 200, 300, 200)),
    "under a short note.pdf": lambda: letter((stub(), 72, 200, 300, 200), lines=1),
    "one line at the top.pdf": lambda: letter((stub().crop((0, 140, 600, 205)), 72, 730, 360, 39)),
    "shrunk.pdf": lambda: letter((stub((1800, 1200)), 72, 200, 120, 80)),
    "in strips.pdf": in_strips,
    "in a form.pdf": lambda: letter(also=in_a_form),
    "in outlines.pdf": lambda: letter(also=in_outlines),
    "in a pattern.pdf": in_a_pattern,
    "turned.pdf": lambda: turned(letter((stub(), 72, 200, 300, 200))),
    "under the text.pdf": lambda: letter((stub(), 0, 440, 595, 400)),
    "beside an unseen mark.pdf": lambda: letter(
        (stub(), 72, 200, 300, 200), also=lambda it: it.drawString(80, 210, "s1", mode=3)
    ),
    "photograph.docx": lambda: in_word(stub(), (4.5, 3)),
    "old.docx": lambda: in_word(stub(), (4.5, 3), old=True),
    "in a note.docx": lambda: in_word(stub(), (4.5, 3), "footnotes"),
    "photograph.eml": lambda: in_mail(saved(stub(), "JPEG")),
    "pasted.eml": lambda: in_mail(b"", pasted(stub())),
    "pasted.html": lambda: (LINE + pasted(stub())).encode(),
}
LOGOS = {
    "logo and signature.pdf": lambda: letter(
        (logo(), 72, 700, 180, 60), (logo(), 72, 400, 216, 72)
    ),
    "letterhead.pdf": lambda: letter((logo(), 0, 722, 595, 120), (logo(), 36, 20, 520, 70)),
    "stationery.pdf": lambda: letter((stationery(), 0, 0, 595, 842)),
    "shading.pdf": lambda: letter((Image.new("L", (1, 1), 90), 60, 500, 480, 200)),
    "borders.pdf": lambda: letter(
        *((drawing(), 72, at, 400, 1) for at in range(200, 401, 20)),
        *((drawing(), at, 200, 1, 200) for at in (72, 472)),
    ),
    "buttons.pdf": lambda: letter(also=buttons),
    "signature.docx": lambda: in_word(logo((1500, 500)), (3, 1)),
    "old.docx": lambda: in_word(logo((1500, 500)), (3, 1), old=True),
    "letterhead.docx": lambda: in_word(logo((1500, 500)), (8, 2), "header1"),
    "logo.eml": lambda: in_mail(saved(logo(), "JPEG")),
    "logo as GIF.eml": lambda: in_mail(saved(logo(), "GIF")),
    "shown small.eml": lambda: in_mail(saved(logo((900, 300))), '<img src="cid:a@b" width=150>'),
    "marked as attached.eml": lambda: in_mail(saved(logo()), disposition="attachment"),
    "linked.eml": lambda: in_mail(b"", '<img src="https://example.org/a" style="height: 40px">'),
}
UNREADABLE = {
    "no text.pdf": lambda: letter((drawing(), 72, 200, 300, 200)),
    "no text.docx": lambda: in_word(drawing(), (4, 4)),
    "linked.docx": lambda: in_word(None, (4, 4), linked=True),
    "another format.eml": lambda: in_mail(saved(stub(), "BMP")),
    "linked.eml": lambda: in_mail(b"", '<img src="https://example.org/stub.jpg">'),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", EVIDENCE)
def test_a_large_picture_is_read(name):
    [it] = texts_in(EVIDENCE[name](), name)
    assert (STUB in it.text, NOT_READ in it.text, it.scanned) == (True, False, True)
    assert it.text.count(LINE) == (4 if name.endswith("pdf") and "short" not in name else 1)


@pytest.mark.parametrize("name", EVIDENCE)
@pytest.mark.usefixtures("no_ocr")
def test_without_the_extra_it_is_noted_as_unread(name):
    [it] = texts_in(EVIDENCE[name](), name)
    assert (LINE in it.text, it.text.count(NOT_READ)) == (True, 1)


@pytest.mark.parametrize("name", UNREADABLE)
def test_so_is_one_that_gives_no_text(name):
    [it] = texts_in(UNREADABLE[name](), name)
    assert (LINE in it.text, it.text.count(NOT_READ), it.scanned) == (True, 1, False)


@pytest.mark.parametrize("name", LOGOS)
@pytest.mark.parametrize("ocr", [True, False])
def test_a_logo_makes_a_document_neither_incomplete_nor_a_scan(name, ocr, request):
    if not ocr:
        request.getfixturevalue("no_ocr")
    [it] = texts_in(LOGOS[name](), name)
    assert (LINE in it.text, NOT_READ in it.text, it.scanned) == (True, False, False)


@pytest.mark.usefixtures("no_ocr")
def test_a_picture_that_a_scanner_has_read_is_a_scan():
    def recognised(canvas):
        canvas.drawString(87, 305, "Gross pay 6,400.00 a month", mode=3)

    [it] = texts_in(letter((stub(), 72, 200, 300, 200), also=recognised, lines=30), "a.pdf")
    assert ("6,400.00" in it.text, NOT_READ in it.text, it.scanned) == (True, False, True)


def test_pictures_past_the_limit_are_noted(monkeypatch):
    needs.ocr()
    monkeypatch.setattr(documents, "MAX_SCANNED_PAGES", 1)
    [it] = texts_in(letter((stub(), 72, 400, 300, 200), (stub(), 72, 160, 300, 200)), "a.pdf")
    assert it.text.endswith(f"[A picture on page 1:]\n{STUB}\n[A picture on page 1 was not read.]")
