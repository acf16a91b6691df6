"""The pages that list things: the start, the docket, runs, the guard's decisions and tokens."""

from fastapi import FastAPI, Response

from tribunal.server.site import Site
from tribunal.server.web.packs import shelf_of
from tribunal.server.web.visits import Visit, page

AT_A_GLANCE, PAGE = 5, 50


def add_lists(app: FastAPI, site: Site) -> None:
    page(app, site, "/")(_start)
    page(app, site, "/docket")(_docket)
    page(app, site, "/runs")(_runs)
    page(app, site, "/guard")(_guard)
    page(app, site, "/access")(_access)


async def _start(visit: Visit) -> Response:
    recent = await visit.perform("search_runs", procedure="decide", limit=AT_A_GLANCE)
    oversees = visit.may("list_docket")
    docket = await visit.perform("list_docket", limit=AT_A_GLANCE) if oversees else None
    shelf = await shelf_of(visit)
    return await visit.render("start.html", recent=recent, docket=docket, shelf=shelf)


async def _docket(visit: Visit) -> Response:
    found = await visit.perform("list_docket", limit=PAGE, **visit.asked("packId", "after"))
    return await visit.render("docket.html", found=found, shelf=await shelf_of(visit))


async def _runs(visit: Visit) -> Response:
    asked = visit.asked("search", "packId", "status", "outcome", "procedure", "after")
    found = await visit.perform("search_runs", limit=PAGE, **asked)
    return await visit.render("runs.html", found=found, asked=asked, shelf=await shelf_of(visit))


async def _guard(visit: Visit) -> Response:
    asked = visit.asked("decision", "after")
    found = await visit.perform("list_guard_decisions", limit=PAGE, **asked)
    return await visit.render("guard.html", found=found, asked=asked)


async def _access(visit: Visit) -> Response:
    found = await visit.perform("list_tokens", limit=PAGE, **visit.asked("after"))
    return await visit.render("access.html", credentials=found.tokens, next=found.next)
