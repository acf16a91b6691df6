"""What the `tribunal paper` commands share."""

from pathlib import Path

import click

from tribunal.actions.court import Court
from tribunal.actions.paper.access import Identity, local_identity
from tribunal.cli.context import open_court
from tribunal.intake.text import read_text
from tribunal.intake.tree import read_tree
from tribunal.review.rubric import read_rubric

PATH = click.Path(path_type=Path, readable=False)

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
    callback=lambda _, __, path: path and read_rubric(read_tree(path)),
    help="A venue's own lenses, dimensions, thresholds and rounds.",
)
changelog_option = click.option(
    "--changelog",
    type=PATH,
    metavar="FILE",
    callback=lambda _, __, path: read_text(path) if path else "",
    help="Your answers to the earlier points, each on a line that starts with its id, as 'P3: …'.",
)
offline_option = click.option("--offline", is_flag=True, help="Look no reference up.")


def caller(*, person: bool = False) -> tuple[Court, Identity]:
    court = open_court()
    return court, local_identity(court, person=person)
