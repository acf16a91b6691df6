import re
import struct
import zipfile
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from tests.support.needs import shared
from tests.support.workbooks import save
from tribunal.errors import InputError
from tribunal.intake.conventions import Conventions
from tribunal.intake.grid import text_of
from tribunal.intake.source import Source
from tribunal.intake.tables import Table, grids_of

SHEET = "xl/worksheets/sheet1.xml"


def edit(part, pattern, replacement):
    """Change the saved XML, to make what other programs write."""
    with zipfile.ZipFile("t.xlsx") as archive:
        parts = {name: archive.read(name).decode("latin-1") for name in archive.namelist()}
    parts[part], count = re.subn(pattern, replacement, parts[part])
    assert count
    with zipfile.ZipFile("t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text.encode("latin-1"))


def read(kind="money", **options):
    return list(Table("t.xlsx", {"id": "text", "x": kind}, required=["id", "x"], **options))


@pytest.mark.parametrize(
    ("stored", "number_format", "kind", "value"),
    [
        (123, "00000", "text", "00123"),
        (123456, "000", "text", "123456"),
        (1234567, "000\\-00\\-0000", "text", "001-23-4567"),
        (7, '"A-"0000', "text", "A-0007"),
        (1001.0, "General", "text", "1001"),
        ("0123", "@", "text", "0123"),
        (1.234, '"$"#,##0.00', "money", Decimal("1.234")),
        (0.35 + 0.1, "General", "ratio", Decimal("0.45")),
        (0.82, "0%", "ratio", Decimal("0.82")),
        (1.2, "0.00%", "ratio", Decimal("1.2")),
        (82, '0"%"', "ratio", Decimal("0.82")),
        (datetime(2026, 3, 4, 9, 30), "dd/mm/yyyy", "date", date(2026, 3, 4)),
        (True, "General", "boolean", True),
        ("#N/A", "General", "money", None),
    ],
)
def test_a_cell_is_read_as_it_was_meant(stored, number_format, kind, value):
    book = save(Loans=[["Loans for March"], [], [None, "ID", "X"], [None, "a", stored]])
    book["Loans"]["C4"].number_format = number_format
    book.save("t.xlsx")
    (row,) = read(kind)
    assert (row.values["x"], row.error, row.place) == (value, None, "t.xlsx, sheet 'Loans', row 4")


@pytest.mark.parametrize(
    ("stored", "kind", "message"),
    [
        ("=1+1", "money", "formula with no saved result"),
        ("#REF!", "text", "shows the error '#REF!'"),
        (1.2345678901234567e18, "text", "lost digits"),
        (46085, "date", "day number"),
    ],
)
def test_a_cell_with_no_true_value_is_an_error(stored, kind, message):
    save(Loans=[["id", "x"], ["a", stored], ["b"]])
    bad, short = read(kind)
    assert message in bad.error
    assert (short.values, short.error) == ({"id": "b", "x": None}, None)


def test_a_formula_is_read_by_its_saved_result_but_not_by_a_placeholder():
    save(Loans=[["id", "x"], ["a", "=1-1"]])
    edit(SHEET, r"<v ?/>|<v></v>", "<v>0</v>")
    assert "no saved result" in read()[0].error
    edit("xl/workbook.xml", 'fullCalcOnLoad="1"', "")
    assert read()[0].values["x"] == 0
    edit(SHEET, r'(<c r="B2")(.*?)<v>0</v>', r'\1 t="str"\2<v></v>')
    assert read()[0].values == {"id": "a", "x": None}


def test_rows_past_a_wrongly_declared_size_are_not_lost():
    save(Loans=[["id", "x"], ["a", 1], ["b", 2]])
    edit(SHEET, 'ref="A1:B3"', 'ref="A1:A1"')
    assert [row.values["x"] for row in read()] == [1, 2]


def test_inline_text_and_cells_with_no_address_or_out_of_order():
    save(Loans=[["id", "x"], ["a", 1]])
    rich = "<r><t>A&amp;</t></r> <r><t>B</t></r><rPh><t>sound</t></rPh>"
    rows = f'<row><c t="inlineStr"><is>{rich}</is></c><c><v>7.5</v></c></row>'
    rows += '<row r="9"><c r="B9"><v>2</v></c><c r="A9" t="str"><f>A1</f><v>z</v></c></row>'
    edit(SHEET, '<row r="2".*</row>', rows)
    assert [row.values for row in read()] == [{"id": "A&B", "x": 7.5}, {"id": "z", "x": 2}]


def test_dates_count_from_the_workbooks_own_epoch():
    book = save(Loans=[["id", "x"], ["a", date(2026, 3, 4)]])
    book.epoch = datetime(1904, 1, 1)
    book.save("t.xlsx")
    assert read("date")[0].values["x"] == date(2026, 3, 4)


def test_the_sheet_with_the_columns_is_found_and_two_need_a_choice():
    save(Notes=[["Read me"]], March=[["id", "x"], ["a", 1]])
    assert read()[0].values["id"] == "a"
    save(March=[["id", "x"], ["a", 1]], April=[["id", "x"], ["b", 1]])
    with pytest.raises(InputError, match=r"'March'.*'April'.*--sheet"):
        read()
    assert read(sheet="april")[0].values["id"] == "b"
    with pytest.raises(InputError, match="no sheet is named 'Aprill'\\. Did you mean 'April'"):
        read(sheet="Aprill")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (
            lambda: edit(SHEET, "<sheetData>", "<sheetData>" + " " * 12_000_000),
            "200 times its size",
        ),
        (lambda: edit(SHEET, "</sheetData>", "<row"), "damaged"),
        (lambda: edit(SHEET, '<row r="2"', '<row r="1"'), "damaged"),
        (lambda: edit(SHEET, '<c r="B2"', '<c r="A2"'), "damaged"),
        (lambda: edit(SHEET, "<worksheet", "<!DOCTYPE worksheet><worksheet"), "damaged"),
        (lambda: Path("t.xlsx").write_bytes(Path("t.xlsx").read_bytes()[:900]), "damaged"),
    ],
)
def test_a_bomb_or_a_damaged_workbook_is_refused(spoil, message):
    save(Loans=[["id", "x"], ["a", 1]])
    spoil()
    with pytest.raises(InputError, match=message):
        read()


