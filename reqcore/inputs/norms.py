"""Reads a table of a firm's own effort, roles and cost code for each type."""

from reqcore.catalogue.types import TYPES
from reqcore.extract.name_type import type_of
from reqcore.inputs import values
from reqcore.inputs.cells import is_total
from reqcore.inputs.registers import TIME_HEADERS, typed_minutes
from reqcore.language.frequency import period_in
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import Frequency
from reqcore.model.pricing import Norm
from reqcore.price.norms import slot_of
from reqcore.tables import TableRow, read_table
from reqcore.text import clean, shorten

LONGEST_CODE = 40
COLUMNS = {
    "type": ("type", "report type"),
    "name": ("report", "name", "deliverable", "title"),
    "period": ("period", "frequency", "how often"),
    "roles": ("roles", "role", "team", "who"),
    "code": ("cost code", "code", "account", "wbs"),
    **TIME_HEADERS,
}


def read_norms(data: bytes, name: str) -> tuple[Norm, ...]:
    """One for each line. A line that gives no figure is an empty norm, which removes the type's."""
    table = read_table(data, name, COLUMNS)
    if not table.columns.keys() & {"type", "name"}:
        raise InvalidInputError(f'{name} has no column "type": add that header.')
    if not table.columns.keys() - {"type", "name", "period", "unit"}:
        raise InvalidInputError(f'{name} has no column "minutes", "roles" or "cost code".')
    lines: dict[tuple[str, Frequency | None], tuple[TableRow, Norm]] = {}
    for line in table.rows:
        column = "type" if line.text("type") or "name" not in table.columns else "name"
        if is_total(line, column):
            continue
        type_id = line.parse(column, values.parse_type if column == "type" else type_of)
        if type_id is None:
            raise line.error(column, "it is empty. Name the type.")
        norm = _norm(type_id, line)
        if (key := slot_of(norm)) in lines:
            twice = f"row {lines[key][0].line} is also for {TYPES[type_id].title}. Keep one."
            raise line.error(column, twice)
        lines[key] = line, norm
    if not lines:
        raise InvalidInputError(f"{name} has no rows below its header.")
    return tuple(norm for _, norm in lines.values())


def _norm(type_id: str, line: TableRow) -> Norm:
    entry, minutes = TYPES[type_id], typed_minutes(line)
    named = period_in(line.text("name") or line.text("type"))
    period = line.parse("period", _period) or named
    return Norm(
        type_id,
        minutes,
        period if (minutes or entry.rows == "per period") and period != entry.usual else None,
        line.parse("roles", values.parse_roles) or (),
        shorten(clean(line.text("code")), LONGEST_CODE),
    )


def _period(text: str) -> Frequency | None:
    frequency = values.require_frequency(text)
    return frequency if frequency.per_year else None
