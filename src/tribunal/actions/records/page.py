"""Making the HTML record of a stored hearing."""

from datetime import UTC, datetime

from tribunal.actions.cases.standing import fate_of, standing
from tribunal.actions.installation import Installation
from tribunal.actions.records.bundles import main_run, make_bundle
from tribunal.actions.records.stored import find_hearing
from tribunal.actions.records.verify import verify_bytes
from tribunal.decide.fate import DatedFate
from tribunal.decide.page.file import write_page
from tribunal.errors import InputError, TribunalError
from tribunal.ledger.file import Malformed
from tribunal.store.statuses import UNFINISHED


def make_page(installation: Installation, run: str) -> bytes:
    """Return the page of a finished hearing. The id of a sign-off leads to its hearing."""
    hearing = find_hearing(installation, main_run(installation, run).id)
    if hearing.status in UNFINISHED:
        raise InputError(
            f"{hearing.id} is {hearing.status}, and only a finished hearing has a page. "
            "Resume it or cancel it first."
        )
    bundle, database = make_bundle(installation, hearing.id), installation.database
    today = datetime.fromtimestamp(installation.runtime.now_ms() / 1000, UTC).date()
    since = DatedFate(today, fate_of(database, standing(database, hearing.id), hearing))
    return page_of(hearing.id, bundle, since)


def page_of(run_id: str, bundle: bytes, since: DatedFate | None = None) -> bytes:
    try:
        if problems := verify_bytes(bundle).problems:
            raise Malformed(f"its record does not verify: {problems[0].detail}")
        return write_page(bundle, since)
    except Malformed as error:
        raise TribunalError(f"{run_id} gets no page, because {error}.") from None
