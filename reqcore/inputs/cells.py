"""Cells of people's tables that are read with the help of their header or their row."""

import re

from reqcore.inputs.values import HOURS, SCALE, SCALES, folded, parse_amount, parse_minutes
from reqcore.model.effort import Range
from reqcore.tables import TableRow
from reqcore.tables.notation import readings

UNIT_HEADERS = "time unit", "unit", "units"
_UNCLEAR_UNIT = re.compile(
    r"(?<!per )\b(days?|weeks?|secs?|seconds?)\b| \(s\)$"
    r"|^(time( spent| taken)?|duration|effort|actual)$"
)


def minutes_in(row: TableRow, key: str) -> Range | None:
    """A cell's time, in the unit that its header, the column of units or the title names."""
    header = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", row.header(key))
    header = f"{header} {row.text('unit')}".lower().strip()
    in_title = re.search(rf"(?:\bin |\()(?:\w+[- ])?({HOURS})\b", row.layout.title.lower())
    says_minutes = re.search(r"\bmin(?:ute)?s\b|\(min\)| min$", header)
    unit = 60 if re.search(rf"\b({HOURS})\b", header) or (in_title and not says_minutes) else 1
    if _UNCLEAR_UNIT.search(header) and readings(row.text(key)):
        raise row.error(key, 'give the time in minutes or hours, and say which: "Time (hours)".')
    return row.parse(key, lambda text: parse_minutes(text, unit))


def amount_in(row: TableRow, key: str) -> float | None:
    """A cell's figure, at the scale that its header names, as in "Value ($m)"."""
    named = re.search(rf"[(\[].*?\b{SCALE}\b", folded(row.header(key)))
    return row.parse(key, lambda text: parse_amount(text, SCALES[named[1]] if named else 1))


def is_total(row: TableRow, name_column: str) -> bool:
    first = next(cell for cell in row.cells if cell)
    return any(
        re.fullmatch(r"(grand |sub-?)?(totals?|sum)\W*", text, re.IGNORECASE)
        for text in (first, row.text(name_column))
    )
