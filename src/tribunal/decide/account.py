"""An account of a hearing, drawn from its events: what `decide` and `show` tell a person."""

from collections.abc import Sequence

from msgspec import Struct, field

from tribunal.decide.case import Stated
from tribunal.decide.events import (
    SETTLED,
    BallotsReturned,
    Candidate,
    Count,
    DecisionOpened,
    DissentPreserved,
    Faulted,
    HearingFinished,
    HearingStarted,
    InterventionWeighed,
    Ratification,
    SlateFormed,
    Veto,
    Vote,
    as_found,
)
from tribunal.decide.finding.sources import Source, sources_of
from tribunal.decide.pack import Pack
from tribunal.decide.reasons import reasons_of
from tribunal.decide.withheld import rewritten
from tribunal.decide.worksheet import Worksheet, listed
from tribunal.hearing.budget import Usage, usage_of
from tribunal.hearing.events import (
    Entry,
    HumanIntervention,
    InterventionWithdrawn,
    ProviderCall,
    RunCancelled,
    RunPaused,
    RunResumed,
    SpanCommitted,
    Status,
)
from tribunal.ledger.seal import Openings, opened, unmarked

RULES_LABEL = "rules panel: deterministic code, not model output"
NO_PANEL = "no panel sat: nothing was open, so code applied the policy"
FOR_A_PERSON = "no panel sat: code applied the policy, and left what is open to a person"


class SpanAccount(Struct, rename="camel"):
    """How one span was settled. Until it is, it has no rule."""

    slot: str
    text: str = ""
    rule: str | None = None
    reason: str = ""
    winner: str | None = None
    rounds: int = 0
    first_tally: dict[str, int] = {}
    final_tally: dict[str, int] = {}
    votes: tuple[Vote, ...] = ()
    candidates: list[Candidate] = []
    returned: list[Faulted] = []
    struck: list[Faulted] = []
    vetoes: list[Veto] = []
    dissent: list[DissentPreserved] = []


class Said(Struct):
    """A person's intervention, and what became of it. `applied` is `None` until it is weighed."""

    seq: int
    word: HumanIntervention
    applied: bool | None = None
    detail: str = "It has not been weighed yet."


class Account(Struct, kw_only=True, rename="camel"):
    """A hearing as it stands."""

    run: str
    status: Status = "running"
    outcome: str | None = None
    reasons: str = ""
    """The decision and its reasons, written by code. Empty unless the hearing ran to its end."""
    results: dict[str, str | None] = {}
    """Each result of the pack, exactly. It is `None` if the outcome does not give it."""
    verdict: str = ""
    """The panel's opinion, which the seats elected. If no panel sat, it is the pack's words."""
    head: str
    case: str
    pack: str
    panel: str
    """Who sat, in words."""
    models: list[str] = []
    """The distinct models that really answered."""
    panel_sat: bool = True
    """If not, code settled the case, and `verdict` is in the pack's own words."""
    grounds: tuple[str, ...] = ()
    facts: dict[str, Source] = {}
    """Each fact, and where it came from."""
    questions: list[str] = []
    """The facts that a person can settle by confirming them."""
    unread: tuple[str, ...] = ()
    """The documents that keep an adverse outcome from being final."""
    draft: str | None = None
    """The outcome of the decision under review."""
    signoff: str | None = None
    """Why the outcome needs a person's signature."""
    signable: bool = True
    """If not, its letter is the person's own, and no signature stands in for its `questions`."""
    has_letter: bool = False
    """Whether its pack gives the decision that stands a letter."""
    paused: RunPaused | None = None
    cancelled: RunCancelled | None = None
    spans: list[SpanAccount] = []
    interventions: list[Said] = []
    earlier: tuple[str, ...] = ()
    """The runs that had been opened on this case before."""
    appeal_of: str | None = None
    continues: str | None = None
    """The hearing whose questions a person answered, to open this one."""
    usage: Usage = field(default_factory=Usage)
    usage_by_seat: dict[str, Usage] = {}


