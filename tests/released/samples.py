"""Making one of everything that a user can store, in the working folder.

The signing key and the token in it are made for the purpose, and guard nothing.
"""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

from msgspec.structs import replace

from tests.decide_corpus.corpus import hear_all
from tests.page import scenes
from tests.released.answers import answer, printed
from tests.released.releases import HERE
from tests.review.lab import DRAFT, OWNER, REVISED, AcceptedPaper, Lab, calling, comment, review
from tests.standing import steps
from tests.study import paper_world, studies
from tests.support.hearings import LENDING, decide, honest, loan, over_http
from tests.support.model_server import ModelServer
from tests.support.needs import ROOT
from tests.support.p2pclaw_server import P2pclawServer
from tests.support.service import loan_case, serving, upload
from tests.trust.outsiders import LoopbackWitness, OpensslAuthority
from tests.trust.outsiders import serving as outsider
from tests.web.filling import care_case
from tribunal.actions.installation import Installation
from tribunal.actions.papers.corrections import DismissFinding, dismiss_finding
from tribunal.actions.records.anchors import anchor
from tribunal.actions.records.export import export_ledger
from tribunal.actions.records.log import verifier_key
from tribunal.actions.records.trust import Authority, LogSettings, Witness
from tribunal.guard.install import hook_command
from tribunal.hearing.events import RunCancelled
from tribunal.ledger.canonical import encode
from tribunal.ledger.event import to_line
from tribunal.ledger.file import join
from tribunal.settings import load_settings
from tribunal.store.runs import list_runs
from tribunal.study.cases import find_case_set, shipped_sets

COMMANDS = ("git status", "rm -rf ~", "git commit -m 'Caf\u00e9'", "frobnicate --all")
"""For the guard to classify. They are never run."""


def write_samples(release, patch):
    """Write the samples, and return the commands whose answers are to be kept."""
    for source in (HERE / "written", ROOT / "src/tribunal/packs"):
        shutil.copytree(source, release / "files", dirs_exist_ok=True)
    shutil.rmtree(release / "files/starter")
    for name in ("loan.yaml", "paystub.txt", "applications.csv"):
        shutil.copy(ROOT / "examples" / name, release / "files")
    shutil.copytree(release / "files", "files")
    Path("ledgers").mkdir()
    with Installation(load_settings()) as installation:
        hearings = {scene.__name__: scene(installation) for scene in scenes.SCENES}
        Path(release, "checkpoint.txt").write_text(printed("log", "checkpoint"), encoding="utf-8")
        commands = [
            *(f"show {run}" for run in hearings.values()),
            *_guard(installation, release),
            *_papers(installation, patch),
            *_studies(release, patch),
            *_batch(release),
        ]
        witness = _anchors(installation, release)
        _clerk(installation)
        _ledgers(installation, release)
    printed("erase", hearings["approval"], "--by", "Ada Example", "--reason", "Asked.", "--yes")
    commands.remove(f"show {hearings['approval']}")
    commands += _desk(release)
    _unfinished(release)
    Path(release, "key.txt").write_text(printed("key"), encoding="utf-8")
    for format, name in ("bundle", "bundle.json"), ("html", "record.html"):
        printed("export", hearings["signed"], "--format", format, "--out", release / name)
    openings = "--format", "bundle", "--openings", "--out", release / "opened-bundle.json"
    printed("export", hearings["sealed"], *openings)
    bundle = Path(release, "bundle.json").read_bytes()
    Path(release, "altered-bundle.json").write_bytes(bundle.replace(b"Ada Example", b"Eve"))
    days = "--since", "2000-01-01", "--until", "2999-12-31"
    printed("period", *days, "--openings", "--out", release / "period.zip")
    printed("store", "backup", "backup")
    return [
        *("runs --limit 0", "docket", "token list", "log audit --checkpoint checkpoint.txt"),
        *(f"verify {it}-bundle.json --key key.txt" for it in ("opened", "altered")),
        f"verify bundle.json --key key.txt --witness {witness} --tsa-root tsa-root.pem",
        "verify record.html --key key.txt",
        "verify period.zip --key key.txt",
        "verify ledgers",
        *commands,
        *(f"pack test files/{path.name}" for path in sorted(ROOT.glob("src/*/packs/*.yaml"))),
    ]


