"""A row while the log is being applied, and the ways in which rows are joined and edited."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from reqcore.model.bids import Anchor, Edit
from reqcore.model.duties import Cited, Deliverable, Finding, Period
from reqcore.register.merge import merge

BY_A_PERSON = "set by a person"
_EFFORT = ("minutes", "roles", "count", "share")


@dataclass(eq=False, slots=True)
class Row:
    base: Deliverable  # as the contract gives it
    core: tuple[Anchor, ...]  # what its id follows: not the duties that people merged into it
    edits: tuple[Edit, ...] = ()
    parent: "Row | None" = None
    confirmed: bool = False
    disputed: bool = False  # a later document gives another frequency than a person has set

    def edited(self) -> Deliverable:
        row = reduce(_edit, self.edits, self.base)
        if self.disputed and row.frequency.value != self.base.frequency.value:
            row = replace(row, conflicts=(self.base.frequency,))
        return replace(row, confirmed=True) if self.confirmed else row

    def absorb(self, other: "Row") -> None:
        """Take in another row. Its effort figures count wherever this row has none."""
        theirs = other.edited()
        effort = Edit(minutes=theirs.effort.minutes, roles=theirs.effort.roles or None)
        self.base = _join(self.base, theirs)
        self.edits = (effort, *self.edits)
        self.confirmed |= other.confirmed


def derive(findings: Sequence[Finding], periods: Sequence[Period]) -> Deliverable:
    """The one row that these findings make."""
    return replace(reduce(_join, merge(findings, periods)), id="", package=None)


def _join(first: Deliverable, second: Deliverable) -> Deliverable:
    """As where clauses conflict, the more frequent counts and the other is shown."""
    chosen, rarer = sorted((first, second), key=_how_often, reverse=True)
    conflicts = (*first.conflicts, *second.conflicts, rarer.frequency)
    stated = {it.value: it for it in conflicts if it.citation and it.value.per_year}
    stated.pop(chosen.frequency.value, None)
    terms = replace(
        first.terms,
        condition=second.terms.condition and first.terms.condition,
        contents=tuple(dict.fromkeys(first.terms.contents + second.terms.contents)),
    )
    return replace(
        first,
        frequency=chosen.frequency,
        ambiguous=chosen.ambiguous,
        conflicts=tuple(stated.values()),
        findings=first.findings + second.findings,
        confidence=max(first.confidence, second.confidence),
        terms=terms,
    )


def _how_often(row: Deliverable) -> tuple[bool, float]:
    return bool(row.frequency.words or row.frequency.citation), row.frequency.value.per_year or 0


def _edit(row: Deliverable, edit: Edit) -> Deliverable:
    if edit.frequency:
        row = replace(row, conflicts=(), ambiguous=False)
        if edit.frequency != row.frequency.value:  # an earlier count would hide the change
            row = replace(row, effort=replace(row.effort, count=None))
        if edit.frequency != row.frequency.value or not row.frequency.citation:
            row = replace(row, frequency=Cited(edit.frequency, BY_A_PERSON))
    terms: dict[str, Any] = {
        name: value and Cited(value, BY_A_PERSON)
        for name, value in _given(edit, ("condition", "phase")).items()
    }
    return replace(
        row,
        terms=replace(row.terms, **terms),
        effort=replace(row.effort, **_given(edit, _EFFORT)),
        **_given(edit, ("name", "kind", "applies", "confidence")),
    )


def _given(edit: Edit, names: Sequence[str]) -> dict[str, Any]:
    emptied = {name: () if name == "roles" else None for name in names if name in edit.cleared}
    values = {name: getattr(edit, name) for name in names}
    return emptied | {name: value for name, value in values.items() if value is not None}
