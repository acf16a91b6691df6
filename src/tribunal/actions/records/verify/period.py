"""Verifying a period's package. Each check is a finding of its own.

1. package: the manifest is signed by the log's key, and lists exactly these files.
2. signature: a key that the caller trusts signed the manifest and the checkpoint.
3. log, beginning, end and complete: nothing is left out. See `stretch`.
4. records: each verifies as a bundle does.
5. figures, groups and report: each file is made again from the records, and is the same.
   Deadlines, and groups whose facts are withheld, rest on the exporter's word, and say so.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import Struct

from tribunal.actions.cores import in_order
from tribunal.actions.records.period import package as names
from tribunal.actions.records.period.cases import Opened, Recorded, cases_in
from tribunal.actions.records.period.figures import GROUPS, REPORT, Figures, Groups, report_edition
from tribunal.actions.records.period.package import Hearing, Manifest, Package, open_package, parsed
from tribunal.actions.records.procedures import find_procedure
from tribunal.actions.records.verify.one import read_run
from tribunal.actions.records.verify.report import Report, limits_of
from tribunal.actions.records.verify.stretch import MOST_PROBLEMS, Claim, Stretch
from tribunal.advice import worded
from tribunal.hearing.steps import Refused
from tribunal.hearing.verify import verify_ledger
from tribunal.intake.names import counted, shown
from tribunal.ledger.bundle import read_bundle
from tribunal.ledger.canonical import digest
from tribunal.ledger.chain import check_chain
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.file import Malformed
from tribunal.ledger.findings import Finding, Problem, judged, not_checked
from tribunal.ledger.note import BadSignature, Note, VerifierKey
from tribunal.ledger.trust import Trust
from tribunal.release import maker

LIMITS = (
    "Times are the installation's own. An anchor shows only that a run existed by some time. A run "
    "whose clock was wrong by more than ten minutes can fall outside the bounds.",
    "It cannot show a decision that was never logged, or that is in another log. Compare its "
    "checkpoint with one that reached you by another route.",
    "No record says which hearings with one id are separate cases, or which decisions are in "
    "doubt, or holds protected facts that were added later. Those are taken as given, and a "
    "case's runs from before the stretch may be missing.",
)
_OWN = {names.CHECKPOINT, names.LOG, names.NEIGHBOURS}


class _Line(Struct):
    """What one line of records came to."""

    place: str
    claims: list[Claim] = []
    cases: list[Recorded] = []
    fault: str | None = None
    checks: list[tuple[str, str]] = []
    """Each of its hearings' findings, as a check and its status."""
    events: int = 0
    added: bool = False


def verify_period(path: Path, trust: Trust, *, jobs: int = 1) -> Report:
    """Check a package, with its records shared out among so many processes."""
    report = Report(findings=[])
    try:
        with ExitStack() as stack:
            _examine(stack, path, trust, jobs, report)
    except (Malformed, BadSignature) as error:
        report.findings[:1] = [_failed("package", "bad_package", str(error))]
    report.problems = [problem for finding in report.findings for problem in finding.problems]
    report.ok = not report.problems
    report.limits += [*LIMITS, *limits_of(attested=report.attested)]
    return report


def _examine(stack: ExitStack, path: Path, trust: Trust, jobs: int, report: Report) -> None:
    package, findings = stack.enter_context(open_package(path)), report.findings
    manifest, signed = headings(package)
    report.run = f"the period {manifest.period}"
    findings += check_package(package, manifest, signed, trust)
    stretch = stack.enter_context(closing(Stretch(manifest)))
    findings.append(stretch.read(package.lines(names.LOG), signed.tree))
    if findings[-1].problems:
        return
    for neighbour in package.lines(names.NEIGHBOURS):
        stretch.take(_dated(neighbour))
    figures = Figures(stack, manifest.period, manifest.exported_at)
    parts = sorted(it for it in manifest.files if it.startswith(names.RECORDS))
    # The stretch ties each record to the trusted key, so that is asked for only once.
    check = partial(_check_part, path, manifest.openings, str(signed), replace(trust, keys=()))
    checked = stack.enter_context(closing(in_order(check, parts, jobs)))
    problems, seen, runs, added = list[Problem](), Counter[tuple[str, str]](), 0, 0
    for line in (it for part in checked for it in part):
        for claim in line.claims:
            stretch.take(claim)
        with _working_out(line.place):
            for case in line.cases:
                figures.add(case, line.place)
        if line.fault and len(problems) < MOST_PROBLEMS:
            problems.append(Problem(None, None, "bad_record", f"{line.place}: {line.fault}"))
        seen.update(line.checks)
        report.events += line.events
        runs, added = runs + len(line.claims), added + line.added
    findings += stretch.findings()
    findings.append(judged("records", problems, f"those of {counted(runs, 'run')} verify"))
    findings += _partly(seen)
    with _working_out(GROUPS):
        findings += _check_figures(package, manifest, figures, {*parts, *_OWN}, added)
    if manifest.after is None:
        report.limits.append("No later run bounds the period, so its last hearings may be missing.")
    if stretch.erased:
        erased = f"Runs between the bounds that were erased: {stretch.erased:,}."
        report.limits.append(f"{erased} No figure counts them, and nothing shows their outcomes.")


