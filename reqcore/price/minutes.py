"""The minutes of one submission: a person's figure, else history, a norm or the catalogue."""

from dataclasses import dataclass
from math import prod

from reqcore.catalogue.types import Type
from reqcore.extract.terms import is_trade_section
from reqcore.model.duties import Deliverable
from reqcore.model.effort import Range
from reqcore.model.frequency import Frequency
from reqcore.model.pricing import Assumptions, Norm, Provenance
from reqcore.price.actuals import history_for, predict
from reqcore.price.calendar import days_per_month, per_month
from reqcore.price.counts import Count

# Placeholders.
INCREMENT = 0.25  # of its own minutes, that a report takes when it is produced with another
PER_CONTENT = 0.04  # more, for each thing that the contract says a report must contain
MOST_FOR_CONTENTS = 1.6
PERIOD_EXPONENT = 0.6  # a report that covers twice the time takes half as long again
MOST_FOR_PERIOD = 1.6
OCCASIONAL = 4  # times a year, up to which any type keeps its full minutes


@dataclass(frozen=True, slots=True)
class Minutes:
    range: Range
    source: Provenance
    basis: str
    is_increment: bool = False


def minutes_of(
    row: Deliverable,
    entry: Type,
    *,
    norm: Norm,
    count: Count,
    parent: Deliverable | None,
    size: float,
    assumptions: Assumptions,
) -> Minutes:
    """`parent` is the row of which it is priced as a part."""
    if row.effort.minutes:
        return Minutes(row.effort.minutes, Provenance.USER, "Your figure.")
    figure = _standard(row, entry, norm)
    own_period = norm.period if norm.minutes else None
    being = f"being {count.period}"
    factors = {being: _period_factor(entry, own_period, count, assumptions)}
    if not norm.minutes:
        contents = min(1 + PER_CONTENT * len(row.terms.contents), MOST_FOR_CONTENTS)
        factors["the size of the job"] = size if entry.grows else 1
        factors["its required contents"] = contents
    if history := history_for(entry, count.period, assumptions):
        stretch = history.period and _period_factor(entry, history.period, count, assumptions)
        prior = figure.range.scaled(prod(factors.values()) / (stretch or 1))
        minutes, weight = predict(history, prior, assumptions)
        against = "your norm" if norm.minutes else "the catalogue"
        basis = f"{entry.title}: {history.samples:,} recorded, weighted {weight:.0%}"
        figure = Minutes(minutes, Provenance.HISTORY, f"{basis} against {against}.")
        factors = {being: stretch or 1}
        if parent and parent.type != row.type:  # the times of a part are already an increment
            parent = None
    if parent:
        factors[f"being produced with {parent.id}"] = INCREMENT
    scaling = [f"× {it:.2f} for {why}" for why, it in factors.items() if round(it, 2) != 1]
    basis = f"{figure.basis} Scaled {', '.join(scaling)}." if scaling else figure.basis
    return Minutes(figure.range.scaled(prod(factors.values())), figure.source, basis, bool(parent))


def _standard(row: Deliverable, entry: Type, norm: Norm) -> Minutes:
    if norm.minutes:
        return Minutes(norm.minutes, Provenance.NORM, f"{entry.title}: your norm.")
    if entry.trade and is_trade_section(row.group):
        basis = f"{entry.title}, for one trade: a placeholder."
        return Minutes(entry.trade, Provenance.PLACEHOLDER, basis)
    source = Provenance.LIBRARY if entry.source else Provenance.PLACEHOLDER
    basis = f"{entry.title}: {entry.source or 'a placeholder'}. {entry.note}".strip()
    return Minutes(entry.minutes, source, basis)


def _period_factor(
    entry: Type, measured_at: Frequency | None, count: Count, assumptions: Assumptions
) -> float:
    """Minutes fall more slowly than the count rises, so that more often never costs less."""
    if not (count.period and count.months):
        return 1

    def monthly(period: Frequency) -> float:
        """Each of a day's several reports is whole, and any report is due once at least."""
        rate = min(per_month(period, assumptions) or 0, days_per_month(assumptions))
        return max(rate, 1 / count.months)

    rate = monthly(count.period)
    if period := measured_at or entry.usual:
        usual = monthly(period)
    else:
        # A recovery plan that is due daily cannot be the day's work that one a year is.
        counts = entry.yearly or entry.count
        most = max(counts.maximum if counts else 0, OCCASIONAL) / 12
        usual = min(max(most, 1 / count.months), rate)
    return float(min((usual / rate) ** PERIOD_EXPONENT, MOST_FOR_PERIOD))
