"""Batches whose cases have documents: a column of files, a folder, or a ZIP."""

from pathlib import Path

import pytest

from tests.batch.tables import APPROVED, HEADER, column, hearings, rows, zipped
from tests.batch.test_workers import AGENT, work_until
from tests.support import needs
from tests.support.hearings import LENDING, events_of
from tests.support.pdfs import pdf, printed, saved
from tribunal.actions.catalog import perform
from tribunal.decide.files import case_documents
from tribunal.errors import InputError
from tribunal.store.batches import read_upload

FACTS = "facts: {monthly_income: 7200, monthly_debt: 2050, credit_score: 690, loan_to_value: 0.8}"
CASES = {
    "A-1/stub.pdf": pdf("Pay stub of March"),
    "A-1/more/note.txt": "A note",
    "A-1/.DS_Store": "\0",
    "Béla/case.yaml": f"id: B-2\n{FACTS}\ndocuments: [{{file: ./own.txt, confidential: true}}]",
    "Béla/own.txt": "A private matter",
    "Béla/open.txt": "An open matter",
    "C-3/broken.pdf": "Not one",
    "__MACOSX/A-1/._stub.pdf": "\0",
}


def write(files, folder="in"):
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def table(*cells):
    lines = (f"c{at}{APPROVED[1:-1]},{it}\n" for at, it in enumerate(cells))
    return f"{HEADER[:-1]},Documents\n{''.join(lines)}"


def filed(installation):
    cases = (events_of(installation, it.id)[0]["payload"]["case"] for it in hearings(installation))
    return {it["id"]: [(d["id"], d.get("text")) for d in it.get("documents", ())] for it in cases}


def uploaded(installation, content, action="check_batch", name="in.zip"):
    request = {"file": {"name": name, "content": content}, "packId": LENDING}
    return perform(installation, AGENT, action, request)


def test_a_folder_is_a_case_and_is_known_by_its_documents(command, batch, installation):
    write(CASES | {"readme.txt": "Loose"})
    said = command("batch", "in", "--pack", LENDING, "--out", "out.csv", code=1).output
    assert "readme.txt" in said
    assert filed(installation) == {
        "A-1": [("stub", "Pay stub of March"), ("note", "A note")],
        "B-2": [("document", None), ("open", "An open matter")],
    }
    first = rows()
    assert [it["id"] for it in first] == ["A-1", "B-2", "C-3"]
    assert "C-3/broken.pdf: this is not a PDF" in first[2]["error"]

    batch(zipped(CASES | {"A-1/more/note.txt": "Changed"}, "export/"), name="in.zip", code=1)
    assert [a["run"] == b["run"] for a, b in zip(first, rows(), strict=True)] == [False, True, True]


def test_a_column_names_files_and_folders_beside_the_table(batch, installation):
    write({"a.txt": "One", "more/b.txt": "Two", "more/c.txt": "Three"})
    Path("secret.txt").write_text("Private")
    Path("in/link.txt").symlink_to(Path("secret.txt").absolute())
    outside = "../secret.txt", Path("secret.txt").absolute(), "link.txt"
    batch(table("a.txt; more\\b.txt", "more", "", "lost.txt", *outside), name="in/t.csv", code=1)
    assert filed(installation) == {
        "c0": [("a", "One"), ("b", "Two")],
        "c1": [("b", "Two"), ("c", "Three")],
        "c2": [],
    }
    assert "lost.txt: no such file" in column("error")[3]
    assert all("is outside the batch's folder" in it for it in column("error")[4:])


def test_a_table_with_documents_needs_no_facts(batch, installation):
    write({"a.txt": "One", "b.txt": "Two"}, ".")
    for _ in range(2):
        batch("Scan\na.txt\nb.txt\n", "--column", "documents=Scan")
    assert [*filed(installation).values()] == [[("a", "One")], [("b", "Two")]]
    batch(table("3"), "--column", "documents=")
    assert column("outcome") == ["approve"]


def test_no_path_in_an_upload_reaches_the_servers_files(installation):
    (secret := Path("secret.txt").absolute()).write_text("Private")
    names = "secret.txt", "../secret.txt", secret
    for content, name in (
        (table(*names).encode(), "t.csv"),
        (zipped({"cases.csv": table(*names)}), "in.zip"),
        (zipped({f"c{n}/case.yaml": f"documents: [{it}]" for n, it in enumerate(names)}), "in.zip"),
    ):
        found = uploaded(installation, content, name=name).forecast
        assert (found.errors, found.to_decide) == (3, 0)


def test_erasure_reaches_the_documents_of_a_queued_upload(installation, command):
    files = {"cases.csv": table("a.txt", "b.txt"), "a.txt": "Kept words", "b.txt": "Erased words"}
    offered = uploaded(installation, zipped(files, "export/"), "list_columns")
    assert (offered.matched["documents"], offered.required) == ("Documents", [])
    batch = uploaded(installation, zipped(files), "file_batch").batch_id
    assert b"Erased words" in read_upload(installation.database, batch).data
    command("erase", "--case", "c1", "--by", "Olga", "--reason", "Asked to.", "--yes")
    kept = read_upload(installation.database, batch).data
    assert (b"Kept words" in kept, b"Erased words" in kept) == (True, False)
    work_until(installation)
    assert filed(installation) == {"c0": [("a", "Kept words")]}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"a.txt": "Loose"}), "there is no case in it"),
        (lambda: zipped({"../a/b.txt": "Out"}), "outside the batch's folder"),
        (lambda: zipped({"a/b.txt": "One", "a\\b.txt": "Two"}), "in it twice"),
        (lambda: zipped({"cases.csv": "", "cases.tsv": ""}), "Keep one"),
        (lambda: zipped(CASES)[:200], "damaged or cut short"),
        (lambda: zipped({f"{n}/a.txt": bytes(41 * 2**20) for n in range(5)}), "limit of 200 MB"),
        (lambda: zipped({"cases.csv": table(*["a"] * 9), "a": "words"}), "upload is 20 characters"),
        (lambda: zipped({"a/b.png": saved(printed())}), "upload is 0 scanned pages"),
    ],
)
def test_an_upload_that_cannot_be_read_is_refused_whole(installation, monkeypatch, make, message):
    if "scanned" in message:
        needs.ocr()
    monkeypatch.setitem(case_documents.UPLOAD_LIMITS, "characters", 20)
    monkeypatch.setitem(case_documents.UPLOAD_LIMITS, "scanned pages", 0)
    with pytest.raises(InputError, match=message):
        uploaded(installation, make())
