"""Reads the minutes that a team has recorded."""

from hashlib import blake2b

from reqcore.extract.name_type import type_of
from reqcore.inputs.cells import UNIT_HEADERS, amount_in, is_total, minutes_in
from reqcore.inputs.values import parse_type, require_frequency
from reqcore.language.frequency import period_in
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import SIZES, Actual
from reqcore.tables import TableRow, read_table
from reqcore.text import clean

COLUMNS = {
    "name": ("report", "name", "report name", "deliverable", "report type", "task", "activity"),
    "type": ("type",),
    "period": ("frequency", "how often"),
    "minutes": (
        *("minutes", "mins", "min", "actual minutes", "minutes spent", "minutes taken"),
        *("hours", "hrs", "actual hours", "hours spent", "time spent", "time taken", "time"),
        *("duration", "effort", "actual"),
    ),
    "unit": UNIT_HEADERS,
    "job": ("job", "project", "contract", "job number", "project name", "job name", "site"),
    "contract_value": ("contract value", "value", "contract sum", "project value", "job value"),
    "crew": ("crew", "crew size", "workforce", "headcount", "workers"),
}


def read_actuals(data: bytes, name: str) -> tuple[Actual, ...]:
    table = read_table(data, name, COLUMNS, required=("name", "minutes"))
    actuals = tuple(_actual(row) for row in table.rows if not is_total(row, "name"))
    if not actuals:
        raise InvalidInputError(f"{name} has no rows below its header.")
    return actuals


def _actual(row: TableRow) -> Actual:
    if not row.text("name"):
        raise row.error("name", "it is empty. Name the report.")
    minutes = minutes_in(row, "minutes")
    if minutes is None or minutes.likely <= 0 or minutes.minimum != minutes.maximum:
        raise row.error("minutes", "give the one time that it took, above 0.")
    value, crew = (amount_in(row, size) for size in SIZES)
    name, period = clean(row.text("name")), row.parse("period", require_frequency)
    cells = "\t".join(sorted(filter(None, row.cells)))  # columns may move, or be added
    return Actual(
        name,
        minutes.likely,
        row.text("job"),
        value,
        crew,
        type=row.parse("type", parse_type) or type_of(name),
        period=period if period and period.per_year else period_in(name),
        line=blake2b(cells.encode(errors="replace"), digest_size=8).hexdigest(),
    )
