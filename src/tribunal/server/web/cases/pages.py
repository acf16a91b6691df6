"""The pages that take a case from its filing, through its facts and signature, to its letter."""

from functools import partial
from typing import Any

from starlette.responses import Response

from tribunal.actions.cases.filing import CaseBody
from tribunal.actions.cases.packs import PackDetail
from tribunal.actions.cases.showing import CaseStanding
from tribunal.actions.records.runs import Hearing
from tribunal.decide.decided import decided_on, passed_over, unproved
from tribunal.decide.explanation import Explanation, explain, results_shown
from tribunal.decide.notice.fields import blanks_of
from tribunal.decide.page.exhibits import provenance_of
from tribunal.decide.signature import barred, own_words
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import NotFound
from tribunal.intake.names import shown
from tribunal.server.web.cases.forms import typed
from tribunal.server.web.cases.pack_labels import tone_of
from tribunal.server.web.cases.questions import facts_to_check
from tribunal.server.web.cases.recorded import sheet_in
from tribunal.server.web.visits import Visit, page


@page("/new")
async def _new_case(visit: Visit) -> Response:
    visit.need("file_case")
    asked = visit.asked("pack", "example")
    if "pack" not in asked:
        return await visit.render("packs.html")
    detail: PackDetail = await visit.perform("get_pack", packId=asked["pack"])
    pack = detail.pack
    return await visit.render(
        "new_case.html",
        pack_id=asked["pack"],
        pack=pack,
        examples=detail.examples,
        **form_of(detail, asked.get("example")),
        blanks=blanks_of(pack.notice) if pack.notice else {},
        panels=await visit.perform("list_panels"),
    )


@page("/cases/{run}")
async def _case(visit: Visit) -> Response:
    case: CaseStanding = await visit.perform("get_case", runId=visit.part("run"))
    heard = await _hearing_of(visit, case.hearing_id)
    return await visit.render("case.html", case=case, **heard)


@page("/runs/{run}/sign")
async def _sign(visit: Visit) -> Response:
    visit.need("list_docket")
    heard = await _hearing_of(visit)
    opinion = own_words(heard["sheet"], heard["account"])
    bases = await visit.server.in_thread(_bases, heard["sheet"], visit.caller.name)
    return await visit.render("sign.html", opinion=opinion, barred=barred, bases=bases, **heard)


def _bases(sheet: Worksheet, signer: str) -> dict[str, tuple[Worksheet, Explanation, str]]:
    """For each outcome, the case as its signature would take it, and what that means for claims."""
    bases = {}
    for it in sheet.pack.outcomes:
        basis, claims = decided_on(sheet, it.id, signer), sheet.labels(unproved(sheet.case))
        verb = "rejects" if passed_over(sheet, basis) else "accepts"
        said = f"This {verb} the correction of the {claims}, which nothing has borne out."
        bases[it.id] = basis, explain(basis), said * bool(claims)
    return bases


@page("/runs/{run}/confirm")
async def _confirm(visit: Visit) -> Response:
    visit.need("confirm_facts")
    heard = await _hearing_of(visit)
    names = heard["account"].questions if heard["hearing"].asks else []
    checking = await visit.server.in_thread(facts_to_check, heard["sheet"], names)
    return await visit.render("confirm.html", checking=checking, **heard)


@page("/runs/{run}/appeal")
async def _appeal(visit: Visit) -> Response:
    visit.need("appeal")
    panels = await visit.perform("list_panels")
    heard = await _hearing_of(visit)
    recorded = typed(heard["pack"].facts, heard["hearing"].facts)
    return await visit.render("appeal.html", panels=panels, recorded=recorded, **heard)


def form_of(detail: PackDetail, example: str | None) -> dict[str, Any]:
    """Return what a form starts with: one of the pack's examples, or nothing."""
    cases = {None: CaseBody()} | {it.name: it.case for it in detail.examples}
    if example not in cases:
        raise NotFound(f"That pack has no example {shown(example or '')}.")
    return {"case": cases[example], "typed": typed(detail.pack.facts, cases[example].facts or {})}


async def _hearing_of(visit: Visit, run: str | None = None) -> dict[str, Any]:
    """A hearing, with its case under the pack that it was heard by."""
    hearing: Hearing = await visit.perform("get_hearing", runId=run or visit.part("run"))
    record = await visit.perform("get_run", runId=hearing.account.run)
    sheet = await visit.server.in_thread(sheet_in, record)
    return {
        "hearing": hearing,
        "account": hearing.account,
        "run": record.run,
        "pack": sheet.pack,
        "sheet": sheet,
        "explanation": await visit.server.in_thread(explain, sheet),
        "provenance": await visit.server.in_thread(provenance_of, sheet),
        "results": partial(results_shown, sheet),
        "tone": partial(tone_of, sheet.pack),
        "fate": hearing.fate,
    }


@page("/runs/{run}/letter")
async def _letter(visit: Visit) -> Response:
    run = visit.part("run")
    letter = await visit.perform("preview_letter", runId=run)
    case = await visit.perform("get_case", runId=run)
    return await visit.render("letter.html", letter=letter, case=case)
