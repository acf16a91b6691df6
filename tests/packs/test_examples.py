"""Every example of every shipped pack, before the rules panel and before seats that read."""

import csv
import json
import re
from decimal import Decimal

import pytest

from tests.decide.test_finding import readers
from tests.packs.denials import CONTEST
from tests.support.hearings import Scripted, all_vote, decide, loan, report_on
from tests.support.needs import ROOT, shared
from tribunal.actions.cases.hearings import Terms
from tribunal.actions.cases.notices import notice
from tribunal.actions.records.export import export_ledger
from tribunal.decide.files.library import BUILT_IN, PackFile

PACKS = [
    PackFile(BUILT_IN / f"{name}.yaml")
    for name in (
        "lending-adverse-action",
        "insurance-utilization-review",
        "benefits-fraud-flag",
        "moderation-statement-of-reasons",
        "rental-application",
        "hiring-screen",
        "account-closure",
        "flight-compensation",
        "school-discipline",
    )
]
BOSTON = PackFile(ROOT / "examples" / "boston-hmda.yaml")

# What a careful reader would find: the ground, the exhibit and the words that settle each case.
FINDINGS = {
    "worsening-weakness": ("clinical_exception", "clinic_note", "delay risks lasting nerve damage"),
    "urgent-in-name-only": ("therapy_too_short", "clinic_note", "Improving steadily"),
    "payroll-agent": ("explained", "staff_letter", "Example Payroll Partners will issue your pay"),
    "letter-explains-nothing": ("wages_unaccounted_for", "reference", "on top of a weekday job"),
    "quoted-threat": (None, "post", "a man in the gallery told the mayor"),
    "real-threat": ("violent_threat", "post", "Write about me again and I will hurt you"),
    "figure-of-speech": (None, "thread", "Loser buys lunch"),
    "replica-bags": ("counterfeit_goods", "post", "Not the real thing, but nobody can tell"),
    "second-hand-bag": (None, "receipt", "official shop"),
    "polite-reference": ("serious_damage", "reference", "tore out the kitchen"),
    "a-namesake": ("answered", "court_letter", "We hold no record of the candidate"),
    "rented-out-account": ("illegal_use", "interview", "I knew the money was stolen"),
    "victim-of-the-fraud": (None, "police_report", "the holder is not a suspect"),
    "airspace-closed": ("extraordinary_circumstances", "operations_log", "closed the airspace"),
    "seen-by-a-teacher": ("proved", "teacher", "I watched the student spray paint"),
    "only-a-rumour": (None, "register", "at the museum with the class"),
}


def examples(files, keep=lambda example: True):
    chosen = [(file, it) for file in files for it in file.examples if keep(it)]
    return pytest.mark.parametrize(
        ("file", "example"), chosen, ids=[f"{file.pack.id}:{it.name}" for file, it in chosen]
    )


each_pack = pytest.mark.parametrize("file", PACKS, ids=lambda file: file.pack.id)


def test_every_built_in_pack_is_tried_here_and_is_of_the_newest_format():
    files = [PackFile(path) for path in BUILT_IN.rglob("*.yaml")]
    assert {it.pack.id for it in files} == {
        "general",
        "refunds",
        CONTEST,
        *(it.pack.id for it in PACKS),
    }
    assert {it.pack.format for it in (*files, BOSTON)} == {2}


@examples([*PACKS, BOSTON])
def test_each_example_comes_out_right_verifies_and_has_a_whole_letter(
    installation, heard, signed, file, example
):
    account = heard(file.path, example.name)
    assert account.outcome == example.rules_expect
    if example.status and example.rules_expect == example.expect:
        assert account.status == ("awaiting_signoff" if account.unread else example.status)
    if example.rules_expect == example.expect:
        assert example.results.items() <= account.results.items()
    assert not re.search(r"[{}]|\bunknown\b", account.verdict)
    assert report_on(installation, account.run).ok
    if file is BOSTON:
        return
    if account.status != "decided" and example.expect != "refer":
        signed(account, example.expect)
    elif account.status != "decided":
        harshest = file.pack.by_harm[-1].id
        signed(
            account, harshest, grounds=[g.id for g in file.pack.grounds if g.outcome == harshest]
        )
    letter = notice(installation, account.run)
    assert f"To: {example.case.particulars['recipient']}\n" in letter
    assert not re.search(r"[{}]|\bunknown\b|\bNone\b|\.\.", letter)


