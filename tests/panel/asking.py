"""Short ways to put a question to a seat."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from tribunal.hearing.replies import closed
from tribunal.panel import transport
from tribunal.panel.choice import PanelChoice
from tribunal.panel.config import Tuning
from tribunal.panel.http import Endpoint, HttpSeat
from tribunal.panel.seat import Prompt, Question
from tribunal.panel.seating import open_panel
from tribunal.settings import load_settings

KEY = "k3y-Zq81vN0pLw27xTb5Rm94"
WIRES = ["compatible", "openai", "openrouter", "anthropic", "google"]
SEATS = ["evidence", "adversary", "law_policy", "affected_party", "safety", "concision"]
AYE = {"aye": True}


def question(schema=None, shared="The matter before the whole panel.", own="Your own charter."):
    schema = schema or closed(aye={"type": "boolean"})
    return Question("vote", Prompt("The rules of the house.", shared, own), lambda: schema)


def ask_in_turn(server, times, wire="compatible", tuning=None, asked=None, model="m", **endpoint):
    """Ask one seat several times, counting each earlier try as a failure."""

    async def ask_all():
        where = Endpoint(wire=wire, base_url=server.url, **{"key": KEY, **endpoint})
        async with open_seat(where, model, tuning) as seat:
            return [await seat.ask(asked or question(), failures) for failures in range(times)]

    return asyncio.run(ask_all())


def ask(server, wire="compatible", **options):
    return ask_in_turn(server, 1, wire, **options)[0]


def with_panel(work, name="local", seats=SEATS, **flags):
    """Open a panel under the test's own settings, and return what `work` makes of it."""

    async def run():
        async with open_panel(PanelChoice(name, **flags), seats, load_settings()) as panel:
            return await work(panel)

    return asyncio.run(run())


async def one_round(panel):
    attempts = await asyncio.gather(*(seat.ask(question(), 0) for seat in panel.seats.values()))
    return dict(zip(panel.seats, attempts, strict=True))


async def preflight(panel):
    await panel.preflight()
    return panel.warnings


async def lineup(panel):
    return {name: f"{seat.provider}/{seat.model}" for name, seat in panel.seats.items()}


def configure(text):
    Path("tribunal.toml").write_text(text)


@asynccontextmanager
async def open_seat(endpoint, model, tuning=None):
    async with transport.new_session() as session:
        yield HttpSeat(session, endpoint, model, tuning or Tuning())
