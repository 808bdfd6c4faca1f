"""Reads a register that people typed, or an exported workbook that they edited."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from reqcore.inputs import settings_file
from reqcore.inputs.settings import Located, parse_settings
from reqcore.inputs.values import UNIT_HEADERS, is_total
from reqcore.model.duties import Cited, Deliverable, Kind
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import Frequency, Unit
from reqcore.model.pricing import Assumptions
from reqcore.tables import Table, TableRow, read_table
from reqcore.tables.headers import header_key
from reqcore.tables.notation import readings
from reqcore.text import quoted
from reqcore.workbook.edits import POINTS, edited, is_edited
from reqcore.workbook.layout import (
    ASSUMPTIONS_SHEET,
    REGISTER_SHEET,
    Cells,
    Column,
    State,
    read_state,
)

MOST_ROWS = 20_000


def _times(*points: str) -> tuple[str, ...]:
    units = ("minutes", "mins", "min", "time", "hours", "hrs", "h")
    pairs = ((point, unit) for point in points for unit in units)
    return (*(name for a, b in pairs for name in (f"{a} {b}", f"{b} {a}")), *points)


COLUMNS: dict[str, Sequence[str]] = {
    Column.ID: ("id",),
    Column.NAME: ("name", "report", "report name", "deliverable", "title", "description", "item"),
    Column.KIND: ("kind",),
    Column.FREQUENCY: ("frequency", "freq", "how often", "period", "interval", "cadence"),
    Column.APPLIES: ("applies", "include", "included", "priced"),
    Column.CONDITION: ("condition", "only if"),
    Column.PHASE: ("phase",),
    Column.PACKAGE: ("package", "part of", "produced with"),
    Column.ROLES: ("roles", "role", "resources", "team", "who", "prepared by", "responsible"),
    Column.MINIMUM: _times("min", "minimum", "low", "lowest", "optimistic", "best case"),
    Column.LIKELY: (
        *_times("likely", "most likely", "mode", "typical", "expected"),
        *("minutes", "mins", "hours", "hrs", "time", "effort", "duration", "minutes each"),
        *("hours each", "minutes per submission", "hours per submission"),
    ),
    Column.MAXIMUM: _times("max", "maximum", "high", "highest", "pessimistic", "worst case"),
    "unit": UNIT_HEADERS,
    Column.COUNT: ("count", "submissions", "quantity", "qty", "occurrences"),
    Column.SHARE: ("active share", "share", "share of job"),
    Column.CHANCE: ("chance", "probability", "confidence"),
}
_SUM = re.compile(
    r"(?:sub-?total|total\W+(?:hours|minutes|time|effort|costs?|reports|for|per|of|all))\b", re.I
)
_NOT_EACH = re.compile(r"\b(?:total|overall|(?:per|a) (?:day|week|month|year|job))\b", re.I)
_DEFAULTS = Assumptions()
_BLANK = Deliverable("", "", Kind.REPORT, Cited(Frequency(Unit.EVENT)))


@dataclass(frozen=True, slots=True)
class TypedRegister:
    deliverables: tuple[Deliverable, ...]
    assumptions: Assumptions = _DEFAULTS  # a workbook's, with its edits
    bid: str = ""
    revision: int = 0
    exported: tuple[Deliverable, ...] = ()  # a workbook's rows before they were edited
    settings: tuple[str, ...] = ()  # those that were edited
    unread_columns: tuple[str, ...] = ()  # of a typed file


def exported_bid(data: bytes, name: str) -> tuple[str, int] | None:
    """The bid and revision of an exported workbook; None for any other file."""
    state = read_state(data, name)
    return (state.bid, state.revision) if state else None


def read_register(data: bytes, name: str) -> TypedRegister:
    state = read_state(data, name)
    if state is None:
        table = read_table(data, name, COLUMNS, required=(Column.NAME,))
        _check_columns(table)
        return TypedRegister(_deliverables(table, None), unread_columns=_unread(table))
    exact = dict.fromkeys(map(str, Column), ())
    table = read_table(data, name, exact, (Column.ID, Column.NAME), REGISTER_SHEET)
    settings = _edited_settings(data, name, state)
    return TypedRegister(
        _deliverables(table, state),
        parse_settings(settings, state.assumptions).over(state.assumptions),
        state.bid,
        state.revision,
        state.rows,
        tuple(setting for _, setting in settings),
    )


def _unread(table: Table) -> tuple[str, ...]:
    read = set(table.columns.values())
    return tuple(text for index, text in enumerate(table.headers) if text and index not in read)


def _check_columns(table: Table) -> None:
    if not {Column.FREQUENCY, Column.COUNT} & table.columns.keys():
        raise InvalidInputError(f'{table.name} has no column "frequency": add that header.')
    times = [table.headers[table.columns[point]] for point in POINTS if point in table.columns]
    # Or a total would pass for one submission's time, or the library stand in for typed times.
    for header in filter(_NOT_EACH.search, times) if times else _unread(table):
        index = table.headers.index(header)
        timely = times or re.search(r"min|hour|hrs|time|effort", header, re.IGNORECASE)
        if timely and any(readings(row.cells[index]) for row in table.rows):
            raise InvalidInputError(
                f"{table.name}: if column {quoted(header)} holds the time for one submission, "
                'head it "minutes" or "hours"; if not, remove it.'
            )


def _edited_settings(data: bytes, name: str, state: State) -> list[Located]:
    columns = settings_file.COLUMNS
    return [
        settings_file.setting_in(row)
        for row in read_table(data, name, columns, columns, ASSUMPTIONS_SHEET).rows
        if is_edited(row, "value", state.settings.get(row.text("setting")))
    ]


def _deliverables(table: Table, state: State | None) -> tuple[Deliverable, ...]:
    rows = [row for row in table.rows if _is_duty(row)]
    if len(rows) > MOST_ROWS:
        raise InvalidInputError(f"{table.name} has over {MOST_ROWS:,} rows: split it.")
    if not rows and not (state and not state.rows):
        raise InvalidInputError(f"{table.name} has no rows below its header.")
    exported = _exported(state)
    fresh = _fresh_ids("T" if state else "R", {*exported, *(row.text(Column.ID) for row in rows)})
    found: dict[str, tuple[Deliverable, TableRow]] = {}
    for row in rows:
        typed_id = row.text(Column.ID)
        if typed_id in found:
            raise row.error(Column.ID, f"{quoted(typed_id)} is used twice. Empty it for a new row.")
        if not row.text(Column.NAME):
            raise row.error(Column.NAME, "it is empty. Name the report, or delete the row.")
        if typed_id in exported:
            before, shown = exported[typed_id]
            deliverable = edited(before, row, shown)
        else:
            deliverable = _new(row, typed_id if typed_id and not state else next(fresh))
        found[deliverable.id] = deliverable, row
    ids = {header_key(row.name): row.id for row, _ in found.values()}
    ids |= {header_key(row_id): row_id for row_id in (*exported, *found)}
    packaged = {key: _packaged(deliverable, row, ids) for key, (deliverable, row) in found.items()}
    for key, part in packaged.items():
        if part.package in packaged and packaged[part.package].package == key:
            raise found[key][1].error(Column.PACKAGE, "these two rows name each other. Empty one.")
    return tuple(packaged.values())


def _exported(state: State | None) -> dict[str, tuple[Deliverable, Cells]]:
    pairs = zip(state.rows, state.cells, strict=False) if state else ()
    return {row.id: (row, cells) for row, cells in pairs}


def _is_duty(row: TableRow) -> bool:
    if is_total(row, Column.NAME) or not any(row.text(column) for column in Column):
        return False
    return bool(row.text(Column.FREQUENCY)) or not _SUM.match(next(filter(None, row.cells)))


def _fresh_ids(letter: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{letter}{number}") not in taken)


def _new(row: TableRow, row_id: str) -> Deliverable:
    if not row.text(Column.FREQUENCY) and not row.text(Column.COUNT):
        raise row.error(Column.FREQUENCY, "it is empty. Give one such as weekly, or a count.")
    new = edited(replace(_BLANK, id=row_id), row, {})
    # Whoever types a report's minutes and frequency means the whole job, unless they say otherwise.
    if new.effort.minutes and new.effort.share is None and new.terms.phase is None:
        return replace(new, effort=replace(new.effort, share=1.0))
    return new


def _packaged(deliverable: Deliverable, row: TableRow, ids: dict[str, str]) -> Deliverable:
    if deliverable.package is None:
        return deliverable
    package = ids.get(header_key(deliverable.package))
    if package is None or package == deliverable.id:
        raise row.error(Column.PACKAGE, f"{quoted(deliverable.package)} names no other row.")
    return replace(deliverable, package=package)
