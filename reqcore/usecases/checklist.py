"""Signing off the checklist of usual reports. Its answers are corrections like any other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqcore.catalogue.types import TYPES, type_for
from reqcore.inputs.edits import parse_edit
from reqcore.model.bids import Analysis, Correction, Edit, Verb
from reqcore.model.duties import Check, Deliverable, Finding
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.register.anchors import SAME_NAME, anchor_of, new_mark, rejection, seen_anchors
from reqcore.register.lookup import label
from reqcore.register.names import likeness
from reqcore.render.formatting import place
from reqcore.store.bids import Record
from reqcore.text import listed, plural, quoted
from reqcore.usecases import statement_corrections
from reqcore.usecases.desk import Desk, NotFoundError, Outcome
from reqcore.usecases.revise import revise
from reqcore.usecases.statement_refs import statement_ref


@dataclass(frozen=True, slots=True)
class Decision:
    """A person's answer about one usual report. With only its type, it accepts what is shown."""

    type: str
    none: bool = False  # the contract requires no such report
    clause: str = ""  # the one that requires it: a quote's number, or a statement's ref
    also: bool = False  # the rows that do not cite that clause stay
    frequency: str = ""  # as typed
    seen: Sequence[str] | None = None  # the rows that were shown, if some time has passed since


def answer(desk: Desk, bid: str, decisions: Sequence[Decision]) -> Outcome:
    """One revision holds them all, so that one undo takes them back."""

    def plan(record: Record) -> Entry:
        pairs = [(find_check(record.analysis, it.type), it) for it in decisions]
        stale = [
            check for check, it in pairs if it.seen is not None and {*it.seen} != {*check.rows}
        ]
        notes = [
            f"{TYPES[it.type].title} has changed since you saw it. Look again." for it in stale
        ]
        pairs = [(check, it) for check, it in pairs if check not in stale]
        if not pairs:
            raise InvalidInputError(" ".join(notes) or "Nothing on the checklist was answered.")
        made = [each for check, it in pairs for each in _corrections(desk, record, check, it)]
        made.sort(key=lambda it: it.verb is Verb.REJECT)  # a chosen clause first leaves its row
        return Entry(
            _summary(pairs),
            corrections=tuple(made),
            checked=tuple(check.type for check, _ in pairs),
            notes=tuple(notes),
        )

    return revise(desk, bid, plan)


def find_check(analysis: Analysis, name: str) -> Check:
    """By its type's id or any of its names, or by a part of one that no other has."""
    if not analysis.checklist:
        raise NotFoundError(f"{analysis.bid.name} has no contract, and so no checklist.")
    wanted = _key(name)
    names = {it: [*map(_key, (it.type, *TYPES[it.type].names))] for it in analysis.checklist}
    found = [check for check, keys in names.items() if wanted in keys] or [
        check for check, keys in names.items() if wanted and any(wanted in key for key in keys[:2])
    ]
    if len(found) != 1:
        choices = listed([check.type for check in found or analysis.checklist], last="or")
        raise NotFoundError(f"{quoted(name)} is not one report of the checklist. Give {choices}.")
    return found[0]


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).removesuffix("s")


def _summary(pairs: Sequence[tuple[Check, Decision]]) -> str:
    said = []
    for check, it in pairs:
        clause = it.clause and ("a further clause" if it.also else "another clause")
        if change := "none" if it.none else ", ".join(filter(None, (clause, it.frequency))):
            said.append(f"{TYPES[check.type].title}: {change}")
    if accepted := len(pairs) - len(said):
        alone = TYPES[pairs[0][0].type].title if len(pairs) == 1 else plural(accepted, "report")
        said.append(f"{alone} as shown")
    return f"Answered the checklist. {'; '.join(said)}"


def _corrections(desk: Desk, record: Record, check: Check, said: Decision) -> Iterator[Correction]:
    rows = [row for row in record.analysis.deliverables if row.id in check.rows]
    edit = parse_edit({"frequency": said.frequency} if said.frequency else {})
    if said.none:
        yield from (rejection(row, record.ledger) for row in rows)
    elif said.clause:
        chosen = _chosen(desk, record, check, said.clause)
        held = _holder(record.analysis, chosen, check.type)
        others = (it for it in record.analysis.deliverables if it.type != check.type)
        edit = replace(edit, type=check.type, kind=TYPES[check.type].kind, confirms=True)
        if not held and any(likeness(it.name, chosen.name) >= SAME_NAME for it in others):
            edit = replace(edit, name=TYPES[check.type].title)  # its own is another report's
        yield _required(record, held, edit) if held else _addition(chosen, edit)
        for other in (row for row in rows if row is not held):
            yield _accepted(record, other) if said.also else rejection(other, record.ledger)
    elif not said.frequency:
        yield from (_accepted(record, row) for row in rows)
    elif len(rows) > 1:
        choices = listed([label(row) for row in rows], 5, last="or")
        raise InvalidInputError(f"Is that the period of {choices}? Choose its clause too.")
    elif rows:
        yield _required(record, rows[0], edit)
    else:
        yield statement_corrections.uncited(
            replace(edit, name=TYPES[check.type].title, type=check.type)
        )


def _chosen(desk: Desk, record: Record, check: Check, clause: str) -> Finding:
    for number, quote in enumerate(check.quotes, 1):
        if clause.strip().lower() in (str(number), statement_ref(quote.citation)):
            return quote
    if clause.strip().isdigit():
        raise NotFoundError(f"{TYPES[check.type].title} has no quote {clause.strip()}.")
    return replace(statement_corrections.described(desk, record, clause), vague=True)


def _holder(analysis: Analysis, chosen: Finding, type_id: str) -> Deliverable | None:
    """The row that is this report already, though it may have been given another type."""
    citing = [
        row
        for row in analysis.deliverables
        if any(it.citation == chosen.citation for it in row.findings)
    ]
    typed = [row for row in citing if row.type == type_id]
    named = [
        row
        for row in citing
        if likeness(row.name, chosen.name) >= SAME_NAME
        and not (type_for(row).checked and row.findings[1:])
    ]
    return next(iter(typed + named), None)


def _accepted(record: Record, row: Deliverable) -> Correction:
    return Correction(Verb.CONFIRM, f"Confirmed {label(row)}", seen_anchors(row, record.ledger))


def _required(record: Record, row: Deliverable, edit: Edit) -> Correction:
    """Whoever chooses a report's clause or period means it to be in the price."""
    if not record.analysis.priced(row.id).applies:
        edit = replace(edit, applies=True)
    return Correction(Verb.EDIT, f"Signed off {label(row)}", record.ledger[row.id], edit=edit)


def _addition(chosen: Finding, edit: Edit) -> Correction:
    """The mark gives it a row of its own, wherever the automatic merge puts it."""
    assert edit.type
    name = TYPES[edit.type].title if chosen.vague else chosen.name
    finding = replace(chosen, name=name, type=edit.type, confidence=1.0, detail=0.0, vague=False)
    edit = replace(edit, applies=True if chosen.terms.condition else None)
    summary = f"Added {name} from {place(chosen.citation)}"
    return Correction(Verb.ADD, summary, (anchor_of(finding),), (new_mark(),), edit, finding)
