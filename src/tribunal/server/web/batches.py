"""The pages of batches: filing a table, following it, reading its rows, and comparing two."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from markupsafe import Markup
from starlette.responses import Response

from tribunal import charts
from tribunal.actions.action import MAX_UPLOAD_BODY
from tribunal.actions.arguments import fields_of
from tribunal.actions.batches.progress import Progress
from tribunal.advice import sentence
from tribunal.charts import Bar, Stack, Tone
from tribunal.decide.caseload import report
from tribunal.decide.caseload.report import share
from tribunal.decide.caseload.summary import Summary
from tribunal.server.api import body_of
from tribunal.server.web.cases.pack_labels import PackLabels
from tribunal.server.web.render import words
from tribunal.server.web.visits import PAGE, Visit, fetch, page

UNDER_WAY = ("queued", "running")

_CHOSEN = re.compile(r"referenceGroups\[(.+)\]")
_PLACE = re.compile(r"\A.{0,400}?, (?:line|row) [0-9]+[:,] ")


@page("/batches/new")
async def _new_batch(visit: Visit) -> Response:
    visit.need("file_batch")
    panels = await visit.perform("list_panels")
    return await visit.render("new_batch.html", panels=panels)


@fetch("POST /batches/new/columns", "list_columns")
async def _columns(visit: Visit) -> Response:
    found, fields = await _on_the_upload(visit, "list_columns")
    return await visit.render(
        "batch_columns.html",
        found=found,
        sheet=msgspec.json.decode(fields.get("sheet", b"null")),
        sheets=[(title, title) for title in found.sheets],
        letter=[name for name in found.matched if name.startswith("notice_")],
    )


@fetch("POST /batches/new/check", "check_batch")
async def _check(visit: Visit) -> Response:
    found, _ = await _on_the_upload(visit, "check_batch")
    return await visit.render("batch_check.html", found=found)


async def _on_the_upload(visit: Visit, action: str) -> tuple[Any, dict[str, msgspec.Raw]]:
    fields = await visit.server.in_thread(fields_of, await body_of(visit.request, MAX_UPLOAD_BODY))
    return await visit.server.perform(visit.caller, action, fields), fields


@page("/batches/backtest")
async def _backtest(visit: Visit) -> Response:
    visit.need("backtest")
    return await visit.render("backtest.html")


@fetch("POST /batches/backtest/changes", "backtest")
async def _backtested(visit: Visit) -> Response:
    found, fields = await _on_the_upload(visit, "backtest")
    pack_id = msgspec.json.decode(fields.get("casesOf") or fields.get("packId") or b'""')
    return await visit.render("backtest_changes.html", found=found, pack_id=pack_id, draw=report)


@page("/batches/{batch}")
async def _batch(visit: Visit) -> Response:
    about = await _about(visit)
    batch: Progress = about["batch"]
    live = batch.status in UNDER_WAY
    # A summary reads every row, which is too much to do each time that a live page asks.
    query = visit.request.query_params.items()
    chosen = {found[1]: it for name, it in query if it and (found := _CHOSEN.fullmatch(name))}
    asked = {"batchId": batch.batch_id, "referenceGroups": chosen}
    summary = None if live else await visit.perform("get_batch_summary", **asked)
    drawn = await visit.server.in_thread(_charts, batch, summary, PackLabels(visit.read))
    about |= {"live": live, "summary": summary, "charts": drawn, "draw": report}
    chosen = {f"referenceGroups[{name}]": it for name, it in chosen.items()}
    return await visit.render("batch.html", chosen=chosen, **about)


@page("/batches/{batch}/rows")
async def _rows(visit: Visit) -> Response:
    asked = visit.asked("search", "outcome", "status", "after")
    found = await visit.perform("list_batch_rows", batchId=visit.part("batch"), limit=PAGE, **asked)
    about = await _about(visit)

    def problem(error: str) -> str:
        """The row's number stands beside it, so its place is left out."""
        return sentence(_PLACE.sub("", error) if about["batch"].table else error)

    return await visit.render("batch_rows.html", found=found, asked=asked, problem=problem, **about)


@page("/batches/{batch}/compare")
async def _compare(visit: Visit) -> Response:
    about, found, other = await _about(visit), None, None
    this = about["batch"].batch_id
    if named := visit.asked("with").get("with"):
        other = await visit.perform("get_batch", batchId=named)
        found = await visit.perform(
            "compare_batches", batchId=named, otherId=this, limit=PAGE, **visit.asked("after")
        )
    others = (await visit.perform("list_batches", limit=PAGE)).batches
    others = [it for it in others if it.batch_id != this]
    unfinished = any(it and it.status != "finished" for it in (other, about["batch"]))
    return await visit.render(
        "batch_compare.html",
        found=found,
        unfinished=unfinished,
        others=others,
        draw=report,
        **about,
    )


async def _about(visit: Visit) -> dict[str, Any]:
    batch = await visit.perform("get_batch", batchId=visit.part("batch"))
    return {"batch": batch}


def _charts(batch: Progress, summary: Summary | None, pack_labels: PackLabels) -> list[Markup]:
    tone: Callable[[str], Tone] = partial(pack_labels.tone, batch.pack_id)
    if not (cases := sum(batch.outcomes.values())):
        return []
    outcomes = [Bar(words(it), n, share(n, cases), tone(it)) for it, n in batch.outcomes.items()]
    drawn = [charts.bars("Cases by outcome", outcomes, maximum=cases)]
    if summary is None:
        return drawn
    if grounds := [Bar(words(it), n) for it, n in summary.grounds.items()]:
        drawn.append(charts.bars("Cases by ground", grounds, caption="A case may rest on several."))
    if causes := [
        Bar(words(it.strip("()")), n, tone="note") for it, n in summary.referrals.items()
    ]:
        drawn.append(charts.bars("Referrals by cause", causes))
    tones = {words(it): tone(it) for it in batch.outcomes}
    for name, table in (("draft", summary.drafts), ("reference", summary.against_reference)):
        stacks = [
            Stack(f"{words(name)}: {said}", {words(it): came.get(it, 0) for it in batch.outcomes})
            for said, came in sorted(table.items())
        ]
        if stacks:
            drawn.append(charts.stacked_bars(f"Outcomes against the {name}", stacks, tones=tones))
    return drawn
