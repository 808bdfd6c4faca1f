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
)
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


def test_time_spent():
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
