"""`tribunal study`."""

import sys
from collections import Counter
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tribunal.actions.studies import studies
from tribunal.cli import running
from tribunal.cli.context import open_installation
from tribunal.cli.output import field, json_option, next_steps, print_json, say, warn
from tribunal.cli.panel_options import Command, budget_options
from tribunal.cli.studies.analyze import analyze
from tribunal.cli.studies.results import report, specialists, verify
from tribunal.hearing.budget import Budget
from tribunal.study.design import Judging
from tribunal.study.results import Result
from tribunal.study.runner import Progress
from tribunal.study.study import KINDS

_PATH = click.Path(path_type=Path)
folder_argument = click.argument("folder", type=_PATH)


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def study() -> None:
    """Measure whether the panel helps: register an experiment, run it, and report it."""


def _means_options(command: Command) -> Command:
    """Pass the command `means` and `at_once`."""

    @click.option("--base-url", metavar="URL", help="The server of the models named local/NAME.")
    @click.option("--timeout", type=float, metavar="SECONDS", help="The deadline for one call.")
    @click.option(
        "--at-once",
        type=click.IntRange(1, 256),
        metavar="N",
        default=4,
        show_default=True,
        help="How many trials or judgements run together.",
    )
    @click.option("--give-up", is_flag=True, help="Count as failed what finds no seats this time.")
    @budget_options
    @wraps(command)
    def reaching(
        base_url: str | None, timeout: float | None, give_up: bool, budget: Budget, **rest: Any
    ) -> Any:
        return command(means=studies.Means(base_url, timeout, budget, give_up, warn), **rest)

    return reaching


@study.command()
@folder_argument
@click.option("--kind", type=click.Choice(list(KINDS)), default="decision", show_default=True)
def new(folder: Path, kind: str) -> None:
    """Make a study's folder, with a protocol to edit."""
    say(f"Wrote {studies.new_study(folder, kind)}.")
    next_steps(f"tribunal study register {folder}  # once you have edited it")


@study.command()
@folder_argument
@click.option("--amend", metavar="REASON", help="Log a change to a registered protocol, and why.")
@json_option
def register(folder: Path, amend: str | None, as_json: bool) -> None:
    """Put the protocol's digest in the signed log."""
    done = studies.register_study(open_installation(), folder, amend)
    plan, (position, entry) = done.study.plan, done.step
    if as_json:
        logged = {"study": entry.study, "step": entry.step, "digest": entry.plan, "entry": position}
        size = {"trials": len(plan.trials), "changes": done.changes}
        return print_json(logged | {"beforeData": done.before_data} | size)
    verb = entry.step.capitalize() if done.new else f"Already {entry.step}"
    say(f"{verb}: {entry.study}, as entry {position} of the signed log", bold=True)
    field("Digest", entry.plan)
    sizes = f"tasks {len(plan.tasks)}, seeds {len(plan.seeds)}, arms {len(plan.arms)}"
    field("Trials", f"{len(plan.trials):,} ({sizes})")
    if done.changes:
        field("Changes", "\n".join(done.changes))
    if not done.before_data:
        field("Note", "This came after the data, so what it adds is exploratory.", "yellow")
    return next_steps(f"tribunal study run {folder}")


@study.command()
@folder_argument
@click.option("--exploratory", is_flag=True, help="Run a study that is not registered.")
@_means_options
@json_option
def run(folder: Path, exploratory: bool, means: studies.Means, at_once: int, as_json: bool) -> None:
    """Run the trials that have no result yet. Exits 1 if some are left."""
    work = studies.run_study(
        open_installation(), folder, means, at_once=at_once, exploratory=exploratory, watch=_tell
    )
    progress = running.run(work, "Run the same command again to go on.")
    failures = Counter(it.failure for it in progress.results if it.failure)
    stopped = Counter(progress.stopped.values())
    counts = {"trials": progress.trials, "finished": len(progress.results)}
    if as_json:
        print_json(counts | {"failed": failures, "unfinished": stopped})
    else:
        say("{finished:,} of {trials:,} trials have a result.".format(**counts), bold=True)
        for label, causes in (("Failed", failures), ("Unfinished", stopped)):
            for cause, count in causes.most_common(10):
                field(label, f"{count:,}: {cause}", "yellow")
        step = "run" if stopped else "judge" if progress.unjudged else "report"
        next_steps(f"tribunal study {step} {folder}")
    sys.exit(1 if stopped else 0)


def _tell(progress: Progress, it: Result) -> None:
    failed = f", failed: {it.failure}" if it.failure else ""
    place = f"{len(progress.results):,}/{progress.trials:,}"
    say(f"{place} {it.task}, seed {it.seed}, {it.arm}{failed}", err=True)


@study.command()
@folder_argument
@click.option("--sheet", type=_PATH, help="Write a blind sheet for people: .csv or .xlsx.")
@click.option("--ratings", type=_PATH, help="Read a sheet that a rater has filled in.")
@click.option("--rater", metavar="NAME", default="", help="Who filled it in.")
@click.option(
    "--repeats",
    type=click.FloatRange(0, 1),
    default=Judging().repeats,
    show_default=True,
    help="The share of items that are shown twice, for test-retest reliability.",
)
@_means_options
def judge(folder: Path, means: studies.Means, **asked: Any) -> None:
    """Have results judged blind, by the protocol's judges or by people."""
    work = studies.judge_study(open_installation(), folder, means, Judging(**asked))
    for line in running.run(work, "Run the same command again to go on."):
        say(line)


for _command in (analyze, report, verify, specialists):
    study.add_command(_command)
