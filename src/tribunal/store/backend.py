"""What the store asks of a kind of database."""

from typing import Literal, Protocol

import sqlalchemy as sa

from tribunal.errors import TribunalError

Mode = Literal["read", "alone", "together", "aside"]
"""The kinds of transaction. `Database` says what each promises."""


class StoreError(TribunalError):
    """The database could not be read or written. What it held before is unharmed."""


class Backend(Protocol):
    engine: sa.Engine
    name: str
    """What a message calls the store. It never holds a password."""

    def begin(self, connection: sa.Connection, mode: Mode) -> None: ...

    def complete(self) -> None:
        """Bring up to date whatever the store's own migrations do not cover."""

    def scrub(self, connection: sa.Connection) -> None:
        """Leave no trace of deleted rows in the tables' files."""

    def explain(self, error: BaseException | None) -> str:
        """Say what a driver's error means, quoting no stored value."""
