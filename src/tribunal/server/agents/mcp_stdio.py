"""MCP on standard input and output, straight on the store, with no server running."""

import asyncio
from contextlib import ExitStack, closing, suppress

from mcp.server.stdio import stdio_server

from tribunal.actions.access import Caller, local_caller
from tribunal.actions.court import Court
from tribunal.server.agents.desk import Desk
from tribunal.server.agents.mcp_server import Context, mcp_server
from tribunal.server.own_worker import own_worker
from tribunal.server.site import Site
from tribunal.store.database import StoreError
from tribunal.store.errands import count_errands

LOOK_SECONDS = 0.25


async def serve_stdio(court: Court) -> None:
    """Serve one client, until it closes its end."""
    site = Site(court)

    async def who(_: Context) -> Caller:
        return await site.in_thread(local_caller, court, "agent")

    server = mcp_server(Desk(site), who)
    with closing(site), ExitStack() as workers:
        # The SDK points this process's own standard streams elsewhere, so the worker, which
        # starts within, inherits neither end of the wire.
        async with stdio_server() as (reading, writing):
            hiring = asyncio.create_task(_hire(site, workers))
            try:
                await server.run(reading, writing, server.create_initialization_options())
            finally:
                hiring.cancel()


async def _hire(site: Site, workers: ExitStack) -> None:
    """Start a worker once there is work. Many sessions only read."""
    while True:
        with suppress(StoreError):
            if await site.in_thread(count_errands, site.court.database):
                return workers.enter_context(own_worker(site.court.settings))
        await asyncio.sleep(LOOK_SECONDS)
