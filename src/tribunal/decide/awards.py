"""The results of a signed decision: the pack's, but for any that the signer sets."""

from collections.abc import Mapping
from typing import NamedTuple

from tribunal.decide.case import Stated
from tribunal.decide.decided import decided_on
from tribunal.decide.pack import Outcome
from tribunal.decide.signoff import Signed
from tribunal.decide.worksheet import Worksheet
from tribunal.values.kinds import value_of


class Awarded(NamedTuple):
    sheet: Worksheet
    """With the signer's values in place of the pack's, and all that follows from them."""
    results: tuple[Stated, ...]
    changed: tuple[str, ...]


def awarded(sheet: Worksheet, outcome: str, given: Mapping[str, str]) -> Awarded:
    computed = sheet.results(outcome)
    changed = {name: text for name, text in given.items() if text != computed.get(name)}
    if changed:
        kinds = sheet.policy.quantities
        supposed = {name: value_of(text, kinds[name].kind) for name, text in changed.items()}
        sheet = Worksheet(sheet.pack, sheet.case, supposed)
    results = tuple(Stated(*it) for it in sheet.results(outcome).items())
    return Awarded(sheet, results, tuple(changed))


def as_signed(sheet: Worksheet, signed: Signed) -> Awarded:
    given = {it.id: it.value for it in signed.results if it.id in signed.changed}
    return awarded(decided_on(sheet, signed.outcome, signed.actor), signed.outcome, given)


def as_decided(sheet: Worksheet, outcome: str | None, signed: Signed | None) -> Worksheet:
    """Return the sheet of a hearing's outcome or, if it has one, of its signature."""
    return as_signed(sheet, signed).sheet if signed else decided_on(sheet, outcome)


def follows(sheet: Worksheet, signed: Signed, outcome: Outcome) -> bool:
    """Say whether a signature has just the results that the pack and its signer's changes give."""
    if [it.id for it in signed.results] != [it.id for it in sheet.awards(outcome.id)]:
        return False
    try:
        it = as_signed(sheet, signed)
    except (ValueError, LookupError, ArithmeticError):
        return False
    same = it.results == signed.results and set(it.changed) == set(signed.changed)
    return same and not it.sheet.shortfall(outcome)
