"""The constitution: ordered rules, of which the first that applies settles an election.

Outcomes are counted before wordings, so five wordings of one outcome do not split its vote. An
adverse outcome wins only as the first choice of a majority: never by a tie, a veto or a default.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tribunal.decide.events import Candidate
from tribunal.decide.pack import SAFETY, SEATS, STOP
from tribunal.decide.schulze import schulze_winners

QUORUM = len(SEATS) // 2 + 1


def quorate(seats: Collection[str]) -> bool:
    """A quorum is most of the panel, with the safety seat among them."""
    return len(seats) >= QUORUM and SAFETY in seats


@dataclass(frozen=True)
class Election:
    """Everything that the rules may look at."""

    candidates: Sequence[Candidate]
    """Those that the clerk let stand, in the order drawn by lot."""
    rankings: Mapping[str, Sequence[str]]
    """By seat, for each seat that took part. A seat with nothing to vote for has an empty one."""
    by_harm: Sequence[str] = ()
    """The outcomes, least harmful first. Empty once the outcome is settled."""
    adverse: Set[str] = frozenset()
    referral: str | None = None
    judgements: Set[str] = frozenset()
    """The grounds that only a majority's finding can establish."""
    vetoed: Set[str] = frozenset()
    reviewed: bool = True
    """False if the safety review was due and did not come."""
    may_stop: bool = False
    may_redraft: bool = False
    unheard: bool = False
    """Whether a person has said something that the seats have yet to hear."""
    expedited: bool = False

    @cached_property
    def choices(self) -> dict[str, Candidate]:
        """Each seat's first choice."""
        return {seat: ranked[0] for seat, ranked in self._ranked.items() if ranked}

    @cached_property
    def electable(self) -> list[Candidate]:
        """What can win: not vetoed, and if adverse, with a majority's finding on each judgement."""
        findings = Counter(ground for choice in self.choices.values() for ground in choice.grounds)
        unfound = {ground for ground in self.judgements if not self.is_majority(findings[ground])}
        return [
            candidate
            for candidate in self.candidates
            if candidate.key not in self.vetoed
            and (candidate.outcome not in self.adverse or unfound.isdisjoint(candidate.grounds))
        ]

    @cached_property
    def tally(self) -> Counter[str]:
        """Votes by outcome. One for a wholly vetoed outcome passes on, never to an adverse one.

        A vote to refer never passes on: no veto can keep a case from a person.
        """
        left = {c.outcome for c in self.candidates if c.key not in self.vetoed} | {self.referral}
        votes: Counter[str] = Counter()
        for seat, choice in self.choices.items():
            for candidate in self._ranked[seat]:
                outcome = candidate.outcome
                if outcome in left and (candidate is choice or outcome not in self.adverse):
                    votes[outcome] += 1
                    break
        return votes

    def is_majority(self, votes: int) -> bool:
        return 2 * votes > len(self.rankings)

    def wording(self, outcome: str) -> Candidate | None:
        """Return an outcome's best wording: by the rankings, then by backers, then by lot."""
        rivals = {c.key: c for c in self.electable if c.outcome == outcome}
        best = (rivals[key] for key in schulze_winners(list(rivals), self.rankings.values()))
        return max(best, key=lambda candidate: len(candidate.backers), default=None)

    @cached_property
    def _ranked(self) -> dict[str, list[Candidate]]:
        by_key = {candidate.key: candidate for candidate in self.candidates}
        return {
            seat: [by_key[key] for key in ranking if key in by_key]
            for seat, ranking in self.rankings.items()
        }


class Ruling(NamedTuple):
    """A rule's decision: a winner, another round, or with neither, a referral to a person."""

    rule: str
    reason: str
    winner: Candidate | None = None
    redraft: bool = False


