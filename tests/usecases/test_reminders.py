from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.model.errors import InvalidInputError
from reqcore.usecases import reminders

ZONES = "America/Chicago", "Europe/London", "Australia/Lord_Howe", "Pacific/Kiritimati"
WINTER = datetime(2027, 3, 3, tzinfo=UTC)


def taken(desk, *when):
    with reminders.taking_ripe(desk.store, datetime(*when, tzinfo=UTC)) as ripe:
        return [day for _, day in ripe]


def test_the_message_keeps_its_hour_when_the_clocks_change(desk):
    reminders.set_reminder(desk, "monday 8:00 America/Chicago", WINTER)
    assert taken(desk, 2027, 3, 8, 13, 59) == []
    assert taken(desk, 2027, 3, 8, 14, 0) == [date(2027, 3, 8)]
    assert taken(desk, 2027, 3, 15, 12, 59) == []
    assert taken(desk, 2027, 3, 15, 13, 0) == [date(2027, 3, 15)]


def test_missed_weeks_give_one_message_and_a_failure_loses_none(desk):
    with pytest.raises(InvalidInputError, match="time zone"):
        reminders.set_reminder(desk, "on", WINTER)
    reminders.set_reminder(desk, "UTC", WINTER)
    with pytest.raises(KeyError), reminders.taking_ripe(desk.store, WINTER + timedelta(30)):
        raise KeyError
    assert (len(taken(desk, 2027, 4, 1)), taken(desk, 2027, 4, 2)) == (1, [])
    reminders.set_reminder(desk, "off")
    assert taken(desk, 2028, 1, 1) == []


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(ZONES), st.sampled_from([0, 4, 6]), st.sampled_from([0, 1, 2, 8, 23]))
def test_a_year_has_one_message_in_each_week_even_at_an_hour_that_is_skipped(name, weekday, hour):
    zone, moments = ZoneInfo(name), [WINTER]
    for _ in range(53):
        moments.append(reminders.next_after(moments[-1], weekday, time(hour, 15), zone))
    local = [it.astimezone(zone) for it in moments[1:]]
    assert {(b.date() - a.date()).days for a, b in pairwise(local)} == {7}
    assert {it.weekday() for it in local} == {weekday}
    assert sum(it.time() != time(hour, 15) for it in local) <= 2
