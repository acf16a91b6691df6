import csv
import os
import tracemalloc
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.needs import shared
from tribunal.errors import InputError
from tribunal.intake.source import Upload
from tribunal.intake.tables import Table
from tribunal.intake.values import Conventions

COLUMNS = {"id": "text", "income": "money", "ltv": "ratio", "owner": "boolean", "born": "date"}
CLEAN = "id,income,ltv,owner,born\n007,7200,0.82,yes,1990-04-03\né8,1200.5,0.9,no,1985-12-25\n"
CASES = [
    dict(zip(COLUMNS, values, strict=True))
    for values in [
        ("007", 7200, Decimal("0.82"), True, date(1990, 4, 3)),
        ("é8", Decimal("1200.5"), Decimal("0.9"), False, date(1985, 12, 25)),
    ]
]
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)


def table(content, name="t.csv", required=("id",), **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Table(name, COLUMNS, required=required, **options)


def column(name, *cells, heading=None, **conventions):
    """Read one column, giving "?" for an ambiguous cell."""
    text = f"id\t{heading or name}\n" + "".join(f"a\t{cell}\n" for cell in cells)
    rows = table(text, conventions=Conventions(**conventions))
    return ["?" if "ambiguous" in (row.error or "") else str(row.values[name]) for row in rows]


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252, CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "German": "ID;Income (EUR);LTV;Owner;Born (DD.MM.YYYY)\n007;7.200 €;82 %;WAHR;03.04.1990\n"
    "é8;1.200,50 €;0,9;FALSCH;25.12.1985",
    "American": ' Born m/d/yy ,Owner,LTV (%),Income,Id\n4/3/1990,Y,82,"$7,200",="007"\n'
    '12/25/85,N,90,"$1,200.50",\'é8\n',
    "titles": f'Loans, "March"; all\nid,batch 12\n\n{CLEAN}',
    "empty rows": f"\n{HEADER},,,,\n{FIRST}\n \n{SECOND},,,,\n\x1a",
    "joined files": f"\ufeff{HEADER}{FIRST}\ufeff{HEADER}{SECOND}",
    "units": f"{HEADER},USD,-,y/n,yyyy-mm-dd\n{FIRST}{SECOND}",
    "trailing delimiters": HEADER + (FIRST + SECOND).replace("\n", ",\n"),
    "padded quotes": CLEAN.replace(",yes,", ', "yes" , '),
    "fenced": f"```csv\n{CLEAN}```\n",
    "Markdown": "".join(
        f"| {line.strip().replace(',', ' | ')} |\n"
        for line in (HEADER, "--,--,--,--,--", FIRST, SECOND)
    ),
    "JSON Lines": '{"id": "007", "income": 7.2e3, "ltv": 0.82, "owner": true, "born": "1990-04-03"}'
    '\n\n{"ID": "é8", "facts": {"Income": "$1,200.50", "ltv": 0.900, "owner": false,'
    ' "born": "25 Dec 1985"}}\n',
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    read = table(content)
    assert [(row.values, row.error) for row in read] == [(CASES[0], None), (CASES[1], None)]
    assert read.survey.file_rows == read.survey.rows_skipped + 2
    assert (len(read), read.found, read.ignored) == (2, list(COLUMNS), [])


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("income", ["1,200", "900"], ["?", "900"]),
        ("income", ["1,200", "900.50", "0.5"], ["1200", "900.5", "0.5"]),
        ("income", ["1.200", "900,50", "0,5"], ["1200", "900.5", "0.5"]),
        ("income", ["3.125", "4.250", "3,5"], ["?", "?", "3.5"]),
        ("income", ["1,200", "900.50", "900,50"], ["?", "900.5", "900.5"]),
        ("born", ["03/04/2026", "2026-03-25"], ["?", "2026-03-25"]),
        ("born", ["03/04/2026", "25/03/2026"], ["?", "2026-03-25"]),
        ("born", ["3/4/26", "25/3/26", "26/3/26"], ["2026-04-03", "2026-03-25", "2026-03-26"]),
        ("born", ["3/4/26"] * 9 + ["25/3/26"] * 2, ["?"] * 9 + ["2026-03-25"] * 2),
        ("born", ["3/4/2026", "25/3/2026", "3/25/2026"], ["?", "2026-03-25", "2026-03-25"]),
        ("ltv", ["0.2", "0.3", "3"], ["0.2", "0.3", "3"]),
        ("ltv", ["0.04", "0.05", "3"], ["0.04", "0.05", "?"]),
        ("ltv", ["82%", "250%", "8200.00%"], ["0.82", "2.5", "?"]),
        ("ltv", ["0.8", "0.9", "82"], ["0.8", "0.9", "?"]),
        ("ltv", ["82", "95", "1.5", "0.8", "0"], ["?", "?", "?", "?", "0"]),
        ("ltv", ["2%", "3%", "1.5"], ["0.02", "0.03", "?"]),
    ],
)
def test_a_column_is_settled_only_by_evidence(name, cells, values):
    assert column(name, *cells) == values


