"""Moving a SQLite store to PostgreSQL."""

from contextlib import closing
from pathlib import Path

from tribunal.actions.court import Court
from tribunal.errors import InputError
from tribunal.store.database import Database, sqlite_url
from tribunal.store.sqlite import mark_moved
from tribunal.store.transfer import Copied, copy_store


def move_store(court: Court, path: Path) -> Copied:
    """Move the store in a file into this installation's, which must be empty. All or nothing."""
    if not court.settings.database_url or not court.database.shared:
        raise InputError("Set TRIBUNAL_DATABASE_URL to the PostgreSQL database to move to.")
    if not path.is_file():
        raise InputError(f"There is no store at {path}. Name its file with --from.")
    # Holding the old store's lock to the end means that nothing written to it can be left behind.
    with closing(Database(sqlite_url(path))) as old, old.writing() as source:
        with court.database.writing() as target:
            copied = copy_store(source, target)
        mark_moved(source)
    for last in court.keyring.signed_for(old.name).values():
        court.keyring.assign(last.origin, court.database.name)
    return copied
