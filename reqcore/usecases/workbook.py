"""The corrections that an edited workbook, or a typed register, amounts to."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from reqcore.inputs.settings import apply_settings
from reqcore.model.bids import Correction, Edit, Verb
from reqcore.model.duties import Deliverable
from reqcore.model.log import Entry, Ledger
from reqcore.register.anchors import new_mark
from reqcore.store.bids import Record
from reqcore.text import plural
from reqcore.usecases.assumptions import with_settings
from reqcore.usecases.corrections import label, rejection
from reqcore.usecases.edits import edit_between

if TYPE_CHECKING:
    from reqcore.workbook.read import TypedRegister


def changes(record: Record, typed: "TypedRegister", file_name: str) -> Entry:
    """What was edited since the export and is not yet in the bid."""
    now = {row.id: row for row in record.analysis.deliverables}
    exported = {row.id: row for row in typed.exported}
    sent = {row.id: row for row in typed.deliverables}
    anchors = {row_id: record.ledger[row_id] for row_id in exported if row_id in now}
    # The same workbook may come back twice, and its new rows must not.
    typed_before = {row.name.casefold(): row for row in now.values() if not row.findings}
    made: list[Correction] = []
    new, notes = [], []
    for row in sent.values():
        twin = None if row.id in exported else typed_before.get(row.name.casefold())
        if twin and twin.id not in exported:
            anchors[row.id] = record.ledger[twin.id]
            made += _edits(twin, row, twin, record)
        elif row.id not in exported:
            new.append(row)
        elif row.id in now:
            made += _edits(exported[row.id], row, now[row.id], record)
        elif row != exported[row.id]:
            notes.append(f"{label(row)} has left the register, so its edits were not applied.")
    moved = [
        row
        for row in sent.values()
        if row.id in exported
        and row.id in now
        and row.package not in (exported[row.id].package, now[row.id].package)
    ]
    made += additions(new, anchors, moved)
    made += [rejection(record, now[it]) for it in exported if it in now and it not in sent]

    assumptions = record.analysis.assumptions
    text = "\n".join(typed.settings)
    if apply_settings(assumptions, text) == assumptions:
        text = ""
    count = plural(len(made) + len(text.splitlines()), "edit")
    summary = f"Applied {count} from {file_name} (exported at revision {typed.revision})"
    entry = Entry(summary, corrections=tuple(made), notes=tuple(notes))
    return with_settings(entry, text, assumptions)


def additions(
    rows: Sequence[Deliverable], others: Ledger, repackaged: Sequence[Deliverable] = ()
) -> tuple[Correction, ...]:
    """Add typed rows, then put them, and any that have moved, in their packages."""
    anchors = {**others, **{row.id: (new_mark(),) for row in rows}}
    added = [Correction(Verb.ADD, f"Added {it.name}", anchors[it.id], row=it) for it in rows]
    packaged = [
        Correction(Verb.PACKAGE, f"Packaged {it.name}", anchors[it.id], anchors[it.package])
        for it in (*rows, *repackaged)
        if it.package and it.package in anchors
    ]
    return (*added, *packaged)


def _edits(
    exported: Deliverable, sent: Deliverable, now: Deliverable, record: Record
) -> Iterator[Correction]:
    typed, lacking = edit_between(exported, sent), edit_between(now, sent)
    held = {it.name: None for it in fields(Edit) if getattr(lacking, it.name) is None}
    cleared = tuple(name for name in typed.cleared if name in lacking.cleared)
    edit = replace(typed, cleared=cleared, **held)
    if edit != Edit():
        summary = f"Edited {label(now)} in the workbook"
        yield Correction(Verb.EDIT, summary, record.ledger[now.id], edit=edit)
