"""Telling a hearing as it happens, on stderr."""

from collections import Counter
from collections.abc import Iterable

import click

from tribunal.actions.cases.seating import SeatedPanel
from tribunal.cli.output import field, say, tally
from tribunal.decide import events
from tribunal.decide.account import account_of
from tribunal.decide.ballots import Critique, Revision, SafetyReview
from tribunal.decide.finding.pointing import Pointing
from tribunal.hearing.driver import Observer
from tribunal.hearing.events import (
    BlindCommitment,
    Entry,
    HumanIntervention,
    ProposalsRevealed,
    ProviderCall,
    Replied,
    SpanCommitted,
)

quiet_option = click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
verbose_option = click.option(
    "--verbose", "-v", is_flag=True, help="Show each phase as it happens, and how the seats voted."
)


def observer(verbose: bool, seated: SeatedPanel) -> Observer:
    return (Narrator if verbose else Progress)(by_models=seated.models is not None)


def _line(phase: str, text: str, colour: str | None = None) -> None:
    field(f"  {phase}", text, colour, err=True)


def _keys(keys: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(keys))


class Progress:
    """An observer that names the run, and tells only of what takes time or goes wrong."""

    def __init__(self, *, by_models: bool) -> None:
        self._by_models = by_models

    def __call__(self, entry: Entry) -> None:
        match payload := entry.payload:
            case events.HearingStarted():
                opened = account_of([entry])
                say(f"Case {opened.case} under {opened.pack}, {opened.run}", bold=True, err=True)
            case events.FactsFound():
                found = "".join(f"; found {it.id}" for it in payload.found)
                disputed = "".join(f"; {name} is in dispute" for name in payload.disputed)
                _line("facts", f"{len(payload.readers)} seats read the documents{found}{disputed}")
            case events.DecisionOpened() if self._by_models:
                _line("hearing", f"the seats deliberate on the {payload.slot}")
            case ProviderCall(failure=failure) if failure:
                wait = payload.retry_in_ms
                then = "no vote" if wait is None else f"trying again in {wait / 1000:.1f} s"
                what = f"{payload.seat_id}: {failure.cause}, {then}"
                _line("failed", f"{what}. {failure.detail}", "red")
            case HumanIntervention():
                _line(payload.act, f"{payload.actor}: {payload.text}", "magenta")


class Narrator(Progress):
    """Tells of every phase too, and of each reply where models sit, since they take a while."""

    def __init__(self, *, by_models: bool) -> None:
        super().__init__(by_models=by_models)
        self._objections: list[str] = []
        self._critics = 0
        self._panel = ""

    def __call__(self, entry: Entry) -> None:
        payload = entry.payload
        match payload:
            case events.HearingStarted():
                super().__call__(entry)
                self._panel = account_of([entry]).panel
            case events.FactsFound() | ProviderCall() | HumanIntervention():
                super().__call__(entry)
            case events.CasePresented():
                figures = "".join(f"{it.id} is {it.value}; " for it in payload.figures)
                _line("clerk", f"{figures}open outcomes: {_keys(payload.open_outcomes)}")
            case events.DecisionOpened():
                if self._panel:
                    _line("panel", self._panel)
                self._panel = ""
                say(
                    f"Span {(entry.event.span_index or 0) + 1}: {payload.slot}", bold=True, err=True
                )
            case BlindCommitment() if self._by_models:
                _line("sealed", f"{payload.seat_id} {payload.proposal_hash[:12]}")
            case ProposalsRevealed():
                votes = Counter(it.reply.outcome for it in payload.proposals)
                _line("ballots", f"{votes.total()} sealed, then revealed: {tally(votes)}")
            case Replied():
                self._reply(payload.seat_id, payload.reply)
            case _:
                self._ruling(payload)

    def _reply(self, seat: str, reply: object) -> None:
        match reply:
            case Pointing():
                _line(
                    "reading",
                    f"{seat} points at {_keys(it.fact for it in reply.pointers) or 'no fact'}",
                )
            case Critique():
                self._critics += 1
                self._objections += [objection.target for objection in reply.objections]
                targets = _keys(objection.target for objection in reply.objections)
                if self._by_models:
                    _line("critique", f"{seat} objects to {targets or 'nothing'}")
            case Revision():
                self._close_cross_examination()
                if self._by_models:
                    _line("revision", f"{seat} ranks {' > '.join(reply.ranking)}")
            case SafetyReview():
                self._close_cross_examination()
                vetoed = _keys(verdict.target for verdict in reply.verdicts if verdict.veto)
                _line(
                    "safety", f"vetoes {vetoed}" if vetoed else "no veto", "red" if vetoed else None
                )

    def _close_cross_examination(self) -> None:
        if self._critics and not self._by_models:
            targets = _keys(sorted(self._objections))
            _line(
                "critique",
                f"{self._critics} seats; "
                + (f"objections to {targets}" if targets else "no objections"),
            )
        self._objections, self._critics = [], 0

    def _ruling(self, payload: object) -> None:
        match payload:
            case events.BallotsReturned():
                _line(
                    "clerk", f"returns for repair: {_keys(it.seat_id for it in payload.returned)}"
                )
            case events.SlateFormed():
                for it in payload.struck:
                    _line("struck", f"{it.seat_id}, {it.outcome}: {it.faults[0].detail}", "red")
                _line(
                    "slate",
                    ", ".join(f"{it.key} {it.outcome}" for it in payload.candidates) or "empty",
                )
            case events.InterventionWeighed():
                _line("person", payload.detail, "magenta")
            case events.Count():
                _line("votes", tally({row.outcome: row.votes for row in payload.final_tally}))
                _line("election", f"{payload.rule}: {payload.public_reason}", "cyan")
            case events.DissentPreserved(status="preserved"):
                _line("dissent", f"{payload.seat_id}, kept as {payload.id}", "yellow")
            case SpanCommitted():
                _line("commit", "STOP" if payload.is_stop else payload.text.strip(), "green")
