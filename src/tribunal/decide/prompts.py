"""Writing a brief out as a prompt. The recount builds each one again and compares its digest.

Whatever a user or a seat wrote appears only inside JSON strings, so it cannot pose as our words.
All English comes from the recorded templates, so the layout here is part of the format.
"""

from functools import lru_cache
from string import Template
from typing import Any

import msgspec

from tribunal.decide.ballots import Ballot, Objection
from tribunal.decide.brief import Brief, Offer
from tribunal.decide.case import Case, Document, Draft, Place
from tribunal.decide.events import HearingStarted
from tribunal.decide.finding.hiding import marked
from tribunal.decide.finding.lines import evidence, excerpt, too_long_to_carry
from tribunal.decide.finding.named import gives
from tribunal.decide.finding.pointing import WAYS, Extract
from tribunal.decide.pack import DRAFT, Fact, Ground
from tribunal.decide.policy import Policy
from tribunal.decide.withheld import Secrets
from tribunal.decide.worksheet import Worksheet
from tribunal.hearing.events import Data, HumanIntervention
from tribunal.panel.seat import Prompt

_encode = msgspec.json.Encoder().encode


class _Hearing(Data, frozen=True):
    """Where the hearing stands. As in every section, what is empty is left out."""

    verdict_so_far: str = ""
    settled_outcome: str | None = None
    settled_grounds: tuple[str, ...] = ()
    slot: str = ""
    must_say: str = ""
    may_stop: bool = False
    memory: list[str] = msgspec.field(default_factory=list)
    people_said: tuple[HumanIntervention, ...] = ()
    last_round: tuple[str, ...] = ()
    slate: tuple[Offer, ...] = ()
    objections: tuple[Objection, ...] = ()


class _You(Data, frozen=True):
    seat: str
    charter: str = ""
    your_candidate: str | None = None
    your_ballot: Ballot | None = None
    faults: list[str] = msgspec.field(default_factory=list)


def _present(**parts: Any) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if part}


def _section(title: str, content: object) -> str:
    return f"{title}\n{_encode(content).decode()}\n\n"


def _ground(ground: Ground) -> dict[str, Any]:
    effect = {"requires" if ground.mandatory else "permits": ground.outcome}
    return _present(
        id=ground.id,
        **effect,
        overrides=ground.overrides,
        when=ground.when,
        needsJudgement=ground.judgement,
        reason=ground.reason,
        citation=ground.citation,
    )


def _title(document: Document) -> str:
    return "" if document.masked_title else document.title


def _masked_draft(case: Case) -> Draft | None:
    if not case.draft:
        return None
    return Draft(case.draft.outcome, marked(case.draft.text, case.masked_draft)[0])


def _sought(fact: Fact) -> dict[str, Any]:
    return _present(
        id=fact.id,
        type=fact.kind,
        names=[it for it in (fact.label, *fact.also) if it != fact.id.replace("_", " ")],
        unit=fact.unit,
        choices=fact.choices,
        fields=[_sought(it) for it in fact.fields],
    )


@lru_cache(maxsize=32)
def _policy(policy: Policy) -> str:
    pack = policy.pack
    content = _present(
        question=pack.question,
        guidance=pack.guidance,
        outcomes=[{"id": o.id, "effect": o.effect, "sentence": o.sentence} for o in pack.outcomes],
        figures={figure.id: figure.formula for figure in pack.figures},
        grounds=[_ground(ground) for ground in pack.grounds],
        results=[it.id for it in pack.results],
    )
    return _section("POLICY", content)


