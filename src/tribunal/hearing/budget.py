"""What calls have cost, and limits on what they may."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from tribunal.hearing.events import Entry, ProviderCall


class Usage(Struct, rename="camel"):
    """The sum of some calls. `cost_usd` covers only those whose price is known."""

    calls: int = 0
    failed: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost_usd: Decimal = Decimal(0)
    unpriced: int = 0
    """Calls that used tokens at a price that is not known."""

    def add(self, call: ProviderCall) -> None:
        self.calls += 1
        self.failed += call.failure is not None
        self.tokens_in += call.tokens_in or 0
        self.tokens_out += call.tokens_out or 0
        if call.cost_usd is not None:
            self.cost_usd += Decimal(call.cost_usd)
        elif call.tokens_in or call.tokens_out:
            self.unpriced += 1


def usage_of(entries: Iterable[Entry]) -> Usage:
    """Add up the calls of a run."""
    usage = Usage()
    for _, payload in entries:
        if isinstance(payload, ProviderCall):
            usage.add(payload)
    return usage


class Budget:
    """A limit shared by every run that is handed it.

    The limit on calls is exact. Tokens and money are known only once a call returns, so the calls
    in flight when the limit is reached can pass it.
    """

    def __init__(
        self, calls: int | None = None, tokens: int | None = None, usd: Decimal | None = None
    ) -> None:
        self._calls, self._tokens, self._usd = calls, tokens, usd
        self._started = 0
        self.spent = Usage()
        self._blind = False

    @property
    def limited(self) -> bool:
        return (self._calls, self._tokens, self._usd) != (None, None, None)

    def exhausted(self) -> str | None:
        """Say why no further call may start, if that is so."""
        spent = self.spent
        if self._calls is not None and self._started >= self._calls:
            return f"the budget of {self._calls:,} calls is spent"
        if self._tokens is not None and spent.tokens_in + spent.tokens_out >= self._tokens:
            return f"the budget of {self._tokens:,} tokens is spent"
        if self._usd is not None and spent.cost_usd >= self._usd:
            return f"the budget of ${self._usd} is spent"
        if self._blind and (self._tokens is not None or self._usd is not None):
            return "a model reports no usage, so only a budget in calls can be kept"
        if self._usd is not None and spent.unpriced:
            return "a model's price is not known, so a budget in money cannot be kept"
        return None

    def charge(self, call: ProviderCall, *, by_model: bool) -> None:
        self.spent.add(call)
        reported = call.tokens_in or call.tokens_out or call.cost_usd
        self._blind |= by_model and not call.failure and not reported

    def admit(self) -> bool:
        """Count one call as started, if it may start."""
        admitted = self.exhausted() is None
        self._started += admitted
        return admitted
