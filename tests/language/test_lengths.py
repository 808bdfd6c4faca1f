"""Lengths of time and dates, however they are written."""

from datetime import date

import pytest

from reqcore.language.dates import dates, puts_day_first
from reqcore.language.lengths import lengths


@pytest.mark.parametrize(
    ("words", "months"),
    [
        ("1,095 calendar days", 36),
        ("1 095 days", 36),
        ("one thousand and ninety-five (1,095) consecutive calendar days", 36),
        ("one thousand ninety-five days", 36),
        ("1.5 years", 18),
        ("1½ years", 18),
        ("two and a half years", 30),
        ("two (2) years and six (6) months", 30),
        ("1 year, 6 months", 18),
        ("12 (Twelve) months", 12),
        ("540 (five hundred & forty) days", 17.7),
        ("365___ days", 12),
        ("78 weeks", 17.9),
        ("260 working days", 12),
        ("twentieth (20th) anniversary", 240),
        ("730th day", 24),
        ("end of Week 52", 12),
        ("number of calendar days allowed is 365", 12),
    ],
)
def test_a_length_is_found_with_its_words(words, months):
    text = f"Mind the {words}."
    [found] = lengths(text)
    assert (text[found.start : found.end], round(found.months, 1)) == (words, months)


@pytest.mark.parametrize("text", ["Pay $1,500 a day.", "See clause 4.2.1 days later.", "Daily."])
def test_other_figures_are_no_lengths(text):
    assert lengths(text) == []


@pytest.mark.parametrize(
    "words",
    [
        "March 1, 2027",
        "Mar. 1st 2027",
        "1 March 2027",
        "01-Mar-2027",
        "the first day of March in the year two thousand and twenty-seven",
        "2027-03-01",
        "01.03.2027",
    ],
)
def test_a_date_is_read(words):
    assert [it.day for it in dates(f"Start on {words}.", day_first=True)] == [date(2027, 3, 1)]


def test_a_documents_other_dates_say_which_figure_is_the_day():
    assert puts_day_first(["From 01/03/2027", "to 28/02/2028"])
    assert not puts_day_first(["From 03/01/2027", "to 02/28/2028"])
    assert puts_day_first(["From 01/03/2027", "Issued 4 January 2027"])
    assert dates("31/02/2027", day_first=True) == []
