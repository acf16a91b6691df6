"""A table's file, which is read more than once and must be the same each time."""

import io
import os
import weakref
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tribunal.errors import InputError
from tribunal.intake.grid import MAX_LINE
from tribunal.intake.output import writing
from tribunal.intake.scratch import scratch_folder
from tribunal.intake.text import MB, encoding_of, open_file, too_big, undecodable, unreadable

MAX_PIPE_BYTES = 1024 * MB


class Upload(NamedTuple):
    """A file's content. Its name is only a label, and is never opened."""

    name: str
    data: bytes


class Source:
    def __init__(self, path: str | Path | Upload) -> None:
        self._data: bytes | None = None
        if isinstance(path, Upload):
            self.name, self._data = path
            return
        self.name = str(path)
        try:
            with open_file(path) as file:
                self._path = Path(path).absolute() if file.seekable() else self._copy(file)
            self._version = _version(self._path.stat())
        except OSError as error:
            raise unreadable(path, error) from None

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        try:
            if self._data is not None:
                yield io.BytesIO(self._data)
                return
            with self._path.open("rb") as file:
                self._check(file)
                yield file
                self._check(file)
        except OSError as error:
            raise unreadable(self.name, error) from None
        except UnicodeError:
            raise undecodable(self.name) from None

    def handle(self) -> BinaryIO:
        """Return an open file that lasts as long as this does."""
        with self.open() as opened:
            if self._data is not None:
                return opened
            file = os.fdopen(os.dup(opened.fileno()), "rb")
        weakref.finalize(self, file.close)
        return file

    def lines(self) -> Generator[str, None, None]:
        """Yield the lines of text, each newline as `\\n`."""
        with self.open() as file:
            text = io.TextIOWrapper(file, self._encoding)
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(
                        f"{self.name}, line {number}: longer than the limit of {MAX_LINE:,} "
                        "characters. Put each row on a line of its own."
                    )
                yield line.lstrip("\ufeff").rstrip("\x1a")  # Left by joining files, and by DOS.

    @cached_property
    def _encoding(self) -> str:
        """The encoding, detected from the first block that is not ASCII, to bound memory."""
        with self.open() as file:
            blocks = iter(lambda: file.read(MB // 16), b"")
            telling = next((it for it in blocks if not it.isascii() or b"\0" in it), b"")
            return encoding_of(telling + next(blocks, b""), self.name)

    def _copy(self, pipe: BinaryIO) -> Path:
        with writing(f"A temporary copy of {self.name}"):
            weakref.finalize(self, (stack := ExitStack()).close)
            path = stack.enter_context(scratch_folder()) / "table"
            with path.open("wb") as copy:
                while chunk := pipe.read(MB):
                    copy.write(chunk)
                    if copy.tell() > MAX_PIPE_BYTES:
                        raise too_big(self.name, MAX_PIPE_BYTES)
        return path

    def _check(self, file: BinaryIO) -> None:
        if _version(os.fstat(file.fileno())) != self._version:
            raise InputError(f"{self.name}: it changed while it was being read. Try again.")


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
