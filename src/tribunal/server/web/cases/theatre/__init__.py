"""The theatre: a hearing, live or replayed.

A stager (`ours`, `upstream`) turns events into moments on a `stage`. `playback` draws the `parts`
that each moment changes, and the browser only puts those parts in place. So a live hearing, a
replay, a dropped file and the page without JavaScript are all drawn by the same code.
"""

from typing import Any
from weakref import WeakKeyDictionary

from starlette.responses import RedirectResponse, Response

from tribunal.actions.records.runs import Hearing, Record
from tribunal.actions.records.summaries import RunSummary
from tribunal.decide.explanation import results_shown
from tribunal.server.replies import json_reply
from tribunal.server.state import ServerState
from tribunal.server.web.cases.recorded import sheet_in
from tribunal.server.web.cases.theatre.following import Followers, lines_of, present_of, speaker_of
from tribunal.server.web.cases.theatre.parts import case_parts
from tribunal.server.web.cases.theatre.playback import Playback
from tribunal.server.web.visits import Visit, fetch, page

JUST_FILED_MS = 60_000
_NO_EVENTS = 2**31 - 1


_followers: WeakKeyDictionary[ServerState, Followers] = WeakKeyDictionary()


@page("/runs/{id}")
async def theatre(visit: Visit) -> Response:
    run = (await visit.perform("get_run", runId=visit.part("id"), afterSeq=_NO_EVENTS)).run
    if run.procedure != "decide":
        return RedirectResponse(_home_of(run), 303)
    record: Record = await visit.perform("get_run", runId=run.run_id)
    # It recounts the record, so a damaged one is refused and never shown as if it were sound.
    hearing: Hearing = await visit.perform("get_hearing", runId=run.run_id)
    drawn = await visit.server.in_thread(_draw, record, hearing, speaker_of(visit))
    is_new = visit.server.installation.runtime.now_ms() - run.opened_at < JUST_FILED_MS
    untouched = not (hearing.signed or hearing.appeals)
    sat = hearing.account.panel_sat
    by_itself = "once" if is_new and untouched and drawn["by_rules"] and sat else "0"
    play = visit.asked("play").get("play", by_itself)
    return await visit.render(
        "theatre/page.html", run=record.run, hearing=hearing, play=play, **drawn
    )


@fetch("GET /runs/{id}/frames", "get_run")
async def frames(visit: Visit) -> Response:
    followers = _followers.setdefault(visit.server, Followers())
    start = visit.asked("start").get("start", "0")
    return json_reply(await followers.stretch(visit, visit.part("id"), start))


def _home_of(run: RunSummary) -> str:
    match run.procedure:
        case "signoff" | "late_word":
            return f"/runs/{run.parent}"
        case "review":
            return f"/papers/{run.run_id}"
        case "publish" | "correction":
            return f"/papers/{run.parent}"
    return f"/verify?run={run.run_id}"


def _draw(record: Record, hearing: Hearing, speaker: str | None) -> dict[str, Any]:
    lines = lines_of(record)
    playback = Playback(lines[0], speaker)
    playback.wind(lines)
    stager, stage = playback.stager, playback.stage
    sheet = sheet_in(record)
    return {
        "results": results_shown(sheet, hearing.account.outcome, hearing.signed),
        "parts": {
            **playback.still(),
            **case_parts(stager.case_view(lines)),
            **present_of(playback),
        },
        "pack": sheet.pack,
        "is_open": stage.ending is None,
        "by_rules": stage.billing.panel == "rules",
    }
