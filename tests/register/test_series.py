"""Several periods in one sentence."""

import pytest

from tests.extract.builders import document, register


def rows_of(duty):
    return register(document(f"The Contractor shall {duty}."))


def periods(duty):
    return sorted(row.frequency.value.label for row in rows_of(duty))


@pytest.mark.parametrize(
    "duty",
    [
        "submit weekly and monthly progress reports",
        "submit (a) a Weekly Progress Report and (b) a Monthly Progress Report",
        "submit a weekly status report and a monthly progress report",
        "submit a weekly progress report and shall submit a monthly progress report",
        "submit progress reports on a weekly and monthly basis",
        "submit progress reports weekly and monthly",
    ],
)
def test_a_weekly_and_a_monthly_report_are_two_rows(duty):
    assert periods(duty) == ["monthly", "weekly"]


@pytest.mark.parametrize(
    ("duty", "labels"),
    [
        ("submit daily, weekly and monthly reports to the Engineer", "daily monthly weekly"),
        ("submit weekly reports, monthly summaries and an annual report", "annual monthly weekly"),
        ("submit a daily labour return and a daily plant return", "daily daily"),
    ],
)
def test_each_report_of_a_list_has_its_row(duty, labels):
    assert periods(duty) == labels.split()


def test_a_weekly_summary_beside_a_diary_is_no_daily_report():
    rows = rows_of("keep a daily log, and submit a weekly summary and a monthly report")
    assert [(row.frequency.value.label, row.type) for row in rows] == [
        ("daily", "daily-report"),
        ("weekly", "progress-report"),
        ("monthly", "progress-report"),
    ]


@pytest.mark.parametrize(
    "duty",
    [
        "submit a monthly report summarising the daily reports and weekly reports",
        "review the Engineer's weekly reports and submit a monthly progress report",
        "prepare, based on the daily logs, a monthly report",
    ],
)
def test_what_a_report_is_made_from_is_no_row(duty):
    assert periods(duty) == ["monthly"]
