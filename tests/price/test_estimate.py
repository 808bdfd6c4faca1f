from dataclasses import replace
from itertools import pairwise
from math import exp, log, sqrt
from statistics import fmean

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from reqcore.model.duties import Cited, Kind
from reqcore.model.effort import Effort, Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Assumptions, Estimate, Origin, Provenance
from reqcore.price import spread
from reqcore.price.estimate import price
from reqcore.price.rates import DEFAULT_RATE
from tests.price.builders import REGISTER, assume, duty

# Jafari et al. 2021, Table 5.
TABLE_5 = (
    duty("R1", "First", "daily", minutes=(45, 60, 75)),
    duty("R2", "Second", "biweekly", minutes=(90, 120, 150)),
    duty("R3", "Third", "biweekly", minutes=(210, 240, 270)),
    duty("R4", "Fourth", "biweekly", minutes=(360, 420, 480)),
)


def test_the_independent_model_reproduces_the_paper():
    estimate = price(TABLE_5, assume("working days 490 rate 60 independent yes"))
    assert [row.count.likely for row in estimate.rows] == approx([490, 49, 49, 49])
    hours = estimate.hours
    assert (hours.mean, hours.sd, hours.percentile(90)) == approx((1127, 55.7, 1200), rel=0.005)
    assert estimate.cost.mean == approx(67_620)


def moments(points):
    a, b, c = points
    mean = (a + b + c) / 3
    return mean, mean**2 + (a * a + b * b + c * c - a * b - a * c - b * c) / 18


def test_the_default_model_agrees_with_its_closed_form():
    estimate = price(REGISTER, assume("months 12/15/24 rate 80 rate scheduler 120"))
    rows = estimate.headline_rows
    stretch, stretch_squared = moments((12 / 15, 1, 24 / 15))
    timed = {row.id for row in rows} - {"R11"}  # the warranty period follows the job

    def product(a, b):
        """The expected product of two rows' costs."""
        which = 1 if a is b else 0
        own = [
            row.chance * moments(row.minutes)[which] * moments(row.count)[which] for row in (a, b)
        ]
        value = (own[0] if a is b else own[0] * own[1]) * a.rate * b.rate / 3600
        value *= [1, stretch, stretch_squared][(a.id in timed) + (b.id in timed)]
        if a.source is b.source is Provenance.PLACEHOLDER:
            value *= exp(spread.PLACEHOLDERS**2)
        if a.count_source is b.count_source is Provenance.PLACEHOLDER:
            value *= exp(spread.EVENTS**2)
        if "R10" not in (a.id, b.id):  # the one that is confirmed
            value *= exp(spread.READING**2)
        return value * exp(spread.PACE**2)

    mean = sum(
        row.chance
        * row.minutes.mean
        * row.count.mean
        * row.rate
        / 60
        * stretch ** (row.id in timed)
        for row in rows
    )
    assert estimate.cost.mean == approx(mean)
    assert fmean(estimate.cost.quantiles[1:-1]) == approx(mean, rel=0.003)
    square = sum(product(a, b) for a in rows for b in rows)
    assert estimate.cost.sd == approx(sqrt(square - mean**2), rel=0.01)


@pytest.mark.parametrize("text", ["months 18", "months 12-30"])
def test_p90_is_steady_between_seeds(text):
    p90s = [price(REGISTER, assume(text), seed=seed).cost.percentile(90) for seed in range(10)]
    assert 1 < max(p90s) / min(p90s) < 1.002


def test_the_order_of_rows_does_not_move_the_price():
    forward, backward = (price(rows).cost.quantiles for rows in (REGISTER, REGISTER[::-1]))
    assert forward == approx(backward, rel=1e-5)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.lists(st.sampled_from(REGISTER), unique=True),
    st.floats(0.1, 90),
    st.sampled_from(["", "start 17 March 2027", "include all", "overhead scheduler shifts 2"]),
)
def test_parts_add_up_to_totals(rows, months, more):
    estimate = price(rows, assume(f"months {months:.2f} rate 70 rate accountant 40 {more}"), 500)
    lines = [line for line in estimate.lines if line.in_headline]
    for parts in (estimate.headline_rows, estimate.roles, estimate.months):
        assert sum(part.hours for part in parts) == approx(estimate.hours.mean)
        assert sum(part.cost for part in parts) == approx(estimate.cost.mean)
    assert sum(line.cost.mean for line in lines) == approx(estimate.cost.mean)
    assert list(estimate.cost.quantiles) == sorted(estimate.cost.quantiles)


def test_an_estimate_survives_json():
    estimate = price(REGISTER, assume("months 18-24 start 3 March 2027 rate clerk 40"), 1000)
    assert msgspec.json.decode(msgspec.json.encode(estimate), type=Estimate) == estimate
    with pytest.raises(InvalidInputError):
        estimate.cost.percentile(101)


def test_duration_is_the_users_else_the_contracts_else_the_default():
    stated = Assumptions(stated_months=Cited(30.0, "thirty months"))
    found = [
        price(TABLE_5, assumptions, 100).duration
        for assumptions in (replace(stated, months=Range.exactly(9)), stated, Assumptions())
    ]
    assert [(each.months.likely, each.origin) for each in found] == [
        (9, Origin.USER),
        (30, Origin.CONTRACT),
        (12, Origin.DEFAULT),
    ]


