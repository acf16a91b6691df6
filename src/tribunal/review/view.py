"""A paper as one reader may see it. Every surface, and both reports, show this and nothing else."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import msgspec

from tribunal.hearing.budget import usage_of
from tribunal.hearing.events import Entry, ProviderCall
from tribunal.review.checks.model import CheckReport
from tribunal.review.literature.model import Search
from tribunal.review.paper import SEAT, Paper, Version
from tribunal.review.records import (
    Comment,
    Extract,
    Mode,
    PanelCalled,
    Point,
    Progress,
    Review,
    Struck,
    VersionFiled,
)
from tribunal.review.rubric import Rubric
from tribunal.review.tally import Recommendation, Tally, Verdict, Vote, legacy_gate, tally

CUT_SHORT = 10
"""No tokenizer in use makes one token of this many characters, on average, in running text."""


class View(msgspec.Struct, frozen=True, rename="camel"):
    """Something to show. Unlike what is recorded, it spells out every field."""


class TallyView(View, frozen=True):
    """The means are the nearest floats, for reading. The verdict was reached without them."""

    verdict: Verdict
    review_count: int
    dimension_means: dict[str, float] | None
    overall: float | None
    rejects: int
    reason: str
    legacy_gate: Verdict | None


class ReviewView(View, frozen=True):
    lens: str
    reviewer: str
    model: str | None
    parts: int
    scores: dict[str, str]
    recommendation: Recommendation
    summary: str
    comments: tuple[Comment, ...]
    """Only while the round is open. Afterwards they are the version's points, or struck."""


class EarlierView(View, frozen=True):
    point: Point
    answer: str | None
    progress: Progress | None


class VersionView(View, frozen=True):
    number: int
    author: str
    title: str
    file: str | None
    """The name of the file that it was read from, unless it was saved as Markdown."""
    text: str
    changelog: str
    closed: bool
    checks: CheckReport | None
    reviews: list[ReviewView]
    tally: TallyView | None
    points: tuple[Point, ...]
    struck: tuple[Struck, ...]
    earlier: list[EarlierView]
    cautions: list[str]


class PaperView(View, frozen=True, kw_only=True):
    id: str = msgspec.field(name="paper")
    head: str
    revises: str | None
    owner: str
    question: str
    mode: Mode
    status: str
    current_version: int
    round_open: bool
    open_lenses: list[str]
    next_required_action: str | None
    paused: str | None
    tally: TallyView | None
    rubric: Rubric
    search: Search | None
    versions: list[VersionView]
    publication: str | None
    """The run that approves and publishes it."""
    calls: int
    tokens: int
    cost_usd: str | None


def tally_view(counted: Tally, rubric: Rubric) -> TallyView:
    means = zip(rubric.dimension_names, counted.means, strict=False)
    return TallyView(
        counted.verdict,
        counted.review_count,
        {name: float(Fraction(mean)) for name, mean in means} or None,
        None if counted.overall is None else float(Fraction(counted.overall)),
        counted.rejects,
        counted.reason,
        legacy_gate(counted),
    )


def view_of(
    paper: Paper,
    entries: Sequence[Entry],
    *,
    for_owner: bool,
    status: str,
    paused: str | None,
    publication: str | None,
) -> PaperView:
    opened, usage, rounds = paper.opened, usage_of(entries), _rounds(entries)
    versions = [_version(paper, it, rounds[it.number], for_owner) for it in paper.versions]
    round_open = paper.stage == "under_review" and not paper.unchecked
    return PaperView(
        id=entries[0].event.run_id,
        head=entries[-1].event.hash,
        revises=opened.parent.run_id if opened.parent else None,
        owner=opened.owner,
        question=opened.question,
        mode=opened.mode,
        status=status,
        current_version=len(versions),
        round_open=round_open,
        open_lenses=paper.open_lenses if round_open else [],
        next_required_action=_next_action(paper, status, paused),
        paused=paused,
        tally=versions[-1].tally if versions else None,
        rubric=paper.rubric,
        search=paper.search,
        versions=versions,
        publication=publication,
        calls=usage.calls,
        tokens=usage.tokens_in + usage.tokens_out,
        cost_usd=None if usage.unpriced else str(usage.cost_usd),
    )


