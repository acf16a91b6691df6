"""The life of a paper: open it, save drafts, review them, ask for the verdict, and read it."""

import secrets
from collections.abc import Mapping
from typing import get_args

from tribunal.actions.court import Court
from tribunal.actions.paper.access import (
    Identity,
    PaperError,
    Role,
    find_paper,
    local_identity,
    require_owner,
    token_digest,
    visible_papers,
)
from tribunal.actions.paper.manuscripts import check_paper
from tribunal.actions.paper.panel import (
    Warn,
    carry_on,
    check_part_size,
    seated,
    stored_choice,
)
from tribunal.actions.paper.runs import PaperRun, refusals
from tribunal.errors import InputError
from tribunal.hearing.budget import Budget
from tribunal.hearing.driver import Observer
from tribunal.hearing.events import FORMAT
from tribunal.intake.tree import Node, tree_of
from tribunal.ledger.quotes import folded
from tribunal.panel.choice import PanelChange, PanelChoice
from tribunal.review.agenda import as_manuscript
from tribunal.review.drafting import MAX_QUESTION, misfit
from tribunal.review.manuscript.model import Manuscript
from tribunal.review.paper import same
from tribunal.review.procedure import REVIEW
from tribunal.review.reading import read_submission, read_votes
from tribunal.review.records import (
    ChecksRecorded,
    Comment,
    Draft,
    DraftSaved,
    Mode,
    PaperOpened,
    ReviewSealed,
    VerdictAsked,
)
from tribunal.review.rubric import STANDARD, Rubric
from tribunal.review.tally import tally
from tribunal.review.view import PaperView, TallyView, View, tally_view
from tribunal.review.wording import PROMPTS
from tribunal.store.papers import Credential, drop_credential, keep_credential

MAX_CHANGELOG = 200_000
MAX_PAGE = 100


class Listing(View, frozen=True):
    id: str
    question: str
    mode: str
    status: str
    current_version: int
    updated_at: int
    """Milliseconds since 1970."""


class Receipt(View, frozen=True):
    """A review is in, under this seal."""

    paper_id: str
    version: int
    lens: str
    seal: str
    will_be_struck: list[Comment]


def create_paper(
    court: Court,
    who: Identity,
    question: str,
    *,
    mode: Mode = "tribunal",
    rubric: Rubric = STANDARD,
) -> PaperView:
    """Open a paper that waits for a draft."""
    run = begin_paper(court, who, sound_text(question, "question", 5, MAX_QUESTION), mode, rubric)
    run.sitting.save()
    return run.view(who)


async def save_draft(
    court: Court,
    who: Identity,
    paper_id: str,
    content: Draft | Manuscript,
    changelog: str = "",
    *,
    offline: bool = False,
) -> PaperView:
    """File the next version with the results of its checks, which opens a round."""
    run = PaperRun.find(court, who, paper_id)
    if who.grant and who.grant.role != "author":
        raise PaperError("not_independent", "A reviewer cannot write the paper.")
    await file_version(run, who, content, changelog, offline)
    return run.view(who)


def submit_review(
    court: Court,
    who: Identity,
    paper_id: str,
    review: Node | Mapping[str, object],
    version: int | None = None,
) -> Receipt:
    """Seal one vote on the open round. `version` may be left out only for the first."""
    run = PaperRun.find(court, who, paper_id)
    if who.grant is None or who.grant.role != "reviewer":
        raise PaperError(
            "not_independent",
            "A paper's owner and authors cannot review it. A reviewer needs a credential of their "
            "own, from `tribunal paper invite`.",
        )
    tree = review if isinstance(review, Node) else tree_of(review, "the review")
    named, read = read_submission(tree, run.paper.rubric)
    lens = who.grant.lens or named
    if lens is None:
        raise tree.error(f"add a lens: one of {', '.join(run.paper.rubric.lens_names)}.")
    if named not in (None, lens):
        raise PaperError("not_independent", f"This credential is for the {lens}, not the {named}.")
    if version is None and len(run.paper.versions) > 1:
        raise InputError(f"Say which version you read. The newest is {len(run.paper.versions)}.")
    opening = court.world.seal(read)
    sealed = ReviewSealed(lens, opening.seal(), who.name, 1 if version is None else version)
    run.record(lambda: run.put(sealed, opening))
    text = run.paper.current.text
    misquoted = [it for it in read.comments if text.place_of(it.quotation) is None]
    return Receipt(run.id, sealed.version, lens, sealed.proposal_hash, misquoted)


def ask_verdict(court: Court, who: Identity, paper_id: str) -> PaperView:
    """Close the round, if it can close. Short of a quorum, or once closed, nothing changes.

    Anyone on the paper may close a full round. Only the owner may leave a lens unheard.
    """
    run = PaperRun.find(court, who, paper_id)

    def close() -> None:
        paper = run.paper
        if paper.versions and paper.current.closed:
            return
        paper.require_open_round()
        needed = len(paper.rubric.lenses) if who.grant else paper.rubric.quorum
        if len(paper.current.votes) >= needed:
            run.put(VerdictAsked(who.name))

    run.record(close)
    return run.view(who)


def get_paper(court: Court, who: Identity, paper_id: str) -> PaperView:
    """Return every version and closed round. Only the owner sees the reviews of an open one."""
    return PaperRun.find(court, who, paper_id).view(who)


