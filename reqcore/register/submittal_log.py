"""The submittal log: what the sections list, and the register's other submittals."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reqcore.extract.submittal_lists import class_of
from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation, Place, split_section
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.submittals import ItemClass, SubmittalItem

# What a section usually wants approved, where it does not say. The rest is for information.
_FOR_ACTION = frozenset(
    (
        *(ItemClass.PRECONSTRUCTION, ItemClass.SHOP_DRAWINGS, ItemClass.PRODUCT_DATA),
        *(ItemClass.SAMPLES, ItemClass.DESIGN_DATA, ItemClass.MOCK_UP),
    )
)
_CLASS_OF_TYPE = {
    "shop-drawings": ItemClass.SHOP_DRAWINGS,
    "product-data": ItemClass.PRODUCT_DATA,
    "samples": ItemClass.SAMPLES,
    "design-submittal": ItemClass.DESIGN_DATA,
    "certificate": ItemClass.CERTIFICATES,
    "qualifications": ItemClass.QUALIFICATIONS,
    "manual": ItemClass.MANUALS,
    "as-built": ItemClass.CLOSEOUT,
    "warranty": ItemClass.WARRANTY,
    **dict.fromkeys(
        (
            *("baseline-schedule", "schedule-of-values", "submittal-schedule", "safety-plan"),
            *("quality-plan", "environmental-plan", "other-plan", "method-statement"),
            *("insurance-or-bond", "permit"),
        ),
        ItemClass.PRECONSTRUCTION,
    ),
}
# These have logs of their own, or are a further issue of an item.
_NO_ITEMS = frozenset({"request", "change-proposal", "lien-waiver", "plan-update"})


@dataclass(frozen=True, slots=True)
class LogLine:
    number: str  # such as "03 30 00-4"
    item: SubmittalItem
    row: Deliverable | None  # None for what is not priced

    @property
    def is_for_action(self) -> bool:
        approval = self.item.needs_approval
        return self.item.item_class in _FOR_ACTION if approval is None else approval


def submittal_log(analysis: Analysis) -> list[LogLine]:
    """In the order of the documents. An item whose row was rejected goes with it."""
    rows = {it.citation.statement: row for row in analysis.deliverables for it in row.findings}
    lines: list[tuple[SubmittalItem, Deliverable | None]] = []
    for item in analysis.submittals:
        row = next((rows[at] for at in _statements(item) if at in rows), None)
        if not item.item_class.is_paperwork:
            lines.append((item, None))
        elif row or not item.has_finding:
            lines.append((_with_terms(item, row) if row else item, row))
    lines += _unlisted(analysis)
    order = {
        it.hash: at
        for at, it in enumerate(sorted(analysis.documents, key=lambda it: it.precedence))
    }
    lines.sort(key=lambda it: (order.get(it[0].citation.hash, len(order)), it[0].citation.index))
    counts: Counter[str] = Counter()
    log = []
    for item, row in lines:
        section = split_section(item.citation.section)[0]
        counts[section] += 1
        log.append(LogLine(f"{section}-{counts[section]}".lstrip("-"), item, row))
    return log


def _statements(item: SubmittalItem) -> Iterator[Place]:
    return ((item.citation.hash, at) for at in range(item.citation.index, item.stop))


def _with_terms(item: SubmittalItem, row: Deliverable) -> SubmittalItem:
    """What a person has typed counts first, then the item's own words, then its other clauses'."""
    said = {"approver": row.terms.recipient, "deadline": row.terms.deadline}
    for name, term in said.items():
        if term and (term.citation is None or not getattr(item, name)):
            item = replace(item, **{name: term.value})  # type: ignore[arg-type]
    return replace(item, title=row.name) if item.title == item.item_class else item


def _unlisted(analysis: Analysis) -> Iterator[tuple[SubmittalItem, Deliverable]]:
    """Each submittal of the register that no list has, once for each section that asks for it."""
    taken = {at for item in analysis.submittals for at in _statements(item)}
    whole = {it.citation.section for it in analysis.submittals if it.is_numbered_class}
    for row in analysis.deliverables:
        if row.kind is not Kind.SUBMITTAL or row.type in _NO_ITEMS or row.applies is False:
            continue
        item_class = _CLASS_OF_TYPE.get(row.type) or class_of(row.name) or ItemClass.OTHER
        done = {it.citation.section for it in row.findings if it.citation.statement in taken}
        # A row that a person typed cites nothing.
        for citation in [it.citation for it in row.findings] or [Citation("", "", 0, None, "", "")]:
            section = citation.section
            is_procedure = (
                "submittal" in section.lower() and item_class is not ItemClass.PRECONSTRUCTION
            )
            if section not in done and (row.confirmed or not (is_procedure or section in whole)):
                done.add(section)
                item = SubmittalItem(
                    citation, citation.index + 1, item_class, row.name, citation.quote
                )
                yield _with_terms(item, row), row
