"""The clerk's worksheet: what code can establish about a case before any seat speaks."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Literal

from tribunal.decide.case import Case
from tribunal.decide.figures import sources, work_out
from tribunal.decide.finding.lines import evidence
from tribunal.decide.finding.named import unsought
from tribunal.decide.formula.scope import Found, Scope, Worked
from tribunal.decide.formula.syntax import Term
from tribunal.decide.formula.values import Among, Doubt, Item, Maybe, Value, is_known
from tribunal.decide.pack import DOCUMENTS, DRAFT, Award, Ground, Outcome, Pack
from tribunal.decide.policy import PLACEHOLDER, policy_of
from tribunal.values.kinds import DATED, spelt, written
from tribunal.values.notation import rounded, with_unit

Standing = Literal["holds", "fails", "unknown", "for_judgement"]

RESULT_PLACES = {"money": 2, "integer": 0}
"""A result is rounded to these places, or else to ten, if its formula leaves more."""
LARGEST_RESULT = 10**80
"""A larger one could not be read back from a ledger."""


def listed(items: list[str], joint: str = "and") -> str:
    """Join items as a sentence would."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def is_plural(label: str) -> bool:
    """Judge by the word before any preposition, as in "costs of care"."""
    return bool(re.search(r"[^isu]s$", re.split(r" (?:of|in|for|to|that|with) ", label)[0]))


