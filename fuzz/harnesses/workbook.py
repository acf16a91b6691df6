"""XLSX, with the promises of any table. The first byte says which part the rest replaces."""

import io
import zipfile
from datetime import date
from functools import cache

import openpyxl

from fuzz.harnesses import table

SHEET = "xl/worksheets/sheet1.xml"
PARTS = (SHEET, SHEET, SHEET, "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml", None)
"""`None` is the whole archive."""


@cache
def genuine():
    book = openpyxl.Workbook()
    for row in (*table.ROWS, [7, 7200.5, "=1+1", 0.82, date(2026, 3, 25), True]):
        book.active.append(row)
    book.active["A5"].number_format, book.active["D5"].number_format = '"A-"0000', "0%"
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def seeds():
    contents = (genuine().get(name, b"") if name else packed(genuine()) for name in PARTS)
    return [bytes([at]) + content for at, content in enumerate(contents)]


def check(data):
    name = PARTS[int.from_bytes(data[:1]) % len(PARTS)]
    return table.check(packed(genuine() | {name: data[1:]}) if name else data[1:])