def _guard(installation, release):
    folder = installation.settings.home / "guard"
    folder.mkdir()
    shutil.copy("files/guard.toml", folder / "settings.toml")
    with ModelServer(lambda _: {"verdict": "safe", "reason": "It is harmless."}) as judges:
        given = {f"{name}_API_KEY": "placeholder" for name in ("OPENAI", "CLAUDE", "GEMINI")}
        given |= {"BASE_URL": judges.url, "TRIBUNAL_GUARD_RESIDENT": "0"}
        for command in COMMANDS:
            request = {"tool_name": "Bash", "tool_input": {"command": command}, "cwd": "/srv/app"}
            sent = json.dumps(request).encode()
            environment = os.environ | given | {"HOME": "/home/ada"}
            subprocess.run(hook_command(), input=sent, env=environment, capture_output=True)
    shutil.copy(folder / "record.jsonl", release / "guard.jsonl")
    judged = json.loads((folder / "record.jsonl").read_bytes().splitlines()[-1])
    _show(release, join(map(encode, judged["payload"]["hearing"])))
    return ["verify guard.jsonl", "verify guard", "guard log"]


def _anchors(installation, release):
    """Have the log time-stamped and cosigned, and return the witness's key."""
    Path("authority").mkdir()
    authority, witness = (
        OpensslAuthority(Path("authority").resolve()),
        LoopbackWitness(verifier_key(installation)),
    )
    shutil.copy(authority.root, release / "tsa-root.pem")
    with outsider(authority) as stamping, outsider(witness) as cosigning:
        chosen = (Witness(cosigning, witness.key),), (Authority(stamping, authority.root),)
        found = anchor(installation, LogSettings(*chosen)).findings
    assert [it.status for it in found] == ["passed", "passed"]
    return witness.key


def _desk(release):
    """Take one case from its document to a letter and the person's appeal, which is left open."""
    with serving() as service:
        api, stub = service.operator, {"text": "Sex: Female\nMonthly debt payments: $5,000"}
        api.send_json(f"/api/packs/{LENDING}/particulars", fields={"sender": "Example Bank"})
        case = loan_case("D-1", monthly_debt=None) | {"documents": [stub]}
        asked = api.settled(api.file(case, procedure="auto"))["runId"]
        run = steps.confirm(api, asked, {"monthly_debt": 5000, "monthly_income": 7200})
        lacking = api.get(f"/api/runs/{run}/export", params={"format": "notice"}).json()["fields"]
        api.send_json(f"/api/runs/{run}/letter/sent", fields=dict.fromkeys(lacking, "Example"))
        letter = steps.letter(api, run).text
        link = api.send_json(f"/api/runs/{run}/link", concerned=True)["path"]
        sent = {"statement": "I paid a loan off.", "files": [upload("paid.txt", b"Paid in full.")]}
        person = service.client(link.rpartition("/")[2])
        appeal = person.send_json("/api/own-case/appeal", hearingId=run, **sent)["runId"]
        api.settled(appeal)
        for more in {}, {"sex": "male"}:  # Code settles it, and then a protected fact is added.
            api.settled(api.file(loan_case("D-2", **more), procedure="auto"))
        care = api.settled(api.file(care_case("D-3"), procedure="auto"))["runId"]
        api.send_json(f"/api/runs/{care}/clock", clock="notify", change="pause", reason="Asked.")
        api.send_json(f"/api/runs/{care}/assign")
    kept = {"denial": run, "letter": letter, "appeal": appeal}
    Path(release, "desk.json").write_text(json.dumps(kept, indent=1) + "\n")
    return [f"show {asked}", f"show {appeal}", *(f"case show D-{it}" for it in (1, 2, 3))]


