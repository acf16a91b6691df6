"""Reading a request, the same way whichever surface it came by."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from typing import Any, Literal, get_args, get_origin

import msgspec

from tribunal.actions.action import Action, Ledger, Request, Upload
from tribunal.actions.faults import Fault
from tribunal.errors import InputError
from tribunal.intake.names import listed, shown, suggest

Arguments = bytes | Mapping[str, object]
"""A JSON object, as text or as values, with the names that the HTTP API uses."""

_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_NO_INTEGER = re.compile(r"Expected `[^`]*\bint\b[^`]*`, got `float` - at `\$\.(\w+)")
MOST_LEVELS = 200

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def read_request(action: Action, arguments: Arguments, *, lax: bool = False) -> Request:
    """Return the request, or raise an `InputError` that names the field at fault."""
    known, given = _types(action.request), fields_of(arguments)
    check_size(sum(map(len, given.values())), action.max_body)
    for name, value in given.items():
        if name not in known:
            hint = suggest(name, known) or f" Its fields are: {listed(known) or 'none'}."
            raise InputError(f"{shown(name)} is not a field of this request.{hint}", field=name)
        if known[name] != Ledger:  # The verifier reports a ledger's faults itself.
            _check_plain(name, bytes(value))
        if _has_uploads(known[name]):
            given[name] = _unwrapped(value)
    try:
        return _decode(_decoder(action.request, lax), given)
    except (msgspec.DecodeError, UnicodeError, ArithmeticError) as error:
        raise misread(error, action.request) from None


def _decode(decoder: msgspec.json.Decoder[Request], given: dict[str, msgspec.Raw]) -> Request:
    """Decode as JSON Schema would have it, to which `5.0` is an integer."""
    try:
        return decoder.decode(_ENCODER.encode(given))
    except msgspec.ValidationError as error:
        if not (field := _NO_INTEGER.match(str(error))):
            raise
        written = given[field[1]]
        mended = msgspec.Raw(_ENCODER.encode(json.loads(bytes(written), parse_float=_number)))
        if mended == written:
            raise
    return _decode(decoder, given | {field[1]: mended})


def _number(written: str) -> int | msgspec.Raw:
    number = Decimal(written)
    whole = number.adjusted() < 20 and number == number.to_integral_value()
    return int(number) if whole else msgspec.Raw(written)


def misread(error: Exception, shape: type[msgspec.Struct]) -> InputError:
    """Word a decoder's error, with the field at fault first."""
    problem, _, place = str(error).partition(" - at `$")
    name = place.strip(".`")
    choices = _choices(_types(shape).get(name))
    hint = f" Choose from {listed(choices)}." if choices else ""
    return InputError(f"{name or 'The request'}: {problem}.{hint}", field=name or None)


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Fault("too_large", f"The request is larger than its limit of {most // 2**10:,} KiB.")


def fields_of(arguments: Arguments) -> dict[str, msgspec.Raw]:
    """Split a request into its fields, each still as it was written."""
    try:
        data = arguments if isinstance(arguments, bytes) else _ENCODER.encode(arguments)
        fields = msgspec.json.decode(
            data.removeprefix(b"\xef\xbb\xbf").strip() or b"{}", type=dict[str, msgspec.Raw]
        )
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"The request must be one JSON object, in UTF-8: {error}.") from None
    except RecursionError:
        raise InputError("The request is nested too deeply to read.") from None
    # The decoder keeps the last of two equal names. Each name leaves two quotes outside the values.
    if data.count(b'"') != sum(2 + bytes(it).count(b'"') for it in fields.values()):
        raise InputError("The request gives a field twice, or has one with a quote in its name.")
    return fields


def _check_plain(name: str, value: bytes) -> None:
    """Refuse what JSON allows and a record cannot hold, or would hold only one half of."""

    def once_each(pairs: list[tuple[str, Any]]) -> list[Any]:
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"{name}: {shown(key)} is given twice. Keep one.", field=name)
            seen.add(key)
        return [it for _, it in pairs]

    if b"\\u0000" in value and _NUL.search(value):
        raise InputError(f"{name}: text may not hold the character U+0000.", field=name)
    try:
        level = [json.loads(value, object_pairs_hook=once_each)]
    except (ValueError, RecursionError):
        raise InputError(f"{name}: it is not text, or is too long or too deep to read.") from None
    for _ in range(MOST_LEVELS):  # From Python 3.14, the parser goes deeper than our code can.
        if not (level := [it for one in level if type(one) is list for it in one]):
            return
    raise InputError(f"{name}: it is more than {MOST_LEVELS} levels deep.", field=name)


def _has_uploads(kind: object) -> bool:
    return kind is Upload or any(map(_has_uploads, get_args(kind)))


def _unwrapped(upload: msgspec.Raw, several: bool = True) -> msgspec.Raw:
    """Join the lines into which `base64` and its like break the content of a file, or several."""
    try:
        parts = msgspec.json.decode(upload, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, UnicodeError):
        return upload  # Reading the request says what is wrong with it.
    for name, part in parts.items():
        if several and bytes(part).startswith(b"{"):
            parts[name] = _unwrapped(part, several=False)
    if "content" in parts:
        content = bytes(parts["content"])
        if b"\\\\" not in content:  # With an escaped backslash, replacing would be unsafe.
            parts["content"] = msgspec.Raw(content.replace(b"\\r", b"").replace(b"\\n", b""))
    return msgspec.Raw(_ENCODER.encode(parts))


def _choices(kind: object) -> list[str]:
    kinds = (it for it in (kind, *get_args(kind)) if get_origin(it) is Literal)
    return [str(choice) for it in kinds for choice in get_args(it)]


@cache
def _types(shape: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(shape)}


@cache
def _decoder(shape: type[Request], lax: bool) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, strict=not lax, float_hook=Decimal)
