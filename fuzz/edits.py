"""Reading a fuzzer's bytes as edits to a JSON value or to a file.

Nearly any change to the bytes of a large record stops at its syntax or its first hash. An edit to
its values gets further, and a finding is then a few bytes long.
"""

import json
import struct
from collections import defaultdict
from itertools import product

_EDIT = struct.Struct("<HHBH")  # Which key, which of its values, what to do, and with what.
_MOST_EDITS = 4
_ODD = (
    *(None, True, False, 0, 1, -1, 2, 64, 2**31, 2**53 - 1, 2**64, 0.5, 1e300, [], {}, [[]], [""]),
    *("", " ", "0", "-1", "1e9", "1/0", "NaN", "9" * 400, "0" * 64, "x" * 3000, "{0}", "{x}", "("),
    *("\0", "\ud800", "\n", "\u0130", "\u00b2", "\U0001f600", "0001-01-01", "9999-12-31"),
)


def sample_edits():
    """Return one edit of each kind at a few places."""
    return [_EDIT.pack(at, at, kind, at) for at, kind in product((3, 41), range(6))]


def edited(text, edits):
    """Return the value of some JSON, with edits. A rare key is as likely to be hit as any."""
    root = [json.loads(text)]
    places = defaultdict(list)
    _note_places(root[0], "", places)
    groups = list(places.values())
    whole = edits[: min(len(edits) // _EDIT.size, _MOST_EDITS) * _EDIT.size]
    for key, which, kind, argument in _EDIT.iter_unpack(whole):
        group = groups[key % len(groups)]
        holder, at, _ = group[which % len(group)]
        if at in (holder if isinstance(holder, dict) else range(len(holder))):
            _edit(holder, at, kind % 6, argument, [value for _, _, value in group])
    return root[0]


def spliced(data, edit):
    """Return bytes with a stretch replaced. The edit gives its place, its length and the rest."""
    at = int.from_bytes(edit[:3], "little") % len(data)
    return data[:at] + edit[4:] + data[at + int.from_bytes(edit[3:4]) :]


def _note_places(value, name, places):
    if isinstance(value, dict | list):
        for at, item in value.items() if isinstance(value, dict) else enumerate(value):
            key = at if isinstance(at, str) else f"{name}[]"
            places[key].append((value, at, item))
            _note_places(item, key, places)


def _edit(holder, at, kind, argument, alike):
    value = holder[at]
    if kind == 0:
        del holder[at]
    elif kind == 1:
        holder[at] = _copy(alike[argument % len(alike)])
    elif kind == 2 and isinstance(holder, list):
        holder.insert(argument % len(holder), _copy(value))
    elif kind == 3 and isinstance(value, str):
        cut = argument % (len(value) + 1)
        holder[at] = value[:cut] + chr(argument >> 8) + value[cut + 1 :]
    elif kind == 3 and isinstance(value, int | float):
        holder[at] = not value if isinstance(value, bool) else value + argument % 7 - 3
    elif kind == 4 and isinstance(value, list | str):
        holder[at] = value[::-1] if argument % 2 else value[: argument // 2 % (len(value) + 1)]
    else:
        holder[at] = _copy(_ODD[argument % len(_ODD)])


def _copy(value):
    return json.loads(json.dumps(value))
