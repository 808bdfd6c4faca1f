from dataclasses import replace

import pytest
from pytest import approx

from reqcore.inputs.whatifs import parse_changes
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Action, Change
from reqcore.price.estimate import price
from reqcore.price.whatif import what_if
from tests.price.builders import REGISTER, assume, duty

ASSUMED = assume("months 18 rate 80 rate clerk 40")
ESTIMATE = price(REGISTER, ASSUMED)
COST = {row.id: row.cost for row in ESTIMATE.rows}


def propose(rows, assumptions):
    return price(rows, assumptions, runs=100).concessions


def added(name, type_id, label, minutes=None):
    return Change(Action.ADD, words=name, type=type_id, frequency=LABELS[label], minutes=minutes)


def ask(text):
    return what_if(REGISTER, ASSUMED, parse_changes(text, REGISTER, ASSUMED))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Drop r3", [Change(Action.DROP, "R3")]),
        ("drop R3, R9 and R1", [Change(Action.DROP, row) for row in ("R3", "R9", "R1")]),
        ("remove the photographs", [Change(Action.DROP, "R9")]),
        ("R3 takes 2 h", [Change(Action.MINUTES, "R3", minutes=Range.exactly(120))]),
        ("R3 minutes 10/20/40", [Change(Action.MINUTES, "R3", minutes=Range(10, 20, 40))]),
        (
            "make the photographs 30-50 min",
            [Change(Action.MINUTES, "R9", minutes=Range(30, 40, 50))],
        ),
        ("add a daily report", [added("Daily report", "daily-report", "daily")]),
        (
            "add weekly progress report",
            [added("Weekly progress report", "progress-report", "weekly")],
        ),
        ("add cost-report", [added("Cost report", "cost-report", "monthly")]),
        (
            "add drone survey every 2 weeks at 3 h",
            [added("Drone survey", "progress-photos", "biweekly", Range.exactly(180))],
        ),
        ("merge R3 R2", [Change(Action.MERGE, "R3", "R2")]),
        ("merge R3 and R9 into R2", [Change(Action.MERGE, row, "R2") for row in ("R3", "R9")]),
        ("R3 every 2 weeks", [Change(Action.FREQUENCY, "R3", frequency=LABELS["biweekly"])]),
        (
            "make the weekly status report monthly",
            [Change(Action.FREQUENCY, "R3", frequency=LABELS["monthly"])],
        ),
        (
            "move R3 to the Clerk and extend by 1 year",
            [Change(Action.ROLE, "R3", role="clerk"), Change(Action.EXTEND, months=12)],
        ),
    ],
)
def test_typed_changes(text, changes):
    assert list(parse_changes(text, REGISTER, ASSUMED)) == changes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("drop R99", "no row"),
        ("drop schedule", "several rows: R4 .* and R5"),
        ("drop progres photografs", "Did you mean R9"),
        ("merge R3 into R3", "itself"),
        ("merge R3 into R8", "R8 would not be issued"),
        ("merge R3 into R2; drop R2", "R2 would not be issued"),
        ("R3 sometimes-ish", "not a frequency"),
        ("shorten 20 months", "no time"),
        ("set currency EUR rate 90", "nothing is converted"),
        ("set shifts 9", "out of range"),
        ("", "not a what-if"),
    ],
)
def test_bad_changes(text, message):
    with pytest.raises(InvalidInputError, match=message):
        ask(text)


