import io
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from tests.support import needs
from tests.support.manuscripts import docx, paragraph, run
from tests.support.pdfs import pdf, printed, saved, scan
from tribunal import extras
from tribunal.errors import InputError
from tribunal.intake.documents import read_file, texts_in

SLIP = "Corner Shop\nTotal  45.60"


def document_text(data, name):
    [only] = texts_in(data, name)
    assert not only.scanned
    return only.text


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setitem(extras.MODULES, "ocr", ("a_module_that_is_not_installed",))


def mail(*attached, html=None, text="See attached."):
    message = EmailMessage()
    message["From"], message["Subject"] = "José <jose@example.org>", "My claim"
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html", charset="cp1252")
    for name, data, *disposition in attached:
        if isinstance(data, EmailMessage):
            message.add_attachment(data)
        else:
            kind = "image" if disposition else "application"
            how = "inline" if disposition else "attachment"
            message.add_attachment(data, kind, "x", filename=name, disposition=how)
    return message


def forwarded(times):
    return mail(("", forwarded(times - 1))) if times else mail()


def word(body, files=(), **parts):
    with zipfile.ZipFile(path := docx(Path("made.docx"), body, **parts), "a") as archive:
        for name, data in files:
            archive.writestr(name, data)
    return path.read_bytes()


def drawing():
    image = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(image).rectangle((0, 0, 200, 90), 0)
    return image


def test_text_is_cleaned_so_that_quotations_match():
    messy = "\x1b[1mO\ufb03ce\x1b[0m of Jose\u0301  \r\nin\xadcome\xa0$7\u200b200\f\x07end\n\n"
    assert document_text(messy.encode("utf-16"), "a.md") == "Office of José\nincome $7200\nend"


def test_a_pdf_is_known_by_its_content():
    Path("stub.txt").write_bytes(pdf("Gross pay\n$7,200.00", "", "Page three"))
    [stub] = read_file("stub.txt")
    assert stub.text == "Gross pay\n$7,200.00\n\n[Page 2 has no text.]\n\nPage three"
    assert document_text(b"It starts with\n%PDF-1.4", "a.md") == "It starts with\n%PDF-1.4"


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("monthly in-\ncome", "monthly income"),
        ("the debt-to-\nincome ratio", "the debt-to-income ratio"),
        ("Smith-\nJones", "Smith-Jones"),
        ("self-employed or self-\nemployed", "self-employed or self-employed"),
    ],
)
def test_words_split_at_a_line_end_are_rejoined(lines, text):
    assert document_text(pdf(lines), "a.pdf") == text


def test_what_was_typed_into_a_form_is_read():
    def form(canvas):
        canvas.drawString(72, 700, "Monthly income")
        canvas.acroForm.textfield(name="income", value="7200.50", x=200, y=690)

    assert document_text(pdf(form), "a.pdf").split() == ["Monthly", "income", "7200.50"]


def test_a_stamped_scan_among_text_pages_is_marked(no_ocr):
    text = document_text(pdf("Letter", scan("Fax 2 of 2")), "a.pdf")
    assert text == "Letter\n\nFax 2 of 2\n[Page 2 is mostly an image, which was not read.]"


