import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from reqcore.model.errors import UnreadableFileError
from reqcore.tables.grids import workbook_grids
from tests.read.builders import strict_workbook

GRID = [("name", "minutes"), ("Tide log", 20.0)]


def workbook(last_cell=None):
    book, data = Workbook(), io.BytesIO()
    for row in GRID:
        book.active.append(row)
    book.active.cell(2**20, 1, last_cell).font = Font(bold=True)
    book.save(data)
    return data


def test_a_format_in_the_last_row_is_no_row_but_a_value_is():
    assert workbook_grids(workbook().getvalue(), "a.xlsx") == {"Sheet": GRID}
    with pytest.raises(UnreadableFileError, match="rows"):
        workbook_grids(workbook("Wind log").getvalue(), "a.xlsx")


def test_a_strict_workbook_is_read():
    assert workbook_grids(strict_workbook(workbook()), "a.xlsx") == {"Sheet": GRID}
