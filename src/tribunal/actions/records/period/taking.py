"""Taking one hearing or one pack out of a period's package, with no store."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec import structs

from tribunal.actions.cases.standing import fate_within, not_last_word
from tribunal.actions.records.page import page_of
from tribunal.actions.records.period.cases import Recorded
from tribunal.actions.records.period.package import (
    MOST_READ,
    RECORDS,
    Hearing,
    open_package,
    pack_file,
    parsed,
)
from tribunal.actions.records.verify.period import check_line, check_package, headings
from tribunal.decide.fate import DatedFate
from tribunal.decide.pack import Pack
from tribunal.errors import InputError
from tribunal.intake.names import shown
from tribunal.intake.text import read_bytes
from tribunal.ledger.bundle import Bundle, read_bundle, write_bundle
from tribunal.ledger.event import from_line
from tribunal.ledger.file import Malformed
from tribunal.ledger.note import BadSignature
from tribunal.ledger.trust import Trust
from tribunal.store.standing import hearing_id


def take_hearing(path: Path, run_id: str, format: str) -> tuple[bytes, str | None]:
    """Return a hearing, named by its id or its sign-off's, and any warning that it is overtaken."""
    if format not in ("html", "bundle"):
        raise InputError("A package gives a record as html or as a bundle.", field="format")
    try:
        case, line, exported_ms = _case_of(path, run_id)
        day = datetime.fromtimestamp(exported_ms / 1000, UTC).date()
    except (Malformed, BadSignature, ValueError, OverflowError) as error:
        raise InputError(f"{path} cannot be read as a period's package: {error}.") from None
    runs = {it.id: it for it in case.standing.runs}
    hearing = runs[hearing_id(runs[run_id])]
    bundles = (bytes(it.bundle) for it in parsed(line, list[Hearing], "the line"))
    data = next(it for it in bundles if from_line(read_bundle(it).lines[0]).run_id == hearing.id)
    fate = fate_within(case.standing, hearing, lambda later: case.started[later].continued)
    if format == "html":
        data = page_of(hearing.id, write_bundle(_closed(read_bundle(data))), DatedFate(day, fate))
    return data, not_last_word(case.standing, hearing, fate)


def _closed(bundle: Bundle) -> Bundle:
    """A page never holds what the record withholds."""
    return structs.replace(bundle, openings={}, related=list(map(_closed, bundle.related)))


def _case_of(path: Path, run_id: str) -> tuple[Recorded, bytes, int]:
    """Return a run's case, its line of records, and when they were exported. All are checked."""
    named = f'"runId":"{run_id}'.encode()
    with open_package(path) as package:
        manifest, signed = headings(package)
        check_package(package, manifest, signed, Trust())
        for name in sorted(it for it in package.names if it.startswith(RECORDS)):
            for line in (it for it in package.lines(name) if named in it):
                checked = check_line(name, line, manifest.openings, str(signed), Trust())
                if checked.fault:
                    raise Malformed(f"{name}: {checked.fault}")
                for case in checked.cases:
                    if any(it.id == run_id for it in case.standing.runs):
                        return case, line, manifest.exported_at
    raise InputError(f"{path} holds no run {shown(run_id)}. Its cases.csv gives each id in full.")


def packaged_pack(path: Path) -> Pack | None:
    """Return the pack in a file from a package's `packs`, which is named after its digest."""
    recorded = read_bytes(path, limit=MOST_READ)
    if pack_file(path.stem.rpartition("-")[0], recorded) != f"packs/{path.name}":
        return None
    try:
        return parsed(recorded, Pack, str(path))
    except Malformed as error:
        raise InputError(f"{error}.") from None
