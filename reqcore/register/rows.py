"""A row while the log is being applied, and the rows that people make."""

from dataclasses import dataclass, field, replace
from typing import Any

from reqcore.catalogue.types import TYPES
from reqcore.model.bids import Anchor, Edit
from reqcore.model.duties import Cited, Deliverable, Kind
from reqcore.model.effort import Effort
from reqcore.model.frequency import Frequency, Unit
from reqcore.register.fields import FIELDS, edit_of, edited, values_of


@dataclass(eq=False, slots=True)
class DraftRow:
    base: Deliverable  # as the contract gives it
    core: tuple[Anchor, ...]  # what its id follows: not the duties that people merged into it
    opened: int  # rows and edits are numbered together, in the order of their making
    edits: dict[int, Edit] = field(default_factory=dict)
    parent: "DraftRow | None" = None
    placed: bool = False  # a person put it in its package
    disputed: bool = False  # a later document gives another frequency than a person has set

    def edited(self) -> Deliverable:
        row = edited(self.base, self.edits.values())
        if self.disputed and row.frequency.value != self.base.frequency.value:
            row = replace(row, conflicts=(self.base.frequency,))
        return row

    def absorb(self, other: "DraftRow", base: Deliverable, turn: int) -> None:
        """Become the row that both make, whose findings give `base`.

        Only the id and the name depend on which row absorbs which. What people have said of
        either holds for the whole, and the later word wins.
        """
        rows = self.edited(), other.edited()
        self.edits = dict(sorted((self._said() | other._said()).items()))
        self.base = replace(base, name=self.base.name)
        self.disputed |= other.disputed
        self.edits[turn] = self._settlement(*rows)

    def _said(self) -> dict[int, Edit]:
        """Its edits, with what it was typed as if no clause gives it."""
        if self.base.findings:
            return self.edits
        typed = {name: FIELDS[name].value(self.base) for name in FIELDS if FIELDS[name].empty}
        if self.base.frequency.words:
            typed["frequency"] = self.base.frequency.value
        return {self.opened: Edit(**typed, confirms=True), **self.edits}

    def _settlement(self, first: Deliverable, second: Deliverable) -> Edit:
        """Keeps what was said of one row from lessening the other's work."""
        rows, joined = (first, second), self.edited()
        frequency = joined.frequency.value
        values: dict[str, Any] = {} if joined.name == first.name else {"name": first.name}
        if any(edit.frequency for edit in self.edits.values()):
            frequency = values["frequency"] = max(rows, key=_how_often).frequency.value
        counts = (row.effort.count for row in rows if row.frequency.value == frequency)
        values["count"] = max(filter(None, counts), key=lambda it: (it.mean, *it), default=None)
        if joined.applies is False and {first.applies, second.applies} != {False}:
            values["applies"] = first.applies or second.applies or None
        return replace(edit_of(values), confirms=False)


def _how_often(row: Deliverable) -> tuple[bool, float, str]:
    frequency = row.frequency
    is_stated = bool(frequency.words or frequency.citation)
    return is_stated, frequency.value.per_year or 0, str(frequency.value)


def typed_row(edit: Edit, row_id: str = "") -> Deliverable:
    """What a row that no clause gives starts from, before the edit that describes it."""
    from reqcore.extract.name_type import type_of

    given = {name for name, value in values_of(edit).items() if value is not None}
    # Whoever types a report's minutes and frequency means the whole job, unless they say otherwise.
    effort = Effort(share=1.0 if "minutes" in given and "phase" not in given else None)
    frequency = Cited(Frequency(Unit.EVENT))
    name = edit.name or ""
    picked = type_of(name, edit.kind)  # once: a later name changes nothing
    kind = TYPES[edit.type].kind if edit.type else Kind.REPORT
    return Deliverable(row_id, name, kind, frequency, effort=effort, type=picked)
