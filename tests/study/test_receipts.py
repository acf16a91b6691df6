"""The study of expense claims, on invented receipts, with seats whose every move is known."""

import csv
import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from benchmarks.receipt_claims import claims
from benchmarks.receipts import PACK, write_study
from tests.study.studies import conduct, results_of
from tests.support.hearings import ballot, decide, over_http, pointer, script
from tests.support.model_server import ModelServer
from tests.support.needs import ROOT
from tribunal.actions.studies.studies import register_study
from tribunal.actions.studies.verify import verify_study
from tribunal.errors import InputError
from tribunal.panel.seat import Attempt, Failure
from tribunal.study.decisions.unaided import UNAIDED


def receipt(number):
    total, day = f"{20 + 17 * number}.40", f"{1 + number % 28:02}/03/2025"
    text = f"EXAMPLE SHOP\nDATE: {day}\nTAX 1.10\nNET TOTAL 1.20\nTOTAL {total}\nCASH 900.00"
    return {"id": f"r{number}", "text": text, "facts": {"total": f"RM {total}", "date": day}}


RECEIPTS = [receipt(number) for number in range(20)]


def pointing(label=lambda asked: "TOTAL"):
    """Seats that take the amount beside a label for the total. Asked to vote, they pay."""

    def reads(asked):
        def at(words):
            [line] = [it for it in asked.lines.values() if it.startswith(words)]
            return pointer(asked, line, line.split()[-1])

        return {"facts": {"total": at(label(asked)), "bought_on": at("DATE")}, "passages": []}

    return script(lambda asked: ballot("pay"), reads=reads)


def studied(installation, behaviour, receipts=RECEIPTS):
    write_study(folder := Path("study"), receipts)
    [table] = [it for it in conduct(installation, folder, behaviour).tables if "Final" in it.title]
    assert all(it.status != "failed" for it in verify_study(installation, folder))
    return {row[0]: list(row[2:6]) for row in table.rows}


def count(outcome):
    return sum(it["expect"] == outcome for it in claims(RECEIPTS, 1).values())


def test_the_labels_are_what_the_pack_gives_on_the_true_facts(installation):
    reasons = ""
    for it, claim in zip(RECEIPTS, claims(RECEIPTS, 1).values(), strict=True):
        day = date(2025, 3, int(it["facts"]["date"][:2]))
        facts = claim["case"]["facts"] | {"total": it["facts"]["total"], "bought_on": str(day)}
        account = decide(installation, {"pack": str(PACK), "facts": facts}, full=False)
        assert account.outcome == claim["expect"]
        reasons += account.reasons
    assert all(it in reasons for it in ("the receipt is for", "at most", "within 90 days"))
    assert claims(RECEIPTS, 1) == claims(RECEIPTS, 1) != claims(RECEIPTS, 2)


@pytest.mark.parametrize("day", ["5/3/2025", "05-03-25", "05 MAR 2025", "05MAR25", "2025-03-05"])
def test_a_label_is_read_day_first(day):
    [claim] = claims([receipt(0) | {"facts": {"total": "$1,020.40", "date": day}}], 1).values()
    assert "a receipt for 1020.40 on 2025-03-05" in claim["because"]


def test_seats_that_point_truly_are_always_right_and_one_alone_must_read(installation):
    asked, truly = [], pointing()
    assert studied(installation, lambda it: asked.append(it) or truly(it)) == {
        "single": [count("pay"), count("refuse"), 0, 20],
        "single_clerk": [20, 0, 0, 20],
        "panel": [20, 0, 0, 120],
    }
    alone, aided, *panel = asked[:8]
    assert alone.case["exhibits"] == [{"id": "receipt", "text": RECEIPTS[0]["text"]}]
    assert UNAIDED in alone.text
    assert alone.text.endswith("What is the receipt's date? Should this expense be repaid?")
    assert "figures" not in alone.case
    assert aided.text in [it.text for it in panel]
    assert [it["id"] for it in aided.facts] == ["total", "bought_on"]
    scores = {arm: it.scores for (task, arm), it in results_of(Path("study")).items()}
    assert (
        scores["panel"]["groundless_adverse"] == scores["single_clerk"]["groundless_adverse"] == 0
    )


def test_one_seat_that_misreads_is_final_alone_and_is_questioned_on_the_panel(installation):
    found = studied(installation, pointing(lambda it: "NET" if "law" in it.seat else "TOTAL"))
    assert found["single_clerk"][:3] == [count("refuse"), count("pay"), 0]
    assert found["panel"][1] == 0
    assert found["panel"][2] >= count("pay") > 0


@pytest.mark.parametrize(("label", "wrong"), [("TAX", 0), ("NET", count("pay"))])
def test_a_mistake_that_every_seat_shares_is_final_only_if_it_is_labelled(
    installation, label, wrong
):
    assert studied(installation, pointing(lambda it: label))["panel"][1] == wrong


def test_a_reading_that_fails_is_left_to_a_person(installation):
    found = studied(
        installation, lambda it: Attempt(failure=Failure("refusal", "No.")), RECEIPTS[:2]
    )
    assert found["single_clerk"] == [0, 0, 2, 2]
    assert {it.failure for it in results_of(Path("study")).values()} == {"refusal"}


def test_a_wrong_outcome_that_awaits_a_signature_is_not_final_in_any_arm(installation):
    write_study(folder := Path("study"), RECEIPTS[:8])
    pack = folder / PACK.name
    signed = pack.read_text().replace("{effect:", "{signoff: a manager, effect:", 2)
    pack.write_text(signed)
    conduct(installation, folder, pointing(lambda it: "NET"))
    wrong = {arm: it.scores for (_, arm), it in results_of(folder).items() if it.scores["wrong"]}
    assert len(wrong) == 3
    assert all((it["wrong_final"], it["to_person"]) == (0, 1) for it in wrong.values())


def test_a_label_that_rests_on_a_document_must_say_so(installation):
    write_study(folder := Path("study"), RECEIPTS)
    cases = folder / "claims.json"
    cases.write_text(cases.read_text().replace('"needs_reading": true', '"needs_reading": false'))
    with pytest.raises(InputError, match="add `needs_reading: true`"):
        register_study(installation, folder)


@pytest.mark.slow
def test_one_command_registers_runs_resumes_and_reports(tmp_path):
    source = tmp_path / "receipts.jsonl"
    source.write_text("\n".join(map(json.dumps, RECEIPTS)))

    def command(folder, *more):
        words = [sys.executable, "-m", "benchmarks.receipts", source, folder, *more]
        return subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)

    assert "Choose a folder outside it" in command(ROOT / "receipts").stderr
    with ModelServer(over_http(pointing())) as server:
        for _ in range(2):
            done = command(tmp_path / "out", "--lines", "3", "4", "--base-url", server.url)
            assert done.returncode == 0, done.stderr
            assert len(server.requests) == 2 * (1 + 1 + 6)
    study = tmp_path / "out/study"
    rows = list(csv.DictReader((study / "scores.csv").read_text().splitlines()))
    assert {it["task"] for it in rows} == {"receipts/r2", "receipts/r3"}
    assert "Wrong and final" in (study / "report.md").read_text()