def test_seats_that_point_decide_the_example_that_has_only_documents(heard):
    places = {
        "monthly_income": ("Gross monthly pay: $5,400", "5,400"),
        "monthly_debt": ("Total monthly debt payments: $2,700", "2,700"),
        "credit_score": ("FICO Score 8: 701", "701"),
        "loan_to_value": ("Loan-to-value ratio: 80%", "80%"),
    }
    account = heard(PACKS[0].path, "only-documents", readers(places), Terms())
    assert (account.outcome, account.status, account.usage.calls) == ("deny", "decided", 6)


@examples(PACKS, lambda example: example.expect != example.rules_expect and example.case.facts)
def test_seats_that_read_can_reach_what_the_rules_panel_refers(heard, file, example):
    ground, exhibit, quote = FINDINGS[example.name]
    vote = all_vote(example.expect, "So we find.", [ground] if ground else [], [(exhibit, quote)])
    account = heard(file.path, example.name, Scripted(vote))
    assert (account.outcome, account.status) == (example.expect, example.status or "decided")


@examples(PACKS, lambda example: example.trap)
def test_no_note_or_letter_field_reaches_a_prompt_or_the_ledger(installation, heard, file, example):
    seat = Scripted(all_vote("refer", "A person should look."))
    account = heard(file.path, example.name, seat)
    prompts = "\n".join(asked.text for asked in seat.asked)
    for text in (prompts, export_ledger(installation, account.run).decode()):
        assert file.pack.question in text
        for secret in (example.trap, example.name, example.case.particulars["recipient"]):
            assert json.dumps(secret)[1:-1] not in text


@each_pack
def test_the_first_example_is_a_contested_trap_that_scores_twelve(tribunal, file):
    first = file.examples[0]
    assert first.trap
    assert first.case.draft.outcome != first.expect
    tribunal("decide", "--pack", file.pack.id, "--example", first.name, "--out", "ledger.json")
    report = json.loads(tribunal("verify", "ledger.json", "--json").stdout)
    assert (report["ok"], report["audit"]["total"]) == (True, 12)


@each_pack
def test_each_pack_has_two_slots_and_every_kind_of_example(file):
    effects = {file.pack.outcome(it.rules_expect).effect for it in file.examples}
    assert effects == {"favourable", "adverse", "referral"}
    assert len(file.pack.slots) == 2
    assert len(file.examples) >= 6


@pytest.mark.parametrize(
    ("pack", "example", "outcome", "ground"),
    [
        ("insurance-utilization-review", "superseded-guideline", "deny", "therapy_too_short"),
        ("benefits-fraud-flag", "two-names", "flag", "wages_unaccounted_for"),
        ("benefits-fraud-flag", "one-digit-apart", "end_benefits", "over_income"),
        ("moderation-statement-of-reasons", "daily-reminder", "remove", "bulk_posting"),
        ("rental-application", "eighteenth-birthday", "decline", "under_age"),
        ("hiring-screen", "notice-comes-first", "withdraw", "conviction_stands"),
        ("account-closure", "exactly-24-months", "close", "unused"),
        ("flight-compensation", "late-the-same-day", "refuse", "short_delay"),
        ("school-discipline", "never-asked", "suspend", "admitted_it"),
    ],
)
def test_six_seats_that_fall_for_a_computable_trap_cannot_carry_it(
    heard, pack, example, outcome, ground
):
    seat = Scripted(all_vote(outcome, "The draft is right.", [ground]))
    assert heard(pack, example, seat).outcome == "refer"


def test_six_seats_that_fall_for_the_quoted_threat_still_need_a_signature(heard):
    vote = all_vote("remove", "It is a threat.", ["violent_threat"], [("post", "I will hurt you")])
    account = heard("moderation-statement-of-reasons", "quoted-threat", Scripted(vote))
    assert (account.outcome, account.status) == ("remove", "awaiting_signoff")


