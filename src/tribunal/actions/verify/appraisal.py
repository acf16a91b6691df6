"""A hearing's scorecard, and what the scorecard cannot show. Neither is a check."""

from tribunal.actions.verify.report import Report, Substance
from tribunal.decide.account import account_of
from tribunal.decide.transcript import grounding, transcript_of
from tribunal.hearing.events import Entry
from tribunal.ledger.scorecard import score


def appraise(report: Report, entries: list[Entry]) -> None:
    """Add both to the report on a hearing."""
    account = account_of(entries)
    recounts = all(finding.status != "failed" for finding in report.findings[:3])
    grounded = (
        grounding(entries[0].payload, account) if recounts else (None, "the record does not verify")
    )
    span = account.spans[0] if account.spans else None
    tallies = (span.first_tally, span.final_tally) if span else ({}, {})
    report.audit = score(transcript_of(entries, verified=recounts))
    report.substance = Substance(*grounded, recounts, *tallies, len(account.models), account.panel)
