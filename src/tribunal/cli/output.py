"""Writing to the terminal. Results go to stdout, and progress to stderr."""

import re
import shutil
import textwrap
from collections.abc import Mapping, Sequence

import click
import msgspec

from tribunal.ledger.seal import unmarked

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

STATUS_COLOURS = {"passed": "green", "failed": "red", "not_checked": "yellow"}

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def printable(text: str) -> str:
    """Show control characters instead of obeying them, since text comes from users and models."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], unmarked(text))


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=2))


def say(
    text: str = "", colour: str | None = None, *, bold: bool = False, err: bool = False
) -> None:
    """Print one line as it is."""
    click.secho(printable(text), fg=colour, bold=bold or None, err=err)


def field(label: str, text: str, colour: str | None = None, *, err: bool = False) -> None:
    """Print text beside a label, wrapped under itself."""
    indent = max(12, len(label) + 1)
    width = max(min(shutil.get_terminal_size((100, 24)).columns, 110) - indent, 30)
    lines = [
        line
        for paragraph in printable(text).split("\n")
        for line in textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
    ]
    heading = click.style(printable(label).ljust(indent), fg=colour, bold=True)
    click.echo(heading + ("\n" + " " * indent).join(lines), err=err)


def next_steps(*commands: str) -> None:
    """Print commands, each on one line so that it can be copied."""
    for at, command in enumerate(commands):
        click.echo(click.style(f"{'' if at else 'Next':<12}", bold=True) + printable(command))


def warn(text: str) -> None:
    field("Warning", text, "yellow", err=True)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], *, err: bool = False) -> None:
    """Print aligned columns. Nothing is cut short, so ids can be copied."""
    cells = [[printable(" ".join(str(cell).split())) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        line = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        say(line.rstrip(), bold=number == 0, err=err)


def tally(votes: Mapping[str, int]) -> str:
    return ", ".join(f"{name:.60} {count}" for name, count in votes.items()) or "no votes"
