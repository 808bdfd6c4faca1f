"""Turns a file into grids of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import islice
from typing import Any

from reqcore.model.errors import UnreadableFileError
from reqcore.tables.decoding import text_of
from reqcore.tables.xlsx import open_workbook

TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".xlsx", ".xlsm"})
MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 256
_EXCEL_ROWS = 2**20

CellValue = str | float  # a float is a workbook's own number, which no decimal mark can confuse
Grid = list[tuple[CellValue, ...]]

# It warns of the styles and extensions that it would drop on saving, and nothing is saved here.
warnings.filterwarnings(
    "ignore", category=UserWarning, module=r"openpyxl\.(reader|worksheet|styles)"
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def decode(data: bytes, name: str) -> str:
    _check_size(len(data), MAX_BYTES, name)
    if "\0" in (text := text_of(data)):
        raise UnreadableFileError(f"{name} is neither text nor XLSX: save it as CSV or XLSX.")
    return text


def split_text(text: str, separator: str, *, strict: bool) -> Iterator[tuple[CellValue, ...]]:
    lines = io.StringIO(text, newline=None)
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
        yield tuple(cell.strip() for cell in cells)


def text_grid(text: str, separator: str, name: str) -> Grid:
    grid: Grid = []
    try:
        # Strict, or a quotation mark left open would swallow the rows below it.
        grid.extend(islice(split_text(text, separator, strict=True), MAX_ROWS + 1))
    except csv.Error as error:
        raise UnreadableFileError(
            f"{name}, row {len(grid) + 1}: {error}. Check its quotation marks, or save it as XLSX."
        ) from error
    return _check_length(grid, name)


def workbook_grids(data: bytes, name: str, sheet: str | None = None) -> dict[str, Grid]:
    """The visible sheets by title, or only the named one."""
    _check_size(len(data), MAX_BYTES, name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(
                sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES, name
            )
        grids = dict(_read_sheets(data, sheet))
    except UnreadableFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise UnreadableFileError(f"{name} is not a sound XLSX file: save it again.") from error
    return {title: _check_length(grid, name) for title, grid in grids.items()}


def _read_sheets(data: bytes, wanted: str | None) -> Iterator[tuple[str, Grid]]:
    book = open_workbook(io.BytesIO(data))
    results = None
    for sheet in book.worksheets:
        chosen = sheet.title == wanted if wanted else sheet.sheet_state == "visible"
        if not chosen:
            continue
        rows = _cells(sheet)
        if len(rows) <= MAX_ROWS and any(cell.data_type == "f" for row in rows for cell in row):
            results = results or open_workbook(io.BytesIO(data), data_only=True)
            pairs = zip(rows, _cells(results[sheet.title], len(rows)), strict=True)
            rows = [tuple(map(_calculated, *pair)) for pair in pairs]
        yield sheet.title, [tuple(_plain(cell.value) for cell in row) for row in rows]


def _cells(sheet: Any, count: int | None = None) -> list[tuple[Any, ...]]:
    """So many rows, or those up to the last with a value: a stray format may lie far below."""
    sheet.reset_dimensions()  # some writers state a wrong size
    lines = (row[:MAX_COLUMNS] for row in islice(sheet.iter_rows(), _EXCEL_ROWS))
    rows = list(islice(lines, count or MAX_ROWS))
    if count is None:
        rows += islice(filter(_has_value, lines), 1)  # one too many, which is refused
        while rows and not _has_value(rows[-1]):
            rows.pop()
    return rows


def _has_value(row: tuple[Any, ...]) -> bool:
    return any(cell.value is not None for cell in row)


def _calculated(formula: Any, result: Any) -> Any:
    """A formula that was never calculated stays as its text, so that it is not read as empty."""
    return formula if result.value is None and result.data_type == "n" else result


def _plain(value: object) -> CellValue:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return float(value)
        case datetime():
            return value.date().isoformat()
        case time():
            return value.isoformat("seconds")
        case timedelta():
            seconds = round(value.total_seconds())
            return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return str(value).strip()


def _check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise UnreadableFileError(f"{name} holds over {limit // 10**6} MB: split it.")


def _check_length(grid: Grid, name: str) -> Grid:
    if len(grid) > MAX_ROWS:
        raise UnreadableFileError(f"{name} has over {MAX_ROWS:,} rows: split it.")
    return grid