def _unfinished(release):
    """Leave a hearing held, and a case and a batch queued, for a later release to finish."""
    with serving(worker=False) as service:
        agent = service.holder("agent")
        table = upload(
            "two.csv", b"\n".join(Path("files/applications.csv").read_bytes().split()[:3])
        )
        left = {
            "held": decide(service.installation, loan(id="H-1", credit_score=500), hold=True).run,
            "token": agent.token,
            "queued": agent.file(loan_case("Q-1"), idempotencyKey="once"),
            "batch": agent.send_json("/api/batches", file=table, packId=LENDING)["batchId"],
        }
    Path(release, "unfinished.json").write_text(json.dumps(left, indent=1) + "\n")


def _papers(installation, patch):
    with P2pclawServer() as network:
        patch.setenv("TRIBUNAL_P2PCLAW_URL", network.url)
        with Installation(load_settings()) as online:
            lab = Lab(online)
            accepted = AcceptedPaper(lab)
            accepted.approve()
            accepted.send()
            faulty = lab.open(replace(DRAFT, body=f"{DRAFT.body} It rose, t(28) = 1.20, p = .001."))
            lab.round(faulty, review())
            dismiss_finding(
                online,
                calling(OWNER),
                DismissFinding(faulty, "P1", "It is quoted from another paper."),
            )
            revised = lab.open()
            faulted = review(5, "revise", comments=[comment("always double the number")])
            lab.round(revised, faulted)
            lab.save(revised, REVISED, "We hedged the claim.")
    return ["paper list", f"paper get {accepted.id}", f"paper get {revised}"]


def _studies(release, patch):
    """One of them has a case of each shipped set, so those cases must stay readable."""
    Path("studies").mkdir()
    own = studies.write_study("studies/own", cases=studies.sound_loans(1, twins=True))
    tasks = [find_case_set(name, Path()).cases[1].name for name in shipped_sets()]
    shipped = studies.write_study("studies/shipped", tasks=tasks, models="rules")
    papers = paper_world.make_study(1).rename("studies/papers")
    seats = {own: over_http(honest), shipped: None, papers: paper_world.ScriptedModels()}
    for folder in seats:
        with ModelServer(seats[folder]) as server, patch.context() as inner:
            inner.setenv("TRIBUNAL_BASE_URL", server.url)
            for step in ("register", "run", *(["judge"] if folder == papers else [])):
                printed("study", step, folder)
        for path in folder.glob("ledgers/*.json"):
            _show(release, path.read_bytes())
    return [f"study {verb} {folder}" for folder in seats for verb in ("verify", "report")]


def _batch(release):
    table = "batch files/applications.csv --pack files/lending-adverse-action.yaml"
    printed(*table.split(), "--jobs", 1, "--out", release / "results.csv")
    batch = answer("batches")["batches"][0]["batch"]
    again = f"{table} --out again.csv"
    return ["batches", f"report {batch}", f"compare {batch} results.csv", again]


def _clerk(installation):
    """Keep the clerk's findings on every ballot of its corpora, so that none can change."""
    for corpus in ("first", "second"):
        for number, (_, writer) in enumerate(asyncio.run(hear_all(installation, corpus))):
            if not writer.machine.finished:
                writer.submit(RunCancelled("Ada Example", "The clerk has spoken."))
            ledger = join(to_line(entry.event) for entry in writer.entries)
            Path(f"ledgers/clerk-{corpus}-{number}.json").write_bytes(ledger)


def _ledgers(installation, release):
    """Keep the ledger of every run that came to a result."""
    for run in list_runs(
        installation.database, statuses=("decided", "awaiting_signoff", "referred")
    ):
        ledger = export_ledger(installation, run.id)
        Path(f"ledgers/{run.id}.json").write_bytes(ledger)
        _show(release, ledger)


def _show(release, ledger):
    """Keep one ledger of each procedure outside the archive, where people can read it."""
    (release / "ledgers").mkdir(exist_ok=True)
    procedure = json.loads(ledger)[0]["payload"]["procedure"]
    Path(release, "ledgers", f"{procedure}.json").write_bytes(ledger)
