"""Holds a document's findings to the submittals that its sections list."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from reqcore.extract import naming
from reqcore.extract.submittal_lists import NUMBERED_CLASS, PAPERWORK, class_of, listed_items
from reqcore.extract.terms import is_trade_section
from reqcore.model.documents import Document
from reqcore.model.duties import DETAIL, Extraction, Finding, Kind
from reqcore.model.submittals import ItemClass, SubmittalItem

_REPORTS = (ItemClass.TEST_REPORTS, ItemClass.FIELD_REPORTS)
_SURE = 0.95


def with_submittal_items(
    document: Document, extraction: Extraction, describe: Callable[[int, Kind], Finding]
) -> Extraction:
    """Adds the items, and holds the findings to what the sections' authors have listed.

    An item under a numbered class is a duty for certain, and has one finding. The line that names
    a class is none, and nor is a thing or a meeting. `describe` makes a statement's finding.
    """
    items, statements = listed_items(document), document.statements
    certain = {it.citation.index: it for it in items if it.is_numbered_class}
    no_duties = {
        at
        for item in items
        if not item.item_class.is_paperwork
        for at in range(item.citation.index, item.stop)
        if not PAPERWORK.search(statements[at].text)
    }

    def is_kept(finding: Finding) -> bool:
        at = finding.citation.index
        is_thing = at in no_duties and finding.kind is not Kind.NOTICE
        return not (at in certain or is_thing or NUMBERED_CLASS.match(statements[at].text))

    known = {it.citation.index: it for it in reversed(extraction.findings + extraction.possible)}
    findings = list(filter(is_kept, extraction.findings))
    for at, item in certain.items():
        finding = known.get(at) or describe(
            at, Kind.REPORT if item.item_class in _REPORTS else Kind.SUBMITTAL
        )
        findings.append(
            replace(
                finding,
                name=naming.of_entry(item.title, item.item_class),
                vague=False,
                confidence=max(finding.confidence, _SURE),
                detail=0.0,
                listed=item.item_class,
            )
        )
    findings.sort(key=lambda it: it.citation.index)
    for item in _in_commercial_lists(items):
        _hold_to(item, findings)
    with_lists = {it.citation.section for it in items if it.item_class.is_paperwork}
    findings = [it if it.citation.section in with_lists else _as_entry(it) for it in findings]
    cited = {it.citation.index for it in findings}
    return replace(
        extraction,
        findings=tuple(findings),
        possible=tuple(filter(is_kept, extraction.possible)),
        submittals=tuple(
            replace(it, has_finding=not cited.isdisjoint(range(it.citation.index, it.stop)))
            for it in items
        ),
    )


def _in_commercial_lists(items: Sequence[SubmittalItem]) -> list[SubmittalItem]:
    """A section's first warranty alone: its Warranty article words the one that it has listed."""
    own = [it for it in items if it.item_class.is_paperwork and not it.is_numbered_class]
    warranties = (it for it in reversed(own) if it.item_class is ItemClass.WARRANTY)
    first = {it.citation.section: it for it in warranties}
    return [*(it for it in own if it.item_class is not ItemClass.WARRANTY), *first.values()]


def _hold_to(item: SubmittalItem, findings: list[Finding]) -> None:
    """The first of its findings stands for the item. Any that names nothing only adds to it."""
    start, stop = (
        bisect_left(findings, index, key=lambda it: it.citation.index)
        for index in (item.citation.index, item.stop)
    )
    for at in range(start, stop):
        if at == start:
            findings[at] = replace(findings[at], listed=item.item_class, detail=0.0)
        elif findings[at].vague:
            findings[at] = replace(findings[at], detail=1.0)


def _as_entry(finding: Finding) -> Finding:
    """A trade with no Submittals article may still list them, as bare entries under a stem."""
    is_entry = finding.belief and finding.belief.bare and finding.detail < DETAIL
    if not (is_entry and is_trade_section(finding.citation.section)):
        return finding
    return replace(finding, listed=class_of(finding.citation.quote) or ItemClass.OTHER)
