"""Seats find facts in documents, code settles what is not open, and a person settles the rest."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from tests.support.forging import first, rehashed, statuses, verify
from tests.support.hearings import (
    LENDING,
    TAKEDOWN,
    WRONG_DRAFT,
    Scripted,
    ballot,
    decide,
    events_of,
    honest,
    loan,
    pointer,
    report_on,
    script,
    seated_of,
)
from tests.support.needs import ROOT, shared
from tribunal.actions.cases.appeals import lodge_appeal
from tribunal.actions.cases.hearings import Terms, hear, try_out
from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.cases.notices import notice
from tribunal.actions.records.export import export_ledger
from tribunal.decide.account import account_of
from tribunal.decide.files.case_file import Exhibit, Submission
from tribunal.decide.files.library import PackFile, find_pack
from tribunal.errors import InputError
from tribunal.panel.seat import Attempt, Failure

FORM = """LOAN APPLICATION
Race: Black
Social security number: 078-05-1120
Monthly gross income: $5,400
Monthly debt payments: $2,600
FICO Score 8: 701
Loan to value: 82%"""
TRUE = {
    "monthly_income": ("Monthly gross income: $5,400", "$5,400"),
    "monthly_debt": ("Monthly debt payments: $2,600", "2600"),
    "credit_score": ("FICO Score 8: 701", "701"),
    "loan_to_value": ("Loan to value: 82%", "82%"),
}
STUB = {"id": "stub", "text": "ACME LTD\nMonthly gross income: $6,400\nBonus: $5,900"}
ON_STUB = {"monthly_income": ("Monthly gross income: $6,400", "6,400")}


def readers(usual=TRUE, first_ballot=lambda asked: ballot("refer"), **by_seat):
    def reads(asked):
        places = usual | by_seat.get(asked.seat, {})
        found = {name: pointer(asked, *it) if it else [] for name, it in places.items()}
        cited = [number for number, line in asked.lines.items() if "THE POINT" in line]
        return {"facts": found, "passages": cited}

    return Scripted(script(first_ballot, reads=reads))


def auto(installation, case, seat=None):
    return decide(installation, case, seat, full=False)


def documents_only(text=FORM, **more):
    return {"pack": LENDING, "id": "A-1", "documents": [{"id": "form", "text": text, **more}]}


@pytest.mark.parametrize(
    ("facts", "outcome"),
    [({}, "approve"), ({"credit_score": 580}, "deny"), ({"credit_score": None}, "refer")],
)
def test_with_nothing_open_no_seat_is_called(installation, facts, outcome):
    account = auto(installation, loan(**facts), seat := Scripted(honest))
    assert (account.outcome, account.panel_sat, seat.asked) == (outcome, False, [])
    assert "no panel sat" in account.panel
    assert len(events_of(installation, account.run)) == 4
    assert account.reasons == decide(installation, loan(**facts)).reasons


def test_a_draft_that_the_policy_contradicts_gets_the_full_hearing(installation):
    assert auto(installation, loan(WRONG_DRAFT), Scripted(honest)).usage.calls == 44
    right = {"outcome": "approve", "text": "Approved: the debt-to-income ratio is 28.5%."}
    assert not auto(installation, loan(right)).panel_sat
    assert auto(
        installation, loan(right | {"text": "Approved: the credit score is 790."})
    ).panel_sat


def test_a_pack_may_demand_the_full_hearing(installation):
    source = (ROOT / f"src/tribunal/packs/{LENDING}.yaml").read_text()
    Path("strict.yaml").write_text(f"procedure: full\n{source}")
    assert len(auto(installation, loan() | {"pack": "strict.yaml"}).spans) == 3


def test_a_judgement_is_heard_in_one_span(installation):
    Path("takedown.yaml").write_text(TAKEDOWN)
    case = {"pack": "takedown.yaml", "facts": {"post": "I will burn your house down tonight."}}
    cited = [("post", "I will burn your house down")]
    removed = auto(installation, case, script(lambda _: ballot("remove", "", ["threat"], cited)))
    assert (removed.status, removed.usage.calls, len(removed.spans)) == ("awaiting_signoff", 19, 1)
    kept = auto(installation, case, script(lambda _: ballot("keep")))
    assert (kept.status, kept.usage.calls) == ("decided", 7)


def test_a_case_may_be_only_documents(installation):
    account = auto(installation, documents_only(), seat := readers())
    assert (account.status, account.outcome, account.usage.calls) == ("decided", "deny", 6)
    assert "$2,600 take 48.1% of your monthly income of $5,400" in account.reasons
    score = account.facts["credit_score"]
    assert (score.value, score.said) == ("701", "found in \u201cform\u201d by 6 seats")
    recorded = events_of(installation, account.run)[0]["payload"]["case"]["documents"]
    form = next(it["text"] for it in recorded if it["id"] == "form")
    assert [form[it.start : it.end] for it in score.places] == ["701"]
    assert len({it.text.rpartition("TASK")[2] for it in seat.asked}) == 3


@pytest.mark.parametrize(("other", "questions"), [("$900", ["monthly_income"]), ("$9,000", [])])
def test_what_a_document_labels_rivals_a_place_on_which_all_seats_agree(
    installation, other, questions
):
    form = FORM.replace("$5,400", "$8,000") + f"\nBonus: {other}"
    astray = readers(TRUE | {"monthly_income": (f"Bonus: {other}", other)})
    account = auto(installation, documents_only(form), astray)
    assert (account.outcome, account.questions) == ("refer" if questions else "approve", questions)


def test_no_model_sees_a_protected_fact_or_an_identifier(installation):
    decide(installation, documents_only(), seat := readers())
    assert {it.task for it in seat.asked} > {"reading", "ballot", "critique"}
    assert not [it for it in seat.asked if "Black" in it.text or "078-05" in it.text]


def test_an_invented_value_cannot_enter(installation):
    lying = TRUE | {"monthly_income": ("Monthly gross income: $5,400", "$7,200")}
    assert (
        auto(installation, documents_only(), readers(lying)).facts["monthly_income"].value == "5400"
    )
    invented = {"monthly_income": [{"place": "Monthly gross income: $7,200", "value": "7,200"}]}
    account = auto(installation, documents_only(), lambda asked: {"facts": invented})
    assert (account.status, account.facts) == ("referred", {})


def test_a_dissent_goes_to_a_person_only_if_the_outcome_turns_on_it(installation):
    form = documents_only(f"{FORM}\nIncome last year: $5,100\nHoped for: $9,000")
    harmless = readers(safety={"monthly_income": ("Income last year: $5,100", "5,100")})
    account = auto(installation, form, harmless)
    assert (account.status, account.outcome) == ("decided", "deny")
    assert [(it.value, it.seats) for it in account.facts["monthly_income"].dissent] == [
        ("5100", ("safety",))
    ]
    account = auto(installation, form, readers(safety={"monthly_income": ("for: $9,000", "9000")}))
    assert (account.status, account.questions) == ("referred", ["monthly_income"])
    assert "gives $5,400 and \u201cform\u201d gives $9,000" in account.reasons


def test_two_doubts_that_matter_only_together_are_both_asked(installation):
    case = loan(documents=[{"id": "x", "text": "Income $5,000\nDebts $2,600"}])
    one = {"monthly_income": ("Income $5,000", "5000")}
    assert auto(installation, case, readers(one)).outcome == "approve"
    both = readers(one | {"monthly_debt": ("Debts $2,600", "2600")})
    assert auto(installation, case, both).questions == ["monthly_income", "monthly_debt"]


def test_half_the_seats_do_not_elect_a_fact(installation):
    blind = {seat: {"monthly_debt": None} for seat in ("evidence", "adversary", "safety")}
    account = auto(installation, documents_only(), readers(**blind))
    assert (account.status, account.questions) == ("referred", ["monthly_debt"])


def test_no_denial_stands_against_the_case_s_own_evidence(installation, tribunal):
    case = loan(documents=[STUB], monthly_income=4000)
    account = auto(installation, case, readers(ON_STUB))
    assert (account.status, account.questions) == ("referred", ["monthly_income"])
    confirm = ("confirm", account.run, "--by", "Ada", "--panel", "rules", "--json", "--fact")
    after = json.loads(tribunal(*confirm, "monthly_income=6400").stdout)
    assert (after["status"], after["outcome"], after["continues"]) == (
        "decided",
        "approve",
        account.run,
    )
    assert after["facts"]["monthly_income"]["said"] == "confirmed by Ada, from \u201cstub\u201d"
    assert "Nothing waits" in tribunal("docket").stdout
    assert "heard again" in tribunal(*confirm, "monthly_income=4000", code=2).stderr
    tribunal("verify", after["run"])


def test_with_no_model_an_adverse_outcome_waits_until_a_person_has_read(installation, tribunal):
    account = auto(installation, loan(documents=[{"text": "See over."}], monthly_income=4000))
    assert (account.status, account.outcome) == ("awaiting_signoff", "deny")
    assert account.questions == ["monthly_income", "monthly_debt"]
    confirm = ("confirm", account.run, "--by", "Ada", "--fact", "monthly_income=4000")
    assert "Check the monthly debt" in tribunal(*confirm, code=2).stderr
    said = tribunal(*confirm, "--fact", "monthly_debt=2050").stdout
    assert "deny: final" in said
    assert "no panel sat" in said


def test_a_page_that_gave_no_text_is_unread_whoever_sits(installation):
    form = documents_only(f"{FORM}\n[Page 2 is mostly an image, which was not read.]")
    account = auto(installation, form, readers())
    assert (account.status, account.unread) == ("awaiting_signoff", ("form",))


def test_a_pack_may_say_that_a_document_is_not_evidence(installation):
    source = (ROOT / f"src/tribunal/packs/{LENDING}.yaml").read_text()
    Path("own.yaml").write_text(f"documents: {{not_evidence: 'st*'}}\n{source}")
    case = loan(documents=[STUB], monthly_income=4000) | {"pack": "own.yaml"}
    account = auto(installation, case, seat := readers(ON_STUB))
    assert (account.status, account.outcome, seat.asked) == ("decided", "deny", [])


def test_no_seat_looks_for_a_fact_that_only_a_filing_gives(installation):
    source = (ROOT / f"src/tribunal/packs/{LENDING}.yaml").read_text()
    case = loan(documents=[STUB], monthly_income=4000) | {"pack": "own.yaml"}
    Path("own.yaml").write_text(source)
    assert auto(installation, case, readers(ON_STUB)).status == "referred"
    Path("own.yaml").write_text(f"documents: {{filed_only: monthly_income}}\n{source}")
    assert auto(installation, case, seat := readers(ON_STUB)).status == "decided"
    assert "monthly_income" not in [it["id"] for it in seat.asked[0].facts]
    Path("own.yaml").write_text(f"documents: {{filed_only: wages}}\n{source}")
    with pytest.raises(InputError, match=r"line 1.*wages"):
        auto(installation, case)


def test_documents_that_too_few_seats_could_read_decide_nothing(installation):
    account = auto(
        installation, loan(documents=[STUB]), lambda it: {"facts": {} if it.seat < "b" else 1}
    )
    assert (account.status, account.usage.calls) == ("referred", 6)
    assert "could not read the documents" in account.reasons


def long_form():
    filler = [
        f"Entry {n}: nothing of note was recorded by the branch on this day." for n in range(900)
    ]
    head, *rest = FORM.splitlines()
    return "\n".join(
        [head, *filler[:450], "This is THE POINT.", *rest[:4], *filler[450:], *rest[4:]]
    )


def test_a_seat_reads_the_documents_once(installation):
    account = decide(installation, documents_only(long_form()), seat := readers())
    assert sum("Entry 800:" in it.text for it in seat.asked) == 6
    later = [it for it in seat.asked if it.task != "reading"]
    assert len(later) > 18
    assert all("THE POINT" in it.text and "Score 8: 701" in it.text for it in later)
    assert account.facts["credit_score"].value == "701"


def test_a_document_longer_than_the_context_is_read_in_parts(installation):
    whole, read = readers().behaviour, []

    def cramped(asked):
        if len(asked.text) > (25_000 if asked.seat == "safety" else 45_000):
            return Attempt(failure=Failure("too_long", "too long"))
        read.extend(asked.seat for _ in asked.lines)
        return whole(asked)

    account = auto(installation, documents_only(long_form()), cramped)
    assert (account.status, account.outcome, len(account.facts)) == ("decided", "deny", 4)
    assert len(read) == 6 * len(long_form().splitlines())
    never = auto(
        installation, documents_only(), lambda _: Attempt(failure=Failure("too_long", "no"))
    )
    assert never.status == "paused"


def appeal(installation, run, seat, documents=(), **facts):
    ready = lodge_appeal(installation, run, "My income is $7,200.", documents, facts)
    account = asyncio.run(hear(installation, seated_of(seat), ready.filed, Terms(), ready.appeal))
    assert report_on(installation, account.run).ok
    return account


def stub(income):
    return {"id": "stub", "text": f"Monthly gross income: {income}"}


@pytest.mark.parametrize(
    ("documents", "points_at", "outcome"),
    [
        ([stub("$7,200")], "Monthly gross income: $7,200", "approve"),
        ([stub("$4,100")], "Monthly gross income: $4,100", "refer"),
        ([], "My income is $7,200", "refer"),
        ([stub("$7,200")], None, "refer"),
    ],
    ids=["borne out", "contradicted", "only in the statement", "no model"],
)
def test_a_correction_on_appeal_stands_only_if_it_is_found(
    installation, documents, points_at, outcome
):
    denied = auto(installation, loan(monthly_income=4000))
    seat = points_at and readers({"monthly_income": (points_at, "")}, lambda _: ballot("approve"))
    account = appeal(installation, denied.run, seat, documents, monthly_income=7200)
    assert account.outcome == outcome
    assert account.questions == ["monthly_income"] * (outcome == "refer")
    how = "found in \u201cstub\u201d by 6 seats" if outcome == "approve" else "not borne out"
    income = account.facts["monthly_income"]
    assert (income.source, income.said) == ("corrected", f"corrected on appeal, and {how}")


def test_a_person_can_confirm_a_correction(installation, tribunal):
    denied = auto(installation, loan(monthly_income=4000))
    asked = appeal(installation, denied.run, None, [stub("$7,200")], monthly_income=7200)
    said = tribunal("confirm", asked.run, "--fact", "monthly_income=7200", "--by", "Ada").stdout
    assert "approve: final" in said


@pytest.mark.parametrize(
    ("debt", "asked"), [("2,600", ["monthly_income", "monthly_debt"]), ("1,000", [])]
)
def test_a_fact_from_a_scan_decides_against_nobody_unconfirmed(installation, debt, asked):
    pack = find_pack(LENDING, installation.settings.home).pack
    case = Submission("A-1", {}, (Exhibit("scan", FORM.replace("2,600", debt), scanned=True),))
    seat = readers(TRUE | {"monthly_debt": (f"payments: ${debt}", debt)})
    account = asyncio.run(hear(installation, seated_of(seat), FiledCase(pack, case), Terms()))
    assert account.outcome == ("refer" if asked else "approve")
    assert set(asked) <= set(account.questions)


def test_a_changed_reading_fails_the_recount_with_every_hash_made_again(installation):
    run = auto(installation, documents_only(), readers()).run
    honest_ledger = export_ledger(installation, run).decode()
    events = json.loads(honest_ledger)
    first(events, "facts_found")["found"][0]["value"] = "5000"
    assert statuses(verify(rehashed(events)))["recount"] == "failed"
    everywhere = json.loads(honest_ledger.replace('"5400"', '"5401"'))
    report = verify(rehashed(everywhere))
    assert [it.kind for it in report.problems] == ["facts_found"]


def test_a_forger_cannot_have_code_settle_what_is_open(installation):
    events = json.loads(export_ledger(installation, auto(installation, loan()).run))
    events[0]["payload"]["case"]["draft"] = WRONG_DRAFT
    assert statuses(verify(rehashed(events)))["recount"] == "failed"


def reads_a_passenger(asked):
    head = re.search(r"is a (.*) Class passenger flying from (.*) to (.*) with", asked.lines["1"])
    facts = {
        name: pointer(asked, head[0], value)
        for name, value in zip(("cabin", "origin", "destination"), head.groups(), strict=True)
    }
    price = re.search(r"ticket is (\$[0-9]+)", [*asked.lines.values()][-1])
    facts |= {"ticket_price": pointer(asked, price[0], price[1]), "bags": []}
    for line in asked.lines.values():
        if bag := re.search(r"([0-9]+) x ([0-9]+) x ([0-9]+) inches, ([0-9]+) lbs", line):
            sizes = zip(("length", "width", "height", "weight"), bag.groups(), strict=True)
            facts["bags"].append({name: pointer(asked, line, it)[0] for name, it in sizes})
    return {"facts": facts, "passages": []}


@pytest.mark.slow
def test_every_bag_fee_comes_out_right_from_its_text_alone(installation):
    pack = PackFile(ROOT / "examples/policies/bag-fees.yaml").pack
    cases = [
        *map(json.loads, shared("data/policies/bag-fees/cases.jsonl").read_text().splitlines())
    ]
    seated = seated_of(Scripted(reads_a_passenger))

    async def total(it):
        filed = FiledCase(pack, Submission(it["id"], {}, (Exhibit("booking", it["text"]),)))
        account = account_of((await try_out(installation, seated, filed, Terms())).entries)
        return account.results["total"] or account.reasons

    assert len(cases) == 180
    assert [asyncio.run(total(it)) for it in cases] == [str(it["total"]) for it in cases]


def confirm(tribunal, run, *facts):
    options = (part for it in facts for part in ("--fact", it))
    done = tribunal("confirm", run, "--by", "Ada", "--panel", "rules", "--json", *options)
    return json.loads(done.stdout)


def test_confirming_one_fact_checks_no_other_against_the_documents(installation, tribunal):
    case = loan(documents=[{"text": "See over."}], monthly_income=None, credit_score=580)
    Path("strict.yaml").write_text(
        (ROOT / f"src/tribunal/packs/{LENDING}.yaml").read_text().replace("format: 2", "format: 1")
    )
    run = auto(installation, case | {"pack": "strict.yaml"}).run
    after = confirm(tribunal, run, "monthly_income=7200")
    assert (after["status"], after["questions"]) == ("awaiting_signoff", ["credit_score"])
    assert confirm(tribunal, after["run"], "credit_score=580")["status"] == "decided"


@pytest.mark.parametrize(
    "answer",
    [
        [{"place": "stub, line 2", "value": "$6,400"}],
        [{"place": "", "value": "6400"}],
        [{"line": 2, "value": "6,400"}],
        [{"place": "the second line", "value": "six thousand four hundred"}],
        "$6,400",
        [],
    ],
)
def test_no_way_of_pointing_badly_lets_a_denial_stand_against_a_document(installation, answer):
    stub = STUB if answer == [] else {"text": "ACME LTD\nPaid this month: $6,400"}
    case = loan(documents=[stub], monthly_income=4000)
    account = auto(installation, case, lambda _: {"facts": {"monthly_income": answer}})
    assert (account.status, account.questions) == ("referred", ["monthly_income"])


def test_no_refusal_gives_a_ground_that_the_documents_refute(installation):
    case = loan(
        documents=[{"text": FORM}], credit_score=580, monthly_income=5400, monthly_debt=2600
    )
    assert auto(installation, case, readers()).questions == ["credit_score"]


def test_an_appeal_cannot_rewrite_what_is_judged_or_wipe_out_a_dispute(installation):
    Path("takedown.yaml").write_text(TAKEDOWN)
    post = auto(installation, {"pack": "takedown.yaml", "facts": {"post": "I will find you."}})
    keeps = Scripted(script(lambda _: ballot("keep")))
    assert appeal(installation, post.run, keeps, post="Good evening.").questions == ["post"]
    low = readers({"monthly_income": ("income: $3,000", "3000")})
    disputed = auto(installation, loan(documents=[stub("$3,000")]), low)
    assert appeal(installation, disputed.run, None).questions == ["monthly_income"]


def test_titles_and_names_of_files_are_masked_and_a_sealed_mask_shows_nothing(installation):
    Path("w2_078-05-1120.txt").write_text("Nothing of note.")
    report = {"text": "Race: Black\nA report.", "confidential": True}
    titled = {"title": "Race: Black", "text": "A note."}
    case = loan(documents=["w2_078-05-1120.txt", titled, report])
    account = decide(installation, case, seat := readers({}))
    assert not [it for it in seat.asked if "Black" in it.text or "05_1120" in it.text]
    assert any("A report." in it.text for it in seat.heard)
    assert (
        "masked" not in events_of(installation, account.run)[0]["payload"]["case"]["documents"][2]
    )


def test_the_letter_says_who_found_and_who_confirmed(installation, tribunal):
    form = documents_only(f"{FORM}\nHoped for: $9,000")
    asked = auto(installation, form, readers(safety={"monthly_income": ("for: $9,000", "9000")}))
    after = confirm(tribunal, asked.run, "monthly_income=5400")
    fields = ("sender", "sender_address", "contact", "recipient", "regulator", "score_source")
    given = dict.fromkeys((*fields, "score_date", "score_range", "score_factors"), "Example")
    letter = notice(installation, after["run"], given | {"bureau": "none"})
    assert "AI models found the monthly debt, credit score and loan-to-value ratio" in letter
    assert "A person, Ada, confirmed the monthly income." in letter


def test_a_draft_and_the_name_of_a_file_tell_no_model_who_the_person_is(installation):
    for name in ("Maria Okafor stub.txt", "okafor_maria-stub.txt"):
        Path(name).write_text("Nothing of note.")
    draft = {"outcome": "deny", "text": "Dear Maria Okafor, we decline. Race: Black. 078-05-1120"}
    titled = {"title": "Maria_Okafor.pdf", "text": "A note."}
    case = loan(draft, ["Maria Okafor stub.txt", "okafor_maria-stub.txt", titled])
    account = decide(
        installation, case | {"notice": {"recipient": "Maria Okafor"}}, s := readers({})
    )
    assert not [it for it in s.asked if re.search("(?i)okafor|black|1120", it.text)]
    assert s.asked[-1].case["draft"]["text"].startswith("Dear [withheld], we decline. Race: [")
    recorded = events_of(installation, account.run)[0]["payload"]["case"]
    assert recorded["draft"] == draft
    assert [(it["id"], it["title"]) for it in recorded["documents"][:2]] == [
        ("stub", "[withheld] stub"),
        ("stub_2", "[withheld] stub"),
    ]


GRANT = """
format: 2
id: grant
version: "1"
title: Grant
question: Is a grant due?
facts:
  income: money
  ill: {type: boolean, default: no}
  evicted: {type: boolean, default: no}
  bills: {type: list, optional: true, fields: {amount: money}}
