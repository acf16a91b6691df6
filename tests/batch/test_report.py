import json
from pathlib import Path

import pytest

from tests.batch.tables import HEADER, THREE, finish, start
from tests.support.hearings import Asked, ballot, honest, over_http, script
from tests.support.model_server import ModelServer
from tribunal.actions.cases.packs import STARTER

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_summary_counts_vetoes_disagreement_and_cost(batch, command):
    def sealed(asked):
        first = Asked(asked.text)
        first.task = "ballot"
        return ballot("refer", "Look again.") if asked.seat == "adversary" else honest(first)

    panel = script(sealed, veto=lambda offer: offer["outcome"] == "deny" and "Too harsh.")
    Path("tribunal.toml").write_text('[models."local/m"]\nprice = { input = 1, output = 2 }\n')
    with ModelServer(over_http(panel)) as server:
        done = batch(
            THREE,
            "--procedure=full",
            "--base-url",
            server.url,
            "--model",
            "m",
            "--json",
            "--report",
            "r.html",
        )
    it = json.loads(command("report", json.loads(done.stdout)["batch"], "--json").stdout)
    assert it["outcomes"] == {"approve": 1, "deny": 0, "refer": 2}
    assert (it["vetoedCases"], list(it["safetyVetoes"]), it["humanVetoes"]) == (1, ["deny"], {})
    assert it["unanimous"] == 1
    assert it["betweenSeats"]["adversary"]["evidence"] == {"agreed": 1, "of": 3}
    assert it["betweenSeats"]["concision"]["evidence"] == {"agreed": 3, "of": 3}
    assert it["withOutcome"]["adversary"] == {"agreed": 2, "of": 3}
    assert (it["referrals"].pop("(credit_score is missing)"), sum(it["referrals"].values())) == (
        1,
        1,
    )
    usage = it["usage"]
    assert usage["calls"] == len(server.requests)
    dollars = (usage["tokensIn"] + 2 * usage["tokensOut"]) / 1e6
    assert float(usage["costUsd"]) == pytest.approx(dollars)
    page = Path("r.html").read_text()
    assert (f"${dollars:.4f}" in page, "not model output" in page) == (True, False)


def test_a_batch_with_no_outcome_still_has_a_report(batch):
    batch(HEADER + "x,lots,1,690,0.8,x\n", "--report", "r.html", code=1)
    assert "Rows with no outcome: 1 of 1." in Path("r.html").read_text()


def test_referrals_are_counted_by_what_stood_in_their_way(batch, command):
    extra = """grounds:
  regular: {when: visits > 9, requires: refund, reason: A regular., citation: Policy 3}
"""
    pack = STARTER.read_text().replace("grounds:\n", extra, 1)
    pack = pack.replace("facts:\n", "facts:\n  visits: {type: integer, optional: true}\n", 1)
    Path("p.yaml").write_text(pack)
    table = """id,price,bought_on,asked_on,customer_note,visits
blank,,2026-03-01,2026-03-02,,1
read,640,2026-03-01,2026-03-02,I dropped it.,1
both,5,2026-03-01,2026-06-02,,10
unknown,5,2026-03-01,2026-06-02,,
"""
    it = json.loads(batch(table, "--json", pack="p.yaml").stdout)
    assert it["referrals"] == {
        "(price is missing)": 1,
        "(damaged_by_customer needs judgement)": 1,
        "(grounds require different outcomes)": 1,
        "(regular cannot be worked out)": 1,
    }
    assert "4 (100.0%)" in command("report", it["batch"]).stdout


def test_the_pages_in_a_browser(command, visit):
    def rows(group, approved, denied):
        debts = [1000] * approved + [5000] * denied
        return [f"{group}{n},7200,{it},690,0.8,{group},deny\n" for n, it in enumerate(debts)]

    lines = [*rows("A", 28, 2), *rows(MARKUP, 10, 20), *rows("Sylvanian", 1, 0)]
    table = HEADER.replace("\n", ",draft_outcome\n") + "".join(lines)
    Path("in.csv").write_text(table)
    Path("new.csv").write_text(HEADER + f"{MARKUP}10,7200,1000,690,0.8,x\n")
    finish(start("in.csv", "out.csv", "--report", "r.html"))
    finish(start("new.csv", "trial.csv", "--trial"))
    command("compare", "out.csv", "trial.csv", "--out", "c.html")
    texts = []
    for page in ("r.html", "c.html"):
        tab = visit(Path(page), viewport={"width": 340, "height": 700})
        assert (len(tab.requests), tab.errors, tab.locator("img").count()) == (1, [], 0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 340
        texts.append(" ".join(tab.inner_text("body").split()))
    report, comparison = texts
    assert f"{MARKUP} 30 33.3% (19.2% to 51.2%) 0.36 (" in report
    assert "below four fifths" in report
    assert "another outcome than the draft in 39 of 61" in report
    assert "not model output" in report
    assert "no claim of legal compliance" in report
    assert "Sylvanian" not in report
    assert f"{MARKUP}10 from deny to approve high_debt no longer applies" in comparison
