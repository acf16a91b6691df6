"""Why a row was referred, in terms that tell a pack's author what to mend."""

from collections.abc import Mapping

from tribunal.decide.case import Case, Stated
from tribunal.decide.caseload.gist import Gist
from tribunal.decide.pack import Pack
from tribunal.decide.worksheet import Worksheet


def causes_of_referral(pack: Pack, gist: Gist, facts: Mapping[str, str]) -> list[str]:
    """Return the grounds that referred it, or else, in brackets, what stood in the way."""
    if gist.grounds:
        return list(gist.grounds)
    given = (it.id for it in pack.facts if it.id in facts and not it.protected)
    sheet = Worksheet(pack, Case(id="", facts=tuple(Stated(it, facts[it]) for it in given)))
    if sheet.missing:
        return [f"({name} is missing)" for name in sheet.missing]
    if gist.rule != "majority":
        return [f"({gist.rule})"]
    if len({it.outcome for it in sheet.grounds("holds") if it.mandatory}) > 1:
        return ["(grounds require different outcomes)"]
    causes = [f"({it.id} cannot be worked out)" for it in sheet.grounds("unknown")]
    causes += [f"({it.id} needs judgement)" for it in sheet.grounds("for_judgement")]
    return causes or ["(the seats chose to refer)"]
