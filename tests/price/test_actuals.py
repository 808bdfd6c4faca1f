from dataclasses import astuple, replace
from math import exp

import numpy as np
import pytest
from pytest import approx

from reqcore.inputs.actuals import read_actuals
from reqcore.model.effort import Effort, Range
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Actual, Norm, Provenance
from reqcore.price.actuals import fit_history
from reqcore.price.estimate import price
from tests.price.builders import assume, duty

REPORT = duty("R1", "Monthly progress report", confirmed=True)
CATALOGUE_MINUTES = 600


def estimate(actuals, row=REPORT, settings=""):
    history = fit_history([replace(it, type=it.type or REPORT.type) for it in actuals])
    assumptions = replace(assume(f"months 1 {settings}"), history=history)
    return price([row], assumptions, runs=2000)


def test_a_contract_value_is_read_at_its_headers_scale():
    text = b"report,minutes,Contract value ($m)\nDiary,30,12.5\nDiary,30,800k"
    assert [actual.contract_value for actual in read_actuals(text, "a.csv")] == [12.5e6, 8e5]


def test_actuals_are_read_in_their_headers_unit():
    text = "Project;Report;Hours;Contract value;Crew\n"
    text += "Dam;Diary;1,5;12m;40\nDam;Diary;0:45;;\nTotal;;2,25;;"
    assert [astuple(it)[:5] for it in read_actuals(text.encode(), "a.csv")] == [
        ("Diary", 90, "Dam", 12e6, 40),
        ("Diary", 45, "Dam", None, None),
    ]


def test_a_name_picks_the_type_unless_a_column_gives_it():
    text = (
        "report,minutes,type\nWeekly report,90,\nBlue sheet,9,Daywork sheets\nSite diary,5,work-log"
    )
    found = [(it.type, it.period) for it in read_actuals(text.encode(), "a.csv")]
    weekly = LABELS["weekly"]
    assert found == [("progress-report", weekly), ("daywork-record", None), ("work-log", None)]


def test_history_is_by_type_and_period_whatever_the_names():
    actuals = [Actual("A", 900), Actual("B", 900), Actual("C", 100, period=LABELS["weekly"])]
    rows = (duty("R1", "Z", it, type=REPORT.type) for it in ("monthly", "weekly", "biweekly"))
    monthly, weekly, biweekly = (estimate(actuals * 30, it).rows[0].minutes.likely for it in rows)
    assert (monthly, weekly) == approx((900, 100), rel=0.03)
    assert weekly < biweekly < monthly


def test_a_time_needs_a_unit_from_somewhere():
    text = "report,time,unit\nA,2,hours\nB,2,min\nC,2 h,"
    assert [actual.minutes for actual in read_actuals(text.encode(), "a.csv")] == [120, 2, 120]
    with pytest.raises(InvalidInputError, match=r"row 5.*minutes or hours"):
        read_actuals(f"{text}\nD,2,".encode(), "a.csv")


@pytest.mark.parametrize("minutes", ["", "0", "-5", "n/a", "30-60"])
def test_a_bad_time_is_refused_with_its_place(minutes):
    with pytest.raises(InvalidInputError, match='row 3, column "minutes"'):
        read_actuals(f"report,minutes\nDiary,30\nDiary,{minutes}".encode(), "a.csv")


def test_history_takes_over_from_the_catalogue_as_it_grows():
    likely = [estimate([Actual(REPORT.name, 200)] * n).rows[0].minutes.likely for n in (1, 4, 80)]
    assert CATALOGUE_MINUTES > likely[0] > likely[1] > likely[2] == approx(200, rel=0.02)


def test_a_row_takes_the_users_figure_else_history_else_the_catalogue():
    actuals = [Actual("Status report", 200)]
    rows = (
        replace(REPORT, effort=Effort(Range.exactly(5))),
        REPORT,
        duty("R1", "Cost report"),
    )
    sources = [estimate(actuals, row).rows[0].source for row in rows]
    assert sources == [Provenance.USER, Provenance.HISTORY, Provenance.PLACEHOLDER]


def test_minutes_follow_least_squares_on_size():
    actuals = [Actual(REPORT.name, 30 * crew**0.5, crew=crew) for crew in range(10, 400, 10)]
    for crew in (25, 400):
        row = estimate(actuals, settings=f"crew {crew}").rows[0]
        assert row.minutes.likely == approx(30 * crew**0.5, rel=0.03)


@pytest.mark.parametrize(
    ("jobs", "times", "between", "slope"),
    [(1, 5, 0.3, 0), (3, 1, 0.3, 0), (8, 4, 0.2, 0), (30, 1, 0.5, 0), (12, 3, 0.25, 0.4)],
)
def test_p80_covers_four_in_five_simulated_outcomes(jobs, times, between, slope):
    random = np.random.default_rng(jobs)
    covered = []
    for _ in range(250):
        usual = CATALOGUE_MINUTES * exp(random.normal(0, 0.5))
        crews = 50 * np.exp(random.normal(0, 0.8, jobs + 1))
        sized = usual * (crews / 50) ** slope
        actuals = [
            Actual(
                REPORT.name,
                mean * random.gamma(9, 1 / 9),
                f"job {n}",
                crew=crews[n] if slope else None,
            )
            for n, mean in enumerate(sized[:-1] * np.exp(random.normal(0, between, jobs)))
            for _ in range(times)
        ]
        settings = f"crew {crews[-1]:.1f}" if slope else ""
        p80 = 60 * estimate(actuals, settings=settings).hours.percentile(80)
        covered.append(np.mean(sized[-1] * np.exp(random.normal(0, between, 200)) <= p80))
    assert 0.75 <= np.mean(covered) <= 0.85


def test_recorded_times_count_alone_against_a_norm_of_no_minutes():
    history = fit_history([Actual("Report", 300, type=REPORT.type)])
    norms = (Norm(REPORT.type, Range.exactly(0)),)
    [row] = price([REPORT], replace(assume(), history=history, norms=norms), runs=200).rows
    assert row.minutes.likely == approx(300, rel=0.02)