def _next_action(paper: Paper, status: str, paused: str | None) -> str | None:
    if paused or paper.unchecked:
        return "resume"
    if status == "under_review":
        return "submit-review" if len(paper.current.votes) < paper.rubric.quorum else "ask-verdict"
    drafts = dict.fromkeys(("drafting", "revise"), "save-draft")
    return (drafts | dict.fromkeys(("accepted", "publish_unverified"), "publish")).get(status)


def _rounds(entries: Sequence[Entry]) -> list[list[object]]:
    """Divide the payloads at each version. Those before the first stand at index 0."""
    rounds: list[list[object]] = [[]]
    for _, payload in entries:
        if isinstance(payload, VersionFiled):
            rounds.append([])
        rounds[-1].append(payload)
    return rounds


def _version(paper: Paper, version: Version, round: list[object], for_owner: bool) -> VersionView:
    rubric, closed = paper.rubric, version.closed
    reviews = list(_reviews(paper, version, round)) if closed or for_owner else []
    if closed:
        counted = closed.tally
    elif for_owner:
        votes = (Vote(r.reviewer, r.lens, [*r.scores.values()], r.recommendation) for r in reviews)
        counted = tally(rubric, version.number, votes)
    else:
        counted = Tally("pending", 0, 0, "The round is open, so only the owner may read it.")
    answers, progress = version.answers, version.progress
    return VersionView(
        version.number,
        version.author,
        version.text.title,
        content.name if isinstance(content := version.text.content, Extract) else None,
        version.text.markdown,
        version.changelog,
        closed is not None,
        version.checks,
        reviews,
        None if paper.opened.mode == "solo" else tally_view(counted, rubric),
        version.points,
        closed.struck if closed else (),
        [EarlierView(it, answers.get(it.id), progress.get(it.id)) for it in version.earlier],
        list(dict.fromkeys(_cautions(paper, version, round, reviews))),
    )


def _reviews(paper: Paper, version: Version, round: list[object]) -> Iterator[ReviewView]:
    calls = (it for it in round if isinstance(it, ProviderCall) and not it.failure)
    models = {call.seat_id: call.served_model or call.model for call in calls}
    for vote in filter(None, map(version.votes.get, paper.rubric.lens_names)):
        if review := paper.under_seal(vote.seal, Review):
            yield ReviewView(
                vote.lens,
                vote.reviewer,
                models.get(vote.lens) if vote.reviewer.startswith(SEAT) else None,
                len(vote.notes) or 1,
                dict(zip(paper.rubric.dimension_names, review.scores, strict=True)),
                review.recommendation,
                review.summary,
                () if version.closed else review.comments,
            )


def _cautions(
    paper: Paper, version: Version, round: list[object], reviews: list[ReviewView]
) -> Iterator[str]:
    if closed := version.closed:
        findings = version.checks.findings if version.checks else ()
        grave = sum(finding.severity == "major" for finding in findings)
        if grave and closed.tally.verdict == "accepted":
            yield f"The verdict counts only scores. Major findings of the checks stand: {grave}."
        grounded = {point.source for point in closed.points}
        for lens in dict.fromkeys(it.lens for it in closed.struck if it.lens not in grounded):
            yield f"Every comment of the {lens} was struck, so give its scores little weight."
    models = [review.model for review in reviews if review.model]
    if len(models) > 1 and len(set(models)) == 1:
        yield f"{len(models)} reviews are by one model, {models[0]}, so they tend to err together."
    if parts := max((review.parts for review in reviews if review.parts > 1), default=0):
        yield f"The paper was read whole, in {parts} parts, and scored from notes on each."
    sent: dict[str, int] = {}
    for item in round:
        if isinstance(item, PanelCalled):
            sizes = [len(part) for part in version.text.parts(item.part_characters)]
            sent = {f"notes {number}": size for number, size in enumerate(sizes, 1)}
            sent |= {"review": sizes[0]} if len(sizes) == 1 else {}
        elif isinstance(item, ProviderCall) and _was_cut(item, sent.get(item.step, 0)):
            yield (
                f"The server of {item.model} counted far fewer tokens than it was sent, so it "
                "may have cut the paper. Give it more context, or set a smaller part size."
            )


def _was_cut(call: ProviderCall, characters: int) -> bool:
    return not call.failure and 0 < (call.tokens_in or 0) * CUT_SHORT < characters