figures: {grant: {type: money, formula: sum(bills.amount)}}
results: [grant]
outcomes:
  pay: {effect: favourable, sentence: We will pay.}
  refuse: {effect: adverse, sentence: We cannot pay.}
  refer: {effect: referral, sentence: An officer will decide.}
grounds:
  rich: {when: income > 3000 and not ill, requires: refuse, reason: You earn more., citation: R1}
  barred: {when: evicted, requires: refuse, reason: You were evicted., citation: R2}
"""


def grant(installation, income, *documents):
    def reads(asked):
        lines = (line for line in asked.lines.values() if line.startswith("Bill"))
        return {"facts": {"bills": [{"amount": pointer(asked, it, "")[0]} for it in lines]}}

    Path("grant.yaml").write_text(GRANT)
    case = {"pack": "grant.yaml", "facts": {"income": income}, "documents": list(documents)}
    return auto(installation, case, reads)


@pytest.mark.parametrize(
    ("texts", "paid"),
    [
        (["Bill A: $50", "Bill A, again: $50"], None),
        (["Bill A: $50\nBill B: $50"], "100"),
        (["Bill A: $50", "Bill B: $60"], "110"),
    ],
)
def test_an_item_that_two_documents_give_is_not_counted_twice_unasked(installation, texts, paid):
    account = grant(installation, 1000, *({"text": it} for it in texts))
    assert (account.results["grant"], account.questions) == (paid, [] if paid else ["bills"])


@pytest.mark.parametrize("text", ["Bill A: $50", "Bill A: $50\n[illegible]", "[illegible]"])
def test_no_award_rests_on_a_scan_that_may_have_lowered_it(installation, text):
    account = grant(installation, 1000, {"text": text, "scanned": True})
    assert (account.outcome, account.questions) == ("refer", ["bills"])


@pytest.mark.parametrize(
    ("income", "text", "outcome", "asked"),
    [
        (4000, "Doctor's note: [illegible]", "refer", ["ill"]),
        (4000, "Doctor's note: nothing to report", "refuse", []),
        (1000, "Doctor's note: nothing to report", "pay", []),
    ],
)
def test_no_refusal_rests_on_a_default_that_illegible_words_could_replace(
    installation, tribunal, income, text, outcome, asked
):
    account = grant(installation, income, {"text": text, "scanned": True})
    assert (account.outcome, account.questions[:1]) == (outcome, asked)
    if asked:
        answers = (f"{it}=no" if it != "bills" else "bills=none" for it in account.questions)
        after = confirm(tribunal, account.run, *answers)
        assert (after["outcome"], after["status"]) == ("refuse", "decided")
