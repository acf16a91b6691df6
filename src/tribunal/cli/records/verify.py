"""`tribunal verify`."""

import os
import sys
from collections.abc import Sequence

import click

from tribunal.actions.action import OVERSEERS
from tribunal.actions.records.verify import Decided, Report, Substance
from tribunal.actions.records.verify import verify as verify_record
from tribunal.cli.context import open_installation
from tribunal.cli.output import STATUS_COLOURS, field, json_option, print_json, say, tally
from tribunal.cli.records.trust_options import trust_options
from tribunal.errors import InputError
from tribunal.ledger.trust import Trust

_ANSWERS = {True: "yes", False: "no", None: "not settled"}


@click.command()
@click.argument(
    "targets", metavar="FILE_OR_RUN...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option(
    "--head", metavar="HASH", help="A head that was published. The record must end there."
)
@trust_options
@json_option
def verify(targets: tuple[str, ...], head: str | None, trust: Trust, as_json: bool) -> None:
    """Check a record's chain and seals, and recount every election. Exits 1 if any check fails.

    Given several records, or a folder of them, it uses every core and lists those that fail.
    Given a period's package, it also checks that no hearing was left out.
    """
    if len(targets) > 1 or os.path.isdir(targets[0]):
        if head is not None:
            raise InputError("A head belongs to one record. Give one record, or leave out --head.")
        ok = _many(targets, trust, as_json)
    else:
        ok = _one(targets[0], head, trust, as_json)
    sys.exit(0 if ok else 1)


def _one(target: str, head: str | None, trust: Trust, as_json: bool) -> bool:
    report = verify_record(open_installation(OVERSEERS), target, head, trust, every_core=True)
    if as_json:
        print_json(report)
    else:
        print_findings(report)
        if report.ok:  # After a failure, a good score would read like a pass.
            _print_decision(report.decision)
            print_scorecard(report)
            _print_limits(report.limits)
    return report.ok


def _many(targets: Sequence[str], trust: Trust, as_json: bool) -> bool:
    from tribunal.actions.records.verify.many import verify_many

    survey = verify_many(open_installation(OVERSEERS), targets, trust)
    if as_json:
        print_json(survey)
        return survey.ok
    for record in survey.records:
        if not record.ok:
            field("FAILED", f"{record.target}: {record.problems[0]}", "red")
    say(f"Verified: {survey.verified:,} of {len(survey.records):,} records", bold=True)
    _print_limits(survey.limits)
    return survey.ok


def _print_decision(it: Decided | None) -> None:
    if it:
        standing = f"signed by {it.signed_by}" if it.signed_by else it.status.replace("_", " ")
        outcome = it.outcome or "no outcome"
        say("  " + _one_line(f"Case {it.case}, under {it.pack}: {outcome} ({standing})"))


def _one_line(text: str) -> str:
    """Keep a record's own words from posing as a line of ours."""
    return " ".join(text.split())


def _print_limits(limits: Sequence[str]) -> None:
    say()
    for limit in limits:
        field("Limit", limit)


def print_findings(report: Report, *, only_failed: bool = False) -> None:
    failed = [finding.check for finding in report.findings if finding.status == "failed"]
    verdict = "Verified" if report.ok else "Unfinished" if failed == ["ending"] else "FAILED"
    say(_one_line(f"{verdict}: {report.run or 'this record'}, {report.events} events"), bold=True)
    if report.ok and not (report.attested or only_failed):
        say("It is intact, but its source is unproven.", bold=True)
    for finding in report.findings:
        if finding.status == "failed" or not only_failed:
            label = f"  {finding.check:<10}{finding.status.replace('_', ' '):<12}"
            field(label, finding.detail, STATUS_COLOURS[finding.status])
    if report.head and not only_failed:
        say(f"  The head is {_one_line(report.head)}")


def print_total(report: Report) -> None:
    if (card := report.audit) and (alone := report.baseline):
        of = " of the items that apply" * (card.out_of < alone.out_of)
        total = f"Auditability {card.total}/{card.out_of}{of}."
        say()
        say(f"{total} One model's plain answer scores {alone.total}.", bold=True)


def print_scorecard(report: Report) -> None:
    if (card := report.audit) is None:
        return
    print_total(report)
    spared: dict[str, list[str]] = {}
    for item in card.items:
        if item.applies:
            label = f"  {item.id:<4}{'yes' if item.passed else 'no':<4}"
            field(label, f"{item.label}: {item.evidence}", "green" if item.passed else "red")
        else:
            spared.setdefault(item.evidence, []).append(item.id)
    for why, ids in spared.items():
        field(f"  {'n/a':<8}", f"{', '.join(ids)}: {why}")
    if report.substance:
        _print_substance(report.substance)


def _print_substance(it: Substance) -> None:
    say()
    say("What the scorecard cannot show", bold=True)
    field("  grounded", f"{_ANSWERS[it.grounded]}: {it.grounding}")
    field("  recounts", _ANSWERS[it.recounts])
    if it.panel_sat:
        field("  first", tally(it.first_tally))
        field("  final", tally(it.final_tally))
    field("  models", f"{it.distinct_models} distinct ({it.panel})")
