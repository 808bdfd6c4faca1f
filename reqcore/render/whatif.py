"""What changes to the contract would save."""

from collections.abc import Sequence

from reqcore.model.bids import Analysis, price_of
from reqcore.model.pricing import Action, Change, Concession, Proposal, WhatIf
from reqcore.render import basis
from reqcore.render.answer import Answer, Card, Fact, byline, facts, lines
from reqcore.render.changes import price_lines
from reqcore.render.formatting import hours, money


def saving(analysis: Analysis, result: WhatIf) -> Answer:
    before, after = (price_of(it, result.currency) for it in (result.before, result.after))
    amount = f"{money(abs(result.saving), result.currency)} and {hours(abs(result.hours_saved))}"
    return Answer(
        byline(analysis),
        f"{'Saves' if result.saving >= 0 else 'Adds'} {amount} on average",
        (lines(result.description, *price_lines(before, after), result.warning),),
        notes=("The bid is unchanged.", basis.indicative(analysis.estimate)),
    )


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
