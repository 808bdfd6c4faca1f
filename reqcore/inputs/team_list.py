"""The team's own list of deliverables, which may be no more than a column of names."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from reqcore.inputs import values
from reqcore.inputs.cells import is_total, minutes_in
from reqcore.inputs.registers import COUNT, FREQUENCY, HEADERS, LIKELY, NAME, TYPE
from reqcore.model.errors import InvalidInputError
from reqcore.model.review import ListEntry
from reqcore.tables import TableRow, read_table
from reqcore.text import clean

T = TypeVar("T")

_TOTAL = "total hours"
_COLUMNS = {
    NAME: (
        *("deliverable", "deliverable name", "report", "report name", "title", "document"),
        *("document title", "submittal", "requirement", "description", "deliverables", "reports"),
        "item",
    ),
    _TOTAL: ("hours total", "total hrs", "job hours", "budget hours", "estimated hours"),
    **{column: HEADERS[column] for column in (TYPE, FREQUENCY, COUNT, LIKELY, "unit")},
}


def read_list(data: bytes, name: str) -> list[ListEntry]:
    table = read_table(data, name, _COLUMNS, required=(NAME,))
    lines = (it for it in table.rows if it.text(NAME) and not is_total(it, NAME))
    return list(dict.fromkeys(map(_entry, lines)))


def _entry(line: TableRow) -> ListEntry:
    from reqcore.extract.name_type import type_of

    name = clean(line.text(NAME))
    given = _if_readable(lambda: line.parse(TYPE, values.parse_type))
    hours = _if_readable(lambda: line.number(_TOTAL))
    minutes = _if_readable(lambda: minutes_in(line, LIKELY))
    says_each = {FREQUENCY, COUNT, _TOTAL} & line.layout.columns.keys()
    if minutes and not says_each and not {"each", "per"} & {*line.header(LIKELY).lower().split()}:
        hours, minutes = minutes.likely / 60, None  # nothing says how often, so it is the job's
    return ListEntry(
        name=name,
        type=given or type_of(name),
        is_type_given=bool(given),
        frequency=_if_readable(lambda: line.parse(FREQUENCY, values.require_frequency)),
        count=_if_readable(lambda: line.parse(COUNT, values.parse_count)),
        minutes=minutes,
        hours=hours,
    )


def _if_readable(read: Callable[[], T]) -> T | None:
    """The list was kept for other uses. The answer says which entries gave no hours."""
    with suppress(InvalidInputError):
        return read()
    return None
