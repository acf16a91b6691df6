"""A worker's signs of life. They come from a thread, so that slow work cannot hold them up."""

import logging
import threading
import time

from tribunal.store.database import StoreError
from tribunal.store.errands import Queue

HUNG_SECONDS = 600
"""A worker that has been stuck in one step for so long falls silent, and loses its errands."""

log = logging.getLogger("tribunal.worker")


class Heart:
    def __init__(self, queue: Queue, lease_seconds: float) -> None:
        self._queue, self._interval = queue, min(1, lease_seconds / 5)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._beat, name="heart", daemon=True)
        self.stir()
        self._thread.start()

    def stir(self) -> None:
        """Note that the worker is still getting round to its queue."""
        self._stirred = time.monotonic()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _beat(self) -> None:
        while not self._stopped.wait(self._interval):
            if time.monotonic() - self._stirred > HUNG_SECONDS:
                continue
            try:
                self._queue.beat()
            except StoreError:
                pass  # The worker meets the same fault, and reports it.
            except Exception:
                log.exception("a heartbeat failed")
