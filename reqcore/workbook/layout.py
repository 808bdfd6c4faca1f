"""The cells of the exported workbook that are read back, and the state that tells edits apart."""

import base64
import binascii
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

import msgspec

from reqcore.inputs.settings import SETTINGS, setting_values
from reqcore.inputs.untyped import with_types
from reqcore.inputs.values import format_roles
from reqcore.model.duties import Cited, Deliverable, Terms
from reqcore.model.errors import UnreadableFileError
from reqcore.model.pricing import Assumptions, Estimate, Origin, PricedRow
from reqcore.tables.grids import is_workbook, workbook_grids

T = TypeVar("T")

REGISTER_SHEET = "Register"
ASSUMPTIONS_SHEET = "Assumptions"
STATE_SHEET = "reqcost"
_CHUNK = 30_000  # a cell holds 32,767 characters
_MARK = "#"  # so that no chunk reads as a formula or a number


class Column(StrEnum):
    ID = "ID"
    NAME = "Name"
    KIND = "Kind"
    FREQUENCY = "Frequency"
    APPLIES = "Applies"
    CONDITION = "Condition"
    PHASE = "Phase"
    PACKAGE = "Package"
    ROLES = "Roles"
    MINIMUM = "Min minutes"
    LIKELY = "Likely minutes"
    MAXIMUM = "Max minutes"
    COUNT = "Count"
    SHARE = "Active share"
    CHANCE = "Chance"


Cells = dict[Column, str | float | None]


@dataclass(frozen=True, slots=True)
class State:
    """A workbook as it was exported."""

    bid: str
    revision: int
    assumptions: Assumptions
    rows: tuple[Deliverable, ...]
    cells: tuple[Cells, ...]  # for each row
    settings: dict[str, str]


def register_cells(deliverable: Deliverable, row: PricedRow) -> Cells:
    terms = deliverable.terms
    return {
        Column.ID: row.id,
        Column.NAME: row.name,
        Column.KIND: str(row.kind),
        Column.FREQUENCY: str(row.frequency),
        Column.APPLIES: "yes" if row.applies else "no",
        Column.CONDITION: terms.condition.value if terms.condition else None,
        Column.PHASE: str(terms.phase.value) if terms.phase else None,
        Column.PACKAGE: deliverable.package,
        Column.ROLES: format_roles(row.roles),
        Column.MINIMUM: row.minutes.minimum,
        Column.LIKELY: row.minutes.likely,
        Column.MAXIMUM: row.minutes.maximum,
        Column.COUNT: row.count.likely,
        Column.SHARE: row.share,
        Column.CHANCE: row.chance,
    }


def assumption_cells(estimate: Estimate) -> list[tuple[str, str, str]]:
    """Setting, value and note. What nobody has given is empty, and its note says what is used."""
    typed = setting_values(estimate.assumptions)
    for name in sorted({role.name for row in estimate.rows for role in row.roles}):
        typed.setdefault(f"rate {name}", "")
    duration = estimate.duration
    source = "the contract's" if duration.origin is Origin.CONTRACT else "the default"
    in_use = {
        "months": f" Priced at {source} {duration.months.likely:.3g} months.",
        "currency": f" Priced in {estimate.currency}.",
        "rate": f" Priced at {estimate.rate:,.2f} {estimate.currency}.",
    }
    if duration.origin is Origin.USER:
        del in_use["months"]
    notes = {
        key: s.help + ("" if typed.get(key) else in_use.get(key, "")) for key, s in SETTINGS.items()
    }
    return [
        (key, value, notes.get(key, "Empty: the general rate.")) for key, value in typed.items()
    ]


def state_cells(
    deliverables: Sequence[Deliverable], estimate: Estimate, bid: str = "", revision: int = 0
) -> list[str]:
    priced = {row.id: row for row in estimate.rows}
    state = State(
        bid,
        revision,
        estimate.assumptions,
        tuple(map(_without_citations, deliverables)),
        tuple(register_cells(row, priced[row.id]) for row in deliverables),
        {key: value for key, value, _ in assumption_cells(estimate)},
    )
    text = base64.b64encode(msgspec.json.encode(state)).decode()
    return [_MARK + text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK)]


def read_state(data: bytes, name: str) -> State | None:
    """None unless the file is an exported workbook."""
    grid = workbook_grids(data, name, STATE_SHEET).get(STATE_SHEET) if is_workbook(data) else None
    chunks = [str(row[0]) for row in grid or () if row and row[0]]
    if not chunks or not chunks[0].startswith(_MARK):
        return None
    try:
        text = base64.b64decode("".join(chunk.removeprefix(_MARK) for chunk in chunks))
        return msgspec.convert(with_types(msgspec.json.decode(text)), State)
    except (binascii.Error, ValueError, msgspec.DecodeError) as error:
        raise UnreadableFileError(
            f'{name}: its hidden sheet "{STATE_SHEET}" is damaged. Export the workbook again.'
        ) from error


def _without_citations(row: Deliverable) -> Deliverable:
    """Only what pricing reads."""
    terms = row.terms
    return replace(
        row,
        frequency=_bare(row.frequency),
        findings=(),
        conflicts=(),
        terms=Terms(
            condition=_bare(terms.condition) if terms.condition else None,
            phase=_bare(terms.phase) if terms.phase else None,
            contents=tuple(Cited(content.value) for content in terms.contents),
        ),
    )


def _bare(cited: Cited[T]) -> Cited[T]:
    return Cited(cited.value, cited.words or (cited.citation.quote if cited.citation else ""))
