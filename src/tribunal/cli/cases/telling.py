"""Printing the account of a hearing."""

import sys
from collections.abc import Iterator, Mapping

import msgspec

from tribunal.actions.cases.standing import CaseSummary
from tribunal.cli.output import field, next_steps, print_json, say, table, tally
from tribunal.decide.account import Account, SpanAccount
from tribunal.decide.worksheet import listed
from tribunal.hearing.budget import Usage
from tribunal.intake.names import counted

_TO_RESUME = {
    "hold": ", after any `tribunal intervene`",
    "seats_unavailable": ", with any of --model, --timeout and --max-output-tokens",
}
_STATUS = {
    "awaiting_signoff": "not final until a person signs it",
    "referred": "a person must decide",
}


def cost(usage: Usage) -> str:
    if usage.unpriced:
        return f"${usage.cost_usd:.4f} and more" if usage.cost_usd else "price not known"
    return f"${usage.cost_usd:.4f}"


def spending(usage: Usage) -> str:
    failed = f" ({usage.failed} failed)" if usage.failed else ""
    tokens = f"{usage.tokens_in:,} tokens in, {usage.tokens_out:,} out"
    return f"{usage.calls:,} calls{failed}, {tokens}, {cost(usage)}"


def conclude(
    account: Account, as_json: bool, changes: list[str] | None = None, *, in_full: bool = False
) -> None:
    """Print how a hearing came out. One that stopped short, unless it was told to, exits 1."""
    if as_json:
        print_json(msgspec.to_builtins(account) | ({"changes": changes} if changes else {}))
    else:
        say(err=True)
        tell(account, changes or [], in_full=in_full)
    held = account.paused and account.paused.cause == "hold"
    if account.outcome is None and not held:
        sys.exit(1)


def tell(
    account: Account, changes: list[str], *, settled: bool = False, in_full: bool = True
) -> None:
    """Print the decision, its reasons and what to do next, and `in_full` how the seats voted.

    `settled` says that a person or an appeal has since taken the place of this result.
    """
    _result(account, settled)
    if in_full:
        _votes(account)
    for said in account.interventions:
        word = said.word
        field(word.act.title(), f"{word.actor}: {word.text} ({said.detail})", "magenta")
    for change in changes:
        field("Changed", change)
    if account.appeal_of:
        field("Appeal of", account.appeal_of)
    if account.continues:
        field("Continues", account.continues)
    if rerolled := [
        it for it in account.earlier if it not in (account.appeal_of, account.continues)
    ]:
        field("Earlier", f"This case had been heard before: {', '.join(rerolled)}", "yellow")
    field("Panel", account.panel if in_full else f"{account.panel}{_in_short(account)}")
    if account.models or account.usage.failed:
        field("Cost", spending(account.usage))
    field("Run", account.run)
    field("Head", account.head)
    if not settled:
        next_steps(*_next_steps(account, in_full))


def _result(account: Account, settled: bool) -> None:
    if account.cancelled:
        by = account.cancelled
        field("Cancelled", f"by {by.actor}: {by.reason} There is no decision.", "red")
    elif account.outcome is None:
        why = account.paused.detail if account.paused else "It is running, or was cut off."
        field(account.status.title(), why, "yellow")
    else:
        notes = [_STATUS.get(account.status, "final"), account.signoff]
        if settled:
            notes = [f"as {'the panel' if account.spans else 'code'} left it"]
        if account.draft not in (None, account.outcome):
            notes.append(f"The draft said {account.draft}.")
        field(
            "Outcome",
            f"{account.outcome}: {notes[0]}. {' '.join(filter(None, notes[1:]))}",
            "green",
        )
        tell_results(account.results)
        if not settled:
            field("Reasons", account.reasons)
        for name, it in account.facts.items():
            if it.source != "filed" or it.places or it.dissent:
                others = counted(len(it.dissent), "other reading") if it.dissent else ""
                field(
                    "Fact", f"{name} {it.value:.80}: {'; '.join(filter(None, [it.said, others]))}"
                )


def standing_words(it: CaseSummary) -> str:
    """Say what stands for a case, and what is pending."""
    if it.status != "decided":
        waits = _STATUS.get(it.status)
        return f"No decision stands. {it.run_id} is {it.status}{f': {waits}' * bool(waits)}."
    decided = f"{it.outcome}, {'signed' if it.signed else 'decided'} in {it.run_id}."
    pending = f" It stands while {it.pending_id} is {it.pending_status}." * bool(it.pending_id)
    return decided + pending


def tell_results(results: Mapping[str, str | None]) -> None:
    if given := [f"{name} = {value}" for name, value in results.items() if value is not None]:
        field("Results", ", ".join(given), "green")


