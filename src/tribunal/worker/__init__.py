"""The queue's consumer: it takes errands, and has the actions carry them out."""

import asyncio

from tribunal.actions.court import Court
from tribunal.worker.leases import work_on_leases

CONCURRENCY = 200


async def work(court: Court, stop: asyncio.Event, concurrency: int = CONCURRENCY) -> None:
    """Carry out errands, so many at once, until `stop` is set. Then pause those in hand."""
    await work_on_leases(court, stop, concurrency)