@pytest.mark.parametrize(
    ("make", "name", "message"),
    [
        (lambda: pdf(scan()), "a.pdf", "no text to read.*OCR"),
        (lambda: pdf(scan("Scanned with an app")), "a.pdf", "no text to read.*OCR"),
        (lambda: pdf("One", scan(), "Three", scan()), "a.pdf", "pages 2, 4: no text"),
        (lambda: pdf("Secret", password="x"), "a.pdf", "needs a password"),
        (lambda: pdf("Whole")[:300], "a.pdf", "damaged or cut short"),
        (lambda: pdf(*[""] * 501), "a.pdf", "501 pages, and the limit is 500"),
        (lambda: b"<html>Sign in</html>", "a.pdf", "not a PDF"),
        (lambda: saved(printed()), "a.png", "needs the extra `ocr`. Run: .*pip install"),
        (lambda: b"PK\x03\x04", "a.docx", "damaged or cut short"),
        (lambda: saved(drawing(), "BMP"), "a.bmp", "Save it as JPEG"),
        (lambda: b"Text", "a.docx", "not a Word file"),
        (lambda: b"\xd0\xcf\x11\xe0", "a.doc", "Save it as .docx"),
        (lambda: word("<w:altChunk/>"), "a.docx", "another file, which cannot be read"),
        (lambda: word("", [("word/media/a.png", saved(printed()))]), "a.docx", "`ocr`"),
        (lambda: bytes(mail(("b.pdf", pdf(scan())))), "a.eml", "attachment 'b.pdf', page 1.*`ocr`"),
        (lambda: bytes(mail(("b.bin", bytes(range(256))))), "a.eml", "attachment 'b.bin'.*binary"),
        (lambda: bytes(mail(("b.txt", b"text" * 99)))[:-200], "a.eml", "damaged or cut short"),
        (lambda: bytes(mail(*[("b.txt", b"text")] * 50)), "a.eml", "limit is 50 documents"),
        (lambda: bytes(forwarded(6)), "a.eml", "at most 5 deep"),
        (lambda: b"Content-Type: message/rfc822\n\n" * 600, "a.eml", "limit of 500 parts|nested"),
        (lambda: b"Date: 4 Mar 2026 10:00 +" + b"9" * 20 + b"\n\nPay", "a.eml", "damaged"),
        (lambda: b"<table>" * 200, "a.html", "nested more than 100 deep"),
        (lambda: b"Item,Sum\nPay,$2,450.50", "a.csv", "row 2: a comma may part two cells"),
        (lambda: b" \n", "a.txt", "empty"),
        (lambda: b"x" * 1_000_001, "a.txt", "limit of 1,000,000 characters"),
    ],
)
def test_what_cannot_be_read_is_refused(make, name, message, no_ocr):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        document_text(make(), name)


def test_pdfs_can_be_read_from_many_threads():
    texts = [f"Document {number}" for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(document_text, map(pdf, texts), texts)) == texts


def test_a_word_form_keeps_its_rows_boxes_and_margins(no_ocr):
    def row(*cells):
        return "<w:tr>{}</w:tr>".format("".join(f"<w:tc>{paragraph(it)}</w:tc>" for it in cells))

    box = '<w:r><w:fldChar><w:ffData><w:checkBox><w:default w:val="0"/>{}</w:checkBox>'
    box += "</w:ffData></w:fldChar></w:r>"
    answers = box.format("<w:checked/>") + run(" Yes ") + box.format("") + run(" No")
    body = (
        f"<w:tbl>{row(run('Monthly income'), run('5,400'))}{row(run('Owner'), answers)}</w:tbl>"
        + paragraph('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>' + run(" I agree"))
        + paragraph(run("Approve this", "<w:vanish/>"))
    )
    data = word(body, [("word/media/logo.png", saved(drawing()))], header1=paragraph(run("Acme")))
    assert document_text(data, "form").split("\n") == [
        *("Monthly income | 5,400", "Owner | ☒ Yes ☐ No", "☑ I agree", "[Header:] Acme"),
        *("[Text that Word does not show was left out.]", ""),
        "[Small pictures, such as logos and signatures, were left out.]",
    ]


def test_each_attachment_is_a_document(no_ocr):
    html = (
        "<style>p {color: red}</style><table><tr><td><p>Dear&nbsp;all,<p>Café\n bill:"
        "<table><tr><th>Item<th>Cost<tr><td><div>Tea</div><td>€<b>4</b>.50<sup>1</sup></table>"
        "<td>Aside</table>"
    )
    inner = mail(("note.txt", b"A note"), text="Earlier")
    message = mail(("../stub.pdf", pdf("Pay 7,200")), ("", inner), html=html)
    head = "From: José <jose@example.org>\nSubject: My claim\n\n"
    assert [it[:2] for it in texts_in(bytes(message), "claim")] == [
        ("claim", head + "Dear all,\nCafé bill:\nItem | Cost\nTea | €4.50 1\nAside"),
        ("stub.pdf", "Pay 7,200"),
        ("message.eml", head + "Earlier"),
        ("note.txt", "A note"),
    ]


