"""The dates of a recurring duty, from its frequency and its deadline."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time
from itertools import takewhile

from dateutil.relativedelta import relativedelta
from dateutil.rrule import MONTHLY, WEEKLY

from reqcore.language.due_dates import LAST, Event, NamedDay, NamedDays, Offset, Rule, YearDays
from reqcore.model.frequency import Frequency, Unit
from reqcore.tracking.workdays import DAY, Workdays, every

# A report that is due this early in a month or a week is about the one before.
EARLY_DAYS = {"month": 15, "week": 2}
_MONTHS_IN = {"quarter": 3, "year": 12}
_AT_ITS_END = Offset(Event.PERIOD)


@dataclass(frozen=True, slots=True)
class Due:
    key: str  # names the period that it covers, so that it outlasts a change of dates
    day: date  # always a working day
    stated: date  # the contract's own, which is later where that is no working day
    at: time | None = None


def due_on(key: str, stated: date, at: time | None, workdays: Workdays) -> Due:
    """Earlier is never late, whatever the contract says of weekends."""
    day = workdays.on_or_before(stated)
    return Due(key, day, stated, at if day == stated else None)


def fits(rule: Rule, frequency: Frequency) -> bool:
    """Whether the rule can date each submission at this frequency."""
    unit = "day" if frequency.unit is Unit.SHIFT else frequency.unit
    match rule:
        case NamedDays(period, days):
            return period == unit and len(days) == frequency.count
        case YearDays(days):
            return unit == Unit.MONTH and len(days) == frequency.per_year
        case Offset(Event.PERIOD | Event.LAST_WORKING_DAY, period=period):
            is_longer = unit == Unit.MONTH and _MONTHS_IN.get(period) == frequency.every
            return period in ("", unit) or is_longer
    return False


@dataclass(frozen=True, slots=True)
class Series:
    frequency: Frequency
    first: date
    last: date
    workdays: Workdays
    shifts: int = 1
    looks_ahead: bool = False  # it is about the period to come
    calendar_years: bool = False

    def dues(self, rule: Rule | None, at: time | None = None) -> list[Due]:
        """Without a rule, each falls at the end of its period."""
        if isinstance(rule, YearDays):
            stated = self._on_days_of_year(rule)
        elif isinstance(rule, NamedDays):
            stated = self._on_named_days(rule)
        else:
            stated = self._after_periods(rule if isinstance(rule, Offset) else None)
        dues = (due_on(key, day, at, self.workdays) for key, day in stated)
        return sorted((it for it in dues if it.day >= self.first), key=lambda it: it.stated)

    def _after_periods(self, offset: Offset | None) -> Iterator[tuple[str, date]]:
        for key, end in self._ends():
            if offset is None:
                end = min(end, self.last)
            if offset is None or offset.event is Event.LAST_WORKING_DAY:
                end = self.workdays.on_or_before(end)
            yield key, self.workdays.offset(end, offset or _AT_ITS_END)

    def _ends(self) -> Iterator[tuple[str, date]]:
        """The last day that each submission covers."""
        unit, count = self.frequency.unit, self.frequency.count
        if unit in (Unit.DAY, Unit.SHIFT):
            shifts = self.shifts if unit is Unit.SHIFT else 1
            days = self.workdays.between(self.first, self.last)
            slots = [(day, n) for day in days for n in range(count * shifts)]
            step = self.frequency.every
            yield from ((_numbered(str(day), n), day) for day, n in slots[step - 1 :: step])
            return
        for start, final, whole_end in self._periods():
            if count == 1:
                yield self._key(final), self._next(final) - DAY
                continue
            days = self.workdays.between(start, whole_end)
            ends = [days[((n + 1) * len(days) - 1) // count] for n in range(count - 1)] + [
                whole_end
            ]
            for n, end in enumerate(ends):
                yield _numbered(self._key(start), n), end
                if end >= self.last:
                    return

    def _on_named_days(self, rule: NamedDays) -> Iterator[tuple[str, date]]:
        for _, final, _ in self._periods():
            for n, named in enumerate(rule.days):
                shift = rule.shift
                if shift is None:
                    is_early = (self._day(final, named) - final).days < EARLY_DAYS[rule.period]
                    shift = int(is_early and not self.looks_ahead)
                yield _numbered(self._key(final), n), self._day(self._next(final, shift), named)

    def _day(self, start: date, named: NamedDay) -> date:
        """A month that has no 31st, or no fifth Monday, gives its last."""
        end = self._next(start) - DAY
        days = self.workdays.between(start, end, named.counted)
        days = [it for it in days if named.weekday in (None, it.weekday())] or [end]
        return days[LAST if named.place == LAST else min(named.place, len(days)) - 1]

    def _on_days_of_year(self, rule: YearDays) -> Iterator[tuple[str, date]]:
        days = [
            date(year, month, 1) + relativedelta(day=day)
            for year in range(self.first.year, self.last.year + 2)
            for month, day in rule.days
        ]
        within = len(list(takewhile(lambda day: day < self.last, days)))
        yield from ((f"on-{day}", day) for day in days[: within + 1] if day > self.first)

    def _periods(self) -> Iterator[tuple[date, date, date]]:
        """Each one's first day, its last week or month within the job, and its own last day."""
        size = self.frequency.every
        if self.frequency.unit is Unit.WEEK:
            starts = every(WEEKLY, self.workdays.week_of(self.first), self.last)
        else:
            gone = (self.first.month - 1) % size if size == 3 or self.calendar_years else 0
            starts = every(MONTHLY, self.first + relativedelta(day=1, months=-gone), self.last)
        for at in range(0, len(starts), size):
            start, end = starts[at], self._next(starts[at], size) - DAY
            if self.workdays.between(max(start, self.first), min(end, self.last)):
                yield start, starts[at : at + size][-1], end

    def _next(self, start: date, steps: int = 1) -> date:
        is_weekly = self.frequency.unit is Unit.WEEK
        return start + (relativedelta(weeks=steps) if is_weekly else relativedelta(months=steps))

    def _key(self, start: date) -> str:
        is_weekly = self.frequency.unit is Unit.WEEK
        return f"{start + 3 * DAY:%G-W%V}" if is_weekly else f"{start:%Y-%m}"


def _numbered(key: str, index: int) -> str:
    return f"{key}.{index + 1}" if index else key
