import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.language.frequency import is_ambiguous, mentions, parse_frequency
from reqcore.language.numbers import number
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS, Frequency, Unit


@pytest.mark.parametrize(
    ("words", "label", "per_year"),
    [
        ("every Friday", "weekly", 52),
        ("on Mondays", "weekly", 52),
        ("each shift", "shift", 260),
        ("each working day", "daily", 260),
        ("fortnightly", "biweekly", 26),
        ("Bi-Weekly", "biweekly", 26),
        ("every other week", "biweekly", 26),
        ("every 14 days", "biweekly", 26),
        ("every ten (10) working days", "biweekly", 26),
        ("once in a fortnight", "biweekly", 26),
        ("twice a month", "semimonthly", 24),
        ("1st and 15th of each month", "semimonthly", 24),
        ("each calendar month", "monthly", 12),
        ("intervals not exceeding thirty (30) days", "monthly", 12),
        ("every three months", "quarterly", 4),
        ("six-monthly", "semiannual", 2),
        ("twice yearly", "semiannual", 2),
        ("each anniversary", "annual", 1),
        ("every two months", "periodic", 6),
        ("three times per week", "periodic", 156),
        ("semi-weekly", "periodic", 104),
        ("3 per week", "periodic", 156),
        ("per calendar quarter", "quarterly", 4),
        ("six-monthly intervals", "semiannual", 2),
        ("every 2nd week", "biweekly", 26),
        ("every second Friday", "biweekly", 26),
        ("every third month", "quarterly", 4),
        ("every second Tuesday of the month", "monthly", 12),
        ("first and third Tuesday of every month", "semimonthly", 24),
        ("2nd Monday and 4th Monday of each month", "semimonthly", 24),
        ("April and October of each year", "semiannual", 2),
        ("January 15, April 15, July 15 and October 15 of each year", "quarterly", 4),
        ("every Monday and Thursday", "periodic", 104),
        ("on Mondays, Wednesdays and Fridays", "periodic", 156),
        ("biannually", "semiannual", 2),
        ("intervals not exceeding 28 days", "monthly", 12),
        ("twice daily", "periodic", 520),
    ],
)
def test_a_frequency_is_found_with_its_words(words, label, per_year):
    [mention] = mentions(f"Hand in the log, {words}, to the Engineer.")
    assert (mention.frequency.label, mention.frequency.per_year) == (label, per_year)
    assert mention.words == words


@pytest.mark.parametrize(
    "text",
    [
        "Submit the report within 7 days.",
        "Submit a three-week look-ahead.",
        "Damages are $500 per day.",
        "Give notice one month before the test.",
        "Keep the records for three years.",
        "Report every 0 days.",
        "No work is allowed on Saturdays and Sundays.",
        "No work is allowed on Saturdays, Sundays or legal holidays.",
    ],
)
def test_deadlines_horizons_and_rates_are_not_frequencies(text):
    assert mentions(text) == ()


def test_bi_monthly_is_taken_as_the_more_frequent_and_flagged():
    [mention] = mentions("a bi-monthly report")
    assert mention.frequency.label == "semimonthly"
    assert is_ambiguous(mention.words)
    assert not is_ambiguous("bi-weekly")


def test_a_typed_bi_monthly_is_refused_with_both_readings():
    with pytest.raises(InvalidInputError, match=r"twice a month.*every 2 months"):
        parse_frequency("Bimonthly")


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        (" WEEKLY ", "weekly"),
        ("2x month", "semimonthly"),
        ("as needed", "event"),
        ("one-off", "once"),
    ],
)
def test_typed_frequencies(typed, label):
    assert parse_frequency(typed) == LABELS[label]


@pytest.mark.parametrize("typed", ["", "often", "weekly or monthly", "within 7 days"])
def test_a_cell_without_exactly_one_frequency_gives_none(typed):
    assert parse_frequency(typed) is None


@pytest.mark.parametrize("label", LABELS)
def test_labels_read_back(label):
    assert parse_frequency(label) == parse_frequency(str(LABELS[label])) == LABELS[label]


@settings(derandomize=True, deadline=None)
@given(
    st.integers(1, 9),
    st.integers(1, 40),
    st.sampled_from(["shifts", "days", "working days", "weeks", "months"]),
)
def test_whatever_is_read_is_written_in_words_that_read_back(count, every, unit):
    frequency = parse_frequency(f"{count} times every {every} {unit}")
    assert parse_frequency(str(frequency)) == frequency


def test_days_that_fit_no_week_keep_their_own_rate():
    assert parse_frequency("every 10 days") == Frequency(Unit.WEEK, 7, 10)


@pytest.mark.parametrize(
    ("words", "value"),
    [("14", 14), ("twenty-one", 21), ("three hundred and sixty five", 365), ("ten (10)", 10)],
)
def test_numbers(words, value):
    assert number(words) == value


def test_a_lost_space_does_not_hide_a_frequency():
    assert [it.words for it in mentions("Send it at the end ofeach month.")] == ["each month"]
