"""Publishing on P2PCLAW: a dry run, a person's approval of its exact text, and one send."""

from collections.abc import Mapping
from contextlib import suppress

from tribunal.actions.court import Court
from tribunal.actions.paper.access import Identity, PaperError
from tribunal.actions.paper.desk import Desk, Publishing
from tribunal.actions.paper.exam import Examinee, clearance
from tribunal.actions.paper.runs import PublicationRun
from tribunal.review.p2pclaw import Network, NetworkFailed, open_network
from tribunal.review.publication import (
    NotPosted,
    Posted,
    Sending,
    Submission,
)


async def preview_publish(
    court: Court, who: Identity, paper_id: str, *, author: str | None = None, offline: bool = False
) -> Publishing:
    """Show what would be sent. Only a list of recent papers is fetched, and not if `offline`."""
    desk = Desk(court, who, paper_id, author)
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
    desk = Desk(court, who, paper_id, author)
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
    desk = Desk(court, who, paper_id, None)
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
                token = await clearance(run, network, by, *answered)
                await _send(desk, run, network, who, token)
            await _confirm(desk.submission, run, network)
    except NetworkFailed as error:
        raise PaperError("upstream_failed", f"The paper was not published. {error}.") from None
    return desk.report(dry_run=False)


async def _send(
    desk: Desk, run: PublicationRun, network: Network, who: Identity, token: str
) -> None:
    run.record(lambda: run.put(Sending(who.name, desk.submission.fingerprint())))
    try:
        reference = await network.post(desk.submission, token)
    except NetworkFailed as error:
        detail = str(error)
        if error.certain:
            run.record(lambda: run.put(NotPosted(detail)))
            raise
        desk.warnings.append(f"{detail}.")
    else:
        _posted(run, reference)


async def _confirm(submission: Submission, run: PublicationRun, network: Network) -> None:
    """Find the paper if its id never came, and read it back."""
    if run.publication.reference is None:
        with suppress(NetworkFailed):
            if found := await network.find(submission):
                _posted(run, found)
    if (reference := run.publication.reference) and run.publication.status != "published":
        read = await network.read_back(reference, submission)
        run.record(lambda: None if run.sitting.machine.finished else run.put(read))


def _posted(run: PublicationRun, reference: str) -> None:
    run.record(lambda: None if run.publication.reference else run.put(Posted(reference)))
