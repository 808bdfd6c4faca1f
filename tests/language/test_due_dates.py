from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.language.due_dates import (
    LAST,
    Counted,
    Event,
    NamedDay,
    NamedDays,
    Offset,
    YearDays,
    timings,
)

WORKING, BUSINESS = Counted.WORKING, Counted.BUSINESS


def month(*places, shift=None, **how):
    return NamedDays("month", tuple(NamedDay(it, **how) for it in places), shift)


def week(*weekdays, shift=None):
    return NamedDays("week", tuple(NamedDay(1, it) for it in weekdays), shift)


RULES = {
    "by the 5th of each month": month(5),
    "on or before the twenty-fifth (25th) day of each calendar month": month(25),
    "before the tenth day of each month": month(9),
    "by the 5th and 20th day of each month": month(5, 20),
    "between the first and the tenth of the month": month(10),
    "by the 20th of the following month": month(20, shift=1),
    "by the third working day of each month": month(3, counted=WORKING),
    "on the last business day of the month": month(LAST, counted=BUSINESS),
    "on the second Tuesday of every month": month(2, weekday=1),
    "by the end of the following month": month(LAST, shift=1),
    "by the 7th": month(7),
    "On Friday of each week": week(4),
    "every Monday and Thursday": week(0, 3),
    "by Tuesday of the following week": week(1, shift=1),
    "14 days after notice to proceed": Offset(Event.NOTICE_TO_PROCEED, 14),
    "within fifteen (15) work days of receipt of the NTP": Offset(
        Event.NOTICE_TO_PROCEED, 15, counted=WORKING
    ),
    "within a month from the Commencement Date": Offset(Event.NOTICE_TO_PROCEED, 1, "month"),
    "within 28 days of the Letter of Acceptance": Offset(Event.SIGNING, 28),
    "30 days before substantial completion": Offset(Event.COMPLETION, -30),
    "two weeks prior to the anticipated date of Practical Completion": Offset(
        Event.COMPLETION, -2, "week"
    ),
    "prior to the start of work": Offset(Event.WORK, -1),
    "before any work begins": Offset(Event.WORK, -1),
    "before disturbing any ground": Offset(Event.MOBILISATION, -1),
    "30 days before start-up": Offset(Event.COMMISSIONING, -30),
    "before applying for final payment": Offset(Event.ACCEPTANCE, -1),
    "at the pre-construction conference": Offset(Event.MOBILISATION),
    "10 days after final inspection": Offset(Event.ACCEPTANCE, 10),
    "five business days after the end of each month": Offset(
        Event.PERIOD, 5, counted=BUSINESS, period="month"
    ),
    "within 10 days after the last day of each month": Offset(Event.PERIOD, 10, period="month"),
    "by the tenth day following the close of each quarter": Offset(
        Event.PERIOD, 10, period="quarter"
    ),
    "at the end of each shift": Offset(Event.PERIOD, period="day"),
    "within 24 hours after the date covered by the report": Offset(Event.PERIOD, 24, "hour"),
    "14 days after completion of the pile tests": Offset(Event.OTHER, 14),
    "5 days before commencement of diving operations": Offset(Event.OTHER, -5),
    "90 days from the effective date of termination": Offset(Event.OTHER, 90),
    "within 10 days": Offset(Event.UNSTATED, 10),
    "by the twentieth day of January and July": YearDays(((1, 20), (7, 20))),
    "not later than October 31 of each year": YearDays(((10, 31),)),
    "by 5 April 2027": date(2027, 4, 5),
    "2027-04-05": date(2027, 4, 5),
}


@pytest.mark.parametrize("words", RULES)
def test_a_deadline_is_read_as_its_rule(words):
    assert [it.rule for it in timings(words)] == [RULES[words]]


@pytest.mark.parametrize(
    ("words", "rule", "at"),
    [
        (
            "by noon of the next working day",
            Offset(Event.PERIOD, 1, "day", WORKING, "day"),
            time(12),
        ),
        ("by 12:00 p.m. of the day following", Offset(Event.PERIOD, 1, period="day"), time(12)),
        ("no later than 8 a.m. each Monday", week(0), time(8)),
        ("Fridays at 16:30", week(4), time(16, 30)),
        (
            "by 4:00 p.m. of the last regular workday of the preceding week",
            NamedDays("week", (NamedDay(LAST, counted=WORKING),), -1),
            time(16),
        ),
    ],
)
def test_a_time_of_day_goes_with_its_day(words, rule, at):
    assert [(it.rule, it.at) for it in timings(words)] == [(rule, at)]


@pytest.mark.parametrize(
    "words",
    [
        "Hours are Monday through Friday, 8:00 a.m. to 2:00 p.m.",
        "for the week ending Sunday",
        "excluding Saturdays, Sundays and holidays",
        "a report on each day",
        "by 01/03/2027",
        "by March 2027",
        "by the 45th of each month",
    ],
)
def test_words_that_fix_no_day_give_no_rule(words):
    assert timings(words) == ()


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(" ".join(RULES).split()) | st.text(max_size=3), max_size=14))
def test_any_words_are_quoted_as_they_stand(words):
    text = " ".join(words)
    assert all(it.words and it.words in text for it in timings(text))
