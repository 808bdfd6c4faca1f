"""Spreadsheets, such as a list of deliverables. Each row is a statement."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from reqcore.read.blocks import Block, BlockCell, BlockRow, tidy
from reqcore.read.contents import Contents, OpenFile
from reqcore.read.formats import delimiter_of
from reqcore.read.layout.table_rows import (
    column_names,
    is_header,
    table_blocks,
)
from reqcore.read.unpaged.broken_paragraphs import broken_lines
from reqcore.tables.decoding import text_of

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_TALLEST = 200  # rows in a merged cell
_WIDEST = 100  # columns
_LONGEST_PREAMBLE = 15  # rows above the header


def read_delimited(file: OpenFile) -> Contents:
    text = text_of(file.path.read_bytes())
    lines = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter_of(text, file.name) or ","
    )
    rows = ([_cell(value) for value in line[:_WIDEST]] for line in lines)
    return Contents(list(_sheet_blocks(rows)))


def read_workbook(file: OpenFile) -> Contents:
    blocks = []
    with file.path.open("rb") as data, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
        book = load_workbook(data, read_only=True, data_only=True)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible" and (found := list(_sheet_blocks(_rows(sheet)))):
                blocks += [Block(tidy(sheet.title), heading=1), *found]
    return Contents(blocks)


def _rows(sheet: Any) -> Iterator[BlockRow]:
    # In read-only mode, which keeps memory small, openpyxl does not report merged cells.
    with sheet._get_source() as source:
        spans = [range_boundaries(span.decode()) for span in _MERGED.findall(source.read())]
    covered = {
        (row, column)
        for column, top, _, bottom in spans
        for row in range((top or 0) + 1, min(bottom or 0, (top or 0) + _TALLEST) + 1)
    }
    sheet.reset_dimensions()  # many writers state them wrongly
    for row, line in enumerate(sheet.iter_rows(), 1):
        yield [
            BlockCell(merged=True) if (row, column) in covered else _cell(_shown(cell))
            for column, cell in enumerate(line[:_WIDEST], 1)
        ]


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.font.strike:
        return ""
    return str(value.date() if isinstance(value, datetime) else value)


def _cell(text: str) -> BlockCell:
    return BlockCell([Block(line) for line in broken_lines(text)])


def _sheet_blocks(lines: Iterable[BlockRow]) -> Iterator[Block]:
    rows = [row for row in lines if any(cell.blocks for cell in row)]
    width = max(map(len, rows), default=0)
    rows = [row + [BlockCell()] * (width - len(row)) for row in rows]
    # A title, or a block of project details, may stand above the header.
    top = [[cell.text for cell in row] for row in rows[:_LONGEST_PREAMBLE]]
    headers = [at for at, texts in enumerate(top) if is_header(texts)]
    first = max(headers, key=lambda at: column_names(top[at]), default=0)
    yield from table_blocks(rows[:first])
    yield from table_blocks(rows[first:])
