"""Writing a stored run out."""

from collections.abc import Mapping

import msgspec

from tribunal.actions.court import Court
from tribunal.errors import InputError
from tribunal.ledger.file import join
from tribunal.store.runs import StoredJournal, find_run

FORMATS = ("ledger", "bundle", "html", "notice", "dsa")


def export_ledger(court: Court, name: str) -> bytes:
    """Return a run's events as a JSON array."""
    run = find_run(court.database, name)
    return join(StoredJournal(court.database, run.id).read()[0])


def appealed(court: Court, name: str) -> str | None:
    """Say so if a run's record, true as it is, no longer gives the last word on its case."""
    from tribunal.actions.bundles import main_run
    from tribunal.actions.people import appeal_of

    later = appeal_of(court, main_run(court, name).id)
    return later and f"It has been appealed, in {later.id}, which this record does not hold."


def export(
    court: Court,
    name: str,
    format: str,
    *,
    openings: bool = False,
    fields: Mapping[str, str] | None = None,
) -> bytes:
    """Return a run in one of the formats. Each format loads only what it needs.

    `openings` adds to a bundle what the ledger withholds. `fields` fills a notice's blanks.
    """
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. There are {', '.join(FORMATS)}.")
    if fields and format not in ("notice", "dsa"):
        raise InputError("--set goes only with --format notice or dsa.")
    if openings and format != "bundle":
        raise InputError("--openings goes only with --format bundle.")
    if format == "ledger":
        return export_ledger(court, name)
    if format == "html":
        from tribunal.actions.page import make_page

        return make_page(court, name)
    if format == "bundle":
        from tribunal.actions.bundles import main_run, make_bundle

        return make_bundle(court, main_run(court, name).id, openings=openings)
    from tribunal.actions.notices import dsa_statement, notice

    if format == "notice":
        return notice(court, name, fields or {}).encode()
    return (
        msgspec.json.format(msgspec.json.encode(dsa_statement(court, name, fields or {}))) + b"\n"
    )
