"""What changes to the contract would save."""

from collections.abc import Sequence

from reqcore.model.bids import Analysis, price_of
from reqcore.model.pricing import Concession, WhatIf
from reqcore.render import basis
from reqcore.render.answer import Answer, Fact, Section, byline, lines
from reqcore.render.changes import price_lines
from reqcore.render.formats import hours, money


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
    savings = tuple(
        Fact(
            basis.cost_and_hours(estimate, it.saving, it.hours_saved), f"{it.proposal} {it.reason}"
        )
        for it in proposed
    )
    return Answer(
        byline(analysis),
        "Worth asking the client for, with the mean saving",
        (Section("", savings),),
        notes=(basis.indicative(estimate),),
    )
