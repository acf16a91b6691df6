"""Holding a hearing from the terminal."""

import asyncio
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from tribunal.cli.output import say

T = TypeVar("T")

RESUME = "`tribunal resume` finishes any run that was left open."


def run(work: Coroutine[Any, Any, T], then: str = RESUME) -> T:
    """Run to the end. Ctrl-C or SIGTERM cancels the work, which pauses any hearing in progress."""

    async def guarded() -> T:
        task = asyncio.ensure_future(work)
        with suppress(NotImplementedError):  # Windows has no signal handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return asyncio.run(guarded())
    except (KeyboardInterrupt, asyncio.CancelledError):
        say(f"Interrupted. {then}", err=True)
        sys.exit(130)
