"""What tests of papers and slow hearings on a real server share."""

import asyncio
import threading
from pathlib import Path

from tests.review.lab import DRAFT
from tests.support.model_server import ModelServer


def draft_fields(draft=DRAFT):
    return {"title": draft.title, "abstract": draft.abstract, "body": draft.body, "offline": True}


def name_panel(server: ModelServer):
    """Make a scripted server the panel `scripted`. Do it before the service starts."""
    Path("tribunal.toml").write_text(
        f'[providers.mock]\nbase_url = "{server.url}"\n'
        '[panels.scripted]\nmodels = ["mock/scripted"]\n'
    )


class Barrier:
    """Keeps a scripted server's replies back until it is opened."""

    def __init__(self, server, holds=lambda request: True):
        self._answer, self._holds, self._open = server.handler, holds, threading.Event()
        self.held = 0
        server.handler = self._handle

    def open(self):
        self._open.set()

    async def _handle(self, request):
        if self._holds(request):
            self.held += 1
            while not self._open.is_set():
                await asyncio.sleep(0.02)
        return self._answer(request)
