"""The register as a list, and one row in full."""

from collections.abc import Sequence

from reqcore.inputs.row_filters import ORDERS, STATES, Selection
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import PricedRow
from reqcore.register.fields import FIELDS
from reqcore.render import basis, phrases
from reqcore.render.answer import Answer, Card, Fact, Line, Quote, byline, facts
from reqcore.render.formatting import number, time_taken
from reqcore.text import listed, plural, quoted

OUTSIDE = "outside the price"
# The fields that a card gives in its title, or as they were priced. It lists every other.
_WORDED = {"name", "kind", "frequency", "count", "minutes", "roles"}
_WORDED |= {"applies", "chance", "condition", "package", "phase", "share"}  # in the remarks


def register(analysis: Analysis, selection: Selection | None = None) -> Answer:
    selection = selection or Selection()
    rows = selection.rows(analysis)
    lines = tuple(
        Line(row.id, row.name, (phrases.how_often(row), *_cost(analysis, priced)))
        for row, priced in rows
    )
    return Answer(byline(analysis), _title(analysis, selection, rows), items=lines)


def _title(
    analysis: Analysis, selection: Selection, rows: Sequence[tuple[Deliverable, PricedRow]]
) -> str:
    order, filters = ORDERS[selection.order][0], listed(list(map(quoted, selection.filters)))
    if not filters:
        return f"The register, {order}" if rows else "The register is empty"
    if not rows:
        return f"No row fits {filters}. Try a kind, a type, a frequency, {', '.join(STATES)}."
    cost, effort = (sum(getattr(priced, it) for _, priced in rows) for it in ("cost", "hours"))
    total = basis.cost_and_hours(analysis.estimate, cost, effort)
    share = f"{len(rows):,} of {plural(len(analysis.deliverables), 'row')}"
    return f"{share} for {filters}, with a mean of {total} in all, {order}"


def in_full(analysis: Analysis, rows: Sequence[Deliverable], quotes: int | None = None) -> Answer:
    return Answer(byline(analysis), "", items=tuple(card(analysis, it, quotes) for it in rows))


def card(analysis: Analysis, row: Deliverable, quotes: int | None, *first: Fact) -> Card:
    """Beyond so many `quotes`, only their places are given."""
    priced = analysis.priced(row.id)
    roles = listed([role.name for role in priced.roles])
    count = round(priced.count.likely, 0 if priced.count.likely > 3 else 1)
    ordered = _decisive_first(row)
    shown = ordered[:quotes]
    about = {
        "Cost": ", ".join(filter(None, _cost(analysis, priced))),
        "Due": f"{phrases.how_often(row)}, about {number(count)} in the job",
        **{field.title: field.text(row) for field in FIELDS.values() if field.name not in _WORDED},
        "Time each": f"{time_taken(priced.minutes)} ({basis.SOURCES[priced.source]}), {roles}",
        "Basis": "" if first else priced.basis,
        "Remarks": basis.remarks(row, priced),
        "Also at": phrases.Places(analysis).some((it.citation for it in ordered[len(shown) :]), 6),
    }
    return Card(row.id, f"{row.id} {row.name} ({row.kind})", (*first, *facts(about)), shown)


def _cost(analysis: Analysis, priced: PricedRow) -> tuple[str, str]:
    estimate = analysis.estimate
    mean = f"mean {basis.cost_and_hours(estimate, priced.cost, priced.hours)}"
    return mean, "" if estimate.counts(priced) else OUTSIDE


def _decisive_first(row: Deliverable) -> tuple[Quote, ...]:
    """The price turns on the frequency, so the clauses that give one come first."""
    decisive = [frequency.citation for frequency in (row.frequency, *row.conflicts)]
    quotes = [Quote(finding.citation, number) for number, finding in enumerate(row.findings, 1)]
    quotes.sort(key=lambda it: (it.citation != decisive[0], it.citation not in decisive))
    return tuple(quotes)
