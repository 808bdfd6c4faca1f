"""Spreadsheets, such as a list of deliverables. Each row is a statement."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from zipfile import ZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.worksheet._reader import WorkSheetParser

from reqcore.read.blocks import Block, BlockCell, BlockRow, tidy
from reqcore.read.contents import Contents, OpenFile, comments
from reqcore.read.formats import delimiter_of
from reqcore.read.layout.table_rows import (
    column_names,
    is_header,
    table_blocks,
)
from reqcore.read.unpaged.broken_paragraphs import broken_lines
from reqcore.read.unpaged.office_package import Link, Package
from reqcore.tables.decoding import text_of
from reqcore.tables.xlsx import open_workbook

_TRUE = ("1", "true")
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
    package = Package(file.held.enter_context(ZipFile(file.path)))
    blocks: list[Block] = []
    links: list[Link] = []
    notes = 0
    with file.path.open("rb") as data, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
        book = open_workbook(data, data_only=True, rich_text=True)
        for sheet in (it for it in book.worksheets if it.sheet_state == "visible"):
            part = sheet._worksheet_path.lower()
            drawings = package.linked(part, "drawing")
            found = [*_sheet_blocks(_rows(sheet)), *_text_boxes(package, drawings)]
            blocks += [Block(tidy(sheet.title), heading=1), *found] if found else []
            links += [it for it in package.links(part).values() if it.kind != "image"]
            links += [it for drawing in drawings for it in package.links(drawing).values()]
            for listing in map(package.parse, package.linked(part, "comments")):
                notes += len(listing.findall(".//{*}comment"))
    members, unread = package.embedded(links)
    return Contents(blocks, None, members, unread + comments(notes))


def _text_boxes(package: Package, drawings: list[str]) -> Iterator[Block]:
    for drawing in map(package.parse, drawings):
        for paragraph in drawing.iter("{*}p"):
            if text := tidy("".join(it.text or "" for it in paragraph.iter("{*}t"))):
                yield Block(text, is_aside=True)


def _rows(sheet: Any) -> Iterator[BlockRow]:
    # Only its parser reports what a read-only sheet has merged or hidden, and a cell's runs.
    book = sheet.parent
    with sheet._get_source() as source:
        parser: Any = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats, rich_text=True
        )
        texts = {
            (row, cell["column"]): _shown(ReadOnlyCell(sheet, **cell))
            for row, cells in parser.parse()
            for cell in cells
            if cell["value"] is not None and cell["column"] <= _WIDEST
        }
    spans = [it.bounds for it in getattr(parser.merged_cells, "mergeCell", ())]
    covered = {
        (row, column)
        for column, top, _, bottom in spans
        for row in range(top + 1, min(bottom, top + _TALLEST) + 1)
    }
    rows, columns = _hidden(parser)
    last = max((column for _, column in texts), default=0)
    for row in sorted({row for row, _ in texts} - rows):
        yield [
            BlockCell(merged=True)
            if (row, column) in covered
            else _cell(texts.get((row, column), ""))
            for column in range(1, last + 1)
            if column not in columns
        ]


def _hidden(parser: Any) -> tuple[set[int], set[int]]:
    """The rows and the columns. Rows that a filter was left hiding are still part of the list."""
    is_filtered = getattr(getattr(parser, "auto_filter", None), "filterColumn", None)
    rows = {int(row) for row, it in parser.row_dimensions.items() if it.get("hidden") in _TRUE}
    columns = {
        column
        for it in parser.column_dimensions.values()
        if it.get("hidden") in _TRUE
        for column in range(int(it["min"]), min(int(it["max"]), _WIDEST) + 1)
    }
    return set() if is_filtered else rows, columns


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, CellRichText):  # a run with no font of its own has the cell's
        return "".join(str(run) for run in value if not getattr(run, "font", cell.font).strike)
    return "" if cell.font.strike else str(value.date() if isinstance(value, datetime) else value)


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
