"""The job's duration, and how many submissions fall in it."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from math import ceil

from reqcore.model.duties import Phase
from reqcore.model.effort import Range
from reqcore.model.frequency import WEEKS_PER_MONTH, Frequency, Unit
from reqcore.model.pricing import Assumptions, Duration, Origin

DEFAULT_MONTHS = 12.0
WARRANTY_MONTHS = 12.0


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of the job, as shares of its duration."""

    start: float
    end: float

    @property
    def share(self) -> float:
        return self.end - self.start

    def resized(self, share: float) -> "Window":
        """A window at either end of the job stays there, and one in the middle stays centred."""
        slack = 1 - self.share
        start = (1 - share) * (self.start / slack if slack else 0.5)
        return Window(start, start + share)


WHOLE_JOB = Window(0, 1)
# Placeholders. The warranty period is no share of the job: it follows it.
PHASES = {
    Phase.DESIGN: Window(0, 0.3),
    Phase.MOBILISATION: Window(0, 0.1),
    Phase.ACTIVITY: Window(0.2, 0.45),
    Phase.COMMISSIONING: Window(0.85, 1),
    Phase.CLOSEOUT: Window(0.9, 1),
}


def days_per_month(assumptions: Assumptions) -> float:
    return assumptions.days_per_week * WEEKS_PER_MONTH - assumptions.holidays / 12


def duration_of(assumptions: Assumptions) -> Duration:
    days = days_per_month(assumptions)
    if given := assumptions.working_days:
        return Duration(given.scaled(1 / days), given.likely, Origin.USER)
    if given := assumptions.months:
        return Duration(given, given.likely * days, Origin.USER)
    if (stated := assumptions.stated_months) and stated.value > 0:
        months = Range.exactly(stated.value)
        return Duration(months, stated.value * days, Origin.CONTRACT, stated.words, stated.citation)
    return Duration(Range.exactly(DEFAULT_MONTHS), DEFAULT_MONTHS * days, Origin.DEFAULT)


def per_month(frequency: Frequency, assumptions: Assumptions) -> float | None:
    """None where the frequency has no fixed period."""
    days = days_per_month(assumptions)
    units = {
        Unit.SHIFT: days * assumptions.shifts,
        Unit.DAY: days,
        Unit.WEEK: WEEKS_PER_MONTH,
        Unit.MONTH: 1.0,
    }.get(frequency.unit)
    return units and units * frequency.count / frequency.every


def month_windows(months: float, start: date | None) -> list[tuple[str, Window]]:
    """Each month's label and its stretch of the job. A start date makes them calendar months."""
    gone = (start.day - 1) / monthrange(start.year, start.month)[1] if start else 0.0
    return [
        (
            _month_label(index, start),
            Window(max(0, index - gone) / months, min(months, index + 1 - gone) / months),
        )
        for index in range(max(1, ceil(months + gone - 1e-9)))
    ]


def _month_label(index: int, start: date | None) -> str:
    if start is None:
        return f"Month {index + 1}"
    years, month = divmod(start.month - 1 + index, 12)
    return f"{date(start.year + years, month + 1, 1):%b %Y}"
