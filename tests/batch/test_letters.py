"""From a spreadsheet as a newcomer has it to the letters that go out."""

from pathlib import Path

import pytest

from tests.batch.tables import THREE, column


def test_a_new_pack_and_a_table_are_enough_for_a_letter(batch, command):
    command("pack", "new", "refunds")
    table = (
        "id,price,bought_on,asked_on,Customer,Notice sender address,notice.contact,Notice date\n"
        "late,5,01/03/2026,25/05/2026,Blake Sample,1 Quay,0123,04/03/2998\n"
    )
    batch(table, "--column", "notice_recipient=Customer", pack="refunds")
    (run,) = column("run")
    letter = command("export", run, "--format", "notice").stdout
    assert "Example Stores\n1 Quay\n\nDate: 2998-03-04\nTo: Blake Sample" in letter
    assert "Blake" not in command("export", run).stdout + Path("out.csv").read_text()
    bad = table.replace("04/03/2998", "private").replace("late", "other")
    said = batch(bad, pack="refunds", code=1).output
    assert ("Notice date" in said, "private" in said) == (True, False)


@pytest.mark.parametrize(
    ("header", "advice"),
    [("Application ID", "'id=Application ID'"), ("caseId", "id=caseId"), ("Paid", "id=HEADER")],
)
def test_a_column_that_may_hold_the_ids_is_named(batch, header, advice):
    said = batch(header + THREE.removeprefix("id"), "--dry-run").stderr
    assert f"pass --column {advice}." in " ".join(said.split())
