"""Worksheets in the house style, in which text always stays text."""

import functools
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import xlsxwriter
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_rowcol_to_cell

from reqcore.render.palette import AMBER, INK, MUTED, NAVY, PALE, RULE
from reqcore.text import shorten

MAX_CHARACTERS = 32_000  # a cell holds 32,767
LINE_HEIGHT, MAX_LINES = 15, 27  # in points; a row is at most 409 tall
WHOLE, DECIMAL, CENTS, PERCENT = "#,##0", "#,##0.0", "#,##0.00", "0%"
DATE = "ddd d mmm yyyy"
THIS_CELL = "<cell>"  # in a rule's formula

_CELL = {"valign": "top", "bottom": 1, "bottom_color": RULE, "font_color": INK}
_LOOKS: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 16, "font_color": NAVY},
    "heading": {"bold": True, "font_size": 12, "font_color": NAVY},
    "note": {"font_color": MUTED},
    "warning": {"font_color": AMBER, "bold": True},
    "header": {**_CELL, "bold": True, "font_color": "white", "bg_color": NAVY, "text_wrap": True},
    "input": {**_CELL, "font_color": "#0000FF", "bg_color": "#FFFDE8"},  # as cost models mark them
    "plain": _CELL,
    "result": {**_CELL, "bg_color": PALE},
    "total": {**_CELL, "bg_color": PALE, "bold": True},
}


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    value: float  # stored with it, for previews that do not calculate


Value = str | float | date | Formula | None


@dataclass(frozen=True, slots=True, eq=False)
class SheetColumn:
    """One column of a table. Each cell finds its format by it, so it is hashed by identity."""

    title: str
    width: float
    number_format: str = ""
    look: str = "plain"
    wrap: bool = True
    rule: Mapping[str, Any] | None = None  # what may be typed in it


def _lines(column: SheetColumn, value: Value) -> int:
    wraps = column.wrap and isinstance(value, str)
    return math.ceil(len(str(value)) / (column.width - 1)) if wraps else 1


class Book:
    def __init__(self, title: str) -> None:
        self._file = io.BytesIO()
        self.raw = xlsxwriter.Workbook(self._file, {"in_memory": True})
        self.raw.set_properties({"title": shorten(title, 200)})
        self.format = functools.cache(self._format)

    def _format(
        self, look: str, column: SheetColumn | None = None, guarded: bool = False
    ) -> Format:
        properties = {**_LOOKS[look], "quote_prefix": guarded}
        if column and column.number_format:
            properties |= {"num_format": column.number_format, "align": "right"}
        elif column:
            properties |= {"text_wrap": column.wrap, "align": "left", "indent": 1}
        return self.raw.add_format(properties)

    def to_bytes(self) -> bytes:
        self.raw.close()
        return self._file.getvalue()


class Sheet:
    """Written from top to bottom."""

    def __init__(self, book: Book, name: str) -> None:
        self._book = book
        self.raw = book.raw.add_worksheet(name)
        self.raw.hide_gridlines(2)
        self.raw.set_landscape()
        self.raw.fit_to_pages(1, 0)
        self.raw.set_footer("&LInternal&C&A&RPage &P of &N")
        self.next_row = 1  # as a formula names it

    def line(self, text: str = "", look: str = "note") -> None:
        self._write(0, text or None, look)
        self.next_row += 1

    def row(self, columns: Sequence[SheetColumn], values: Sequence[Value], look: str = "") -> None:
        for index, (column, value) in enumerate(zip(columns, values, strict=True)):
            self._write(index, value, look or column.look, column)
        # Excel fits a row to its wrapped text on opening, but LibreOffice and previews may not.
        if (lines := max(map(_lines, columns, values))) > 1:
            self.raw.set_row(self.next_row - 1, LINE_HEIGHT * min(lines, MAX_LINES))
        self.next_row += 1

    def header(self, columns: Sequence[SheetColumn]) -> None:
        for index, column in enumerate(columns):
            self.raw.set_column(index, index, column.width)
        self.row(columns, [column.title for column in columns], "header")

    def listing(self, columns: Sequence[SheetColumn], rows: Iterable[Sequence[Value]]) -> None:
        """The sheet's one long table: its header stays in view, filters, and repeats in print."""
        top = self.next_row - 1
        self.header(columns)
        for values in rows:
            self.row(columns, values)
        bottom = self.next_row - 2
        self.raw.freeze_panes(top + 1, 2)
        self.raw.repeat_rows(top)
        self.raw.autofilter(top, 0, bottom, len(columns) - 1)
        for index, column in enumerate(columns):
            if column.rule and bottom > top:
                first = xl_rowcol_to_cell(top + 1, index)
                rule = {**column.rule, "value": column.rule["value"].replace(THIS_CELL, first)}
                self.raw.data_validation(top + 1, index, bottom, index, rule)

    def _write(
        self, index: int, value: Value, look: str, column: SheetColumn | None = None
    ) -> None:
        at = self.next_row - 1, index
        # The quote prefix keeps such text from turning into a formula when someone edits it.
        guarded = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        style = self._book.format(look, column, guarded)
        if isinstance(value, Formula):
            self.raw.write_formula(*at, value.text, style, value.value)
        elif value is None or value == "":
            self.raw.write_blank(*at, None, style)
        elif isinstance(value, str):
            text = shorten(value, MAX_CHARACTERS)
            # XlsxWriter takes "<r>...</r>" for its own markup, and would write it unescaped.
            self.raw.write_string(*at, f"{text} " if text.endswith("</r>") else text, style)
        elif isinstance(value, date):
            self.raw.write_datetime(*at, value, style)
        else:
            self.raw.write_number(*at, value, style)
