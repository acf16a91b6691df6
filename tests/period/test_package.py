"""What a period's package holds, and what its verifier notices, even from the key's own holder."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.period.quarter import HOSTILE, SECOND, SECRET, Copy
from tribunal.actions.records.period import package
from tribunal.actions.records.verify import verify
from tribunal.ledger.checkpoint import Checkpoint
from tribunal.ledger.merkle import Frontier
from tribunal.ledger.note import SignerKey, from_base64, to_base64

RECORDS = "records/00001.jsonl"


@pytest.fixture
def copy(quarter):
    return Copy(quarter.folder / "closed.zip", quarter.signer)


@pytest.fixture
def opened(quarter):
    return Copy(quarter.folder / "open.zip", quarter.signer)


def run_of(hearing):
    return hearing["bundle"]["events"][0]["runId"]


def hearing_in(lines, run):
    return next(it for line in lines for it in line if run_of(it) == run)


def drop(copy, run):
    kept = ([it for it in line if run_of(it) != run] for line in copy.lines(RECORDS))
    copy.put_lines(RECORDS, filter(None, kept))


def test_it_verifies_offline_and_accounts_for_every_run(quarter, tribunal, scratch_home):
    path = quarter.folder / "closed.zip"
    report = json.loads(tribunal("verify", path, "--key", quarter.key, "--json").stdout)
    found = {it["check"]: it for it in report["findings"]}
    unchecked = {name for name, it in found.items() if it["status"] != "passed"}
    assert unchecked == {"anchor", "openings", "groups", "deadlines"}
    assert found["complete"]["detail"].endswith(
        "1 erased, 17 included, 1 of no case, 4 outside the period, 1 unfinished"
    )
    assert "2023-12-20" in found["beginning"]["detail"]
    assert "2024-04-09" in found["end"]["detail"]
    assert "erased: 1" in report["limits"][0]
    assert not (scratch_home / "tribunal" / "tribunal.db").exists()


def test_a_key_inside_earns_no_trust_and_another_key_fails(quarter, command):
    path = quarter.folder / "closed.zip"
    said = " ".join(command("verify", path).stdout.split())
    assert "signature not checked" in said
    assert "could have made the whole run up" in said
    other = SignerKey(quarter.key.name).verifier
    assert "which you did not name" in " ".join(
        command("verify", path, "--key", other, code=1).stdout.split()
    )


def test_the_figures_are_those_of_the_cases_as_they_stand(copy, quarter):
    totals = copy.json("totals.json")
    assert (totals["cases"], totals["hearings"], totals["signoffs"]) == (16, 16, 2)
    assert [(it["version"], it["outcomes"]) for it in totals["packs"]] == [
        ("2", {"approve": 10, "deny": 4, "refer": 0}),
        (SECOND, {"approve": 0, "deny": 1, "refer": 0}),
    ]
    assert [copy.json(it["file"])["version"] for it in totals["packs"]] == ["2", SECOND]
    cases = dict(copy.table("cases.csv", "case", "status"))
    assert (cases["CARRIED"], cases["HELD"]) == ("decided", "unfinished")
    assert f"'{HOSTILE}" in cases
    assert not cases.keys() & {"OLD", "BEFORE", "EVE", "MORROW", "AFTER", "ERASED"}
    overrides = copy.table("overrides.csv", "case", "kinds", "before", "after", "by")
    assert ("APPEALED", "policy", "refer", "deny", "Ada") in overrides
    assert copy.table("appeals.csv", "run", "before", "after", "result") == [
        (quarter.appeal, "deny", "deny", "same")
    ]
    assert ("LAST", "notify", "overdue") in copy.table("deadlines.csv", "case", "clock", "state")
    ((sex,), none) = copy.json("groups.json").values()
    rates = {it["value"]: it["favourable"]["value"] for it in sex["groups"] if it["favourable"]}
    assert (rates["female"], rates["male"], none) == (0.5, 1, [])


def test_what_is_withheld_stays_out_unless_it_is_asked_for(copy, opened, quarter):
    for secret in SECRET.encode(), b'"value":"female"':
        assert all(secret not in data for data in copy.files.values())
        assert secret in opened.files[RECORDS]
    assert opened.findings()["groups"].status == "passed"
    neighbours = {it["runId"] for it in copy.lines("neighbours.jsonl")}
    assert neighbours == {quarter.before, quarter.eve, quarter.morrow, quarter.after}
    assert all(b'"LATER"' not in data and b'"OLD"' not in data for data in copy.files.values())


def test_a_record_taken_out_of_it_verifies_alone(copy, quarter, command):
    Path("one.json").write_text(
        json.dumps(hearing_in(copy.lines(RECORDS), quarter.appeal)["bundle"])
    )
    assert "signed by Ada" in command("verify", "one.json", "--key", quarter.key).stdout


def test_an_examiner_reads_one_case_with_no_store(copy, quarter, command):
    path = quarter.folder / "closed.zip"
    for run in quarter.appeal, run_of(copy.lines(RECORDS)[0][0]):
        command("export", run, "--from", path, "--out", f"{run}.html")
        assert run in Path(f"{run}.html").read_text()
        command("verify", f"{run}.html")
    assert "holds no run" in command("export", "run_0", "--from", path, code=2).output
    assert "cannot be read" in command("export", run, "--from", f"{run}.html", code=2).output


def test_a_case_that_is_taken_out_says_what_became_of_it(quarter, command):
    path = quarter.folder / "closed.zip"
    said = command("export", quarter.denied, "--from", path, "--out", "old.html").stderr
    assert f"It has been appealed, in {quarter.appeal}, which has" in " ".join(said.split())
    assert "not the decision that stands" in Path("old.html").read_text()
    said = command("export", quarter.appeal, "--from", path, "--out", "new.html").stderr
    assert "Warning" not in said
    assert "not the decision that stands" not in Path("new.html").read_text()


def test_a_page_leaves_out_the_openings_that_its_package_holds(quarter, command):
    taking = "export", quarter.first, "--from", quarter.folder / "open.zip"
    assert SECRET in command(*taking).stdout
    command(*taking, "--out", "case.html")
    assert SECRET not in Path("case.html").read_text()
    command("verify", "case.html", "--key", quarter.key)


def test_nothing_is_taken_out_of_a_package_that_was_changed(copy, quarter, command):
    copy.replace("cases.csv", "deny", "approve")
    refused = command("export", quarter.first, "--from", copy.save(signed=False), code=2)
    assert "'cases.csv' has been changed" in refused.stderr


def test_an_examiner_reads_each_pack_in_plain_words(copy, command):
    name = next(it for it in copy.files if it.startswith("packs/"))
    (path := Path(Path(name).name)).write_bytes(copy.files[name])
    assert "the credit score is below 620" in command("pack", "show", path).stdout
    path.write_bytes(copy.files[name].replace(b"620", b"500"))
    command("pack", "show", path, code=2)


def test_the_first_lines_say_so_if_no_key_vouches_for_a_package(quarter, command):
    path, unproven = quarter.folder / "closed.zip", "It is intact, but its source is unproven."
    assert command("verify", path).stdout.splitlines()[1] == unproven
    assert unproven not in command("verify", path, "--key", quarter.key).stdout


def test_a_copy_that_is_only_signed_again_passes(copy):
    copy.put_lines(RECORDS, copy.lines(RECORDS))
    assert copy.failed() == {}


@pytest.mark.parametrize("name", ["first", "last", "held", "appeal", "late_appeal"])
def test_a_dropped_hearing_is_named(copy, quarter, name):
    drop(copy, run := getattr(quarter, name))
    assert any(run in it.detail for it in copy.findings()["complete"].problems)


def test_a_hearing_of_the_period_cannot_pass_for_a_neighbour(copy, quarter):
    first = hearing_in(copy.lines(RECORDS), quarter.first)["bundle"]["events"][0]
    drop(copy, quarter.first)
    copy.put_lines("neighbours.jsonl", [*copy.lines("neighbours.jsonl"), first])
    assert quarter.first in copy.failed()["complete"]
    copy.replace("neighbours.jsonl", f'"ts":{first["ts"]}', f'"ts":{first["ts"] - 1}')
    assert "damaged" in copy.failed()["package"]


def test_a_neighbour_must_be_dated(copy, quarter):
    kept = [it for it in copy.lines("neighbours.jsonl") if it["runId"] != quarter.eve]
    copy.put_lines("neighbours.jsonl", kept)
    assert quarter.eve in copy.failed()["complete"]


def cut_to_its_filing(line):
    bundle = line[0]["bundle"]
    bundle |= {"events": bundle["events"][:1], "related": []}
    return [line[:1]]


@pytest.mark.parametrize(
    ("forge", "check", "why"),
    [
        (
            lambda line: [[line[0], line[1] | {"bundle": line[1]["bundle"] | {"related": []}}]],
            "complete",
            "leaves it out",
        ),
        (lambda line: [line[1:]], "records", "follows a hearing that is not there"),
        (lambda line: [line[:1], line[1:]], "complete", "which lacks it"),
        (lambda line: [line, line], "complete", "twice"),
        (cut_to_its_filing, "complete", "is not as this stretch of the log has it"),
        (
            lambda line: [
                [{"bundle": line[0]["bundle"] | {"related": [line[1]["bundle"] | {"related": []}]}}]
            ],
            "records",
            "not a hearing with its sign-off",
        ),
    ],
)
def test_a_case_cannot_be_rearranged(copy, forge, check, why):
    hostile, appealed, *rest = copy.lines(RECORDS)
    copy.put_lines(RECORDS, [hostile, *forge(appealed), *rest])
    assert why in copy.failed()[check]


@pytest.mark.parametrize(
    ("side", "run", "check"),
    [
        *(("before", it, "beginning") for it in ("eve", "first", "old")),
        *(("after", it, "end") for it in ("morrow", "last", "erased")),
    ],
)
def test_a_bound_must_lie_well_outside_the_period(copy, quarter, side, run, check):
    copy.manifest[side] = getattr(quarter, run)
    assert check in copy.failed()


@pytest.mark.parametrize(("side", "day"), [("since", "2023-12-31"), ("until", "2024-04-01")])
def test_it_cannot_claim_a_longer_period(copy, side, day):
    copy.manifest[side] = day
    assert "leaves it out" in copy.failed()["complete"]


def test_a_stretch_that_begins_later_fails_though_it_is_proven(copy, quarter):
    edge = Frontier(copy.manifest["start"], list(map(from_base64, copy.manifest["edge"])))
    lines = copy.files["log.jsonl"].splitlines()
    while quarter.denied.encode() not in lines[0]:
        edge.append(lines.pop(0))
    copy.files["log.jsonl"] = b"\n".join(lines)
    assert copy.failed().keys() == {"log"}
    copy.manifest |= {"start": edge.size, "edge": list(map(to_base64, edge.hashes))}
    for copy.manifest["before"] in quarter.before, None:
        found = copy.findings()
        assert (found["log"].status, found["beginning"].status) == ("passed", "failed")


def test_a_stretch_that_ends_earlier_fails_though_it_is_proven(copy, quarter):
    size = Checkpoint.parse(quarter.early_checkpoint).tree.size - copy.manifest["start"]
    copy.files["log.jsonl"] = b"\n".join(copy.files["log.jsonl"].splitlines()[:size])
    assert copy.failed().keys() == {"log"}
    copy.files["checkpoint.txt"] = quarter.early_checkpoint.encode()
    found = copy.findings()
    assert (found["log"].status, found["end"].status) == ("passed", "failed")
    copy.manifest["after"] = None
    assert copy.findings()["end"].status == "not_checked"
    assert "last hearings may be missing" in verify(None, copy.save()).limits[0]


def test_an_entry_of_the_log_cannot_be_dropped_or_turned_into_another_kind(copy):
    whole = copy.files["log.jsonl"]
    copy.replace("log.jsonl", '"procedure":"decide"', '"procedure":"review"')
    assert copy.failed().keys() == {"log"}
    lines = whole.splitlines()
    copy.files["log.jsonl"] = b"\n".join(lines[:8] + lines[10:])
    assert copy.failed().keys() == {"log"}


@pytest.mark.parametrize(
    ("name", "old", "new", "check"),
    [
        (RECORDS, '"outcome":"deny","status"', '"outcome":"approve","status"', "records"),
        ("cases.csv", ",deny,", ",approve,", "figures"),
        ("overrides.csv", "Ada", "Bob", "figures"),
        ("appeals.csv", "same", "changed", "figures"),
        ("deadlines.csv", "overdue", "met", "figures"),
        ("totals.json", '"deny": 4', '"deny": 3', "figures"),
        ("report.html", "<dd>16</dd>", "<dd>15</dd>", "report"),
        ("groups.json", '"value": 0.5', '"value": 0.9', "groups"),
    ],
)
def test_a_changed_outcome_or_figure_fails(opened, name, old, new, check):
    opened.replace(name, old, new)
    assert "has been changed" in opened.failed(signed=False)["package"]
    assert check in opened.failed()


def test_a_pack_cannot_be_changed_or_dropped_nor_a_file_added(copy):
    pack = copy.json("totals.json")["packs"][0]["file"]
    copy.replace(pack, "Consumer", "Business")
    assert pack[:20] in copy.failed()["figures"]
    copy.files["notes.txt"] = copy.files.pop(pack)
    assert "does not list" in copy.failed(signed=False)["package"]
    assert len(copy.findings()["figures"].problems) == 2


def test_only_the_owner_can_change_the_manifest(copy):
    copy.replace("period.json", "2024-03-31", "2024-03-30")
    assert "not the one that was signed" in copy.failed(signed=False)["package"]
    copy.signer = SignerKey(copy.signer.name)
    assert "package" in copy.failed()


def test_a_protected_fact_cannot_be_hidden_from_the_groups(opened):
    lines = opened.lines(RECORDS)
    next(it for (it, *_) in lines if "female" in str(it["bundle"].get("openings")))["bundle"][
        "openings"
    ] = {}
    opened.put_lines(RECORDS, lines)
    assert "lacks its opening" in opened.failed()["records"]


def test_another_editions_report_is_not_checked_but_its_tables_are(copy):
    copy.manifest["edition"]["release"] = "9.0.0"
    assert (copy.findings()["report"].status, copy.failed()) == ("not_checked", {})
    copy.replace("totals.json", '"deny": 4', '"deny": 3')
    assert copy.failed().keys() == {"figures"}


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [
        ("MOST_FILES", 5, "at most 5 files"),
        ("MOST_UNPACKED", 1000, "in all"),
        ("MOST_READ", 100, "list of files is longer"),
        ("MOST_READ", 1200, "it is longer"),
        ("MOST_LINES", 3, "more than 3 lines"),
        ("MAX_BYTES", 5000, "a line is longer"),
    ],
)
def test_reading_is_limited(copy, monkeypatch, limit, value, why):
    monkeypatch.setattr(package, limit, value)
    assert why in copy.failed()["package"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_broken_file_fails_and_says_why(copy, command):
    def why():
        return " ".join(command("verify", "copy.zip", code=1).stdout.split())

    whole = Path(copy.save()).read_bytes()
    Path("copy.zip").write_bytes(whole[:-100])
    assert "not a whole ZIP file" in why()
    Path("copy.zip").write_bytes(whole.replace(b"run_started", b"run_stopped", 1))
    assert "cannot be read" in why()
    for name, how, said in ("cases.csv", 0, "one name"), ("x", zipfile.ZIP_BZIP2, "deflated"):
        with zipfile.ZipFile(copy.save(), "a") as archive:
            archive.writestr(name, "", how)
        assert said in why()
    with zipfile.ZipFile("copy.zip", "w") as archive:
        archive.writestr("letter.txt", "Dear all")
    assert "lacks period.json" in why()
