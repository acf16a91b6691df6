import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

import tribunal as api
from tests.support.commands import start_anew
from tests.support.hearings import WRONG_DRAFT, all_vote, decide, loan, over_http
from tests.support.model_server import ModelServer
from tests.support.needs import shared
from tests.support.real_model import MODEL, real_model
from tests.support.sweeps import sampled
from tests.trust.records import reword
from tribunal.cli import COMMANDS

CASE = """\
pack: lending-adverse-action
id: 0123
facts: {monthly_income: 7200, monthly_debt: 2050, credit_score: 690, loan_to_value: 0.82}
draft: {outcome: deny, text: "Denied: the debt-to-income ratio is 52%."}
"""


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def test_the_demo_writes_a_letter_overturns_a_denial_and_catches_both_forgeries(tribunal):
    shown = tribunal("demo").stdout
    letter = " ".join(shown.partition("writes the letter")[2].split())
    assert "To: Indra Specimen" in letter
    assert "debts of $2,700 take 50% of your monthly income of $5,400" in letter
    assert "The application is approved." in shown
    assert "Auditability 12/12" in shown
    assert shown.count("FAILED") == 2


@pytest.mark.parametrize("name", sampled(COMMANDS, 6))
def test_every_command_starts_in_a_new_interpreter_and_has_help(tribunal, name):
    """A fork has every command imported already, so only this would meet a circle of imports."""
    assert f"  {name} " in tribunal("--help").stdout
    done = start_anew([name, "--help"])
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"Usage: tribunal {name}")


def test_decide_prints_the_decision_and_the_next_steps_and_the_ballots_only_on_request(tribunal):
    done = tribunal("decide", write("a.yaml", CASE))
    labels = [line.split()[0] for line in done.stdout.splitlines() if line[0] != " "]
    assert labels == ["Outcome", "Reasons", "Panel", "Run", "Head", "Next"]
    assert "The record keeps 1 struck ballot and 1 dissent." in " ".join(done.stdout.split())
    assert len(done.stderr.split()) == 5
    for step in done.stdout.partition("Next")[2].splitlines():
        command = step.partition("#")[0].split()[1:]
        said = tribunal(*command, code=None)
        assert "approved" in said.stdout or "--set" in said.stderr
    assert "Struck" in tribunal("decide", "a.yaml", "-v").stdout


def test_a_case_with_documents_from_decision_to_export(tribunal):
    write("cases/a.yaml", CASE + "documents: [{id: paystub, file: stub.pdf}, notes.md]\n")
    write("cases/notes.md", "# Notes\r\nCalled the employer. \x1b[31mAll well.")
    page = Canvas("cases/stub.pdf")
    page.drawString(72, 720, "Gross monthly income: $7,200.00")
    page.save()
    done = tribunal("decide", "cases/a.yaml", "--json", "--out", "a.json", "--verbose")
    result = json.loads(done.stdout)
    assert (result["case"], result["status"], result["outcome"]) == ("0123", "decided", "approve")
    for phase in ("ballots", "struck", "critique", "safety", "election", "dissent", "commit"):
        assert f"  {phase} " in done.stderr
    documents = json.loads(Path("a.json").read_text())[0]["payload"]["case"]["documents"]
    assert documents[0] == {"id": "paystub", "text": "Gross monthly income: $7,200.00"}
    assert documents[1]["id"] == "notes"

    tribunal("export", result["run"], "--format", "ledger", "--out", "b.json")
    assert Path("b.json").read_bytes() == Path("a.json").read_bytes()
    report = json.loads(tribunal("verify", "b.json", "--head", result["head"], "--json").stdout)
    assert (report["ok"], report["head"], report["problems"]) == (True, result["head"], [])
    assert (report["audit"]["total"], report["baseline"]["total"]) == (12, 0)
    assert report["substance"]["firstTally"] == {"approve": 5, "deny": 1}
    assert (
        "not at the published head"
        in tribunal("verify", "b.json", "--head", "0" * 64, code=1).stdout
    )
    assert result["run"] in tribunal("runs").stdout
    explained = tribunal("show", result["run"]).stdout
    for part in ("Reasons", "Opinion", "Rule", "Struck", "Dissent", result["head"], "Span 1"):
        assert part in explained


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("credit_score", "credit_scor", "line 3: unknown key 'credit_scor'. Did you mean"),
        ("690", "6900", "line 3: credit_score: 6900 is more than"),
        ("7200", "-7200", "line 3: monthly_income: -7200 is less than"),
        ("7200", "lots", "line 3: monthly_income"),
        ("0.82", "82", "line 3: loan_to_value"),
        ("outcome: deny", "outcome: decline", "line 4: expected one of 'approve', 'deny'"),
        ("lending-adverse-action", "lending-adverse", "Did you mean 'lending-adverse-action'"),
        ("pack: lending-adverse-action", "", "names no pack"),
        ("id: 0123", "documents: [gone.pdf]", "line 2: gone.pdf"),
        ("id: 0123", "documents: [{id: draft, text: x}]", "line 2: the id 'draft' is taken"),
    ],
)
def test_a_mistake_in_a_case_is_named_with_its_place(old, new, words):
    with api.Tribunal() as installation, pytest.raises(api.InputError) as refusal:
        installation.decide(write("case.yaml", CASE.replace(old, new)))
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("decide",), "Give one case"),
        (("decide", "gone.yaml"), "gone.yaml"),
        (("decide", "case.yaml", "--out", "case.yaml"), "an input of this command"),
        (("decide", "case.yaml", "--out", "no/such/folder.json"), "cannot be written"),
        (("decide", "case.yaml", "--ablate", "veto"), "safety-veto"),
        (("verify", "gone.json"), "gone.json"),
        (("verify", "case.yaml", "--head", "abc"), "64 hexadecimal"),
        (("show", "\udcff"), "is not a run"),
        (("show", "run_0000"), "`tribunal runs` lists them"),
    ],
)
def test_bad_usage_exits_2_and_decides_nothing(tribunal, installation, arguments, words):
    write("case.yaml", CASE)
    assert words in tribunal(*arguments, code=2).stderr
    assert (
        not list(installation.settings.home.glob("*.db"))
        or "There are no" in tribunal("runs").stdout
    )


