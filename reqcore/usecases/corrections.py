"""The corrections that people make to a register. None reads or classifies the contract again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from reqcore.inputs.edits import parse_edit
from reqcore.model.bids import Analysis, Correction, InstructionState, Verb
from reqcore.model.duties import Deliverable
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.register.anchors import anchor_at, anchor_of, new_mark, rejection, seen_anchors
from reqcore.register.fields import edited
from reqcore.register.lookup import find_row, label
from reqcore.store.bids import Record
from reqcore.text import listed, plural, shorten
from reqcore.usecases import statement_corrections
from reqcore.usecases.desk import Desk, Outcome
from reqcore.usecases.revise import revise
from reqcore.usecases.statement_refs import find_statement


def confirm(desk: Desk, bid: str, *refs: str) -> Outcome:
    """Say that rows or statements are duties, or that an instruction stands."""
    return _correct(desk, bid, lambda now: [_verdict(desk, now, ref, True) for ref in refs])


def reject(desk: Desk, bid: str, *refs: str) -> Outcome:
    return _correct(desk, bid, lambda now: [_verdict(desk, now, ref, False) for ref in refs])


def edit(desk: Desk, bid: str, row: str, values: Mapping[str, str]) -> Outcome:
    """Change a row's fields, given as typed and by their keys."""
    typed = parse_edit(values)
    own = replace(typed, package=None)
    said = ", ".join(f"{key} {shorten(text, 100) or 'none'}" for key, text in values.items())

    def plan(record: Record) -> list[Correction]:
        found = find_row(record.analysis.deliverables, row)
        summary = f"Edited {label(found)}: {said}"
        made = [Correction(Verb.EDIT, summary, record.ledger[found.id], edit=own)]
        parent = typed.package and find_row(record.analysis.deliverables, typed.package)
        if parent and parent.id != found.package:
            made.append(_pairing(record, Verb.PACKAGE, summary, found, parent))
        elif edited(found, [own]) == found:
            raise InvalidInputError(f"{label(found)} already has those values. Nothing changed.")
        return made

    return _correct(desk, bid, plan)


def merge(desk: Desk, bid: str, rows: Sequence[str]) -> Outcome:
    """Make several rows one. The first keeps its id and name."""
    if len(rows) < 2:
        raise InvalidInputError("A merge needs two rows or more. The first one remains.")

    def plan(record: Record) -> list[Correction]:
        first, *others = (find_row(record.analysis.deliverables, row) for row in rows)
        summary = f"Merged {listed([label(it) for it in others], 5)} into {label(first)}"
        return [_pairing(record, Verb.MERGE, summary, first, other) for other in others]

    return _correct(desk, bid, plan)


def split(desk: Desk, bid: str, row: str, citations: Sequence[int], name: str = "") -> Outcome:
    """Move some of a row's citations, counted from 1, to a row of their own."""
    naming = parse_edit({"name": name} if name.strip() else {})

    def plan(record: Record) -> list[Correction]:
        found = find_row(record.analysis.deliverables, row)
        chosen, total = sorted(set(citations)), len(found.findings)
        if total < 2:
            raise InvalidInputError(f"{label(found)} has too few citations to split.")
        if not chosen or len(chosen) >= total or chosen[0] < 1 or chosen[-1] > total:
            raise InvalidInputError(f"Choose from 1 to {total}, and leave at least one citation.")
        moving = tuple(anchor_of(found.findings[number - 1]) for number in chosen)
        summary = f"Split {plural(len(moving), 'citation')} from {label(found)}"
        return [Correction(Verb.SPLIT, summary, moving, (new_mark(),), naming)]

    return _correct(desk, bid, plan)


def add(desk: Desk, bid: str, ref: str, values: Mapping[str, str] | None = None) -> Outcome:
    """Add a missed duty, at a statement that a search found, or else without a citation."""
    typed = parse_edit({key: text for key, text in (values or {}).items() if text.strip()})
    own = replace(typed, package=None)

    def plan(record: Record) -> list[Correction]:
        made = [
            statement_corrections.added(desk, record, ref, own)
            if ref
            else statement_corrections.uncited(own)
        ]
        if typed.package:
            parent = record.ledger[find_row(record.analysis.deliverables, typed.package).id]
            made.append(Correction(Verb.PACKAGE, made[0].summary, made[0].anchors, parent))
        return made

    return _correct(desk, bid, plan)


def _correct(desk: Desk, bid: str, plan: Callable[[Record], Sequence[Correction]]) -> Outcome:
    def entry(record: Record) -> Entry:
        made = tuple(plan(record))
        if not made:
            raise InvalidInputError("Name a row, such as R3.")
        summaries = list(dict.fromkeys(it.summary for it in made))
        more = [f"{len(summaries) - 3} more"] * (len(summaries) > 3)
        return Entry("; ".join(summaries[:3] + more), corrections=made)

    return revise(desk, bid, entry)


def _verdict(desk: Desk, record: Record, ref: str, agreed: bool) -> Correction:
    if find_statement(record.analysis, ref):
        return statement_corrections.verdict(desk, record, ref, agreed)
    if instruction := _find_instruction(record.analysis, ref):
        verb, said = (Verb.ACCEPT, "Confirmed") if agreed else (Verb.DECLINE, "Declined")
        what = f"{instruction.citation.document} {instruction.effect} {instruction.clause}"
        anchor = anchor_at(instruction.citation, instruction.clause)
        if not replace(instruction, accepted=True).applied:
            said, what = "Set aside", f"{what}. It cannot be applied, so edit the rows by hand"
        return Correction(verb, f"{said} {instruction.id}: {what}", (anchor,))
    row = find_row(record.analysis.deliverables, ref)
    if agreed:
        return Correction(Verb.CONFIRM, f"Confirmed {label(row)}", seen_anchors(row, record.ledger))
    return rejection(row, record.ledger)


def _find_instruction(analysis: Analysis, ref: str) -> InstructionState | None:
    return next((it for it in analysis.amendments if it.id == ref.strip().upper()), None)


def _pairing(
    record: Record, verb: Verb, summary: str, row: Deliverable, other: Deliverable
) -> Correction:
    if row.id == other.id:
        raise InvalidInputError(f"{label(row)} is named twice. Name two different rows.")
    return Correction(verb, summary, record.ledger[row.id], record.ledger[other.id])
