"""A person checks another company's refusal of credit, and gets a letter to send back."""

import json
import re
from pathlib import Path

import pytest

from tests.packs.denials import (
    CONTEST,
    FORM,
    IN_FORM,
    IN_PROSE,
    IN_STUB,
    PROSE,
    REPLY,
    STUB,
    mailed,
)
from tests.support.hearings import Scripted, ballot, decide, pointer, script
from tests.support.pdfs import pdf
from tribunal.actions.cases.notices import notice
from tribunal.decide.files.library import BUILT_IN, PackFile
from tribunal.errors import InputError

VERDICTS = re.compile(r"approved|denied|violat|unlawful|illegal|unknown|[{}]", re.IGNORECASE)
NO_RIGHTS = {"no_bureau", "no_bureau_role", "no_free_report", "no_dispute_right"}


def readers(usual, **by_seat):
    def reads(asked):
        def at(words):
            if isinstance(words, list):
                return [{"reason": at(it)[0]} for it in words]
            return pointer(asked, *(words if isinstance(words, tuple) else (words, words)))

        places = usual | by_seat.get(asked.seat, {})
        return {"facts": {name: at(it) for name, it in places.items()}, "passages": []}

    return Scripted(script(lambda asked: ballot("refer"), reads=reads))


def check(installation, letter, seat=None, facts=None, own=STUB, **more):
    documents = [{"id": "stub", "text": own}, {"id": "denial_letter", "text": letter, **more}]
    case = {"pack": CONTEST, "facts": facts, "documents": documents, "notice": REPLY}
    return decide(installation, case, seat, full=False)


def lacking(account):
    return {it for it in account.grounds if it.startswith("no_")}


def test_seats_find_what_a_whole_form_claims_and_nothing_is_said_to_be_missing(installation):
    seat = readers(IN_FORM | IN_STUB)
    account = check(installation, FORM, seat, {"received_on": "2026-03-09"})
    assert (account.status, account.outcome, lacking(account)) == ("decided", "checked", set())
    assert account.results == {"ask_lender_by": "2026-05-03", "free_report_by": "2026-05-08"}
    assert len(seat.asked) == 6
    assert "Avery" not in seat.asked[0].text
    where = {it["id"]: it["onlyFromDocuments"] for it in seat.asked[0].facts}
    assert (where["score"], where["own_pay"]) == (["denial_letter"], ["stub"])
    letter = notice(installation, account.run)
    assert "1. The income in your letter comes to $3,100 a month" in letter
    assert "gross income of $5,200 a month" in letter
    assert "“Gross pay: $2,400.00” (stub)" in letter
    assert "“Income insufficient for amount requested” and “Delinquent credit obl" in letter
    assert "did not find" not in letter
    assert "Our decision" not in letter
    assert not VERDICTS.search(letter + account.reasons + account.verdict)


def test_the_parts_that_a_prose_letter_lacks_are_said_to_be_not_found(installation):
    account = check(installation, PROSE, readers(IN_PROSE | IN_STUB))
    assert lacking(account) == {"no_equal_credit", "no_supervisor", *NO_RIGHTS}
    assert account.results["free_report_by"] == "2026-05-03"
    letter = notice(installation, account.run)
    assert "2. The Equal Credit Opportunity Act statement (12 CFR" in letter
    assert letter.count("What I did not find in your letter") == 1
    assert "late payments" not in letter
    assert not VERDICTS.search(letter + account.reasons)


def test_a_difference_that_goes_against_the_person_is_told_to_them_and_not_disputed(installation):
    seat = readers(IN_PROSE | IN_STUB | {"own_pay": "$1,000.00"})
    account = check(installation, PROSE, seat, own=STUB.replace("2,400", "1,000"))
    assert "Your documents show an income of $2,166.67 a month" in account.reasons
    assert "What I dispute" not in notice(installation, account.run)


def test_a_fact_is_never_taken_from_the_wrong_document(installation):
    own = f"{STUB}\nA leaflet on the Equal Credit Opportunity Act"
    strays = {"equal_credit": "Equal Credit Opportunity Act", "own_late_payments": ("3 late", "3")}
    account = check(installation, PROSE, readers(IN_PROSE | IN_STUB | strays), own=own)
    assert "no_equal_credit" in lacking(account)
    assert not account.facts.keys() & strays.keys()


