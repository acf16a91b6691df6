"""Signing a browser in and out. The cookie holds a session's secret, and never the token."""

from fastapi import FastAPI, Request, Response

from tribunal.actions import access
from tribunal.actions.catalog import find_action
from tribunal.actions.catalog.action import MEMBERS
from tribunal.errors import Forbidden
from tribunal.server.gate import COOKIE
from tribunal.server.replies import json_reply
from tribunal.server.site import Site, caller_of

PATH = "/api/session"


def add_sessions(app: FastAPI, site: Site) -> None:
    async def open_session(request: Request) -> Response:
        caller = caller_of(request)
        response = json_reply({"ok": True})
        await sign_in(site, request, response, caller)
        return response

    async def close_session(request: Request) -> Response:
        response = json_reply({"ok": True})
        await sign_out(site, request, response)
        return response

    app.add_api_route(PATH, open_session, methods=["POST"])
    app.add_api_route(PATH, close_session, methods=["DELETE"])


async def sign_in(site: Site, request: Request, response: Response, caller: access.Caller) -> None:
    """Have a response set the cookie of a new session."""
    find_action("whoami").permit(caller)
    if caller.role not in MEMBERS:
        raise Forbidden("That credential is for one record or one paper, and cannot sign in.")
    response.set_cookie(
        COOKIE,
        await site.in_thread(access.open_session, site.court, caller),
        max_age=access.SESSION_HOURS * 3600,
        httponly=True,
        samesite="strict",
        secure=request.url.scheme == "https",
    )


async def sign_out(site: Site, request: Request, response: Response) -> None:
    if secret := request.cookies.get(COOKIE):
        await site.in_thread(access.close_session, site.court, secret)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
