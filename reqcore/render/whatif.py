"""What changes to the contract would save."""

from collections.abc import Sequence

from reqcore.model.bids import Analysis, price_of
from reqcore.model.pricing import Action, Change, Concession, Estimate, Proposal, WhatIf, rounded
from reqcore.render import basis, build_up
from reqcore.render.answer import Answer, Card, Fact, byline, facts, lines
from reqcore.render.changes import price_lines
from reqcore.render.formatting import hours, money


def saving(analysis: Analysis, result: WhatIf) -> Answer:
    before, after = (price_of(it, result.currency) for it in (result.before, result.after))
    amount = f"{money(abs(result.saving), result.currency)} and {hours(abs(result.hours_saved))}"
    headline = f"{'Saves' if result.saving >= 0 else 'Adds'} {amount} on average"
    figure = _bid_figure(analysis.estimate, result)
    if result.before == result.after and not result.hours_saved:
        headline, figure = figure or "It changes neither the cost nor the hours", ""
    return Answer(
        byline(analysis),
        headline,
        (lines(result.description, *price_lines(before, after), figure, result.warning),),
        notes=("The bid is unchanged.", basis.indicative(analysis.estimate)),
    )


def _bid_figure(estimate: Estimate, result: WhatIf) -> str:
    """Only where it is more than the usual percentile, or would become so."""
    was, now = estimate.bid_figure.total, result.bid_figure
    is_usual = not build_up.is_set(estimate) and now == rounded(result.after.percentile(80))
    if now in (None, was) or is_usual:
        return ""
    return f"The bid figure goes from {result.currency} {was:,} to {result.currency} {now:,}"


def concessions(analysis: Analysis, proposed: Sequence[Concession]) -> Answer:
    estimate = analysis.estimate
    if not proposed:
        return Answer(byline(analysis), "No concession would save anything.")
    cards = (Card(_typed(it.change), it.proposal, _saves(analysis, it)) for it in proposed)
    return Answer(
        byline(analysis),
        "Worth asking the client for, with the mean saving",
        items=tuple(cards),
        notes=("The client's copy holds only those that you propose.", basis.indicative(estimate)),
    )


def proposals(analysis: Analysis) -> Answer:
    if not analysis.proposals:
        advice = "To make one, price a what-if or pick a concession, and propose it."
        return Answer(byline(analysis), "The client's copy proposes nothing.", notes=(advice,))
    cards = (Card(it.id, f"{it.id} {it.words}", _saves(analysis, it)) for it in analysis.proposals)
    return Answer(
        byline(analysis),
        "Proposed in the client's copy, with the mean savings that it does not show",
        items=tuple(cards),
        notes=("The price is still that of the contract as it stands.",),
    )


def _saves(analysis: Analysis, offer: Concession | Proposal) -> tuple[Fact, ...]:
    amount = basis.cost_and_hours(analysis.estimate, abs(offer.saving), abs(offer.hours_saved))
    return facts({"Saves" if offer.saving >= 0 else "Adds": amount, "Reason": offer.reason})


def _typed(change: Change) -> str:
    """A concession as a what-if."""
    if change.action is Action.MERGE:
        return f"merge {change.row} into {change.into}"
    return f"{change.row} {change.frequency}" if change.frequency else f"drop {change.row}"