def test_options_settle_what_the_file_cannot():
    assert column("income", "1,200", decimal_mark=".") == ["1200"]
    assert column("born", "03/04/2026", date_order="mdy") == ["2026-03-04"]
    assert column("ltv", "6", "0.5", ratio_unit="percent") == ["0.06", "0.005"]
    assert column("ltv", "82", "0.99", "0.5%", ratio_unit="percent") == ["0.82", "?", "0.005"]
    assert column("ltv", "8200%", "3", ratio_unit="fraction") == ["82", "3"]


def test_a_percent_header_over_fractions_is_ambiguous():
    assert column("ltv", "0.82", heading="LTV %") == ["?"]


def test_what_may_be_a_fraction_among_percentages_is_ambiguous():
    cells = "98", "82", "0.99", "1.05", "3", "0"
    assert column("ltv", *cells, heading="LTV (%)") == ["0.98", "0.82", "?", "?", "0.03", "0"]
    assert column("ltv", "4.5", "3", "0.75", heading="ltv_pct") == ["0.045", "0.03", "0.0075"]


@pytest.mark.parametrize(
    ("currency", "cells", "values"),
    [
        ("$", ["7,200", "7.200"], ["7200", "?"]),
        ("$", ["7.200", "950.50", "12.25"], ["?", "950.5", "12.25"]),
        ("$", ["7,200", "950,50", "12,25"], ["7200", "950.5", "12.25"]),
        ("€", ["7,200", "7.200"], ["7200", "7200"]),
        ("KWD", ["7,200", "7.200"], ["?", "?"]),
        ("KWD", ["7.200", "950.50", "12.25"], ["7.2", "950.5", "12.25"]),
    ],
)
def test_most_currencies_have_no_three_decimals(currency, cells, values):
    assert column("income", *cells, currency=currency) == values


def test_another_column_can_prove_thousands_but_never_shrinks_money():
    (proved,) = table("id;income;ltv\na;7.200;0,82")
    (doubted,) = table("id;income;ltv\na;7.200;0.82")
    assert proved.values["income"] == 7200
    assert doubted.error.startswith("t.csv, line 2, column 'income': '7.200' is ambiguous")
    assert doubted.values == {"id": "a", "ltv": Decimal("0.82")}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x,lots,0.8,perhaps,", "column 'income': 'lots' is not a number.* Also column 'owner'"),
        ("x,7,200,0.8,yes,1990-01-01", "6 cells under 5 headers"),
        ("x,1,200,1,1,", "6 cells under 5 headers"),
        ("x,7200,0.8", "3 cells under 5 headers"),
        ('x,"7200,0.8,yes,', "quotation mark"),
        ('x,"72"00,0.8,yes,', "quotation mark"),
        ("x," + "7" * 140_000 + ",0.8,yes,", "longer than the limit"),
    ],
    ids=range(7),
)
def test_a_bad_row_gets_its_error_and_the_rest_go_on(line, message):
    first, bad, last = table(f"{HEADER}{FIRST}{line}\n{SECOND}")
    assert [first.values, last.values, first.error, last.error] == [*CASES, None, None]
    assert (bad.values["id"], bad.place, last.place) == ("x", "t.csv, line 3", "t.csv, line 4")
    with pytest.raises(InputError, match=rf"^t\.csv, line 3.*{message}"):
        raise InputError(bad.error)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Total,8400.5,,,", "row of totals"),
        ("Total (2 records),8400.5,0.86,,", "row of totals"),
        ("x,$ -  ,0.8,,", "Write 0, or leave it blank"),
        ("1.23457E+15,1,,,", "lost digits"),
        (",-,,,n/a", "none of the needed columns"),
    ],
)
def test_what_is_not_a_case_is_not_decided(line, message):
    *cases, last = table(CLEAN + line)
    assert [case.error for case in cases] == [None, None]
    assert message in last.error


