"""`tribunal decide` and `tribunal appeal`."""

import re
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, cast

import click

from tribunal.actions.action import OPERATORS
from tribunal.actions.cases import filing
from tribunal.actions.cases.appeals import changes_on_appeal
from tribunal.actions.cases.confirming import ConfirmFacts, confirm_facts
from tribunal.actions.cases.filing import FileAppeal, FileCase, Filed, Heard, Here, file_case
from tribunal.actions.cases.hearings import Terms
from tribunal.actions.cases.intake import read_filed, read_question
from tribunal.actions.installation import Installation
from tribunal.actions.records.export import export_ledger
from tribunal.cli.cases.asking import ask_facts
from tribunal.cli.cases.narration import observer, quiet_option, verbose_option
from tribunal.cli.cases.telling import conclude
from tribunal.cli.cases.terms import terms_options
from tribunal.cli.context import acting, by_option, pairs, speaking
from tribunal.cli.output import json_option, warn
from tribunal.cli.panel_options import panel_change_options
from tribunal.cli.running import run
from tribunal.decide.account import Account
from tribunal.decide.general import GENERAL
from tribunal.errors import InputError
from tribunal.intake.output import replacing
from tribunal.intake.text import read_text
from tribunal.panel.choice import PanelChange

FILE = click.Path(path_type=Path)

document_option = click.option(
    "--document", "documents", type=FILE, multiple=True, help="Text, PDF, Word, e-mail or a scan."
)
hold_option = click.option(
    "--hold", is_flag=True, help="Pause before each election, so that a person can intervene."
)
out_option = click.option("--out", type=FILE, metavar="LEDGER", help="Also write the ledger here.")


def here_for(change: PanelChange, terms: Terms, *, quiet: bool, verbose: bool = False) -> Here:
    """Have a hearing held in this process, and told as it happens."""
    return Here(change, terms, warn, None if quiet else partial(observer, verbose))


def hold_hearing(
    installation: Installation,
    hearing: Callable[[], Coroutine[Any, Any, Filed]],
    out: Path | None = None,
) -> Account:
    with replacing(out) if out else nullcontext() as file:  # First, so a bad path costs no hearing.
        heard = cast(Heard, run(hearing()))
        if file:
            file.write(export_ledger(installation, heard.run_id))
    return heard.account


def _document(path: Path) -> dict[str, str]:
    """Read FILE or ID=FILE."""
    named = not path.exists() and re.fullmatch(r"(\w+)=(.+)", str(path))
    return {"id": named[1], "file": named[2]} if named else {"file": str(path)}


@click.command()
@click.argument("case", type=FILE, required=False)
@click.option("--pack", help="A pack's id or file, if not the one that the case names.")
@click.option("--example", metavar="NAME", help="Decide one of the pack's own examples.")
@click.option("--question", help="Put a one-off question, under the general pack.")
@click.option(
    "--outcome",
    "outcomes",
    metavar="NAME[:favourable]",
    multiple=True,
    help="An allowed answer to the question. Without any, they are yes and no.",
)
@document_option
@panel_change_options
@terms_options
@hold_option
@out_option
@quiet_option
@verbose_option
@json_option
def decide(
    case: Path | None,
    pack: str | None,
    example: str | None,
    question: str | None,
    outcomes: tuple[str, ...],
    documents: tuple[Path, ...],
    change: PanelChange,
    terms: Terms,
    hold: bool,
    out: Path | None,
    quiet: bool,
    verbose: bool,
    as_json: bool,
) -> None:
    """Decide the case in a YAML or JSON file. A referral to a person is a result, and exits 0.

    A case of documents alone needs no file: give --pack, and each as --document FILE or ID=FILE.
    """
    installation, caller = acting(OPERATORS)
    given = sum(it is not None for it in (case, example, question))
    loose = bool(pack and documents and not given)
    if given != 1 and not loose:
        raise InputError(
            "Give one case: a file, or --pack with --example or --document, or --question."
        )
    if question is None and (outcomes or (documents and not loose)):
        raise InputError(
            "--outcome and --document go with --question. A case file lists its own documents."
        )
    if (example is not None and not (example and pack)) or (
        question is not None and pack not in (None, GENERAL)
    ):
        raise InputError("--example needs --pack, and --question takes no pack but general.")
    filed = read_filed(installation, case, pack) if case else None
    if loose:
        filed = read_filed(installation, {"documents": [*map(_document, documents)]}, pack)
    if question is not None:
        filed = read_question(installation, question, outcomes, documents)
    request = FileCase(pack_id=pack, example=example, hold=hold)
    here = here_for(change, terms, quiet=quiet, verbose=verbose)
    hearing = partial(file_case, installation, caller, request, here=here, filed=filed)
    conclude(hold_hearing(installation, hearing, out), as_json, in_full=verbose)


@click.command()
@click.argument("run_id", metavar="RUN")
@click.option("--statement", help="Why the decision is wrong, in the appellant's words.")
@click.option("--statement-file", type=FILE, help="The same, from a file.")
@document_option
@click.option(
    "--fact",
    "facts",
    metavar="NAME=VALUE",
    multiple=True,
    help="A corrected fact. NAME=none takes an optional one off the record.",
)
@panel_change_options
@terms_options
@hold_option
@out_option
@quiet_option
@verbose_option
@json_option
def appeal(
    run_id: str,
    statement: str | None,
    statement_file: Path | None,
    documents: tuple[Path, ...],
    facts: tuple[str, ...],
    change: PanelChange,
    terms: Terms,
    hold: bool,
    out: Path | None,
    quiet: bool,
    verbose: bool,
    as_json: bool,
) -> None:
    """Hear a decided case again, under the same pack, and by default with the same panel."""
    installation, caller = acting(OPERATORS)
    if (statement is None) == (statement_file is None):
        raise InputError("Give the appeal's statement with either --statement or --statement-file.")
    words = read_text(statement_file) if statement_file else statement or ""
    request = FileAppeal(run_id=run_id, statement=words, facts=pairs("--fact", facts), hold=hold)
    here = here_for(change, terms, quiet=quiet, verbose=verbose)
    hearing = partial(filing.appeal, installation, caller, request, here=here, files=documents)
    account = hold_hearing(installation, hearing, out)
    conclude(account, as_json, changes_on_appeal(installation, account.run), in_full=verbose)


@click.command()
@click.argument("run_id", metavar="RUN")
@click.option(
    "--fact",
    "facts",
    metavar="NAME=VALUE",
    multiple=True,
    help="What the documents show a fact to be. NAME=none says that an optional one is not given.",
)
@click.option("--note", default="", help="How you reached them. It goes on the record.")
@document_option
@by_option
@panel_change_options
@out_option
@quiet_option
@verbose_option
@json_option
def confirm(
    run_id: str,
    facts: tuple[str, ...],
    note: str,
    documents: tuple[Path, ...],
    actor: str | None,
    change: PanelChange,
    out: Path | None,
    quiet: bool,
    verbose: bool,
    as_json: bool,
) -> None:
    """Settle the facts that a hearing asks about, once you have read its documents.

    With no --fact, it asks you for each in turn. --document adds one that came later.
    """
    installation, caller = speaking(confirm_facts, actor)
    answers = pairs("--fact", facts) if facts or documents else ask_facts(installation, run_id)
    request = ConfirmFacts(run_id, answers, note)
    here = here_for(change, Terms(), quiet=quiet, verbose=verbose)
    hearing = partial(confirm_facts, installation, caller, request, here=here, files=documents)
    account = hold_hearing(installation, hearing, out)
    conclude(account, as_json, changes_on_appeal(installation, account.run), in_full=verbose)
