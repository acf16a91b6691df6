"""A period's package as a file, and the limits on reading one. docs/reference/period.md has more.

    period.json       the manifest, with the SHA-256 of every other file but the signature
    signature.txt     a signed note about the manifest, by the log's key
    checkpoint.txt    the log's signed checkpoint
    log.jsonl         the log's entries, from `start` to that checkpoint's end
    records/N.jsonl   on each line, the hearings that share a pack and a case id
    neighbours.jsonl  the first event of each run between the bounds that is outside the period

The rest is worked out from the records: see `figures`.
"""

import hashlib
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from tribunal.decide.caseload.period import Period
from tribunal.ledger.canonical import digest
from tribunal.ledger.event import Count, Digest
from tribunal.ledger.file import MAX_BYTES, Malformed, parse_strictly
from tribunal.release import Edition

T = TypeVar("T")

MANIFEST, SIGNATURE, CHECKPOINT = "period.json", "signature.txt", "checkpoint.txt"
LOG, NEIGHBOURS, RECORDS = "log.jsonl", "neighbours.jsonl", "records/"

OF_CASES = ("decide", "signoff", "late_word")
"""The procedures whose runs a package must account for."""
MARGIN_MS = 600_000
"""A run is dated before it is logged, so each bound lies at least this far outside the period."""

MOST_FILES = 100_000
MOST_LINES = 1000
"""In one file of records."""
MOST_READ = 64 * 2**20
"""Of a file that is read whole, and of the ZIP's own list of files."""
MOST_UNPACKED = 2**38

_UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(NotImplementedError, RuntimeError, ValueError, OverflowError),
)


class _Strict(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    pass


class Manifest(_Strict, frozen=True, kw_only=True):
    format: Literal["tribunal-period"]
    version: Literal[1]
    since: date
    until: date
    exported_at: Count
    edition: Edition
    """The code that drew the report."""
    openings: bool
    key: str
    start: Count
    """Where in the log `log.jsonl` begins."""
    edge: tuple[str, ...]
    """The hashes of the perfect subtrees that hold the entries before that, from the left."""
    before: str | None
    """A run from before the period, after which all are accounted for. With none, `start` is 0."""
    after: str | None
    """A run from after the period, up to which they are. With none, that is the log's end."""
    files: dict[str, Digest]

    @property
    def period(self) -> Period:
        return Period(self.since, self.until)


class Deadline(_Strict, frozen=True):
    """One of the organisation's clocks, as the exporter read it."""

    clock: Literal["decide", "notify", "decide_appeal"]
    state: Literal["not_started", "due", "paused", "overdue", "met", "missed"]
    started_at: int | None
    due_at: int | None
    ended_at: int | None
    changes: Count
    """How often a person extended, paused or resumed it."""


class Hearing(_Strict, frozen=True, omit_defaults=True):
    """A hearing's bundle, and what the store alone knows of it."""

    bundle: msgspec.Raw
    scope: Count = 0
    """Hearings with different numbers are separate cases, though they have one id."""
    doubted: tuple[str, ...] = ()
    """Those of its runs that an erasure or a rival decision has left in doubt."""
    added: dict[str, str] = {}
    """Protected facts that a later filing gave."""
    deadlines: tuple[Deadline, ...] = ()
    """Those that it set going."""


def statement(manifest: bytes) -> str:
    """Return the text that is signed. It has two lines, so it cannot pass for a checkpoint."""
    return f"tribunal-period/v1\n{digest(manifest)}\n"


def parsed(data: bytes, kind: type[T], name: str) -> T:
    try:
        parse_strictly(data)
        return msgspec.json.decode(data, type=kind)
    except (Malformed, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(f"{name} is not well formed: {error}") from None


def pack_file(pack_id: str, recorded: bytes) -> str:
    name = re.sub(r"[^a-z0-9-]", "_", pack_id.lower())[:60]
    return f"packs/{name}-{digest(recorded)[:16]}.json"


class _Guarded(io.BufferedReader):
    """`zipfile` reads its list of files whole, however long that claims to be."""

    listing = True

    def read(self, size: int | None = -1) -> bytes:
        if self.listing and size and size > MOST_READ:
            raise Malformed(f"its list of files is longer than {MOST_READ >> 20} MB")
        return super().read(size)


class Package:
    """A package that is open for reading. Nothing is unpacked to disk. Faults are `Malformed`."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, files = archive, archive.infolist()
        self.names = {it.filename for it in files if not it.is_dir()}
        if len(files) > MOST_FILES or sum(it.file_size for it in files) > MOST_UNPACKED:
            most = f"{MOST_FILES:,} files, of {MOST_UNPACKED >> 30} GB in all"
            raise Malformed(f"a package has at most {most}")
        if len({it.filename for it in files}) < len(files):
            raise Malformed("two of its files have one name")
        if {it.compress_type for it in files} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise Malformed("its files must be stored or deflated")

    def read(self, name: str) -> bytes:
        with self._open(name) as file:
            if len(data := file.read(MOST_READ + 1)) > MOST_READ:
                raise Malformed(f"it is longer than {MOST_READ >> 20} MB")
        return data

    def text(self, name: str) -> str:
        return self.read(name).decode(errors="replace")

    def lines(self, name: str) -> Iterator[bytes]:
        with self._open(name) as file:
            while line := file.readline(MAX_BYTES + 1):
                if len(line) > MAX_BYTES:
                    raise Malformed(f"a line is longer than {MAX_BYTES >> 20} MB")
                yield line.removesuffix(b"\n")

    def digest(self, name: str) -> str:
        with self._open(name) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    @contextmanager
    def _open(self, name: str) -> Iterator[io.BufferedReader]:
        if name not in self.names:
            raise Malformed(f"it lacks {name}")
        try:
            with self._archive.open(name) as file:
                yield io.BufferedReader(file, 2**16)  # type: ignore[arg-type]
        except _UNREADABLE as error:
            raise Malformed(f"{name} cannot be read: {error}") from None


@contextmanager
def open_package(path: str | Path) -> Iterator[Package]:
    with _Guarded(io.FileIO(os.fspath(path))) as file:
        try:
            archive = zipfile.ZipFile(file)
        except _UNREADABLE as error:
            raise Malformed(f"it is not a whole ZIP file: {error}") from None
        file.listing = False
        yield Package(archive)
