"""ODS, XLS and XLSB. The first byte chooses a part of one, and the rest is spliced into it."""

import zipfile
from functools import cache

from fuzz import ROOT
from fuzz.edits import spliced
from fuzz.harnesses.workbook import packed
from tribunal.errors import InputError
from tribunal.intake.grid import text_of
from tribunal.intake.source import Source, Upload
from tribunal.intake.tables import grids_of

OURS = ROOT / "tests/intake/workbooks"
BINARY = ROOT.parent / "shared/data/workbooks/calamine-date.xlsb"
"""It is not shipped, and is passed over if it is not there."""


@cache
def parts():
    found = [({None: (OURS / "libreoffice.xls").read_bytes()}, None)]
    for path in (it for it in (OURS / "libreoffice.ods", BINARY) if it.exists()):
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        found += [(files, it) for it in files if it.endswith((".bin", "content.xml", "styles.xml"))]
    return found


def seeds():
    return [bytes([at, 0, 0, 0, 0]) for at in range(len(parts()))]


def check(data):
    files, name = parts()[int.from_bytes(data[:1]) % len(parts())]
    altered = spliced(files[name], data[1:])
    upload = Upload("cases", packed(files | {name: altered}) if name else altered)
    try:
        for grid in grids_of(Source(upload), None):
            for row in grid.records():
                [text_of(it) for it in row.cells]
    except InputError as error:
        str(error).encode()  # It must be fit to print.
        return False
    return True