def test_upstreams_spelling_of_an_ablation_works(tribunal):
    flags = ("--ablate", "blindRound", "--ablate", "debateRounds", "--out", "a.json")
    tribunal("decide", write("case.yaml", CASE), *flags)
    started = json.loads(Path("a.json").read_text())[0]["payload"]
    assert started["flags"] == {"blindRound": False, "debateRounds": 0}
    tribunal("verify", "a.json")


def test_a_seats_control_characters_never_reach_the_terminal(tribunal):
    with ModelServer(over_http(all_vote("approve", "Fine.\x1b[2J\u202e"))) as server:
        done = tribunal(
            "decide", write("case.yaml", CASE), "--base-url", server.url, "--model", "m", "-v"
        )
    assert "\\x1b[2J\\u202e" in done.stdout
    assert not {"\x1b", "\u202e"} & {*done.stdout, *done.stderr}


def test_a_one_off_question(tribunal):
    write("lease.txt", "Clause 9. The tenant may keep one cat.")
    question = (
        "decide",
        "--question",
        "May the tenant keep a cat?",
        "--document",
        "lease.txt",
        "--json",
    )
    question += ("--outcome", "Allow:favourable", "--outcome", "forbid")
    assert json.loads(tribunal(*question).stdout)["outcome"] == "refer", "code cannot read a lease"
    for outcome, status in (("allow", "decided"), ("forbid", "awaiting_signoff")):
        quote = [("lease", "The tenant may keep one cat")]
        with ModelServer(
            over_http(all_vote(outcome, "See clause 9.", [f"shown_{outcome}"], quote))
        ) as server:
            result = json.loads(
                tribunal(*question, "--base-url", server.url, "--model", "m").stdout
            )
        assert (result["outcome"], result["status"]) == (outcome, status)


def test_a_run_altered_in_the_store_fails_and_is_not_built_on(tribunal, installation):
    run = decide(installation, loan(WRONG_DRAFT)).run
    reword(installation, '"690"', '"590"')
    assert "event 0 (run_started)" in tribunal("verify", run, code=1).stdout
    assert "damaged" in tribunal("appeal", run, "--statement", "Again.", code=1).stderr


def test_upstreams_real_ledger_verifies(tribunal):
    ledger = shared("data/upstream/run_c49cb4b4453e.ledger.json")
    report = json.loads(tribunal("verify", ledger, "--json").stdout)
    assert (report["ok"], report["head"][:8], report["audit"]["total"]) == (True, "58692b1f", 12)
    assert max(report["substance"]["finalTally"].values()) == 1
    assert len(report["limits"]) > 2


def test_the_python_api(tmp_path):
    with api.Tribunal(tmp_path / "elsewhere") as installation:
        decision = installation.decide(loan(credit_score=600))
        assert (decision.status, decision.outcome) == ("decided", "deny")
        assert installation.verify(decision.run).findings["signature"] == "passed"
        ledger = installation.export(decision.run)
        assert installation.verify(ledger, head=decision.head).ok
        assert "event 0" in installation.verify(ledger.replace(b'"600"', b'"700"')).problems[0]
        with pytest.raises(api.InputError, match="key"):
            installation.verify(ledger, key="not a key")

        async def in_a_notebook():
            return installation.decide(loan(), expedited=True)

        assert asyncio.run(in_a_notebook()).outcome == "approve"
    with api.Tribunal(tmp_path / "threads") as installation, ThreadPoolExecutor(4) as pool:
        assert {it.outcome for it in pool.map(installation.decide, [loan()] * 8)} == {"approve"}


@pytest.mark.slow
def test_a_round_of_ballots_from_a_real_model(tribunal):
    write("case.yaml", CASE)
    with real_model() as url:
        panel = ("--panel", "local", "--base-url", url, "--model", MODEL, "--timeout", 800)
        run = json.loads(
            tribunal("decide", "case.yaml", *panel, "--max-calls", 6, "--json", code=None).stdout
        )["run"]
    tribunal("cancel", run, "--by", "The test", "--reason", "One round is enough.")
    tribunal("export", run, "--out", "real.json")
    events = json.loads(Path("real.json").read_text())
    ballots = next(
        it["payload"]["proposals"] for it in events if it["kind"] == "proposals_revealed"
    )
    assert len(ballots) >= 4
    assert {it["reply"]["outcome"] for it in ballots} <= {"approve", "deny", "refer"}
    slate = next(
        it["payload"] for it in events if it["kind"] in ("ballots_returned", "slate_formed")
    )
    faulted = {it["seatId"] for it in slate.get("returned", ())}
    assert {it["seatId"] for it in ballots if it["reply"]["outcome"] == "deny"} <= faulted
    assert (
        json.loads(tribunal("verify", "real.json", "--json").stdout)["substance"]["distinctModels"]
        == 1
    )
