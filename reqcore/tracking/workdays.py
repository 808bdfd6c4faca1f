"""The days on which a job works, and counting in them."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import ceil

from dateutil.relativedelta import relativedelta
from dateutil.rrule import DAILY, rrule

from reqcore.language.due_dates import Counted, Offset
from reqcore.model.award import JobDates
from reqcore.model.frequency import DAYS_PER_MONTH, WORKING_DAYS_PER_WEEK
from reqcore.model.pricing import Assumptions

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True, eq=False)  # its holidays have no hash
class Workdays:
    week: tuple[int, ...]  # in their order; Monday is 0
    holidays: Container[date] = ()
    days_off: Container[date] = ()

    def counts(self, day: date, counted: Counted = Counted.WORKING) -> bool:
        if counted is Counted.CALENDAR:
            return True
        if counted is Counted.BUSINESS:  # a site's shutdown does not stop the client's clock
            in_week = (day.weekday() - self.week[0]) % 7 < WORKING_DAYS_PER_WEEK
            return in_week and day not in self.holidays
        return day.weekday() in self.week and day not in self.days_off and day not in self.holidays

    def between(self, first: date, last: date, counted: Counted = Counted.WORKING) -> list[date]:
        return [day for day in every(DAILY, first, last) if self.counts(day, counted)]

    def on_or_before(self, day: date) -> date:
        while not self.counts(day):
            day -= DAY
        return day

    def plus(self, day: date, days: int, counted: Counted = Counted.WORKING) -> date:
        step = DAY if days > 0 else -DAY
        for _ in range(abs(days)):
            day += step
            while not self.counts(day, counted):
                day += step
        return day

    def offset(self, day: date, by: Offset) -> date:
        """Hours are rounded to the earlier day."""
        if by.unit == "hour":
            hours_in_day = 24 if by.counted is Counted.CALENDAR else 8
            return self.plus(day, by.amount // hours_in_day, by.counted)
        if by.unit == "day":
            return self.plus(day, by.amount, by.counted)
        weeks, months = {"week": (1, 0), "month": (0, 1), "year": (0, 12)}[by.unit]
        # A month after the end of February is the end of March.
        month_end = 31 if months and (day + DAY).day == 1 else None
        return day + relativedelta(
            weeks=weeks * by.amount, months=months * by.amount, day=month_end
        )

    def week_of(self, day: date) -> date:
        """The day on which its week begins."""
        return day - DAY * ((day.weekday() - self.week[0]) % 7)


def workdays_of(dates: JobDates, assumptions: Assumptions) -> Workdays:
    week = dates.week or tuple(range(ceil(assumptions.days_per_week)))
    return Workdays(week, public_holidays(dates.region), frozenset(dates.days_off))


def public_holidays(region: str) -> Container[date]:
    """Raises NotImplementedError for a region that is not known."""
    if not region:
        return ()
    import holidays

    country, _, part = region.partition("-")
    return holidays.country_holidays(country, subdiv=part or None)


def every(frequency: int, first: date, last: date) -> list[date]:
    """By one of dateutil's frequencies, from the first day up to the last."""
    start, until = (datetime.combine(day, time()) for day in (first, last))
    return [it.date() for it in rrule(frequency, dtstart=start, until=until)]  # type: ignore[arg-type]


def last_day(start: date, months: float) -> date:
    """Of a stretch of so many months."""
    if abs(months - round(months)) < 1e-6:
        return start + relativedelta(months=round(months)) - DAY
    return start + DAY * max(0, round(months * DAYS_PER_MONTH) - 1)
