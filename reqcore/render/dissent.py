"""Both readings of a costly row, where the second reader differs from the local one."""

from reqcore.catalogue.types import type_for
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.opinions import Dissent
from reqcore.render import phrases
from reqcore.render.answer import Fact, Section
from reqcore.render.formatting import money
from reqcore.text import listed

TITLE = "The two readers differ"


def about(analysis: Analysis, type_id: str) -> list[Fact]:
    """Those under one entry of the checklist."""
    return [
        Fact(f"{TITLE} on {name}", text)
        for it in analysis.dissents
        if _entry(analysis, it) == type_id
        for name, text in [_fact(analysis, it)]
    ]


def elsewhere(analysis: Analysis) -> Section:
    """Those about rows that the checklist has no entry for."""
    others = (it for it in analysis.dissents if not _entry(analysis, it))
    return Section(f"{TITLE} on other rows", tuple(_fact(analysis, it) for it in others))


def names(analysis: Analysis) -> list[str]:
    return [_fact(analysis, it).label for it in analysis.dissents]


def _entry(analysis: Analysis, dissent: Dissent) -> str:
    rows = (it for it in (_row(analysis, dissent.row), dissent.local) if it)
    return next((it.type for it in rows if type_for(it).checked), "")


def _row(analysis: Analysis, row_id: str | None) -> Deliverable | None:
    return next((it for it in analysis.deliverables if it.id == row_id), None)


def _fact(analysis: Analysis, dissent: Dissent) -> Fact:
    row, local = _row(analysis, dissent.row), dissent.local
    ours = theirs = "no such row"
    if local:
        place = phrases.Places(analysis).of_row(local, 1)
        ours = f"{_reading(analysis, local, dissent.local_package, dissent.local_cost)} ({place})"
    if row:
        package, priced = _row(analysis, row.package), analysis.priced(row.id)
        cost = priced.cost * analysis.estimate.counts(priced)
        theirs = _reading(analysis, row, package.name if package else "", cost)
    name = f"{row.id} {row.name}" if row else local.name if local else ""
    return Fact(name, f"Local reading: {ours}. {listed(analysis.readers)}: {theirs}.")


def _reading(analysis: Analysis, row: Deliverable, package: str, cost: float) -> str:
    condition = row.terms.condition
    parts = (
        type_for(row).title.lower(),
        phrases.how_often(row),
        phrases.phase(row),
        f"depends on {condition.value}" if condition else "",
        f"produced with {package}" if package else "",
        f"mean {money(cost, analysis.estimate.currency)}" if cost else "outside the price",
    )
    return ", ".join(filter(None, parts))
