"""The answers about a job that is won: its award, its calendar, and what is due."""

import re
from calendar import day_abbr, day_name
from collections.abc import Collection, Sequence
from datetime import date
from functools import lru_cache
from zoneinfo import ZoneInfo

from reqcore.model.award import Completion, Reminder
from reqcore.model.bids import Analysis
from reqcore.render import phrases
from reqcore.render.answer import MAX_NAME, Answer, Line, Section, byline, facts
from reqcore.render.formatting import day, hours, money, place
from reqcore.text import capitalised, clean, listed, plural, shorten
from reqcore.tracking.outstanding import WEEK, Outstanding, outstanding, still_open
from reqcore.tracking.recurrence import Due
from reqcore.tracking.timetable import Duty, Timetable
from reqcore.tracking.workdays import DAY

# Who is in the channel, where an owner can be mentioned. None where nobody can be.
Members = Collection[str] | None
_TO_DATE_ONE = 'To date one, edit its deadline ("by 5 April 2027"), frequency or "applies".'
_FIGURE = r"\d(?:[\d,.]*\d)?(?: ?(?:k|mn?|bn|million|thousand|lakh|crore)\b)?"


def short_day(when: date) -> str:
    return f"{when:%a} {when.day} {when:%b %Y}"


def when_due(due: Due) -> str:
    return short_day(due.day) + (f", {due.at:%H:%M}" if due.at else "")


def owner_of(duty: Duty) -> str:
    return duty.owner.name if duty.owner else f"{duty.role} (not assigned)"


def how_often(duty: Duty) -> str:
    stated = duty.row.frequency.value.per_year or not duty.period
    return phrases.how_often(duty.row) if stated else f"{duty.period} (assumed)"


def recipient_of(duty: Duty) -> str:
    return duty.row.terms.recipient.value if duty.row.terms.recipient else ""


def clause_of(duty: Duty) -> str:
    return place(duty.citation) if duty.citation else ""


def guess_of(duty: Duty) -> str:
    return f"A guess: {'; '.join(duty.guesses)}." if duty.guesses else ""


def moved(due: Due) -> str:
    return f"Moved from {short_day(due.stated)}, a day off." if due.stated != due.day else ""


def without_money(text: str, analysis: Analysis) -> str:
    """A name or a deadline is anybody's text, and may hold an amount."""
    return _without_amounts(text, analysis.estimate.currency)


@lru_cache(maxsize=2**12)  # a row's words stand beside each of its dates
def _without_amounts(text: str, currency: str) -> str:
    sign = rf"(?:[$€£₹¥]|(?<![a-z])(?:{currency}|USD|EUR|GBP|Rs)(?![a-z])\.?)"
    amount = rf"{sign} ?{_FIGURE}|{_FIGURE} ?(?:{sign}|(?:dollars|euros|pounds|rupees)\b)"
    return re.sub(amount, "…", clean(text), flags=re.IGNORECASE)


def job_facts(timetable: Timetable) -> dict[str, str]:
    dates, lost = timetable.award.dates, timetable.analysis.assumptions.holidays
    guess = f" (a guess: {timetable.finish_guess})" if timetable.finish_guess else ""
    off = (dates.region, plural(len(dates.days_off), "day") + " off" if dates.days_off else "")
    unknown = f"not given, though the bid allows for {lost:g} a year" if lost else "none given"
    return {
        "Start": short_day(timetable.start),
        "Completion": short_day(timetable.finish) + guess,
        "Signed": short_day(dates.signed) if dates.signed else "",
        "Working days": ", ".join(day_abbr[it] for it in timetable.workdays.week),
        "Holidays": listed(list(filter(None, off))) or unknown,
    }


def awarded(analysis: Analysis, headline: str, advice: str) -> Answer:
    """`advice` says what to do next, in the front end's own commands."""
    timetable = Timetable(analysis)
    budget = timetable.award.budget
    priced = [it for it in budget.lines if it.in_price]
    cost, effort = sum(it.cost for it in priced), sum(it.hours for it in priced)
    frozen = {
        "Budget": f"{money(cost, budget.currency)} and {hours(effort)}, the mean of revision"
        f" {budget.revision}. The bid figure was {money(budget.figure, budget.currency)}",
        "Calendar": _coverage(timetable),
    }
    sections = (Section("", facts(job_facts(timetable) | frozen)),)
    return Answer(byline(analysis), headline, sections, notes=(advice,))


