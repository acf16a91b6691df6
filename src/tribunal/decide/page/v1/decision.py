"""What the page says first: the decision that stands, and its reasons."""

from typing import NamedTuple

from tribunal.decide.ballots import Citation
from tribunal.decide.pack import DRAFT, Ground
from tribunal.decide.page.v1.record import Record
from tribunal.decide.signoff import Signed


class Decision(NamedTuple):
    """A person's sign-off if there is one, and otherwise what the panel came to."""

    status: str
    """The hearing's ending, or `signed`."""
    outcome: str | None
    sentence: str
    at: int
    reasons: tuple[str, ...] = ()
    grounds: tuple[Ground, ...] = ()
    quotations: tuple[Citation, ...] = ()
    """The passages of the exhibits that the winning wording relies on."""
    signed: Signed | None = None
    confirmed: tuple[str, ...] = ()
    """The panel's reasons, if a person signed the same outcome on the same grounds."""


def decision_of(record: Record) -> Decision:
    panel = _of_the_panel(record)
    if not record.signatures:
        return panel
    signed, at = record.signatures[0]
    grounds, same = _grounds(record, signed.grounds), signed.outcome == panel.outcome
    return Decision(
        "signed",
        signed.outcome,
        signed.sentence,
        at,
        (signed.reason,),
        grounds,
        panel.quotations if same else (),
        signed,
        panel.reasons if same and grounds == panel.grounds else (),
    )


def _of_the_panel(record: Record) -> Decision:
    status, at = record.finished.status, record.last.ts
    outcome = record.started.pack.outcome(record.finished.outcome or "")
    if outcome is None:
        return Decision(status, None, "No decision was made.", at)
    sentence = record.sheet.fill(outcome.sentence)
    deciding = [it for it in record.rounds if it.span == 0][-1]
    winner = deciding.winner
    if winner is None or record.rounds[-1].winner is None:
        # Whatever was elected before the panel broke down is withdrawn, and is no reason.
        why = record.spans[-1].replace(f"{sentence} ", "", 1)
        return Decision(status, outcome.id, sentence, at, (why,))
    texts = (record.spans[0].removeprefix(sentence.strip()).strip(), *record.spans[1:])
    ballots = deciding.ballots | deciding.repairs
    cited = (it for seat in winner.backers for it in ballots[seat].citations)
    evidence = record.sheet.exhibits.keys() - {DRAFT}  # A draft is often quoted to refute it.
    quoted = (it for it in cited if it.quote and it.exhibit in evidence)
    return Decision(
        status,
        outcome.id,
        sentence,
        at,
        tuple(dict.fromkeys(filter(None, texts))),
        _grounds(record, winner.grounds),
        tuple(dict.fromkeys(quoted)),
    )


def _grounds(record: Record, names: tuple[str, ...]) -> tuple[Ground, ...]:
    return tuple(it for it in record.started.pack.grounds if it.id in names)
