"""`tribunal resume`, `cancel` and `intervene`."""

import sys
from functools import partial
from typing import cast

import click

from tribunal.actions.action import OPERATORS
from tribunal.actions.cases import interventions
from tribunal.actions.cases.control import (
    Cancel,
    Resume,
    cancel_run,
    resume_run,
    unattended_hearings,
)
from tribunal.actions.cases.filing import Heard, Here
from tribunal.actions.cases.hearings import Terms
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import visible_run
from tribunal.actions.records.stored import recent_runs
from tribunal.cli.cases.narration import observer, verbose_option
from tribunal.cli.cases.telling import conclude
from tribunal.cli.context import acting, by_option, speaking
from tribunal.cli.output import json_option, print_json, say, table, warn
from tribunal.cli.panel_options import budget_options, panel_change_options
from tribunal.cli.running import run
from tribunal.errors import WrongState
from tribunal.hearing.budget import Budget
from tribunal.panel.choice import PanelChange

_ACTS: dict[str, interventions.Act] = {
    "object": "objection",
    "ask": "question",
    "affirm": "affirm",
    "veto": "veto",
}


@click.command()
@click.argument("run_id", metavar="[RUN]", required=False)
@panel_change_options
@budget_options
@verbose_option
@json_option
def resume(
    run_id: str | None, change: PanelChange, budget: Budget, verbose: bool, as_json: bool
) -> None:
    """Finish a run that was paused or cut off, or with no RUN, every hearing that is not held.

    No recorded call is made again. The panel is the one that the run began with, unless you name
    another. A budget counts from now.
    """
    installation, caller = acting(OPERATORS)
    if run_id and (named := visible_run(installation, caller, run_id)).procedure == "review":
        _resume_paper(installation, named.id, change, budget, as_json)
        return
    here = Here(change, Terms(budget=budget), warn, partial(observer, verbose))
    names = [run_id] if run_id else [it.id for it in unattended_hearings(installation)]
    resumed = (run(resume_run(installation, caller, Resume(it), here=here)) for it in names)
    accounts = [cast(Heard, it).account for it in resumed]
    if len(accounts) == 1:
        conclude(accounts[0], as_json, in_full=verbose)
    elif as_json:
        print_json({"runs": accounts})
    elif accounts:
        rows = [(it.run, it.case, it.status, it.outcome or "") for it in accounts]
        table(("run", "case", "status", "outcome"), rows)
    else:
        say("No hearing is left unfinished, apart from any that are held for a person.")
    for paper in () if run_id else recent_runs(installation, statuses=["paused"], limit=None):
        if paper.procedure == "review":
            say(f"A paper is paused too. Resume it by name: tribunal resume {paper.id}", err=True)
    if len(accounts) > 1 and any(account.outcome is None for account in accounts):
        sys.exit(1)


def _resume_paper(
    installation: Installation, paper: str, change: PanelChange, budget: Budget, as_json: bool
) -> None:
    from tribunal.actions.papers.panel import resume_paper  # Hearings need none of the lab.
    from tribunal.cli.papers.output import print_paper, show_progress

    view = run(
        resume_paper(installation, paper, None, budget, show_progress, change=change, warn=warn)
    )
    if as_json:
        print_json(view)
    else:
        print_paper(view)
    sys.exit(1 if view.paused else 0)


@click.command()
@click.argument("run_id", metavar="RUN")
@by_option
@click.option("--reason", required=True, help="Why. It goes on the record.")
@json_option
def cancel(run_id: str, actor: str | None, reason: str, as_json: bool) -> None:
    """End a run without a verdict, and seal its ledger with who and why."""
    installation, caller = speaking(cancel_run, actor)
    repeated = cancel_run(installation, caller, Cancel(run_id, reason)).status == "cancelled"
    ended = visible_run(installation, caller, run_id)
    if repeated:
        raise WrongState(f"{ended.id} has already ended as cancelled.")
    if as_json:
        print_json({"run": ended.id, "status": ended.status, "outcome": None, "head": ended.head})
    else:
        say(f"{ended.id} is cancelled, with no verdict. Its head is {ended.head}.")


@click.command()
@click.argument("run_id", metavar="RUN")
@click.argument("act", type=click.Choice(list(_ACTS)))
@click.argument("text")
@by_option
@click.option("--target", help="An outcome, or the key of a candidate. A veto needs one.")
@json_option
def intervene(
    run_id: str, act: str, text: str, actor: str | None, target: str | None, as_json: bool
) -> None:
    """Speak in a hearing that is running or held. What you say is public record.

    Objections and questions are put to the seats. A veto binds: of a candidate, for that wording,
    and of an outcome, for the whole run.
    """
    speaker = speaking(interventions.intervene, actor)
    request = interventions.Intervene(run_id, _ACTS[act], text, target_key=target)
    in_time, said = True, "It is on the record. `tribunal show` will say what became of it."
    try:
        interventions.intervene(*speaker, request)
    except interventions.TooLate as late:
        in_time, said = False, str(late)
    print_json({"inTime": in_time}) if as_json else say(said)
    sys.exit(0 if in_time else 1)
