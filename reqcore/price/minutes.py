"""The minutes of one submission: a person's figure, else the team's history, else the library."""

from dataclasses import dataclass

from reqcore.model.duties import Deliverable
from reqcore.model.effort import Range
from reqcore.model.frequency import Frequency
from reqcore.model.pricing import Assumptions, Provenance
from reqcore.price.history import Histories, predict
from reqcore.price.library import Entry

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


def minutes_of(
    row: Deliverable,
    entry: Entry,
    *,
    period: Frequency | None,
    part_of: str | None,
    size: float,
    histories: Histories,
    assumptions: Assumptions,
) -> Minutes:
    if row.effort.minutes:
        return Minutes(row.effort.minutes, Provenance.USER, "Your figure.")
    factors = {
        f"being {period}": _period_factor(entry, period),
        "the size of the job": size if entry.grows else 1,
        "its required contents": min(1 + PER_CONTENT * len(row.terms.contents), MOST_FOR_CONTENTS),
    }
    minutes = entry.minutes
    for factor in factors.values():
        minutes = minutes.scaled(factor)
    if history := histories.named(row) or histories.of_type(row, entry):
        minutes, weight = predict(history, minutes, assumptions)
        source, factors = Provenance.HISTORY, {}
        basis = f'{history.samples} recorded times of "{history.name}", weighted {weight:.0%}'
        basis += " against the library."
    else:
        source = Provenance.LIBRARY if entry.source else Provenance.PLACEHOLDER
        basis = f"{entry.name}: {entry.source or 'a placeholder'}. {entry.note}".strip()
    # Times recorded under a part's own name are already an increment.
    if part_of and not histories.named(row):
        factors[f"being produced with {part_of}"] = INCREMENT
        minutes = minutes.scaled(INCREMENT)
    scaling = [f"× {factor:.2f} for {why}" for why, factor in factors.items() if factor != 1]
    return Minutes(minutes, source, f"{basis} Scaled {', '.join(scaling)}." if scaling else basis)


def _period_factor(entry: Entry, period: Frequency | None) -> float:
    if not (period and period.per_year):
        return 1
    if entry.usual and entry.usual.per_year:
        usual = entry.usual.per_year
    else:
        # A recovery plan that is due daily cannot be the day's work that one a year is.
        counts = entry.yearly or entry.count
        usual = min(max(counts.maximum if counts else 0, OCCASIONAL), period.per_year)
    return float(min((usual / period.per_year) ** PERIOD_EXPONENT, MOST_FOR_PERIOD))
