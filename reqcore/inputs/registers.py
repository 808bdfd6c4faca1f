"""A register as a table: one that people typed, or the sheet of a workbook that they edited."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import isclose
from typing import Any

from reqcore.inputs import values
from reqcore.inputs.cells import UNIT_HEADERS, is_total, minutes_in
from reqcore.inputs.edits import is_nothing, parse_value
from reqcore.language.dates import SHORT_MONTHS
from reqcore.model.bids import Edit
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.register.fields import FIELDS, Field, Notation, edit_of
from reqcore.tables import Table, TableRow, read_table
from reqcore.tables.headers import header_key
from reqcore.tables.notation import readings, tidy
from reqcore.text import quoted

Cells = dict[str, str | float | None]  # by column

MOST_ROWS = 20_000
ID = "ID"
MINIMUM, LIKELY, MAXIMUM = POINTS = "Min minutes", "Likely minutes", "Max minutes"
NAME, TYPE, FREQUENCY, COUNT, PACKAGE = (
    FIELDS[name].title for name in ("name", "type", "frequency", "count", "package")
)
# A spreadsheet takes "5-20" or "5/10/20" for a date, and a column of numbers then shows that
# day's number. The earliest is in 1930. Before 2020, a round number is likelier to be meant.
FIRST_DATE, RECENT_DATES, LAST_DATE, ROUND = 10_959, 43_831, 73_050, 50

_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d|(?:\d\d?[- ])?(?:{SHORT_MONTHS})(?:[- ]\d+)?", re.IGNORECASE
)
_SUM = re.compile(
    r"(?:sub-?total|total\W+(?:hours|minutes|time|effort|costs?|reports|for|per|of|all))\b", re.I
)
_NOT_EACH = re.compile(r"\b(?:total|overall|(?:per|a) (?:day|week|month|year|job))\b", re.I)


def _times(*points: str) -> tuple[str, ...]:
    units = ("minutes", "mins", "min", "time", "hours", "hrs", "h")
    pairs = ((point, unit) for point in points for unit in units)
    return (*(name for a, b in pairs for name in (f"{a} {b}", f"{b} {a}")), *points)


TIME_HEADERS: dict[str, Sequence[str]] = {
    MINIMUM: _times("min", "minimum", "low", "lowest", "optimistic", "best case"),
    LIKELY: (
        *_times("likely", "most likely", "mode", "typical", "expected"),
        *("minutes", "mins", "hours", "hrs", "time", "effort", "duration", "minutes each"),
        *("hours each", "minutes per submission", "hours per submission"),
    ),
    MAXIMUM: _times("max", "maximum", "high", "highest", "pessimistic", "worst case"),
    "unit": UNIT_HEADERS,
}
HEADERS: dict[str, Sequence[str]] = {
    ID: ("id",),
    **{
        field.title: (field.title.lower(), *filter(None, field.headers.split(", ")))
        for field in FIELDS.values()
        if field.notation is not Notation.TIME
    },
    **TIME_HEADERS,
}


def columns_of(field: Field) -> tuple[str, ...]:
    return POINTS if field.notation is Notation.TIME else (field.title,)


def read_typed_table(data: bytes, name: str) -> Table:
    table = read_table(data, name, HEADERS, required=(NAME,))
    if TYPE in table.columns and not any(_names_a_type(row.text(TYPE)) for row in table.rows):
        # Many lists have a column of that name for classes of their own.
        others = {key: headers for key, headers in HEADERS.items() if key != TYPE}
        table = read_table(data, name, others, required=(NAME,))
    if not {FREQUENCY, COUNT} & table.columns.keys():
        raise InvalidInputError(f'{name} has no column "frequency": add that header.')
    times = [table.headers[table.columns[point]] for point in POINTS if point in table.columns]
    # Or a total would pass for one submission's time, or an estimate stand in for typed times.
    for header in filter(_NOT_EACH.search, times) if times else unread_columns(table):
        index = table.headers.index(header)
        timely = times or re.search(r"min|hour|hrs|time|effort", header, re.IGNORECASE)
        if timely and any(readings(row.cells[index]) for row in table.rows):
            raise InvalidInputError(
                f"{name}: if column {quoted(header)} holds the time for one submission, "
                'head it "minutes" or "hours"; if not, remove it.'
            )
    return table


def _names_a_type(text: str) -> bool:
    try:
        return bool(text and values.parse_type(text))
    except InvalidInputError:
        return False


def unread_columns(table: Table) -> tuple[str, ...]:
    read = set(table.columns.values())
    return tuple(text for index, text in enumerate(table.headers) if text and index not in read)


def edits_in(table: Table, exported: Mapping[str, Cells] | None = None) -> dict[str, Edit]:
    """What each line says, by its row's id. Of an `exported` line, only what was changed counts."""
    lines = [line for line in table.rows if _is_duty(line)]
    if len(lines) > MOST_ROWS:
        raise InvalidInputError(f"{table.name} has over {MOST_ROWS:,} rows: split it.")
    if not lines and exported != {}:
        raise InvalidInputError(f"{table.name} has no rows below its header.")
    shown = exported or {}
    fresh = _fresh_ids("R" if exported is None else "T", {*shown, *(it.text(ID) for it in lines)})
    found: dict[str, TableRow] = {}
    for line in lines:
        typed_id = line.text(ID)
        if typed_id in found:
            raise line.error(ID, f"{quoted(typed_id)} is used twice. Empty it for a new row.")
        if not line.text(NAME):
            raise line.error(NAME, "it is empty. Name the report, or delete the row.")
        if typed_id not in shown and not line.text(FREQUENCY) and not line.text(COUNT):
            raise line.error(FREQUENCY, "it is empty. Give one such as weekly, or a count.")
        is_kept = typed_id in shown or (typed_id and exported is None)
        found[typed_id if is_kept else next(fresh)] = line
    edits = {row_id: _edit(line, shown.get(row_id, {})) for row_id, line in found.items()}
    return _with_package_ids(edits, found, shown)


