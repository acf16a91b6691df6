"""The clerk: code that checks every ballot, and finds fault only with what it can show is wrong.

A fault is public, and the seat has one chance to repair it. The checks here are rules, which every
recount derives again. What is found by reading a ballot's prose is handed in.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from tribunal.decide.ballots import Ballot, Citation
from tribunal.decide.brief import Stage
from tribunal.decide.events import Fault
from tribunal.decide.pack import STOP, Ground, Outcome
from tribunal.decide.withheld import LOCATOR
from tribunal.decide.worksheet import Worksheet, listed
from tribunal.ledger.quotes import find_quote, is_substantial

MAX_NAMED = 200
"""The longest value that a ballot can have written in by naming it."""

RULES = frozenset(
    {
        *("early_stop", "unknown_outcome", "no_text", "closed_outcome"),
        *("unknown_ground", "ground_fails", "no_ground", "ground_ignored", "ground_not_elected"),
        *("unknown_exhibit", "misquotation", "no_quotation"),
    }
)
"""The codes that no reading may give."""


class Checked(NamedTuple):
    """A ballot, and what the clerk made of it."""

    ballot: Ballot
    """With the value written in for each figure that its text names."""
    grounds: tuple[str, ...] = ()
    """The grounds that it relies on, in the pack's order."""
    faults: tuple[Fault, ...] = ()


class Clerk:
    """Checks ballots against one case. With `thorough` off it checks only that they can count."""

    def __init__(self, sheet: Worksheet, *, thorough: bool = True, version: int = 2) -> None:
        self._sheet, self._thorough, self._version = sheet, thorough, version

    def check(
        self, ballot: Ballot, stage: Stage, read: Callable[[Ballot], Iterable[Fault]]
    ) -> Checked:
        """Check a ballot. `read` gives the faults of its prose."""
        if fault := self._out_of_order(ballot, stage):
            return Checked(ballot, faults=(fault,))
        outcome = self._sheet.pack.outcome(ballot.outcome)
        if outcome is None:
            return Checked(ballot)
        # Seats that approve often list the grounds for refusal that they ruled out. That is no
        # reliance, so only the grounds of the ballot's own outcome are kept.
        own = (ground for ground in self._sheet.pack.grounds if ground.outcome == outcome.id)
        relied = [ground for ground in own if ground.id in ballot.grounds]
        names = tuple(ground.id for ground in relied)
        text = ballot.text if self._version == 1 else self._sheet.fill(ballot.text, MAX_NAMED)
        written = ballot if text == ballot.text else structs.replace(ballot, text=text)
        if not self._thorough:
            return Checked(written, names)
        found = read(ballot) if ballot.text or ballot.figures else ()
        faults = [
            *self._grounds(ballot, outcome, relied, stage),
            *filter(None, map(self._citation, ballot.citations)),
            *(fault for fault in found if fault.code not in RULES),
        ]
        return Checked(written, names, tuple(dict.fromkeys(faults)))

    def _out_of_order(self, ballot: Ballot, stage: Stage) -> Fault | None:
        if ballot.outcome == STOP:
            if stage.may_stop:
                return None
            return Fault("early_stop", f"the verdict cannot stop while {stage.slot.id} is empty")
        if self._sheet.pack.outcome(ballot.outcome) is None:
            return Fault(
                "unknown_outcome", f"{said(ballot.outcome)} is not an outcome of this pack"
            )
        if stage.elected and ballot.outcome != stage.elected.outcome:
            return Fault("contradiction", f"the outcome is settled as {stage.elected.outcome}")
        if stage.elected and not ballot.text:
            return Fault("no_text", f"it gives no text for {stage.slot.id}")
        return None

    def _grounds(
        self, ballot: Ballot, outcome: Outcome, relied: list[Ground], stage: Stage
    ) -> Iterator[Fault]:
        sheet = self._sheet
        adverse = outcome.effect == "adverse"
        if outcome.id in sheet.closed:
            yield Fault("closed_outcome", sheet.closed[outcome.id])
        for name in ballot.grounds:
            if adverse and name not in sheet.standings:
                yield Fault("unknown_ground", f"{said(name)} is not a ground of this pack")
        for ground in relied:
            standing = sheet.standings[ground.id]
            if standing == "fails" or (standing == "unknown" and outcome.effect != "referral"):
                yield Fault("ground_fails", f"{ground.id} does not hold: {sheet.explain(ground)}")
            elif (
                standing == "for_judgement"
                and not stage.elected
                and not self._found(ballot, ground)
            ):
                where = listed(sheet.quotable(ground), "or")
                yield Fault("no_quotation", f"{ground.id} needs a quotation from {where}")
        if stage.elected:
            if adverse:
                yield from _departures(relied, stage.elected.grounds, stage.slot.gives_reasons)
        elif outcome.id not in sheet.closed:
            yield from self._omissions(outcome, relied)

    def _omissions(self, outcome: Outcome, relied: list[Ground]) -> Iterator[Fault]:
        holding = self._sheet.grounds("holds", outcome=outcome.id)
        ignored = [ground.id for ground in holding if ground.mandatory and ground not in relied]
        adverse = outcome.effect == "adverse"
        if adverse and ignored:
            yield Fault("ground_ignored", f"it leaves out {listed(ignored)}, which must be given")
        elif not relied and self._sheet.needs_ground(outcome) and (adverse or not holding):
            yield Fault("no_ground", f"it names no ground for {outcome.id}")

    def _found(self, ballot: Ballot, ground: Ground) -> bool:
        """Say whether a ballot quotes enough for a finding. `_citation` checks the words."""
        for citation in ballot.citations:
            if citation.exhibit in self._sheet.quotable(ground):
                text = self._sheet.exhibits[citation.exhibit]
                place = LOCATOR.fullmatch(citation.quote)
                if is_substantial(citation.quote, text) if text else place and not place[3]:
                    return True
        return False

    def _citation(self, citation: Citation) -> Fault | None:
        sheet, (name, quote) = self._sheet, (citation.exhibit, citation.quote)
        if name in sheet.exhibits:
            text = sheet.exhibits[name]
            if not quote or (LOCATOR.fullmatch(quote) if text is None else find_quote(quote, text)):
                return None
            return Fault("misquotation", f"{name} does not say {said(quote)}")
        if name in sheet.values or name in sheet.standings or name in ("facts", "policy"):
            return None
        return Fault("unknown_exhibit", f"the case has no exhibit {said(name)}")


def _departures(relied: list[Ground], elected: tuple[str, ...], all_due: bool) -> Iterator[Fault]:
    """A later span of an adverse verdict gives the grounds that were elected, and no others."""
    names = [ground.id for ground in relied]
    if added := [name for name in names if name not in elected]:
        yield Fault("ground_not_elected", f"{listed(added)} was not a ground of the decision")
    if all_due and (ignored := [name for name in elected if name not in names]):
        yield Fault("ground_ignored", f"it leaves out {listed(ignored)}, which must be given")


def said(text: str) -> str:
    """Quote a seat's words. `repr` would not do: what it escapes differs between Pythons."""
    return f"\u201c{text[:200]}\u201d"
