"""The typed register, on wording that the shipped model was not trained on."""

from dataclasses import replace

import pytest

from reqcore.extract.extraction import extract
from reqcore.model.documents import Statement
from reqcore.register.merge import merge
from tests.extract.builders import document, listed, register


def under(heading, *texts):
    return [Statement(text, headings=(heading,)) for text in texts]


def outline(rows):
    return [(row.type, row.frequency.value.label) for row in rows]


@pytest.mark.parametrize(
    ("text", "type", "label"),
    [
        ("Each Friday, send the Engineer a written progress report.", "progress-report", "weekly"),
        ("The Contractor shall write up a site diary every day.", "daily-report", "daily"),
        ("Submit a three-week look-ahead every Monday.", "look-ahead", "weekly"),
        ("The Contractor shall submit an updated programme monthly.", "schedule-update", "monthly"),
        (
            "The Contractor shall keep books and records of cost.",
            "accounting-records",
            "continuous",
        ),
    ],
)
def test_a_row_has_the_type_of_what_it_requires(text, type, label):
    assert outline(register(document(text))) == [(type, label)]


def test_a_schedule_update_is_one_row_however_often_it_is_restated():
    [row] = register(
        document(
            *under("Schedule", "The Contractor shall update the construction schedule monthly."),
            *under("Payment", "Submit an updated progress schedule by the 25th of each month."),
            *under("Records", "The Contractor shall submit a revised CPM schedule every month."),
        )
    )
    assert (row.type, len(row.findings)) == ("schedule-update", 3)


def test_a_daily_report_is_found_in_a_list_of_records():
    text = "The Contractor shall keep at the site test records, daily logs and delivery tickets."
    assert ("daily-report", "daily") in outline(register(document(text)))


def test_the_chapters_of_a_report_are_no_rows():
    stem = "The monthly progress report shall contain the following sections:"
    chapters = "Safety statistics", "Procurement status", "Cash flow", "Photographs"
    duty = "The Contractor shall submit a monthly progress report."
    assert outline(register(document(duty, *listed(stem, *chapters)))) == [
        ("progress-report", "monthly")
    ]


def test_a_safety_manual_has_no_daily_report():
    rows = register(
        document(
            *under("Scaffolds", "Inspect scaffolds daily and record the result on the tag."),
            *under("Cranes", "The operator shall complete a daily crane checklist."),
        )
    )
    assert "daily-report" not in {row.type for row in rows}


@pytest.mark.parametrize(
    "text",
    [
        "Daily reports are not required for this Contract.",
        "The Contractor need not submit a monthly progress report.",
        "No weekly look-ahead schedule shall be submitted.",
        "The Contractor is no longer required to submit certified payrolls.",
        "Nothing in this clause obliges the Contractor to submit a cost report.",
    ],
)
def test_a_negated_duty_is_no_row(text):
    assert register(document(text)) == ()


@pytest.mark.parametrize(
    "text",
    [
        "No later than the fifth of each month, the Contractor shall submit a progress report.",
        "The Contractor shall submit a monthly progress report, which need not be bound.",
    ],
)
def test_a_duty_with_a_negative_in_it_stands(text):
    assert outline(register(document(text))) == [("progress-report", "monthly")]


@pytest.mark.parametrize(("employer", "rows"), [("Owner", 0), ("Contractor", 1)])
def test_a_laboratorys_reports_are_those_of_its_employer(employer, rows):
    contract = document(
        *under("Testing", f"The {employer} shall employ and pay a testing laboratory."),
        *under("Laboratory Duties", "The laboratory shall submit a written report of each test."),
    )
    assert len(register(contract)) == rows


@pytest.mark.parametrize(
    "text",
    [
        "Submit a weekly schedule of the inspections that the special inspector will perform.",
        "Submit samples of each fill material 14 days before use; the laboratory will test them.",
        "The Contractor's own materials testing laboratory shall submit weekly test reports.",
    ],
)
def test_a_duty_stands_beside_the_owners_laboratory(text):
    assert register(document("The Owner will employ a testing laboratory.", text))


def test_the_best_evidence_for_a_usual_report_is_kept_whether_or_not_it_is_a_row():
    duty = "The Contractor shall submit a daily report."
    found = extract(document("Pour the slab.", "Daily reports shall be signed.", duty))
    assert next(it for it in found.evidence if it.type == "daily-report").citation.quote == duty


def test_findings_stored_without_beliefs_merge_as_they_stand():
    found = extract(
        document(
            "The Contractor shall submit a weekly progress report.",
            "If daywork is ordered, the Contractor shall submit daily daywork sheets.",
        )
    )
    progress, daywork = merge([replace(it, belief=None) for it in found.findings], ())
    assert outline([progress]) == [("progress-report", "weekly")]
    assert (progress.terms.condition, daywork.terms.condition.value) == (None, "daywork")


def test_items_in_a_trades_list_of_submittals_keep_their_own_rows():
    section = {"section": "07 92 00 Joint Sealants", "headings": ("Submittals",)}
    stem = "Submit the following:"
    items = "Sealant product data", "Primer product data", "Sealant certificates"
    rows = register(document(*listed(stem, *items, **section)))
    quotes = [{it.citation.quote for it in row.findings} - {stem} for row in rows]
    assert [each for each in quotes if each] == [{item} for item in items]


def test_two_reports_of_one_type_with_their_own_titles_and_periods_stay_apart():
    rows = register(
        document(
            "The Contractor shall submit a monthly plant usage return.",
            "The Contractor shall submit a weekly workforce report.",
        )
    )
    assert [row.frequency.value.label for row in rows] == ["monthly", "weekly"]


def test_a_usual_report_does_not_vanish_into_the_row_beside_it():
    rows = register(
        document(
            *under(
                "Project Schedule",
                "The Contractor shall update the project schedule monthly.",
                "The Contractor shall submit the updated project schedule each month.",
                "Provide a monthly project progress report, which shall refer to that schedule.",
            )
        )
    )
    assert outline(rows) == [("schedule-update", "monthly"), ("progress-report", "monthly")]


def test_a_monthly_report_among_safety_records_is_no_progress_report():
    rows = register(
        document(
            *under(
                "Records",
                "The Contractor shall keep a log of injuries and first aid cases.",
                "The Contractor shall record attendance at weekly toolbox talks.",
                "The Contractor shall submit a monthly report of hours worked and near misses.",
                "The Contractor shall keep scaffold inspection checklists on site.",
            )
        )
    )
    assert [it for it in outline(rows) if it[1] == "monthly"] == [("safety-report", "monthly")]