@pytest.mark.parametrize(
    ("usual", "one_seat", "asked"),
    [
        ({"supervisor": "not there"}, {"supervisor": IN_FORM["supervisor"]}, "supervisor"),
        ({}, {"own_pay": "$1,871.20"}, "own_pay"),
        ({"reasons": ["Bankruptcy"]}, {}, "reasons"),
    ],
    ids=["one seat saw the part", "one seat took net pay", "the box is not ticked"],
)
def test_a_person_is_asked_about_a_doubtful_reading(installation, usual, one_seat, asked):
    seat = readers(IN_FORM | IN_STUB | usual, safety=one_seat)
    account = check(installation, FORM, seat)
    assert (account.status, account.questions) == ("referred", [asked])


def test_a_part_is_not_called_missing_from_a_scan_until_a_person_has_looked(installation):
    account = check(installation, PROSE, readers(IN_PROSE | IN_STUB), scanned=True)
    assert account.status == "referred"
    assert "equal_credit" in account.questions
    assert "own_debts" not in account.questions


def test_no_signature_stands_in_for_documents_that_nobody_read(installation, signed, tribunal):
    account = check(installation, PROSE, facts={"letter_date": "2026-03-04"})
    with pytest.raises(InputError, match="no signature can stand in"):
        signed(account, "checked")
    shown = tribunal("show", account.run).stdout
    assert ("tribunal confirm" in shown, "tribunal sign" in shown) == (True, False)
    assert "nothing was open" not in shown


@pytest.mark.parametrize(
    ("name", "content"),
    [("letter.pdf", pdf(FORM)), ("letter.eml", mailed(FORM))],
    ids=["pdf", "mail"],
)
def test_with_no_model_the_command_asks_for_each_fact_and_the_packet_verifies(
    tribunal, name, content
):
    Path(name).write_bytes(content)
    Path("stub.txt").write_text(STUB)
    filing = ("decide", "--pack", CONTEST, "--json", "--document", "stub.txt", "--document")
    assert "--document denial_letter=FILE" in tribunal(*filing, name, code=2).stderr
    first = json.loads(tribunal(*filing, f"denial_letter={name}").stdout)
    assert (first["status"], first["grounds"]) == ("referred", [])
    confirm = ("confirm", first["run"], "--by", "Avery Example", "--json")
    assert "nothing is confirmed" in tribunal(*confirm, input="a\n", code=2).stderr

    answers = dict.fromkeys(IN_FORM | IN_STUB, "a") | {"supervisor": "no\n\nnone"}
    typed = "".join(f"{answers.get(it, 'none')}\n" for it in first["questions"])
    account = json.loads(tribunal(*confirm, input=typed).stdout)
    assert [it for it in account["grounds"] if it.startswith("no_")] == ["no_supervisor"]
    assert account["results"]["ask_lender_by"] == "2026-05-03"
    found = {name: it["value"] for name, it in account["facts"].items()}
    assert [it["reason"] for it in json.loads(found["reasons"])] == IN_FORM["reasons"]
    assert (found["score"], found["score_date"]) == ("612", "2026-02-27")

    fields = [f"--set={name}={it}" for name, it in REPLY.items()]
    letter = tribunal("export", account["run"], "--format", "notice", *fields).stdout
    assert "to $3,100 a month. My documents show a gross income of $5,200" in letter
    assert account["head"] in letter
    tribunal("export", account["run"], "--out", "packet.html")
    tribunal("verify", "packet.html", "--head", account["head"])
    assert "Gross pay" in Path("packet.html").read_text()


@pytest.mark.parametrize(
    ("pack", "old", "new", "fault"),
    [
        ("lending-adverse-action", "\nnotice:\n", "\nnotice:\n  from_person: true\n", "adverse"),
        (CONTEST, "gives: [letter_date,", "gives: [letter_day,", "letter_day"),
        (CONTEST, "label: date of the score,", "cues: [score],", "type text can have cues"),
    ],
)
def test_a_pack_that_misuses_these_keys_is_refused(pack, old, new, fault):
    Path("pack.yaml").write_text((BUILT_IN / f"{pack}.yaml").read_text().replace(old, new))
    with pytest.raises(InputError, match=fault):
        PackFile(Path("pack.yaml"))
