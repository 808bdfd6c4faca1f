"""How many times a deliverable is due, and when in the job."""

from dataclasses import dataclass, replace

from reqcore.catalogue.types import Type
from reqcore.model.duties import Deliverable, Phase
from reqcore.model.effort import Range
from reqcore.model.frequency import Frequency, Unit
from reqcore.model.pricing import Assumptions, Provenance
from reqcore.price.calendar import PHASES, WARRANTY_MONTHS, WHOLE_JOB, Window, per_month

# Placeholders.
ASSUMED_PERIOD = Range(0.5, 1, 1.5)  # times the count, where the contract states no period
EVENTS_A_YEAR = Range(0, 2, 5)  # where the catalogue has no count for an event


@dataclass(frozen=True, slots=True)
class Count:
    range: Range  # in the likely duration
    source: Provenance
    window: Window | None  # None for the warranty period
    timed: bool  # whether it grows with the duration
    period: Frequency | None = None  # the fixed period that it is priced at
    months: float = 0  # for which it runs at that period


def count_of(row: Deliverable, entry: Type, months: float, assumptions: Assumptions) -> Count:
    window = _window(row, entry)
    count = _count(row, entry, window, months, assumptions)
    if row.effort.count:
        count = replace(count, range=row.effort.count, source=Provenance.USER, timed=False)
    if assumptions.independent:
        count = replace(count, range=Range.exactly(count.range.likely))
    return count


def _window(row: Deliverable, entry: Type) -> Window | None:
    """A person's share comes first, then the contract's phase, then the catalogue."""
    stated = row.terms.phase.value if row.terms.phase else None
    phase = stated or entry.phase
    if phase is Phase.WARRANTY and row.effort.share is None:
        return None
    window = PHASES.get(phase, WHOLE_JOB) if phase else WHOLE_JOB
    share = row.effort.share
    if share is None and stated in (None, entry.phase):
        share = entry.share
    return window if share is None else window.resized(share)


def _count(
    row: Deliverable, entry: Type, window: Window | None, months: float, assumptions: Assumptions
) -> Count:
    frequency = row.frequency.value
    running = months * window.share if window else WARRANTY_MONTHS
    timed = window is not None
    if frequency.unit is Unit.ONCE:
        return Count(Range.exactly(frequency.count), Provenance.CONTRACT, window, timed=False)
    period = frequency if frequency.per_year else None
    if period is None and frequency.unit is not Unit.EVENT:
        period = entry.usual
    if period is None:
        if entry.count:
            return Count(entry.count, Provenance.PLACEHOLDER, window, timed=False)
        events = (entry.yearly or EVENTS_A_YEAR).scaled(running / 12)
        return Count(events, Provenance.PLACEHOLDER, window, timed)
    due = running * (per_month(period, assumptions) or 0)
    if 0 < due < 1:  # an annual report is still due once on a job of six months
        due, timed = 1, False
    if period is frequency and (row.frequency.words or row.frequency.citation):
        return Count(Range.exactly(due), Provenance.CONTRACT, window, timed, period, running)
    return Count(ASSUMED_PERIOD.scaled(due), Provenance.PLACEHOLDER, window, timed, period, running)
