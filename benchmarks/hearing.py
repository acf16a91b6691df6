"""A hearing's wall time against its rounds of calls, and what one case costs.

Scripted seats answer over loopback HTTP after a fixed delay. The baseline is the number of rounds
times that delay, so 1.00 would mean that Tribunal itself takes no time.
"""

import asyncio
import time

from benchmarks.figure import Figure
from benchmarks.installation import installation
from tests.support.hearings import honest, loan, over_http
from tests.support.model_server import ModelServer
from tribunal.actions.bench import open_bench
from tribunal.actions.estimate import estimate
from tribunal.actions.filing import file_case
from tribunal.actions.hearings import Terms, hear
from tribunal.actions.records import find_hearing, open_sitting
from tribunal.panel.choice import PanelChoice

DELAY = 1.0
HEARINGS = {
    "full": (loan(), False),
    "expedited, clean approval": (loan(), True),
    "expedited, denial": (loan(credit_score=580), True),
}


async def measure(court, url):
    found = []
    async with open_bench(court, PanelChoice("local", url, "scripted")) as bench:
        await hear(court, bench, file_case(court, loan(credit_score=None)), Terms())  # Warm up.
        for name, (case, expedited) in HEARINGS.items():
            matter, terms = file_case(court, case), Terms(expedited=expedited)
            start = time.perf_counter()
            account = await hear(court, bench, matter, terms)
            seconds = time.perf_counter() - start
            rounds = open_sitting(court, find_hearing(court, account.run)).machine.rounds
            tokens = (await estimate(court, bench, matter, terms, 1)).tokens_in
            cost = f"{account.usage.calls} calls, {rounds} rounds, {tokens:,} tokens in"
            meaning = f"its rounds times the seats' delay ({cost})"
            ratio = seconds / (rounds * DELAY)
            found.append(Figure(f"Hearing: {name}", ratio, meaning, at_most=1.05))
    return found


def figures():
    with (
        installation("sqlite") as (court, _),
        ModelServer(over_http(honest), latency=DELAY) as server,
    ):
        return asyncio.run(measure(court, server.url))