def is_edited(line: TableRow, column: str, shown: str | float | None) -> bool:
    value = line.value(column)
    if isinstance(value, float) and isinstance(shown, int | float):
        return not isclose(value, shown, rel_tol=1e-9)  # spreadsheets keep 15 digits
    return column in line.layout.columns and _letters(line.text(column)) != _letters(shown)


def _letters(value: str | float | None) -> str:
    """Without the spaces and control characters that a workbook may not keep."""
    text = f"{value:.15g}" if isinstance(value, int | float) else value or ""
    return "".join(filter(str.isprintable, tidy(text))).replace(" ", "")


def _is_duty(line: TableRow) -> bool:
    if is_total(line, NAME) or not any(map(line.text, line.layout.columns.keys() - {"unit"})):
        return False
    return bool(line.text(FREQUENCY)) or not _SUM.match(next(filter(None, line.cells)))


def _fresh_ids(letter: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{letter}{number}") not in taken)


def _edit(line: TableRow, shown: Cells) -> Edit:
    given = {}
    for field in FIELDS.values():
        changed = [it for it in columns_of(field) if is_edited(line, it, shown.get(it))]
        if field.notation in (Notation.COUNT, Notation.TIME):
            _refuse_dates(line, changed, "times" if field.notation is Notation.COUNT else "min")
        if changed and field.notation is Notation.TIME:
            given[field.name] = _minutes(line, field, changed, shown)
        elif changed and (field.empty or line.text(field.title)):
            given[field.name] = _value(line, field)
    return edit_of(given)


def _value(line: TableRow, field: Field) -> Any:
    words = line.text(field.title)  # a name such as "1,500" is no number
    is_text = field.notation is Notation.TEXT
    return line.parse(field.title, lambda text: parse_value(field, words if is_text else text))


def _refuse_dates(line: TableRow, columns: Iterable[str], unit: str) -> None:
    advice = "a spreadsheet makes a date of a range such as 5-20. Write the range as 5 to 20"
    for column in columns:
        text = line.text(column)
        if _DATE.fullmatch(text):
            raise line.error(column, f"{quoted(text)} is a date: {advice}.")
        for day in readings(text).values():
            is_day = day.is_integer() and FIRST_DATE <= day <= LAST_DATE
            if is_day and (day >= RECENT_DATES or day % ROUND):
                meant = f'or "{day:.0f} {unit}" if you mean that figure'
                raise line.error(column, f"{text} may be a date's number: {advice}, {meant}.")


def typed_minutes(line: TableRow) -> Range | None:
    """From a table with TIME_HEADERS."""
    _refuse_dates(line, POINTS, "min")
    return _minutes(line, FIELDS["minutes"], POINTS, {})


def _minutes(line: TableRow, field: Field, changed: Sequence[str], shown: Cells) -> Range | None:
    low, likely, high = cells = [
        None if is_nothing(field, line.text(column)) else minutes_in(line, column)
        for column in POINTS
    ]
    if low is None and high is None:
        return likely
    if changed == [LIKELY] and (likely is None or likely.minimum != likely.maximum):
        return likely  # it says all, and the other two are only as they were exported
    if low is None or high is None:
        empty = MINIMUM if low is None else MAXIMUM
        raise line.error(empty, "it is empty. Give both a minimum and a maximum, or neither.")
    for column, cell in zip(POINTS, cells, strict=True):
        if cell and cell.minimum != cell.maximum:
            raise line.error(column, f"{quoted(line.text(column))} is a range: give one figure.")
    if likely and changed == [LIKELY]:  # the exported range follows it
        was = float(shown[LIKELY] or 0)
        spread = Range(low.likely, was, high.likely).scaled(likely.likely / was) if was else likely
        return replace(spread, likely=likely.likely)
    try:
        return values.as_range([cell.likely for cell in cells if cell])
    except InvalidInputError as error:
        raise line.error(MINIMUM if low.likely > high.likely else LIKELY, str(error)) from None


def _with_package_ids(
    edits: Mapping[str, Edit], lines: Mapping[str, TableRow], shown: Mapping[str, Cells]
) -> dict[str, Edit]:
    """A package may be given by its row's id or by its name."""
    ids = {header_key(line.text(NAME)): row_id for row_id, line in lines.items()}
    ids |= {header_key(row_id): row_id for row_id in (*shown, *lines)}
    parents = {row_id: ids.get(header_key(line.text(PACKAGE))) for row_id, line in lines.items()}
    resolved = dict(edits)
    for row_id, edit in edits.items():
        if edit.package:
            parent, line = parents[row_id], lines[row_id]
            if parent is None or parent == row_id or parent not in lines:
                raise line.error(PACKAGE, f"{quoted(edit.package)} names no other row.")
            if parents[parent] == row_id:
                raise line.error(PACKAGE, "these two rows name each other. Empty one.")
            resolved[row_id] = replace(edit, package=parent)
    return resolved