@pytest.mark.parametrize(
    ("text", "saving"),
    [
        ("drop R9", COST["R9"]),
        ("drop R4", COST["R4"] + COST["R5"]),
        ("merge R3 into R2", 0.75 * COST["R3"]),
        ("R10 biweekly", COST["R10"] / 2),
        ("move R10 to clerk", COST["R10"] / 2),
        ("R10 10/15/35 minutes", COST["R10"] / 2),
        ("rate 88", -0.1 * ESTIMATE.cost.mean),
        ("add daily report", -COST["R1"]),
        ("extend 3 months", -3 * ESTIMATE.extra_month_cost),
    ],
)
def test_a_change_moves_every_percentile_one_way_on_the_same_draws(text, saving):
    result = ask(text)
    assert result.before == ESTIMATE.cost
    assert result.saving == approx(saving)
    assert bool(result.warning) == (text == "add daily report")  # the register has one
    pairs = zip(result.before.quantiles, result.after.quantiles, strict=True)
    assert all((before - after) * saving >= 0 for before, after in pairs)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("drop R6", "The law may require R6"),
        ("drop R8", "outside the price"),
        ("move R2 to typist", "general rate"),
        ("merge R5 into R4", "already priced as a part of R4"),
        ("drop S1", "include submittals"),
    ],
)
def test_warnings(text, warning):
    assert warning in ask(text).warning


def test_concessions_lead_with_overlaps_and_save_what_a_what_if_says():
    concessions = propose(REGISTER, ASSUMED)
    changes = [concession.change for concession in concessions]
    assert changes[:2] == [Change(Action.MERGE, "R3", "R2"), Change(Action.MERGE, "R9", "R2")]
    assert len({change.row for change in changes}) == len(changes)
    assert not {change.row for change in changes} & {change.into for change in changes}
    assert concessions[0].proposal.endswith("(R2), issued monthly.")
    together = what_if(REGISTER, ASSUMED, changes).saving
    assert sum(concession.saving for concession in concessions) == approx(together)


def test_the_ten_that_save_most_are_proposed():
    rows = [duty(f"R{n}", f"Memo {n}", "weekly", minutes=(n, n, n)) for n in range(1, 80)]
    assert [c.change.row for c in propose(rows, ASSUMED)] == [f"R{n}" for n in range(79, 69, -1)]


@pytest.mark.parametrize(
    "row",
    [
        duty("R1", "Certified payroll", "weekly"),
        duty("R1", "OSHA 300 log", "weekly"),
        duty("R1", "Monthly injury report"),
        duty("R1", "Manpower report", "weekly", quote="File the return under the Labour Act."),
        duty("R1", "Discharge monitoring report"),
        duty("R1", "Noise report", quote="Report readings as required by the quarry permit."),
        duty("R1", "Application for payment"),
    ],
    ids=lambda row: row.name,
)
def test_what_the_law_or_payment_needs_is_never_proposed(row):
    assert propose([row], ASSUMED) == ()


def test_a_report_that_no_law_needs_may_be_dropped():
    (concession,) = propose([duty("R1", "Manpower report", "weekly")], ASSUMED)
    assert concession.change == Change(Action.DROP, "R1")


def test_dropping_a_package_saves_what_it_and_its_parts_cost_and_no_more():
    rows = [
        duty("R1", "Progress report"),
        duty("R2", "Progress photographs", package="R1"),
        duty("R3", "Progress photographs", confidence=0.9),
        duty("R4", "Schedule update", package="R1"),
    ]
    costs = [row.cost for row in price(rows, ASSUMED, 100).rows]
    result = what_if(rows, ASSUMED, [Change(Action.DROP, "R1")])
    assert result.saving == approx(costs[0] + costs[1])
    assert result.after == price([replace(rows[0], applies=False), *rows[1:]], ASSUMED).cost


def test_a_report_that_each_payment_needs_is_never_proposed():
    invoice, update = duty("R1", "Invoice"), duty("R2", "Schedule update")
    assert propose([invoice, update], ASSUMED)
    assert propose([invoice, replace(update, package="R1")], ASSUMED) == ()


def test_an_extension_in_working_days_follows_the_bids_own_week():
    [change] = parse_changes("extend 26 working days", REGISTER, assume("days per week 6"))
    assert change.months == approx(1, abs=0.01)


@pytest.mark.parametrize("text", ["extend none", "extend 3 rate 5"])
def test_an_extension_takes_a_length_of_time_and_nothing_else(text):
    with pytest.raises(InvalidInputError, match="is not a"):
        parse_changes(text, REGISTER, ASSUMED)
