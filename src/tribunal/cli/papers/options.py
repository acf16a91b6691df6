"""What the `tribunal paper` commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

from tribunal.actions.access.callers import Caller, CallerKind
from tribunal.actions.installation import Installation
from tribunal.actions.papers.access import local_identity
from tribunal.cli.context import open_installation
from tribunal.intake.text import read_text
from tribunal.intake.tree import read_tree
from tribunal.review.reading.rubrics import read_rubric

PATH = click.Path(path_type=Path, readable=False)


def _reading(read: Callable[[Path], object], otherwise: object) -> Callable[..., object]:
    """Read an option's file, but not for the shell's completion."""
    return lambda context, _, path: (
        read(path) if path and not context.resilient_parsing else otherwise
    )


paper_argument = click.argument("paper_id", metavar="PAPER")
mode_option = click.option(
    "--mode",
    type=click.Choice(["tribunal", "solo"]),
    default="tribunal",
    help="solo stops at the draft, which can be neither reviewed nor published.",
)
rubric_option = click.option(
    "--rubric",
    type=PATH,
    metavar="FILE",
    callback=_reading(lambda path: read_rubric(read_tree(path)), None),
    help="A venue's own lenses, dimensions, thresholds and rounds.",
)
changelog_option = click.option(
    "--changelog",
    type=PATH,
    metavar="FILE",
    callback=_reading(read_text, ""),
    help="Your answers to the earlier points, each on a line that starts with its id, as 'P3: …'.",
)
offline_option = click.option("--offline", is_flag=True, help="Look no reference up.")


def caller(*, person: bool = False) -> tuple[Installation, Caller]:
    """Return the first two arguments of an action. TRIBUNAL_PAPER_TOKEN makes a participant."""
    installation = open_installation()
    who = local_identity(installation)
    role: CallerKind = "participant" if who.grant else "operator"
    return installation, Caller(
        who.name, role, who.owner, person=person, grant=who.grant, local=True
    )


def short_names(reply: object) -> dict[str, Any]:
    """The command's JSON says `paper` and `run` where the service's says `paperId` and `runId`."""
    short = {"paperId": "paper", "runId": "run"}
    return {short.get(name, name): it for name, it in msgspec.to_builtins(reply).items()}
