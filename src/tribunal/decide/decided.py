"""The case as a decision rests on it, which can differ from how its hearing left it.

A correction on appeal that nothing has borne out is only a claim, so what stood before it counts.
A signer accepts such claims by signing an outcome that needs them. And a ground that refers the
case to a person has had its effect once that person signs.
"""

from msgspec import structs

from tribunal.decide.case import Case, Confirmation, Stated
from tribunal.decide.pack import Pack
from tribunal.decide.worksheet import Worksheet


def unproved(case: Case) -> dict[str, str | None]:
    """Return what each fact was before a correction that nothing has borne out."""
    return {it.fact: it.value for it in reversed(case.readings) if it.earlier}


def decided_on(sheet: Worksheet, outcome: str | None, signer: str | None = None) -> Worksheet:
    """Return the sheet from which an outcome's reasons, results and letter are drawn."""
    pack, case, referral = sheet.pack, sheet.case, sheet.pack.referral.id
    if outcome in (None, referral):
        return sheet
    if signer is not None and sheet.grounds("holds", "unknown", outcome=referral):
        pack = _without_referrals(pack)
    if not unproved(case):
        return sheet if pack is sheet.pack else Worksheet(pack, case)
    rejected = Worksheet(pack, _rejecting(pack, case))
    if signer is None or outcome not in rejected.closed:
        return rejected
    accepted = Worksheet(pack, _accepting(case, signer))
    return rejected if outcome in accepted.closed else accepted


def passed_over(heard: Worksheet, decided: Worksheet) -> list[str]:
    """Name the corrections that a decision does not take up."""
    return [it for it in unproved(heard.case) if it not in decided.case.corrected][::-1]


def _without_referrals(pack: Pack) -> Pack:
    """One that is an exception to another ground stays one."""
    grounds = (
        structs.replace(it, outcome="", mandatory=False) if it.outcome == pack.referral.id else it
        for it in pack.grounds
    )
    return structs.replace(pack, grounds=tuple(grounds))


def _without_claims(case: Case) -> Case:
    return structs.replace(
        case,
        readings=tuple(it for it in case.readings if not it.earlier),
        disputed=tuple(it for it in case.disputed if it not in unproved(case)),
    )


def _accepting(case: Case, signer: str) -> Case:
    # Their signature is no word that they read the documents.
    more = (Confirmation(name, signer, seen=0) for name in unproved(case))
    return structs.replace(_without_claims(case), confirmed=(*case.confirmed, *more))


def _rejecting(pack: Pack, case: Case) -> Case:
    facts = {it.id: it.value for it in case.facts} | unproved(case)
    corrected = tuple(it for it in case.corrected if it not in unproved(case))
    changed = {*corrected, *(it.fact for it in case.confirmed)}
    stale = (it for it in pack.facts if it.model and changed & {*it.model.inputs})
    return structs.replace(
        _without_claims(case),
        facts=tuple(Stated(name, it) for name, it in facts.items() if it is not None),
        corrected=corrected,
        stale=tuple(it.id for it in stale if it.id in case.stale),
    )