def _dated(neighbour: bytes) -> Claim:
    events, problems = check_chain([neighbour])
    if problems:
        raise Malformed(f"an event in {names.NEIGHBOURS} is damaged: {problems[0].detail}")
    return Claim(events[0].run_id, events[0].hash, events[0].ts)


@contextmanager
def _working_out(source: str) -> Iterator[None]:
    """Around work on what no record vouches for, which may be anything."""
    try:
        yield
    except Malformed:
        raise
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Malformed(f"no figures can be worked out from {source}: {error!r}") from None


def headings(package: Package) -> tuple[Manifest, Checkpoint]:
    manifest = parsed(package.read(names.MANIFEST), Manifest, names.MANIFEST)
    return manifest, Checkpoint.parse(package.text(names.CHECKPOINT))


def check_package(
    package: Package, manifest: Manifest, signed: Checkpoint, trust: Trust
) -> list[Finding]:
    key, note = VerifierKey.parse(manifest.key), Note.parse(package.text(names.SIGNATURE))
    if note.text != names.statement(package.read(names.MANIFEST)) or not note.signature_by(key):
        raise BadSignature(f"{names.MANIFEST} is not the one that was signed")
    if not signed.signer_among([key]):
        raise BadSignature("the checkpoint is not signed by the key that the manifest names")
    if manifest.until < manifest.since:
        raise Malformed("its period ends before it begins")
    if more := package.names - {*manifest.files, names.MANIFEST, names.SIGNATURE}:
        raise Malformed(f"the manifest does not list {shown(min(more))}")
    for name, listed in manifest.files.items():
        if package.digest(name) != listed:
            raise Malformed(f"{shown(name)} has been changed since the manifest was signed")
    whole = judged("package", [], f"its {len(manifest.files):,} files are those of its manifest")
    if key in trust.keys:
        return [whole, judged("signature", [], f"{key.label} signed its manifest and its log")]
    said = f"it is signed by {key}"
    if trust.keys:
        return [whole, _failed("signature", "untrusted_key", f"{said}, which you did not name")]
    fix = "get the key from its owner and " + worded("give it", command="pass it with --key")
    return [whole, not_checked("signature", f"{said}, but that earns no trust here; {fix}")]


def _check_part(path: Path, openings: bool, signed: str, trust: Trust, name: str) -> list[_Line]:
    found: list[_Line] = []
    with open_package(path) as package:
        for number, data in enumerate(package.lines(name), 1):
            if number > names.MOST_LINES:
                raise Malformed(f"{name} has more than {names.MOST_LINES:,} lines")
            found.append(check_line(f"{name}:{number}", data, openings, signed, trust))
    return found


def check_line(place: str, data: bytes, openings: bool, signed: str, trust: Trust) -> _Line:
    line = _Line(place)
    try:
        given = parsed(data, list[Hearing], "the line")
        hearings = [_check_hearing(line, it, openings, signed, trust) for it in given]
        filed = (it.entries[0].payload for it in hearings)
        if len({(it.pack.id, it.case.id) for it in filed}) != 1:
            raise Malformed("its hearings are not those of one pack and one case id")
        line.cases, line.added = list(cases_in(hearings)), any(it.added for it in given)
    except (Malformed, Refused) as error:
        line.fault = str(error)
    return line


