"""A trial: a batch in a store of its own, which is then deleted, so that nothing is decided."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tribunal.actions.court import Court
from tribunal.decide.caseload.result import Result
from tribunal.intake.output import writing

TRIAL = "trial"
"""The status of a result that is no decision."""
FOLDER = "trials"
ABANDONED_SECONDS = 600
"""A trial that is going on writes every few seconds."""


@contextmanager
def trial_court(court: Court) -> Iterator[Court]:
    trials = court.settings.home / FOLDER
    with writing(trials):
        court.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        trials.mkdir(exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=trials, ignore_cleanup_errors=True)
    with folder, Court(replace(court.settings, home=Path(folder.name), database_url=None)) as trial:
        yield trial


def sweep_trials(court: Court) -> None:
    """Delete what trials that were killed have left."""
    for folder in (court.settings.home / FOLDER).glob("*"):
        with suppress(OSError):
            written = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if time.time() - written > ABANDONED_SECONDS:
                shutil.rmtree(folder)


def as_trial(result: Result) -> Result:
    """Leave nothing in a result that could be taken for a decision."""
    result.status = TRIAL if result.run else result.status
    result.run, result.hearing, result.head, result.earlier = "", "", "", ()
    return result
