"""What a case that has been decided would come to under a changed pack. No seat is asked.

Code works the case out under both packs, with what was found on each judgement that is unchanged.
A decision that seats or a person made stands, unless the change bears on what they had to decide.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from msgspec import field, structs

from tribunal.decide.awards import awarded
from tribunal.decide.case import Case, Stated
from tribunal.decide.caseload.comparison import (
    Comparer,
    Comparison,
    Side,
    pack_differences,
    shared_measures,
)
from tribunal.decide.caseload.measures import measures_of, settled
from tribunal.decide.figures import items_in, sources
from tribunal.decide.files.facts import checked, read_fact, spelt_list, state
from tribunal.decide.finding.disputes import weighed
from tribunal.decide.pack import Fact, Ground, Pack
from tribunal.decide.policy import policy_of
from tribunal.decide.position import Position
from tribunal.decide.rules.reading import Reading
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import InputError
from tribunal.intake.names import counted
from tribunal.intake.node import Node
from tribunal.intake.values import BadValue, is_code
from tribunal.values.kinds import value_of

MOST_PROBLEMS = 50


class Decided(NamedTuple):
    """A case as its hearing left it, or its sign-off if it has one."""

    run: str
    pack: Pack
    case: Case
    by_rules: bool
    outcome: str
    grounds: tuple[str, ...]
    results: Mapping[str, str | None]
    set_by_signer: Mapping[str, str]


class Backtest(Comparison, kw_only=True):
    """Each case is taken as it now stands, after any sign-off or appeal."""

    since: date | None
    until: date | None
    reused: int = 0
    """Cases in which what was found on an unchanged judgement was used again."""
    kept: int = 0
    """Cases whose outcome code alone would not reach, and on which the change does not bear."""
    problems: list[str] = field(default_factory=list)
    """Why the first of the `undecided` could not be tried."""

    def method(self) -> list[str]:
        days = [f"{word} {day}" for word, day in (("from", self.since), ("to", self.until)) if day]
        said = [
            f"These are {self.a}{' filed' * bool(days)}{''.join(f' {it}' for it in days)}, as they "
            "now stand, against the changed pack. Nothing was decided, and no model was called."
        ]
        if self.reused:
            cases = counted(self.reused, "case")
            said.append(f"In {cases}, what was found on an unchanged judgement is used again.")
        if self.kept:
            said.append(
                f"In {counted(self.kept, 'case')}, an outcome that seats or a person chose stands, "
                "since the change does not bear on their choice."
            )
        return said

    def left_out(self) -> list[str]:
        more = self.undecided - len(self.problems)
        return self.problems + [f"And {more:,} more."] * (more > 0)


class Backtester:
    def __init__(self, it: Backtest, pack: Pack) -> None:
        self._it, self._pack, self._measures = it, pack, measures_of(pack)
        self._comparer = Comparer(it, self._measures, None)
        self._shared: dict[Pack, set[str]] = {}
        """For each pack that cases were decided under, the results that can be compared."""

    def add(self, case: Decided) -> None:
        if case.pack not in self._shared:
            measures = shared_measures(measures_of(case.pack), self._measures)
            self._shared[case.pack] = {it.id for it in measures}
        try:
            then, now, reused, kept = _try_again(case, self._pack)
        except (BadValue, InputError) as error:
            self.leave_out(case.case.id, str(error))
            return
        shared = self._shared[case.pack]
        then, now = (
            it._replace(results={name: it.results[name] for name in shared & it.results.keys()})
            for it in (then, now)
        )
        self._comparer.add(then, now)
        self._it.reused += reused
        self._it.kept += kept

    def leave_out(self, case_id: str, why: str) -> None:
        self._it.undecided += 1
        if len(self._it.problems) < MOST_PROBLEMS:
            self._it.problems.append(f"{case_id}: {why}")

    def close(self) -> Backtest:
        self._comparer.close()
        it, packs = self._it, self._shared
        it.results = [one for one in it.results if any(one.id in ids for ids in packs.values())]
        for old in packs:
            which = f"Since version {old.version}: " * (len(packs) > 1)
            named = structs.replace(self._pack, id=old.id, version=old.version)
            it.differences += [which + one for one in pack_differences(old, named)]
        it.differences = list(dict.fromkeys(it.differences))
        return it


class _Tried(NamedTuple):
    then: Side
    now: Side
    reused: bool
    """Whether a finding on a judgement was used again."""
    kept: bool
    """Whether the outcome is one that code alone would not reach, and that stands."""


def _try_again(it: Decided, pack: Pack) -> _Tried:
    """Raise `BadValue` or `InputError` if the changed pack would refuse the case's facts."""
    old, new = Worksheet(it.pack, it.case), Worksheet(pack, _refiled(it, pack))
    found = dict(_findings(it, old))
    asked = {_question(old, old.policy.grounds[name]): holds for name, holds in found.items()}
    questions = ((g.id, _question(new, g)) for g in new.grounds("for_judgement"))
    reused = {name: asked[question] for name, question in questions if question in asked}
    before, after = _with_findings(old, found), _with_findings(new, reused)
    was, will = _position(before, it.by_rules), _position(after, it.by_rules)
    beyond_code = was.outcome.id != it.outcome
    if will.outcome.effect == "referral":
        kept = (
            beyond_code and _choice(before) == _choice(after) and was.outcome.effect == "referral"
        )
    else:
        kept = beyond_code and will.outcome.id == was.outcome.id
    stands = pack.outcome(it.outcome) if kept else None
    outcome = stands or will.outcome
    grounds = tuple(ground.id for ground in will.grounds)
    if stands or (outcome.id == it.outcome and grounds == tuple(g.id for g in was.grounds)):
        grounds = it.grounds
    note = "" if outcome.id == it.outcome else will.doubt or _no_longer(was, will)
    if beyond_code and not stands and will == was and will.grounds:
        grounds, note = it.grounds, "the change bears on a person's choice, so it is open again"
    kinds = [{one.id: one.kind for one in each.figures} for each in (it.pack, pack)]
    theirs = {
        name: value
        for name, value in it.set_by_signer.items()
        if outcome.id == it.outcome and kinds[0][name] == kinds[1].get(name)
    }
    sheet, given, _ = awarded(new, outcome.id, theirs)
    due = {award.id for award in sheet.awards(outcome.id)}
    results: dict[str, str | None] = {one.id: None for one in pack.results if one.id not in due}
    results |= {one.id: one.value for one in given}
    recorded = it.pack.outcome(it.outcome) or it.pack.referral
    said = awarded(old, it.outcome, it.set_by_signer).sheet.fill(recorded.sentence)
    then = Side(it.case.id, it.outcome, it.grounds, said, it.run)
    now = Side(it.case.id, outcome.id, grounds, sheet.fill(outcome.sentence), "")
    return _Tried(
        then._replace(results=settled(it.pack, it.outcome, it.results)),
        now._replace(results=settled(pack, outcome.id, results), note=note),
        bool(reused),
        bool(stands),
    )