def _check_hearing(
    line: _Line, hearing: Hearing, openings: bool, signed: str, trust: Trust
) -> Opened:
    """Add to what the line claims. Raise `Malformed` if the hearing cannot count."""
    bundle = read_bundle(bytes(hearing.bundle))
    parts = bundle, *bundle.related
    if any(it.checkpoint != signed or not it.inclusion for it in parts):
        raise Malformed("a bundle is not under the package's checkpoint")
    if ended := len(bundle.events) != 1 or bool(bundle.related):
        report, runs = read_run(bundle.lines, bundle, None, trust)
        findings = report.findings
    else:
        findings, _, entries = verify_ledger(bundle.lines, find_procedure, ended=False)
        findings, runs = findings[:1], [entries]
    positions = [it.inclusion[0].index for it in parts]
    for entries, position in (it for it in zip(runs, positions, strict=True) if it[0]):
        first, head = entries[0].event, entries[-1].event.hash if ended else None
        line.claims.append(Claim(first.run_id, first.hash, first.ts, head, line.place, position))
        line.events += len(entries)
    if failed := next((it for it in findings if it.status == "failed"), None):
        raise Malformed(f"{bundle.inclusion[0].entry.run}: {failed.detail}")
    line.checks += ((it.check, it.status) for it in findings)
    started, *later = (it[0].payload for it in runs)
    if started.procedure != "decide" or any(it.procedure not in names.OF_CASES[1:] for it in later):
        raise Malformed("it is not a hearing with its sign-off and late words")
    if ended and openings and any(it.seal not in bundle.openings for it in started.case.protected):
        raise Malformed("a protected fact lacks its opening")
    return Opened(hearing, runs[0], runs[1:], bundle.openings, positions)


def _partly(seen: Counter[tuple[str, str]]) -> Iterator[Finding]:
    """Sum up the checks that a sound record may be unable to pass."""
    for check, why in {
        "anchor": "no outsider whom you have named vouches",
        "readings": "prose and wording are taken as recorded",
        "openings": "what is withheld is held only as salted digests",
    }.items():
        passed, unchecked = seen[check, "passed"], seen[check, "not_checked"]
        if unchecked:
            yield not_checked(check, f"for {counted(unchecked, 'hearing')}, {why}")
        elif passed:
            yield judged(check, [], f"for {counted(passed, 'hearing')}")


def _check_figures(
    package: Package, manifest: Manifest, figures: Figures, others: set[str], added: int
) -> Iterator[Finding]:
    groups = figures.groups() if manifest.openings else parsed(package.read(GROUPS), Groups, GROUPS)
    ours = manifest.edition == report_edition()
    made = {
        name: hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
        for name, file in figures.files(groups)
    }
    if ours:
        made[REPORT] = digest(figures.report(groups, openings=manifest.openings))
    wrong = {
        name: Problem(
            None, None, "wrong_figures", f"{shown(name)} does not follow from the records"
        )
        for name in sorted({*made, *manifest.files} - others)
        if made.get(name) != manifest.files.get(name)
    }
    of_groups, of_report = wrong.pop(GROUPS, None), wrong.pop(REPORT, None)
    yield judged(
        "figures", [*wrong.values()], "the tables, totals and packs follow from the records"
    )
    if of_groups or (manifest.openings and not added):
        yield judged("groups", [of_groups] if of_groups else [], "they follow from the openings")
    elif manifest.openings:
        given = f"protected facts that were added to {counted(added, 'case')}, and are in no record"
        yield not_checked("groups", f"they follow from the openings, but also from {given}")
    elif any(fact.protected for it in figures.versions() for fact in it.pack.facts):
        why = "protected facts are withheld, so the figures by group are the exporter's word"
        yield not_checked("groups", why)
    if figures.totals().deadlines or any(it.pack.clocks for it in figures.versions()):
        why = "letters sent, extensions and the time zone are in no record"
        yield not_checked("deadlines", f"{why}, so each clock's state is the exporter's word")
    if ours:
        yield judged("report", [of_report] if of_report else [], "it shows exactly those figures")
    else:
        why = f"{maker(manifest.edition)} drew it, so read the tables, or verify with that"
        yield not_checked("report", why)


def _failed(check: str, reason: str, detail: str) -> Finding:
    return judged(check, [Problem(None, None, reason, detail)], "")
