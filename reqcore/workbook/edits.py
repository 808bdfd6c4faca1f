"""Applies the cells that a person has typed in one row of a register."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import isclose
from typing import Any

from reqcore.inputs import values
from reqcore.model.duties import Cited, Deliverable, Phase
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.tables import TableRow
from reqcore.tables.notation import tidy
from reqcore.text import clean, quoted
from reqcore.workbook.layout import Cells, Column

POINTS = Column.MINIMUM, Column.LIKELY, Column.MAXIMUM
_NOTHING = re.compile(r"-+|none|no|n/?a|always", re.IGNORECASE)
_WHOLE_JOB = re.compile(r"all|construction|execution|throughout|whole (job|project)", re.IGNORECASE)


def is_edited(row: TableRow, key: str, shown: str | float | None) -> bool:
    value = row.value(key)
    if isinstance(value, float) and isinstance(shown, int | float):
        return not isclose(value, shown, rel_tol=1e-9)  # spreadsheets keep 15 digits
    return key in row.layout.columns and _letters(row.text(key)) != _letters(shown)


def _letters(value: str | float | None) -> str:
    """Without the spaces and control characters that a workbook may not keep."""
    text = f"{value:.15g}" if isinstance(value, int | float) else value or ""
    return "".join(filter(str.isprintable, tidy(text))).replace(" ", "")


def edited(deliverable: Deliverable, row: TableRow, shown: Cells) -> Deliverable:
    """A cell that still holds what was `shown` changes nothing; one that is emptied is unset."""
    changed = {column for column in Column if is_edited(row, column, shown.get(column))}

    def read(**parsers: tuple[Column, Callable[[str], Any]]) -> dict[str, Any]:
        return {
            field: row.parse(column, parser)
            for field, (column, parser) in parsers.items()
            if column in changed
        }

    own = read(
        name=(Column.NAME, lambda _: clean(row.text(Column.NAME))),
        kind=(Column.KIND, values.parse_kind),
        frequency=(Column.FREQUENCY, lambda text: Cited(values.require_frequency(text), text)),
        confidence=(Column.CHANCE, values.parse_share),
    )
    own = {field: value for field, value in own.items() if value is not None}
    own |= read(applies=(Column.APPLIES, values.parse_yes), package=(Column.PACKAGE, str))
    if "confidence" in own:
        own["confirmed"] = own["confidence"] == 1
    terms = read(condition=(Column.CONDITION, _condition), phase=(Column.PHASE, _phase))
    effort = read(
        roles=(Column.ROLES, values.parse_roles),
        count=(Column.COUNT, values.parse_count),
        share=(Column.SHARE, values.parse_share),
    )
    if "roles" in effort:
        effort["roles"] = effort["roles"] or ()
    if changed.intersection(POINTS):
        effort["minutes"] = _minutes(row, [column for column in POINTS if column in changed], shown)
    result = replace(
        deliverable,
        **own,
        terms=replace(deliverable.terms, **terms),
        effort=replace(deliverable.effort, **effort),
    )
    # A "yes" that overrules nothing must not overrule the chance beside it.
    if "confidence" in own and result.applies and not result.terms.condition:
        return replace(result, applies=None)
    return result


def _condition(text: str) -> Cited[str] | None:
    return None if _NOTHING.fullmatch(text) else Cited(text, text)


def _phase(text: str) -> Cited[Phase] | None:
    if _NOTHING.fullmatch(text) or _WHOLE_JOB.fullmatch(text):
        return None
    return Cited(values.parse_phase(text), text)


def _minutes(row: TableRow, changed: list[Column], shown: Cells) -> Range | None:
    low, likely, high = cells = [values.minutes_in(row, column) for column in POINTS]
    if low is None and high is None:
        return likely
    if low is None or high is None:
        empty = Column.MINIMUM if low is None else Column.MAXIMUM
        raise row.error(empty, "it is empty. Give both a minimum and a maximum, or neither.")
    for column, cell in zip(POINTS, cells, strict=True):
        if cell and cell.minimum != cell.maximum:
            raise row.error(column, f"{quoted(row.text(column))} is a range: give one figure.")
    was = shown.get(Column.LIKELY)
    moved_out = likely and not low.likely <= likely.likely <= high.likely
    if likely and moved_out and changed == [Column.LIKELY] and isinstance(was, float) and was:
        # Only the likely figure was retyped, so the exported range moves with it.
        scale = likely.likely / was
        return Range(low.likely * scale, likely.likely, high.likely * scale)
    try:
        return values.as_range([cell.likely for cell in cells if cell])
    except InvalidInputError as error:
        wrong = Column.MINIMUM if low.likely > high.likely else Column.LIKELY
        raise row.error(wrong, str(error)) from None
