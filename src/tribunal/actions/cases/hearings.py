"""Opening a hearing and seeing it through."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.cases.seating import SeatedPanel
from tribunal.actions.cases.standing import standing, within_case
from tribunal.actions.installation import Installation
from tribunal.decide.account import Account, account_of
from tribunal.decide.events import Appeal, Flags
from tribunal.decide.files.case_file import unnamed
from tribunal.decide.opening import opening
from tribunal.decide.procedure import DECIDE
from tribunal.errors import WrongState
from tribunal.hearing.budget import Budget
from tribunal.hearing.driver import Observer, conduct
from tribunal.hearing.events import Bond
from tribunal.hearing.writer import Journal, MemoryJournal, Runtime, RunWriter
from tribunal.ledger.seal import MARK, Openings, words_in
from tribunal.store.commit import Conflict
from tribunal.store.journal import Filing, StoredJournal
from tribunal.store.runs import find_run, list_runs

MOST_EARLIER = 20
"""A run names this many earlier runs of its case. Each of those names the ones before it."""


@dataclass(frozen=True)
class Terms:
    """How a hearing is to be held. On the usual terms, seats are asked only what is open."""

    expedited: bool = False
    full: bool = False
    hold: bool = False
    seed: str | None = None
    flags: Flags = field(default_factory=Flags)
    budget: Budget = field(default_factory=Budget)
    observer: Observer | None = None
    max_spans: int | None = None

    @property
    def auto(self) -> bool:
        """Whoever holds a hearing, limits its spans or switches a safeguard off wants one held."""
        asked = self.full or self.expedited or self.hold or self.max_spans is not None
        return not asked and self.flags == Flags()


class Reopening(NamedTuple):
    """What binds a hearing to an earlier one."""

    bond: Bond
    appeal: Appeal | None
    openings: Openings
    """Those of any sealed words that `appeal` repeats."""
    signed: bool = False
    """Whether a person had signed the first hearing when this was drawn up."""
    continued: bool = False
    """It goes on with a person's answers, and is no new appeal."""
    originals: Sequence[tuple[str, bytes]] = ()
    """The name and content of each file that is to be kept beside the record."""

    @classmethod
    def of(
        cls,
        bond: Bond,
        appeal: Appeal | None,
        stored: Openings,
        *,
        signed: bool = False,
        continued: bool = False,
    ) -> "Reopening":
        marks = MARK.findall(" ".join([appeal.verdict, *appeal.dissent])) if appeal else []
        openings = {it: stored[it] for it in marks if words_in(stored.get(it))}
        return cls(bond, appeal, openings, signed, continued)


async def hear(
    installation: Installation,
    seated: SeatedPanel,
    filed: FiledCase,
    terms: Terms,
    appeal: Reopening | None = None,
) -> Account:
    """Hear a case until it ends or pauses, and keep the record."""
    writer, _ = open_hearing(installation, seated, filed, terms, appeal)
    if appeal:
        save_appeal(writer)
    account = await see_through(writer, seated, terms)
    return within_case(account, standing(installation.database, account.run))


def save_appeal(writer: RunWriter) -> None:
    """Store an appeal's opening, unless another appeal, or a sign-off, has just come first."""
    try:
        writer.save()
    except Conflict:
        parent = writer.started.parent.run_id
        raise WrongState(f"Someone else has just appealed or signed {parent}.") from None


def open_hearing(
    installation: Installation,
    seated: SeatedPanel,
    filed: FiledCase,
    terms: Terms,
    appeal: Reopening | None = None,
    *,
    run_id: str | None = None,
    owner: str | None = None,
    scope: str = "",
) -> tuple[RunWriter, StoredJournal]:
    """Begin a hearing. Nothing is stored until it is saved, or seen through."""
    pack, case = filed.pack.id, filed.case.id
    earlier = list_runs(
        installation.database, procedure=DECIDE.name, subject=pack, case_id=case, limit=MOST_EARLIER
    )
    panel = msgspec.json.encode(seated.choice).decode()
    parent = appeal.bond.run_id if appeal else None
    run_id = run_id or installation.runtime.new_run_id()
    if parent:
        before = find_run(installation.database, parent)
        owner, scope = before.owner, before.scope
    elif case == unnamed(filed.pack, filed.case.facts, filed.case.documents):
        scope = run_id  # Two people may have equal facts, and neither supersedes the other.
    unless_signed = bool(appeal and not appeal.signed)
    filing = Filing(DECIDE.name, pack, case, panel, parent, owner, unless_signed, scope)
    journal = StoredJournal(installation.database, run_id, filing)
    named = tuple(run.id for run in earlier)
    return begin(installation.runtime, seated, filed, terms, journal, appeal, named), journal


async def try_out(
    installation: Installation, seated: SeatedPanel, filed: FiledCase, terms: Terms
) -> RunWriter:
    """Hear a case and store nothing. A trial is not a decision."""
    writer = begin(
        installation.runtime, seated, filed, terms, MemoryJournal(installation.runtime.new_run_id())
    )
    await see_through(writer, seated, terms)
    return writer


async def see_through(writer: RunWriter, seated: SeatedPanel, terms: Terms) -> Account:
    await conduct(writer, seated.seats(writer.started), terms.budget, terms.observer)
    return account_of(writer.entries)


def begin(
    runtime: Runtime,
    seated: SeatedPanel,
    filed: FiledCase,
    terms: Terms,
    journal: Journal,
    appeal: Reopening | None = None,
    earlier: tuple[str, ...] = (),
) -> RunWriter:
    """Begin a hearing in any journal."""
    started, openings = opening(
        DECIDE,
        filed.pack,
        filed.case,
        runtime.seal,
        panel=seated.roster,
        seed=runtime.random_hex(8) if terms.seed is None else terms.seed,
        flags=terms.flags,
        auto=terms.auto,
        expedited=terms.expedited,
        hold=terms.hold,
        max_spans=terms.max_spans,
        parent=appeal.bond if appeal else None,
        appeal=appeal.appeal if appeal else None,
        continued=bool(appeal and appeal.continued),
        earlier=earlier,
    )
    return RunWriter.start(
        DECIDE, journal, runtime, started, {**(appeal.openings if appeal else {}), **openings}
    )
