"""The folder of keys. It lies outside the database, so editing or restoring that cannot reach it.

<digest of verifier key>.key     the private key in use
<digest of verifier key>.pub     every key that this installation has had
<digest of origin>.checkpoint    the last checkpoint that was signed for that log
<digest of origin>.store         where that log's database is: a URL, or a path from this folder
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from tribunal.intake.output import NO_ROOM
from tribunal.ledger.canonical import digest
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.file import Malformed
from tribunal.ledger.note import SignerKey, VerifierKey
from tribunal.store.database import StoreError, Unwritable

T = TypeVar("T")


class Keyring:
    """Only its owner can read what it writes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, key: SignerKey) -> None:
        self._write(self._path(key.verifier, "key"), key.reveal() + "\n")
        self._write(self._path(key.verifier, "pub"), f"{key.verifier}\n")

    def signer(self, key: VerifierKey) -> SignerKey | None:
        """Return the private half of a key, if it is here."""
        path = self._path(key, "key")
        signer = self._read(path, lambda text: SignerKey.parse(text.strip()))
        with self._reporting():
            if signer and os.name == "posix" and path.stat().st_mode & 0o077:
                raise StoreError(f"Others can read the signing key. Run: chmod 600 {path}")
        return signer if signer and signer.verifier == key else None

    def retire(self, key: VerifierKey) -> None:
        """Delete a key's private half."""
        with self._reporting():
            self._path(key, "key").unlink(missing_ok=True)

    def verifiers(self) -> tuple[VerifierKey, ...]:
        paths = sorted(self.folder.glob("*.pub"))
        keys = (self._read(path, lambda text: VerifierKey.parse(text.strip())) for path in paths)
        return tuple(key for key in keys if key)

    def remember(self, checkpoint: Checkpoint) -> None:
        self._write(self._path(checkpoint.origin, "checkpoint"), str(checkpoint))

    def last_signed(self, origin: str) -> Checkpoint | None:
        return self._read(self._path(origin, "checkpoint"), Checkpoint.parse)

    def assign(self, origin: str, store: str) -> None:
        """Note which store holds a log. One folder may serve several."""
        self._write(self._path(origin, "store"), self._place(store))

    def signed_for(self, store: str) -> dict[Path, Checkpoint]:
        """Return the last checkpoint of each log that a store has held, by the file saying so."""
        held = (
            (path, self._read(path.with_suffix(".checkpoint"), Checkpoint.parse))
            for path in sorted(self.folder.glob("*.store"))
            if self._read(path, str.strip) == self._place(store)
        )
        return {path: last for path, last in held if last}

    def fill_from(self, other: "Keyring", *suffixes: str) -> None:
        """Copy in another folder's files of these kinds. None that is here is replaced."""
        for path in (path for suffix in suffixes for path in other.folder.glob(f"*.{suffix}")):
            here = self.folder / path.name
            if not here.exists() and (text := other._read(path, str)):
                self._write(here, text)

    def _place(self, store: str) -> str:
        """Spell a path so that it is the same after the whole home has moved."""
        if store.startswith("postgresql://"):
            return store
        with suppress(ValueError):  # Windows has no path from one drive to another.
            store = os.path.relpath(store, self.folder)
        return quote(os.fsencode(store))

    def _path(self, name: VerifierKey | str, suffix: str) -> Path:
        return self.folder / f"{digest(str(name).encode())[:24]}.{suffix}"

    def _read(self, path: Path, parse: Callable[[str], T]) -> T | None:
        with self._reporting():
            try:
                return parse(path.read_text("utf-8-sig", errors="replace"))
            except FileNotFoundError:
                return None
            except Malformed as error:
                raise StoreError(f"{path} is damaged: {error}. Restore it from a backup.") from None

    def _write(self, path: Path, text: str) -> None:
        """Write whole, privately and durably, since the database is about to rely on it."""
        with self._reporting():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(".part", dir=self.folder)
            try:
                with open(descriptor, "wb") as file:
                    file.write(text.encode())
                    file.flush()
                    os.fsync(descriptor)
                os.replace(draft, path)
            finally:
                Path(draft).unlink(missing_ok=True)
            if os.name == "posix":
                folder = os.open(self.folder, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            why = error.strerror or error
            kind = Unwritable if error.errno in NO_ROOM else StoreError
            raise kind(f"The key folder {self.folder} cannot be used: {why}.") from None