def test_currencies_that_only_the_number_formats_show_must_agree():
    pounds, euros = '"£"#,##0', "#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]"
    formats = [
        (pounds, euros),
        (pounds, "[$£-809]#,##0"),
        (euros, "[$-409]0.0"),
        (euros, "General"),
    ]
    book = save(Cases=[["a", "b"], *[[950, 4000]] * len(formats)])
    for row, pair in zip(book["Cases"][2:5], formats, strict=True):
        row[0].number_format, row[1].number_format = pair
    book.save("t.xlsx")
    first, *rest = Table("t.xlsx", {"a": "money", "b": "money"}, required=())
    assert "both £ and €" in first.error
    assert [row.error for row in rest] == [None] * 3


def test_a_strict_workbook_is_read_with_its_formats():
    book = save(Loans=[["id", "x"], ["a", 0.82], ["b", 82]])
    book["Loans"]["B2"].number_format = book["Loans"]["B3"].number_format = "0%"
    book.save("t.xlsx")
    usual = r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
    for part in (SHEET, "xl/workbook.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels"):
        edit(part, usual, r"purl.oclc.org/ooxml/\1")
    sound, typed = read("ratio")
    assert sound.values == {"id": "a", "x": Decimal("0.82")}
    assert "8200% is ambiguous: it may be 82" in typed.error


@pytest.mark.parametrize("name", ["libreoffice.xls", "libreoffice.ods"])
def test_other_formats_keep_what_their_cells_show(name):
    def column(kind):
        path, dollars = Path(__file__).parent / "workbooks" / name, Conventions(currency="$")
        table = Table(path, {"id": "text", "x": kind}, required=["id", "x"], conventions=dollars)
        assert table.survey.inferred[0] == "Only sheet 1 of 2 is read, as it has the columns."
        assert {row.values["id"] for row in table} == {"r"}
        return {row.number: row.error or row.values["x"] for row in table}

    text, money, ratio = map(column, ("text", "money", "ratio"))
    assert (text[4], text[15], column("date")[10]) == ("00123", "a  b\nc", date(2026, 3, 4))
    assert (money[5], money[13], money[14], column("boolean")[11]) == (7200.5, None, 7, True)
    assert all("but the pack's amounts are in $" in money[row] for row in (6, 16))
    assert "#DIV/0!" in money[12]
    assert ratio[7] == ratio[9] == Decimal("0.82")
    assert "8200% is ambiguous" in ratio[8]


