"""A worksheet set out for people. Every page, reply and command that explains a case shows this."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct, structs

from tribunal.decide.awards import awarded
from tribunal.decide.decided import decided_on
from tribunal.decide.figures import items_in
from tribunal.decide.formula.values import Item
from tribunal.decide.pack import Fact, Ground
from tribunal.decide.policy import Policy
from tribunal.decide.position import MOST_ASKED, computed
from tribunal.decide.signoff import Signed
from tribunal.decide.working import (
    FigureStep,
    ShownValue,
    briefly,
    condition_in_words,
    inputs_of,
    parameter_of,
    steps_of,
    why_unknown,
)
from tribunal.decide.worksheet import Worksheet, listed

FactState = Literal["given", "default", "band", "inexact", "absent", "missing", "stale", "withheld"]
"""The outcome needs what is `missing`, and an exact figure for a band that is `inexact`."""
GroundState = Literal["applies", "does_not_apply", "set_aside", "unknown", "for_judgement"]

STATES: dict[GroundState, str] = {
    "applies": "applies",
    "does_not_apply": "does not apply",
    "set_aside": "set aside",
    "unknown": "too few facts to tell",
    "for_judgement": "needs judgement",
}
_NOTES: dict[FactState, str] = {
    "default": "Not given, so this is the policy\u2019s default.",
    "band": "Given as a band.",
    "inexact": "Given as a band. The exact figure is needed.",
    "stale": "A fact that the model used has been corrected, so this no longer counts.",
    "withheld": "Protected: not shown to the panel.",
}


class ShownFact(Struct, frozen=True):
    name: str
    label: str
    value: str
    state: FactState
    note: str = ""
    items: "tuple[tuple[ShownFact, ...], ...]" = ()
    """The fields of each item of a list."""


class ShownGround(Struct, frozen=True):
    name: str
    state: GroundState
    rule: str
    """What it does, and when, in words."""
    citation: str
    inputs: tuple[ShownValue, ...]
    note: str = ""
    judgement: str = ""

    @property
    def standing(self) -> str:
        return STATES[self.state]


class Explanation(Struct, frozen=True):
    """What code made of a case. Its values are written for people, and not for programs."""

    facts: tuple[ShownFact, ...]
    needed: tuple[str, ...]
    """What to ask for, if the case is referred for want of it."""
    parameters: tuple[ShownValue, ...]
    figures: tuple[FigureStep, ...]
    grounds: tuple[ShownGround, ...]


def explain(sheet: Worksheet) -> Explanation:
    outcome = computed(sheet).outcome
    causes = {"missing": "the {}", "absent": "the {}", "stale": "a new {}", "band": "the exact {}"}
    doubts = [it for it in sheet.doubts if it.cause in causes and outcome.effect == "referral"]
    needed = [*{causes[it.cause].format(sheet.policy.label(it.subject)): None for it in doubts}]
    more = needed[MOST_ASKED:]
    return Explanation(
        tuple(_facts(sheet, {it.subject for it in doubts})),
        (*needed[:MOST_ASKED], *[f"{len(more):,} more"] * bool(more)),
        tuple(parameter_of(sheet, it.id) for it in sheet.pack.parameters),
        tuple(_qualified(sheet, it, outcome.id) for it in steps_of(sheet)),
        tuple(_ground(sheet, it) for it in sheet.pack.grounds),
    )


def results_shown(
    sheet: Worksheet, outcome: str | None, signed: Signed | None = None
) -> list[ShownValue]:
    """Show the results of an outcome, or of what a person signed."""
    changes = (
        {it.id: it.value for it in signed.results if it.id in signed.changed} if signed else {}
    )
    outcome = signed.outcome if signed else outcome
    sheet = decided_on(sheet, outcome, signed.actor if signed else None)
    final, shown = awarded(sheet, outcome or "", changes).sheet, []
    for it in sheet.awards(outcome):
        value, usual, notes = final.result(it.id), sheet.result(it.id), []
        claim = sheet.values.get(it.claimed or "")
        if isinstance(value, Fraction) and isinstance(claim, Fraction) and value < claim:
            notes.append(f"Of {sheet.shown[it.claimed or '']} claimed.")
        if it.id in changes:
            notes.append("Set by the person who signed.")
            notes += [f"The policy gives {sheet.write(it.id, usual)}."] * (usual is not None)
        label = sheet.policy.label(it.id)
        shown.append(ShownValue(it.id, label, sheet.write(it.id, value), " ".join(notes)))
    return shown


def rule_in_words(policy: Policy, ground: Ground) -> str:
    """Say what a ground does, and when."""
    tests = [condition_in_words(policy, ground)] * bool(ground.when)
    if ground.judgement:
        tests = [f"({it})" if policy.conditions[ground.id].op == "or" else it for it in tests]
        tests.append("the answer to its question is yes")
    outcome = [f"{'requires' if ground.mandatory else 'permits'} {_named(ground.outcome)}"]
    others = [f"sets aside {listed([_named(it) for it in ground.overrides])}"]
    does = " and ".join(outcome * bool(ground.outcome) + others * bool(ground.overrides))
    waiver = f" No person need sign this judgement: {ground.signoff_waived}"
    said = f"{does[:1].upper()}{does[1:]} if {' and '.join(tests)}."
    return said + waiver * bool(ground.signoff_waived)


def _qualified(sheet: Worksheet, step: FigureStep, outcome: str) -> FigureStep:
    """An amount that is worked out for a case which is refused must not pass for its award."""
    for it in (
        it for it in sheet.pack.results if it.id == step.name and outcome not in it.outcomes
    ):
        only = f"It counts only if the outcome is {listed([*map(_named, it.outcomes)], 'or')}."
        return structs.replace(step, note=f"{step.note} {only}".strip())
    return step


def _named(name: str) -> str:
    return f"\u201c{name.replace('_', ' ')}\u201d"


def _facts(sheet: Worksheet, needed: set[str]) -> Iterator[ShownFact]:
    given, withheld = {it.id for it in sheet.case.facts}, {it.id for it in sheet.case.protected}
    for it in sheet.pack.facts:
        if not it.protected:
            yield _fact(sheet, it.id, it, it.id in given, needed)
        elif it.id in withheld:
            yield ShownFact(it.id, it.label, "withheld", "withheld", _NOTES["withheld"])


def _fact(sheet: Worksheet, name: str, fact: Fact, given: bool, needed: set[str]) -> ShownFact:
    value, _, doubts = sheet.worked[name]
    state: FactState = "given" if given else "default"
    match doubts[0].cause if doubts else None:
        case "stale":
            state = "stale"
        case "band":
            state = "inexact" if name in needed else "band"
        case "missing" | "absent":
            state = "missing" if name in needed else "absent"
    items: list[tuple[ShownFact, ...]] = []
    if fact.fields and isinstance(value, tuple):
        text = next((it.value for it in sheet.case.facts if it.id == name), fact.default)
        for number, filed in enumerate(items_in(text or "[]"), 1):
            paths = ((Item(name, number).path(it.id), it) for it in fact.fields)
            items.append(tuple(_fact(sheet, at, it, it.id in filed, needed) for at, it in paths))
    shown = "missing" if state == "missing" else briefly(sheet, name)
    note = " ".join(filter(None, [_NOTES.get(state), _of_model(sheet, fact, state)]))
    return ShownFact(name, fact.label, shown, state, note, tuple(items))


def _of_model(sheet: Worksheet, fact: Fact, state: FactState) -> str:
    if fact.model and state != "stale":
        return f"A model\u2019s score, from the {sheet.labels(fact.model.inputs)}."
    if fact.score and fact.id == f"{fact.score}_reasons":
        reasons = {it.code: it.reason for it in sheet.policy.scores[fact.score].factors}
        codes = str(sheet.values[fact.id] or "").split(", ")
        return " ".join(f"{it}: {reasons[it]}" for it in codes if it in reasons)
    return ""


def _ground(sheet: Worksheet, ground: Ground) -> ShownGround:
    worked, standing, note = sheet.conditions.get(ground.id), sheet.standings[ground.id], ""
    state: GroundState = "does_not_apply"
    if exception := sheet.overridden.get(ground.id):
        state, note = "set_aside", f"It is set aside by {_named(exception.id)}."
    elif standing == "holds":
        state = "applies"
    elif standing != "fails":
        state, note = standing, why_unknown(sheet, worked) if worked else ""
        if standing == "unknown" and ground.outcome and ground not in sheet.unsettled:
            note = f"{note} The outcome does not turn on it.".strip()
    elif ground.judgement and (worked is None or worked.value is not False):
        note = "It needs a quotation, and the case has nothing to quote."
    return ShownGround(
        ground.id,
        state,
        rule_in_words(sheet.policy, ground),
        ground.citation,
        inputs_of(sheet, worked) if worked else (),
        note,
        sheet.fill(ground.judgement or ""),
    )
