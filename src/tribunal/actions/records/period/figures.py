"""The files of a package that follow from its records. The verifier makes them again.

What they hold, the report's look apart, belongs to the package's format.
"""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple

import msgspec

from tribunal.actions.records.period.cases import Recorded
from tribunal.actions.records.period.package import Deadline, pack_file
from tribunal.decide.caseload.groups import Grouping
from tribunal.decide.caseload.period import PackTotals, Period, Totals
from tribunal.decide.caseload.report import period_page
from tribunal.decide.caseload.summary import Summariser, count
from tribunal.decide.pack import Pack
from tribunal.intake.results import open_results
from tribunal.release import Edition, edition_of
from tribunal.store.standing import hearing_id
from tribunal.store.statuses import UNFINISHED, Run

TOTALS, GROUPS, REPORT = "totals.json", "groups.json", "report.html"

Groups = dict[str, list[Grouping]]
"""By the file of the pack."""

_ABOUT = ("pack", "case", "run", "opened")
_TABLES = {
    "cases.csv": (*_ABOUT, "status", "outcome", "grounds", "results", "pack_file", "records"),
    "overrides.csv": (*_ABOUT, "kinds", "before", "after", "by", "role", "reason"),
    "appeals.csv": (*_ABOUT, "of", "before", "after", "result"),
    "deadlines.csv": (*_ABOUT, "clock", "state", "started", "due", "ended", "changes"),
}


class Version(NamedTuple):
    """Packs that differ in any way are different versions, whatever they call themselves."""

    pack: Pack
    file: str
    recorded: bytes
    summariser: Summariser


