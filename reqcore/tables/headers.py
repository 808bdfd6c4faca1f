"""Finds a table's header, and reads its cells with errors that say where they are."""

import csv
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from reqcore.model.errors import InvalidInputError
from reqcore.tables.grids import (
    CellValue,
    Grid,
    decode,
    is_workbook,
    split_text,
    text_grid,
    workbook_grids,
)
from reqcore.tables.notation import format_number, parse_number, readings
from reqcore.text import quoted

T = TypeVar("T")
Columns = Mapping[str, Sequence[str]]

HEADER_DEPTH = 50  # how far down a header may stand
SEPARATORS = "\t;|,"  # commas last, so that they do not split a table of one column


class MissingColumnError(InvalidInputError):
    """No row of the file has the headers that are needed."""


@dataclass(frozen=True, slots=True)
class Layout:
    """What the rows of one table share."""

    name: str
    headers: tuple[str, ...]
    columns: Mapping[str, int]
    decimal: str | None  # None where the file does not show which mark it uses
    title: str  # whatever stands above the header


@dataclass(frozen=True, slots=True)
class TableRow:
    layout: Layout
    line: int  # as a spreadsheet numbers it
    values: tuple[CellValue, ...]

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(map(cell_text, self.values))

    def value(self, key: str) -> CellValue:
        index = self.layout.columns.get(key)
        return "" if index is None else self.values[index]

    def text(self, key: str) -> str:
        return cell_text(self.value(key))

    def header(self, key: str) -> str:
        index = self.layout.columns.get(key)
        return key if index is None else self.layout.headers[index]

    def number(self, key: str) -> float | None:
        value = self.value(key)
        if isinstance(value, float):
            return value
        return self.parse(key, parse_number)

    def parse(self, key: str, parser: Callable[[str], T]) -> T | None:
        """None for an empty cell. A lone number reaches `parser` in a form with one reading."""
        value = self.value(key)
        if value == "":
            return None
        if isinstance(value, str) and self.layout.decimal:
            value = readings(value).get(self.layout.decimal, value)
        try:
            return parser(value if isinstance(value, str) else format_number(value))
        except InvalidInputError as error:
            raise self.error(key, str(error)) from None

    def place(self, key: str) -> str:
        return f"{self.layout.name}, row {self.line}, column {quoted(self.header(key))}"

    def error(self, key: str, message: str) -> InvalidInputError:
        return InvalidInputError(f"{self.place(key)}: {message}")


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    headers: tuple[str, ...]
    columns: Mapping[str, int]  # only the keys that were found
    rows: tuple[TableRow, ...]


@dataclass(frozen=True, slots=True)
class _Header:
    index: int
    cells: tuple[str, ...]
    columns: dict[str, int]
    fit: tuple[int, int, int]  # required columns, known columns, filled cells


def read_table(
    data: bytes,
    name: str,
    columns: Columns,
    required: Collection[str] = (),
    sheet: str | None = None,
) -> Table:
    """Read the table whose header best fits `columns`: each key with its synonyms, best first."""
    names = {
        key: [header_key(word) for word in (*synonyms, key)] for key, synonyms in columns.items()
    }
    if is_workbook(data):
        grids = workbook_grids(data, name, sheet)
        if sheet and not grids:
            raise MissingColumnError(f"{name} has no sheet named {quoted(sheet)}.")
        headers = {title: _find_header(grid, names, required) for title, grid in grids.items()}
        title = _best(headers, name, columns, required)
        _check_one_sheet(headers, grids, title, name)
        return _table(name, grids[title], headers[title], separator=None)
    text = decode(data, name)
    headers = {mark: _find_header(_top(text, mark), names, required) for mark in SEPARATORS}
    separator = _best(headers, name, columns, required)
    return _table(name, text_grid(text, separator, name), headers[separator], separator)


def cell_text(cell: CellValue) -> str:
    return unicodedata.normalize("NFC", cell) if isinstance(cell, str) else f"{cell:.15g}"


