"""An e-mail message: its text, and the files that come with it."""

import re
from collections.abc import Iterator
from email import errors, policy
from email.message import EmailMessage
from email.parser import BytesParser
from typing import NamedTuple, cast
from urllib.parse import unquote

from tribunal.errors import InputError
from tribunal.intake.hypertext import read_html
from tribunal.intake.markup import too_deep
from tribunal.intake.text import Enclosed, decode

MAX_PARTS = 500
MAX_HEADER = 20_000
MAX_NESTING = 20

_AS_SENT = policy.default.clone(refold_source="none")
_SHOWN = ("From", "To", "Cc", "Date", "Subject")
_BODIES = ("text/plain", "text/html", "text/rfc822-headers")
_SIGNATURES = re.compile(r"application/(?:x-)?(?:pkcs7|pgp)-signature")
_CUT = (
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.NoBoundaryInMultipartDefect,
    errors.InvalidBase64LengthDefect,
)


class _File(NamedTuple):
    file: Enclosed
    addresses: tuple[str, ...] = ()
    """What the message's HTML may call it."""


def is_mail(data: bytes) -> bool:
    head = re.split(rb"\r?\n\r?\n", data[:MAX_HEADER])[0]
    wanted = rb"\A(?:[\w-]+:|From )", rb"^From:", rb"^(?:MIME-Version|Message-ID):"
    return all(re.search(it, head, re.IGNORECASE | re.MULTILINE) for it in wanted)


def read_mail(data: bytes, name: str) -> tuple[str, list[Enclosed]]:
    count = 0

    def part(**_: object) -> EmailMessage:
        nonlocal count
        if (count := count + 1) > MAX_PARTS:
            raise InputError(f"{name}: more than the limit of {MAX_PARTS} parts. Split it.")
        return EmailMessage(_AS_SENT)

    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):  # An editor has saved it.
        data = decode(data, name).encode()
    try:
        message = BytesParser(part, policy=_AS_SENT).parsebytes(data.lstrip())
        parts = list(_parts(message, name, 0, shown=True))
        head = [f"{key}: {_mended(str(message[key]))}" for key in _SHOWN if message[key]]
    except RecursionError:
        raise too_deep(name, MAX_NESTING) from None
    except InputError:
        raise
    except Exception as error:  # The parser of headers lets errors of any kind through.
        raise _damaged(name) from error
    texts = [it.strip("\n") for it in parts if isinstance(it, str)]
    pictures = [it for it in parts if isinstance(it, Enclosed)]
    files = _placed([it for it in parts if isinstance(it, _File)], pictures)
    return "\n\n".join(filter(None, ("\n".join(head), *texts))), files


def _placed(files: list[_File], pictures: list[Enclosed]) -> list[Enclosed]:
    """A file that the text shows is among that text, even if it is marked as attached."""
    sizes = {unquote(it.name): it.size for it in sorted(pictures, key=lambda it: sum(it.size))}
    placed = []
    for file, addresses in files:
        size = next((sizes[it] for it in addresses if it in sizes), None)
        placed.append(file._replace(inline=True, size=size) if size else file)
    held = {address for it in files for address in it.addresses}
    return placed + [it for it in pictures if unquote(it.name) not in held]


def _parts(
    part: EmailMessage, name: str, depth: int, *, shown: bool
) -> Iterator[str | Enclosed | _File]:
    """Yield the text, the pictures that it shows, and the files.

    Of several versions of the text only one is `shown`, but the files of all are taken.
    """
    if depth > MAX_NESTING:
        raise too_deep(name, MAX_NESTING)
    if any(len(value) > MAX_HEADER for _, value in part.raw_items()):
        raise InputError(f"{name}: a header is over the limit of {MAX_HEADER:,} characters.")
    sort = part.get_content_type()
    if coding := part["Content-Transfer-Encoding"]:  # With a space after it, none is undone.
        part.replace_header("Content-Transfer-Encoding", coding.cte)
    if sort in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        raise InputError(f"{name}: the message is encrypted. Save a copy that is not.")
    inner = cast("list[EmailMessage]", part.get_payload()) if part.is_multipart() else []
    data = b"" if inner else cast("bytes | None", part.get_payload(decode=True)) or b""
    if any(isinstance(it, _CUT) for it in part.defects):
        raise _damaged(name)
    filename = _mended(part.get_filename() or "")
    if part.get_content_maintype() == "multipart":
        versions = [
            it for it in inner if re.match("text/(plain|html)|multi", it.get_content_type())
        ]
        for child in inner:
            passed_over = sort == "multipart/alternative" and child in versions[:-1]
            yield from _parts(child, name, depth + 1, shown=shown and not passed_over)
    elif sort in ("message/rfc822", "message/global"):
        whole = inner[0].as_bytes()
        yield _File(Enclosed(f"{filename.removesuffix('.eml') or 'message'}.eml", whole))
    elif inner:  # A report on delivery, which is only headers.
        yield from (it.as_string() for it in inner)
    elif _SIGNATURES.fullmatch(sort):
        yield "[The message's digital signature was not checked.]"
    elif sort in _BODIES and not (filename or part.is_attachment()):
        if shown:
            text = _text(part, data, name)
            text, pictures = read_html(text, name) if sort == "text/html" else (text, [])
            yield text
            yield from pictures
    else:
        filename = filename or f"attachment.{part.get_content_subtype()}"
        if sort.startswith("text/") and part.get_content_charset():
            data = _text(part, data, name).encode("utf-8-sig")
        inline = sort.startswith("image/") and not part.is_attachment()
        own, location = (str(part.get(f"Content-{it}", "")).strip() for it in ("ID", "Location"))
        yield _File(Enclosed(filename, data, inline), (f"cid:{own.strip('<>')}", location))


def _text(part: EmailMessage, data: bytes, name: str) -> str:
    charset = part.get_content_charset() or "us-ascii"
    try:
        text = data.decode("cp1252" if charset == "iso-8859-1" else charset)
    except (LookupError, UnicodeError):
        text = decode(data, name)
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format")).lower() == "flowed":
        gap = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \n(?=[^>\n])", gap, text, flags=re.MULTILINE)
    return text


def _mended(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="replace")


def _damaged(name: str) -> InputError:
    return InputError(f"{name}: the message is damaged or cut short. Save it again.")