def _votes(account: Account) -> None:
    if account.spans and account.verdict:
        field("Opinion", f"The panel wrote: {account.verdict}")
    for span in account.spans[:1] + [it for it in account.spans[1:] if it.winner is None]:
        if span.rule:
            field("Rule", f"{span.rule}: {span.reason}")
            field("Tally", f"first {tally(span.first_tally)}; final {tally(span.final_tally)}")
    for span in account.spans:
        tell_losses(span)


def _in_short(account: Account) -> str:
    """Say how the outcome's election went, and how much disagreement the record keeps."""
    if not (elected := [it for it in account.spans if it.rule]):
        return ""
    kept = {
        "struck ballot": sum(len(it.struck) for it in elected),
        "vetoed candidate": sum(len(it.vetoes) for it in elected),
        "dissent": sum(len(it.dissent) for it in elected),
    }
    losses = listed([counted(count, name) for name, count in kept.items() if count])
    last = next((it for it in elected if it.winner is None), elected[0])
    return f".\n{last.reason}" + f" The record keeps {losses}." * bool(losses)


def tell_losses(span: SpanAccount) -> None:
    candidates = {candidate.key: candidate for candidate in span.candidates}
    struck: dict[str, list[str]] = {}
    for it in span.struck:
        why = "; ".join(fault.detail for fault in it.faults)
        struck.setdefault(f"for {it.outcome}: {why}", []).append(it.seat_id)
    for why, seats in struck.items():
        field("Struck", f"{', '.join(dict.fromkeys(seats))}, {why}", "red")
    vetoed: dict[tuple[str, str], list[str]] = {}
    for veto in span.vetoes:
        named = f"{veto.key} ({candidates[veto.key].outcome})"
        vetoed.setdefault((veto.by or "the safety seat", veto.reason), []).append(named)
    for (by, reason), keys in vetoed.items():
        field("Vetoed", f"{', '.join(keys)} by {by}: {reason}", "red")
    for flag in candidates[span.winner].flags if span.winner else ():
        field("Flagged", flag, "yellow")
    for seat, text in dict.fromkeys((it.seat_id, it.text) for it in span.dissent):
        field("Dissent", f"{seat}: {text}", "yellow")


def _next_steps(account: Account, in_full: bool) -> Iterator[str]:
    run = account.run
    if account.questions and not account.interventions:
        if account.questions[1:]:
            yield f"tribunal confirm {run} --by NAME  # asks for each fact in turn"
        else:
            yield f"tribunal confirm {run} --fact {account.questions[0]}=VALUE --by NAME"
    if account.status in _STATUS and account.signable:
        yield f"tribunal sign {run} --outcome OUTCOME --by NAME --role ROLE --reason TEXT"
    elif account.status in ("paused", "running"):
        held = account.paused and account.paused.cause == "hold"
        for it in account.spans[-1].candidates if held else ():
            field(f"  {it.key}", f"{it.outcome}. {it.text}")
        how = _TO_RESUME.get(account.paused.cause, "") if account.paused else ""
        yield f"tribunal resume {run}{how}"
    elif account.status == "decided" and account.has_letter:
        yield f"tribunal export {run} --format notice  # the letter"
    if not in_full:
        more = " and every ballot" * bool(account.spans)
        yield f"tribunal show {run}  # the working{more}"


def section(title: str, rows: Mapping[str, str]) -> None:
    """Print named texts under a title, unless there are none."""
    if rows:
        say()
        say(title, bold=True)
    for label, text in rows.items():
        field(f"  {label:<{max(map(len, rows)) + 1}}", text)


def tell_spans(account: Account) -> None:
    """Print each election in full, and what each seat cost."""
    for number, span in enumerate(account.spans, 1):
        say()
        say(f"Span {number}, {span.slot}: {span.rule or 'not settled'}. {span.reason}", bold=True)
        for it in span.candidates:
            won = it.key == span.winner
            by = ", ".join(it.backers) or "offered by the clerk"
            field(
                f"  {it.key}{' won' * won}",
                f"{it.outcome} ({by}) {it.text}",
                "green" if won else None,
            )
        moves = (f"{v.seat_id} {v.first or 'absent'} > {v.final or 'none'}" for v in span.votes)
        if span.votes:
            field("  votes", ", ".join(moves))
    if account.models:
        say()
        seats = sorted(account.usage_by_seat.items())
        rows = [(s, u.calls, u.failed, u.tokens_in, u.tokens_out, cost(u)) for s, u in seats]
        table(("seat", "calls", "failed", "tokens in", "tokens out", "cost"), rows)
