"""Reading the ledgers that a study keeps as files."""

from tribunal.errors import TribunalError
from tribunal.intake.text import read_bytes
from tribunal.ledger.chain import check_chain
from tribunal.ledger.event import Event
from tribunal.ledger.file import MAX_BYTES, Malformed, split
from tribunal.study.folder import Folder


def read_ledger(folder: Folder, run_id: str) -> list[Event]:
    """Return a run's events, whose chain holds."""
    path = folder.ledger(run_id)
    try:
        events, problems = check_chain(split(read_bytes(path, limit=MAX_BYTES)))
    except Malformed:
        events, problems = [], []
    if problems or not events:
        raise TribunalError(f"{path} is damaged. `tribunal verify {path}` shows where.")
    return events
