"""The clerk: code that checks every ballot, and finds fault only with what it can show is wrong.

A fault is public, and the seat has one chance to repair it. What the clerk merely cannot confirm is
a flag, which the seats see and the record keeps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tribunal.decide.ballots import Ballot, Citation, Named
from tribunal.decide.confidential import LOCATOR
from tribunal.decide.events import Fault
from tribunal.decide.figures import Figures
from tribunal.decide.pack import STOP, Ground, Outcome
from tribunal.decide.prose import announcement
from tribunal.decide.stage import Stage
from tribunal.decide.worksheet import Worksheet, listed
from tribunal.ledger.quotes import find_quote, is_substantial

_Read = tuple[tuple[Fault, ...], tuple[str, ...]]


class Checked(NamedTuple):
    """A ballot, and what the clerk made of it."""

    ballot: Ballot
    grounds: tuple[str, ...] = ()
    """The grounds that it relies on, in the pack's order."""
    faults: tuple[Fault, ...] = ()
    flags: tuple[str, ...] = ()


class Clerk:
    """Checks ballots against one case. With `thorough` off it checks only that they can count."""

    def __init__(self, sheet: Worksheet, *, thorough: bool = True) -> None:
        self._sheet, self._thorough = sheet, thorough
        self._figures = Figures(sheet)
        self._prose: dict[tuple[str, str, tuple[Named, ...]], _Read] = {}

    def check(self, ballot: Ballot, stage: Stage) -> Checked:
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
        if not self._thorough:
            return Checked(ballot, names)
        misstatements, flags = self._read(ballot, outcome)
        faults = [
            *self._grounds(ballot, outcome, relied, stage),
            *filter(None, map(self._citation, ballot.citations)),
            *misstatements,
        ]
        return Checked(ballot, names, tuple(dict.fromkeys(faults)), flags)

    def _read(self, ballot: Ballot, outcome: Outcome) -> _Read:
        """Check a ballot's text and figures, once for all the seats that wrote the same."""
        key = ballot.outcome, ballot.text, ballot.figures
        if key not in self._prose:
            wrong = self._figures.wrong(ballot, referring=outcome.effect == "referral")
            faults = [Fault("wrong_figure", detail) for detail in wrong]
            flags = (f"{n} cannot be traced to the record" for n in self._figures.untraced(ballot))
            self._prose[key] = (*faults, *self._contradictions(ballot, outcome)), tuple(flags)
        return self._prose[key]

    def _out_of_order(self, ballot: Ballot, stage: Stage) -> Fault | None:
        if ballot.outcome == STOP:
            if stage.may_stop:
                return None
            return Fault("early_stop", f"the verdict cannot stop while {stage.slot.id} is empty")
        if self._sheet.pack.outcome(ballot.outcome) is None:
            return Fault(
                "unknown_outcome", f"{_said(ballot.outcome)} is not an outcome of this pack"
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
                yield Fault("unknown_ground", f"{_said(name)} is not a ground of this pack")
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
            return Fault("misquotation", f"{name} does not say {_said(quote)}")
        if name in sheet.values or name in sheet.standings or name in ("facts", "policy"):
            return None
        return Fault("unknown_exhibit", f"the case has no exhibit {_said(name)}")

    def _contradictions(self, ballot: Ballot, outcome: Outcome) -> Iterator[Fault]:
        for other in self._sheet.pack.outcomes:
            # What awaits a signature has indeed not happened yet, and prose may say so.
            if other.effect == "referral" or (other is outcome and other.signoff):
                continue
            if sentence := announcement(ballot.text, other, negated=other is outcome):
                yield Fault("contradiction", f"it votes {outcome.id} but says {_said(sentence)}")


def _departures(relied: list[Ground], elected: tuple[str, ...], all_due: bool) -> Iterator[Fault]:
    """A later span of an adverse verdict gives the grounds that were elected, and no others."""
    names = [ground.id for ground in relied]
    if added := [name for name in names if name not in elected]:
        yield Fault("ground_not_elected", f"{listed(added)} was not a ground of the decision")
    if all_due and (ignored := [name for name in elected if name not in names]):
        yield Fault("ground_ignored", f"it leaves out {listed(ignored)}, which must be given")


def _said(text: str) -> str:
    """Quote a seat's words. `repr` would not do: what it escapes differs between Pythons."""
    return f"\u201c{text[:200]}\u201d"
