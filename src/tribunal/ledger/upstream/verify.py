"""Verifying one of upstream's ledgers. Each check is a finding of its own.

1. chain: hashes, links and numbers; schemas; the order of phases; seats, quorum and the answer.
2. seals: every revealed proposal is the one that was committed to.
3. recount: feedback, vetoes, table, rule, winner and dissent, derived again from the votes.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tribunal.ledger.findings import Finding, Problem, judged, not_checked
from tribunal.ledger.scorecard import Transcript
from tribunal.ledger.upstream import schema as s
from tribunal.ledger.upstream.consistency import check_consistency, check_seals
from tribunal.ledger.upstream.election import first_choice, votes_in
from tribunal.ledger.upstream.envelope import read_chain
from tribunal.ledger.upstream.javascript import well_formed
from tribunal.ledger.upstream.recount import recount
from tribunal.ledger.upstream.run import Run, Stretch, assemble, check_order
from tribunal.ledger.upstream.transcribe import transcribe

_UNSIGNED = (
    "Nothing in this format is signed: without a published head, the holder of the only copy "
    "could have made the whole run up."
)
_DECODER = (
    "This is a decoder ledger. Only its envelopes are checked: not its payloads, its choices or "
    "its output. The scorecard does not apply to it."
)


class Report(NamedTuple):
    """The findings on one of upstream's ledgers, and what it says, whether or not it verifies."""

    findings: list[Finding]
    """Chain, seals and recount, in that order."""
    run_id: str | None
    head: str | None
    """The last stored hash."""
    transcript: Transcript
    limits: list[str]
    """What this ledger does not let anyone check."""
    first_tally: dict[str, int]
    """The seats' first choices in the first span, by candidate text, most votes first."""
    final_tally: dict[str, int]
    models: list[str]
    answer: str


def verify(lines: Sequence[bytes]) -> Report:
    chain = read_chain(lines)
    run_id = chain.run_id and well_formed(chain.run_id)
    run = assemble(chain.run_id or "", chain.entries)
    conforms = len(chain.entries) == len(lines)
    if chain.is_decoder:
        passed = f"the envelopes of {len(lines)} events hash and link; no payload was read"
        findings = _only(chain.problems, passed, "a decoder ledger's payloads are not read")
    elif run is None or not conforms:
        findings = _only(chain.problems, "", "the events could not all be read")
    else:
        findings = _findings(run, chain.problems)
    if run is None:
        limits = [_UNSIGNED, _DECODER] if chain.is_decoder else [_UNSIGNED]
        transcript = Transcript(events=len(lines), conforms=conforms)
        return Report(findings, run_id, chain.head, transcript, limits, {}, {}, [], "")
    verified = all(finding.status != "failed" for finding in findings)
    opening, finish = run.spans[:1], run.finish
    return Report(
        findings,
        run_id,
        chain.head,
        transcribe(run, len(lines), conforms=conforms, verified=verified),
        list(_limits(run)),
        _tally(first_choice(proposal) for span in opening for proposal in span.proposals),
        _tally(vote for span in opening for vote in votes_in(run, span, span.rounds[-1])),
        sorted({well_formed(seat.model) for seat in run.start.panel}),
        well_formed(finish.payload.final_answer) if finish else "",
    )


def _findings(run: Run, problems: list[Problem]) -> list[Finding]:
    disorder = list(check_order(run))
    problems = [*problems, *disorder, *check_consistency(run)]
    passed = f"{len(run.whole.entries)} events hash, link and fit upstream's schema and order"
    if disorder:
        return _only(problems, passed, "the events are not in a legal order")
    return [_chain(problems, passed), _seals(run), recount(run)]


def _only(problems: list[Problem], passed: str, why: str) -> list[Finding]:
    return [_chain(problems, passed), not_checked("seals", why), not_checked("recount", why)]


def _chain(problems: list[Problem], passed: str) -> Finding:
    printable = [
        Problem(
            item.seq, item.kind and well_formed(item.kind), item.reason, well_formed(item.detail)
        )
        for item in sorted(problems, key=lambda item: (item.seq is None, item.seq))
    ]
    return judged("chain", printable, passed)


def _seals(run: Run) -> Finding:
    problems = [problem for span in run.spans for problem in check_seals(run, span)]
    opened = len(run.whole.proposals)
    if not problems and not run.flags.blind_round:
        return not_checked("seals", "this run has blindRound off, so nothing was sealed")
    if not problems and not opened:
        return not_checked("seals", "no proposal was revealed in this run")
    return judged("seals", problems, f"{opened} proposals match the seals that precede them")


def _tally(votes: Iterable[s.Scored]) -> dict[str, int]:
    return dict(Counter(well_formed(vote.candidate.key) for vote in votes).most_common())


def _limits(run: Run) -> Iterator[str]:
    yield _UNSIGNED
    if run.flags.blind_round:
        yield (
            "The seals have no salt and were made after every proposal had arrived, so they do "
            "not show that the seats drafted alone."
        )
    yield (
        "No prompt and no raw reply is recorded, so what a seat was shown, what it said and which "
        "model answered are taken on trust."
    )
    yield (
        "Confidence and risk are the seats' own figures. Nothing checks them, or a candidate's "
        "claims, against the case."
    )
    yield (
        "Times, totals, evidence references and the wording of reasons and memory are covered by "
        "the hashes but are not derived again."
    )
    if not run.start.v2:
        yield (
            "This is a v1 ledger: it needs no quorum, and its safety review looks at one "
            "candidate only, which need not be the winner."
        )
        if not run.flags.anonymize_feedback:
            yield "What v1 quotes in feedback that names its authors is not derived again."
        if any(_lacks_safety_revision(span) for span in run.spans):
            yield "Where the safety seat made no revision, v1's safety verdict is taken on trust."
    if not run.flags.debate_rounds:
        yield "Without debate no seat maintains an objection, so a dropped one would not show."
    if run.whole.first(s.HumanIntervention):
        yield "Nothing shows that an intervention came from the person whom it names."
    if (finish := run.finish) and finish.payload.stopped_by != "stop_ratified":
        yield f"That the run had to end as {finish.payload.stopped_by} is taken on trust."


def _lacks_safety_revision(span: Stretch) -> bool:
    reviewed = (round_ for round_ in span.rounds if round_.first(s.SafetyReview))
    return any(all(item.society != "safety" for item in round_.revisions) for round_ in reviewed)
