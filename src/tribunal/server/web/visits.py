"""Declaring a page, and what it can ask of the server.

A page that only reads is a template under `templates/pages`, whose path is its address, with
`[name]` for a blank. Any other is a function, in any module of this package:

    @page("/runs/{run}/sign")
    async def sign(visit: Visit) -> Response:
        hearing = await visit.perform("get_hearing", runId=visit.part("run"))
        return await visit.render("sign.html", hearing=hearing)
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tribunal.actions.access.callers import NOBODY, Caller
from tribunal.actions.action import MEMBERS
from tribunal.actions.catalog import find_action, perform
from tribunal.actions.faults import fault_of
from tribunal.errors import Forbidden, TribunalError, Unauthorized
from tribunal.server.replies import refusal
from tribunal.server.state import ServerState, caller_of
from tribunal.server.web.cases.pack_labels import PackLabels
from tribunal.server.web.render import draw

PAGE = 50
"""How many entries a page of a list shows."""


@dataclass(frozen=True)
class Visit:
    """One request for a page."""

    server: ServerState
    request: Request
    caller: Caller

    def part(self, name: str) -> str:
        """Return what fills a blank in the page's path."""
        return str(self.request.path_params[name])

    def asked(self, *names: str) -> dict[str, str]:
        """Return those of the named query parameters that are filled in."""
        given = {name: self.request.query_params.get(name, "").strip() for name in names}
        return {name: value for name, value in given.items() if value}

    def may(self, action: str) -> bool:
        return find_action(action).allows(self.caller)

    def need(self, action: str) -> None:
        """Refuse a page that exists only for an action which the caller may not use."""
        find_action(action).permit(self.caller)

    async def perform(self, action: str, /, **arguments: object) -> Any:
        """Arguments have the API's names (`runId`), and a number may be spelt as text."""
        return await self.server.perform(self.caller, action, arguments, lax=True)

    def read(self, action: str, /, **arguments: object) -> Any:
        """The same, from a template or a thread, for an action that is quick and only reads."""
        if (it := find_action(action)).changes or it.slow:
            raise TypeError(f"{action} may block, so await `perform` in a page's function")
        return perform(self.server.installation, self.caller, action, arguments, lax=True)

    async def render(self, template: str, /, http_status: int = 200, **context: object) -> Response:
        """Draw a template, which can also use `visit`, `pack_labels` and `PAGE`."""
        context |= {"visit": self, "pack_labels": PackLabels(self.read), "PAGE": PAGE}
        work = partial(draw, self.request, self.caller, template, **context)
        return HTMLResponse(await self.server.in_thread(work), http_status)


Answer = Callable[[Visit], Awaitable[Response]]


@dataclass(frozen=True)
class Page:
    method: str
    path: str
    answer: Answer
    """It is given a visit by nobody, and checks the credential itself."""

    async def serve(self, server: ServerState, request: Request) -> Response:
        return await self.answer(Visit(server, request, NOBODY))


def public(path: str) -> Callable[[Answer], Page]:
    """Declare a page that heeds no cookie or header, and is open to anyone."""
    return partial(Page, "GET", path)


def page(path: str) -> Callable[[Answer], Page]:
    """Declare a page for those who are signed in. Anyone else is led to sign in."""

    async def checked(answer: Answer, visit: Visit) -> Response:
        caller = caller_of(visit.request)
        if caller.role == "nobody":
            raise Unauthorized("Sign in to see this page.")
        if caller.role not in MEMBERS:
            raise Forbidden("That credential is for one record or one paper, and no page.")
        return await answer(Visit(visit.server, visit.request, caller))

    return lambda answer: Page("GET", path, partial(checked, answer))


def fetch(route: str, action: str) -> Callable[[Answer], Page]:
    """Declare an address that a page's script asks, for those who may use `action`.

    Anyone else is refused before their body is read. Refusals are JSON, as the API's are.
    """
    method, path = route.split()

    async def checked(answer: Answer, visit: Visit) -> Response:
        try:
            visit = Visit(visit.server, visit.request, caller_of(visit.request))
            visit.need(action)
            return await answer(visit)
        except TribunalError as error:
            return refusal(fault_of(error))

    return lambda answer: Page(method, path, partial(checked, answer))
