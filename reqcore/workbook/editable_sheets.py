"""The sheets that people edit, and the formulas that carry an edit through to the base estimate.

A rate on the assumptions sheet feeds the roles sheet, which feeds each row of the register.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from xlsxwriter.utility import xl_col_to_name

from reqcore.catalogue.types import TYPES
from reqcore.inputs.registers import COUNT, FIRST_DATE, ID, LIKELY, RECENT_DATES, ROUND, columns_of
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.pricing import DEFAULT_CURRENCY, DIRECT_COSTS, Estimate, PricedRow
from reqcore.price.rates import rates_in
from reqcore.register.fields import FIELDS, Field, Notation
from reqcore.render import basis
from reqcore.render.phrases import Places
from reqcore.workbook.layout import ASSUMPTIONS_SHEET, assumption_cells, register_cells
from reqcore.workbook.worksheet import (
    CENTS,
    DECIMAL,
    PERCENT,
    THIS_CELL,
    WHOLE,
    Formula,
    Sheet,
    SheetColumn,
    Value,
)

ROLES_SHEET, TYPES_SHEET = "Roles", "Types"
FIRST_TYPE = 5  # its line on that sheet
RATE, BASE_HOURS, BASE_COST = "Rate", "Base hours", "Base cost"
APPLIES, CHANCE, DIRECT_COST = (FIELDS[it].title for it in ("applies", "chance", "direct_cost"))

# Excel asks this of what it has made of an entry, so a range that became a date is turned back.
_NO_DATE = {
    "validate": "custom",
    "value": f"=IF(ISNUMBER({THIS_CELL}),OR({THIS_CELL}<{FIRST_DATE},"
    f"AND({THIS_CELL}<{RECENT_DATES},MOD({THIS_CELL},{ROUND})=0)),TRUE)",
    "error_title": "This was read as a date",
    "error_message": "Write a range as 5 to 20. Give a large figure its unit: 12345 min, or times.",
}
_NUMBER_FORMATS = {
    Notation.COUNT: DECIMAL,
    Notation.TIME: WHOLE,
    Notation.SHARE: PERCENT,
    Notation.AMOUNT: CENTS,
}
_WIDTHS = {"name": 46, "type": 22, "kind": 11, "applies": 10, "roles": 60, "package": 11}


def _inputs(fields: Iterable[Field]) -> Iterator[SheetColumn]:
    for field in fields:
        number_format = _NUMBER_FORMATS.get(field.notation, "")
        width = _WIDTHS.get(field.name, 10 if number_format else 30 if field.detail else 16)
        rule = _NO_DATE if field.notation in (Notation.COUNT, Notation.TIME) else None
        if field.notation is Notation.TYPE:  # a list within a rule holds only 255 characters
            cells = f"$A${FIRST_TYPE}:$A${FIRST_TYPE + len(TYPES) - 1}"
            rule = {"validate": "list", "value": f"={TYPES_SHEET}!{cells}"}
        elif field.choices:
            rule = {"validate": "list", "value": f'"{",".join(field.choices)}"'}
        wrap = field.name in ("name", "frequency", "condition")
        for title in columns_of(field):
            yield SheetColumn(title, width, number_format, "input", wrap, rule)


# The results stand beside the fields that they are worked out from, which come first.
_FIRST = list(FIELDS.values())[: list(FIELDS).index("direct_cost") + 1]
REGISTER = (
    SheetColumn(ID, 7),
    *_inputs(_FIRST),
    SheetColumn(BASE_HOURS, 10, DECIMAL, "result"),
    SheetColumn(RATE, 10, CENTS, "result"),
    SheetColumn(BASE_COST, 13, WHOLE, "result"),
    SheetColumn("Effort source", 14),
    SheetColumn("Count source", 14),
    *_inputs(field for field in FIELDS.values() if field not in _FIRST),
    SheetColumn("Cost code", 14),
    SheetColumn("Citation", 40, wrap=False),
    SheetColumn("Basis", 70, wrap=False),
)
LETTER = {column.title: xl_col_to_name(at) for at, column in enumerate(REGISTER)}


def write_assumptions(sheet: Sheet, estimate: Estimate) -> dict[str, str]:
    """Returns the address of each setting's value."""
    columns = [
        SheetColumn("Setting", 32),
        SheetColumn("Value", 26, look="input"),
        SheetColumn("Note", 90),
    ]
    sheet.header(columns)
    addresses = {}
    for setting, value, note in assumption_cells(estimate):
        addresses[setting] = f"{ASSUMPTIONS_SHEET}!$B${sheet.next_row}"
        is_number = re.fullmatch(r"\d+(\.\d+)?", value)
        sheet.row(columns, (setting, float(value) if is_number else value, note))
    return addresses


