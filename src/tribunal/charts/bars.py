"""Horizontal bars, plain and stacked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from markupsafe import Markup

from tribunal.charts.markup import Tone, render
from tribunal.charts.numbers import Format, known, number, percent, worded

_TONES: tuple[Tone, ...] = ("accent", "note", "good", "bad", "muted")
_TEXTURES = 4  # As charts.css draws them. With five tones, twenty parts all differ.


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | None
    note: str = ""
    tone: Tone = "accent"


@dataclass(frozen=True)
class Stack:
    """One bar and the size of each named part. A part that it lacks counts as zero."""

    label: str
    parts: Mapping[str, float | None]
    note: str = ""


def bars(
    title: str,
    rows: Sequence[Bar],
    *,
    fmt: Format = number,
    maximum: float = 0,
    caption: str = "",
) -> Markup:
    """Draw bars from zero. The scale reaches `maximum`, or the longest bar if that is more."""
    values = [0, maximum, *(row.value for row in rows if known(row.value))]
    low = min(values)
    span = (max(values) - low) or 1
    drawn = [
        {
            "row": row,
            "text": worded(row.value, fmt),
            "start": (min(row.value, 0) - low) / span if known(row.value) else 0,
            "width": abs(row.value) / span if known(row.value) else 0,
        }
        for row in rows
    ]
    return render("bars", title=title, caption=caption, rows=drawn, zero=-low / span)


def stacked_bars(
    title: str, rows: Sequence[Stack], *, tones: Mapping[str, Tone] | None = None
) -> Markup:
    """Draw each bar's parts as shares of the width, in the order that their names first appear."""
    names = dict.fromkeys(name for row in rows for name in row.parts)
    looks = {
        name: f"chart-{(tones or {}).get(name, _TONES[n % len(_TONES)])} chart-t{n % _TEXTURES}"
        for n, name in enumerate(names)
    }
    drawn = []
    for row in rows:
        parts = {name: size for name in names if known(size := row.parts.get(name)) and size > 0}
        total = sum(parts.values())
        segments = [
            {
                "name": name,
                "look": looks[name],
                "start": (end - size) / total,
                "width": size / total,
                "text": f"{number(size)} ({percent(size / total)})",
            }
            for (name, size), end in zip(parts.items(), accumulate(parts.values()), strict=True)
        ]
        text = number(total if any(map(known, row.parts.values())) else None)
        drawn.append({"row": row, "text": text, "segments": segments})
    return render("stacks", title=title, caption="", rows=drawn)
