"""The corrections that an edited workbook, or a typed register, amounts to."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reqcore.model.bids import Correction, Edit, Verb
from reqcore.model.duties import Deliverable
from reqcore.model.log import Entry, Ledger
from reqcore.register.anchors import new_mark, rejection
from reqcore.register.fields import edited
from reqcore.register.lookup import label
from reqcore.register.rebuild import rebuild
from reqcore.register.rows import typed_row


def corrections_to(
    rows: Sequence[Deliverable],
    ledger: Ledger,
    exported: Sequence[Deliverable],
    edits: Mapping[str, Edit],
) -> tuple[list[Correction], list[str]]:
    """What the table's `edits` hold that `rows` lack, and notes on those that come too late."""
    now, before = ({row.id: row for row in each} for each in (rows, exported))
    # The same workbook may come back twice, and its new rows must not.
    twins = {it.name.casefold(): it for it in rows if not it.findings and it.id not in before}
    targets = {
        row_id: now.get(row_id) if row_id in before else twins.get((edit.name or "").casefold())
        for row_id, edit in edits.items()
    }
    anchors = {row_id: ledger[row.id] for row_id, row in targets.items() if row}
    made, packaged, notes = [], [], []
    for row_id, edit in edits.items():
        row, own = targets[row_id], replace(edit, package=None)
        if row is None and row_id not in before:
            anchors[row_id] = (new_mark(),)
            new = typed_row(edit, row_id)
            made.append(
                Correction(Verb.ADD, f"Added {new.name}", anchors[row_id], (), own, row=new)
            )
        elif row is None and edit != Edit():
            gone = label(before[row_id])
            notes.append(f"{gone} has left the register, so its edits were not applied.")
        elif row and edited(row, [own]) != row:
            summary = f"Edited {label(row)} in the workbook"
            made.append(Correction(Verb.EDIT, summary, anchors[row_id], edit=own))
    for row_id, edit in edits.items():
        row, parent = targets[row_id], targets.get(edit.package or "")
        is_there = row and parent and row.package == parent.id
        if edit.package and {row_id, edit.package} <= anchors.keys() and not is_there:
            summary = f"Packaged {row.name if row else edit.name}"
            packaged.append(
                Correction(Verb.PACKAGE, summary, anchors[row_id], anchors[edit.package])
            )
    deleted = [rejection(now[it], ledger) for it in before if it in now and it not in edits]
    return [*made, *packaged, *deleted], notes


def register_of(
    exported: Sequence[Deliverable], edits: Mapping[str, Edit]
) -> tuple[Correction, ...]:
    """The corrections that make a table's register from nothing, as they would change its bid."""
    ledger = {row.id: (new_mark(),) for row in exported}
    rows = [Correction(Verb.ADD, f"Added {it.name}", ledger[it.id], row=it) for it in exported]
    packages = [
        Correction(Verb.PACKAGE, f"Packaged {it.name}", ledger[it.id], ledger[it.package])
        for it in exported
        if it.package and it.package in ledger
    ]
    return (*rows, *packages, *corrections_to(exported, ledger, exported, edits)[0])


def rows_of(corrections: tuple[Correction, ...]) -> tuple[Deliverable, ...]:
    return rebuild([Entry("", corrections=corrections)], {}, {}).deliverables
