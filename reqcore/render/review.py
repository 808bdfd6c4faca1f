"""What people are asked to judge: doubts, an addendum's instructions, statements, their list."""

from collections.abc import Sequence

from reqcore.model.bids import Analysis
from reqcore.model.review import Doubt, Hit, Review
from reqcore.render import rows
from reqcore.render.answer import Answer, Card, Fact, Quote, byline, facts, lines
from reqcore.render.formatting import money, percent
from reqcore.render.readiness import standing
from reqcore.text import capitalised


def doubts(review: Review, start: int, count: int, quotes: int) -> Answer:
    """So many doubts of the queue, from the one at `start`."""
    analysis, shown = review.analysis, review.doubts[start : start + count]
    lost = (f"{it.summary} ({it.author})" for it in analysis.unmatched)
    span = f"Doubt {start + 1:,}" if count == 1 else f"The first {len(shown):,} doubts"
    left = f"{span} of {len(review.doubts):,}:" if shown else "Nothing is left in doubt."
    return Answer(
        byline(analysis),
        f"{percent(analysis.reviewed)} of the cost is reviewed. {left}",
        (lines("No longer matches a duty", *lost),),
        tuple(_doubt(analysis, doubt, quotes) for doubt in shown),
        (standing(analysis),),
    )


def instructions(analysis: Analysis) -> tuple[Card, ...]:
    """Those of addenda that nobody has confirmed or rejected."""
    waiting = (it for it in analysis.amendments if it.accepted is None)
    return tuple(Card(it.id, str(it), quotes=(Quote(it.citation),)) for it in waiting)


def hits(analysis: Analysis, words: str, found: Sequence[Hit]) -> Answer:
    title = f"Statements with “{words}”" if found else f"No statement has “{words}”"
    return Answer(byline(analysis), title, items=tuple(map(_statement, found)))


def questions(analysis: Analysis, asked: Sequence[Hit]) -> Answer:
    title = "Is each a duty to report, submit or notify?" if asked else "Nothing is left to ask."
    return Answer(byline(analysis), title, items=tuple(map(_statement, asked)))


def _doubt(analysis: Analysis, doubt: Doubt, quotes: int) -> Card:
    currency = analysis.estimate.currency
    swing = f"it can move the price by {money(doubt.swing, currency)}"
    why = Fact("In doubt", capitalised("; ".join((*doubt.reasons, swing))))
    if doubt.row:
        return rows.card(analysis, doubt.row, quotes, why)
    cost = Fact("Cost", f"it would add {money(doubt.cost, currency)}")
    cited = (Quote(doubt.citation),) if doubt.citation else ()
    return Card(doubt.ref, doubt.name, (why, cost), cited)


def _statement(hit: Hit) -> Card:
    title = f"In row {hit.row}" if hit.row else "Not in the register"
    return Card(hit.ref, title, facts({"Under": hit.stem}), (Quote(hit.citation),))
