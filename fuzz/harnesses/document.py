"""A document gives text that can be recorded, or our own error. The first byte says its kind."""

import io
from email.message import EmailMessage
from unittest import mock

from tests.support.manuscripts import docx, paragraph, run
from tests.support.pdfs import pdf
from tribunal import extras
from tribunal.errors import InputError
from tribunal.intake.documents import texts_in
from tribunal.ledger.canonical import encode

NAMES = ("a.html", "a.eml", "a.csv", "a.docx", "a.pdf")
HTML = (
    '<meta charset="utf-8"><h1>Pay</h1><table><tr><th colspan=2>Gross<td>$6,400</table><ol><li>A'
    '</ol><p style="display:none">x</p><input type=checkbox checked><img src="cid:a" width=900>'
)
BODY = (
    paragraph(run("Gross pay") + run("hidden", "<w:vanish/>"), '<w:pStyle w:val="Title"/>')
    + f"<w:tbl><w:tr><w:tc>{paragraph(run('6,400'))}</w:tc></w:tr></w:tbl>"
    + paragraph(
        f'<w:ins>{run("a")}</w:ins><w:r><w:tab/><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>',
        '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>',
    )
)


def seeds():
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Zoë <z@example.org>", "Pay"
    mail["Date"] = "Wed, 04 Mar 2026 10:00:00 +0100"
    mail.set_content("See the stub.")
    mail.add_alternative(HTML, "html")
    mail.add_attachment("Gross pay: €6.400", filename="stüb.txt")
    texts = HTML, mail.as_string(), 'Item;Sum\n"a\nb";1,50', BODY
    return [bytes([at]) + it for at, it in enumerate([*map(str.encode, texts), pdf("Pay: $1")])]


def check(data):
    name, content = NAMES[int.from_bytes(data[:1]) % len(NAMES)], data[1:]
    if name == "a.docx":  # Its body, since any change to an archive's bytes stops at a checksum.
        content = docx(io.BytesIO(), content.decode(errors="replace")).getvalue()
    try:
        with mock.patch.dict(extras.MODULES, ocr=("not_installed",)):
            texts = texts_in(content, name)
    except InputError as error:
        str(error).encode()  # It must be fit to print.
        return False
    assert all(it.text.strip() for it in texts)
    encode([list(it) for it in texts])
    return True
