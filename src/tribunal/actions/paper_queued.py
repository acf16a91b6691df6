"""A panel's work on a paper, left to a worker."""

import msgspec

from tribunal.actions.court import Court
from tribunal.actions.paper_access import Identity
from tribunal.actions.paper_runs import PaperRun
from tribunal.actions.papers import resume_paper
from tribunal.actions.queued import Limits, adjourn, queue_on_save
from tribunal.errors import InputError
from tribunal.panel.choice import PanelChoice
from tribunal.store.errands import Errand, post_errand


class _Detail(msgspec.Struct, frozen=True):
    caller: str
    limits: Limits
    panel: PanelChoice | None = None


def queue_paper(run: PaperRun, who: Identity, limits: Limits) -> None:
    """Have a paper's next save call its panel."""
    queue_on_save(run.sitting.journal, "paper", _Detail(who.name, limits))


def requeue_paper(run: PaperRun, who: Identity, limits: Limits, panel: PanelChoice | None) -> None:
    """Call a panel to a paper as it stands: this one, or else its last."""
    detail = msgspec.json.encode(_Detail(who.name, limits, panel)).decode()
    with run.court.database.writing() as connection:
        post_errand(connection, Errand("paper", run.id, detail))


async def carry_paper(court: Court, errand: Errand, again: bool) -> None:
    detail = msgspec.json.decode(errand.detail, type=_Detail)
    who = Identity(detail.caller, operator=True)  # Their right was checked when they asked.
    try:
        await resume_paper(court, errand.subject, detail.panel, detail.limits.budget(), who=who)
    except InputError as error:
        adjourn(PaperRun.find(court, who, errand.subject).sitting, error)
