"""Reads an exported workbook that people edited, or a register that they typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from reqcore.inputs import registers, settings_file
from reqcore.inputs.registers import ID, NAME
from reqcore.inputs.settings import Located, parse_settings
from reqcore.model.bids import Correction, Edit
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import Assumptions
from reqcore.tables import read_table
from reqcore.workbook.corrections import register_of, rows_of
from reqcore.workbook.layout import ASSUMPTIONS_SHEET, COLUMNS, REGISTER_SHEET, State, read_state


@dataclass(frozen=True)
class TypedRegister:
    edits: Mapping[str, Edit]  # one for each line, by its row's id
    assumptions: Assumptions = field(default_factory=Assumptions)  # a workbook's, with its edits
    bid: str = ""
    revision: int = 0
    exported: tuple[Deliverable, ...] = ()  # a workbook's rows before they were edited
    settings: tuple[str, ...] = ()  # those that were edited
    unread_columns: tuple[str, ...] = ()  # of a typed file

    @cached_property
    def corrections(self) -> tuple[Correction, ...]:
        return register_of(self.exported, self.edits)

    @cached_property
    def deliverables(self) -> tuple[Deliverable, ...]:
        return rows_of(self.corrections)


def exported_bid(data: bytes, name: str) -> tuple[str, int] | None:
    """The bid and revision of an exported workbook; None for any other file."""
    state = read_state(data, name)
    return (state.bid, state.revision) if state else None


def read_register(data: bytes, name: str) -> TypedRegister:
    state = read_state(data, name)
    if state is None:
        table = registers.read_typed_table(data, name)
        unread = registers.unread_columns(table)
        return TypedRegister(registers.edits_in(table), unread_columns=unread)
    # Only the columns that were exported: an older release wrote fewer, and any other is a note.
    columns = dict.fromkeys(state.cells[0] if state.cells else COLUMNS, ())
    table = read_table(data, name, columns, (ID, NAME), REGISTER_SHEET)
    shown = {row.id: cells for row, cells in zip(state.rows, state.cells, strict=False)}
    settings = _edited_settings(data, name, state)
    return TypedRegister(
        registers.edits_in(table, shown),
        parse_settings(settings, state.assumptions).over(state.assumptions),
        state.bid,
        state.revision,
        state.rows,
        tuple(setting for _, setting in settings),
    )


def _edited_settings(data: bytes, name: str, state: State) -> list[Located]:
    columns = settings_file.COLUMNS
    return [
        settings_file.setting_in(row)
        for row in read_table(data, name, columns, columns, ASSUMPTIONS_SHEET).rows
        if registers.is_edited(row, "value", state.settings.get(row.text("setting")))
    ]
