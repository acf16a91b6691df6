"""The guard's record: one chain of decisions, an event on each line, in the ledger's envelope.

The hook cannot afford the kernel's imports, so this writes the same bytes with the standard
library, and a test compares the two. Writers take turns under a lock on the file. An event is one
write, made before the agent is answered, so a line without its end was never acted on: the next
writer cuts it off, and says so in its own event.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterator

from tribunal.errors import TribunalError
from tribunal.guard import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
KIND = "guard_decision"
GENESIS = "0" * 64


def canonical(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def event_line(last: dict[str, Any] | None, ts: int, payload: dict[str, object]) -> bytes:
    """Return the event that follows `last`."""
    event = {
        "kind": KIND,
        "payload": payload,
        "prevHash": last["hash"] if last else GENESIS,
        "runId": last["runId"] if last else f"guard_{os.urandom(10).hex()}",
        "seq": last["seq"] + 1 if last else 0,
        "spanIndex": None,
        "ts": ts,
    }
    body = canonical(event)
    return b'{"hash":"%s",%s' % (hashlib.sha256(body).hexdigest().encode(), body[1:])


def append(folder: str, payload: dict[str, object]) -> None:
    import fcntl  # Only the hook writes. Windows lacks this module, and can still read a record.

    path = os.path.join(folder, paths.RECORD)
    file = open_for_appending(path)
    try:
        fcntl.flock(file, fcntl.LOCK_EX)
        size = os.fstat(file).st_size
        lines = lines_backwards(file, size)
        torn, opening = next(lines), b""
        if last := read_event(torn):  # Only the line's end is missing.
            opening = b"\n"
        else:
            previous = next(lines, None)
            last = None if previous is None else read_event(previous)
            if previous is not None and last is None:
                raise TribunalError(
                    f"The last line of {path} is damaged. Move the file aside to start anew."
                )
            if torn:
                os.ftruncate(file, size - len(torn))
                payload = payload | {"tornBytes": len(torn)}
        line = event_line(last, time.time_ns() // 1_000_000, {"format": FORMAT, **payload})
        write_all(file, opening + line + b"\n")
    finally:
        os.close(file)


def open_for_appending(path: str) -> int:
    """Open a file that only its owner can read, making its folders if need be."""
    flags = os.O_RDWR | os.O_APPEND | os.O_CREAT
    try:
        return os.open(path, flags, 0o600)
    except FileNotFoundError:
        make_private(os.path.dirname(path))
        return os.open(path, flags, 0o600)


def make_private(folder: str) -> None:
    os.makedirs(os.path.dirname(folder), mode=0o700, exist_ok=True)
    os.makedirs(folder, mode=0o700, exist_ok=True)


def write_all(file: int, data: bytes) -> None:
    while data:
        data = data[os.write(file, data) :]


def events_backwards(path: str) -> Iterator[dict[str, Any]]:
    """Yield the events that can be read, the newest first, without checking them."""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            lines = lines_backwards(file.fileno(), os.fstat(file.fileno()).st_size)
            yield from filter(None, map(read_event, lines))


def lines_backwards(file: int, end: int) -> Iterator[bytes]:
    """Yield first what follows the last newline, then each whole line."""
    rest, step = b"", 2048
    while end:
        start = max(0, end - step)
        os.lseek(file, start, os.SEEK_SET)
        rest, *lines = (os.read(file, end - start) + rest).split(b"\n")
        yield from reversed(lines)
        end, step = start, min(step * 4, 2**20)
    yield rest


def read_event(line: bytes) -> dict[str, Any] | None:
    try:
        event = json.loads(line) if line else None
    except (ValueError, RecursionError):
        return None
    shape = {"hash": str, "runId": str, "seq": int, "ts": int, "payload": dict}
    sound = isinstance(event, dict) and all(isinstance(event.get(k), t) for k, t in shape.items())
    return event if sound else None
