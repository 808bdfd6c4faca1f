from datetime import date, time

import pytest

from reqcore.inputs.award import (
    When,
    job_values,
    parse_horizon,
    parse_job_dates,
    parse_time_spent,
    parse_when,
    split_job_settings,
    split_row_and_time,
)
from reqcore.inputs.days import parse_exact_day, parse_span
from reqcore.model.award import JobDates
from reqcore.model.errors import InvalidInputError
from tests.tracking.builders import row, won


def test_a_line_of_settings_gives_the_dates_and_the_form_shows_them_again():
    typed = split_job_settings(
        "March 1, 2027, completion 2028-06-30 week sun to thu"
        " holidays gb-sct, May 4, 2027, 2027-12-30 to 2027-12-31"
    )
    off = date(2027, 5, 4), date(2027, 12, 30), date(2027, 12, 31)
    dates = JobDates(date(2027, 3, 1), date(2028, 6, 30), None, (6, 0, 1, 2, 3), "GB-SCT", off)
    assert JobDates(**parse_job_dates(typed)) == dates
    assert JobDates(**parse_job_dates(job_values(won(row("once"), **typed)))) == dates


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("start", "01/03/2027", "could be"),
        ("start", "none", "not a date"),
        ("start", "Tuesday 1 March 2027", "is a Monday"),
        ("start", "1 March 2027 10", "not a date"),
        ("finish", "June 2028", "has no day"),
        ("finish", "30 June", "not a date"),
        ("holidays", "August 2027", "has no day"),
        ("finish", "1 March 20270", "not a date"),
        ("week", "five days", "no working week"),
        ("holidays", "XX", "no holidays are known"),
        ("holidays", "Narnia", "neither a date nor a code"),
        ("holidays", "2028-01-02 to 2027-12-24", "ends before"),
        ("holidays", "2027-01-01 to 2072-01-01", "Check the years"),
    ],
)
def test_dates_that_make_no_sense_are_refused(key, text, cause):
    with pytest.raises(InvalidInputError, match=f"{key}: .*{cause}"):
        parse_job_dates({key: text})


def test_a_span_is_the_start_and_the_finish():
    typed = split_job_settings("from 1 March 2027 to 31 Aug 2028")
    assert parse_job_dates(typed) == {"start": date(2027, 3, 1), "finish": date(2028, 8, 31)}


def test_time_spent():
    assert parse_time_spent("1:30 h") == 90
    assert [parse_time_spent(it) for it in ("45", "1.5 h", "1:30", " ")] == [45, 90, 90, None]
    for text in ("0", "-5", "30-60", "ages", "9999999"):
        with pytest.raises(InvalidInputError):
            parse_time_spent(text)


def test_when_the_message_comes():
    assert parse_when("on") == When(None, None, "")
    assert parse_when("Fridays at 4 pm, new york time") == When(4, time(16), "America/New_York")
    assert parse_when("mon 07:30 europe/london") == When(0, time(7, 30), "Europe/London")
    with pytest.raises(InvalidInputError, match="no day, time or time zone"):
        parse_when("monday EST")


def test_how_far_ahead():
    ahead = {"": 7, "today": 1, "by friday": 3, "next week": 14, "this month": 29, "in 2 weeks": 14}
    assert {it: parse_horizon(it, date(2027, 3, 3)) for it in ahead} == ahead


def test_a_day_is_the_nearest_of_its_name():
    days = {
        "Today": "2027-01-06",
        "yesterday": "2027-01-05",
        "Friday": "2027-01-08",
        "mon": "2027-01-04",
        "last Wednesday": "2026-12-30",
        "next wed": "2027-01-13",
        "this sunday": "2027-01-10",
        "28 DEC": "2026-12-28",
        "Mon, March 1st": "2027-03-01",
        "on the 5th of April": "2027-04-05",
        "01-Jan-27": "2027-01-01",
        "2027-03-01 08:00": "2027-03-01",
        "20270301": "2027-03-01",
    }
    assert {it: str(parse_exact_day(it, date(2027, 1, 6))) for it in days} == days


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("2026-12-24–2027-01-02", 10),
        ("24/12/2026-31/12/2026", 8),
        ("24 Dec to 2 Jan 2027", 10),
        ("24 Dec-2 Jan 2027", 10),
        ("24-31 December 2026", 8),
        ("Dec 24-31, 2026", 8),
        ("24-Dec-2026", 1),
    ],
)
def test_a_span_holds_every_day_between_its_ends(text, count):
    days = parse_span(text)
    assert (days[0], len(days)) == (date(2026, 12, 24), count)


def test_the_time_is_told_from_figures_in_a_rows_name():
    assert split_row_and_time("Form 941 report in 1 h 15") == ("Form 941 report", "1 h 15")
    assert split_row_and_time("3 week look-ahead") == ("3 week look-ahead", "")
    assert split_row_and_time("r3, took 45") == ("r3", "45")
