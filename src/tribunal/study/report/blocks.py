"""The pieces of a report, which Markdown and HTML each draw in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tribunal.charts import Interval, Point


@dataclass(frozen=True)
class Heading:
    text: str
    level: Literal[2, 3] = 2


@dataclass(frozen=True)
class Text:
    text: str
    aside: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Callout:
    headline: str
    paragraphs: Sequence[str]
    tone: Literal["accent", "good", "note", "bad"] = "accent"


@dataclass(frozen=True)
class Grid:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    #: The columns that hold numbers.
    numeric: Sequence[int] = ()


@dataclass(frozen=True)
class Forest:
    title: str
    caption: str
    rows: Sequence[Interval]


@dataclass(frozen=True)
class Scatter:
    title: str
    caption: str
    points: Sequence[Point]
    x_label: str
    y_label: str


Block = Heading | Text | Bullets | Callout | Grid | Forest | Scatter