def test_an_ods_that_repeats_a_cell_over_a_whole_sheet_is_refused():
    Path("t.xlsx").write_bytes((Path(__file__).parent / "workbooks/libreoffice.ods").read_bytes())
    cell = '<table:table-cell table:number-columns-repeated="16384"'
    edit("content.xml", f'("1048559">{cell})/>', r"\1><text:p>x</text:p></table:table-cell>")
    with pytest.raises(InputError, match="limit of 10,000,000 cells"):
        read()


def test_a_binary_workbook_keeps_them_too():
    def part(*records):
        kinds = (bytes([it] if it < 128 else [it & 127 | 128, it >> 7]) for it, _ in records)
        return b"".join(
            it + bytes([len(r[1])]) + r[1] for it, r in zip(kinds, records, strict=True)
        )

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    def row(number, kind, value, style=0):
        cells = (7, struct.pack("<III", 0, 0, 0)), (kind, struct.pack("<II", 1, style) + value)
        return (0, struct.pack("<I", number) + bytes(13)), *cells

    rows = [
        *row(1, 6, text("x")),
        *row(2, 2, struct.pack("<i", -720050 << 2 | 3)),
        *row(3, 9, struct.pack("<d", 950.25) + bytes(10)),
        *row(4, 5, struct.pack("<d", 900), style=1),
        *row(6, 3, b"\x07"),
    ]
    styles = [(47, struct.pack("<HH12x", 0, code)) for code in (0, 164)]
    with zipfile.ZipFile(shared("data/workbooks/calamine-date.xlsb")) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.bin"] = part(*rows)
    parts["xl/sharedStrings.bin"] = part((19, b"\0" + text("id")))
    parts["xl/styles.bin"] = part((44, b"\xa4\0" + text('0 "€"')), (617, bytes(4)), *styles)
    with zipfile.ZipFile("t.xlsx", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    packed, formula, euros, failed = read(conventions=Conventions(currency="$"))
    assert (packed.values["x"], formula.values["x"]) == (-7200.5, 950.25)
    assert "row 5, column 'x': this amount is in €" in euros.error
    assert "row 7, column 'x': the cell shows the error '#DIV/0!'" in failed.error


def cells_of(name):
    grid, *_ = grids_of(Source(shared(f"data/workbooks/{name}")), None)
    filled = ([text for it in row.cells if (text := text_of(it))] for row in grid.records())
    return list(filter(None, filled))


def test_an_xls_whose_sectors_form_a_loop_is_refused():
    data = bytearray((Path(__file__).parent / "workbooks/libreoffice.xls").read_bytes())
    (table_of_small_sectors,) = struct.unpack_from("<i", data, 60)
    data[512 * (table_of_small_sectors + 1)] = 0  # The first now leads to itself.
    Path("t.xls").write_bytes(data)
    with pytest.raises(InputError, match="damaged"):
        grids_of(Source("t.xls"), None)


def test_workbooks_that_others_saved():
    assert cells_of("calamine-date.xlsb")[:2] == [["2021-01-01", "15"], ["2021-01-02", "16"]]
    assert cells_of("calamine-date.ods")[:2] == [
        ["2021-01-01", "15"],
        ["2021-01-01T10:10:10", "16"],
    ]
    strict = cells_of("calamine-strict_iso_paths.xlsx")
    assert (len(strict), strict[0][0], strict[1][:2]) == (76, "Item", ["150-031260-001_B", "1.5"])
    old = cells_of("readxl-deaths.xls")
    assert old[5] == ["David Bowie", "musician", "69", "TRUE", "1947-01-08", "2016-01-10"]
    assert old == cells_of("readxl-deaths.xlsx")