def no_quorum(election: Election) -> Ruling | None:
    """Too few seats took part, or the safety seat did not."""
    if not quorate(election.rankings):
        took_part = f"{len(election.rankings)} of {len(SEATS)} seats took part"
        return Ruling("no_quorum", f"{took_part}; a quorum is {QUORUM}, with the safety seat.")
    if not election.reviewed:
        return Ruling("no_quorum", "The safety seat gave no review, and nothing wins without one.")
    return None


def safety_gate(election: Election) -> Ruling | None:
    """What would have won is vetoed. The best of the rest wins, if the rules below allow it."""
    if not election.vetoed:
        return None
    blocked = _first(_ELECTING, replace(election, vetoed=frozenset()))
    if blocked is None or blocked.winner is None or blocked.winner.key not in election.vetoed:
        return None
    reason = f"The leading candidate, {blocked.winner.key}, was vetoed."
    instead = _first(_ELECTING, election)
    if instead is None:
        return Ruling("safety_gate", f"{reason} Nothing else had the votes.")
    if election.unheard:
        return None
    return Ruling("safety_gate", f"{reason} {instead.reason}", instead.winner)


def fresh_drafts(election: Election) -> Ruling | None:
    """A person has yet to be heard, or the first round found no majority. The seats draft again."""
    if election.unheard:
        return Ruling("fresh_drafts", "A person spoke after the seats had voted.", redraft=True)
    if election.may_redraft and not election.may_stop and majority(election) is None:
        return Ruling("fresh_drafts", _deadlock(election), redraft=True)
    return None


def majority(election: Election) -> Ruling | None:
    """Over half of the seats that took part want one outcome. The rankings pick its wording."""
    for outcome, votes in election.tally.items():
        winner = election.wording(outcome) if election.is_majority(votes) else None
        if winner and outcome != STOP:
            count = f"{votes} of {len(election.rankings)} seats"
            if election.expedited:
                reason = f"{count} agreed under seal; the clerk and the safety seat found nothing."
                return Ruling("expedited", reason, winner)
            wanted = outcome if election.by_harm else "this addition to the verdict"
            return Ruling("majority", f"{count} voted for {wanted}.", winner)
    return None


def least_harm(election: Election) -> Ruling | None:
    """Outcomes tie for first place. The least harmful wins, unless even that one is adverse."""
    most = max(election.tally.values(), default=0)
    tied = [outcome for outcome in election.by_harm if election.tally[outcome] == most]
    if len(tied) < 2 or not election.is_majority(most * len(tied)) or tied[0] in election.adverse:
        return None
    reason = f"{' and '.join(tied)} tied with {most} votes each, and {tied[0]} harms least."
    return Ruling("least_harm", reason, election.wording(tied[0]))


def stop(election: Election) -> Ruling | None:
    """Every required slot is filled, and no addition has a majority."""
    winner = election.wording(STOP) if election.may_stop else None
    if winner is None:
        return None
    count = f"{election.tally[STOP]} of {len(election.rankings)} seats voted to stop"
    return Ruling("stop", f"{count}, and every required slot is filled.", winner)


def referral(election: Election) -> Ruling:
    """Nothing else applies, so a person decides."""
    return Ruling("referral", _deadlock(election))


Rule = Callable[[Election], Ruling | None]

_ELECTING: tuple[Rule, ...] = (majority, least_harm, stop)
CONSTITUTION: tuple[Rule, ...] = (no_quorum, safety_gate, fresh_drafts, *_ELECTING)


def elect(election: Election) -> Ruling:
    """Apply the first rule that applies."""
    return _first(CONSTITUTION, election) or referral(election)


def _first(rules: Sequence[Rule], election: Election) -> Ruling | None:
    return next(filter(None, (rule(election) for rule in rules)), None)


def _deadlock(election: Election) -> str:
    if not any(candidate.backers for candidate in election.candidates):
        return "The clerk struck every ballot."
    if any(map(election.is_majority, election.tally.values())):
        return "A majority wanted one outcome, but no majority found the same ground for it."
    return "No outcome had a majority of the seats."
