"""What a link opens: one record, or the case of the person concerned, at addresses under its own.

The secret in the path is the whole credential. No cookie is set, and none is heeded.
"""

import html
import re
from typing import Any, NamedTuple

import msgspec
from starlette.responses import HTMLResponse, Response

from tribunal.actions.access.credentials import identify
from tribunal.decide.explanation import Explanation
from tribunal.decide.page.decision import ShownDecision, decision_of
from tribunal.decide.page.exhibits import Provenance, provenance_of
from tribunal.decide.page.record import read_record
from tribunal.errors import NotFound, Unauthorized
from tribunal.ledger.bundle import Bundle, read_bundle
from tribunal.ledger.file import Malformed
from tribunal.server.replies import reply
from tribunal.server.web.records.concerned import own_page, reading
from tribunal.server.web.visits import Answer, Visit, public

_DOWNLOADS = ("bundle", "ledger", "html")
_POLICY = re.compile(rb'<meta http-equiv="Content-Security-Policy" content="([^"]+)">')


def _by_link(show: Answer) -> Answer:
    async def opened(stranger: Visit) -> Response:
        server, lapse = stranger.server, None
        try:
            caller = await server.in_thread(identify, server.installation, stranger.part("secret"))
            if caller.role in ("link", "concerned"):
                return await show(Visit(server, stranger.request, caller))
        except Unauthorized as error:
            lapse = re.match(r"That link has (expired|ended|been revoked)", str(error))
        status, why = (410, lapse[1]) if lapse else (404, "")
        return await stranger.render("link_closed.html", status, why=why)

    return opened


@public("/r/{secret}")
@_by_link
async def _overview(visit: Visit) -> Response:
    if visit.caller.role == "concerned":
        return await own_page(visit)
    run_id = visit.caller.run
    record = await visit.perform("get_run", runId=run_id)
    bundle = await visit.perform("export_run", runId=run_id, format="bundle")
    read = await visit.server.in_thread(read_bundle, bundle.content)
    later = [_payload(it.events[0]) for it in read.related]
    checked = await visit.perform("verify_run", runId=run_id)
    return await visit.render(
        "link.html",
        run=record.run,
        first=_payload(record.events[0]),
        last=_payload(record.events[-1]),
        signed=next((it for it in later if it["procedure"] == "signoff"), None),
        checked=checked,
        told=await visit.server.in_thread(_told, read) if checked.verify.ok else None,
        key=(await visit.perform("get_key")).key,
        prefix=f"/r/{visit.part('secret')}",
    )


class _Told(NamedTuple):
    decision: ShownDecision
    opinion: str
    explanation: Explanation
    provenance: Provenance


def _told(bundle: Bundle) -> _Told | None:
    """Return what a record says, if it is of a finished hearing."""
    try:
        record = read_record(bundle)
    except Malformed:
        return None
    return _Told(
        decision_of(record),
        record.finished.final_answer,
        record.explanation,
        provenance_of(record.sheet),
    )


@public("/r/{secret}/record")
@_by_link
async def _record(visit: Visit) -> Response:
    """The record's page pins its own style and script by digest, so its policy replaces ours."""
    visit = await reading(visit)
    page = (await visit.perform("export_run", runId=visit.caller.run, format="html")).content
    own = _POLICY.search(page)
    assert own
    policy = f"{html.unescape(own[1].decode())}; frame-ancestors 'none'"
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


@public("/r/{secret}/download/{format}")
@_by_link
async def _download(visit: Visit) -> Response:
    if (format := visit.part("format")) == "letter" and visit.caller.role == "concerned":
        return reply(await visit.perform("get_own_letter"))
    if format not in _DOWNLOADS:
        raise NotFound("This link offers no such file.")
    visit = await reading(visit)
    return reply(await visit.perform("export_run", runId=visit.caller.run, format=format))


def _payload(event: msgspec.Raw) -> Any:
    return msgspec.json.decode(event)["payload"]
