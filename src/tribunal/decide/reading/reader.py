"""Reading what seats write: parsing each reply, and finding fault with a ballot's prose."""

from collections.abc import Iterator

from tribunal.decide.ballots import Ballot, Named
from tribunal.decide.brief import Brief
from tribunal.decide.clerk import said
from tribunal.decide.events import READING, Fault, HearingStarted
from tribunal.decide.finding.pointing import Extract, looked_for
from tribunal.decide.reading.confidential import screened
from tribunal.decide.reading.figures import Figures
from tribunal.decide.reading.forms import FORMS, general_schemas
from tribunal.decide.reading.prose import announcement
from tribunal.decide.withheld import Secrets, rewritten
from tribunal.decide.worksheet import Worksheet
from tribunal.hearing.replies import Schema
from tribunal.hearing.steps import Call
from tribunal.panel.seat import Kinds, Prompt, Question


class CaseReader:
    """The reader of one hearing."""

    def __init__(self, started: HearingStarted, sheet: Worksheet, secrets: Secrets) -> None:
        self._sheet, self._secrets = sheet, secrets
        self._sealing = bool(secrets.seals) and not started.by_rules  # Code reads no such exhibit.
        self._withhold = secrets.withhold if self._sealing else str
        self._figures = Figures(sheet, secrets.texts if self._sealing else {}, started.appeal)
        self._found: dict[tuple[str, str, tuple[Named, ...]], tuple[Fault, ...]] = {}

    def call(self, task: str, brief: Brief, prompt: Prompt, *, exact: bool) -> Call:
        sheet, form = self._sheet, FORMS[task]

        def read(given: object) -> object:
            reply = form.read(sheet, brief, given)
            return screened(reply, sheet, brief, self._secrets) if self._sealing else reply

        kinds = Kinds(self._schemas, form.name)
        question = Question(task, prompt, lambda: form.schema(sheet, brief), brief, kinds)
        return Call(brief.seat_id, question, form.kind, read, exact, withhold=self._withhold)

    def reading(self, name: str, extract: Extract, prompt: Prompt) -> Call:
        from tribunal.decide.reading.pointers import Pointers  # Its patterns are slow to compile.

        pointers, kinds = Pointers(self._sheet, extract), Kinds(self._schemas, "reading")
        question = Question(name, prompt, pointers.schema, extract, kinds)
        return Call(extract.seat_id, question, READING, pointers.read)

    def _schemas(self) -> dict[str, Schema]:
        from tribunal.decide.reading.pointers import pointing_schema

        sheet = self._sheet
        reading = {"reading": pointing_schema(looked_for(sheet.policy))}
        return (reading if sheet.case.documents else {}) | general_schemas(sheet)

    def faults(self, ballot: Ballot) -> tuple[Fault, ...]:
        key = ballot.outcome, ballot.text, ballot.figures  # Seats often write the same.
        if key not in self._found:
            plain = rewritten(ballot, self._secrets.opened) if self._sealing else ballot
            found = (*self._figures.faults(plain), *self._contradictions(plain))
            self._found[key] = tuple(Fault(it.code, self._withhold(it.detail)) for it in found)
        return self._found[key]

    def _contradictions(self, ballot: Ballot) -> Iterator[Fault]:
        for other in self._sheet.pack.outcomes:
            own = other.id == ballot.outcome
            # What awaits a signature has indeed not happened yet, and prose may say so.
            if other.effect == "referral" or (own and other.signoff):
                continue
            if sentence := announcement(ballot.text, other, negated=own):
                yield Fault("contradiction", f"it votes {ballot.outcome} but says {said(sentence)}")