def _no_longer(was: Position, will: Position) -> str:
    settles = was.outcome.effect == "referral" and not will.grounds
    return "code now settles it" if settles else ""


def _findings(it: Decided, sheet: Worksheet) -> Iterator[tuple[str, bool]]:
    """Yield each judgement that was made. One that the decision did not need was never made."""
    outcome = it.pack.outcome(it.outcome)
    if outcome is None:
        return
    for ground in sheet.grounds("for_judgement"):
        passed_over = ground.outcome not in ("", it.outcome, *sheet.closed)
        if ground.id in it.grounds:
            yield ground.id, True
        elif (passed_over and outcome.effect == "favourable") or (
            passed_over and outcome.effect == "adverse" and _is_milder(it, ground)
        ):
            yield ground.id, False


def _is_milder(it: Decided, ground: Ground) -> bool:
    """Say whether a ground's outcome is milder than the one given, and so was ruled out."""
    order = [outcome.id for outcome in it.pack.by_harm]
    return order.index(ground.outcome) < order.index(it.outcome)


def _question(sheet: Worksheet, ground: Ground) -> tuple[object, ...]:
    """Return what identifies a judgement: its words, its outcome and its exhibits."""
    words = " ".join(sheet.fill(ground.judgement or "").split())
    return words, ground.outcome, frozenset(sheet.quotable(ground))


