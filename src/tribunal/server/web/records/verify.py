"""Verifying a record, tampering with a copy of it, and replaying it. Nothing is stored."""

import json
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from starlette.responses import Response

from tribunal.actions.action import MAX_UPLOAD_BODY, Upload
from tribunal.actions.arguments import fields_of
from tribunal.actions.faults import fault_of
from tribunal.actions.records.checks import Verified
from tribunal.actions.records.verify import ledger_in
from tribunal.errors import InputError
from tribunal.server.api import body_of
from tribunal.server.replies import json_reply
from tribunal.server.web.cases.theatre.dropped import replay_of
from tribunal.server.web.cases.theatre.following import lines_of
from tribunal.server.web.render import draw
from tribunal.server.web.visits import Visit, fetch, page

MAX_LISTED = 2000
"""In a longer record, the event to alter is given by its number."""


@page("/verify")
async def verify(visit: Visit) -> Response:
    if not (run := visit.asked("run").get("run")):
        return await visit.render("verify/page.html", found=None, refusal="")
    try:
        found = await visit.perform("verify_run", runId=run, **visit.asked("head", "key"))
    except InputError as error:
        status = fault_of(error).status
        return await visit.render("verify/page.html", status, found=None, refusal=str(error))
    record = await visit.perform("get_run", runId=run)
    return await visit.render(
        "verify/page.html",
        found=found,
        refusal="",
        name=record.run_id,
        run=record.run,
        kinds=await visit.server.in_thread(_kinds, lines_of(record)),
    )


async def _fields(visit: Visit) -> dict[str, msgspec.Raw]:
    return await visit.server.in_thread(fields_of, await body_of(visit.request, MAX_UPLOAD_BODY))


async def _checked(visit: Visit) -> tuple[Verified, Upload]:
    fields = await _fields(visit)
    found = await visit.server.perform(visit.caller, "verify_file", fields)
    return found, await visit.server.in_thread(msgspec.json.Decoder(Upload).decode, fields["file"])


@fetch("POST /verify/findings", "verify_file")
async def _findings(visit: Visit) -> Response:
    found, file = await _checked(visit)
    kinds: list[str] = []
    with suppress(InputError):  # The findings say what is wrong with it.
        kinds = await visit.server.in_thread(lambda: _kinds(ledger_in(file.content)))
    return await visit.render(
        "verify/result.html", found=found, name=file.name, run=None, kinds=kinds
    )


@fetch("POST /verify/tampered", "tamper_file")
async def _tampered(visit: Visit) -> Response:
    fields = await _fields(visit)
    action = "tamper_file" if "file" in fields else "tamper_run"
    found = await visit.server.perform(visit.caller, action, fields)
    return await visit.render("verify/tampered.html", found=found)


@fetch("POST /verify/replay", "verify_file")
async def _replay(visit: Visit) -> Response:
    found, file = await _checked(visit)

    def answer() -> Response:
        replay = replay_of(file.content)
        context = {"parts": replay.parts, "found": found, "name": file.name}
        shown = draw(visit.request, visit.caller, "theatre/dropped.html", **context)
        return json_reply({"page": shown.decode(), "frames": replay.frames})

    return await visit.server.in_thread(answer)


def _kinds(lines: Sequence[bytes]) -> list[str]:
    """Name each event, for the list from which one is chosen. Past the limit, names are blank."""
    return [_kind(line) if len(lines) <= MAX_LISTED else "" for line in lines]


def _kind(line: bytes) -> str:
    try:
        return str(json.loads(line)["kind"])[:60]
    except (ValueError, LookupError, TypeError, RecursionError):
        return "unreadable"
