"""Seeing what became of webhooks, and sending one again. Only the settings name an address."""

from tribunal.actions.access import Caller
from tribunal.actions.catalog.action import OPERATORS, Name, PageSize, Reply, Request, action
from tribunal.actions.court import Court
from tribunal.errors import NotFound
from tribunal.intake.names import shown
from tribunal.store import outbox
from tribunal.store.outbox import State


class ListDeliveries(Request, frozen=True):
    webhook: Name | None = None
    state: State | None = None
    run_id: Name | None = None
    after: Name | None = None
    limit: PageSize = 50


class Redeliver(Request, frozen=True):
    delivery_id: Name


class Delivery(Reply, frozen=True):
    delivery_id: str
    """The header `webhook-id`."""
    webhook: str
    run_id: str
    type: str
    state: State
    attempts: int
    at: int
    """When it is next tried or, unless it is pending, when it last was."""
    answer: str


class Deliveries(Reply, frozen=True):
    deliveries: list[Delivery]
    next: str | None
    quiet_until: dict[str, int]
    """The webhooks that have asked to be sent nothing, and until when."""


@action("GET /api/webhooks/deliveries", OPERATORS)
def list_deliveries(court: Court, caller: Caller, request: ListDeliveries) -> Deliveries:
    """List webhook messages, newest first, with what came of each."""
    found = outbox.list_deliveries(
        court.database,
        after=request.after,
        limit=request.limit + 1,
        endpoint=request.webhook,
        state=request.state,
        run=request.run_id,
    )
    page = [_shown(it) for it in found[: request.limit]]
    last = page[-1].delivery_id if len(found) > request.limit else None
    return Deliveries(page, last, outbox.quiet_endpoints(court.database))


@action("POST /api/webhooks/deliveries/{deliveryId}/redeliver", OPERATORS)
def redeliver(court: Court, caller: Caller, request: Redeliver) -> Delivery:
    """Send a webhook message again, under the same id. Its webhook is no longer kept quiet."""
    queued = outbox.queue_again(court.database, request.delivery_id)
    if queued is None:
        raise NotFound(f"There is no delivery {shown(request.delivery_id)}.")
    return _shown(queued)


def _shown(it: outbox.Delivery) -> Delivery:
    return Delivery(
        it.id, it.endpoint, it.run, it.type, it.state, it.attempts, it.due_ms, it.answer
    )