class Figures:
    """Takes cases one at a time. Its tables wait in nameless files, which `stack` closes."""

    def __init__(self, stack: ExitStack, period: Period, exported_ms: int) -> None:
        self._period, self._exported_ms = period, exported_ms
        self._totals = Totals()
        self._versions: dict[bytes, Version] = {}
        self._files: dict[str, BinaryIO] = {
            name: stack.enter_context(TemporaryFile())  # noqa: SIM115
            for name in _TABLES
        }
        self._tables = {
            name: stack.enter_context(open_results(name, _TABLES[name], file))
            for name, file in self._files.items()
        }

    def add(self, case: Recorded, place: str) -> None:
        """`place` is the file and the line of its records."""
        standing, totals = case.standing, self._totals
        if not (within := [it for it in standing.runs if self._period.holds(it.opened_ms)]):
            return
        for hearing, recorded in case.packs.items():
            if recorded not in self._versions:
                self._versions[recorded] = _version(case.started[hearing].pack, recorded)
        _, file, _, summariser = self._versions[case.packs[hearing_id(standing.run)]]
        status = "unfinished" if standing.status in UNFINISHED else standing.status
        totals.cases += 1
        count(totals.statuses, status)
        said = {"status": status, "pack_file": file, "records": place}
        if case.heard:
            summariser.add(case.heard)
            gist = case.heard.gist
            said |= {"outcome": gist.outcome or "", "grounds": " ".join(gist.grounds)}
            said |= {"results": json.dumps(gist.results)} if gist.results else {}
        self._write("cases.csv", standing.run, said)
        for run in standing.runs:
            for deadline in case.deadlines.get(run.id, ()):
                self._add_deadline(run, deadline)
        for run in within:
            if run.id in case.signed:
                self._add_signoff(case, run)
            elif run.id in case.started:
                self._add_hearing(case, run)

    def totals(self) -> Totals:
        self._totals.packs = [
            PackTotals(
                id=pack.id,
                version=pack.version,
                file=file,
                cases=(it := summariser.summary()).cases,
                outcomes=it.outcomes,
                grounds=it.grounds,
                results=it.results,
            )
            for pack, file, _, summariser in self.versions()
        ]
        return self._totals

    def groups(self) -> Groups:
        return {it.file: it.summariser.summary().groups for it in self.versions()}

    def versions(self) -> list[Version]:
        return sorted(
            self._versions.values(), key=lambda it: (it.pack.id, it.pack.version, it.file)
        )

    def files(self, groups: Groups) -> Iterator[tuple[str, BinaryIO]]:
        """Yield each file but the report, by its name."""
        for name, file in self._files.items():
            file.seek(0)
            yield name, file
        yield from ((it.file, io.BytesIO(it.recorded)) for it in self.versions())
        yield TOTALS, io.BytesIO(_as_json(self.totals()))
        yield GROUPS, io.BytesIO(_as_json(groups))

    def report(self, groups: Groups, *, openings: bool) -> bytes:
        """It says whether `openings` bear the groups out."""
        groups = msgspec.json.decode(_as_json(groups), type=Groups)
        packs = [
            (pack, msgspec.structs.replace(summariser.summary(), groups=groups.get(file, [])))
            for pack, file, _, summariser in self.versions()
        ]
        period, at = self._period, self._exported_ms
        about = {"exported": moment(at), "unfinished": at < period.end_ms, "openings": openings}
        return period_page(period, self.totals(), packs, **about).encode()

    def _add_deadline(self, run: Run, it: Deadline) -> None:
        count(self._totals.deadlines.setdefault(it.clock, {}), it.state)
        times = {"started": it.started_at, "due": it.due_at, "ended": it.ended_at}
        said = {name: moment(ms) for name, ms in times.items() if ms is not None}
        said |= {"clock": it.clock, "state": it.state, "changes": str(it.changes)}
        self._write("deadlines.csv", run, said)

    def _add_signoff(self, case: Recorded, run: Run) -> None:
        signed, pack = case.signed[run.id], case.started[run.parent or ""].pack
        self._totals.signoffs += 1
        found = {
            "outcome": signed.panel_outcome not in (signed.outcome, pack.referral.id),
            "policy": signed.departure is not None,
            "results": bool(signed.changed),
        }
        if kinds := [kind for kind, holds in found.items() if holds]:
            count(self._totals.overrides, *kinds)
            said = {"before": signed.panel_outcome, "after": signed.outcome, "by": signed.actor}
            said |= {"kinds": " ".join(kinds), "role": signed.role, "reason": signed.reason}
            self._write("overrides.csv", run, said)

    def _add_hearing(self, case: Recorded, run: Run) -> None:
        standing, started = case.standing, case.started[run.id]
        self._totals.hearings += 1
        if case.vetoes.get(run.id):
            count(self._totals.overrides, "veto")
            self._write("overrides.csv", run, {"kinds": "veto", "after": run.outcome or ""})
        if not run.parent or started.continued:
            return
        parent = next(it for it in standing.runs if it.id == run.parent)
        before, last = (standing.signoff_of(parent) or parent).outcome, run
        while (it := standing.after(last)) and it.parent == last.id:
            if not case.started[it.id].continued:
                break
            last = it
        final = standing.signoff_of(last) or last
        if final is not last or (last.status == "decided" and last.id not in standing.held_back):
            after, result = final.outcome, "same" if final.outcome == before else "changed"
        elif last.status in UNFINISHED or standing.waits(last):
            after, result = None, "pending"
        else:
            after, result = None, "cancelled" if last.status == "cancelled" else "superseded"
        count(self._totals.appeals, result)
        said = {"of": parent.id, "before": before or "", "after": after or "", "result": result}
        self._write("appeals.csv", run, said)

    def _write(self, table: str, run: Run, said: Mapping[str, str]) -> None:
        about = run.subject, run.case_id, run.id, moment(run.opened_ms)
        self._tables[table].write({**dict(zip(_ABOUT, about, strict=True)), **said})


def report_edition() -> Edition:
    worded = "decide/deadlines.py", "values", "advice.py", "characters.py"
    return edition_of("actions/records/period", "decide/caseload", "charts", *worded)


def moment(ms: int) -> str:
    return f"{datetime.fromtimestamp(min(ms // 1000, 253_402_300_799), UTC):%Y-%m-%d %H:%M:%S} UTC"


def _version(pack: Pack, recorded: bytes) -> Version:
    return Version(pack, pack_file(pack.id, recorded), recorded, Summariser(pack))


def _as_json(value: object) -> bytes:
    """Intervals are rounded, since machines differ in the last digits of a logarithm."""
    plain = json.loads(msgspec.json.encode(value), parse_float=lambda it: round(float(it), 6))
    return msgspec.json.format(msgspec.json.encode(plain)) + b"\n"
