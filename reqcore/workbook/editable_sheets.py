"""The sheets that people edit, and the formulas that carry an edit through to the base estimate.

A rate on the assumptions sheet feeds the roles sheet, which feeds each row of the register.
"""

import re
from collections.abc import Mapping

from xlsxwriter.utility import xl_col_to_name

from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, Kind, Phase
from reqcore.model.pricing import Estimate, PricedRow
from reqcore.price.rates import rates_of
from reqcore.render import basis
from reqcore.render.phrases import Places
from reqcore.workbook.layout import ASSUMPTIONS_SHEET, Column, assumption_cells, register_cells
from reqcore.workbook.worksheet import (
    CENTS,
    DECIMAL,
    PERCENT,
    WHOLE,
    Field,
    Formula,
    Sheet,
    Value,
)

ROLES_SHEET = "Roles"
RATE, BASE_HOURS, BASE_COST = "Rate", "Base hours", "Base cost"

REGISTER = (
    Field(Column.ID, 7),
    Field(Column.NAME, 46, look="input"),
    Field(Column.KIND, 11, look="input", choices=tuple(Kind)),
    Field(Column.FREQUENCY, 15, look="input"),
    Field(Column.APPLIES, 10, look="input", choices=("yes", "no")),
    Field(Column.COUNT, 9, DECIMAL, "input"),
    Field(Column.MINIMUM, 10, WHOLE, "input"),
    Field(Column.LIKELY, 10, WHOLE, "input"),
    Field(Column.MAXIMUM, 10, WHOLE, "input"),
    Field(Column.CHANCE, 9, PERCENT, "input"),
    Field(BASE_HOURS, 10, DECIMAL, "result"),
    Field(RATE, 10, CENTS, "result"),
    Field(BASE_COST, 13, WHOLE, "result"),
    Field("Effort source", 14),
    Field("Count source", 14),
    Field(Column.ROLES, 60, look="input", wrap=False),
    Field(Column.SHARE, 9, PERCENT, "input"),
    Field(Column.CONDITION, 14, look="input"),
    Field(Column.PHASE, 16, look="input", choices=tuple(Phase)),
    Field(Column.PACKAGE, 11, look="input"),
    Field("Citation", 40, wrap=False),
    Field("Basis", 70, wrap=False),
)
LETTER = {field.title: xl_col_to_name(at) for at, field in enumerate(REGISTER)}


def write_assumptions(sheet: Sheet, estimate: Estimate) -> dict[str, str]:
    """Returns the address of each setting's value."""
    fields = [Field("Setting", 32), Field("Value", 26, look="input"), Field("Note", 90)]
    sheet.header(fields)
    addresses = {}
    for setting, value, note in assumption_cells(estimate):
        addresses[setting] = f"{ASSUMPTIONS_SHEET}!$B${sheet.next_row}"
        is_number = re.fullmatch(r"\d+(\.\d+)?", value)
        sheet.row(fields, (setting, float(value) if is_number else value, note))
    return addresses


def write_roles(sheet: Sheet, estimate: Estimate, settings: Mapping[str, str]) -> dict[str, str]:
    """Returns the address of each role's rate."""
    fields = [
        Field("Role", 32),
        Field(f"Rate to add, {estimate.currency}", 14, CENTS, "result"),
        Field("Mean hours", 12, WHOLE),
        Field(f"Mean cost, {estimate.currency}", 14, WHOLE),
        Field("Share of working time", 14, PERCENT),
        Field("Already priced in", 20),
    ]
    sheet.header(fields)
    rates, splits = rates_of(estimate.assumptions), {role.role: role for role in estimate.roles}
    others = sorted({role.name for row in estimate.rows for role in row.roles} - splits.keys())
    # The roles' own rates stand together, so the first and the last span them all.
    own = [address for key, address in settings.items() if key.startswith("rate ")]
    span = ":".join([*own[:1], *(last.partition("!")[2] for last in own[-1:])])
    general = _or_else(settings["rate"], f"IFERROR(AVERAGE({span}),{rates.general})")
    addresses = {}
    for role in (*splits, *others):
        addresses[role] = f"{ROLES_SHEET}!$B${sheet.next_row}"
        formula = _or_else(settings[f"rate {role}"], general)
        rate = 0 if role in rates.priced_in else Formula(f"={formula}", rates.hourly(role))
        split = splits.get(role)
        means = (split.hours, split.cost, split.load) if split else (None, None, None)
        sheet.row(fields, (role, rate, *means, rates.priced_in.get(role)))
    return addresses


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
    applies, count, likely, chance, hours, rate = (
        f"{LETTER[title]}{at}"
        for title in (Column.APPLIES, Column.COUNT, Column.LIKELY, Column.CHANCE, BASE_HOURS, RATE)
    )
    blend = "+".join(f"{role.weight:.12g}*{rates[role.name]}" for role in priced.roles)
    cells: dict[str, Value] = {
        **{str(column): value for column, value in register_cells(row, priced).items()},
        BASE_HOURS: Formula(
            f'=IF({applies}="yes",{count}*{likely}/60*{chance},0)',
            priced.base_hours * priced.applies,
        ),
        RATE: Formula(f"={blend}", priced.rate),
        BASE_COST: Formula(f"={hours}*{rate}", priced.base_cost * priced.applies),
        "Effort source": basis.SOURCES[priced.source],
        "Count source": basis.SOURCES[priced.count_source],
        "Citation": places.of_row(row, 1),
        "Basis": priced.basis,
    }
    return [cells[field.title] for field in REGISTER]


def _or_else(address: str, fallback: str) -> str:
    return f"IF(ISNUMBER({address}),{address},{fallback})"
