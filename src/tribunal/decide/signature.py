"""What a signature needs: a title that may sign, and a ground or reason for an adverse outcome."""

import re
from collections.abc import Sequence

from tribunal.advice import give, hint
from tribunal.characters import caseless, pinned
from tribunal.decide.account import Account
from tribunal.decide.awards import Awarded, awarded
from tribunal.decide.files.facts import read_results
from tribunal.decide.pack import Outcome
from tribunal.decide.worksheet import Worksheet, listed
from tribunal.errors import InputError
from tribunal.intake.tree import Node
from tribunal.ledger.quotes import folded

SPECIFIC = 2
"""A specific reason has this many words that could not stand on any refusal."""

_STOCK = frozenset(
    """
    a about above adverse after again against agree agreed all also am an and any appeal applicant
    application are as at based be because been before by careful carefully case checked claim
    concur confirm confirmed consideration considered correct criteria decided decision decline
    declined denial denied deny did do does earlier eligible fail failed fails file final find
    finding findings for from full grounds guidelines had has have hereby i in ineligible internal
    is it its looked me meet meets met my na no not of ok okay on original our outcome panel per
    policies policy previous qualify read reason reasons recommendation record refusal refused
    reject rejected remove removed request requirements result review reviewed right rules s same
    see should stand standards stands stated that the their them this to unable under unfortunately
    upheld uphold upholding was we were whole will with yes you your
    acceptable bad but can cannot conclusion discussed entire everything evidence fine good here
    apologies best cheers dear faithfully kind kindly luck many please regards regret sincerely
    thank thanks truly warm wishes yours
    just looks more nothing so sorry there thorough thoroughly unacceptable unchanged very
    """.split()  # noqa: SIM905
)
_WORD = re.compile(
    r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_]{2,}"
)  # Some scripts have no spaces.


def barred(outcome: Outcome, title: str) -> str | None:
    """Say why someone with this title may not sign an outcome, if they may not."""
    if not outcome.signers or folded(title) in map(folded, outcome.signers):
        return None
    titles = " or ".join(map(repr, outcome.signers))
    return f"For this outcome your title must be {titles}, and you sign as {title!r}."


def departure_of(
    sheet: Worksheet, outcome: Outcome, grounds: Sequence[str], reason: str, signer: str
) -> str | None:
    """Say how a signature departs from the pack. Refuse an adverse one that explains nothing."""
    if outcome.effect != "adverse":
        return sheet.closed.get(outcome.id)
    available = [it.id for it in sheet.grounds("holds", "for_judgement", outcome=outcome.id)]
    unfounded = [name for name in grounds if name not in available]
    if len(unfounded) == len(grounds) and not _is_specific(reason, signer):
        name = f"Name a ground that holds ({listed(available, 'or')}), or give" if available else ""
        raise InputError(
            f"The person concerned is owed the specific reason for {outcome.id}. "
            f"{name or 'No ground of the pack holds, so give'} a reason that says what you found. "
            "That is recorded as a departure from the pack."
        )
    if outcome.id in sheet.closed:
        return sheet.closed[outcome.id]
    if unfounded:
        return f"the facts on record do not bear out {listed(unfounded)}"
    if not grounds:
        return "it rests on the signer's own reason, and on no ground of the pack"
    holding = sheet.grounds("holds", outcome=outcome.id)
    omitted = [it.id for it in holding if it.mandatory and it.id not in grounds]
    return f"it leaves out {listed(omitted)}, which the pack requires" if omitted else None


def results_to_sign(
    sheet: Worksheet, outcome: Outcome, given: Node, reason: str, signer: str
) -> Awarded:
    """Read the results that a signer sets. Refuse an outcome that would be left without one."""
    values = read_results(given, sheet.pack, outcome.id)
    it = awarded(sheet, outcome.id, values)
    results = {one.id: one.value for one in it.results}
    for name in (name for name in values if values[name] != results.get(name)):
        raise InputError(f"{name} must be one exact value, with no more places than it is paid in.")
    if unknown := [one.id for one in sheet.awards(outcome.id) if one.id not in results]:
        confirm = hint("Give the missing facts with {}.", "confirm RUN", "confirm_facts")
        own = give("results", "VALUE", unknown[0])
        raise InputError(
            f"The {sheet.labels(unknown)} cannot be worked out from the record, and {outcome.id} "
            f"needs it.{confirm * bool(sheet.missing)} To set the result yourself, {own}."
        )
    if short := it.sheet.shortfall(outcome):
        adverse = {one.id for one in sheet.pack.outcomes if one.effect == "adverse"}
        fitting = {name for one in sheet.awards(outcome.id) for name in one.outcomes} & adverse
        raise InputError(
            f"{short[0].upper()}{short[1:]}, which is adverse, and carries a right of appeal. "
            f"Sign it as {listed(sorted(fitting), 'or')}."
        )
    if it.changed and not _is_specific(reason, signer):
        raise InputError(f"Say in your reason how you reached the {sheet.labels(it.changed)}.")
    return it


def _is_specific(reason: str, signer: str) -> bool:
    return len(_words(reason) - _words(signer) - _STOCK) >= SPECIFIC


def _words(text: str) -> set[str]:
    return set(_WORD.findall(pinned(caseless(text))))


def own_words(sheet: Worksheet, account: Account) -> str:
    """Return what the seats added to a recommendation, unless it is sealed."""
    outcome = sheet.pack.outcome(account.outcome or "")
    if outcome is None or outcome.effect == "referral" or "[withheld]" in account.verdict:
        return ""
    if not account.panel_sat:
        return ""
    return account.verdict.removeprefix(sheet.fill(outcome.sentence)).strip()


def opinion_to_adopt(sheet: Worksheet, account: Account, outcome: Outcome) -> str:
    if not account.panel_sat:
        raise InputError("No panel sat, so there is no opinion to adopt.")
    if outcome.id != account.outcome:
        raise InputError(f"The panel's opinion is for {account.outcome}, and not {outcome.id}.")
    if not (words := own_words(sheet, account)):
        raise InputError("The panel's opinion is empty, or is sealed with a confidential exhibit.")
    return words
