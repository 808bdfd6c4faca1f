from dataclasses import replace
from datetime import date, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.language.due_dates import Counted, timings
from reqcore.model.duties import Cited, Phase, Terms
from reqcore.model.frequency import LABELS, Frequency, Unit
from reqcore.tracking.recurrence import Series, fits
from reqcore.tracking.timetable import Timetable
from reqcore.tracking.workdays import Workdays
from tests.tracking.builders import dated, days, row, won


# The job runs from Monday 1 March 2027 to Tuesday 29 February 2028.
@pytest.mark.parametrize(
    ("frequency", "words", "first", "last", "count"),
    [
        ("monthly", "by the 5th of each month", "2027-04-05", "2028-03-03", 12),
        ("monthly", "by the 25th of each month", "2027-03-25", "2028-02-25", 12),
        ("monthly", "by the 31st of each month", "2027-03-31", "2028-02-29", 12),
        ("monthly", "by the 25th of the following month", "2027-04-23", "2028-03-24", 12),
        ("monthly", "5 working days after the end of each month", "2027-04-07", "2028-03-07", 12),
        ("monthly", "on the last Friday of each month", "2027-03-26", "2028-02-25", 12),
        ("semimonthly", "by the 4th and 19th of each month", "2027-03-19", "2028-03-03", 24),
        ("quarterly", "30 days after the end of each quarter", "2027-04-30", "2028-03-30", 5),
        ("annual", "by October 29 of each year", "2027-10-29", "2028-10-27", 2),
        ("weekly", "every Monday", "2027-03-08", "2028-03-06", 53),
        ("biweekly", "on Friday", "2027-03-12", "2028-03-03", 27),
        ("daily", "by noon of the next working day", "2027-03-02", "2028-03-01", 262),
        ("once", "14 days after notice to proceed", "2027-03-15", "2027-03-15", 1),
        ("once", "30 days before substantial completion", "2028-01-28", "2028-01-28", 1),
        ("once", "one month after substantial completion", "2028-03-31", "2028-03-31", 1),
        (
            "monthly",
            "45 days after notice to proceed, and thereafter by the 5th of each month",
            "2027-04-15",
            "2028-03-03",
            12,
        ),
    ],
)
def test_a_stated_deadline_gives_dates_that_are_no_guess(frequency, words, first, last, count):
    duty = dated(row(frequency, words))
    assert (str(duty.dues[0].day), str(duty.dues[-1].day), len(duty.dues)) == (first, last, count)
    assert duty.guesses == ()


def test_the_next_working_day_follows_the_jobs_week_and_holidays():
    def after(day, **job):
        dues = dated(row("daily", "by noon of the next working day"), **job).dues
        return next((str(it.day), it.at) for it in dues if it.key == day)

    assert after("2027-05-28") == ("2027-05-31", time(12))
    assert after("2027-05-28", holidays="US")[0] == "2027-06-01"
    assert after("2027-05-28", holidays="US, 2027-06-01 to 2027-06-04")[0] == "2027-06-07"
    assert after("2027-05-28", settings="months 12, days per week 6")[0] == "2027-05-29"
    assert after("2027-05-27", week="Sun-Thu")[0] == "2027-05-30"


def test_a_business_day_is_no_saturday_even_where_the_site_works_then():
    six = {"settings": "months 12, days per week 6"}
    assert days(row("once", "10 working days after NTP"), **six) == ["2027-03-12"]
    assert days(row("once", "10 business days after NTP"), **six) == ["2027-03-15"]


@pytest.mark.parametrize(
    ("one", "job", "reason"),
    [
        (row("monthly"), {}, "no day is stated"),
        (row("monthly", "10 days before each progress payment"), {}, "no day is stated"),
        (row("monthly", "within 10 days"), {}, "counted from the end"),
        (row("periodic"), {}, "taken to be monthly"),
        (row("weekly", "on Fridays", phase=Phase.COMMISSIONING), {}, "its phase"),
        (row("weekly", "on Fridays", confidence=0.3), {}, "in doubt"),
        (row("once", "30 days before start-up"), {}, "start-up is assumed"),
        (row("once", "10 days after award"), {}, "signing"),
        (row("once", "at substantial completion"), {"settings": ""}, "an assumed duration"),
        (row("once", "5 working days after NTP"), {"settings": "holidays 9"}, "holidays"),
    ],
)
def test_a_date_that_rests_on_a_guess_says_so(one, job, reason):
    duty = dated(one, **job)
    assert duty.dues
    assert reason in " ".join(duty.guesses)


def test_given_dates_settle_those_guesses():
    signed = dated(row("once", "10 days after award"), signed="2027-02-01")
    ended = dated(row("once", "at substantial completion"), settings="", finish="2028-06-30")
    assert (signed.dues[0].day, signed.guesses) == (date(2027, 2, 11), ())
    assert (ended.dues[0].day, ended.guesses) == (date(2028, 6, 30), ())


@pytest.mark.parametrize(
    ("one", "why"),
    [
        (row("daily", condition="daywork"), "only in case of daywork"),
        (row("daily", applies=False), "switched out"),
        (row("event", "within 10 days after the incident"), "an event"),
        (row("continuous"), "kept up to date"),
        (row("once"), "no deadline"),
        (row("once", "15 days before starting work", group="09 91 00 PAINTING"), "no deadline"),
        (row("once", "by 31 March 2006"), "no deadline"),
    ],
)
def test_a_duty_with_no_date_is_listed_apart(one, why):
    timetable = Timetable(won(one))
    assert timetable.dated == []
    assert why in timetable.undated[0].undated


