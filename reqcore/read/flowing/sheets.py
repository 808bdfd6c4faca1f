"""Spreadsheets, such as a list of deliverables. Each row is a statement."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from reqcore.read.blocks import Block, tidy
from reqcore.read.flowing.stitching import broken_lines
from reqcore.read.layout.tables import Cell, Row, is_header, table_blocks

_WIDEST = 100  # columns
_LONGEST_PREAMBLE = 15  # rows above the header


def delimited_blocks(text: str, delimiter: str) -> list[Block]:
    lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return list(_sheet_blocks([_cell(value) for value in line[:_WIDEST]] for line in lines))


def workbook_blocks(path: Path) -> list[Block]:
    from openpyxl import load_workbook

    blocks = []
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
        book = load_workbook(file, read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # many writers state them wrongly
                rows = ([_cell(_shown(it)) for it in line[:_WIDEST]] for line in sheet.iter_rows())
                if found := list(_sheet_blocks(rows)):
                    blocks += [Block(tidy(sheet.title), heading=1), *found]
    return blocks


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.font.strike:
        return ""
    return str(value.date() if isinstance(value, datetime) else value)


def _cell(text: str) -> Cell:
    return Cell([Block(line) for line in broken_lines(text)])


def _sheet_blocks(lines: Iterable[Row]) -> Iterator[Block]:
    rows = [row for row in lines if any(cell.blocks for cell in row)]
    width = max(map(len, rows), default=0)
    rows = [row + [Cell()] * (width - len(row)) for row in rows]
    # A title, or a block of project details, may stand above the header.
    top = [[cell.text for cell in row] for row in rows[:_LONGEST_PREAMBLE]]
    headers = [at for at, texts in enumerate(top) if is_header(texts)]
    filled = [sum(map(bool, texts)) for texts in top]
    first = next((at for at in headers if 3 * filled[at] >= 2 * max(filled)), 0)
    for _, part in groupby(enumerate(rows), key=lambda row: row[0] >= first):
        yield from table_blocks([row for _, row in part])