def _coverage(timetable: Timetable) -> str:
    dated = [it for it in timetable.duties if it.dues]
    guessed = sum(bool(it.guesses) for it in dated)
    return (
        f"{plural(len(dated), 'row')} with dates, {guessed:,} of them by a guess;"
        f" {len(timetable.undated):,} with no date"
    )


def calendar(timetable: Timetable, done: Sequence[Completion], members: Members = None) -> Answer:
    """Each row that has dates, the next one to fall due first."""
    nexts = {it.row.id: next(iter(still_open(it, done)), None) for it in timetable.dated}

    def line(duty: Duty) -> Line:
        due = nexts[duty.row.id]
        cells = f"next {when_due(due)}" if due else "all done", how_often(duty), _guess(duty)
        about = _terms(duty), parts_of(timetable, duty), guess_of(duty)
        return _line(duty, cells, members, *about)

    def soonest(duty: Duty) -> date:
        return first.day if (first := nexts[duty.row.id]) else date.max

    lines = tuple(map(line, sorted(timetable.dated, key=soonest)))
    return Answer(byline(timetable.analysis), capitalised(_coverage(timetable)), items=lines)


def undated(timetable: Timetable, members: Members = None) -> Answer:
    lines = tuple(_line(it, (it.undated,), members, _terms(it)) for it in timetable.undated)
    advice = _TO_DATE_ONE if lines else ""
    headline = f"{plural(len(lines), 'row')} with no date"
    return Answer(byline(timetable.analysis), headline, items=lines, notes=(advice,))


def due(
    timetable: Timetable,
    done: Sequence[Completion],
    today: date,
    days: int = WEEK,
    members: Members = None,
) -> Answer:
    found = outstanding(timetable, done, today, days)
    coming, late = (sum(len(getattr(it, name)) for it in found) for name in ("coming", "overdue"))
    until = short_day(today + (days - 1) * DAY)
    headline = f"{coming:,} due by {until}, and {late:,} overdue"
    if not found:
        later = [it.day for duty in timetable.dated for it in still_open(duty, done)[:1]]
        headline = f"Nothing is due by {until}, or overdue."
        headline += f" The next is on {short_day(min(later))}." if later else ""
    lines = tuple(
        _line(it.duty, (*_outstanding(it), _guess(it.duty)), members, parts_of(timetable, it.duty))
        for it in found
    )
    apart = len(timetable.undated)
    note = f"Not listed: {plural(apart, 'row')} with no date." if apart else ""
    return Answer(byline(timetable.analysis), headline, items=lines, notes=(note,))


def _outstanding(found: Outstanding) -> tuple[str, str]:
    late, coming = found.overdue, found.coming
    overdue = f"{len(late):,} overdue" if late[1:] else "overdue"
    due = f"{len(coming):,} due from" if coming[1:] else "due"
    return (
        f"{overdue} since {short_day(late[0].day)}" if late else "",
        f"{due} {when_due(coming[0])}" if coming else "",
    )


def _line(duty: Duty, cells: Sequence[str], members: Members, *details: str) -> Line:
    """Only a member is the line's author, since a name such as WSP would pass for a Slack id."""
    member = duty.owner.member if duty.owner and members is not None else ""
    name, details = shorten(duty.row.name, MAX_NAME), tuple(filter(None, details))
    if member in (members or ()):
        return Line(duty.row.id, name, tuple(cells), member, details)
    gone = " (not in this channel; assign it again)" if member else ""
    return Line(duty.row.id, name, (*cells, owner_of(duty) + gone), details=details)


def _guess(duty: Duty) -> str:
    return "a guess" if duty.guesses else ""


def _terms(duty: Duty) -> str:
    to = recipient_of(duty)
    return "; ".join(filter(None, (capitalised(duty.deadline), to and f"to {to}", clause_of(duty))))


def parts_of(timetable: Timetable, duty: Duty) -> str:
    parts = [f"{it.row.id} {it.row.name}" for it in timetable.parts_of(duty.row.id)]
    return f"With {listed(parts, 8)}." if parts else ""


def reminder(held: Reminder | None, zone: ZoneInfo | None) -> Answer:
    if not (held and zone):
        return Answer(None, "The weekly message is off.")
    first = day(held.next.astimezone(zone).date())
    when = f"each {day_name[held.weekday]} at {held.at:%H:%M}, {zone.key} time"
    return Answer(None, f"What is due and overdue is posted {when}. The next is on {first}.")
