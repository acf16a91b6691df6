"""Verifying whatever a name stands for: a file, a period's package, a run, or the guard."""

import os
from contextlib import suppress
from pathlib import Path

from tribunal.actions.installation import Installation
from tribunal.actions.records.verify.one import ZIP, verify_bytes, verify_stored
from tribunal.actions.records.verify.report import Report
from tribunal.decide.page.file import SUFFIXES
from tribunal.errors import InputError
from tribunal.intake.text import read_bytes
from tribunal.ledger.file import MAX_BYTES
from tribunal.ledger.trust import Trust


def verify(
    installation: Installation,
    target: str,
    head: str | None = None,
    trust: Trust | None = None,
    *,
    scored: bool = True,
    every_core: bool = False,
) -> Report:
    """Verify a file, a stored run, or with `guard` the guard's record. `head` was published.

    With `every_core`, a period's package is shared out among processes.
    """
    trust, path = trust or Trust(), Path(target)
    if _is_zip(path):
        from tribunal.actions.cores import usable_cores
        from tribunal.actions.records.verify.period import verify_period

        if head is not None:
            raise InputError("A head belongs to one record, and a period has many. Leave it out.")
        return verify_period(path, trust, jobs=usable_cores() if every_core else 1)
    if target == "guard" and not path.is_file():
        from tribunal.guard.audit import record_path

        path = record_path(installation.settings.home)
        if not path.exists():
            raise InputError("The guard has recorded nothing yet.")
    if os.path.exists(path) or not target.removeprefix("run_").isalnum():
        as_page = path.name.lower().endswith(SUFFIXES)
        data = read_bytes(path, limit=MAX_BYTES)
        if data.startswith(b'[{"bundle":'):
            raise InputError(f"{target} is part of a period's package. Verify the whole ZIP file.")
        return verify_bytes(data, head, trust, as_page=as_page, scored=scored)
    return verify_stored(installation, target, head, trust, scored=scored)


def _is_zip(path: Path) -> bool:
    if os.path.isfile(path):  # A pipe can be read only once.
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(ZIP)) == ZIP
    return False
