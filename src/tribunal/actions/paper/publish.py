"""Publishing on P2PCLAW: a dry run, a person's approval of its exact text, and one send."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

import msgspec

from tribunal.actions.court import Court
from tribunal.actions.paper.access import Identity, PaperError, find_paper, require_owner
from tribunal.actions.paper.panel import paper_settings
from tribunal.actions.paper.papers import sound_text
from tribunal.actions.paper.runs import PaperRun, PublicationRun
from tribunal.errors import InputError
from tribunal.hearing.budget import Budget
from tribunal.hearing.events import FORMAT, ProviderCall
from tribunal.hearing.replies import closed, text
from tribunal.ledger.canonical import digest
from tribunal.ledger.quotes import folded
from tribunal.panel.choice import PanelChoice
from tribunal.panel.seat import Attempt, ModelSeat, Prompt, Question
from tribunal.review import p2pclaw
from tribunal.review.p2pclaw import Exam, Network, NetworkFailed, open_network
from tribunal.review.paper import SEAT
from tribunal.review.prompts import fenced
from tribunal.review.publication import (
    PUBLISH,
    Approved,
    Examined,
    NotPosted,
    Posted,
    PublicationOpened,
    Sending,
    Submission,
)
from tribunal.review.rubric import RESEARCHER
from tribunal.review.view import View
from tribunal.store.commit import Conflict

Examinee = Callable[[Exam], Awaitable[tuple[str, Mapping[str, str]]]]
"""Sits the network's exam. Returns who answered, and the answers by question id."""


class Publishing(View, frozen=True, kw_only=True):
    """Where a publish stands, with exactly what is, or would be, sent."""

    id: str
    dry_run: bool
    status: str
    published: bool
    verified: bool
    ref: str | None
    run: str | None
    approved_by: str | None
    server: str
    agent_id: str
    author: str
    title: str
    content: str
    fingerprint: str
    refusals: list[str]
    """Why the network would refuse it. While there is one, nothing is sent."""
    warnings: list[str]
    exam: Exam | None = None
    """Answer these, and send again."""


async def preview_publish(
    court: Court, who: Identity, paper_id: str, *, author: str | None = None, offline: bool = False
) -> Publishing:
    """Show what would be sent. Only a list of recent papers is fetched, and not if `offline`."""
    desk = _Desk(court, who, paper_id, author)
    if offline:
        desk.warnings.append("The network was not asked whether it has this title already.")
    elif not desk.sent:
        async with open_network(desk.submission.server) as network:
            await desk.look_for_rivals(network)
    return desk.report(dry_run=True)


def approve_publish(
    court: Court,
    who: Identity,
    paper_id: str,
    fingerprint: str,
    *,
    author: str | None = None,
    again: bool = False,
) -> Publishing:
    """Record that a person approves the text with this fingerprint, as a dry run showed it."""
    desk = _Desk(court, who, paper_id, author)
    if not who.person:
        raise PaperError("unauthorized", "Only a person can approve a publish.")
    if fingerprint != desk.submission.fingerprint():
        raise PaperError("conflict", "That is not what would be sent. Look at the dry run again.")
    if desk.sent and not again:
        raise PaperError("invalid_state", "The paper has already been sent.")
    desk.approve(again)
    return desk.report(dry_run=True)


async def publish_paper(
    court: Court,
    who: Identity,
    paper_id: str,
    *,
    examinee: Examinee | None = None,
    answered: tuple[str, Mapping[str, str]] | None = None,
) -> Publishing:
    """Send the approved text, once. Called again, it only looks for what was sent.

    The network first sets an exam. Without an `examinee`, the result carries it, and the next call
    brings its session and the answers as `answered`.
    """
    desk = _Desk(court, who, paper_id, None)
    run = desk.run
    if run is None or run.publication.cancelled or not desk.approved_by:
        raise PaperError(
            "unauthorized",
            "No person has approved this exact text for this server. "
            f"One can, with `tribunal paper approve {desk.paper.id}`.",
        )
    try:
        async with open_network(desk.submission.server) as network:
            if not desk.sent:
                await desk.look_for_rivals(network)
                if desk.refusals:
                    raise PaperError(
                        "invalid_state", f"Nothing was sent. {' '.join(desk.refusals)}"
                    )
                by = who.name
                if answered is None:
                    exam = await network.present(desk.submission, desk.paper.paper.opened.question)
                    if examinee is None:
                        return desk.report(dry_run=False, exam=exam)
                    by, answers = await examinee(exam)
                    answered = exam.session, answers
                await desk.send(run, network, await _clearance(run, network, by, *answered))
            await desk.confirm(run, network)
    except NetworkFailed as error:
        raise PaperError("upstream_failed", f"The paper was not published. {error}.") from None
    return desk.report(dry_run=False)


