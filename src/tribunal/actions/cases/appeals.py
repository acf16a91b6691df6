"""Appeals: a new hearing of a decided case, bound to the first, which is never altered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from tribunal.actions.cases.hearings import Reopening
from tribunal.actions.cases.history import History, history
from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.decide.account import Account, outline_of
from tribunal.decide.events import Appeal, HearingStarted, as_found
from tribunal.decide.files.case_file import (
    STATEMENT,
    Exhibit,
    read_documents,
    unsealed,
)
from tribunal.decide.finding.questions import corrected
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import WrongState
from tribunal.hearing.events import Bond
from tribunal.intake.tree import tree_of
from tribunal.panel.choice import PanelChoice


class ReadyAppeal(NamedTuple):
    """An appeal that is ready to be heard."""

    filed: FiledCase
    appeal: Reopening
    panel: PanelChoice
    """The panel that sat the first time."""


def lodge_appeal(
    installation: Installation,
    name: str,
    statement: str,
    documents: Sequence[object] = (),
    facts: Mapping[str, object] = {},
    *,
    folder: Path | None = Path(),
    title: str = "The appeal",
    for_signature: bool = False,
) -> ReadyAppeal:
    """Rebuild a case under its own pack, with a statement, new documents and corrected facts.

    Documents' files are found from `folder`. With none, no file may be named. `title` is the
    statement's, and `for_signature` has every outcome wait for a person.
    """
    run = find_hearing(installation, (past := history(installation, name)).account.run)
    writer = open_writer(installation, run)
    account, signed = past.account, past.signed
    if account.outcome is None:
        raise WrongState(f"{run.id} is {account.status}, so there is no decision to appeal.")
    if past.fate.later:
        last = past.case.latest
        step = f"Appeal {last.id} instead" if last.outcome else f"Resume or cancel {last.id}"
        raise WrongState(f"{run.id} cannot be appealed. {past.fate.followed}. {step}.")
    pack, decided = past.started.pack, past.decided.case
    case = unsealed(decided, openings := writer.journal.read()[1])
    said = Exhibit(STATEMENT, tree_of(statement, "the statement").text(), title, statement=True)
    exhibits = said, *read_documents(tree_of(documents, "documents"), pack, folder)
    case = corrected(Worksheet(pack, decided), case, tree_of(facts, "facts"))
    said_then = outline_of(writer.entries)  # What was sealed there stays sealed here.
    dissent = dict.fromkeys(it.text for span in said_then.spans for it in span.dissent)
    appeal = Appeal(
        outcome=signed.outcome if signed else account.outcome,
        verdict=f"{signed.sentence} {signed.reason}" if signed else said_then.verdict,
        dissent=tuple(dissent),
        reserved=tuple(it.id for it in pack.outcomes) if for_signature else _reserved(past),
    )
    return ReadyAppeal(
        FiledCase(pack, replace(case.with_documents(pack, exhibits), draft=None)),
        Reopening.of(Bond(run.id, account.head), appeal, openings, signed=bool(signed)),
        msgspec.json.decode(run.panel, type=PanelChoice),
    )


def _reserved(past: History) -> tuple[str, ...]:
    """An appeal alone never overrules a person, skips their signature, or makes things worse."""
    account, started = past.account, past.started
    outcomes = started.pack.outcomes
    if signed := past.signed:  # The same outcome with other results would overrule them too.
        return tuple(it.id for it in outcomes if it.id != signed.outcome or signed.results)
    words = (said.word for said in account.interventions if said.applied)
    names = {word.target for word in words if word.act == "veto"}
    names |= {c.outcome for span in account.spans for c in span.candidates if c.key in names}
    names |= {it.id for it in outcomes if it.effect == "adverse" and it.id != account.outcome}
    names |= {account.outcome} if account.signoff else set()
    names |= set(started.appeal.reserved if started.appeal else ())
    return tuple(it.id for it in outcomes if it.id in names)


def changes_on_appeal(installation: Installation, name: str) -> list[str]:
    """Say what differs between an appeal and the hearing that it reopened."""
    now = open_writer(installation, find_hearing(installation, name)).entries
    started = as_found(now)
    if not started.parent or not started.appeal:
        return []
    then, later = now, started
    while later.parent:  # Back through the hearings that only went on with confirmed facts.
        then = open_writer(installation, find_hearing(installation, later.parent.run_id)).entries
        if not later.continued:
            break
        later = as_found(then)
    first, second = outline_of(then), outline_of(now)
    before = history(installation, first.run)
    changes = list(_record_changes(before, Worksheet(started.pack, started.case), second))
    if second.outcome:
        # A referral names no ground, though the one that was appealed against may still hold.
        open_still = _unrefuted(started) if second.status == "referred" else ()
        gone = (it for it in first.grounds if it not in (*second.grounds, *open_still))
        changes += [f"The ground {it} no longer stands." for it in gone]
        changes += [f"The ground {it} is new." for it in second.grounds if it not in first.grounds]
        was = started.appeal.outcome
        same = was == second.outcome
        changes.append(
            f"The outcome is still {was}."
            if same
            else f"The outcome goes from {was} to {second.outcome}."
        )
    return changes


def _unrefuted(started: HearingStarted) -> list[str]:
    standings = Worksheet(started.pack, started.case).standings
    return [name for name, it in standings.items() if it != "fails" or started.case.disputed]


def _record_changes(then: History, after: Worksheet, now: Account) -> Iterator[str]:
    """A result is compared as it was given, and not before it has been."""
    before, results = then.decided, {it.id for it in after.pack.results}
    had = before.results((then.signed or then.account).outcome)
    for name, now_is in after.shown.items():
        was, differs = before.shown[name], before.values[name] != after.values[name]
        if name in results:
            has = now.results.get(name)
            was, now_is = was if name in had else "none", "none" if has is None else now_is
            differs = had.get(name) != has
            if now.outcome is None or now.status == "referred":
                continue
        if was != now_is or differs:
            yield f"The {after.labels([name])} goes from {was:.80} to {now_is:.80}."
    for document in after.case.documents[len(before.case.documents) :]:
        yield f'The exhibit "{document.name}" is new.'
