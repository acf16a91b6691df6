"""The lab: opening papers, writing them, reviewing them, and calling a panel to them."""

from decimal import Decimal
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tribunal.actions.access import Caller
from tribunal.actions.catalog.action import (
    FILERS,
    MEMBERS,
    Download,
    Name,
    Offset,
    Reply,
    Request,
    Roles,
    Upload,
    action,
)
from tribunal.actions.catalog.seating import Spending, limits_of, panel_of
from tribunal.actions.court import Court
from tribunal.actions.paper import lab as paper_lab
from tribunal.actions.paper import manuscripts, papers
from tribunal.actions.paper.access import find_paper
from tribunal.actions.paper.panel import stored_choice
from tribunal.actions.paper.papers import MAX_PAGE, Listing, Receipt
from tribunal.errors import InputError
from tribunal.review.checks import CheckReport
from tribunal.review.literature import Source
from tribunal.review.manuscript import Manuscript, parse_manuscript
from tribunal.review.records import Draft, Mode, Severity
from tribunal.review.report import render
from tribunal.review.tally import Recommendation
from tribunal.review.view import PaperView

PARTICIPANTS: Roles = frozenset({"participant"})

Offline = Annotated[bool, Meta(description="Look no reference up.")]


class AboutPaper(Request, frozen=True):
    paper_id: Name


class SearchNetwork(Request, frozen=True):
    query: str
    k: int = 5


class CreatePaper(Request, frozen=True):
    question: str
    mode: Mode = "tribunal"


class Research(CreatePaper, frozen=True):
    panel: Name | None = None
    places: tuple[Literal["p2pclaw", "literature"], ...] = ("p2pclaw", "literature")
    sources: int = 8
    words: int = 900
    budget: Spending | None = None


class CheckManuscript(Request, frozen=True):
    file: Upload
    offline: Offline = False


class ReviewManuscript(CheckManuscript, frozen=True):
    panel: Name | None = None
    revises: Annotated[Name, Meta(description="The paper that this is a version of.")] | None = None
    changelog: str = ""
    budget: Spending | None = None


class SaveDraft(AboutPaper, frozen=True):
    title: str
    abstract: str
    body: Annotated[str, Meta(description="Markdown.")]
    changelog: str = ""
    offline: Offline = False


class Remark(Request, frozen=True):
    severity: Severity
    quotation: Annotated[str, Meta(description="The paper's own words, exactly.")]
    text: str


class FollowedUp(Request, frozen=True):
    point: str
    resolved: bool
    quotation: str = ""


class SubmitReview(AboutPaper, frozen=True, omit_defaults=True):
    scores: Annotated[
        dict[str, int | float], Meta(description="One for each dimension of the rubric.")
    ]
    recommendation: Recommendation
    summary: str = ""
    comments: tuple[Remark, ...] | str = ()
    follow_ups: tuple[FollowedUp, ...] = ()
    lens: Name | None = None
    version: Annotated[int, Meta(ge=1, le=1000, description="The one that you read.")] | None = None


class ListPapers(Request, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE)] = MAX_PAGE
    offset: Offset = 0


class Papers(Reply, frozen=True):
    papers: list[Listing]


class PaperReport(AboutPaper, frozen=True):
    format: Literal["html", "markdown"] = "html"


@action("GET /api/p2pclaw/search", FILERS | PARTICIPANTS)
async def search_p2pclaw(court: Court, caller: Caller, request: SearchNetwork) -> list[Source]:
    """Search the P2PCLAW network for prior work."""
    return await paper_lab.search_network(court, request.query, request.k)


@action("POST /api/papers", FILERS)
def create_paper(court: Court, caller: Caller, request: CreatePaper) -> PaperView:
    """Open a paper that waits for a draft. `invite` then gives each author and reviewer a part."""
    return papers.create_paper(court, caller.identity(), request.question, mode=request.mode)


