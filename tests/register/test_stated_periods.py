"""A period that a clause states plainly reaches its row, however unusual it is."""

import pytest

from tests.extract.builders import document, register

PER_YEAR = {
    "every second week": 26,
    "twice a week": 104,
    "four times a week": 208,
    "every Tuesday and Friday": 104,
    "every two months": 6,
    "three times a year": 3,
    "in May and November of each year": 2,
    "at intervals of not more than 30 days": 12,
}


def clause(subject, period):
    return f"The Contractor shall submit a {subject} report to the Owner {period}."


@pytest.mark.parametrize("subject", ["noise monitoring", "cofferdam inspection", "fuel usage"])
@pytest.mark.parametrize("period", PER_YEAR)
def test_the_row_has_the_stated_period(subject, period):
    [row] = register(document(clause(subject, period)))
    assert row.frequency.value.per_year == pytest.approx(PER_YEAR[period], rel=0.03)


@pytest.mark.parametrize("period", PER_YEAR)
def test_a_clause_keeps_its_period_beside_one_with_another(period):
    rows = register(document(clause("haul road", "five times a month"), clause("cost", period)))
    expected = [60, PER_YEAR[period]]
    assert [it.frequency.value.per_year for it in rows] == pytest.approx(expected, rel=0.03)


def test_what_illustrates_a_report_is_no_further_report():
    [row] = register(document("Submit a monthly fencing report with supporting photographs."))
    assert row.type != "progress-photos"
