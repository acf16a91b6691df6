"""What this installation offers: its packs, its panels, and its limits."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

import msgspec

from tribunal.actions import panels
from tribunal.actions.access import Caller
from tribunal.actions.catalog.action import ANYONE, MEMBERS, OPERATORS, Name, Reply, Request, action
from tribunal.actions.catalog.cases import MAX_SEED, MAX_SPANS, CaseBody, Document, DraftDecision
from tribunal.actions.catalog.lookup import installed_pack, pack_files
from tribunal.actions.catalog.people import Act, Channel
from tribunal.actions.catalog.seating import PROGRAMS, ROUTED, panel_names
from tribunal.actions.catalog.wording import for_requests, without_folders
from tribunal.actions.court import Court
from tribunal.actions.panels import PanelReport, Survey
from tribunal.decide.events import Flags
from tribunal.decide.files.case_file import Submission
from tribunal.decide.files.library import BUILT_IN, PackFile
from tribunal.decide.general import GENERAL
from tribunal.decide.pack import SAFETY, SEATS, Pack
from tribunal.decide.procedure import COMPLETIONS
from tribunal.errors import InputError


class Health(Reply, frozen=True):
    ok: bool
    service: str


class PackSummary(Reply, frozen=True):
    """In upstream's shape. The case that it describes is the pack's first example."""

    id: str
    version: str
    title: str
    domain: str
    question: str
    tagline: str
    problem_statement: str
    trap_note: str
    slots: list[dict[str, Any]]
    constraints: list[dict[str, str]]
    evidence: list[dict[str, Any]]
    documents: list[dict[str, str]]
    examples: list[str]


class GetPack(Request, frozen=True):
    pack_id: Name


class ExampleCase(Reply, frozen=True):
    name: str
    case: CaseBody
    expect: str
    trap: str


class PackDetail(Reply, frozen=True):
    pack: Pack
    examples: list[ExampleCase]


class Availability(Reply, frozen=True):
    available: bool
    note: str


class Presence(Reply, frozen=True):
    present: bool
    note: str


class Probe(Reply, frozen=True):
    provider: str
    live: bool
    latency_ms: int
    note: str


class Panels(Reply, frozen=True):
    offline: Availability
    openrouter: Availability
    cli: dict[str, Presence]
    default: str
    panels: dict[str, Availability]
    """Every panel that a request may name."""
    probes: list[Probe]


@action("GET /api/health", ANYONE)
def health(court: Court, caller: Caller, request: Request) -> Health:
    """Say that the service is up. It does not look at the store."""
    return Health(True, "tribunal-api")


@action("GET /api/packs", ANYONE)
def list_packs(court: Court, caller: Caller, request: Request) -> list[PackSummary]:
    """List the packs. Those that the operator installed are shown only to the four roles."""
    listed = []
    for id, path in sorted(pack_files(court).items(), key=lambda item: item[0] == GENERAL):
        if caller.role in MEMBERS or path.parent == BUILT_IN:
            with suppress(InputError):  # `get_pack` says what is wrong with it.
                listed.append(_summary(id, installed_pack(court, id)))
    return listed


@action("GET /api/packs/{packId}", MEMBERS)
def get_pack(court: Court, caller: Caller, request: GetPack) -> PackDetail:
    """Return a pack's facts, grounds and outcomes, and its examples as cases ready to file."""
    found = installed_pack(court, request.pack_id)
    examples = [ExampleCase(it.name, _body(it.case), it.expect, it.trap) for it in found.examples]
    return PackDetail(found.pack, examples)


@action("GET /api/capabilities", ANYONE)
def get_capabilities(court: Court, caller: Caller, request: Request) -> dict[str, Any]:
    """Describe the seats, the limits and the defaults of a hearing, in upstream's shape."""
    flags = {it.encode_name: it.default for it in msgspec.structs.fields(Flags)}
    routed = [{"provider": vendor, "model": model} for vendor, model in ROUTED.items()]
    programs = [{"provider": vendor} for vendor in PROGRAMS]
    return {
        "defaults": {
            "seed": None,  # A fresh lot is drawn for each run.
            "maxSpansOffset": COMPLETIONS,
            "flags": flags,
            "clientView": "answer_plus_summary",
            "assignments": {"cli": _in_turn(programs), "openrouter": _in_turn(routed)},
        },
        "limits": {
            "seed": {"min": 0, "max": MAX_SEED},
            "maxSpans": {"min": 1, "max": MAX_SPANS},
            "debateRounds": {"min": 0, "max": 1},
        },
        "cliProviders": list(PROGRAMS),
        "probeCliProviders": list(PROGRAMS),
        "openrouterProviders": list(ROUTED),
        "societies": SEATS,
        "interventions": get_args(Act),
        "channels": get_args(Channel),
        "charters": [
            {
                "society": it.seat_id,
                "title": it.seat_id.replace("_", " ").capitalize(),
                "mandate": it.mandate,
                "powers": ["vote", "object", *(["veto"] if it.seat_id == SAFETY else [])],
                "tagline": _first_sentence(it.mandate),
            }
            for it in PackFile(BUILT_IN / f"{GENERAL}.yaml").pack.charters
        ],
        "interventionQueue": {"list": True, "cancel": True, "hold": True},
        "seating": {"providers": ["cli"], "assignment": ["cli", "openrouter"]},
        "verification": {"events": True, "runId": True, "recount": True},
        "cancellation": {"sealsLedger": True},
        "authorization": {"required": True, "schemes": ["bearer", "header", "cookie"]},
    }


