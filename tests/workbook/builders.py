import io

import openpyxl

from reqcore.usecases import registers
from reqcore.usecases.analyze import price_register
from reqcore.usecases.export import export
from reqcore.workbook.layout import REGISTER_SHEET
from tests.usecases.builders import file


class Workbook:
    """The bid's export, edited as a person would edit it."""

    def __init__(self, desk, exported=None):
        self.desk = desk
        exported = exported or export(desk, "", ["register.xlsx"])["register.xlsx"]
        self.book = openpyxl.load_workbook(io.BytesIO(exported))
        self.sheet = self.book[REGISTER_SHEET]

    def cell(self, value, sheet=None):
        lines = (sheet or self.sheet).iter_rows()
        return next(
            cell for line in lines for cell in line if str(cell.value).lower() == value.lower()
        )

    def at(self, row_id, column):
        return self.sheet.cell(self.cell(row_id).row, self.cell(column).column)

    def set(self, row_id, column, value):
        self.at(row_id, column).value = value

    def add(self, **cells):
        line = self.sheet.max_row + 1
        for column, value in cells.items():
            self.sheet.cell(line, self.cell(column).column, value)

    def saved(self):
        data = io.BytesIO()
        self.book.save(data)
        return file(self.desk, "register.xlsx", data.getvalue())

    def send(self):
        return registers.apply_workbook(self.desk, self.saved())

    def priced_alone(self):
        return price_register(self.saved(), lambda assumptions: assumptions)[0]
