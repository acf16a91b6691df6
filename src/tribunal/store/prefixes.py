"""Finding a run or a batch by its id, or by as much of it as someone typed."""

from typing import Any

import sqlalchemy as sa

from tribunal.errors import NotFound


def only_match(connection: sa.Connection, query: "sa.Select[Any]", noun: str, name: str) -> Any:
    """Return the one row whose `id` starts so. An id is the noun, `_` and hexadecimal digits."""
    prefix, id = f"{noun}_{name.removeprefix(f'{noun}_')}", query.selected_columns.id
    sound = name.isascii() and name.replace("_", "").isalnum()
    matches = query.where(id >= prefix, id < prefix + "g").limit(2)
    found = connection.execute(matches).all() if sound else []
    if len(found) != 1:
        fault = f"matches more than one {noun}" if found else f"is not a {noun} here"
        listing = "batches" if noun == "batch" else "runs"
        raise NotFound(f"{name[:80]!r} {fault}. `tribunal {listing}` lists them.")
    return found[0]
