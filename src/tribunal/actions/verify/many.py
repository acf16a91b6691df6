"""Verifying many records at once, on every core."""

import gc
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import NoReturn

from msgspec import Struct

from tribunal.actions.cores import children, usable_cores
from tribunal.actions.court import Court
from tribunal.actions.verify.one import verify
from tribunal.actions.verify.report import limits_of
from tribunal.errors import InputError, TribunalError
from tribunal.ledger.findings import Problem
from tribunal.ledger.trust import Trust
from tribunal.settings import Settings

SUFFIXES = (".json", ".jsonl", ".html", ".htm")
"""The files in a folder that are taken for records."""

_SHARE = 16
"""How many records a process is handed at a time."""
_WORTH_A_PROCESS = 100

_court: Court
_trust: Trust


class Checked(Struct):
    """The result for one record. Verifying it alone tells the rest."""

    target: str
    ok: bool
    run: str | None
    head: str | None
    signed: bool
    """Whether a trusted key vouches for it."""
    problems: list[Problem]


class Survey(Struct):
    """The results for many records, in the order given. `ok` means that no check of any failed."""

    ok: bool
    verified: int
    failed: int
    records: list[Checked]
    limits: list[str]


def verify_many(court: Court, targets: Sequence[str], trust: Trust) -> Survey:
    """Verify files, stored runs and all the records under folders. None is given a scorecard."""
    found = [record for target in targets for record in _records(target)]
    jobs = min(usable_cores(), len(found) // _WORTH_A_PROCESS)
    if jobs > 1:
        records = _in_children(court.settings, trust, found, jobs)
    else:
        records = list(map(partial(_check, court, trust), found))
    verified = sum(record.ok for record in records)
    limits = limits_of(attested=all(record.signed for record in records))
    return Survey(verified == len(records), verified, len(records) - verified, records, limits)


def _records(target: str) -> list[str]:
    if not os.path.isdir(target):
        return [target]
    if found := sorted(_files(target)):
        return found
    raise InputError(f"{target} holds no record: no file in it ends in {', '.join(SUFFIXES)}.")


def _files(top: str) -> Iterator[str]:
    for folder, folders, names in os.walk(top, onerror=_unlisted):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                yield os.path.join(folder, name)


def _unlisted(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename} cannot be listed: {error.strerror}.")


def _check(court: Court, trust: Trust, target: str) -> Checked:
    try:
        report = verify(court, target, None, trust, scored=False)
    except InputError as error:
        problem = Problem(None, None, "unreadable", str(error))
        return Checked(target, False, None, None, False, [problem])
    return Checked(target, report.ok, report.run, report.head, report.attested, report.problems)


def _in_children(settings: Settings, trust: Trust, targets: list[str], jobs: int) -> list[Checked]:
    pool = children(jobs, _prepare, (settings, trust))
    try:
        return list(pool.map(_check_in_child, targets, chunksize=_SHARE))
    except BrokenExecutor:
        raise TribunalError(
            "A process that was verifying records was stopped, perhaps for lack of memory."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare(setup: tuple[Settings, Trust]) -> None:
    global _court, _trust
    _court, _trust = Court(setup[0]), setup[1]
    gc.set_threshold(50_000)  # A recount makes many objects and few cycles.


def _check_in_child(target: str) -> Checked:
    return _check(_court, _trust, target)
