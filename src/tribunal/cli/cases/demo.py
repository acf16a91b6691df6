"""`tribunal demo`."""

import sys
from dataclasses import replace
from functools import partial

import click

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import OPERATORS
from tribunal.actions.cases.confirming import ConfirmFacts, confirm_facts
from tribunal.actions.cases.filing import FileCase, Here, file_case
from tribunal.actions.cases.history import history
from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.cases.notices import notice
from tribunal.actions.cases.packs import open_pack
from tribunal.actions.installation import Installation
from tribunal.actions.records.export import export_ledger
from tribunal.actions.records.forgery import forge
from tribunal.actions.records.verify import verify_bytes
from tribunal.cli.cases.decide import hold_hearing
from tribunal.cli.cases.telling import tell_losses
from tribunal.cli.cases.working import candidate_line
from tribunal.cli.context import acting
from tribunal.cli.output import field, next_steps, say
from tribunal.cli.records.verify import print_findings, print_total
from tribunal.decide.account import Account
from tribunal.decide.files.library import BUILT_IN
from tribunal.decide.finding.questions import candidates
from tribunal.decide.finding.telling import shown_reading
from tribunal.decide.worksheet import Worksheet
from tribunal.ledger.file import split
from tribunal.panel.choice import PanelChange

_BY_CODE = Here(PanelChange("rules"))


@click.command()
def demo() -> None:
    """Take a loan from its documents to a letter, overturn a wrong denial, and try two forgeries.

    It calls no model.
    """
    installation, caller = acting(OPERATORS)
    found = open_pack(installation, str(BUILT_IN / "lending-adverse-action.yaml"))
    cases = {
        it.name: FiledCase(found.pack, replace(it.case, id=f"demo-{it.name}"))
        for it in found.examples
    }
    _from_documents(installation, caller, cases["only-documents"])
    account = _over_a_draft(installation, caller, cases["wrong-ratio"])
    sound = _recounted(export_ledger(installation, account.run), account)
    say()
    next_steps(f"tribunal show {account.run}", "tribunal decide YOUR-CASE.yaml", "tribunal serve")
    sys.exit(0 if sound else 1)


def _step(text: str) -> None:
    say()
    say(text, "cyan", bold=True)


def _hear(installation: Installation, caller: Caller, filed: FiledCase) -> Account:
    hearing = partial(file_case, installation, caller, FileCase(), here=_BY_CODE, filed=filed)
    return hold_hearing(installation, hearing)


def _from_documents(installation: Installation, caller: Caller, filed: FiledCase) -> None:
    _step("1. A loan application arrives as documents alone.")
    for document in filed.case.documents:
        field(f"{document.id:<15}", document.text.strip())
    asked = _hear(installation, caller, filed)

    _step("2. Models could point at each fact. With none seated, a person picks its line.")
    started, answers = history(installation, asked.run).started, {}
    sheet = Worksheet(started.pack, started.case)
    for name in asked.questions:
        answers[name] = (first := candidates(sheet, name)[0]).value
        field(f"{name:<15}", candidate_line(shown_reading(sheet, first)))
    person = caller if caller.digest else replace(caller, name="The demo")
    request = ConfirmFacts(asked.run, answers)
    confirming = partial(confirm_facts, installation, person, request, here=_BY_CODE)
    decided = hold_hearing(installation, confirming)

    _step("3. Code applies the policy, and writes the letter.")
    for paragraph in notice(installation, decided.run).split("\n\n"):
        say()
        field("", paragraph)


def _over_a_draft(installation: Installation, caller: Caller, filed: FiledCase) -> Account:
    _step("4. In another case, the lender's system has drafted a denial. Six seats review it.")
    assert filed.case.draft
    field("Facts", ", ".join(f"{name} {value}" for name, value in filed.case.facts.items()))
    field("Draft", filed.case.draft.text)
    account = _hear(installation, caller, filed)
    tell_losses(account.spans[0])
    field("Outcome", account.reasons, "green")
    return account


def _recounted(ledger: bytes, account: Account) -> bool:
    _step("5. Anyone can recount the record.")
    honest = verify_bytes(ledger, account.head)
    print_findings(honest)
    print_total(honest)

    _step(f"6. Someone changes the election's result to {account.draft}.")
    edited = verify_bytes(forge(split(ledger)).ledger)
    print_findings(edited, only_failed=True)

    _step("7. They recompute every hash as well. The chain holds, and the recount does not.")
    rehashed = verify_bytes(forge(split(ledger), rehashed=True).ledger)
    print_findings(rehashed, only_failed=True)
    return honest.ok and not edited.ok and not rehashed.ok
