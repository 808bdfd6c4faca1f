from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from reqcore.catalogue.types import TYPES
from reqcore.model.duties import Cited, Kind, Phase, Rival, Terms
from reqcore.model.effort import Effort, Range, Role
from reqcore.model.frequency import LABELS, Frequency, Unit
from reqcore.model.pricing import Actual, Norm, Provenance
from reqcore.price.actuals import fit_history
from reqcore.price.calendar import per_month
from reqcore.price.estimate import price
from reqcore.price.work import Workload
from tests.price.builders import REGISTER, assume, duty, priced


@pytest.mark.parametrize(
    ("frequency", "calendar", "count"),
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
def test_counts_follow_the_calendar(frequency, calendar, count):
    row = priced(duty("R1", "Memo", frequency), calendar)
    assert (*row.count, row.count_source) == approx((count, count, count, "contract"), abs=0.05)


def test_test_reports_are_many_and_accident_reports_few():
    tests, accidents = (priced(duty("R1", n, "event")) for n in ("Test reports", "Accident report"))
    assert tests.count.likely > 5 * accidents.count.likely
    assert tests.count_source is Provenance.PLACEHOLDER


def test_an_occasional_type_that_is_read_as_daily_cannot_carry_the_total():
    misread = priced(duty("R1", "Recovery schedule", "daily"))
    assert misread.hours < priced(duty("R1", "Daily report", "daily")).hours
    assert priced(duty("R1", "Recovery schedule", "annual")).minutes.likely == 480


def test_an_assumed_period_gives_an_uncertain_count():
    row = priced(replace(duty("R1", "Memo"), frequency=Cited(LABELS["monthly"])))
    assert (*row.count, row.count_source) == (6, 12, 18, Provenance.PLACEHOLDER)


def test_the_share_is_the_users_else_the_phases_else_the_types():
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


def test_a_schedule_update_keeps_its_whole_effort_when_it_goes_in_with_an_invoice():
    update, invoice = REGISTER[3], REGISTER[11]
    packaged = replace(update, package=invoice.id)
    assert priced(packaged, others=[invoice]).cost == priced(update).cost
    assert priced(packaged, others=[replace(invoice, applies=False)]).applies
    repeat = priced(replace(update, id="R9", package=update.id), others=[update])
    assert repeat.cost == approx(priced(update).cost / 4)


def test_catalogue_minutes_grow_with_size_contents_and_period_but_a_users_do_not():
    report = duty("R1", "Progress report")
    usual = priced(report).minutes.likely
    listed = replace(report, terms=Terms(contents=(Cited("a part"),) * 5))
    assert priced(listed).minutes.likely == approx(1.2 * usual)
    assert priced(report, "value 300m").minutes.likely > usual
    assert priced(report, "crew 10").minutes.likely < usual
    assert usual / 2 < priced(duty("R1", "Progress report", "biweekly")).minutes.likely < usual
    own = replace(listed, effort=Effort(Range.exactly(50)))
    assert priced(own, "crew 900").minutes.likely == 50


def test_only_the_type_picks_the_effort():
    update = duty("R1", "Schedule update")
    assert priced(replace(update, name="Daily report")).cost == priced(update).cost
    assert priced(replace(update, type="weather-log")).cost < priced(update).cost / 10


def test_one_trades_manual_is_less_work_than_the_whole_set():
    manuals = duty("S1", "Manuals", "once", kind=Kind.SUBMITTAL, type="manual")
    whole, pumps = (priced(replace(manuals, group=it)) for it in ("01 78 23", "22 11 23"))
    assert whole.minutes.likely > 5 * pumps.minutes.likely


PERIODS = [
    *(it for it in LABELS.values() if it.per_year),
    *(Frequency(Unit.WEEK, count) for count in (2, 3, 6, 7)),
    *(Frequency(Unit.DAY, 3), Frequency(Unit.WEEK, 7, 10), Frequency(Unit.MONTH, 1, 36)),
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    entry=st.sampled_from(list(TYPES.values())),
    months=st.floats(0.5, 60),
    calendar=st.sampled_from(["", "shifts 2", "days per week 7", "days per week 4 holidays 30"]),
    phase=st.sampled_from([None, *Phase]),
    norm=st.sampled_from([None, *PERIODS]),
)
def test_more_often_never_costs_less(entry, months, calendar, phase, norm):
    norms = (Norm(entry.id, Range(10, 20, 40), norm),) if norm else ()
    assumptions = replace(assume(f"months {months:.2f} {calendar}"), norms=norms)
    row = duty("R1", "Any", type=entry.id, terms=Terms(phase=phase and Cited(phase)))
    twin = replace(row, id="R2", frequency=Cited(LABELS["weekly"], "words"))
    periods = [LABELS["once"], *sorted(PERIODS, key=lambda it: per_month(it, assumptions))]
    jobs = (
        Workload([twin, replace(row, frequency=Cited(it, "words"))], assumptions) for it in periods
    )
    costs = [sum(work.cost for work in job.works) for job in jobs]
    assert all(rarer <= oftener * (1 + 1e-9) for rarer, oftener in pairwise(costs))


def test_a_rival_period_moves_the_mean_and_widens_the_spread_until_the_row_is_confirmed():
    sure = duty("R1", "Memo", minutes=(60, 60, 60))
    unsure = replace(sure, rivals=(Rival(LABELS["semimonthly"], 0.25),))
    assert (priced(unsure).base_hours, priced(unsure).hours) == approx((12, 15))
    assert priced(unsure).doubt == approx(priced(sure).rate * 12 * (0.25 * 0.75) ** 0.5)
    before, after = (price([row], runs=20_000).hours for row in (sure, unsure))
    assert fmean(after.quantiles[1:-1]) == approx(15, rel=0.01)
    assert after.percentile(90) > 1.3 * before.percentile(90)
    assert priced(replace(unsure, confirmed=True)).hours == approx(12)


def test_a_direct_cost_adds_money_but_no_hours_and_ignores_the_pace():
    effort = Effort(Range.exactly(0), direct_cost=500, chance=0.5)
    estimate = price([duty("R1", "Drone survey", effort=effort, confirmed=True)], runs=2000)
    assert (estimate.hours.mean, estimate.base_cost, estimate.cost.mean) == (0, 3000, 3000)
    assert (estimate.cost.percentile(40), estimate.cost.percentile(100)) == (0, 6000)
    assert sum(split.cost for split in estimate.roles) == 3000


def test_a_rows_figure_beats_history_which_is_shrunk_toward_the_norm():
    norm = Norm("daily-report", Range(10, 20, 30), roles=(Role("foreman"),), code="01-310")
    timed = fit_history([Actual("Diary", 10, type="daily-report")])

    def row_with(history, norms, **fields):
        assumptions = replace(assume("crew 400"), history=history, norms=norms)
        return price([duty("R1", "Daily report", "daily", **fields)], assumptions, 100).rows[0]

    by_norm = row_with((), (norm,))
    assert (by_norm.minutes, by_norm.source, by_norm.code) == (norm.minutes, "norm", "01-310")
    assert by_norm.roles == norm.roles
    assert 10 < row_with(timed, (norm,)).minutes.likely < row_with(timed, ()).minutes.likely < 20
    assert row_with(timed, (norm,), minutes=(5, 5, 5)).minutes.likely == 5
