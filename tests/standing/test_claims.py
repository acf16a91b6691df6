"""What a decision rests on: no unproved correction, and no referral that a person has settled."""

import json
from pathlib import Path

from tests.standing.steps import FOUND, appeal, confirm, file, letter, sign, try_signing, words
from tests.support.service import LENDING, loan_case

DEPARTS = "the policy alone would not give this result"
LATE = """
format: 2
id: refund
version: "1"
title: Refund
question: Is a refund due?
facts: {price: money, days: integer, opened: boolean, faulty: boolean}
figures: {refund: {type: money, formula: price - 5}}
results: [refund]
outcomes:
  pay: {effect: favourable, sentence: We will pay., reason: "Less the fee, that is {refund}."}
  refuse: {effect: adverse, sentence: We will not pay.}
  refer: {effect: referral, sentence: A person will look.}
grounds:
  late: {when: days > 30, requires: refer, reason: It is late., citation: Rule 1}
  cheap: {when: price < 10, requires: refuse, reason: "It cost {price}.", citation: Rule 2}
  used: {when: opened, requires: refuse, reason: It was opened., citation: Rule 3}
  fault: {when: faulty, overrides: used, reason: It was faulty., citation: Rule 4}
notice: {challenge: Write.}
"""


def denied(api, **notice):
    case = loan_case(credit_score=588, loan_to_value=0.98) | {"notice": notice}
    return api.settled(api.file(case, procedure="auto"))["runId"]


def hearing(api, run):
    return api.read(f"/api/runs/{run}/hearing")


def test_upholding_a_denial_rejects_the_claim_in_the_letter_and_in_the_next_appeal(api):
    claimed = appeal(api, denied(api, score_date="March 3"), {"credit_score": 640})
    assert "This rejects the correction of the credit score" in words(api, f"/runs/{claimed}/sign")
    body = {"outcome": "deny", "reason": FOUND, "grounds": ["low_score", "high_loan_to_value"]}
    signed = api.send_json(f"/api/runs/{claimed}/sign", **body)["runId"]
    assert hearing(api, claimed)["signed"].get("departure") is None
    text = letter(api, claimed).text
    assert ("640" in text, DEPARTS in text) == (False, False)
    for said in ("Your credit score is 588", "score of 588", "dated March 3", "Nothing bore out"):
        assert said in text
    own = api.send_json(f"/api/runs/{claimed}/link", concerned=True)["path"]
    assert "On the record: 640" not in words(api, own)
    again = appeal(api, signed, {"credit_score": 645})
    assert "The credit score goes from 588 to 645." in hearing(api, again)["changes"]
    assert api.send_json("/api/verify", runId=claimed)["verify"]["ok"]


def test_signing_an_outcome_that_needs_the_claim_accepts_it(api):
    claimed = appeal(api, file(api, "deny"), {"monthly_debt": 2000})
    assert "This accepts the correction of the monthly debt" in words(api, f"/runs/{claimed}/sign")
    sign(api, claimed, "approve")
    text = letter(api, claimed).text
    assert ("ratio is 27.8%" in text, DEPARTS in text) == (True, False)
    assert "Olga Operator, confirmed the monthly debt" in text


def test_a_claim_on_which_nothing_turns_is_not_given_as_the_fact_either(api):
    claimed = appeal(api, denied(api), {"credit_score": 600})
    body = {"outcome": "deny", "reason": FOUND, "grounds": ["low_score"]}
    api.send_json(f"/api/runs/{claimed}/sign", **body)
    text = letter(api, claimed).text
    assert ("score is 588" in text, "is 600" in text) == (True, False)


def test_a_corrected_score_loses_its_date_though_a_person_gave_the_first(api):
    case = loan_case(credit_score=None, loan_to_value=0.9) | {"notice": {"score_date": "March 3"}}
    first = api.settled(api.file(case, procedure="auto"))["runId"]
    denial = confirm(api, first, {"credit_score": 588})
    assert "dated March 3" in letter(api, denial).text
    last = confirm(api, appeal(api, denial, {"credit_score": 640}), {"credit_score": 610})
    try_signing(api, last, "deny")
    assert api.send_json(f"/api/runs/{last}/letter")["outdated"] == ["score_date"]
    api.send_json(f"/api/runs/{last}/letter/fields", fields={"score_date": "May 9"})
    text = letter(api, last).text
    assert ("dated May 9" in text, "It follows an appeal." in text) == (True, True)


def test_saved_fields_serve_the_bulk_letters_and_a_later_decision(api):
    approval, days = file(api, "approve"), {"since": "2020-01-01"}
    ours = {"sender": "A bank", "sender_address": "Here", "contact": "Us"}
    api.send_json(f"/api/packs/{LENDING}/particulars", fields=ours)
    assert "save_letter" in api.send_json("/api/letters/preview", **days)["problems"][0]["problem"]
    api.send_json(f"/api/runs/{approval}/letter/fields", fields={"recipient": "Avery Example"})
    assert "To: Avery Example" in api.send_json("/api/letters/preview", **days)["first"]
    assert "To: Avery Example" in letter(api, appeal(api, approval)).text


def refund(command, **facts):
    Path("refund.yaml").write_text(LATE)
    usual = {"price": 50, "days": 40, "opened": True, "faulty": True}
    Path("case.json").write_text(json.dumps({"pack": "refund.yaml", "facts": usual | facts}))
    return json.loads(command("decide", "case.json", "--json").stdout)


def signing(command, run, outcome, *more, code=0):
    by = "--by", "Dana", "--role", "lead", "--reason", FOUND
    return command("sign", run, "--outcome", outcome, *by, *more, code=code)


def test_settling_a_referral_within_the_pack_is_no_departure(command):
    for price, outcome, more, departs in (
        (50, "pay", (), False),
        (8, "refuse", ("--ground", "cheap"), False),
        (9, "pay", (), True),
    ):
        done = signing(command, refund(command, price=price)["run"], outcome, *more)
        assert ("departure" in done.output) is departs


def test_reasons_give_a_result_once_and_no_exception_that_did_not_help(command):
    paid = refund(command, days=1)["reasons"]
    assert (paid.count("$45"), "It was faulty." in paid) == (1, True)
    assert "faulty" not in refund(command, days=1, price=8)["reasons"]


def test_an_appeal_compares_its_result_with_the_one_that_was_signed(command):
    asked = refund(command, days=1, price=None)["run"]
    advice = " ".join(signing(command, asked, "pay", code=2).output.split())
    assert ("tribunal confirm" in advice, "--result refund=VALUE" in advice) == (True, True)
    signing(command, asked, "pay", "--result", "refund=70")
    claim = "--fact", "price=50", "--json"
    appealed = json.loads(command("appeal", asked, "--statement", "No.", *claim).stdout)["run"]
    changes = json.loads(command("confirm", appealed, "--by", "Dana", *claim).stdout)["changes"]
    assert "The refund goes from $70 to $45." in changes
