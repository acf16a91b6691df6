"""`tribunal paper publish`, `approve` and `withdraw`."""

import asyncio
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tribunal.actions.lookup import AboutPaper
from tribunal.cli.output import field, json_option, next_steps, print_json, say
from tribunal.cli.panel_options import budget_options, panel_options
from tribunal.cli.papers.options import PATH, caller, paper_argument, short_names
from tribunal.errors import InputError, TribunalError
from tribunal.hearing.budget import Budget
from tribunal.intake.tree import read_tree
from tribunal.panel.choice import PanelChoice

if TYPE_CHECKING:
    from tribunal.actions.papers.accepted import Publishing

TYPED = 8
"""How many digits of the fingerprint a person types to approve."""

_author_option = click.option("--author", help="The name to publish under. `approve` asks for it.")
_offline_option = click.option("--offline", is_flag=True, help="Do not fetch the network's titles.")


@click.command()
@paper_argument
@click.option("--send", is_flag=True, help="Really publish the text that a person has approved.")
@click.option("--answers", type=PATH, metavar="FILE", help="Answers to the network's exam.")
@_author_option
@_offline_option
@panel_options
@budget_options
@json_option
def publish(
    paper_id: str,
    send: bool,
    answers: Path | None,
    author: str | None,
    offline: bool,
    panel: PanelChoice | None,
    budget: Budget,
    as_json: bool,
) -> None:
    """Show what would be published on P2PCLAW, or send it.

    Before it takes a paper, the network sets a short exam. With --panel a model sits it. Otherwise
    --send prints the questions, and a second --send brings --answers.
    """
    from tribunal.actions.papers.exam import model_examinee
    from tribunal.actions.papers.publish import (
        Answers,
        Preview,
        Publish,
        preview_publish,
        publish_paper,
    )

    installation, who = caller()
    if not send:
        result = asyncio.run(preview_publish(installation, who, Preview(paper_id, author, offline)))
    elif author or offline:
        raise InputError("--send sends what was approved, so it takes no --author or --offline.")
    else:
        examinee = (
            model_examinee(installation, panel, budget) if panel and not panel.is_rules else None
        )
        request = Publish(paper_id, Answers(*_read_answers(answers)) if answers else None)
        result = asyncio.run(publish_paper(installation, who, request, examinee=examinee))
    print_json(short_names(result)) if as_json else _print(result)
    if send and not result.verified:
        sys.exit(1)


@click.command()
@paper_argument
@_author_option
@_offline_option
@click.option("--again", is_flag=True, help="You have seen that an earlier send did not arrive.")
def approve(paper_id: str, author: str | None, offline: bool, again: bool) -> None:
    """Approve the exact text to publish. For a person, at a terminal."""
    from tribunal.actions.papers.publish import Approve, Preview, approve_publish, preview_publish

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise TribunalError(
            "Only a person can approve a publish. Run this yourself, in a terminal."
        )
    installation, who = caller(person=True)
    shown = asyncio.run(preview_publish(installation, who, Preview(paper_id, author, offline)))
    if shown.refusals:
        raise TribunalError(f"Nothing was approved. {' '.join(shown.refusals)}")
    if not author and shown.status == "accepted":
        author = click.prompt("Publish under the name", shown.author if shown.approved_by else None)
        preview = preview_publish(installation, who, Preview(paper_id, author, offline))
        shown = asyncio.run(preview)
    _print_submission(shown)
    typed = click.prompt(
        f"A publish cannot be undone. To approve it, type {shown.fingerprint[:TYPED]}"
    )
    if typed.strip().lower() != shown.fingerprint[:TYPED]:
        raise TribunalError("That is not it, so nothing was approved.")
    approve_publish(installation, who, Approve(paper_id, shown.fingerprint, author, again))
    field(
        "Approved", f"by {who.name}. `tribunal paper publish {shown.id} --send` sends it.", "green"
    )


@click.command()
@paper_argument
def withdraw(paper_id: str) -> None:
    """Take back the approval of a publish that has not been sent."""
    from tribunal.actions.papers.publish import withdraw_approval

    withdraw_approval(*caller(), AboutPaper(paper_id))
    say("The approval is withdrawn. Nothing is sent until a person gives another.")


def _read_answers(path: Path) -> tuple[str, dict[str, str]]:
    given = read_tree(path).fields(["session", "answers"])
    answers = given["answers"].mapping()
    return given["session"].text(), {id: answer.text() for id, answer in answers.items()}


def _print(result: "Publishing") -> None:
    if result.exam:
        say(
            "Nothing was published yet. Save this, put your answer in place of each question, and "
            "within 30 minutes send again with --answers FILE.",
            err=True,
        )
        return print_json({"session": result.exam.session, "answers": result.exam.questions})
    if result.dry_run:
        _print_submission(result)
    else:
        _print_warnings(result)
    if result.status != "accepted":
        done = "Published" if result.status == "published" else "Unverified"
        return field(
            done, f"{result.ref or 'Sent'} at {result.server}. The record is {result.run}."
        )
    step = f"publish {result.id} --send" if result.approved_by else f"approve {result.id}"
    approval = f"{result.approved_by} has" if result.approved_by else "No person has"
    field("Dry run", f"Nothing was sent. {approval} approved this text.")
    return None if result.refusals else next_steps(f"tribunal paper {step}")


def _print_submission(result: "Publishing") -> None:
    say(result.content)
    field("Title", result.title)
    field("Author", f"{result.author}, as the agent {result.agent_id}")
    field("Server", result.server)
    field("Fingerprint", result.fingerprint)
    for refusal in result.refusals:
        field("Refused", refusal, "red")
    _print_warnings(result)


def _print_warnings(result: "Publishing") -> None:
    for warning in result.warnings:
        field("Warning", warning, "yellow")