def test_the_default_rate_keeps_its_currency_and_is_never_mixed_in():
    default = price(TABLE_5, assume("months 9 currency KES contract value 90m"), 100)
    assert (default.currency, default.indicative, default.value_share) == ("USD", True, None)
    few = price(REGISTER, assume("months 9 currency KES rate clerk 900 rate scheduler 700"), 100)
    assert (few.currency, few.unconfirmed, few.unmatched_roles) == ("USD", ("rates",), ["clerk"])
    assert few.cost == price(REGISTER, assume("months 9"), 100).cost


def test_a_role_without_a_rate_keeps_the_default_and_the_mark_stays():
    estimate = price(REGISTER, assume("months 9 currency USD rate scheduler 25"), 100)
    assert {split.rate for split in estimate.roles} == {25, DEFAULT_RATE}
    assert estimate.unconfirmed == ("rates",)


@pytest.mark.parametrize(("rates", "unconfirmed"), [("", ("rates",)), ("rate c 800", ())])
def test_rates_for_most_roles_stand_for_the_rest_in_another_currency(rates, unconfirmed):
    row = duty("R1", "Memo", effort=Effort(roles=tuple(map(Role, "abc"))))
    estimate = price([row], assume(f"months 9 currency KES rate a 900 rate b 700 {rates}"), 100)
    assert (estimate.currency, estimate.rate, estimate.unconfirmed) == ("KES", 800, unconfirmed)


def test_doubt_about_the_reading_shrinks_as_costly_rows_are_confirmed():
    sure = [replace(row, confidence=1) for row in REGISTER]
    costliest = [row.id for row in price(sure, runs=100).headline_rows]
    costs = [
        price([replace(it, confirmed=it.id in costliest[:n]) for it in sure], runs=20_000).cost
        for n in (0, 1, 4, len(costliest))
    ]
    assert [cost.mean for cost in costs] == approx([costs[0].mean] * 4)
    assert all(wide.sd > narrow.sd for wide, narrow in pairwise(costs))


def test_the_bid_figure_is_a_percentile_with_yearly_escalation_and_markup():
    text = "months 24 rate 80 percentile P70 escalation 4% markup 10%"
    estimate = price(TABLE_5, assume(text), 2000)
    figure = estimate.bid_figure
    assert figure.cost == approx(estimate.cost.percentile(70), rel=0.005)
    evenly_spent = (1.04**2 - 1) / (2 * log(1.04)) - 1
    assert figure.escalation == approx(figure.cost * evenly_spent, rel=0.02)
    assert figure.total == approx(1.1 * (figure.cost + figure.escalation), rel=0.001)
    assert estimate.cost == price(TABLE_5, assume("months 24 rate 80"), 2000).cost


def test_roles_priced_elsewhere_leave_the_cost_still_to_add():
    effort = Effort(Range.exactly(480), (Role("foreman", 3), Role("clerk")))
    row = duty("R1", "Memo", "daily", effort=effort)
    estimate = price([row], assume("working days 100 rate 50 overhead foreman value 1m"), 100)
    assert (estimate.hours.mean, estimate.cost.mean) == approx((800, 10_000))
    assert (estimate.covered_cost, estimate.value_share) == approx((30_000, 0.01))
    assert [role.load for role in estimate.roles] == approx([0.75, 0.25])


def test_submittals_are_a_line_of_their_own_until_switched_in():
    apart, together = (price(REGISTER, assume(text)) for text in ("", "include submittals"))
    line = next(line for line in apart.lines if line.kind is Kind.SUBMITTAL)
    assert (line.rows, line.in_headline) == (1, False)
    assert together.cost.mean == approx(apart.cost.mean + line.cost.mean)
    assert together.cost.percentile(50) > apart.cost.percentile(50)


def test_an_extra_month_costs_what_repricing_says():
    short, long = (price(REGISTER, assume(f"months {months}"), 100) for months in (18, 19))
    assert short.extra_month_cost == approx(long.cost.mean - short.cost.mean)


def test_months_follow_the_calendar_and_the_warranty_follows_them():
    months = price(REGISTER, assume("months 2 start 16 November 2027"), 100).months
    assert [m.label for m in months] == ["Nov 2027", "Dec 2027", "Jan 2028", "Warranty period"]


def test_the_tornado_is_led_by_the_widest_input():
    estimate = price(REGISTER, assume("months 6-36"))
    widths = [driver.high - driver.low for driver in estimate.drivers]
    assert estimate.drivers[0].name == "Duration"
    assert widths == sorted(widths, reverse=True)
    assert all(driver.low < estimate.cost.mean < driver.high for driver in estimate.drivers)


def test_the_placeholder_share_counts_only_placeholder_minutes():
    estimate = price([REGISTER[0], REGISTER[1], REGISTER[9]], runs=100)
    assert [row.source for row in estimate.rows] == ["library", "placeholder", "user"]
    assert estimate.placeholder_share == approx(estimate.rows[1].cost / estimate.cost.mean)
