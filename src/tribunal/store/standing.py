"""What stands for a case. `standing_of` alone says so, and everything else asks it.

A case is the runs that share a pack, a case id and a scope. Each filing begins a line of hearings,
in which an appeal, or a hearing with confirmed facts, follows the one before. Lines are read in the
order in which they were filed:

1. A cancelled hearing counts for nothing.
2. Only the last hearing can wait for a person, or be signed or appealed.
3. A decision stands until a later one is final, except that a later filing supersedes an unsigned
   decision as soon as it has any outcome.
4. Only a signature replaces a signature. A later hearing waits for one, however it ended, unless
   it is an appeal of that decision which upholds it.
5. Nor does a filing end an open appeal by itself. The appealed decision stands until one is signed.
6. A decision that is `doubted` does not stand, and its hearing waits for a person.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tribunal.store.statuses import UNFINISHED, Run


class Standing(NamedTuple):
    """A case as it stands."""

    runs: Sequence[Run]
    """All of its runs, oldest first."""
    hearings: Sequence[Run]
    """Those that count, each before the one that follows it."""
    latest: Run
    """The last of those, or if every hearing was cancelled, the last that was."""
    decision: Run | None
    """The sign-off or the hearing whose outcome is final now."""
    replaced: Run | None
    """The last decision before that one."""
    held_back: frozenset[str]
    """The hearings that ended as decided, and yet needed a signature."""
    appeal: Run | None
    """The last hearing on an appeal of the decision, until a later decision answers it."""

    @property
    def run(self) -> Run:
        """The run that speaks for the case."""
        return self.decision or self.latest

    @property
    def hearing(self) -> Run:
        """That run, or the hearing that it signs."""
        return next(it for it in self.runs if it.id == hearing_id(self.run))

    @property
    def status(self) -> str:
        return self.status_of(self.run)

    @property
    def pending(self) -> Run | None:
        """The hearing that is under way or waits for a person, if one is or does."""
        settled = self.decision and hearing_id(self.decision) == self.latest.id
        return None if settled or self.latest.status == "cancelled" else self.latest

    @property
    def unanswered(self) -> Run | None:
        """That appeal, if a later filing has taken its place."""
        return self.appeal if self.appeal and self.after(self.appeal) else None

    def waits(self, run: Run) -> bool:
        """Say whether a hearing has ended, and the case now waits for a person's word on it."""
        pending = self.pending
        return pending is not None and pending.id == run.id and pending.status not in UNFINISHED

    def stands(self, run: Run) -> bool:
        """Say whether a run is the decision, or the hearing that it signs."""
        return self.decision is not None and hearing_id(self.decision) == hearing_id(run)

    def status_of(self, run: Run) -> str:
        """Return a run's status, which for a hearing that is put to a signer is never `decided`."""
        put = run.id in self.held_back and (self.waits(run) or self.signoff_of(run))
        return "awaiting_signoff" if put else run.status

    def signoff_of(self, hearing: Run) -> Run | None:
        return next((it for it in self.runs if it.parent == hearing.id and _is_signoff(it)), None)

    def line_to(self, hearing: str) -> Iterator[str]:
        """Name a hearing, and each that it follows, back to its filing."""
        parents = {it.id: it.parent for it in self.runs}
        name: str | None = hearing
        while name in parents:
            yield name
            name = parents[name]

    def after(self, run: Run) -> Run | None:
        """Return the hearing that followed a hearing, or the one that a run is bound to."""
        ids = [it.id for it in self.hearings]
        later = self.hearings[ids.index(hearing_id(run)) + 1 :] if hearing_id(run) in ids else ()
        return next(iter(later), None)


def standing_of(runs: Sequence[Run]) -> Standing | None:
    """Say what stands, given all of a case's runs, oldest first. With no hearing, it is no case."""
    heard = [run for run in runs if run.procedure == "decide"]
    if not heard:
        return None
    signoffs = {run.parent: run for run in runs if _is_signoff(run)}
    hearings = list(_in_lines(run for run in heard if run.status != "cancelled"))
    decision: Run | None = None
    appeal: Run | None = None
    finals: list[Run] = []
    held_back, signed, in_line = set[str](), False, False
    for hearing in hearings:
        if hearing.parent is None:
            in_line = False
            if hearing.outcome and not (signed or appeal):
                decision = None
        final = signoffs.get(hearing.id)
        if hearing.status == "decided":
            upholds = in_line and decision is not None and decision.outcome == hearing.outcome
            if hearing.doubted or final or (signed and not upholds) or (appeal and not in_line):
                held_back.add(hearing.id)
            else:
                final = hearing
        if hearing.doubted:
            decision = None
        if final:
            decision, in_line = None if final.doubted else final, True
            signed |= final is not hearing
            finals.append(final)
        appeal = None if final or not decision else hearing if in_line else appeal
    replaced = finals[-2] if decision and finals[1:] else None
    latest = (hearings or heard)[-1]
    return Standing(runs, hearings, latest, decision, replaced, frozenset(held_back), appeal)


def hearing_id(run: Run) -> str:
    """Return the id of a hearing, or of the one that a sign-off or a late word is bound to."""
    return run.id if run.procedure == "decide" else run.parent or ""


def marks_due(case: Standing) -> Iterator[tuple[Run, Mapping[str, bool]]]:
    """Yield each run that has ended, with what its row must say for lists to find the case."""
    for run in case.runs:
        if run.status not in UNFINISHED:
            yield run, {"waiting": case.waits(run), "aside": run.id != case.run.id}


def _is_signoff(run: Run) -> bool:
    return run.procedure == "signoff" and run.outcome is not None


def _in_lines(hearings: Iterable[Run]) -> Iterator[Run]:
    following: dict[str | None, list[Run]] = defaultdict(list)
    for hearing in hearings:
        following[hearing.parent].append(hearing)
    due = following[None][::-1]
    while due:
        yield (hearing := due.pop())
        due += following[hearing.id][::-1]
