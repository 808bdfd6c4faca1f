"""The calendar as an iCalendar file. It is for sharing, so it holds no effort and no money."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from icalendar import Calendar, Event

from reqcore.model.award import Issued
from reqcore.model.bids import Analysis
from reqcore.render import award as wording
from reqcore.render import phrases
from reqcore.render.marks import CALENDAR_MARK
from reqcore.text import dotted, shorten
from reqcore.tracking.events import CalendarEvent, events_of
from reqcore.tracking.timetable import Timetable
from reqcore.tracking.workdays import DAY

_WEEKDAYS = "MO", "TU", "WE", "TH", "FR", "SA", "SU"


def calendar_file(analysis: Analysis, issued: Sequence[Issued]) -> bytes:
    """It cancels each event that was `issued` and no longer stands: all, if the award is undone."""
    calendar = Calendar()
    calendar.add("prodid", "-//reqcost//calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    name = dotted("Deliverables", phrases.project(analysis))
    calendar.add("x-wr-calname", wording.without_money(name, analysis))
    calendar.add("x-wr-caldesc", CALENDAR_MARK)
    standing = set()
    if analysis.award or not issued:
        timetable = Timetable(analysis)
        for it in events_of(timetable):
            calendar.add_component(_event(timetable, it))
            standing.add(it.uid)
    for old in issued:
        if old.uid not in standing:
            event = _bare(analysis, old.uid, f"Cancelled: {old.title}", old.day, "CANCELLED")
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def issued_by(analysis: Analysis) -> list[Issued]:
    events = events_of(Timetable(analysis))
    return [Issued(it.uid, _title(analysis, it), it.due.day) for it in events]


def _title(analysis: Analysis, event: CalendarEvent) -> str:
    """It names the project, since one person's calendar may hold several."""
    name, project = shorten(event.duty.row.name, 120), shorten(phrases.project(analysis), 60)
    return wording.without_money(dotted(name, project), analysis)


def _bare(analysis: Analysis, uid: str, title: str, start: date, status: str) -> Event:
    event = Event()
    event.add("uid", uid)
    # Every change to the calendar is a revision, so a later file always outranks an earlier one.
    event.add("sequence", analysis.bid.revision)
    changed = analysis.bid.revised_at or datetime.now(UTC)
    event.add("dtstamp", changed)
    event.add("last-modified", changed)
    event.add("summary", title)
    event.add("dtstart", start)
    if not isinstance(start, datetime):  # a deadline with a time is a moment, and has no end
        event.add("dtend", start + DAY)
    event.add("status", status)
    event.add("transp", "TRANSPARENT")
    return event


def _event(timetable: Timetable, found: CalendarEvent) -> Event:
    analysis, duty, due = timetable.analysis, found.duty, found.due
    title = _title(analysis, found) + " (a guess)" * bool(duty.guesses)
    status = "TENTATIVE" if duty.guesses else "CONFIRMED"
    event = _bare(analysis, found.uid, title, _moment(due.day, due.at), status)
    if repeat := found.repeat:
        weekdays = [_WEEKDAYS[it] for it in repeat.weekdays]
        event.add(
            "rrule", {"freq": "weekly", "byday": weekdays, "until": _moment(repeat.until, due.at)}
        )
        for day in repeat.skipped:
            event.add("exdate", [_moment(day, due.at)], {} if due.at else {"VALUE": "DATE"})
    about = {
        "Row": f"{duty.row.id}, {wording.how_often(duty)}",
        "Owner": wording.owner_of(duty),
        "Recipient": wording.recipient_of(duty),
        "Deadline": duty.deadline,
        "Clause": wording.clause_of(duty),
    }
    lines = (
        *(f"{label}: {text}" for label, text in about.items() if text),
        wording.parts_of(timetable, duty),
        "" if repeat else wording.moved(due),
        wording.guess_of(duty),
        CALENDAR_MARK,
    )
    event.add("description", "\n".join(wording.without_money(it, analysis) for it in lines if it))
    return event


def _moment(day: date, at: time | None) -> date:
    """A time has no zone: noon on site stays noon when the clocks change."""
    return datetime.combine(day, at) if at else day
