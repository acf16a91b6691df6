import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.panel.asking import AYE, configure, one_round, open_seat, question, with_panel
from tests.support.model_server import ModelServer
from tribunal.panel import limits
from tribunal.panel.http import Endpoint
from tribunal.panel.limits import Gate


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


def test_a_whole_round_is_in_flight_at_once_by_default():
    together = asyncio.Barrier(7)

    async def handler(_):
        await together.wait()
        return AYE

    with ModelServer(handler) as server:
        attempts = with_panel(
            one_round, seats="abcdefg", base_url=server.url, model="m", timeout=30
        )
    assert [attempt.reply for attempt in attempts.values()] == [AYE] * 7


def test_a_providers_limit_holds_across_panels_models_and_threads():
    configure("[providers.local]\nmax_concurrent = 2")
    with ModelServer(lambda _: AYE, latency=0.02) as server, ThreadPoolExecutor() as pool:
        rounds = list(
            pool.map(lambda model: with_panel(one_round, base_url=server.url, model=model), "abc")
        )
    assert [attempt.reply for round in rounds for attempt in round.values()] == [AYE] * 18
    assert server.most_at_once <= 2


def test_time_in_the_queue_does_not_count_against_the_deadline():
    async def queue_past_the_deadline(url):
        endpoint = Endpoint(wire="compatible", base_url=url, timeout=1, max_concurrent=1)
        async with open_seat(endpoint, "m") as seat:
            async with limits.gate(f"local {url}", 1, None).turn():
                asking = asyncio.create_task(seat.ask(question(), 0))
                done, _ = await asyncio.wait([asking], timeout=1.1)
                assert not done
            return await asking

    with ModelServer(lambda _: AYE) as server:
        assert asyncio.run(queue_past_the_deadline(server.url)).reply == AYE


@pytest.mark.parametrize("just_admitted", [False, True])
def test_a_cancelled_call_gives_its_place_to_the_next(just_admitted):
    gate, entered = Gate(1, None), []

    async def call(name):
        async with gate.turn():
            entered.append(name)
            await asyncio.Event().wait()

    async def run():
        async with gate.turn():
            tasks = [asyncio.create_task(call(name)) for name in "abc"]
            await settle()
            if not just_admitted:
                tasks[0].cancel()
                await settle()
        tasks[0].cancel()
        await settle()
        assert entered == ["b"]

    asyncio.run(run())


def test_no_minute_holds_more_calls_than_the_rate(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        async def sleep(self, seconds):
            self.now += seconds

    clock, gate = Clock(), Gate(10, 3)
    monkeypatch.setattr(limits, "time", clock)
    monkeypatch.setattr(asyncio, "sleep", clock.sleep)

    async def starts():
        found = []
        for _ in range(7):
            async with gate.turn():
                found.append(clock.now)
                clock.now += 1
        return found

    assert asyncio.run(starts()) == [0, 1, 2, 60, 61, 62, 120]
