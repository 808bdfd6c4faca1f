"""Corrections about single statements: adding a duty that was missed, or answering a doubt."""

from dataclasses import replace

from reqcore.catalogue.types import TYPES
from reqcore.model.bids import Correction, Edit, Verb
from reqcore.model.documents import Citation, Document, cite
from reqcore.model.duties import Deliverable, Finding, Kind
from reqcore.model.errors import InvalidInputError
from reqcore.register.anchors import SAME_NAME, anchor_at, anchor_of, new_mark
from reqcore.register.names import likeness
from reqcore.register.rows import typed_row
from reqcore.render.formatting import place
from reqcore.store import documents
from reqcore.store.bids import Record
from reqcore.text import quoted
from reqcore.usecases.desk import Desk, NotFoundError, find
from reqcore.usecases.statement_refs import find_statement


def verdict(desk: Desk, record: Record, ref: str, is_duty: bool) -> Correction:
    """A person's answer to whether one statement is a duty."""
    document, citation = _statement(desk, record, ref)
    if not is_duty:
        summary = f"Dismissed the statement at {place(citation)}"
        return Correction(Verb.DISMISS, summary, (anchor_at(citation),))
    if found := _found_at(record, citation):
        summary = f"Confirmed the duty at {place(citation)}"
        return Correction(Verb.CONFIRM, summary, tuple(anchor_of(it) for _, it in found))
    return _addition(record, document, citation, Edit())


def added(desk: Desk, record: Record, ref: str, fields: Edit) -> Correction:
    document, citation = _statement(desk, record, ref)
    found = _found_at(record, citation)
    for row, finding in found:
        if not fields.name or likeness(fields.name, finding.name) >= SAME_NAME:
            raise InvalidInputError(
                f"That statement is already in {row.id} {row.name}. "
                "If it holds a second duty, give that duty's name."
            )
    correction = _addition(record, document, citation, fields)
    beside_others = (anchor_at(citation, fields.name or ""),)
    return replace(correction, anchors=beside_others) if found else correction


def described(desk: Desk, record: Record, ref: str) -> Finding:
    """The duty that a person sees in a statement."""
    return _finding(record, *_statement(desk, record, ref), Kind.REPORT)


def uncited(fields: Edit) -> Correction:
    if not (fields.name and fields.frequency):
        raise InvalidInputError("A duty without a citation needs a name and a frequency.")
    row = typed_row(fields)
    return Correction(Verb.ADD, f"Added {fields.name}", (new_mark(),), edit=fields, row=row)


def _addition(record: Record, document: Document, citation: Citation, fields: Edit) -> Correction:
    finding = _finding(record, document, citation, fields.kind or Kind.REPORT)
    from reqcore.extract.name_type import type_of

    name = fields.name or finding.name
    kind = fields.kind or (TYPES[fields.type].kind if fields.type else finding.kind)
    is_as_read = (name, kind) == (finding.name, finding.kind)
    finding = replace(
        finding,
        name=name,
        kind=kind,
        type=fields.type or (is_as_read and finding.type) or type_of(name, kind),
        confidence=1.0,
        vague=False,
        belief=None,  # the person's word takes the place of the classifier's doubts
        # The statement's meaning is that of its first duty, and would merge a second into it.
        meaning=b"" if _found_at(record, citation) else finding.meaning,
    )
    summary = f"Added {finding.name} from {place(citation)}"
    return Correction(Verb.ADD, summary, (anchor_at(citation),), edit=fields, finding=finding)


def _finding(record: Record, document: Document, citation: Citation, kind: Kind) -> Finding:
    if possible := [it for it in record.analysis.possible if it.citation == citation]:
        return possible[0]
    from reqcore.extract.extraction import describe

    return describe(document, citation.index, kind)


def _statement(desk: Desk, record: Record, ref: str) -> tuple[Document, Citation]:
    if found := find_statement(record.analysis, ref):
        digest, index = found
        with desk.store.reading():
            bid = find(desk, record.analysis.bid.id).id
            document = documents.load_document(desk.store, bid, digest)
        if index < len(document.statements):
            return document, cite(document, index)
    raise NotFoundError(f"{quoted(ref)} is no statement of this bid. Take one from a search.")


def _found_at(record: Record, citation: Citation) -> list[tuple[Deliverable, Finding]]:
    rows = record.analysis.deliverables
    return [(row, it) for row in rows for it in row.findings if it.citation == citation]
