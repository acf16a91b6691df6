"""Writing a stored run out."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import READERS, Download, action
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import AboutRun, visible_run
from tribunal.advice import option
from tribunal.errors import Forbidden, InputError
from tribunal.ledger.file import join
from tribunal.store.journal import StoredJournal
from tribunal.store.runs import find_run

Format = Literal["ledger", "bundle", "html", "notice", "notice-pdf", "dsa"]
FORMATS: tuple[Format, ...] = get_args(Format)
_NOTICES: tuple[Format, ...] = ("notice", "notice-pdf", "dsa")

_FILES: dict[Format, tuple[str, str]] = {
    "ledger": ("ledger.json", "application/json"),
    "bundle": ("bundle.json", "application/json"),
    "html": ("html", "text/html"),
    "notice": ("notice.txt", "text/plain"),
    "notice-pdf": ("notice.pdf", "application/pdf"),
    "dsa": ("dsa.json", "application/json"),
}


class Export(AboutRun, frozen=True):
    """`fields` fills the blanks of a notice."""

    format: Format = "bundle"
    openings: Annotated[bool, Meta(description="Add what the ledger withholds.")] = False
    fields: dict[str, str] = msgspec.field(default_factory=dict)


@action("GET /api/runs/{runId}/export", READERS)
def export_run(installation: Installation, caller: Caller, request: Export) -> Download:
    """Return a run's record as a file: its ledger, a signed bundle, a page, or a notice."""
    run = visible_run(installation, caller, request.run_id)
    check_may_open(caller, request.openings)
    if request.format in _NOTICES and caller.role in ("auditor", "link"):
        raise Forbidden("A notice holds particulars that the record withholds. Ask an operator.")
    data = export(
        installation, run.id, request.format, openings=request.openings, fields=request.fields
    )
    suffix, media_type = _FILES[request.format]
    return Download(f"{run.id}.{suffix}", media_type, data)


def check_may_open(caller: Caller, openings: bool) -> None:
    if openings and caller.role != "operator":
        raise Forbidden("Only an operator may export what a ledger withholds.")


def export_ledger(installation: Installation, name: str) -> bytes:
    """Return a run's events as a JSON array."""
    run = find_run(installation.database, name)
    return join(StoredJournal(installation.database, run.id).read()[0])


def export(
    installation: Installation,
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
    if fields and format not in _NOTICES:
        raise InputError(
            f"{option('fields')} goes only with {option('format', 'notice')} or dsa.",
            field="fields",
        )
    if openings and format != "bundle":
        raise InputError(
            f"{option('openings')} goes only with {option('format', 'bundle')}.", field="openings"
        )
    if format == "ledger":
        return export_ledger(installation, name)
    if format == "html":
        from tribunal.actions.records.page import make_page

        return make_page(installation, name)
    if format == "bundle":
        from tribunal.actions.records.bundles import main_run, make_bundle

        return make_bundle(installation, main_run(installation, name).id, openings=openings)
    from tribunal.actions.cases.notices import dsa_statement, notice, notice_pdf

    if format == "notice-pdf":
        return notice_pdf(installation, name, fields or {})
    if format == "notice":
        return notice(installation, name, fields or {}).encode()
    return (
        msgspec.json.format(msgspec.json.encode(dsa_statement(installation, name, fields or {})))
        + b"\n"
    )