def header_key(text: str) -> str:
    """What is left of a name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold()) or text


def _top(text: str, separator: str) -> Grid:
    grid: Grid = []
    with suppress(csv.Error):  # under the right separator, the full read reports it
        grid.extend(islice(split_text(text, separator, strict=False), HEADER_DEPTH))
    return grid


def _find_header(grid: Grid, names: Columns, required: Collection[str]) -> _Header:
    best = _Header(0, (), {}, (0, 0, 0))
    for index, row in enumerate(grid[:HEADER_DEPTH]):
        cells = tuple(map(cell_text, row))
        columns = _match(cells, names)
        fit = sum(key in columns for key in required), len(columns), sum(map(bool, cells))
        if fit > best.fit:
            best = _Header(index, cells, columns, fit)
    return best


def _match(cells: Sequence[str], names: Columns) -> dict[str, int]:
    """Whole headers match first, then headers without a note in brackets: "Likely (hours)"."""
    columns: dict[str, int] = {}
    for headers in (cells, [re.sub(r"[(\[].*", "", cell, flags=re.DOTALL) for cell in cells]):
        keys = [header_key(header) for header in headers]
        for key, synonyms in names.items():
            found = (keys.index(word) for word in synonyms if word and word in keys)
            index = next((index for index in found if index not in columns.values()), None)
            if index is not None:
                columns.setdefault(key, index)
    return columns


def _best(
    headers: Mapping[str, _Header], name: str, columns: Columns, required: Collection[str]
) -> str:
    if not any(header.cells for header in headers.values()):
        raise InvalidInputError(f"{name} is empty.")
    best = max(headers, key=lambda choice: headers[choice].fit)
    header = headers[best]
    missing = [key for key in required if key not in header.columns]
    if missing or not header.columns:
        key = (missing or list(columns))[0]
        found = ", ".join(quoted(cell) for cell in header.cells[:12] if cell)
        wanted = quoted(columns[key][0] if columns[key] else key)
        raise MissingColumnError(
            f"{name} has no column {wanted}: add that header. Row {header.index + 1} has {found}."
        )
    return best


def _check_one_sheet(
    headers: Mapping[str, _Header], grids: Mapping[str, Grid], title: str, name: str
) -> None:
    for other, header in headers.items():
        filled = any(cell != "" for row in grids[other][header.index + 1 :] for cell in row)
        if other != title and filled and header.columns.keys() == headers[title].columns.keys():
            raise InvalidInputError(
                f"{name} has this table on two sheets, {quoted(title)} and {quoted(other)}: "
                "put the rows on one, or hide the other."
            )


def _table(name: str, grid: Grid, header: _Header, separator: str | None) -> Table:
    keys = [header_key(cell) for cell in header.cells]
    for index in header.columns.values():
        if keys.count(keys[index]) > 1:
            raise InvalidInputError(
                f"{name}, row {header.index + 1}: two columns are headed "
                f"{quoted(header.cells[index])}. Rename one."
            )
    body = grid[header.index + 1 :]
    title = " ".join(cell_text(cell) for row in grid[: header.index] for cell in row)
    layout = Layout(name, header.cells, header.columns, _decimal_mark(body, separator), title)
    width = len(header.cells)
    rows = []
    for line, cells in enumerate(body, header.index + 2):
        if separator and any(cells[width:]):
            raise InvalidInputError(
                f"{name}, row {line} has more cells than the header: "
                f"put quotation marks round any text or number that holds {separator!r}."
            )
        own = (*cells[:width], *[""] * (width - len(cells)))  # a sheet may have notes at its side
        if any(cell != "" for cell in own) and (width == 1 or own != header.cells):
            rows.append(TableRow(layout, line, own))
    return Table(name, header.cells, header.columns, tuple(rows))


def _decimal_mark(rows: Iterable[Sequence[CellValue]], separator: str | None) -> str | None:
    """The one mark that the table's numbers prove, else the point if commas separate cells."""
    texts = (cell for row in rows for cell in row if isinstance(cell, str))
    numbers = (readings(text) for text in texts if text[:1].isdigit() and not text.isdigit())
    marks = {next(iter(found)) for found in numbers if len(found) == 1}
    if len(marks) == 1:
        return marks.pop()
    return "." if separator == "," and not marks else None
