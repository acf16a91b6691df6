"""The queue's consumer: it takes errands, and has the actions carry them out."""

import asyncio

from tribunal.actions.court import Court
from tribunal.store.errands import LEASE_SECONDS
from tribunal.worker.shift import Shift

CONCURRENCY = 200


async def work(
    court: Court,
    stop: asyncio.Event,
    concurrency: int = CONCURRENCY,
    *,
    lease_seconds: float = LEASE_SECONDS,
) -> None:
    """Carry out errands, so many at once, until `stop` is set. Then pause those in hand.

    The errands of a worker that has been silent for `lease_seconds` go to the others.
    """
    court.share_limits(lease_seconds)
    await Shift(court, concurrency, lease_seconds).run(stop)