@action("POST /api/papers/research", FILERS)
async def research(court: Court, caller: Caller, request: Research) -> PaperView:
    """Search prior work on a question, and set a panel to draft, review and revise a paper."""
    if (panel := panel_of(court, request.panel)).is_rules:
        raise InputError("panel: research needs a panel of models. `list_panels` lists them.")
    return await paper_lab.research(
        court,
        caller.identity(),
        request.question,
        panel,
        mode=request.mode,
        places=request.places,
        sources=request.sources,
        words=request.words,
        queued=limits_of(request.budget),
    )


@action("POST /api/papers/review", FILERS, upload=True)
async def review_manuscript(court: Court, caller: Caller, request: ReviewManuscript) -> PaperView:
    """File a manuscript or a revision, check it, and set a panel of models to review it.

    Unless a panel is named, a revision goes to the one that read the paper last.
    """
    who, last = caller.identity(), None
    if request.revises and not request.panel:
        last = stored_choice(find_paper(court, who, request.revises))
    return await paper_lab.review_manuscript(
        court,
        who,
        _manuscript(request.file),
        last or panel_of(court, request.panel),
        revises=request.revises,
        changelog=request.changelog,
        offline=request.offline,
        queued=limits_of(request.budget),
    )


@action("POST /api/papers/check", FILERS | PARTICIPANTS, changes=False, upload=True)
async def check_manuscript(court: Court, caller: Caller, request: CheckManuscript) -> CheckReport:
    """Check a manuscript's references, statistics and hidden text. Nothing is filed."""
    return await manuscripts.check_paper(court, _manuscript(request.file), offline=request.offline)


@action("GET /api/papers", MEMBERS | PARTICIPANTS)
def list_papers(court: Court, caller: Caller, request: ListPapers) -> Papers:
    """List the papers that you may read, the most recently changed first."""
    who = caller.identity(reading=True)
    return Papers(papers.list_papers(court, who, limit=request.limit, offset=request.offset))


@action("GET /api/papers/{paperId}", MEMBERS | PARTICIPANTS)
def get_paper(court: Court, caller: Caller, request: AboutPaper) -> PaperView:
    """Return every version and closed round. Only the owner sees the reviews of an open one."""
    return papers.get_paper(court, caller.identity(reading=True), request.paper_id)


@action("GET /api/papers/{paperId}/report", MEMBERS | PARTICIPANTS)
def paper_report(court: Court, caller: Caller, request: PaperReport) -> Download:
    """Return a paper's review report as a file."""
    view = papers.get_paper(court, caller.identity(reading=True), request.paper_id)
    suffix = "html" if request.format == "html" else "md"
    report = render(view, request.format).encode()
    return Download(f"{view.id}.{suffix}", f"text/{request.format}", report)


@action("POST /api/papers/{paperId}/drafts", FILERS | PARTICIPANTS)
async def save_draft(court: Court, caller: Caller, request: SaveDraft) -> PaperView:
    """File the next version, which opens a round of review."""
    draft = Draft(request.title, request.abstract, request.body)
    return await papers.save_draft(
        court,
        caller.identity(),
        request.paper_id,
        draft,
        request.changelog,
        offline=request.offline,
    )


@action("POST /api/papers/{paperId}/reviews", PARTICIPANTS)
def submit_review(court: Court, caller: Caller, request: SubmitReview) -> Receipt:
    """Seal your review of the open round. It needs a reviewer's credential from `invite`."""
    review = msgspec.to_builtins(request, builtin_types=[Decimal])
    review = {key: it for key, it in review.items() if key not in ("paperId", "version")}
    return papers.submit_review(court, caller.identity(), request.paper_id, review, request.version)


@action("POST /api/papers/{paperId}/verdict", FILERS | PARTICIPANTS)
def ask_verdict(court: Court, caller: Caller, request: AboutPaper) -> PaperView:
    """Close the round and tally it, if enough reviews are in."""
    return papers.ask_verdict(court, caller.identity(), request.paper_id)


def _manuscript(file: Upload) -> Manuscript:
    return parse_manuscript(file.content, file.name)