def test_subtotals_are_known_wherever_they_stand_and_cases_that_start_alike_are_not():
    sums = ["Subtotal North", "Sub-total", "Total for branch 12", "TOTAL: South", "Grand Total"]
    lines = [f"{it},8400,0.8,," for it in [*sums, "TOTAL-001", "Total Fitness Ltd"]]
    found = table(HEADER + "\n".join(lines) + "\nTotal (UK),1,0.8,no,1990-04-03\n" + FIRST + SECOND)
    assert ["row of totals" in (row.error or "") for row in found] == [True] * 5 + [False] * 5


def test_a_row_in_two_currencies_is_refused():
    pairs = ["€8100,£900", "8100 EUR,$900", "$8100,900 USD", "€8100,900", "£8100,£900", "€8100,$0"]
    Path("t.csv").write_text("income,debt\n" + "\n".join(pairs), encoding="utf-8")
    first, second, *rest = Table("t.csv", {"income": "money", "debt": "money"}, required=())
    assert "line 2: amounts are in both € and £" in first.error
    assert "both EUR and $" in second.error
    assert [row.error for row in rest] == [None] * 4


def test_currencies_clash_only_if_no_one_currency_has_both_signs():
    apart = ["USD 1200,CAD 4000", "US$1200,C$4000", "1200 SEK,4000 NOK", "1200 zł,€4000"]
    alike = ["$1200,CAD 4000", "1200 kr,4000 NOK", "¥1200,4000 cny", "1200 euros,€4000"]
    Path("t.csv").write_text("\n".join(["income,debt", *apart, *alike]), encoding="utf-8")
    rows = Table("t.csv", {"income": "money", "debt": "money"}, required=())
    assert ["in both" in row.error if row.error else None for row in rows] == [True] * 4 + [
        None
    ] * 4


def test_quoted_cells_keep_their_lines_and_unquoted_tsv_keeps_its_rows():
    rows = list(table('id,income\r\n"a\r\n""b"", c",1\r\nd,2'))
    assert [(row.values["id"], row.place) for row in rows] == [
        ('a\n"b", c', "t.csv, line 2"),
        ("d", "t.csv, row 3"),
    ]
    ids = ['"Hi" he said', "'tis", '"open', "plain"]
    rows = table("id\tincome\n" + "".join(f"{text}\t1\n" for text in ids))
    assert [row.values["id"] for row in rows] == ids


def test_two_stray_quotes_in_tsv_do_not_swallow_the_rows_between():
    opened, *rest = table('id\tincome\n"open\t1\nplain\t2\nshut"\t3\n')
    assert "quotation mark" in opened.error
    assert [row.values["income"] for row in rest] == [2, 3]


def test_unquoted_thousands_in_every_row_are_not_taken_for_trailing_delimiters():
    rows = table("id,income,notes\na,7,200,\nb,$12,500.50,\n")
    assert ["4 cells under 3 headers" in row.error for row in rows] == [True, True]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "x", "income": 2,050}', "not valid JSON"),
        ('{"id": "x", "income": 1, "Income": 2}', "given twice"),
        ('{"id": "x", "income": {"amount": 1}}', "an object"),
        ('{"id": "x", "income": [1]}', "a list"),
        ('{"id": "x", "income": NaN}', "not a number"),
        ('{"id": "\\ud800"}', "not text"),
        ('{"id": "income", "income": "id"}', "not a number"),
        ("7", "not an object"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "levels deep"),
    ],
    ids=range(9),
)
def test_a_bad_json_line_gets_its_error_and_the_rest_go_on(line, message):
    bad, good = table(f'{line}\n{{"id": 12345678901234567890, "income": 1.200}}', "t.jsonl")
    assert bad.error.startswith("t.jsonl, line 1")
    assert message in bad.error
    assert good.values == {"id": "12345678901234567890", "income": Decimal("1.2")}