def write_roles(sheet: Sheet, estimate: Estimate, settings: Mapping[str, str]) -> dict[str, str]:
    """Returns the address of each role's rate."""
    columns = [
        SheetColumn("Role", 32),
        SheetColumn(f"Rate to add, {estimate.currency}", 14, CENTS, "result"),
        SheetColumn("Mean hours", 12, WHOLE),
        SheetColumn(f"Mean cost, {estimate.currency}", 14, WHOLE),
        SheetColumn("Share of working time", 14, PERCENT),
        SheetColumn("Already priced in", 20),
    ]
    sheet.header(columns)
    rates, splits = rates_in(estimate), {role.role: role for role in estimate.roles}
    others = sorted({role.name for row in estimate.rows for role in row.roles} - splits.keys())
    # The roles' own rates stand together, so the first and the last span them all.
    own = [address for key, address in settings.items() if key.startswith("rate ")]
    span = ":".join([*own[:1], *(last.partition("!")[2] for last in own[-1:])])
    is_mean = rates.currency != DEFAULT_CURRENCY
    standby = f"IFERROR(AVERAGE({span}),{rates.general})" if is_mean else f"{rates.general}"
    general = _or_else(settings["rate"], standby)
    # Rates in another currency wait until there are enough of them to price in it.
    waiting = rates.currency != (estimate.assumptions.currency or DEFAULT_CURRENCY)
    addresses = {}
    for role in (*splits, *others):
        addresses[role] = f"{ROLES_SHEET}!$B${sheet.next_row}"
        own_rate = None if waiting else settings.get(f"rate {role}")
        formula = _or_else(own_rate, general) if own_rate else general
        is_free = role in rates.priced_in or role == DIRECT_COSTS
        rate = 0 if is_free else Formula(f"={formula}", rates.hourly(role))
        split = splits.get(role)
        means = (split.hours, split.cost, split.load) if split else (None, None, None)
        sheet.row(columns, (role, rate, *means, rates.priced_in.get(role)))
    return addresses


def write_types(sheet: Sheet) -> None:
    columns = [SheetColumn("Type", 28), SheetColumn("Title", 40), SheetColumn("Covers", 100)]
    sheet.next_row = FIRST_TYPE - 1
    types = (TYPES[it] for it in sorted(TYPES))
    sheet.listing(columns, ((it.id, it.title, it.covers) for it in types))


def write_register(sheet: Sheet, analysis: Analysis, rates: Mapping[str, str]) -> None:
    places = Places(analysis)
    by_kind = sorted(basis.priced_rows(analysis), key=lambda pair: list(Kind).index(pair[0].kind))
    rows = (
        _register_row(row, priced, at, rates, places)
        for at, (row, priced) in enumerate(by_kind, sheet.next_row + 1)
    )
    sheet.listing(REGISTER, rows)
    # The whole width would print too small to read.
    sheet.raw.print_area(f"A1:{LETTER['Count source']}{sheet.next_row - 1}")


def _register_row(
    row: Deliverable, priced: PricedRow, at: int, rates: Mapping[str, str], places: Places
) -> list[Value]:
    typed = register_cells(row, priced)
    applies, hours, rate = (f"{LETTER[it]}{at}" for it in (APPLIES, BASE_HOURS, RATE))
    # Text, such as "5 to 20" or "2 h", counts when the file is sent back.
    count, likely, chance = (
        _or_else(f"{LETTER[title]}{at}", f"{typed[title]:.15g}")
        for title in (COUNT, LIKELY, CHANCE)
    )
    direct = f'IF({applies}="yes",{count}*{chance}*N({LETTER[DIRECT_COST]}{at}),0)'
    blend = "+".join(f"{role.weight:.12g}*{rates[role.name]}" for role in priced.roles)
    cells: dict[str, Value] = {
        **typed,
        BASE_HOURS: Formula(
            f'=IF({applies}="yes",{count}*{likely}/60*{chance},0)',
            priced.base_hours * priced.applies,
        ),
        RATE: Formula(f"={blend}", priced.rate),
        BASE_COST: Formula(f"={hours}*{rate}+{direct}", priced.base_cost * priced.applies),
        "Effort source": basis.SOURCES[priced.source],
        "Count source": basis.SOURCES[priced.count_source],
        "Cost code": priced.code,
        "Citation": places.of_row(row, 1),
        "Basis": priced.basis,
    }
    return [cells[column.title] for column in REGISTER]


def _or_else(address: str, fallback: str) -> str:
    return f"IF(ISNUMBER({address}),{address},{fallback})"