def test_a_conditional_row_that_is_switched_in_has_dates():
    assert len(days(row("monthly", condition="daywork", applies=True))) == 12


def test_a_phase_bounds_the_dates_and_the_warranty_follows_the_job():
    assert days(row("weekly", "on Fridays", phase=Phase.CLOSEOUT))[0] == "2028-01-28"
    warranty = days(row("monthly", "by the 20th of each month", phase=Phase.WARRANTY))
    assert (warranty[0], len(warranty)) == ("2028-03-20", 12)


def test_a_persons_deadline_replaces_the_contracts_and_may_bound_the_dates():
    typed = Cited("every Friday from 3 May 2027 to 30 June 2027", "set by a person")
    duty = dated(replace(row("weekly", "on Mondays"), terms=Terms(deadline=typed)))
    assert (duty.dues[0].day, len(duty.dues), duty.guesses) == (date(2027, 5, 7), 9, ())


def test_clauses_that_give_different_days_are_a_doubt():
    early, late = (row("monthly", f"by the {it} of each month") for it in ("5th", "10th"))
    duty = dated(replace(early, findings=early.findings + late.findings))
    assert duty.dues[0].day.day == 5
    assert duty.guesses == ('the contract also says "10th of each month"',)


def test_a_part_goes_in_with_its_package_unless_it_is_due_more_often():
    timetable = Timetable(
        won(
            row("monthly", "by the 5th of each month"),
            row("periodic", id="R2", type="progress-photos", package="R1"),
            row("monthly", id="R3", type="schedule-update", package="R1"),
            row("daily", id="R4", type="weather-log", package="R1"),
        )
    )
    package, photos, schedule, weather = timetable.duties
    assert package.dues == photos.dues == schedule.dues != weather.dues
    assert timetable.dated == [package, schedule, weather]
    assert timetable.parts_of("R1") == [photos]


def test_a_look_ahead_is_due_in_the_week_that_it_is_for():
    assert days(row("weekly", "every Monday", type="look-ahead"))[0] == "2027-03-01"


WEEKS = st.sampled_from([(0, 1, 2, 3, 4), (0, 1, 2, 3, 4, 5), (6, 0, 1, 2, 3), (0, 1, 2, 3), (2,)])
DAYS = st.dates(date(2026, 1, 1), date(2029, 12, 31))
CALENDARS = st.builds(Workdays, WEEKS, st.frozensets(DAYS, max_size=60))
FREQUENCIES = st.sampled_from([it for it in LABELS.values() if it.per_year]) | st.builds(
    Frequency,
    st.sampled_from([Unit.DAY, Unit.WEEK, Unit.MONTH]),
    st.integers(1, 7),
    st.integers(1, 10),
)
DEADLINES = [
    timings(it)[0]
    for it in (
        *("by the 1st of each month", "by the 31st of each month", "every Monday", "on Sundays"),
        *("by the fifth Friday of each month", "by the 3rd working day of the following month"),
        *(
            "by noon of the next working day",
            "10 days after the end of the period",
            "by 29 February",
        ),
        "2 business days before the end of the period",
    )
]
seeded = settings(derandomize=True, deadline=None, max_examples=120)


@seeded
@given(FREQUENCIES, DAYS, st.integers(0, 500), CALENDARS)
def test_every_date_is_a_working_day_that_is_never_late(frequency, first, length, workdays):
    series = Series(frequency, first, first + timedelta(length), workdays)
    for rule in (None, *(it.rule for it in DEADLINES if fits(it.rule, frequency))):
        dues = series.dues(rule)
        assert len({it.key for it in dues}) == len(dues)
        assert [it.day for it in dues] == sorted(it.day for it in dues)
        for due in dues:
            assert first <= due.day <= (due.stated if rule else series.last)
            assert workdays.between(due.day, due.stated) == [due.day]


@seeded
@given(DAYS, st.integers(1, 60), st.integers(1, 31), CALENDARS)
def test_a_month_keeps_its_key_and_its_date_when_the_start_moves(first, slip, day, workdays):
    [timing] = timings(f"by day {day} of each month")
    last = first + timedelta(400)
    before, after = (
        set(Series(LABELS["monthly"], start, last, workdays).dues(timing.rule))
        for start in (first, first + timedelta(slip))
    )
    assert after <= before
    assert len(after) >= 10
    for due in before:
        is_last = (due.stated + timedelta(1)).day == 1
        assert due.stated.day == day or (is_last and due.stated.day < day)


@seeded
@given(DAYS, st.integers(1, 90), CALENDARS, st.sampled_from(Counted))
def test_counting_days_agrees_with_listing_them(start, count, workdays, counted):
    end, back = (workdays.plus(start, it, counted) for it in (count, -count))
    assert workdays.between(start + timedelta(1), end, counted)[count - 1 :] == [end]
    assert len(workdays.between(back, start - timedelta(1), counted)) == count


@pytest.mark.parametrize("frequency", [it for it, each in LABELS.items() if each.per_year])
def test_the_calendar_has_as_many_dates_as_were_priced(frequency):
    analysis = won(row(frequency), settings="months 24, shifts 2")
    count = len(Timetable(analysis).duty("R1").dues)
    assert count == pytest.approx(analysis.priced("R1").count.likely, abs=1, rel=0.01)
