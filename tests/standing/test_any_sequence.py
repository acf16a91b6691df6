"""After any filings, signatures, appeals and erasures, every surface gives the same decision."""

import json
import random

import pytest

from tests.standing.steps import FACTS, docket, file, letter, try_signing, words
from tests.support.service import LENDING, until, upload
from tests.support.sweeps import sampled

STEPS = 22
TABLE = b"id,monthly_income,monthly_debt,credit_score,loan_to_value\nA-1,7200,2050,,0.82\n"
CORRECTIONS = [{}, {"monthly_debt": 2050, "credit_score": 700}, {"monthly_debt": 5000}]


def take_a_step(api, chance, runs):
    """Try something on the case, mostly on its last hearing. It may well be refused."""
    hearings = [it["runId"] for it in runs if it["procedure"] == "decide"]
    target = hearings[0] if chance.random() < 0.75 else chance.choice(hearings)
    act = chance.choice(["file", "sign", "sign", "appeal", "appeal", "confirm", "end", "erase"])
    hold = chance.random() < 0.2
    if act == "file":
        file(api, chance.choice([*FACTS]), hold=hold)
        return act
    if act == "sign":
        reply = try_signing(api, target, chance.choice(["approve", "deny"]))
    elif act == "erase" and runs[1:]:
        gone = chance.choice(runs[:-1])["runId"]  # The batch's own hearing is kept.
        reply = api.post(f"/api/runs/{gone}/erase", json={"reason": "Asked to."})
    elif act == "appeal":
        body = {"statement": "No.", "facts": chance.choice(CORRECTIONS), "hold": hold}
        reply = api.post(f"/api/runs/{target}/appeal", json=body)
    elif act == "confirm":
        asked = api.settled(target)["questions"]
        facts = {name: CORRECTIONS[1].get(name, 7200) for name in asked}
        reply = api.post(f"/api/runs/{target}/confirm", json={"facts": facts})
    else:
        reply = api.post(f"/api/runs/{target}/cancel", json={})
    assert reply.status_code in (200, 202, 409), reply.text
    if reply.is_success and act in ("appeal", "confirm"):
        api.settled(reply.json()["runId"])
    return act if reply.is_success else None


def agreed(api, command, batch, runs):
    """Hold every surface to what the case's own route says, and return that."""
    case = api.read("/api/case", packId=LENDING, caseId="A-1")
    said = case["status"], case["outcome"], case["runId"]
    shown = json.loads(command("case", "show", "A-1", "--pack", LENDING, "--json").stdout)
    assert (shown["status"], shown["outcome"], shown["run"]) == said
    for asked in ({}, {"status": case["status"]}):
        (listed,) = api.read("/api/cases", **asked)["cases"]
        assert listed.items() <= case.items()
    (row,) = api.read(f"/api/batches/{batch}/rows")["rows"]
    assert (row["status"], row["outcome"], row["runId"]) == said
    hearings = [it for it in runs if it["procedure"] == "decide"]
    standing = [case["hearingId"]] * (case["status"] == "decided")
    assert [it["runId"] for it in hearings if it["fate"]["state"] == "stands"] == standing
    assert [it["runId"] for it in hearings if letter(api, it["runId"]).is_success] == standing
    assert api.read(f"/api/runs/{hearings[-1]['runId']}/hearing")["standing"] == listed
    assert docket(api) == [case["pendingId"]] * bool(case["pendingId"])
    assert standing or case["pendingId"]
    page = words(api, f"/cases/{runs[0]['runId']}")
    assert ("The decision that stands" in page) == bool(standing)
    return case


@pytest.mark.parametrize("seed", sampled(range(3), 3))
def test_all_surfaces_agree_on_at_most_one_decision(api, command, seed):
    chance = random.Random(seed)
    batch = api.send_json("/api/batches", file=upload("t.csv", TABLE), packId=LENDING)["batchId"]
    until(lambda: api.read(f"/api/batches/{batch}")["status"] == "finished")

    def runs():
        return api.read("/api/search", caseId="A-1", limit=200)["runs"]

    before, done = agreed(api, command, batch, runs()), []
    while len(done) < STEPS:
        if not (act := take_a_step(api, chance, runs())):
            continue
        done.append(act)
        now = agreed(api, command, batch, runs())
        changed = now["runId"] != before["runId"]
        if act == "sign":
            assert (changed, now["signed"], now["pendingId"]) == (True, True, None), done
        elif act == "erase":  # It may end a decision, and never makes one.
            assert now["status"] != "decided" or (before["status"], changed) == ("decided", False)
        elif before["signed"]:
            assert (now["status"], now["outcome"]) == ("decided", before["outcome"]), done
            assert not changed or act != "file", done
        elif before["status"] == "decided" and act != "file":
            assert now["status"] == "decided", done
        before = now
    assert api.send_json("/api/audit")["ok"]
