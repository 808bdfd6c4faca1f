"""The words for an estimate: what it assumes, and where its figures came from."""

from collections import defaultdict

from reqcore.model.bids import Analysis
from reqcore.model.duties import Cited, Deliverable
from reqcore.model.pricing import DEFAULT_CURRENCY, Estimate, Origin, PricedRow, Provenance, rounded
from reqcore.render import phrases
from reqcore.render.answer import Fact
from reqcore.render.formatting import day, hourly, hours, money, number, percent, whole
from reqcore.render.phrases import Places
from reqcore.text import listed, plural, quoted

PERCENTILES = (50, 80, 90)
RANGE_PERCENTILES = (10, *PERCENTILES)
DOUBTFUL = 0.8
SOURCES = {
    Provenance.USER: "your figure",
    Provenance.HISTORY: "your history",
    Provenance.NORM: "your norm",
    Provenance.CONTRACT: "contract",
    Provenance.LIBRARY: "published",
    Provenance.PLACEHOLDER: "placeholder",
}
MEANINGS = {
    Provenance.USER: "Entered by the bid team.",
    Provenance.HISTORY: "Fitted to the times that the team has recorded.",
    Provenance.NORM: "The firm's own figure for its type.",
    Provenance.LIBRARY: "From the catalogue, which names a published source for it.",
    Provenance.PLACEHOLDER: "The catalogue's wide stand-in. Replace it with your own.",
}


def priced_rows(analysis: Analysis) -> list[tuple[Deliverable, PricedRow]]:
    return list(zip(analysis.deliverables, analysis.estimate.rows, strict=True))


def cost_and_hours(estimate: Estimate, cost: float, effort: float) -> str:
    return f"{money(cost, estimate.currency)} ({hours(effort)})"


def contingency(estimate: Estimate) -> int:
    """Rounded so that the base estimate and this add up, as printed, to P80."""
    return rounded(estimate.base_cost + estimate.contingency) - rounded(estimate.base_cost)


def indicative(estimate: Estimate) -> str:
    """The warning that every output carries until a person has confirmed the basics."""
    if not estimate.indicative:
        return ""
    return (
        f"Indicative: about {hours(estimate.hours_per_month)} a month."
        f" Confirm the {listed(estimate.unconfirmed)} before you bid on this price."
    )


def placeholders(estimate: Estimate) -> str:
    return f"{percent(estimate.placeholder_share)} of the price rests on placeholder effort figures"


def months(estimate: Estimate) -> str:
    span = estimate.duration.months
    if span.minimum == span.maximum:
        return plural(span.likely, "month")
    return f"{number(span.minimum)} to {plural(span.maximum, 'month')}"


def source_shares(estimate: Estimate) -> dict[Provenance, float]:
    """How much of the price rests on each source of minutes."""
    costs: dict[Provenance, float] = defaultdict(float)
    for row in estimate.headline_rows:
        costs[row.source] += row.cost
    total = sum(costs.values()) or 1
    return {source: costs[source] / total for source in MEANINGS if source in costs}


def doubt(priced: PricedRow) -> str:
    """Empty unless the row is doubtful enough for a summary to say so."""
    return _chance(priced) if priced.chance < DOUBTFUL else ""


def remarks(row: Deliverable, priced: PricedRow) -> str:
    """Whatever sets a row's price apart from its count times its minutes."""
    condition = row.terms.condition
    notes = {
        "switched out": row.applies is False,
        f"depends on {condition and condition.value}": condition,
        "switched in": condition and row.applies,
        f"produced with {row.package}": row.package,
        phrases.phase(row): row.terms.phase,
        f"runs for {percent(priced.share)} of the job": priced.share < 1,
        _chance(priced): priced.chance < 0.995,
        "confirmed": row.confirmed,
    }
    return "; ".join(note for note, holds in notes.items() if holds)


def duration_and_rates(analysis: Analysis) -> list[Fact]:
    return [Fact("Duration", _duration(analysis)), Fact("Rates", _rates(analysis.estimate))]


def assumptions(analysis: Analysis) -> list[Fact]:
    estimate = analysis.estimate
    given, currency = estimate.assumptions, estimate.currency
    value = given.contract_value
    facts = [
        *duration_and_rates(analysis),
        Fact("Calendar", _calendar(estimate)),
        Fact("In site overheads", listed(given.overhead)),
        Fact("Left to subcontractors", listed(given.subcontracted)),
        Fact("Contract value", f"{given.currency or currency} {whole(value)}" if value else ""),
        Fact("Crew", number(given.crew) if given.crew else ""),
        Fact("Second reader", listed(analysis.readers)),
        Fact("Model", "independent draws (Jafari et al. 2021)" if given.independent else ""),
    ]
    return [fact for fact in facts if fact.text]


def _chance(priced: PricedRow) -> str:
    return f"{percent(priced.chance)} likely to be a duty"


def stated_months(analysis: Analysis, stated: Cited[float]) -> str:
    """A duration in the contract's own words, with their place."""
    where = f" ({Places(analysis).one(stated.citation)})" if stated.citation else ""
    return quoted(stated.words) + where


def _duration(analysis: Analysis) -> str:
    duration = analysis.estimate.duration
    read = analysis.assumptions.stated_months
    stated = stated_months(analysis, read) if read else ""
    origin = {
        Origin.USER: f"as given; the contract says {stated}" if stated else "as given",
        Origin.CONTRACT: f"from the contract: {stated}" if stated else "from the contract",
        Origin.DEFAULT: "a default",
    }[duration.origin]
    days = plural(round(duration.working_days), "working day")
    if duration.months.minimum != duration.months.maximum:
        days = f"most likely {number(duration.months.likely)}, or {days}"
    return f"{months(analysis.estimate)} ({days}), {origin}"


def _calendar(estimate: Estimate) -> str:
    given = estimate.assumptions
    parts = [
        f"{plural(given.days_per_week, 'day')} a week",
        f"{plural(given.hours_per_day, 'hour')} a day",
        plural(given.shifts, "shift"),
        f"{plural(given.holidays, 'holiday')} a year" if given.holidays else "no holidays",
    ]
    if given.start:
        parts.append(f"from {day(given.start)}")
    return ", ".join(parts)


def _rates(estimate: Estimate) -> str:
    given, currency = estimate.assumptions, estimate.currency
    general = f"{hourly(estimate.rate, currency)} for {'other' if given.rates else 'all'} roles"
    is_default = given.rate is None and currency == DEFAULT_CURRENCY
    if given.rate is None:
        general += ", a default" if is_default else ", the mean of those given"
    if given.rates and given.currency not in (None, currency):
        waiting = f"your rates in {given.currency} wait for a general one"
        return f"{hourly(estimate.rate, currency)} for all roles, a default; {waiting}"
    own = [f"{rate.role} {hourly(rate.hourly, currency)}" for rate in given.rates]
    return "; ".join([general, *own])