def model_examinee(court: Court, choice: PanelChoice, budget: Budget | None = None) -> Examinee:
    """Have a panel's researcher sit the exam, within the budget."""

    async def sit(exam: Exam) -> tuple[str, Mapping[str, str]]:
        from tribunal.panel.seating import open_panel

        keys = {f"answer{number}": id for number, id in enumerate(exam.questions, 1)}
        asked = "\n\n".join(f"{key}: {exam.questions[id]}" for key, id in keys.items())
        prompt = Prompt(
            "A research network examines you before it takes a paper. Answer truthfully.",
            fenced("questions", asked),
            "Reply with one JSON object that has your answer under each question's key.",
        )
        question = Question("exam", prompt, lambda: closed(**dict.fromkeys(keys, text(900))))
        async with open_panel(choice, [RESEARCHER], court.settings, court.gate) as panel:
            seat = panel.seats[RESEARCHER]
            attempt = await _ask(seat, question, budget or Budget())
        with suppress(msgspec.ValidationError, KeyError):
            reply = msgspec.convert(attempt.reply, dict[str, str | int])
            return seat.model, {id: str(reply[key]) for key, id in keys.items()}
        why = attempt.failure.detail if attempt.failure else "its reply could not be read"
        raise PaperError("upstream_failed", f"Nothing was sent. The model sat no exam: {why}")

    return sit


async def _ask(seat: ModelSeat, question: Question, budget: Budget) -> Attempt:
    failures = 0
    while budget.admit():
        attempt = await seat.ask(question, failures)
        call = ProviderCall(
            RESEARCHER,
            question.name,
            failures + 1,
            question.prompt.digest(),
            seat.model,
            tokens_in=attempt.tokens_in,
            tokens_out=attempt.tokens_out,
            cost_usd=attempt.cost_usd,
            failure=attempt.failure,
        )
        budget.charge(call, by_model=True)
        if attempt.retry_in_ms is None:
            return attempt
        failures += 1
        if not budget.exhausted():
            await asyncio.sleep(attempt.retry_in_ms / 1000)
    raise PaperError("invalid_state", f"Nothing was sent, since {budget.exhausted()}.")


async def _clearance(
    run: PublicationRun, network: Network, by: str, session: str, given: Mapping[str, str]
) -> str:
    """Hand in the answers. The token is a key, so it is not recorded."""
    if len(given) > 100:
        raise InputError("An exam has at most 100 answers.")
    answers = {id: sound_text(answer, f"answer to {id}", 1, 10_000) for id, answer in given.items()}
    token, result = await network.respond(session, answers)
    run.record(lambda: run.put(Examined(by, tuple(answers.items()), token is not None, result)))
    if token is None:
        raise NetworkFailed(f"The clearance exam was failed: {result}. It can be taken again")
    return token


