import asyncio
import threading

import pytest

from tests.support.hearings import honest, over_http
from tests.support.model_server import ModelServer
from tests.support.workers import Workers


@pytest.fixture
def workers(tmp_path):
    with Workers(tmp_path) as workers:
        yield workers


@pytest.fixture
def seats():
    """A model server whose seats answer only while `seats.open` is set."""

    async def answer(request):
        while not server.open.is_set():
            await asyncio.sleep(0.02)
        return over_http(honest)(request)

    with ModelServer(answer) as server:
        server.open = threading.Event()
        yield server
