"""The answers to what a manager asks about a price: why, on what, without what, and whether."""

from collections.abc import Sequence

from reqcore.catalogue.types import TYPES
from reqcore.model.bids import Analysis
from reqcore.model.duties import Check, Deliverable
from reqcore.render import basis, checklist, phrases, readiness, rows, summary
from reqcore.render.answer import Answer, Fact, Section, byline
from reqcore.render.formatting import hours, money, percent, rough
from reqcore.text import dotted, listed

DRIVERS = 3
ROWS_SHOWN = 3


def why(analysis: Analysis) -> Answer:
    estimate = analysis.estimate
    costliest = estimate.headline_rows[: summary.COSTLIEST]
    total = sum(row.cost for row in estimate.headline_rows)
    if not total:
        return summary.brief(analysis)
    made_of = (
        Fact(
            f"{row.id} {row.name}",
            dotted(
                f"{percent(row.cost / total)}, {money(row.cost, estimate.currency)}",
                f"{rough(row.count.likely)} times {hours(row.minutes.likely / 60)}",
                f"effort: {basis.SOURCES[row.source]}",
            ),
        )
        for row in costliest
    )
    swings = (
        Fact(it.name, f"{money(it.low, estimate.currency)} to {money(it.high, estimate.currency)}")
        for it in estimate.drivers[:DRIVERS]
    )
    share = percent(sum(row.cost for row in costliest) / total)
    return Answer(
        byline(analysis),
        f"It is {hours(estimate.hours_per_month)} a month, and these rows are {share} of it",
        (
            Section("", tuple(made_of)),
            Section("Priced at", tuple(basis.duration_and_rates(analysis))),
            Section("The widest doubts, and the mean cost at each end", tuple(swings)),
        ),
        notes=(readiness.rests_on(analysis),),
    )


def assumed(analysis: Analysis) -> Answer:
    facts = Section("", tuple(basis.assumptions(analysis)))
    notes = (readiness.standing(analysis),)
    return Answer(byline(analysis), "What the price assumes", (facts,), notes=notes)


def missing(analysis: Analysis) -> Answer:
    wanted = (summary.OUTSIDE, summary.FOUND, summary.TO_CHECK)
    sections = tuple(it for it in summary.summarise(analysis).sections if it.title in wanted)
    return Answer(byline(analysis), "What the price leaves out, and what was read", sections)


def required(analysis: Analysis, found: Sequence[Deliverable]) -> Answer:
    """The rows that a report was asked about by name."""

    def due(row: Deliverable) -> str:
        condition = row.terms.condition if row.applies is None else None
        only = f", only on {condition.value}" if condition else ""
        return f"{row.id} {row.name} ({phrases.how_often(row)}{only})"

    cards = tuple(rows.card(analysis, row, 1) for row in found[:ROWS_SHOWN])
    headline = f"It requires {listed([due(row) for row in found], ROWS_SHOWN)}."
    return Answer(byline(analysis), headline, items=cards)


def not_required(analysis: Analysis, check: Check) -> Answer:
    noun = TYPES[check.type].title.lower()
    sure = "The checklist confirms it." if check.answered else "Nobody has confirmed that yet."
    card = checklist.card(analysis, check)
    headline = f"I found no {noun}. {sure}{summary.shortfall(analysis)}"
    return Answer(byline(analysis), headline, items=(card,) if card.quotes else ())
