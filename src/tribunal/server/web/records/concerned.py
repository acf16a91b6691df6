"""What the link of the person concerned opens. `links.py` has its addresses."""

from dataclasses import replace
from typing import Any

from starlette.responses import Response

from tribunal.actions.cases import own_appeal
from tribunal.actions.cases.concerned import MOST_APPEALS, FinalWord, OwnCase, as_reader
from tribunal.actions.records.runs import Record
from tribunal.decide.decided import decided_on
from tribunal.decide.explanation import explain
from tribunal.decide.files.facts import nested
from tribunal.decide.finding.sources import sources_of
from tribunal.errors import NotFound
from tribunal.server.web.cases.forms import typed
from tribunal.server.web.cases.recorded import sheet_in
from tribunal.server.web.visits import Visit


async def own_page(visit: Visit) -> Response:
    case: OwnCase = await visit.perform("get_own_case")
    facts: dict[str, Any] = {}
    if case.final:
        run_id = case.final.hearing_id
        record = await _reading(visit, run_id).perform("get_run", runId=run_id)
        facts = await visit.server.in_thread(_facts_in, record, case.final)
    return await visit.render(
        "concerned/page.html",
        case=case,
        prefix=f"/r/{visit.part('secret')}",
        limits=own_appeal,
        most_appeals=MOST_APPEALS,
        **facts,
    )


async def reading(visit: Visit) -> Visit:
    """Return a visit that may read one record: a link's own, or one of the person's case."""
    if visit.caller.role == "link":
        return visit
    offered = (await visit.perform("get_own_case")).record_ids
    wanted = visit.asked("run").get("run") or next(iter(offered), "")
    if wanted not in offered:
        raise NotFound("This link offers no such record. It has one once a decision is final.")
    return _reading(visit, wanted)


def _reading(visit: Visit, run_id: str) -> Visit:
    return replace(visit, caller=as_reader(visit.caller, run_id))


def _facts_in(record: Record, final: FinalWord) -> dict[str, Any]:
    pack = (sheet := decided_on(sheet_in(record), final.outcome, final.signed_by)).pack
    return {
        "pack": pack,
        "shown": {it.name: it for it in explain(sheet).facts},
        "sources": sources_of(sheet),
        "recorded": typed(pack.facts, nested({it.id: it.value for it in sheet.case.facts}, pack)),
    }