def _with_findings(sheet: Worksheet, findings: Mapping[str, bool]) -> Worksheet:
    if not findings:
        return sheet
    grounds = (
        structs.replace(it, judgement=None, when=it.when if findings[it.id] else "false")
        if it.id in findings
        else it
        for it in sheet.pack.grounds
    )
    return Worksheet(structs.replace(sheet.pack, grounds=tuple(grounds)), sheet.case)


def _position(sheet: Worksheet, by_rules: bool) -> Position:
    """Return what code decides. Under the rules panel, a conflicting document refers the case."""
    reading = Reading(sheet)
    if by_rules and reading.position.outcome.effect != "referral" and reading.conflicts:
        return Position(sheet.pack.referral, doubt=reading.conflicts[0].sentence)
    return reading.position


def _choice(sheet: Worksheet) -> tuple[object, ...]:
    """Return the options and open questions of whoever decided a case that code could not."""
    return (
        {it.id for it in sheet.pack.outcomes if it.id not in sheet.closed},
        {(it.id, it.outcome) for it in sheet.grounds("holds")},
        {_question(sheet, it) for it in sheet.grounds("for_judgement")},
        {it.id: _test_of(sheet, it) for it in sheet.unsettled},
        set(sheet.missing),
    )


def _test_of(sheet: Worksheet, ground: Ground) -> tuple[object, ...]:
    """Return what a person applied to settle an unknown ground: its formulas, limits and tables."""
    policy = sheet.policy
    if ground.id not in policy.conditions:
        return ()
    names = sources(sheet.worked, [sheet.conditions[ground.id]])
    terms = [policy.conditions[ground.id], *filter(None, map(policy.formulas.get, names))]
    read = {it.parts[0] for term in terms for it in term.within() if it.op == "lookup"}
    rows = [[one.rows for one in it.versions] for it in sheet.pack.tables if it.id in read]
    return terms, rows, {name: sheet.worked[name].value for name in names}


def _refiled(it: Decided, pack: Pack) -> Case:
    """Return the case with those of its facts that the pack reads, checked as if newly filed."""
    if it.pack.currency != pack.currency and any(fact.kind == "money" for fact in pack.facts):
        raise BadValue(f"its amounts are in {it.pack.currency}, and are never converted.")
    filed = {fact.id: fact.value for fact in it.case.facts}
    facts = checked(_restated(filed, it.pack.facts, pack.facts, pack.currency), pack)
    # A rival reading that did not matter under the old pack may under the new.
    alike = {fact.id for fact in it.pack.facts if policy_of(pack).facts.get(fact.id) == fact}
    case = structs.replace(
        it.case,
        facts=tuple(Stated(*fact) for fact in facts.items()),
        readings=tuple(one for one in it.case.readings if one.fact in alike),
        disputed=(),
    )
    return weighed(pack, case)


def _restated(
    filed: Mapping[str, str], old: Sequence[Fact], new: Sequence[Fact], currency: str
) -> dict[str, str]:
    before, facts = {fact.id: fact for fact in old}, {}
    for fact in (fact for fact in new if fact.id in filed and not fact.protected):
        text, was = filed[fact.id], before[fact.id]
        if fact == was:
            facts[fact.id] = text
        elif fact.kind != was.kind:
            if (read := read_fact(fact, Node(text, "as filed", True), currency)) is not None:
                facts[fact.id] = read
        elif fact.kind == "list":
            items = [_restated(item, was.fields, fact.fields, currency) for item in items_in(text)]
            facts[fact.id] = spelt_list(items)
        elif not is_code(text, fact.missing):
            value = value_of(text, fact.kind)
            try:
                facts[fact.id] = state(
                    fact, Decimal(text) if isinstance(value, Fraction) else value
                )
            except BadValue as error:
                raise BadValue(f"{fact.id}: {error}") from None
    return facts
