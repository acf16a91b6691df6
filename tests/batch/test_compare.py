import json
from pathlib import Path

from tests.batch.tables import HEADER, THREE, changed_pack, column, hearings, rows
from tests.support.docket import docket
from tribunal.actions.cases.signoff import sign
from tribunal.actions.records.log import checkpoint
from tribunal.intake.scratch import locked

BORDERLINE = "=b,7200,2050,630,0.82,x\nworse,4000,2000,630,0.82,x\n"


def printed(done):
    return json.loads(done.stdout)


def test_a_policy_is_tried_without_deciding_anything(batch, command, installation):
    real = printed(batch(THREE + BORDERLINE, "--json"))["batch"]
    before = (
        hearings(installation),
        docket(installation.database),
        checkpoint(installation).tree,
        command("batches").stdout,
    )
    pack = changed_pack("620", "640")
    batch(THREE + BORDERLINE, "--trial", "--report", "trial.html", pack=pack, out="trial.xlsx")
    batch(THREE + BORDERLINE * 2, "--trial", pack=pack, out="trial.csv")
    assert before == (
        hearings(installation),
        docket(installation.database),
        checkpoint(installation).tree,
        command("batches").stdout,
    )
    assert not list((installation.settings.home / "trials").iterdir())
    assert {(it["status"], it["run"], it["head"]) for it in rows("trial.csv")} == {
        ("trial", "", "")
    }
    assert "No case was decided" in Path("trial.html").read_text()
    for pair in ((real, "trial.csv"), ("out.csv", "trial.xlsx")):
        it = printed(command("compare", *pair, "--json"))
        assert (it["compared"], it["changed"], it["otherGrounds"], it["onlyInB"]) == (5, 1, 1, 0)
        assert [(c["id"], c["before"], c["after"], c["why"]) for c in it["changes"]] == [
            ("=b", "approve", "deny", ["low_score now applies"]),
            ("worse", "deny", "deny", ["low_score now applies"]),
        ]
        assert "640" in it["changes"][0]["verdictAfter"]


def test_what_a_killed_trial_left_is_swept_away(batch, installation):
    old, live = (installation.settings.home / "trials" / name for name in ("old", "live"))
    for folder in (old, live):
        folder.mkdir(parents=True)
        (folder / "tribunal.db").touch()
    with locked(live):
        batch(THREE, "--dry-run")
    assert (old.exists(), live.exists()) == (False, True)


def test_two_batches_say_what_changed_in_the_row_and_in_the_pack(batch, command, installation):
    a = printed(batch(THREE + BORDERLINE + "gone,1,1,690,0.8,x\n", "--json"))["batch"]
    sign(
        installation,
        column("run")[2],
        actor="Dana",
        role="officer",
        outcome="approve",
        reason="Seen.",
    )
    batch(THREE + BORDERLINE, out="signed.csv")
    later = THREE.replace("4000,2000,690,0.82,Freedonian", "9000,2000,690,0.82,Sylvanian")
    later += BORDERLINE.replace("worse,4000", "worse,lots") + "new,1,1,690,0.8,x\n"
    b = printed(batch(later, "--json", pack=changed_pack("620", "640"), code=1))["batch"]
    done = command("compare", a, b[:12], "--json", "--out", "changes.csv")
    it = printed(done)
    assert (it["compared"], it["undecided"], it["onlyInA"], it["onlyInB"]) == (4, 1, 1, 1)
    assert column("id", "changes.csv") == ["d", "'=b"]
    why = "high_debt no longer applies; monthly_income went from 4000 to 9000"
    assert column("why", "changes.csv")[0] == why
    assert "Sylvanian" not in done.stdout
    assert any("low_score: its condition went from" in line for line in it["differences"])
    assert "1 from deny to approve" in command("compare", a, b).stdout
    assert printed(command("compare", a, "signed.csv", "--json"))["changes"] == []


def test_what_is_not_a_batch_or_its_results_is_refused(batch, command):
    name = printed(batch(HEADER + BORDERLINE, "--json"))["batch"]
    assert "End the name in" in command("report", name, "--out", "r.pdf", code=2).stderr
    for pair, message in (
        (("out.csv", "in.csv"), "outcome"),
        (("out.csv", "typo.csv"), "no such file"),
        (("batch_z", "out.csv"), "is not a batch here"),
        (("out.csv", "out.csv", "--out", "out.csv"), "an input of this command"),
        (("out.csv", "out.csv", "--out", "c.json"), "End the name in"),
    ):
        assert message in command("compare", *pair, code=2).stderr


def test_results_compare_across_formats_whatever_their_ids_and_bad_rows(batch, command):
    odd = ('"a,=b"', "x;@sum(1)", "O'Neil", "ONeil", "")
    table = HEADER + "".join(f"{id},7200,2050,690,0.82,x\n" for id in odd) + "Total,36000,,,,\n"
    for out in ("out.csv", "out.xlsx", "out.jsonl"):
        name = printed(batch(table, "--json", out=out, code=1))["batch"]
    for other in (name, "out.xlsx", "out.jsonl"):
        it = printed(command("compare", "out.csv", other, "--json"))
        assert (it["compared"], it["undecided"], it["onlyInA"], it["onlyInB"]) == (4, 2, 0, 0)
    Path("cut.csv").write_bytes(Path("out.csv").read_bytes().partition(b",run_")[0])
    assert "cells under" in command("compare", "out.csv", "cut.csv", code=2).stderr


def test_an_id_cannot_reorder_the_page_of_a_comparison(command):
    for name, outcome in (("a.csv", "approve"), ("b.csv", "deny")):
        Path(name).write_text(f"id,outcome\nx\u202ey,{outcome}\n", encoding="utf-8")
    command("compare", "a.csv", "b.csv", "--out", "c.html")
    page = Path("c.html").read_text("utf-8")
    assert ("approve to deny" in page, "\u202e" in page) == (True, False)
