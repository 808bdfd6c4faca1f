"""Writes rows as CSV or XLSX, in such a way that no cell becomes a formula."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice

Rows = Iterable[Sequence[str | float]]

_MEASURED_ROWS, _WIDEST = 200, 70
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.,\s]*$)")


def table_file(rows: Rows, name: str, typed_as_text: Collection[int] = ()) -> bytes:
    """A workbook if `name` is that of one, else CSV.

    In the columns `typed_as_text`, Excel keeps 01310 and 01-31 as they are typed.
    """
    return _xlsx(rows, typed_as_text) if name.lower().endswith(".xlsx") else _csv(rows)


def _csv(rows: Rows) -> bytes:
    """CSV has no types, so text that a spreadsheet would evaluate gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local code page


def _inert(cell: str | float) -> str:
    if not isinstance(cell, str):
        return f"{cell:.15g}"
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _xlsx(rows: Rows, typed_as_text: Collection[int]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Table")
    sheet.freeze_panes = "A2"
    rows = iter(rows)
    top = list(islice(rows, _MEASURED_ROWS))
    for number, column in enumerate(zip(*top, strict=False), 1):
        longest = max(len(str(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, _WIDEST)

    def typed(column: int, value: str | float) -> Cell | float | None:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"
        if column in typed_as_text:
            cell.number_format = "@"
        return cell if value or column in typed_as_text else None

    for row in chain(top, rows):
        sheet.append([typed(*it) for it in enumerate(row)])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
