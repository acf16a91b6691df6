"""Rows whose case has been heard before: which of them only add to it, and which reopen it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

import msgspec

from tribunal.actions.batches.setup import Setup
from tribunal.actions.cases.additions import adding, with_protected
from tribunal.decide.caseload.content import content_of
from tribunal.decide.files.case_file import Submission
from tribunal.store.additions import Added, added_to
from tribunal.store.batch_claims import Claim, claims_of
from tribunal.store.cases import cases_named
from tribunal.store.database import Database


def heard_already(
    database: Database,
    setup: Setup,
    key_of: Callable[[str], str],
    cases: Sequence[tuple[Submission, Sequence[str]]],
) -> Iterator[tuple[str, tuple[Claim, Added]]]:
    """Yield each case that one of its earlier runs has heard, but for some protected facts."""
    if not (run_ids := [it for _, earlier in cases for it in earlier]):
        return
    with database.reading() as connection:
        claims, more = claims_of(connection, run_ids), added_to(connection, run_ids)
    for case, earlier in cases:
        for claim, key, stored in (claims[it] for it in earlier if it in claims):
            facts = msgspec.json.decode(stored, type=dict[str, str])
            as_then = content_of(setup.pack, with_protected(setup.pack, case, facts))
            added = adding(setup.pack, case, {**more.get(claim.run_id, Added()).facts, **facts})
            if added and key == key_of(as_then) and claim.status != "cancelled":
                yield case.id, (claim, added)
                break


def count_reopened(database: Database, setup: Setup, ids: Collection[str]) -> Counter[str]:
    """Count those of these cases for which a decision stands, as `decided` or `signed`.

    One that is under appeal counts as signed, since it too gives way only to a signature.
    """
    with database.reading() as connection:
        cases = [it for it in cases_named(connection, ids) if it.decision]
    return Counter(
        "signed" if it.run.procedure == "signoff" or it.appeal else "decided"
        for it in cases
        if (it.run.subject, it.run.scope) == (setup.pack.id, setup.scope or "")
    )
