"""A worker on a SQLite store, whose queue is a table of leases."""

import asyncio
import logging
import secrets
from contextlib import suppress

from tribunal.actions.court import Court
from tribunal.actions.errands import carry_out
from tribunal.store.database import StoreError
from tribunal.store.errands import (
    Taken,
    finish_errands,
    release_errands,
    renew_errands,
    take_errands,
)

POLL_SECONDS = 0.05
LEASE_MS = 6000
MOST_DELAY_MS = 300_000

log = logging.getLogger("tribunal.worker")


async def work_on_leases(court: Court, stop: asyncio.Event, concurrency: int) -> None:
    worker = _Worker(court, concurrency)
    try:
        while not stop.is_set():
            try:
                worker.turn()
            except StoreError as error:
                log.error("the store cannot be used", extra={"error": str(error)})
                await asyncio.sleep(1)
            await asyncio.sleep(POLL_SECONDS)
    finally:
        await worker.leave()


class _Worker:
    def __init__(self, court: Court, concurrency: int) -> None:
        self._court, self._database, self._concurrency = court, court.database, concurrency
        self._name = secrets.token_hex(8)
        self._in_hand: dict[asyncio.Task[None], Taken] = {}
        self._renewed_ms = 0

    def turn(self) -> None:
        self._settle()
        now = self._court.world.now_ms()
        if self._in_hand and now - self._renewed_ms > LEASE_MS // 4:
            renew_errands(self._database, self._name, now + LEASE_MS)
            self._renewed_ms = now
        if room := self._concurrency - len(self._in_hand):
            for taken in take_errands(self._database, self._name, room, now, now + LEASE_MS):
                doing = carry_out(self._court, taken.errand, taken.attempts > 0)
                self._in_hand[asyncio.create_task(doing)] = taken

    async def leave(self) -> None:
        for task in self._in_hand:
            task.cancel()
        await asyncio.gather(*self._in_hand, return_exceptions=True)
        with suppress(StoreError):  # The leases will run out by themselves.
            self._settle()

    def _settle(self) -> None:
        """Strike off what is done, and give up what was stopped or failed."""
        ended = {task: taken for task, taken in self._in_hand.items() if task.done()}
        done, stopped = [], []
        for task, (number, errand, attempts) in ended.items():
            if task.cancelled():
                stopped.append(number)
            elif error := task.exception():
                log.error("an errand failed", extra={"subject": errand.subject}, exc_info=error)
                due = self._court.world.now_ms() + min(1000 << min(attempts, 20), MOST_DELAY_MS)
                release_errands(self._database, self._name, [number], due)
            else:
                done.append(number)
        if done:
            finish_errands(self._database, self._name, done)
        if stopped:
            release_errands(self._database, self._name, stopped, 0)
        for task in ended:
            del self._in_hand[task]
