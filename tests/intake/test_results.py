import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl
import pytest

from tribunal.errors import InputError, TribunalError
from tribunal.intake import results
from tribunal.intake.output import write_file
from tribunal.intake.results import open_results
from tribunal.intake.tables import Table

NAMES = ["r.csv", "r.tsv", "r.jsonl", "r.XLSX"]
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "a;=1+1", "a\n@SUM(A1)", "a,=1"]


def write(name, texts):
    with open_results(name, ["id", "error"]) as out:
        for text in texts:
            out.write({"id": text})


@pytest.mark.parametrize("name", NAMES)
def test_results_read_back_as_they_were_written(name):
    texts = ["007", "=1+1", "-12.5", 'José said "no",\n- twice', "a\x01_x0041_", "#REF!"]
    write(name, texts)
    rows = Table(name, {"id": "text", "error": "text"}, required=["id", "error"])
    assert [row.values for row in rows] == [{"id": text, "error": None} for text in texts]


@pytest.mark.parametrize("name", ["r.csv", "r.tsv"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_whichever_delimiter_opens_the_file(name, delimiter):
    write(name, FORMULAS)
    with open(name, newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
    assert len(cells) > len(FORMULAS)
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_a_workbook_holds_only_text_and_json_is_left_as_it_is():
    write("r.xlsx", FORMULAS)
    cells = openpyxl.load_workbook("r.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in FORMULAS]
    write("r.jsonl", FORMULAS)
    assert [json.loads(line)["id"] for line in Path("r.jsonl").read_text().splitlines()] == FORMULAS


def test_what_a_sheet_cannot_hold_goes_on_or_is_marked(monkeypatch):
    monkeypatch.setattr(results, "_SHEET_ROWS", 3)
    write("r.xlsx", ["a", "b", "c" * 40_000])
    first, second = (
        [cell.value for cell in page["A"]] for page in openpyxl.load_workbook("r.xlsx")
    )
    assert (first, second[0]) == (["id", "a", "b"], "id")
    assert second[1].endswith("too long for a cell]")


@pytest.mark.parametrize("name", NAMES)
def test_a_failure_leaves_the_old_file_and_no_draft(name, scratch_home, monkeypatch):
    def interrupted():
        yield "a"
        raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(scratch_home))
    Path(name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write(name, interrupted())
    assert Path(name).read_text() == "old"
    assert (sorted(os.listdir()), os.listdir(scratch_home)) == (["home", name], [])


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone/r.csv", "Create its folder"), ("home", "inside the folder"), ("r.xls", "end the name")],
)
def test_a_bad_target_fails_before_any_work(name, message):
    with pytest.raises(InputError, match=message), open_results(name, ["id"]):
        pytest.fail("the work began")


def test_the_callers_own_errors_are_not_blamed_on_the_file():
    with pytest.raises(ConnectionError), open_results("r.csv", ["id"]):
        raise ConnectionError


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rows", [1, 2000])
def test_a_full_disk_is_named(name, rows):
    os.symlink("/dev/full", name)
    with pytest.raises(TribunalError, match="Free some space") as raised:
        write(name, map(str, range(1000, 1000 + rows)))
    assert not isinstance(raised.value, InputError)  # It exits 1, as a full store does.


def test_a_replaced_file_keeps_its_link_and_its_permissions():
    Path("real").touch(0o600)
    os.symlink("real", "link")
    write_file("link", b"new")
    assert (Path("real").read_bytes(), Path("real").stat().st_mode & 0o777) == (b"new", 0o600)
    assert Path("link").is_symlink()


def test_standard_output_is_written_in_order_and_not_replaced():
    script = "from tribunal.intake.output import *; print('b'); write_file('/dev/stdout', b'c')"
    Path("log").write_text("a\n")
    with open("log", "a") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
    assert Path("log").read_text() == "a\nb\nc"