def test_columns_can_be_mapped():
    read = table("Ref,Pay,pay,income\na,1,2,3", mapped={"ID": "ref", "income": "pay"})
    assert [row.values for row in read] == [{"id": "a", "income": 2}]
    assert (read.found, read.ignored) == (["id", "income"], ["Pay", "income"])


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("id,incme\n", {"required": ["income"]}, "Did you mean 'incme'.*--column income=HEADER"),
        ("Title\na;b;c\n1;2;3", {}, "line 2: no column for 'id'. The headers are 'a', 'b', 'c'"),
        ("id,Income (net),income %\n", {"required": ["income"]}, "no column for 'income'"),
        ("id,income,Income\n", {}, r"income matches 'income' \(column 2\) and 'Income'"),
        (CLEAN, {"mapped": {"ltv": "Ratio"}}, "no column for 'Ratio'"),
        (CLEAN, {"mapped": {"incom": "x"}}, "no fact 'incom'. Did you mean 'income'"),
        (CLEAN, {"sheet": "One"}, "Leave out --sheet"),
        ("id,income\n,$000\na,7.2", {}, "line 2: income is given as '.000'"),
        ("\n\n", {}, "the table is empty"),
        ('[\n  {\n    "id": 1\n  }\n]', {}, "spread over several lines"),
        (b"\xd0\xcf\x11\xe0", {}, "damaged or password-protected"),
        ("id\n" + "x" * 1_000_001, {}, "line 2: longer than the limit"),
    ],
    ids=range(12),
)
def test_a_table_that_cannot_be_used_is_refused(content, options, message):
    with pytest.raises(InputError, match=message):
        table(content, **options)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le"])
def test_a_first_accent_far_down_a_table_is_read(encoding):
    *_, last = table(("id\n" + ("x" * 999 + "\n") * 300 + "José\n").encode(encoding))
    assert last.values == {"id": "José"}


def test_an_upload_that_was_cut_inside_a_character_is_called_damaged():
    with pytest.raises(InputError, match="the text is damaged"):
        list(Table(Upload("cut.csv", CLEAN.encode("utf-16")[:-1]), COLUMNS, required=()))


def test_a_file_that_changes_is_not_read_by_old_evidence():
    read = table(CLEAN)
    Path("t.csv").write_text(HEADER)
    with pytest.raises(InputError, match="changed while it was being read"):
        list(read)


def test_a_piped_table_can_be_read_twice():
    reading, writing = os.pipe()
    os.write(writing, CLEAN.encode())
    os.close(writing)
    read = Table(f"/dev/fd/{reading}", COLUMNS, required=COLUMNS)
    os.close(reading)
    assert [row.values for row in (*read, *read)] == CASES * 2


@pytest.mark.slow
def test_memory_does_not_grow_with_the_rows():
    def peak(rows):
        # The incomes repeat, so that the bounded cache of parsed numbers is not what is measured.
        lines = (f"{number:0100},{number % 10}\n" for number in range(rows))
        Path("t.csv").write_text("id,income\n" + "".join(lines))
        tracemalloc.start()
        try:
            assert sum(1 for _ in Table("t.csv", COLUMNS, required=["id"])) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10_000) < 1.3 * peak(2_000)


def test_real_applications_read_exactly():
    path = shared("data/cases/boston-hmda.csv")
    kinds = dict.fromkeys(["pirat", "hirat", "lvrat"], "ratio") | {"unemp": "number"}
    with path.open() as file:
        expected = [{name: Decimal(row[name]) for name in kinds} for row in csv.DictReader(file)]
    assert [row.values for row in Table(path, kinds, required=kinds)] == expected
    assert max(row["pirat"] for row in expected) == 3


@given(st.lists(st.text('ab1,;"\n .'), max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_csv_writer_wrote_is_read_back(notes, delimiter):
    with open("t.csv", "w", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerows([("income", "id"), *enumerate(notes)])
    rows = Table("t.csv", COLUMNS, required=["id"])
    assert [(row.values["id"] or "", row.error) for row in rows] == [
        (note.strip(), None) for note in notes
    ]


@given(st.text('a1,;"\n\t .{}[]:'))
def test_any_rows_are_counted_as_they_are_read(text):
    for start in (HEADER, '{"id": 1}\n'):
        with suppress(InputError):
            read = table(start + text)
            numbers, survey = [row.number for row in read], read.survey
            assert len(numbers) == len(read) == survey.file_rows - survey.rows_skipped
            assert not set(numbers) & {row for it in survey.skipped for row in it.rows}