@action("GET /api/panel", MEMBERS)
async def list_panels(court: Court, caller: Caller, request: Request) -> Panels:
    """Say which panels can sit, and why not. No model is called."""
    return _panels(court, await panels.survey_panels(court, None, SEATS))


@action("POST /api/panel/probe", OPERATORS)
async def probe_panels(court: Court, caller: Caller, request: Request) -> Panels:
    """The same, after one real call to each model that is set up."""
    return _panels(court, await panels.survey_panels(court, None, SEATS, probe=True))


def _summary(id: str, found: PackFile) -> PackSummary:
    pack, first = found.pack, found.examples[0] if found.examples else None
    facts = first.case.facts if first else {}
    documents = [it for it in first.case.documents if not it.confidential] if first else []
    return PackSummary(
        id=id,
        version=pack.version,
        title=pack.title,
        domain=id.partition("-")[0],
        question=pack.question,
        tagline=_first_sentence(pack.guidance) or pack.question,
        problem_statement=pack.guidance or pack.question,
        trap_note=first.trap if first else "",
        slots=[
            {"index": at, "label": it.id, "instruction": it.says, "riskBands": {}}
            for at, it in enumerate(pack.slots)
        ],
        constraints=[
            {"id": it.id, "kind": "policy", "text": it.reason, "cite": it.citation}
            for it in pack.grounds
        ],
        evidence=[
            {"id": it.id, "source": "the case", "citation": it.label, "quality": 1}
            | {"summary": f"{it.label}: {facts[it.id]}"}
            for it in pack.facts
            if it.id in facts and not it.protected
        ],
        documents=[{"id": it.id, "title": it.title or it.id, "body": it.text} for it in documents],
        examples=[it.name for it in found.examples],
    )


def _body(case: Submission) -> CaseBody:
    documents = [
        Document(it.text, it.id, it.title or None, it.confidential) for it in case.documents
    ]
    return CaseBody(
        id=case.id,
        facts=dict(case.facts),
        draft=DraftDecision(case.draft.outcome, case.draft.text or None) if case.draft else None,
        documents=documents or None,
        notice=dict(case.particulars) or None,
    )


def _panels(court: Court, survey: Survey) -> Panels:
    offered = panel_names(court)
    named = {it.name: _availability(court, it) for it in survey.panels if it.name in offered}
    providers = {it.name: it for it in survey.providers}
    seats = {(it.provider, it.model): it for panel in survey.panels for it in panel.seats}
    return Panels(
        offline=named["rules"],
        openrouter=named["openrouter"],
        cli={
            vendor: Presence(ready := providers[name].ready, "found" if ready else "not installed")
            for vendor, name in PROGRAMS.items()
        },
        default=survey.default,
        panels=named,
        probes=[
            Probe(
                it.provider,
                it.ready,
                it.probe.latency_ms,
                it.failure.detail if it.failure else it.model,
            )
            for it in seats.values()
            if it.probe
        ],
    )


def _availability(court: Court, panel: PanelReport) -> Availability:
    models = ", ".join(dict.fromkeys(f"{it.provider}/{it.model}" for it in panel.seats))
    sits = models or "Deterministic code, not model output."
    problems = for_requests(without_folders(" ".join(panel.problems), court.settings))
    return Availability(panel.ready, problems or sits)


def _in_turn(seated: Sequence[object]) -> dict[str, object]:
    return {seat: seated[at % len(seated)] for at, seat in enumerate(SEATS)}


def _first_sentence(text: str) -> str:
    sentence, stop, _ = " ".join(text.split()).partition(". ")
    return sentence + stop.strip()