class _Desk:
    """An accepted paper, what would be sent for it, and how far that has gone."""

    def __init__(self, court: Court, who: Identity, paper_id: str, author: str | None) -> None:
        self._court, self._who = court, who
        self.paper = PaperRun.find(court, who, paper_id)
        require_owner(who, "publish")
        if (stage := self.paper.paper.stage) != "accepted":
            fault = f"Only an accepted paper can be published, and the status of this is {stage}."
            raise PaperError("invalid_state", fault)
        self._row = find_paper(court, who, self.paper.id)
        self.run = PublicationRun.of(court, self._row)
        approval = self.run.publication.approval if self.run else None
        if approval and self.sent:
            self.submission = approval.submission
        else:
            self.submission = self._submission(
                author or (approval.submission.author if approval else None)
            )
        self.refusals = list(p2pclaw.refusals(self.submission))
        self.warnings: list[str] = []

    @property
    def sent(self) -> bool:
        return bool(self.run and self.run.publication.sent)

    @property
    def approved_by(self) -> str | None:
        state = self.run and self.run.publication
        if state and state.approval and (state.sent or not state.cancelled):
            return state.approval.by if state.approval.submission == self.submission else None
        return None

    def approve(self, again: bool) -> None:
        approval, run = Approved(self._who.name, self.submission, again), self.run
        if run and (run.publication.reference or not run.publication.cancelled):
            return run.record(lambda: run.put(approval))
        opened = PublicationOpened(
            format=FORMAT,
            procedure=PUBLISH.name,
            version=PUBLISH.version,
            parent=self.paper.bond,
            text_hash=digest(self.submission.text.encode()),
        )
        self.run = PublicationRun.begin(self._court, self._row, opened)
        self.run.put(approval)
        try:
            self.run.sitting.save()
        except Conflict:
            raise PaperError("conflict", "Someone else approved it at the same moment.") from None

    async def look_for_rivals(self, network: Network) -> None:
        try:
            rivals = await network.rivals(self.submission.title)
        except NetworkFailed as error:
            self.warnings.append(f"Titles on the network were not compared. {error}.")
            return
        for rival in rivals:
            if folded(rival.title) == folded(self.submission.title):
                self.refusals.append(f"The network already has this title, as {rival.id}.")
            else:
                self.warnings.append(f"It may be refused as too like {rival.id}, {rival.title!r}.")

    async def send(self, run: PublicationRun, network: Network, clearance: str) -> None:
        run.record(lambda: run.put(Sending(self._who.name, self.submission.fingerprint())))
        try:
            reference = await network.post(self.submission, clearance)
        except NetworkFailed as error:
            detail = str(error)
            if error.certain:
                run.record(lambda: run.put(NotPosted(detail)))
                raise
            self.warnings.append(f"{detail}.")
        else:
            _posted(run, reference)

    async def confirm(self, run: PublicationRun, network: Network) -> None:
        """Find the paper if its id never came, and read it back."""
        if run.publication.reference is None:
            with suppress(NetworkFailed):
                if found := await network.find(self.submission):
                    _posted(run, found)
        if (reference := run.publication.reference) and run.publication.status != "published":
            read = await network.read_back(reference, self.submission)
            run.record(lambda: None if run.sitting.machine.finished else run.put(read))

    def report(self, *, dry_run: bool, exam: Exam | None = None) -> Publishing:
        state, submission = self.run and self.run.publication, self.submission
        read = state and state.read_back
        if state and state.sent and not state.reference:
            self.warnings.append(
                "The paper was sent, and no answer said whether it arrived. It will not be sent "
                "again: publishing now only looks for it. A person who is sure that it did not "
                "arrive can run `tribunal paper approve --again`."
            )
        elif read and not read.served:
            self.warnings.append("The network does not serve it yet. Publish again to look again.")
        elif read and not read.intact:
            self.warnings.append("The text that the network serves is not the text that was sent.")
        return Publishing(
            id=self.paper.id,
            dry_run=dry_run,
            status=state.status if state else "accepted",
            published=bool(state and state.reference),
            verified=bool(read and read.served and read.intact),
            ref=state.reference if state else None,
            run=self.run.id if self.run else None,
            approved_by=self.approved_by,
            server=submission.server,
            agent_id=submission.agent_id,
            author=submission.author,
            title=submission.title,
            content=submission.content,
            fingerprint=submission.fingerprint(),
            refusals=self.refusals,
            warnings=self.warnings,
            exam=exam,
        )

    def _submission(self, author: str | None) -> Submission:
        view = self.paper.view(self._who)
        version = view.versions[-1]
        models = sum(review.model is not None for review in version.reviews)
        drafted = " A model drafted it." if version.author.startswith(SEAT) else ""
        footer = (
            f"---\n\nAccepted by Tribunal in round {version.number}, under the {view.rubric.name} "
            f"rubric, on {len(version.reviews)} reviews, {models} of them by model seats.{drafted} "
            f"{version.tally and version.tally.reason} Record: {view.id}, head {view.head}."
        )
        ours = f"{view.owner}\0{self._court.settings.home}".encode(errors="replace")
        return Submission(
            server=p2pclaw.address_of(self._court.settings),
            agent_id=paper_settings(self._court).agent_id or f"tribunal-{digest(ours)[:12]}",
            author=Identity(author or view.owner).name,
            title=version.title,
            text=version.text,
            footer=footer,
        )


def _posted(run: PublicationRun, reference: str) -> None:
    run.record(lambda: None if run.publication.reference else run.put(Posted(reference)))
