from dataclasses import replace

import pytest
from pytest import approx

from reqcore.inputs.values import role_name
from reqcore.model.duties import Cited, Kind, Phase, Terms
from reqcore.model.effort import Effort, Range
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Provenance
from reqcore.price.estimate import price
from reqcore.price.library import find_entry, library
from tests.price.builders import REGISTER, duty, priced


def test_every_library_entry_is_sound():
    entries = [entry for of_kind in library().values() for entry in of_kind]
    assert len({entry.name for entry in entries}) == len(entries) >= 40
    for entry in entries:
        assert entry.usual or entry.yearly or entry.count, entry.name
        assert not (entry.yearly and entry.count), entry.name
        assert not (entry.statutory and entry.ask), entry.name
        assert all(role_name(role.name) == role.name for role in entry.roles)
        for points in filter(None, (entry.minutes, entry.yearly, entry.count)):
            assert 0 <= points.minimum <= points.likely <= points.maximum, entry.name
        if not entry.source:
            assert entry.minutes.maximum >= 3 * entry.minutes.minimum, entry.name


@pytest.mark.parametrize(
    ("name", "frequency", "entry"),
    [
        ("Site diary", "daily", "Daily report"),
        ("Report", "daily", "Daily report"),
        ("Daily CQC report", "daily", "Daily quality control report"),
        ("Monthly progress and cost report", "monthly", "Progress report"),
        ("Progress reports", "weekly", "Weekly progress report"),
        ("Statement of the cost of materials", "continuous", "Log or record"),
        ("Three-week look-ahead schedule", "weekly", "Look-ahead schedule"),
        ("Updated programme", "monthly", "Schedule update"),
        ("Schedule narrative report", "monthly", "Schedule narrative or diagram"),
        ("Certified payrolls", "weekly", "Certified payroll"),
        ("Application for payment", "monthly", "Payment application"),
        ("Final application for payment", "once", "Final account"),
        ("Accident report", "event", "Accident report"),
        ("Register of accidents", "continuous", "Injury log"),
        ("Pile driving records", "daily", "Trade log or ticket"),
        ("Slump test reports", "event", "Routine materials test report"),
        ("Visitor register", "continuous", "Log or record"),
        ("Tenant liaison memo", "weekly", "Other report"),
    ],
)
def test_names_find_their_entry(name, frequency, entry):
    assert find_entry(Kind.REPORT, frequency, name).name == entry


@pytest.mark.parametrize(
    ("frequency", "settings", "count"),
    [
        ("daily", "months 12", 260.9),
        ("daily", "months 12 days per week 6 holidays 10", 303.1),
        ("shift", "working days 100 shifts 2", 200),
        ("weekly", "working days 120 days per week 6", 20),
        ("semimonthly", "months 18", 36),
        ("quarterly", "months 18", 6),
        ("annual", "months 6", 1),
        ("once", "months 60", 1),
    ],
)
def test_counts_follow_the_calendar(frequency, settings, count):
    row = priced(duty("R1", "Memo", frequency), settings)
    assert (*row.count, row.count_source) == approx((count, count, count, "contract"), abs=0.05)


def test_test_reports_are_many_and_accident_reports_few():
    tests, accidents = (priced(duty("R1", n, "event")) for n in ("Slump tests", "Accident report"))
    assert tests.count.likely > 5 * accidents.count.likely
    assert tests.count_source is Provenance.PLACEHOLDER


def test_an_occasional_type_that_is_read_as_daily_cannot_carry_the_total():
    misread = priced(duty("R1", "Recovery plan", "daily"))
    assert misread.hours < priced(duty("R1", "Daily report", "daily")).hours
    assert priced(duty("R1", "Recovery plan", "annual")).minutes.likely == 480


def test_an_assumed_period_gives_an_uncertain_count():
    row = priced(replace(duty("R1", "Memo"), frequency=Cited(LABELS["monthly"])))
    assert (*row.count, row.count_source) == (6, 12, 18, Provenance.PLACEHOLDER)


def test_the_share_is_the_users_else_the_phases_else_the_librarys():
    piles = duty("R1", "Pile driving log", "weekly")
    late = duty("R1", "Pile driving log", "weekly", phase=Phase.COMMISSIONING)
    rows = [priced(row) for row in (piles, late, replace(late, effort=Effort(share=0.5)))]
    assert [row.share for row in rows] == approx([0.25, 0.15, 0.5])
    assert rows[2].count.likely == approx(2 * rows[0].count.likely)


def test_a_users_count_replaces_the_frequencys():
    assert priced(duty("R1", "Memo", effort=Effort(count=Range(2, 3, 7)))).count == Range(2, 3, 7)


def test_a_conditional_row_is_outside_the_price_until_switched_in():
    daywork = REGISTER[7]
    outside, inside = (price([row], runs=100) for row in (daywork, replace(daywork, applies=True)))
    assert (outside.cost.mean, outside.cost.percentile(100)) == (0, 0)
    assert inside.cost.mean == approx(outside.rows[0].cost) != 0


def test_a_doubtful_row_counts_by_its_chance_until_confirmed():
    doubtful = duty("R1", "Memo", confidence=0.6, minutes=(60, 60, 60))
    assert priced(doubtful).hours == approx(7.2)
    assert priced(replace(doubtful, confirmed=True)).hours == approx(12)
    assert priced(doubtful).doubt > priced(replace(doubtful, confirmed=True)).doubt
    hours = price([doubtful]).hours
    assert hours.percentile(39) == 0 < hours.percentile(41)


def test_a_part_of_a_package_costs_an_increment_and_goes_out_with_it():
    update, narrative = REGISTER[3:5]
    alone = priced(replace(narrative, package=None))
    assert priced(narrative, others=[update]).cost == approx(alone.cost / 4)
    assert not priced(narrative, others=[replace(update, applies=False)]).applies


def test_a_repeat_of_a_report_that_a_job_has_once_is_priced_as_a_part():
    first, repeat = duty("R1", "Monthly invoice"), duty("R2", "Payment request", confidence=0.99)
    full, part = price([first, repeat], runs=100).rows
    assert part.minutes.likely == full.minutes.likely / 4
    assert "produced with R1" in part.basis


def test_library_minutes_grow_with_size_contents_and_period_but_a_users_do_not():
    report = duty("R1", "Progress report")
    usual = priced(report).minutes.likely
    listed = replace(report, terms=Terms(contents=(Cited("a part"),) * 5))
    assert priced(listed).minutes.likely == approx(1.2 * usual)
    assert priced(report, "value 300m").minutes.likely > usual
    assert priced(report, "crew 10").minutes.likely < usual
    assert usual / 2 < priced(duty("R1", "Progress report", "biweekly")).minutes.likely < usual
    own = replace(listed, effort=Effort(Range.exactly(50)))
    assert priced(own, "crew 900").minutes.likely == 50


def test_a_critical_path_schedule_is_priced_as_a_baseline():
    entry = find_entry(Kind.SUBMITTAL, "once", "Baseline critical path schedule")
    assert entry.name == "Baseline schedule"
