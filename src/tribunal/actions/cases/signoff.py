"""Signing the outcome of a case that waits for a person."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, field

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import PEOPLE, Name, Words, action, respelt
from tribunal.actions.cases.history import check_waiting, history, record_beside, spoken
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import AboutRun, visible_run
from tribunal.actions.records.results import Results, results_in
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.actions.records.summaries import RunSummary, summary_of
from tribunal.advice import at_fault, hint
from tribunal.decide.decided import decided_on
from tribunal.decide.signature import barred, departure_of, opinion_to_adopt, results_to_sign
from tribunal.decide.signoff import SIGNOFF, Signed
from tribunal.decide.worksheet import Worksheet
from tribunal.errors import Forbidden, WrongState
from tribunal.intake.tree import tree_of
from tribunal.store.commit import Conflict
from tribunal.store.runs import Run


class Sign(AboutRun, frozen=True):
    outcome: Name
    reason: Words
    grounds: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    results: Annotated[dict[str, Any], Meta(description="Any that you set.")] = field(
        default_factory=dict
    )


class SignedRun(RunSummary, frozen=True):
    """A sign-off, with the results of its outcome."""

    results: Results


@action("POST /api/runs/{runId}/sign", PEOPLE)
def sign_off(
    installation: Installation, caller: Caller, request: Sign, *, adopt: bool = False
) -> SignedRun:
    """Record your decision on a case that waits for one. It need not be the panel's."""
    signed = sign(
        installation,
        visible_run(installation, caller, request.run_id).id,
        actor=caller.name,
        role=caller.capacity,
        vouched=caller.digest is not None,
        outcome=request.outcome,
        reason=request.reason,
        grounds=request.grounds,
        adopt=adopt,
        results=request.results,
    )
    return respelt(
        SignedRun,
        summary_of(installation.database, signed),
        results=results_in(installation.database, signed),
    )


def sign(
    installation: Installation,
    name: str,
    *,
    actor: str,
    role: str,
    outcome: str,
    reason: str,
    grounds: Sequence[str] = (),
    vouched: bool = False,
    adopt: bool = False,
    results: Mapping[str, object] = {},
) -> Run:
    """Record a person's decision. It may differ from the panel's, and from the pack's rules.

    To `adopt` the panel's opinion is to add it to the reason, as the signer's own words.
    A role that a credential has `vouched` for must be one that the pack accepts.
    """
    run = find_hearing(installation, name)
    writer = open_writer(installation, run)
    past = history(installation, run.id)
    account, pack = past.account, past.started.pack
    check_waiting(past)
    if not account.signable:
        fix = hint("Check them with {}.", f"confirm {run.id}", "confirm_facts", "Check them first.")
        raise WrongState(f"Its letter states facts, for which no signature can stand in.{fix}")
    final = {it.id: it for it in pack.outcomes if it.effect != "referral"}
    with at_fault("outcome"):
        chosen = final[tree_of(outcome, "the outcome").choice(final)]
    if vouched and (why := barred(chosen, role)):
        raise Forbidden(f"{why} An operator sets it, on your token or your group.", field="outcome")
    own = [ground.id for ground in pack.grounds if ground.outcome == chosen.id]
    named = tuple(dict.fromkeys(tree_of(it, "the ground").choice(own) for it in grounds))
    named = named or (account.grounds if chosen.id == account.outcome else ())
    sheet = decided_on(Worksheet(pack, past.started.case), chosen.id, actor)
    reason = spoken("reason", reason)
    departure = departure_of(sheet, chosen, named, reason, actor)
    awarded = results_to_sign(sheet, chosen, tree_of(results, "results"), reason, actor)
    if awarded.changed:
        departure = "; ".join(
            filter(None, [departure, f"it sets the {sheet.labels(awarded.changed)}"])
        )
    if adopt:
        reason = spoken("reason", f"{reason} {opinion_to_adopt(sheet, account, chosen)}")
    try:
        return record_beside(
            installation,
            run,
            writer,
            SIGNOFF,
            Signed,
            actor=spoken("by", actor),
            role=spoken("role", role),
            role_required=chosen.signoff,
            outcome=chosen.id,
            sentence=awarded.sheet.fill(pack.signed_sentence(chosen)),
            reason=reason,
            panel_outcome=account.outcome,
            grounds=named,
            departure=departure,
            results=awarded.results,
            changed=awarded.changed,
            held_back=run.status == "decided",
        )
    except Conflict:
        raise WrongState(f"Someone else has just signed {run.id}, or had it heard again.") from None
