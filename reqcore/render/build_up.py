"""The small table that leads from the base estimate to the bid figure."""

from typing import NamedTuple

from reqcore.model.bids import Analysis
from reqcore.model.pricing import Assumptions, Estimate, rounded
from reqcore.render import basis
from reqcore.render.answer import Answer, Fact, Section, byline
from reqcore.render.formatting import percent
from reqcore.text import dotted

TITLE = "From base estimate to bid figure"


class RunningTotal(NamedTuple):
    label: str
    added: int | None  # to the line above
    total: int
    meaning: str


def answer(analysis: Analysis) -> Answer:
    estimate = analysis.estimate
    if not estimate.headline_rows:
        return Answer(byline(analysis), "There is no price, so there is no bid figure.")
    advice = "" if is_set(estimate) else "Set them as in: set markup 10% escalation 4%."
    return Answer(
        byline(analysis),
        _headline(estimate),
        (Section(TITLE, tuple(facts(estimate, explained=True))),),
        notes=(advice, basis.indicative(estimate)),
    )


def is_set(estimate: Estimate) -> bool:
    """Whether anyone has said how the bid figure differs from the usual percentile."""
    given = estimate.assumptions
    return bool(given.markup or given.escalation or given.percentile != Assumptions().percentile)


def sentence(estimate: Estimate) -> str:
    return _headline(estimate) if is_set(estimate) and estimate.headline_rows else ""


def _headline(estimate: Estimate) -> str:
    total = f"{estimate.currency} {estimate.bid_figure.total:,}"
    return f"The bid figure is {total}: {_description(estimate)}"


def facts(estimate: Estimate, explained: bool = False) -> list[Fact]:
    return [
        Fact(
            it.label,
            dotted(
                f"{estimate.currency} {it.total:,}", signed(it), it.meaning if explained else ""
            ),
        )
        for it in steps(estimate)
    ]


def steps(estimate: Estimate) -> list[RunningTotal]:
    """Each total is the one above plus what is added, as they are printed."""
    given, figure, cost = estimate.assumptions, estimate.bid_figure, estimate.cost
    chosen = f"P{given.percentile:g}"
    totals = {
        "Base estimate": (rounded(estimate.base_cost), "every row at its likely figures"),
        "Mean": (rounded(cost.mean), "the average of all runs; the splits add up to it"),
        "P50": (rounded(cost.percentile(50)), "as likely to be too low as too high"),
        chosen: (figure.cost, f"enough in {given.percentile:g}% of runs"),
    }
    if given.escalation:
        label = f"Escalation at {percent(given.escalation)} a year"
        totals[label] = figure.cost + figure.escalation, "on each month's cost, from the start"
    if given.markup:
        totals[f"Markup of {percent(given.markup)}"] = figure.total, "on the line above"
    above = [None, *(total for total, _ in totals.values())]
    found = [
        RunningTotal(label, None if before is None else total - before, total, meaning)
        for before, (label, (total, meaning)) in zip(above, totals.items(), strict=False)
    ]
    return [*found, RunningTotal("Bid figure", None, figure.total, _description(estimate))]


def _description(estimate: Estimate) -> str:
    given = estimate.assumptions
    extras = {"escalation": given.escalation, "markup": given.markup}
    included = " and ".join(name for name, share in extras.items() if share)
    return f"P{given.percentile:g} with {included or 'no escalation or markup'}"


def signed(step: RunningTotal) -> str:
    return "" if step.added is None else f"{step.added:+,}".replace("-", "−")