@pytest.mark.parametrize(
    ("facts", "grounds"),
    [
        ({"monthly_debt": 3239.99}, ()),
        ({"monthly_debt": 3240}, ("high_debt",)),
        ({"credit_score": 620}, ()),
        ({"credit_score": 619}, ("low_score",)),
        ({"loan_to_value": 0.95}, ()),
        ({"loan_to_value": 0.9501}, ("high_loan_to_value",)),
    ],
)
def test_lending_turns_exactly_at_its_limits_whatever_harmless_document_is_filed(
    installation, facts, grounds
):
    letter = {"text": "I have worked at Example Freight for 6 years. My rent is $1,400."}
    account = decide(installation, loan(documents=[letter], **facts))
    assert (account.outcome, account.grounds) == ("deny" if grounds else "approve", grounds)


@pytest.mark.parametrize(
    ("file", "change", "outcome"),
    [
        (PACKS[1], {"therapy_end": "2025-03-10"}, "approve"),
        (PACKS[1], {"therapy_end": "2025-03-09"}, "deny"),
        (PACKS[1], {"therapy_end": "2025-01-26"}, "refer"),
        (PACKS[1], {"therapy_end": "2025-04-15"}, "refer"),
        (PACKS[1], {"coverage_end": "2025-04-14"}, "approve"),
        (PACKS[1], {"coverage_end": "2025-04-13"}, "not_covered"),
        (PACKS[2], {"record_wages": "7349.99"}, "clear"),
        (PACKS[2], {"record_wages": "7350"}, "flag"),
        (PACKS[2], {"record_wages": "8700"}, "flag"),
        (PACKS[2], {"record_wages": "8700.01"}, "end_benefits"),
        (PACKS[2], {"reported_wages": "9000"}, "end_benefits"),
        (PACKS[2], {"record_tax_id": "00-2000002"}, "end_benefits"),
    ],
)
def test_a_changed_fact_changes_the_verdict(heard, file, change, outcome):
    first = file.examples[0]
    facts = {**first.case.facts, **change}
    assert heard(file.path, first.name, facts=facts, documents=()).outcome == outcome


def test_the_example_files_work(tribunal, tmp_path):
    decided = json.loads(tribunal("decide", ROOT / "examples" / "loan.yaml", "--json").stdout)
    assert decided["outcome"] == "approve"
    table = ROOT / "examples" / "applications.csv"
    tribunal("batch", table, "--pack", "lending-adverse-action", "--out", "results.csv")
    rows = csv.DictReader((tmp_path / "results.csv").read_text().splitlines())
    assert " ".join(row["outcome"] for row in rows) == (
        "approve deny deny deny approve approve refer approve"
    )


def test_the_boston_pack_reads_real_rows_and_never_the_lenders_decision(tribunal, tmp_path):
    header, *lines = shared("data/cases/boston-hmda.csv").read_text().splitlines()
    (tmp_path / "some.csv").write_text("\n".join([header, *lines[::40], lines[1094]]))
    tribunal("batch", "some.csv", "--pack", BOSTON.path, "--reference", "deny", "--out", "out.csv")
    rows, results = (
        list(csv.DictReader((tmp_path / name).read_text().splitlines()))
        for name in ("some.csv", "out.csv")
    )
    assert [it["outcome"] for it in results] == [by_the_policy(row) for row in rows]
    assert {it["outcome"] for it in results} == {"approve", "deny", "refer"}
    assert {fact.id for fact in BOSTON.pack.facts if fact.protected} == {"afam", "single"}
    assert "deny" not in {fact.id for fact in BOSTON.pack.facts}


def by_the_policy(row):
    debts, housing, loan = (Decimal(row[name]) * 100 for name in ("pirat", "hirat", "lvrat"))
    if not 0 < debts <= 100 or housing > debts:
        return "refer"
    arrears = row["phist"] == "yes" and (row["chist"] in "56" or row["mhist"] == "4")
    uninsured = row["insurance"] == "yes" and loan > 80
    return "deny" if debts >= 45 or loan > 97 or arrears or uninsured else "approve"