class Worksheet:
    """The figures, the standing of each ground, and the outcomes that they leave open.

    `supposing` replaces facts or figures, to ask what would follow if they were otherwise. The
    procedure's `version` is for a recount, since the records of version 1 say "1 years".
    """

    def __init__(
        self, pack: Pack, case: Case, supposing: Mapping[str, Value] = {}, *, version: int = 2
    ) -> None:
        self.pack, self.case, self.policy, self._version = pack, case, policy_of(pack), version
        self.scope = work_out(self.policy, case, supposing)
        self.worked = self.scope.worked
        """Every value by its name or path, with what it was reached from."""
        self.values = {name: _settled(self.worked[name]) for name in self.policy.quantities}
        """Each fact, parameter and figure: its value, the band that it lies in, or `None`."""
        self.exhibits = self._exhibits()
        """The text of everything that can be quoted. A confidential document has `None`."""
        self.conditions = {name: self.scope.work(it) for name, it in self.policy.conditions.items()}
        self.overridden: dict[str, Ground] = {}
        """For each ground that fails only because of an exception, that exception."""
        self._weighed: dict[str, tuple[Standing, tuple[Doubt, ...]]] = {}
        self.standings = {ground.id: self._weigh(ground)[0] for ground in pack.grounds}
        self.unsettled = self._unsettled()
        """The unknown grounds on which the outcome could turn."""
        self.unsought = unsought(pack, case)
        self.doubts = list(dict.fromkeys(self._doubts()))
        """What keeps code from settling the outcome and its results."""
        self.missing = [it.subject for it in self.doubts if it.cause in ("missing", "stale")]
        """The facts to ask for."""
        self.closed = {o.id: why for o in pack.outcomes if (why := self._why_closed(o))}
        """Why each outcome that the pack does not allow in this case is not allowed."""

    def grounds(self, *standings: Standing, outcome: str | None = None) -> list[Ground]:
        """Return the grounds that stand so, for one outcome or for all."""
        return [
            ground
            for ground in self.pack.grounds
            if self.standings[ground.id] in standings and outcome in (None, ground.outcome)
        ]

    def binds(self, ground: Ground) -> bool:
        """Say whether a ground holds, requires its outcome, and can yield to no judgement."""
        holds = ground.mandatory and self.standings[ground.id] == "holds"
        return holds and not self._yields_to(ground)

    def needs_ground(self, outcome: Outcome) -> bool:
        """An adverse outcome always does. A favourable one does if any ground permits it."""
        permitted = any(g.outcome == outcome.id and not g.mandatory for g in self.pack.grounds)
        return outcome.effect == "adverse" or (outcome.effect == "favourable" and permitted)

    def quotable(self, ground: Ground) -> list[str]:
        """Return the exhibits in which a ground that needs judgement may be found."""
        documents = [
            it.id for it in evidence(self.pack, self.case) if DOCUMENTS in ground.quote_from
        ]
        return [name for name in self.exhibits if name in documents or name in ground.quote_from]

    def evaluate(self, term: Term) -> Value:
        return self.scope.work(term).value

    def as_filed(self, term: Term) -> Value:
        """Work a formula out as if each fact that is not given did not exist."""
        scope = Scope(self.policy.tables, self.pack.calendar)
        scope.worked = {name: Worked(_settled(it)) for name, it in self.worked.items()}
        return scope.work(term).value

    def awards(self, outcome: str | None) -> list[Award]:
        return [it for it in self.pack.results if outcome in it.outcomes]

    def result(self, name: str) -> Value:
        """Return a figure as a result gives it, or `None` if it is not known exactly."""
        value, kind = self.values[name], self.policy.quantities[name].kind
        if isinstance(value, Fraction):
            fits = abs(value) < LARGEST_RESULT
            return rounded(value, RESULT_PLACES.get(kind, 10)) if fits else None
        return value if is_known(value) else None

    def results(self, outcome: str | None) -> dict[str, str]:
        """Return those of an outcome's results that are known, as a ledger spells them."""
        values = ((it.id, self.result(it.id)) for it in self.awards(outcome))
        return {name: spelt(it) for name, it in values if it is not None}  # type: ignore[arg-type]

    def shortfall(self, outcome: Outcome) -> str | None:
        """Say why an outcome is not the favourable one that it is called, if it is not."""
        for it in self.awards(outcome.id) if outcome.effect == "favourable" else ():
            award, claim = self.result(it.id), self.values.get(it.claimed or "")
            if isinstance(award, Fraction) and isinstance(claim, Fraction) and award < claim:
                given = f"the {self.labels([it.id])} of {self.write(it.id, award)}"
                return f"{given} is less than the {self.shown[it.claimed or '']} that was claimed"
        return None

    @property
    def defaulted(self) -> list[str]:
        """The facts that the case leaves to the pack's defaults."""
        filed = {it.id for it in self.case.facts}
        return [it.id for it in self.pack.facts if it.default is not None and it.id not in filed]

    @cached_property
    def found(self) -> list[Found]:
        """Each look-up that any figure or ground made."""
        every = (*self.worked.values(), *self.conditions.values())
        return list(dict.fromkeys(it for one in every for it in one.used if isinstance(it, Found)))

    def faults(self, *causes: str) -> list[Doubt]:
        """Return the doubts of these causes in any figure or ground, whether or not they matter."""
        every = (*(self.worked[it.id] for it in self.pack.figures), *self.conditions.values())
        return [it for one in every for it in one.doubts if it.cause in causes]

    @cached_property
    def shown(self) -> dict[str, str]:
        return {name: self.show(name) for name in self.values}

    def show(self, name: str) -> str:
        """Write what a name or a path has in this case."""
        return self.write(name, _settled(self.worked[name]))

    def write(self, name: str, value: Value) -> str:
        """Write a value of a fact or figure for people."""
        it = self.policy.quantity(name)
        if value is None or isinstance(value, Among | Maybe):
            return "unknown"
        if isinstance(value, tuple):
            members = [self.write(name, member) for member in value]
            return ("; ".join(members) if name in self.policy.facts else listed(members)) or "none"
        if isinstance(value, Item):
            fields = self.policy.facts[name].fields if name == value.of else ()
            said = ", ".join(f"{one.label} {self.show(value.path(one.id))}" for one in fields)
            return f"item {value.number}{': ' * bool(said)}{said}"
        text = written(value, it.kind, self.pack.currency, self.policy.thresholds)
        if isinstance(value, bool | str) or it.kind in DATED:
            return text
        return with_unit(text, it.unit) if self._version > 1 else f"{text} {it.unit}".strip()

    def fill(self, template: str, longest: float = math.inf) -> str:
        """Put this case's values into a sentence, but for any that is too long."""

        def value(found: re.Match[str]) -> str:
            shown = self.show(found[1]) if found[1] in self.values else found[0]
            return shown if len(shown) <= longest else found[0]

        return PLACEHOLDER.sub(value, template)

    def labels(self, names: Iterable[str]) -> str:
        return listed([self.policy.label(name) for name in names])

    def explain(self, ground: Ground) -> str:
        """Set a ground's condition beside this case's values."""
        if exception := self.overridden.get(ground.id):
            return f"{exception.id} overrides it"
        if ground.judgement and not self.quotable(ground):
            return "it needs a quotation, and the case has nothing to quote"
        values = [f"{name} is {self.shown[name]:.60}" for name in self.policy.reads(ground.id)]
        return f"it needs {ground.when}, and {listed(values)}"

    def _exhibits(self) -> dict[str, str | None]:
        case, facts = self.case, self.policy.facts
        exhibits: dict[str, str | None] = {
            f.id: f.value for f in case.facts if facts[f.id].quotable
        }
        exhibits |= {d.id: None if d.seal else d.text for d in case.documents}
        return exhibits | ({DRAFT: case.draft.text} if case.draft else {})

    def _weigh(self, ground: Ground) -> tuple[Standing, tuple[Doubt, ...]]:
        """Return a ground's standing with its exceptions weighed, and why it is unknown."""
        if ground.id not in self._weighed:
            standing, doubts = self._alone(ground)
            for exception in self.policy.exceptions[ground.id] if standing != "fails" else ():
                theirs, why = self._weigh(exception)
                if theirs == "holds":
                    self.overridden[ground.id], standing, doubts = exception, "fails", ()
                    break
                if theirs == "unknown":
                    standing, doubts = "unknown", doubts + why
            self._weighed[ground.id] = standing, doubts
        return self._weighed[ground.id]

    def _alone(self, ground: Ground) -> tuple[Standing, tuple[Doubt, ...]]:
        met, _, doubts = self.conditions.get(ground.id) or Worked(True)
        if met is False:
            return "fails", ()
        if ground.judgement:
            doubts += self._owed([*PLACEHOLDER.findall(ground.judgement), *ground.quote_from])
        if doubts or met is not True:
            return "unknown", doubts
        if ground.judgement:
            return "for_judgement" if self.quotable(ground) else "fails", ()
        return "holds", ()

    def _owed(self, names: Iterable[str], *others: str) -> tuple[Doubt, ...]:
        """Return what the case should give for these and does not, and doubts of other causes."""
        doubts = (it for name in names if name in self.worked for it in self.worked[name].doubts)
        return tuple(it for it in doubts if it.cause in ("missing", "stale", *others))

    def _yields_to(self, ground: Ground) -> list[Ground]:
        exceptions = self.policy.exceptions[ground.id]
        return [it for it in exceptions if self.standings[it.id] == "for_judgement"]

    @cached_property
    def _barred(self) -> dict[str, Ground | None]:
        """The outcomes that what is known rules out: by some ground, or for want of one."""
        barred: dict[str, Ground | None] = {}
        requiring = [it for it in self.grounds("holds") if it.mandatory]
        for outcome in self.pack.outcomes:
            for ground in requiring:
                if all(it.outcome != outcome.id for it in (ground, *self._yields_to(ground))):
                    barred.setdefault(outcome.id, ground)
            available = self.grounds("holds", "for_judgement", outcome=outcome.id)
            if not available and self.needs_ground(outcome):
                barred.setdefault(outcome.id, None)
        return barred

    @property
    def _left(self) -> list[Outcome]:
        final = (it for it in self.pack.outcomes if it.effect != "referral")
        return [it for it in final if it.id not in self._barred]

    def _unsettled(self) -> list[Ground]:
        if not (unknown := self.grounds("unknown")):
            return []
        left, required = [it.id for it in self._left], any(map(self.binds, self.pack.grounds))
        return [
            it
            for it in unknown
            if it.outcome
            and left != [it.outcome]
            and (it.mandatory or it.outcome == self.pack.referral.id or not required)
        ]

    def _doubts(self) -> Iterator[Doubt]:
        for name, fact in self.policy.facts.items():
            always = fact.required or (self.pack.format == 1 and not fact.omissible)
            if always and self.values[name] is None:
                yield from self._owed([name]) or [Doubt("missing", name)]
        yield from (Doubt("missing", name) for name in self.unsought)
        for ground in self.unsettled:
            yield from self._weighed[ground.id][1]
        for outcome in self._left:
            yield from self._lacks(outcome)

    def _lacks(self, outcome: Outcome) -> list[Doubt]:
        """Return what an outcome cannot be given without: its results, and its reasons."""
        failed = ("no_row", "undefined") if self.pack.format > 1 else ()
        doubts = [*self._owed(PLACEHOLDER.findall(outcome.sentence), *failed)]
        for award in self.awards(outcome.id):
            claim = self.worked[award.claimed].doubts if award.claimed else ()
            doubts += [*self.worked[award.id].doubts, *(it for it in claim if it.cause != "absent")]
        if outcome.effect == "adverse":  # At least one reason must be there to tell in full.
            holding = self.grounds("holds", outcome=outcome.id)
            gaps = [self._owed(PLACEHOLDER.findall(it.reason)) for it in holding]
            doubts += gaps[0] if gaps and all(gaps) else ()
        if self.policy.scores and outcome.effect == "adverse":
            scores = self.scores(self.grounds("holds", "for_judgement", outcome=outcome.id))
            asked = (f"{it}_reasons" for it in scores if self.policy.scores[it].factors)
            doubts += [Doubt("missing", it) for it in asked if self.values[it] is None]
        return doubts

    def scores(self, grounds: Iterable[Ground]) -> list[str]:
        """Return the models' scores that these grounds rest on."""
        names = sources(self.worked, (self.conditions[it.id] for it in grounds if it.when))
        return [it for it in self.policy.scores if it in names and self.values[it] is not None]

    def _why_closed(self, outcome: Outcome) -> str | None:
        if outcome.effect == "referral":
            return None
        if self.missing:
            return f"the record does not give {self.labels(self.missing)}"
        if self.case.disputed:
            return f"a person must settle the {self.labels(self.case.disputed)}"
        if ground := self._barred.get(outcome.id):
            return f"{ground.id} requires {ground.outcome}: {self.explain(ground)}"
        # Under format 1, an unknown ground that only permits is left to the seats.
        requiring = (g for g in self.grounds("unknown") if g.mandatory and g.outcome != outcome.id)
        if ground := next(iter(self.unsettled) if self.pack.format > 1 else requiring, None):
            return f"{ground.id} cannot be ruled out: {self.explain(ground)}"
        if outcome.id in self._barred:
            return f"no ground for {outcome.id} holds"
        if unknown := [it.id for it in self.awards(outcome.id) if self.result(it.id) is None]:
            return f"the {self.labels(unknown)} cannot be worked out"
        return (
            "what was claimed is not known exactly"
            if self._lacks(outcome)
            else self.shortfall(outcome)
        )


def _settled(worked: Worked) -> Value:
    """A band is worth showing if the case gave it, and not if it only stands for a gap."""
    value, _, doubts = worked
    if not doubts or (isinstance(value, tuple) and Maybe not in map(type, value)):
        return value
    banded = all(it.cause == "band" for it in doubts) and not isinstance(value, Among | tuple)
    return value if banded else None
