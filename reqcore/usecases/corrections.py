"""The corrections that people make to a register. None reads or classifies the contract again."""

from collections.abc import Callable, Mapping, Sequence

from reqcore.model.bids import Analysis, Anchor, Correction, InstructionState, Verb
from reqcore.model.duties import Deliverable
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.register.anchors import anchor_at, anchor_of, new_mark
from reqcore.store.bids import Record
from reqcore.text import listed, plural
from reqcore.usecases import statements
from reqcore.usecases.desk import Desk, Outcome
from reqcore.usecases.edits import as_typed, parse_edit
from reqcore.usecases.references import find_row, find_statement
from reqcore.usecases.revise import revise


def confirm(desk: Desk, bid: str, *refs: str) -> Outcome:
    """Say that rows or statements are duties, or that an amendment stands."""
    return _correct(desk, bid, lambda now: [_verdict(desk, now, ref, True) for ref in refs])


def reject(desk: Desk, bid: str, *refs: str) -> Outcome:
    return _correct(desk, bid, lambda now: [_verdict(desk, now, ref, False) for ref in refs])


def edit(desk: Desk, bid: str, row: str, values: Mapping[str, str]) -> Outcome:
    """Change the fields that `edits.FIELDS` lists, given as typed."""

    def plan(record: Record) -> list[Correction]:
        found = find_row(record.analysis, row)
        now = as_typed(found)
        # Given alone, even the present frequency is news if it was in doubt.
        in_doubt = found.ambiguous or found.conflicts or not found.frequency.words
        settles = in_doubt and list(values) == ["frequency"]
        changed = {
            field: text.strip()
            for field, text in values.items()
            if text.strip() != now.get(field) or settles
        }
        if not changed:
            raise InvalidInputError(f"{label(found)} already has those values. Nothing changed.")
        new = parse_edit(changed)
        said = ", ".join(f"{field} {text or 'none'}" for field, text in changed.items())
        summary = f"Edited {label(found)}: {said}"
        made = [Correction(Verb.EDIT, summary, record.ledger[found.id], edit=new)]
        if "package" in changed and "package" not in new.cleared:
            parent = find_row(record.analysis, changed["package"])
            made.append(_pairing(record, Verb.PACKAGE, summary, found, parent))
        return made

    return _correct(desk, bid, plan)


def merge(desk: Desk, bid: str, rows: Sequence[str]) -> Outcome:
    """Make several rows one. The first keeps its id and name."""
    if len(rows) < 2:
        raise InvalidInputError("A merge needs two rows or more. The first one remains.")

    def plan(record: Record) -> list[Correction]:
        first, *others = (find_row(record.analysis, row) for row in rows)
        summary = f"Merged {listed([label(it) for it in others], 5)} into {label(first)}"
        return [_pairing(record, Verb.MERGE, summary, first, other) for other in others]

    return _correct(desk, bid, plan)


def split(desk: Desk, bid: str, row: str, citations: Sequence[int], name: str = "") -> Outcome:
    """Move some of a row's citations, counted from 1, to a row of their own."""
    naming = parse_edit({"name": name} if name.strip() else {})

    def plan(record: Record) -> list[Correction]:
        found = find_row(record.analysis, row)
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
    typed = {field: text for field, text in (values or {}).items() if text.strip()}
    fields = parse_edit(typed)

    def plan(record: Record) -> list[Correction]:
        made = [statements.added(desk, record, ref, fields) if ref else statements.uncited(fields)]
        if "package" in typed and "package" not in fields.cleared:
            parent = record.ledger[find_row(record.analysis, typed["package"]).id]
            made.append(Correction(Verb.PACKAGE, made[0].summary, made[0].anchors, parent))
        return made

    return _correct(desk, bid, plan)


def label(row: Deliverable) -> str:
    return f"{row.id} {row.name}"


def rejection(record: Record, row: Deliverable) -> Correction:
    return Correction(Verb.REJECT, f"Rejected {label(row)}", _all_anchors(record, row))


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
        return statements.verdict(desk, record, ref, agreed)
    if amendment := _find_amendment(record.analysis, ref):
        verb, said = (Verb.ACCEPT, "Confirmed") if agreed else (Verb.DECLINE, "Declined")
        what = f"{amendment.citation.document} {amendment.effect} {amendment.clause}"
        anchor = anchor_at(amendment.citation, amendment.clause)
        return Correction(verb, f"{said} {amendment.id}: {what}", (anchor,))
    row = find_row(record.analysis, ref)
    if agreed:
        return Correction(Verb.CONFIRM, f"Confirmed {label(row)}", _all_anchors(record, row))
    return rejection(record, row)


def _find_amendment(analysis: Analysis, ref: str) -> InstructionState | None:
    return next((it for it in analysis.amendments if it.id == ref.strip().upper()), None)


def _pairing(
    record: Record, verb: Verb, summary: str, row: Deliverable, other: Deliverable
) -> Correction:
    if row.id == other.id:
        raise InvalidInputError(f"{label(row)} is named twice. Name two different rows.")
    return Correction(verb, summary, record.ledger[row.id], record.ledger[other.id])


def _all_anchors(record: Record, row: Deliverable) -> tuple[Anchor, ...]:
    """What the person has seen of the row: each citation, and its mark if it has one."""
    marks = (anchor for anchor in record.ledger[row.id] if not anchor.hash)
    return (*map(anchor_of, row.findings), *marks)
