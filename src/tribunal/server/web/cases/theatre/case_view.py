"""The case of one of our hearings, as the theatre sets it out."""

from collections.abc import Sequence

from tribunal.decide.explanation import explain
from tribunal.decide.pack import STOP, Pack
from tribunal.decide.page.exhibits import provenance_of
from tribunal.decide.page.words import spaced
from tribunal.server.web.cases.recorded import sheet_from
from tribunal.server.web.cases.theatre.limits import Unplayable
from tribunal.server.web.cases.theatre.scene import STOPPING, CaseView, Choice, Exhibit, Note


def choice_of(pack: Pack, outcome: str) -> Choice:
    if known := pack.outcome(outcome):
        return Choice(spaced(outcome), known.effect)
    return STOPPING if outcome == STOP else Choice(spaced(outcome))


def case_view_of(lines: Sequence[bytes]) -> CaseView:
    try:
        explanation = explain(sheet := sheet_from(lines))
        provenance = provenance_of(sheet)
    except Exception:  # A dropped file's pack has passed no check, so it can fail in any way.
        raise Unplayable("its case does not fit its pack") from None
    pack, case = sheet.pack, sheet.case
    tested = {name for it in pack.grounds for name in sheet.policy.reads(it.id)}
    lists = {it.id for it in pack.figures if it.each or it.kind == "list"}
    key = (tested | {it.id for it in pack.results}) - lists
    filed = [Exhibit(it.name, None if it.seal else it.text, it.id) for it in case.documents]
    return CaseView(
        pack.title,
        case.id,
        pack.question,
        explanation,
        tuple(Note(it.label, it.value) for it in explanation.figures if it.name in key),
        draft=(choice_of(pack, case.draft.outcome), case.draft.text) if case.draft else None,
        exhibits=tuple(filed),
        provenance=provenance,
    )
