"""The checklist: for each usual report, what was found, how often, and in which words."""

from collections.abc import Sequence

from reqcore.catalogue.types import TYPES
from reqcore.model.bids import Analysis
from reqcore.model.duties import Check, Deliverable
from reqcore.render import basis, dissent, phrases
from reqcore.render.answer import Answer, Card, Fact, Quote, byline
from reqcore.render.formatting import money
from reqcore.render.readiness import standing
from reqcore.text import dotted

NEAREST = 2  # clauses shown for a report that was not found


def checklist(analysis: Analysis, checks: Sequence[Check], in_full: bool = False) -> Answer:
    answered, total = sum(it.answered for it in analysis.checklist), len(analysis.checklist)
    headline = (
        f"The usual reports: {answered} of {total} answered"
        if total
        else "A register that was typed has no checklist."
    )
    cards = tuple(card(analysis, check, in_full) for check in checks)
    others = () if in_full else (dissent.elsewhere(analysis),)
    return Answer(byline(analysis), headline, others, cards, notes=(standing(analysis),))


def card(analysis: Analysis, check: Check, in_full: bool = False) -> Card:
    rows = rows_of(analysis, check)
    state = "found" if rows else "none" if check.answered else "not found"
    if rows and not any(analysis.estimate.counts(analysis.priced(row.id)) for row in rows):
        state = "found, but outside the price"
    title = f"{TYPES[check.type].title}: {state}" + " (answered)" * check.answered
    facts = [Fact(f"{row.id} {row.name}", _terms(analysis, row)) for row in rows]
    if not check.answered:
        facts += dissent.about(analysis, check.type)
    quotes = [Quote(it.citation, number) for number, it in enumerate(check.quotes, 1)]
    if not in_full:
        quotes = quotes[: len(rows) or NEAREST * (not check.answered)]
    if quotes and not rows:
        facts.append(Fact("", "The nearest clauses:"))
    return Card(check.type, title, tuple(facts), tuple(quotes))


def rows_of(analysis: Analysis, check: Check) -> list[Deliverable]:
    by_id = {row.id: row for row in analysis.deliverables}
    return [by_id[row_id] for row_id in check.rows]


def _terms(analysis: Analysis, row: Deliverable) -> str:
    priced, estimate = analysis.priced(row.id), analysis.estimate
    return dotted(
        phrases.how_often(row),
        f"mean {money(priced.cost, estimate.currency)}",
        "" if estimate.counts(priced) else "outside the price",
        basis.remarks(row, priced),
        phrases.frequency_doubt(row, phrases.Places(analysis)),
    )
