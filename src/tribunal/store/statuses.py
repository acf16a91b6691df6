"""What a run's row says about where the run stands."""

import sqlalchemy as sa

from tribunal.store.tables import runs

UNFINISHED = ("running", "paused")
WAITING = ("awaiting_signoff", "referred")
ERASED = "erased"
ANSWERING = ("signoff", "decide")
"""The procedures whose runs end their parent's wait, once they have an outcome."""

_later = runs.alias()

OUGHT_TO_WAIT = runs.c.status.in_(WAITING) & ~sa.exists().where(
    _later.c.parent == runs.c.id,
    _later.c.procedure.in_(ANSWERING),
    _later.c.outcome.is_not(None),
)
"""True of a run that nobody has signed, and that no finished appeal has replaced."""

WAITS_FOR_A_PERSON = runs.c.waiting == sa.true()
"""The same, as the run's row has it, so that the docket need not read every run ever signed."""
