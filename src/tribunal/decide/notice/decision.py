"""A decision that is final, which is the only kind that a notice may report."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from tribunal.decide.account import Account
from tribunal.decide.notice.template import Notice
from tribunal.decide.pack import Ground, Outcome
from tribunal.decide.reasons import Reasons
from tribunal.decide.signoff import Signed
from tribunal.decide.worksheet import Worksheet


@dataclass(frozen=True)
class FinalDecision:
    """A hearing's result, or the decision that a person signed on it."""

    notice: Notice
    sheet: Worksheet
    account: Account
    reasons: Reasons
    signed: Signed | None
    outcome: Outcome
    day: date
    """When it became final."""
    head: str
    """That of the sign-off, if there is one, and else of the hearing."""
    particulars: Mapping[str, str]
    """The fields that the case gave."""
    appealed: bool
    replaces: str | None
    """The hearing of the case's last decision before this one."""

    @property
    def adverse(self) -> bool:
        return self.outcome.effect == "adverse"

    @property
    def grounds(self) -> list[Ground]:
        """The grounds on the record. A person may have signed without naming one."""
        names = self.signed.grounds if self.signed else self.account.grounds
        return [self.sheet.policy.grounds[name] for name in names]

    @property
    def available(self) -> list[Ground]:
        """The grounds on which the pack allows this outcome in this case."""
        return self.sheet.grounds("holds", "for_judgement", outcome=self.outcome.id)
