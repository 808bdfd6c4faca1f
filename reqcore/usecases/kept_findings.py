"""Carrying the duties that people have vouched for into a new reading of the contract."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reqcore.model.bids import Verb
from reqcore.model.documents import Citation, Document, Place, cite
from reqcore.model.log import Entry, Kept, corrections_of
from reqcore.store.bids import Record

_VOUCHING = (Verb.CONFIRM, Verb.EDIT, Verb.MERGE, Verb.PACKAGE, Verb.SPLIT, Verb.ADD)


def kept_after_rereading(record: Record) -> tuple[Kept, ...]:
    """Every duty that a correction rests on. It counts only where the new model misses it."""
    from reqcore.register.anchors import Locator, anchor_of

    rows = record.analysis.deliverables
    findings = {anchor_of(finding): finding for row in rows for finding in row.findings}
    live = {it.hash for it in record.analysis.documents if it.counts}
    locator = Locator(findings, live)
    return tuple(
        Kept(correction.revision, findings[found])
        for correction in corrections_of(record.log)
        if correction.verb in _VOUCHING
        for anchor in correction.anchors + correction.other
        if (found := locator.same(anchor))
    )


def kept_in_copies(
    record: Record, copies: Mapping[str, str], documents: Sequence[Document]
) -> tuple[Kept, ...]:
    """The same duties, cited in the revised copies that still hold their words."""
    from reqcore.register.anchors import Locator, anchor_at

    citations = {
        anchor_at(citation): citation
        for document in documents
        if document.hash in copies.values()
        for citation in (cite(document, index) for index in range(len(document.statements)))
    }
    locator = Locator(citations, live=())
    return tuple(
        Kept(it.revision, replace(it.finding, citation=citations[found]))
        for it in kept_after_rereading(record)
        if it.finding.citation.hash in copies
        and (found := locator.same(anchor_at(it.finding.citation)))
    )


def recited(
    log: Sequence[Entry], copies: Mapping[str, str], texts: Sequence[Document]
) -> tuple[tuple[Place, Citation], ...]:
    """Where revised copies repeat the statements that the second reader has ruled on."""
    from reqcore.register.anchors import Locator, anchor_at

    if not any(entry.opinion for entry in log):
        return ()
    by_hash, found = {it.hash: it for it in texts}, []
    places = {it for entry in log if entry.opinion for it in entry.opinion.places}
    places |= {copy.statement for entry in log for _, copy in entry.recited}
    for old, new in ((by_hash[old], by_hash[new]) for old, new in copies.items() if old in by_hash):
        anchors = (anchor_at(cite(new, index)) for index in range(len(new.statements)))
        locator = Locator(anchors, live=())
        for place in sorted(it for it in places if it[0] == old.hash):
            if same := locator.same(anchor_at(cite(old, place[1]))):
                found.append((place, cite(new, same.index)))
    return tuple(found)
