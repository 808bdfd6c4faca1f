from dataclasses import replace

from reqcore.model.review import Concern
from reqcore.render.readiness import Need, needs
from reqcore.usecases.review import review_of
from tests.render.builders import CONFIRMED, DAYWORK, analysis, row


def typed(type_id, *args, **fields):
    return replace(row(*args, **fields), type=type_id)


def test_rows_outside_the_price_come_first_then_duplicates_then_unusual_rows():
    rows = [
        typed("daily-report", "R1", "Daily report", "daily"),
        typed("progress-report", "R2", "Monthly report", "monthly"),
        typed("progress-report", "R3", "Weekly report", "weekly", terms=DAYWORK),
        typed("daily-report", "R4", "Site diary", "weekly"),
        typed("environmental-report", "R5", "Noise report", "weekly"),
        typed("progress-report", "R6", "Quarterly report", "quarterly"),
        typed("weather-log", "R7", "Frost log", "annual", terms=DAYWORK),
    ]
    doubts = review_of(analysis(rows)).doubts
    assert [(it.ref, it.concern) for it in doubts[:3]] == [
        ("R3", Concern.OUTSIDE),
        ("R4", Concern.DUPLICATE),
        ("R5", Concern.UNUSUAL),
    ]
    assert {it.ref: it.twin.id for it in doubts if it.twin} == {"R4": "R1"}
    assert doubts[-1].ref == "R7"


def test_a_bid_is_not_ready_while_a_weekly_report_lies_outside_its_price():
    daily = typed("daily-report", "R1", "Daily report", "daily", confirmed=True)
    weekly = typed("progress-report", "R2", "Weekly report", "weekly", terms=DAYWORK)
    sized = replace(CONFIRMED, crew=40)
    assert needs(analysis([daily, weekly], sized)) == [Need.OUTSIDE]
    assert needs(analysis([daily, replace(weekly, confirmed=True)], sized)) == []
