"""What to review first."""

import math
from collections.abc import Iterator

from reqcore.catalogue.types import type_for
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import PricedRow, Provenance
from reqcore.model.review import Concern, Doubt, Review
from reqcore.register.anchors import SAME_NAME
from reqcore.register.lookup import label
from reqcore.register.names import NameIndex, likeness
from reqcore.render.formatting import percent
from reqcore.render.phrases import how_often, is_assumed
from reqcore.render.readiness import MATERIAL, is_left_out
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk
from reqcore.usecases.statement_refs import statement_ref

# A row outside the price moves it only if a person finds its kind or its condition wrong.
_CHANCE_OF_JOINING = 0.1
_SURE = 0.9
_COMPARED = 200  # the costliest rows, among which duplicates are sought
_SKETCH_RUNS = 1000  # only each row's mean and spread are wanted, and those are exact


def queue(desk: Desk, bid: str) -> Review:
    return review_of(show(desk, bid))


def review_of(analysis: Analysis) -> Review:
    """The unconfirmed rows and the possible findings: by their concern, then by their swing."""
    twins = _twins(analysis)
    doubts = [
        _row_doubt(analysis, row, priced, twins.get(row.id))
        for row, priced in zip(analysis.deliverables, analysis.estimate.rows, strict=True)
        if not row.confirmed
    ]
    doubts += _possible_doubts(analysis)
    return Review(analysis, tuple(sorted(doubts, key=lambda it: (it.concern, -it.swing))))


def _concern(analysis: Analysis, row: Deliverable, priced: PricedRow, has_twin: bool) -> Concern:
    estimate = analysis.estimate
    if is_left_out(analysis, row, priced):
        return Concern.OUTSIDE
    if priced.cost < MATERIAL * estimate.cost.mean or not estimate.counts(priced):
        return Concern.OTHER
    if has_twin:
        return Concern.DUPLICATE
    return Concern.OTHER if type_for(row).checked else Concern.UNUSUAL


def _twins(analysis: Analysis) -> dict[str, Deliverable]:
    """For each row that may be a duplicate, the confirmed or costlier row that it would join."""
    by_id = {row.id: row for row in analysis.deliverables}
    rows = [by_id[priced.id] for priced in analysis.estimate.headline_rows[:_COMPARED]]
    rows.sort(key=lambda row: not row.confirmed)
    twins: dict[str, Deliverable] = {}
    for at, row in enumerate(rows):
        firsts = (it for it in rows[:at] if it.id not in twins)
        if twin := next((it for it in firsts if _may_be_one(row, it)), None):
            twins[row.id] = twin
    return twins


def _may_be_one(row: Deliverable, other: Deliverable) -> bool:
    if row.type != other.type or other.id == row.package or row.id == other.package:
        return False
    allowed = type_for(row).rows
    as_often = row.frequency.value == other.frequency.value or any(map(is_assumed, (row, other)))
    if allowed == "many":
        return as_often and likeness(row.name, other.name) >= SAME_NAME
    return allowed == "one" or as_often


def _row_doubt(
    analysis: Analysis, row: Deliverable, priced: PricedRow, twin: Deliverable | None
) -> Doubt:
    swing = _swing(analysis, priced, _frequency_doubt(row))
    cited = [it.citation for it in row.findings]
    citation = (
        row.frequency.citation if row.frequency.citation in cited else next(iter(cited), None)
    )
    reasons = tuple(_reasons(analysis, row, priced))
    concern = _concern(analysis, row, priced, bool(twin))
    if twin:  # an even chance that its whole cost goes
        swing = max(swing, priced.cost / 2)
        reasons = (f"it may be the same as {label(twin)} ({how_often(twin)})", *reasons)
    return Doubt(row.id, row.name, citation, swing, priced.cost, reasons, row, concern, twin)


def _possible_doubts(analysis: Analysis) -> Iterator[Doubt]:
    from reqcore.price.estimate import price

    findings = {statement_ref(it.citation): it for it in reversed(analysis.possible)}
    rows = [
        Deliverable(
            ref, it.name, it.kind, it.frequency, (), it.confidence, terms=it.terms, type=it.type
        )
        for ref, it in reversed(findings.items())
    ]
    if not rows:
        return
    names = NameIndex([it.name for it in analysis.deliverables])
    for row, priced in zip(rows, price(rows, analysis.assumptions, _SKETCH_RUNS).rows, strict=True):
        swing = _swing(analysis, priced, 0)
        reasons = [f"not in the register: {percent(row.confidence)} likely to be a duty"]
        concern = _concern(analysis, row, priced, has_twin=False)
        alike = (analysis.deliverables[at] for at in names.like(row.name, SAME_NAME))
        if twin := next((it for it in alike if _per_year(row) <= _per_year(it)), None):
            concern = Concern.OTHER
            swing *= _CHANCE_OF_JOINING
            reasons.append(f"it may only restate {twin.id}")
        cost = priced.cost / priced.chance if priced.chance else 0.0
        yield Doubt(
            row.id,
            row.name,
            findings[row.id].citation,
            swing,
            cost,
            (*reasons,),
            None,
            max(concern, Concern.UNUSUAL),
        )


def _per_year(row: Deliverable) -> float:
    return row.frequency.value.per_year or 0


def _swing(analysis: Analysis, priced: PricedRow, frequency_doubt: float) -> float:
    if analysis.estimate.counts(priced):
        return math.hypot(priced.doubt, frequency_doubt * priced.cost)
    return _CHANCE_OF_JOINING * priced.cost


def _frequency_doubt(row: Deliverable) -> float:
    """The standard deviation, over the cost, of an even choice between the two frequencies."""
    priced = row.frequency.value.per_year
    others = [it.value.per_year for it in row.conflicts if it.value.per_year]
    if priced and others:
        return max(abs(1 - other / priced) for other in others) / 2
    return 3 / 8 if row.ambiguous else 0  # "bi-monthly" has readings four times apart


def _reasons(analysis: Analysis, row: Deliverable, priced: PricedRow) -> Iterator[str]:
    if not priced.applies:
        condition = row.terms.condition
        yield "outside the price" + (f": due only on {condition.value}" if condition else "")
    elif row.kind not in analysis.assumptions.headline:
        yield f"outside the price: a {row.kind}"
    if row.confidence < _SURE:
        yield f"{percent(row.confidence)} likely to be a duty"
    if row.conflicts:
        yield f"another clause says {row.conflicts[0].value}"
    if row.rivals:
        yield f"it may be {row.rivals[0].frequency} ({percent(row.rivals[0].chance)} likely)"
    if row.ambiguous:
        yield "its frequency has two readings"
    if not row.frequency.words:
        yield "no frequency is stated"
    if priced.count_source is Provenance.PLACEHOLDER:
        yield "its count is a placeholder"
    if priced.source is Provenance.PLACEHOLDER:
        yield "its minutes are a placeholder"
