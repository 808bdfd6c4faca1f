"""What a bid still needs before its price can be signed, and what that price rests on."""

from enum import StrEnum

from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import PricedRow
from reqcore.render import basis
from reqcore.render.answer import Answer, Fact, Section, byline
from reqcore.render.formatting import money, percent
from reqcore.text import listed, plural

ENOUGH = 0.8  # of the cost, confirmed by a person
MATERIAL = 0.01  # of the mean price; a smaller row holds nothing up


class Need(StrEnum):
    """In the order in which an estimator supplies them."""

    CHECKLIST = "checklist"
    DURATION = "duration"
    RATES = "rates"
    CURRENCY = "currency"
    SIZE = "size"
    ADDENDA = "addenda"
    OUTSIDE = "outside"
    REVIEW = "review"


_WORDS = {
    Need.CHECKLIST: "the checklist",
    Need.DURATION: "the duration",
    Need.RATES: "the rates",
    Need.CURRENCY: "the currency",
    Need.SIZE: "the contract value or crew",
    Need.ADDENDA: "an answer to each addendum's instructions",
    Need.OUTSIDE: "a look at recurring rows outside the price",
    Need.REVIEW: f"a review of {ENOUGH:.0%} of the cost",
}


def needs(analysis: Analysis) -> list[Need]:
    given = analysis.assumptions
    lacking = {
        Need.CHECKLIST: not all(check.answered for check in analysis.checklist),
        **{Need(name): True for name in analysis.estimate.unconfirmed},
        # Library minutes grow with the job. A typed register brings its own.
        Need.SIZE: bool(analysis.documents) and not (given.contract_value or given.crew),
        Need.ADDENDA: any(it.accepted is None for it in analysis.amendments),
        Need.OUTSIDE: any(is_left_out(analysis, *pair) for pair in basis.priced_rows(analysis)),
        Need.REVIEW: bool(analysis.estimate.headline_rows) and analysis.reviewed < ENOUGH,
    }
    return [need for need in Need if lacking.get(need)]


def is_left_out(analysis: Analysis, row: Deliverable, priced: PricedRow) -> bool:
    """Whether a row recurs, would matter, and is outside the price on nobody's word."""
    estimate = analysis.estimate
    is_unjudged = not (estimate.counts(priced) or row.confirmed)
    matters = priced.cost >= MATERIAL * estimate.cost.mean
    return is_unjudged and matters and bool(row.frequency.value.per_year)


def standing(analysis: Analysis) -> str:
    if analysis.award:
        return f"Awarded. The budget stays that of revision {analysis.award.budget.revision}."
    if lacking := needs(analysis):
        verdict = "Indicative, and not" if analysis.estimate.indicative else "Not"
        return f"{verdict} ready to bid: it needs {listed([_WORDS[need] for need in lacking])}."
    return "Ready to bid."


def rests_on(analysis: Analysis) -> str:
    """How much is reviewed, how much is placeholder, and what is outside the price."""
    estimate = analysis.estimate
    outside = [row for row in estimate.rows if not estimate.counts(row)]
    worth = money(sum(row.cost for row in outside), estimate.currency)
    left_out = f"{plural(len(outside), 'row')} worth {worth}" if outside else "nothing"
    return (
        f"{percent(analysis.reviewed)} of the price is reviewed, and"
        f" {percent(estimate.placeholder_share)} rests on placeholders. Outside it: {left_out}."
    )


def readiness(analysis: Analysis) -> Answer:
    answered = sum(check.answered for check in analysis.checklist)
    facts = [
        Fact("", rests_on(analysis)),
        *basis.duration_and_rates(analysis),
    ]
    if analysis.checklist:
        facts.insert(0, Fact("Checklist", f"{answered} of {len(analysis.checklist)} answered"))
    return Answer(byline(analysis), standing(analysis), (Section("", tuple(facts)),))
