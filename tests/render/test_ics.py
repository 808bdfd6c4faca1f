from dataclasses import replace
from datetime import datetime, time

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from reqcore.model.duties import Cited, Terms
from reqcore.render.exports import export
from reqcore.tracking.timetable import Timetable
from tests.tracking.builders import row, won


def days_in(data):
    """As a calendar program would work them out, from the file's own lines."""
    found = []
    for event in Calendar.from_ical(data).walk("VEVENT"):
        lines = event.to_ical().decode().replace("\r\n ", "").splitlines()
        rule = [it for it in lines if it.startswith(("DTSTART", "RRULE", "EXDATE"))]
        start = event.decoded("dtstart")
        once = [start if isinstance(start, datetime) else datetime.combine(start, time())]
        found += rrulestr("\n".join(rule), forceset=True) if "RRULE" in event else once
    return sorted(found)


@pytest.mark.parametrize("week", ["Mon-Fri", "Sun-Thu", "Mon-Sat"])
@pytest.mark.parametrize(
    ("frequency", "words"),
    [
        ("daily", "by noon of the next working day"),
        ("daily", "by 9 am the following day"),
        ("shift", ""),
        ("weekly", "by 8 am each Monday"),
        ("weekly", ""),
        ("monthly", "by the 5th of each month"),
    ],
)
def test_the_file_unfolds_to_the_timetables_own_dates(frequency, words, week):
    analysis = won(row(frequency, words), week=week, holidays="US, 2027-12-20 to 2028-01-02")
    dues = Timetable(analysis).duty("R1").dues
    data = export(analysis, "calendar.ics")
    assert set(days_in(data)) == {datetime.combine(it.day, it.at or time()) for it in dues}
    assert data.count(b"BEGIN:VEVENT") < 70
    assert max(map(len, data.split(b"\r\n"))) <= 75


def test_peoples_text_stays_text_and_holds_no_amount():
    terms = Terms(
        deadline=Cited("by the 5th, or we lose $1,500", "set by a person"),
        penalty=Cited("USD 900 a day"),
    )
    name = "Report; over 50k EUR\r\nEND:VEVENT"
    one = replace(row("monthly"), name=name, terms=terms, note="Padded by half")
    data = export(won(one), "calendar.ics")
    events = Calendar.from_ical(data).walk("VEVENT")
    assert [it["summary"] for it in events] == ["Report; over … END:VEVENT"] * 12
    assert events[0]["description"].splitlines()[1:4] == [
        "Owner: project manager (not assigned)",
        "Deadline: by the 5th, or we lose …",
        "Clause: contract.pdf, p. 1, cl. 1.1",
    ]
    assert not [it for it in ("USD", "Padded") if it in data.decode().replace("\r\n ", "")]
