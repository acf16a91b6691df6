"""The shape that a seat is asked to reply in, and the reading of what it sends."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tribunal.hearing.steps import Unreadable

T = TypeVar("T")
Schema = dict[str, Any]

MAX_TEXT = 1999
"""llama.cpp drops the whole grammar at a `maxLength` of 2000 or more."""


def closed(**properties: Schema) -> Schema:
    """An object with exactly these properties, which is what every vendor's strict mode wants."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def text(longest: int = MAX_TEXT) -> Schema:
    return {"type": "string", "maxLength": min(longest, MAX_TEXT)}


def one_of(options: Sequence[str]) -> Schema:
    """One of these strings. No vendor takes an empty enum, so with no options it is any string."""
    return {"type": "string", "enum": list(options)} if options else text(40)


def many(item: Schema, most: int, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def read_as(type: type[T], reply: object) -> T:
    """Give a reply its type, or raise `Unreadable`.

    A server that ignores the schema lets a model add keys, write `null` for nothing, respell a key
    in snake case or give a number for a string. None of that changes what the reply means.
    """
    if isinstance(reply, type):
        return reply
    try:
        return msgspec.convert(_tidy(reply, inspect.type_info(type)), type)
    except msgspec.ValidationError as error:
        # The cause is recorded, and a reply's own words may be confidential.
        cause = re.sub(r"""['"].*['"]""", "\u2026", str(error), flags=re.DOTALL)
        raise Unreadable(f"the reply does not fit the schema: {cause}") from None


def _tidy(value: Any, wanted: inspect.Type) -> Any:
    if isinstance(wanted, inspect.StructType) and isinstance(value, dict):
        given = ((f, value.get(f.encode_name, value.get(f.name))) for f in wanted.fields)
        return {f.encode_name: _tidy(item, f.type) for f, item in given if item is not None}
    if isinstance(wanted, inspect.VarTupleType) and isinstance(value, list):
        return [_tidy(item, wanted.item_type) for item in value]
    if isinstance(wanted, inspect.StrType) and not isinstance(value, bool | dict | list | None):
        return str(value).replace("\ufeff", "").strip()  # JavaScript trims that mark as well.
    return value
