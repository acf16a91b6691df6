"""XLS, the format of Excel 97 to 2003."""

import io

import olefile
import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from tribunal.intake.grid import Cell
from tribunal.intake.workbooks.cells import Rows, error, flag, numeric


class Xls:
    def __init__(self, data: bytes) -> None:
        # xlrd's own reader of the container never ends if a damaged one's sectors form a loop.
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            name = "Workbook" if container.exists("Workbook") else "Book"
            records = container.openstream(name).read()
        if records.startswith(olefile.MAGIC):
            raise ValueError("a container inside a container")
        self._book = xlrd.open_workbook(
            file_contents=records, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        self.sheets = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}

    def rows(self, title: str) -> Rows:
        for number, cells in enumerate(self._book.sheet_by_name(title).get_rows(), 1):
            yield number, dict(enumerate(map(self._cell, cells)))

    def _cell(self, cell: xlrd.sheet.Cell) -> Cell:
        book = self._book
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
            return numeric(cell.value, code or "", MAC_EPOCH if book.datemode else WINDOWS_EPOCH)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return error(xlrd.error_text_from_code[cell.value])
        return flag(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else str(cell.value)
