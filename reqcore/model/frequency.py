"""How often a deliverable is due."""

from dataclasses import dataclass
from enum import StrEnum


class Unit(StrEnum):
    """An interval, or the way in which a duty without one recurs."""

    SHIFT = "shift"
    DAY = "day"  # a working day; "every 10 days" is 7 in 10 weeks
    WEEK = "week"
    MONTH = "month"
    ONCE = "once"
    EVENT = "event"
    CONTINUOUS = "continuous"
    PERIODIC = "periodic"


DAYS_PER_MONTH = 365.25 / 12
WEEKS_PER_MONTH = DAYS_PER_MONTH / 7
WORKING_DAYS_PER_WEEK = 5  # unless a bid says otherwise

# A year of whole one-shift weeks, for comparing frequencies. Pricing uses the bid's own calendar.
_WEEKS = round(12 * WEEKS_PER_MONTH)
_DAYS = _WEEKS * WORKING_DAYS_PER_WEEK
UNITS_PER_YEAR = {Unit.SHIFT: _DAYS, Unit.DAY: _DAYS, Unit.WEEK: _WEEKS, Unit.MONTH: 12}


@dataclass(frozen=True, slots=True)
class Frequency:
    """`count` submissions in `every` units."""

    unit: Unit
    count: int = 1
    every: int = 1

    @property
    def per_year(self) -> float | None:
        """None where there is no fixed period."""
        units = UNITS_PER_YEAR.get(self.unit)
        return units and units * self.count / self.every

    @property
    def label(self) -> str:
        """One of LABELS; `periodic` where none fits."""
        return _LABEL_OF.get(self, "periodic")

    def __str__(self) -> str:
        if self in _LABEL_OF:
            return _PLAIN_WORDS.get(self.label, self.label)
        if self.unit is Unit.WEEK and self.count == 7 and self.every > 1:
            return f"every {self.every} days"
        times = {1: "", 2: "twice "}.get(self.count, f"{self.count} times ")
        unit = "working day" if self.unit is Unit.DAY else self.unit
        interval = f"a {unit}" if self.every == 1 else f"every {self.every} {unit}s"
        return times + interval


LABELS = {
    "shift": Frequency(Unit.SHIFT),
    "daily": Frequency(Unit.DAY),
    "weekly": Frequency(Unit.WEEK),
    "biweekly": Frequency(Unit.WEEK, every=2),
    "semimonthly": Frequency(Unit.MONTH, count=2),
    "monthly": Frequency(Unit.MONTH),
    "quarterly": Frequency(Unit.MONTH, every=3),
    "semiannual": Frequency(Unit.MONTH, every=6),
    "annual": Frequency(Unit.MONTH, every=12),
    "once": Frequency(Unit.ONCE),
    "event": Frequency(Unit.EVENT),
    "continuous": Frequency(Unit.CONTINUOUS),
    "periodic": Frequency(Unit.PERIODIC),
}
UNFIXED = [label for label, frequency in LABELS.items() if not frequency.per_year]  # no period
_LABEL_OF = {frequency: label for label, frequency in LABELS.items()}
_PLAIN_WORDS = {
    "shift": "each shift",
    "biweekly": "every 2 weeks",
    "semimonthly": "twice a month",
    "semiannual": "every 6 months",
    "event": "per event",
}