def list_papers(
    court: Court, who: Identity, *, limit: int = MAX_PAGE, offset: int = 0
) -> list[Listing]:
    """Return this identity's papers, the most recently changed first."""
    if not 1 <= limit <= MAX_PAGE or not 0 <= offset < 2**31:
        raise InputError(f"A page holds from 1 to {MAX_PAGE} papers, from an offset of 0 or more.")
    return [
        Listing(row.id, row.question, row.mode, row.status, row.version, row.updated_ms)
        for row in visible_papers(court, who, limit=limit, offset=offset)
    ]


async def resume_paper(
    court: Court,
    run_id: str,
    panel: PanelChoice | None = None,
    budget: Budget | None = None,
    observer: Observer | None = None,
    *,
    change: PanelChange | None = None,
    who: Identity | None = None,
    part_characters: int | None = None,
    warn: Warn | None = None,
) -> PaperView:
    """Do whatever the paper waits for that needs no person, with this panel or else its last."""
    who = who or local_identity(court)
    run = PaperRun.find(court, who, run_id)
    require_owner(who, "call a panel")
    check_part_size(part_characters)
    choice = panel or stored_choice(find_paper(court, who, run.id))
    if change and change != PanelChange():
        choice = change.applied_to(choice or PanelChoice())
    async with seated(run, None if run.sitting.machine.finished else choice, warn) as seats:
        await carry_on(run, who, seats, budget, observer, part_characters)
    return run.view(who)


def invite(
    court: Court, who: Identity, paper_id: str, name: str, role: Role, lens: str | None = None
) -> str:
    """Issue a credential for one part in one paper, in place of any that the name already has.

    It is returned once. Only its digest is stored.
    """
    run = PaperRun.find(court, who, paper_id)
    require_owner(who, "issue credentials")
    name = Identity(name.strip()).name
    role = tree_of(role, "role").choice(get_args(Role))
    if lens is not None:
        if role != "reviewer":
            raise InputError("Only a reviewer has a lens.")
        lens = tree_of(lens, "lens").choice(run.paper.rubric.lens_names)
    if role == "reviewer" and same(name, run.paper.opened.owner):
        raise PaperError("not_independent", f"{name} owns the paper, so cannot review it.")
    token = f"paper_{secrets.token_urlsafe(32)}"
    keep_credential(
        court.database, token_digest(token), Credential(run.id, folded(name), role, lens, name)
    )
    return token


def revoke(court: Court, who: Identity, paper_id: str, name: str) -> None:
    """End a credential. What was done with it stays on the record."""
    row = find_paper(court, who, paper_id)
    require_owner(who, "revoke credentials")
    if not drop_credential(court.database, row.id, folded(Identity(name).name)):
        raise InputError(f"{name!r} holds no credential for {row.id}.")


def tally_reviews(tree: Node, rubric: Rubric = STANDARD) -> tuple[TallyView, list[str]]:
    """Apply a rubric to reviews that belong to no stored paper. Also say which are unreadable."""
    round, votes, unreadable = read_votes(tree, rubric)
    return tally_view(tally(rubric, round, votes), rubric), unreadable


def begin_paper(
    court: Court,
    who: Identity,
    question: str,
    mode: Mode,
    rubric: Rubric,
    *,
    words: int | None = None,
    revises: PaperRun | None = None,
) -> PaperRun:
    """Open a paper, unsaved, so that all it starts from is stored with it or not at all."""
    require_owner(who, "open a paper")
    opened = PaperOpened(
        format=FORMAT,
        procedure=REVIEW.name,
        version=REVIEW.version,
        parent=revises.bond if revises else None,
        owner=who.name,
        question=question,
        mode=tree_of(mode, "mode").choice(get_args(Mode)),
        rubric=rubric,
        prompts=PROMPTS,
        words=words,
        earlier=tuple(revises.paper.open_points) if revises else (),
    )
    return PaperRun.begin(court, opened)


async def file_version(
    run: PaperRun, who: Identity, content: Draft | Manuscript, changelog: str, offline: bool
) -> None:
    changelog = changelog.strip() and sound_text(changelog, "changelog", 1, MAX_CHANGELOG)
    if isinstance(content, Manuscript):
        saved = DraftSaved(who.name, manuscript=content, changelog=changelog)
    else:
        title, abstract, body = (
            tree_of(getattr(content, name), name).text().replace("\r\n", "\n")
            for name in Draft.__struct_fields__
        )
        content = Draft(" ".join(title.split()), abstract, body)
        if fault := misfit(content):
            raise InputError(f"That is not a draft: {fault}.")
        saved = DraftSaved(who.name, draft=content, changelog=changelog)
    with refusals():  # Before the look-ups, which are slow.
        run.paper.admit_author(who.name)
    number = len(run.paper.versions) + 1
    read = as_manuscript(content)
    report = await check_paper(run.court, read, offline=offline)

    def file() -> None:
        if len(run.paper.versions) >= number:
            raise PaperError("conflict", f"Someone else saved version {number} first.")
        run.put(saved)
        run.put(ChecksRecorded.of(number, report, read if saved.draft else None))

    run.record(file)


def sound_text(text: str, name: str, least: int, most: int) -> str:
    """Return text that can be recorded, trimmed, or raise `InputError`."""
    if not least <= len(text.strip()) <= most:
        raise InputError(f"The {name} must have from {least} to {most:,} characters.")
    return tree_of(text, name).text()
