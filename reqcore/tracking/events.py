"""A timetable as the events of a calendar, each with an id that outlasts changes to the bid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from reqcore.model.frequency import LABELS
from reqcore.tracking.recurrence import Due
from reqcore.tracking.timetable import Duty, Timetable
from reqcore.tracking.workdays import DAY

# One event for each daily report would pass the size of file that calendars import.
SERIES_FROM = LABELS["weekly"].per_year or 0


@dataclass(frozen=True, slots=True)
class Repeat:
    weekdays: tuple[int, ...]
    until: date
    skipped: tuple[date, ...]


@dataclass(frozen=True, slots=True)
class CalendarEvent:
    uid: str
    duty: Duty
    due: Due  # the first, if it repeats
    repeat: Repeat | None = None


def events_of(timetable: Timetable) -> list[CalendarEvent]:
    analysis = timetable.analysis
    # A bid that is not stored is known by its name and its first document.
    known_by = " ".join([analysis.bid.name, *(it.hash for it in analysis.documents[:1])])
    bid = analysis.bid.id or sha256(known_by.encode()).hexdigest()[:12]
    return [it for duty in timetable.dated for it in _events(f"{bid}-{duty.row.id}", duty)]


def _events(stem: str, duty: Duty) -> Iterator[CalendarEvent]:
    regular = _regular(duty)
    if regular:
        days, weekdays = {it.day for it in regular}, {it.day.weekday() for it in regular}
        first, last = regular[0].day, regular[-1].day
        span = (first + n * DAY for n in range((last - first).days))
        skipped = tuple(it for it in span if it.weekday() in weekdays and it not in days)
        repeat = Repeat(tuple(sorted(weekdays)), last, skipped)
        yield CalendarEvent(f"{stem}-series@reqcost", duty, regular[0], repeat)
    held = {(it.day, it.at) for it in regular}
    for due in duty.dues:
        if (due.day, due.at) not in held:
            yield CalendarEvent(f"{stem}-{due.key}@reqcost", duty, due)


def _regular(duty: Duty) -> list[Due]:
    """The dates that a weekly rule can hold. One that a holiday has moved stands alone."""
    if not duty.period or (duty.period.per_year or 0) < SERIES_FROM:
        return []
    slots = Counter((it.day.weekday(), it.at) for it in duty.dues)
    (_, usual_time), most = max(slots.items(), key=lambda it: (it[1], it[0][1] is not None))
    usual = {slot for slot, count in slots.items() if slot[1] == usual_time and 2 * count >= most}
    return [it for it in duty.dues if (it.day.weekday(), it.at) in usual]
