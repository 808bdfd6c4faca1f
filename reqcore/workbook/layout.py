"""The cells of the exported workbook that are read back, and the state that tells edits apart."""

import base64
import binascii
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import msgspec

from reqcore.inputs.registers import ID, POINTS, Cells, columns_of
from reqcore.inputs.settings import SETTINGS, setting_values
from reqcore.inputs.untyped import with_types
from reqcore.model.duties import Cited, Deliverable, Terms
from reqcore.model.errors import UnreadableFileError
from reqcore.model.pricing import Assumptions, Estimate, Origin, PricedRow
from reqcore.register.fields import FIELDS, Notation
from reqcore.tables.grids import is_workbook, workbook_grids

T = TypeVar("T")

REGISTER_SHEET = "Register"
ASSUMPTIONS_SHEET = "Assumptions"
STATE_SHEET = "reqcost"
_CHUNK = 30_000  # a cell holds 32,767 characters
_MARK = "#"  # so that no chunk reads as a formula or a number


COLUMNS = (ID, *(column for field in FIELDS.values() for column in columns_of(field)))


@dataclass(frozen=True, slots=True)
class State:
    """A workbook as it was exported."""

    bid: str
    revision: int
    assumptions: Assumptions
    rows: tuple[Deliverable, ...]
    cells: tuple[Cells, ...]  # for each row
    settings: dict[str, str]


def register_cells(row: Deliverable, priced: PricedRow) -> Cells:
    """A figure that nobody has given is shown as pricing has filled it in."""
    cells: Cells = {ID: row.id}
    for field in FIELDS.values():
        value = getattr(priced, field.name) if hasattr(priced, field.name) else field.value(row)
        if field.notation is Notation.TIME:
            cells |= zip(POINTS, value, strict=True)
        elif field.notation is Notation.COUNT:
            cells[field.title] = value.likely
        else:
            is_figure = field.notation in (Notation.SHARE, Notation.AMOUNT)
            cells[field.title] = (value if is_figure else field.format(value)) or None
    return cells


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
    terms = {it.name: getattr(row.terms, it.name) for it in fields(Terms)}
    bare: dict[str, Any] = {name: _bare(it) for name, it in terms.items() if isinstance(it, Cited)}
    contents = tuple(Cited(content.value) for content in row.terms.contents)
    return replace(
        row,
        frequency=_bare(row.frequency),
        findings=(),
        conflicts=(),
        terms=Terms(**bare, contents=contents),
    )


def _bare(cited: Cited[T]) -> Cited[T]:
    return Cited(cited.value, cited.words or (cited.citation.quote if cited.citation else ""))
