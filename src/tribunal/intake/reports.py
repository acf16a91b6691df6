"""The formats that a report is written in, and the file names that choose them."""

from pathlib import Path
from typing import Literal

from tribunal.errors import InputError

Format = Literal["markdown", "html"]

_BY_SUFFIX: dict[str, Format] = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
}


def report_format(out: Path) -> Format:
    if (format := _BY_SUFFIX.get(out.suffix.lower())) is None:
        raise InputError(f"{out}: a report is HTML or Markdown. End its name with .html or .md.")
    return format