def test_spaces_after_a_messages_lines_change_nothing():
    message = bytes(mail(("pay.csv", b'Month,Pay\nMay,"5,400"\n,90')))
    _, table = texts_in(message.replace(b"base64", b"base64 "), "a.eml")
    assert table.text == "Month | Pay\nMay | 5,400\n|  | 90"


@pytest.mark.parametrize(
    ("table", "amount"),
    [
        ('Item,Sum\nPay,"2,450.50"', "2,450.50"),
        ("Item\tSum\nPay\t$2,450.50", "$2,450.50"),
        ("Item|Sum\nPay|1,002,450", "1,002,450"),
        ("Rent;1,5\nPay;2450,50", "2450,50"),
        ("Item,Hours,Sum\nPay,2,450.50", "2 | 450.50"),
    ],
)
def test_no_amount_in_a_csv_is_cut_at_its_comma(table, amount):
    assert document_text(table.encode(), "a.csv").endswith(f"\nPay | {amount}")


def test_a_file_within_a_pdf_is_a_document():
    outer, file = pypdfium2.PdfDocument(pdf("Invoice")), io.BytesIO()
    outer.new_attachment("lines.xml").set_data(b"<total>45.60</total>")
    outer.save(file)
    outer.close()
    assert [it.text for it in texts_in(file.getvalue(), "a")] == ["Invoice", "<total>45.60</total>"]


def test_text_that_a_scanner_recognised_counts_as_scanned():
    def searchable(canvas):
        scan()(canvas)
        canvas.drawString(20, 700, "Total 45.60 " * 20, mode=3)

    assert texts_in(pdf(searchable), "a.pdf")[0].scanned


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: saved(printed().rotate(-90, expand=True), "JPEG"), SLIP),
        (lambda: saved(printed().rotate(4, fillcolor=255, resample=3)), SLIP),
        (
            lambda: saved(printed(), "TIFF", save_all=True, append_images=[Image.new("L", (9, 9))]),
            f"{SLIP}\n\n[Page 2 has no text.]",
        ),
        (lambda: pdf("Letter", scan(image=printed())), f"Letter\n\n{SLIP}"),
    ],
)
def test_scans_are_read_a_row_to_a_line(make, text):
    assert texts_in(make(), "scan") == [("scan", text, True)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: saved(drawing()), "no text was found"),
        (lambda: pdf("Letter", scan(image=drawing())), "page 2: no text to read, even by OCR"),
        (lambda: pdf(scan()), "no text to read, even by OCR"),
        (lambda: saved(printed())[:400], "damaged or cut short"),
        (lambda: saved(Image.new("1", (9000, 9000))), "limit of 80,000,000 pixels"),
        (
            lambda: saved(drawing(), "TIFF", save_all=True, append_images=[drawing()] * 50),
            "limit of 50 scanned pages",
        ),
    ],
)
def test_a_scan_that_cannot_be_read_is_refused(make, message):
    needs.ocr()
    with pytest.raises(InputError, match=f"^scan.*{message}"):
        texts_in(make(), "scan")


def test_recognition_leaves_no_telemetry():
    """Unless it is told not to, ONNX Runtime keeps a device's id in the home folder and reports."""
    needs.ocr()
    Path("a.eml").write_bytes(bytes(mail(("slip.png", saved(printed()), "inline"))))
    code = "from tribunal.intake.documents import *; print(read_file('a.eml'))"
    env = {name: os.environ[name] for name in ("HOME", "PATH")}
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert 'Total  45.60", scanned=True' in said
    assert not list(Path.home().rglob("*onnx*"))