class Prompts:
    """The prompts of one hearing. Protected facts never reach it."""

    def __init__(
        self,
        started: HearingStarted,
        sheet: Worksheet,
        secrets: Secrets,
        passages: tuple[Place, ...] | None = None,
    ) -> None:
        """Once the seats have read the documents, `passages` stand for the longer ones."""
        self._started, self._sheet, self._secrets = started, sheet, secrets
        self._documents = evidence(started.pack, sheet.case)
        self._passages = passages or ()
        self._cut = [] if passages is None else too_long_to_carry(self._documents)
        self._system = f"{started.templates.system}\n\n{_policy(sheet.policy)}"
        self._draft = _masked_draft(started.case)
        self._mandates = {charter.seat_id: charter.mandate for charter in started.pack.charters}
        self._cases: dict[tuple[str, ...], str] = {}

    def write(self, task: str, brief: Brief) -> Prompt:
        """Return the prompt for a task, which is named as its template is."""
        stage, seat = brief.stage, brief.seat_id
        if brief.unseen not in self._cases:
            self._cases[brief.unseen] = self._case(brief.unseen)
        hearing = _Hearing(
            stage.verdict,
            stage.elected.outcome if stage.elected else None,
            stage.elected.grounds if stage.elected else (),
            stage.slot.id,
            stage.slot.says,
            stage.may_stop,
            [it.content for it in stage.memory if it.layer != "role" or it.key == seat],
            brief.words,
            brief.last_round,
            brief.slate,
            brief.objections,
        )
        faults = [fault.detail for fault in brief.faults]
        you = _You(seat, self._mandates[seat], brief.own, brief.returned, faults)
        own = f"{_section('HEARING', hearing)}{_section('YOU', you)}TASK\n"
        instruction = getattr(self._started.templates, task)
        return Prompt(self._system, self._cases[brief.unseen], self._opened(own) + instruction)

    def reading(self, extract: Extract) -> Prompt:
        """No reader sees a filed fact, so none can be led to it."""
        started, documents = self._started, {it.id: it for it in self._documents}
        lines: dict[str, list[str]] = {}
        for number, it in extract.lines.items():
            text = documents[it.document].text[it.start : it.end]
            lines.setdefault(it.document, []).append(f"{number}|{text}")
        shown = [
            _present(id=name, title=_title(documents[name]), lines="\n".join(its))
            for name, its in lines.items()
        ]
        statements = (it.text[:2000] for it in self._documents if it.statement)
        draft = [self._draft.text] if self._draft else []
        facts = [_sought(it) | self._where(it) for it in extract.sought]
        templates, seat = started.templates, extract.seat_id
        shared = f"{templates.reading}\n\n{_section('DOCUMENTS', shown)}{_section('FACTS', facts)}"
        you, task = {"seat": seat}, getattr(templates, WAYS[seat])
        if extract.cites:  # A charter bears on what is worth citing, and not on what a fact is.
            issues = [*filter(None, draft), *statements]
            you |= _present(charter=self._mandates[seat], atIssue=issues)
            task += f" {templates.citing}"
        # A small model does best with the questions last, and laid out as its reply is to be.
        asking = Template(templates.asking).safe_substitute
        single = (it for it in extract.sought if not it.fields and it.kind != "boolean")
        if asked := {it.id: asking(label=it.label) for it in single}:
            task += f"\n\n{_section('QUESTIONS', {'facts': asked})}".rstrip()
        return Prompt(self._system, shared, f"{_section('YOU', you)}TASK\n{task}")

    def _where(self, fact: Fact) -> dict[str, list[str]]:
        """Where a pack names documents, say which can give a fact."""
        pack = self._started.pack
        own = [it.id for it in self._documents if gives(pack, it.id, fact.id)]
        return {"onlyFromDocuments": own} if len(own) < len(self._documents) else {}

    def _case(self, unseen: tuple[str, ...]) -> str:
        sheet, started = self._sheet, self._started
        case = sheet.case
        exhibits = [
            # The salt keeps a prompt's digest from confirming a guess at a confidential exhibit.
            _present(
                id=document.id,
                title=_title(document),
                confidential=self._secrets.salts.get(document.id),
                text=document.id not in self._cut and self._secrets.document(document).text,
                passages=document.id in self._cut and excerpt(document, self._passages),
            )
            for document in self._documents
            if document.id not in unseen
        ]
        content = _present(
            facts={fact.id: sheet.shown[fact.id] for fact in case.facts},
            defaults={name: sheet.shown[name] for name in sheet.defaulted},
            parameters={it.id: sheet.shown[it.id] for it in started.pack.parameters},
            missingFacts=sheet.missing,
            disputedFacts=case.disputed,
            figures=started.flags.clerk and {f.id: sheet.shown[f.id] for f in started.pack.figures},
            underAppeal=started.appeal,
            exhibits=exhibits,
            draft=DRAFT not in unseen and self._draft,
        )
        return self._opened(_section("CASE", content))

    def _opened(self, section: str) -> str:
        return self._secrets.opened(section, lambda words: _encode(words).decode()[1:-1])