def account_of(
    entries: Sequence[Entry], openings: Openings | None = None, *, with_facts: bool = True
) -> Account:
    """Tell of a hearing that recounts. Sealed words are shown only if `openings` has them."""
    started = as_found(entries)
    sheet = Worksheet(started.pack, started.case)
    if any(document.seal for document in started.case.documents):

        def shown(text: str) -> str:
            return unmarked(opened(text, openings or {}, sheet.fill))

        entries = [entries[0], *(Entry(e, rewritten(it, shown)) for e, it in entries[1:])]
    account = outline_of(entries)
    account.reasons = str(reasons_of(entries, sheet=sheet) or "")
    account.facts = sources_of(sheet) if with_facts else {}
    if with_facts and account.status in ("referred", "awaiting_signoff"):
        from tribunal.decide.finding.questions import questions  # Slow to load, and seldom needed.

        account.questions = questions(sheet, bool(account.unread))
        own_letter = started.pack.notice and started.pack.notice.from_person
        account.signable = not (own_letter and account.questions and not account.interventions)
    return account


def outline_of(entries: Sequence[Entry]) -> Account:
    """Tell only what the events themselves say, with the marks of any sealed words."""
    started: HearingStarted = entries[0].payload
    coded, parent = started.by_rules, started.parent.run_id if started.parent else None
    seated = dict.fromkeys(f"{seat.provider}/{seat.model}" for seat in started.panel)
    account = Account(
        run=entries[0].event.run_id,
        head=entries[-1].event.hash,
        case=started.case.id,
        pack=started.pack.id,
        panel=RULES_LABEL if coded else ", ".join(seated),
        draft=started.case.draft.outcome if started.case.draft else None,
        earlier=started.earlier,
        has_letter=started.pack.notice is not None,
        appeal_of=parent if not started.continued else None,
        continues=parent if started.continued else None,
        usage=usage_of(entries),
        results=results_of(started.pack, ()),
    )
    said: dict[int, Said] = {}
    for event, payload in entries:
        match payload:
            case ProviderCall():
                account.usage_by_seat.setdefault(payload.seat_id, Usage()).add(payload)
                model = payload.served_model or payload.model
                if not coded and not payload.failure and model not in account.models:
                    account.models.append(model)
            case DecisionOpened():
                account.spans.append(SpanAccount(payload.slot))
            case HumanIntervention():
                said[event.seq] = Said(event.seq, payload)
            case InterventionWeighed() if payload.of in said:
                it = said[payload.of]
                it.applied, it.detail = payload.applied, payload.detail
            case InterventionWithdrawn() if payload.of in said:
                it = said[payload.of]
                it.applied, it.detail = False, f"{payload.actor} withdrew it before it was heard."
            case RunPaused():
                account.status, account.paused = "paused", payload
            case RunResumed():
                account.status, account.paused = "running", None
            case RunCancelled():
                account.cancelled = payload
            case HearingFinished():
                account.status, account.outcome = payload.status, payload.outcome
                account.signoff, account.paused = payload.signoff, None
                account.grounds, account.unread = payload.grounds, payload.unread
                account.panel_sat = payload.stopped_by != SETTLED
                account.results = results_of(started.pack, payload.results)
                account.verdict = payload.final_answer if payload.outcome else ""
            case _ if account.spans:
                _add_to_span(account.spans[-1], payload)
    account.interventions = list(said.values())
    elected = (it for _, it in entries if isinstance(it, Ratification))
    first = next(elected, None)
    if first and first.outcome == account.outcome:
        account.grounds = first.grounds
    if not account.panel_sat:
        read = f". {listed(account.models)} read the documents" * bool(account.models)
        account.panel = (FOR_A_PERSON if account.status == "referred" else NO_PANEL) + read
    return account


def results_of(pack: Pack, recorded: Sequence[Stated]) -> dict[str, str | None]:
    return dict.fromkeys(it.id for it in pack.results) | {it.id: it.value for it in recorded}


def _add_to_span(span: SpanAccount, payload: object) -> None:
    match payload:
        case BallotsReturned():
            span.returned += payload.returned
        case SlateFormed():
            span.candidates += payload.candidates
            span.struck += payload.struck
        case Count():
            span.rounds += 1
            span.first_tally = span.first_tally or {t.outcome: t.votes for t in payload.first_tally}
            span.final_tally = {row.outcome: row.votes for row in payload.final_tally}
            span.votes = payload.votes
            span.vetoes += payload.vetoes
            if isinstance(payload, Ratification):
                span.rule, span.reason = payload.rule, payload.public_reason
                span.winner = payload.winner
        case DissentPreserved(status="preserved"):
            span.dissent.append(payload)
        case SpanCommitted():
            span.text = payload.text.strip()
