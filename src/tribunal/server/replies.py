"""Turning results and refusals into responses."""

from collections.abc import Mapping

import msgspec
from starlette.responses import Response

from tribunal.actions.catalog.action import Download
from tribunal.actions.catalog.faults import Fault


def json_reply(value: object, status: int = 200, headers: Mapping[str, str] = {}) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def reply(result: object) -> Response:
    if isinstance(result, Download):
        name = "".join(
            it if it.isascii() and it.isalnum() else "._"[it != "."] for it in result.name
        )
        saved = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(result.content, headers=saved, media_type=result.media_type)
    return json_reply(result, getattr(result, "http_status", 200))


def refusal(fault: Fault, headers: Mapping[str, str] = {}) -> Response:
    challenge = {"WWW-Authenticate": "Bearer"} if fault.status == 401 else {}
    return json_reply(fault.body(), fault.status, {**challenge, **headers})
