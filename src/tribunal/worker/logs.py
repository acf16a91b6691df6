"""Logs for machines to read: one JSON object a line, on standard error, with no case content.

Anything that is filled into a message might be somebody's case. So a line keeps only fixed wording,
the fields that Tribunal's own code passes as `extra`, and an exception's type and place.
"""

import json
import logging
import sys
import threading
import traceback
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_MOST_FRAMES = 12


def log_as_json() -> None:
    """Send all of this process's logs, warnings and uncaught exceptions through the one format."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Json())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tribunal").setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.excepthook = lambda _, error, __: _uncaught(error)
    threading.excepthook = lambda raised: _uncaught(raised.exc_value)


def _uncaught(error: BaseException | None) -> None:
    logging.getLogger("tribunal").critical("an exception was not caught", exc_info=error)


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] == "tribunal"
        # A library's message is known to be fixed wording only if its values come separately.
        fixed = isinstance(record.msg, str) and (ours or bool(record.args))
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.msg if fixed else f"see {_place(record.pathname, record.lineno)}",
        }
        for name, value in vars(record).items() if ours else ():
            if name not in _STANDARD and isinstance(value, str | int | float | None):
                line.setdefault(name, value)
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.walk_tb(error.__traceback__)
            trace = [_place(frame.f_code.co_filename, number) for frame, number in frames]
            line |= {"exception": type(error).__name__, "trace": trace[-_MOST_FRAMES:]}
        return json.dumps(line)


def _place(path: str, line: int) -> str:
    return f"{'/'.join(PurePath(path).parts[-2:])}:{line}"
