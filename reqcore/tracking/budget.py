"""The budget that an award freezes, and what has been spent and is forecast against it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from reqcore.model.award import Budget, BudgetLine, Completion
from reqcore.model.bids import Analysis
from reqcore.model.pricing import PricedRow
from reqcore.tracking.outstanding import still_open
from reqcore.tracking.timetable import Timetable

ESTIMATE_WEIGHT = 2  # the estimate counts as so many timed submissions; a placeholder


@dataclass(frozen=True, slots=True)
class Amount:
    hours: float = 0
    cost: float = 0


def total(amounts: Iterable[Amount]) -> Amount:
    amounts = list(amounts)
    return Amount(sum(it.hours for it in amounts), sum(it.cost for it in amounts))


@dataclass(frozen=True, slots=True)
class Account:
    """One row's budget against actual."""

    row: str
    name: str
    in_price: bool
    budget: Amount
    spent: Amount  # what was timed
    forecast: Amount  # at completion
    done: int
    untimed: int  # of those done; the forecast has them at the expected time
    left: float
    remark: str = ""


def budget_of(analysis: Analysis, day: date) -> Budget:
    estimate = analysis.estimate
    lines = tuple(
        BudgetLine(it.id, it.name, it.hours, it.cost, it.rate, it.direct_cost, estimate.counts(it))
        for it in estimate.rows
        if it.applies
    )
    figure = estimate.bid_figure.total
    return Budget(analysis.bid.revision, day, estimate.currency, estimate.rate, figure, lines)


def accounts(timetable: Timetable, done: Sequence[Completion]) -> list[Account]:
    """Every row that has a budget, work done or work to come. Those in the price come first."""
    by_row = defaultdict(list)
    for it in done:
        by_row[timetable.heirs.get(it.row, it.row)].append(it)
    lines = {it.row: it for it in timetable.award.budget.lines}
    now = {it.id: it for it in timetable.analysis.estimate.rows}
    ids = dict.fromkeys((*lines, *(it.id for it in now.values() if it.applies), *by_row))
    found = (_account(timetable, it, lines.get(it), now.get(it), by_row[it]) for it in ids)
    return sorted(found, key=lambda it: (not it.in_price, -max(it.budget.cost, it.forecast.cost)))


def _account(
    timetable: Timetable,
    row: str,
    line: BudgetLine | None,
    priced: PricedRow | None,
    done: Sequence[Completion],
) -> Account:
    estimate, budget = timetable.analysis.estimate, timetable.award.budget
    # Nothing is converted, so rates in a later currency cannot be set against the budget.
    rates = (priced if estimate.currency == budget.currency else None) or line
    rate, direct = (rates.rate, rates.direct_cost) if rates else (budget.rate, 0.0)
    timed = [it.minutes for it in done if it.minutes]
    spent = Amount(sum(timed) / 60, sum(timed) / 60 * rate + len(done) * direct)
    untimed, left, to_come = len(done) - len(timed), 0.0, 0.0
    if priced:
        each = (sum(timed) + ESTIMATE_WEIGHT * priced.minutes.mean) / (len(timed) + ESTIMATE_WEIGHT)
        left = _left(timetable, priced, done)
        to_come = (left + untimed) * each / 60
    forecast = Amount(spent.hours + to_come, spent.cost + to_come * rate + left * direct)
    is_cut = timetable.award.dates.finish or timetable.joined_late(row)
    if priced and priced.applies and not done and not is_cut:
        # Nothing is known yet that the estimate does not know better.
        outlay = priced.cost - priced.hours * priced.rate if rates is priced else left * direct
        forecast = Amount(priced.hours, priced.hours * rate + outlay)
    return Account(
        row=row,
        name=(priced or line or done[-1]).name,
        in_price=line.in_price if line else bool(priced and estimate.counts(priced)),
        budget=Amount(line.hours, line.cost) if line else Amount(),
        spent=spent,
        forecast=forecast,
        done=len(done),
        untimed=untimed,
        left=left,
        remark=_remark(line, priced, timetable.heirs.get(row)),
    )


def _left(timetable: Timetable, priced: PricedRow, done: Sequence[Completion]) -> float:
    """The submissions still expected. A duty that has once been done is no longer in doubt."""
    if not priced.applies:
        return 0
    duty = timetable.duty(priced.id)
    count = len(still_open(duty, done)) if duty.period else max(0, priced.count.mean - len(done))
    return count * (1 if done else priced.chance)


def _remark(line: BudgetLine | None, priced: PricedRow | None, heir: str | None) -> str:
    if priced is None:
        return f"merged into {heir}" if heir else "has left the register"
    if line is None:
        return "not in the budget"
    return "" if priced.applies else "no longer applies"
