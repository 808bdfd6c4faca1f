"""The mean price by role and by month, and what drives its spread."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest

import numpy as np

from reqcore.model.pricing import DIRECT_COSTS, Driver, MonthSplit, RoleSplit
from reqcore.price.calendar import WARRANTY_MONTHS, Window, month_windows
from reqcore.price.draws import Runs
from reqcore.price.simulation import Simulation, shared_inputs
from reqcore.price.work import Work, Workload

MOST_DRIVERS = 10
DRIVER_RUNS = 8_000  # enough to draw a bar
SHARED_NAMES = {
    "duration": "Duration",
    "placeholders": "Placeholder minutes",
    "events": "Counts that the contract leaves open",
    "reading": "Rows that nobody has confirmed",
}


def by_role(works: Sequence[Work], job: Workload) -> tuple[RoleSplit, ...]:
    hours: dict[str, float] = defaultdict(float)
    for work in works:
        for role in work.roles:
            hours[role.name] += work.hours * role.weight
    months, rates = job.duration.months, job.rates
    days = job.duration.working_days * months.mean / months.likely
    splits = tuple(
        RoleSplit(
            role=role,
            hours=spent,
            cost=spent * rates.to_add(role),
            rate=rates.hourly(role),
            load=spent / (days * job.assumptions.hours_per_day),
            priced_in=rates.priced_in.get(role, ""),
        )
        for role, spent in sorted(hours.items(), key=lambda item: -item[1])
    )
    outlay = sum(work.outlay for work in works)
    return (*splits, RoleSplit(DIRECT_COSTS, 0, outlay, 0, 0)) if outlay else splits


def by_month(works: Sequence[Work], job: Workload) -> tuple[MonthSplit, ...]:
    """Each row is spread evenly over its part of the likely duration."""
    spent: dict[Window | None, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for work in works:
        spent[work.count.window][0] += work.hours
        spent[work.count.window][1] += work.cost
    months = month_windows(job.duration.months.likely, job.assumptions.start)
    labels = [label for label, _ in months]
    edges = np.array([0, *(window.end for _, window in months)])
    totals = np.zeros((len(months), 2))
    for window, amounts in spent.items():
        if window and window.share:
            shares = np.diff(edges.clip(window.start, window.end)) / window.share
            totals += np.outer(shares, amounts)
    rows = totals.tolist()
    if None in spent:
        labels.append("Warranty period")
        rows.append(spent[None])
    return tuple(
        MonthSplit(number, label, *amounts)
        for number, (label, amounts) in enumerate(zip(labels, rows, strict=True), 1)
    )


def escalation_share(months: Sequence[MonthSplit], job: Workload) -> float:
    """What escalation adds, compounded from the start of the job to the middle of each month."""
    length = job.duration.months.likely
    windows = month_windows(length, job.assumptions.start)
    middles = [length * (window.start + window.end) / 2 for _, window in windows]
    middles.append(length + WARRANTY_MONTHS / 2)
    growth = 1 + job.assumptions.escalation
    added = sum(it.cost * (growth ** (middles[it.month - 1] / 12) - 1) for it in months)
    return float(added / (sum(it.cost for it in months) or 1))


def drivers(works: Sequence[Work], job: Workload, simulation: Simulation) -> tuple[Driver, ...]:
    total = sum(work.cost for work in works)

    def swing(name: str, stake: float, values: Runs, row: str | None = None) -> Driver:
        """`stake` is the part of the mean cost that is in proportion to `values`."""
        sample = np.sort(values[:: max(1, len(values) // DRIVER_RUNS)])
        mean = float(sample.mean()) or 1.0
        low, high = (float(sample[len(sample) * tenths // 10]) / mean for tenths in (1, 9))
        return Driver(name, total + stake * (low - 1), total + stake * (high - 1), row)

    stakes: dict[str, float] = defaultdict(float)
    for work in works:
        for name in shared_inputs(work, job):
            stakes[name] += work.cost - (work.outlay if name == "placeholders" else 0)
    labour = total - sum(work.outlay for work in works)
    bars = [swing("Pace of the team and client", labour, simulation.pace)]
    bars += (swing(SHARED_NAMES[key], stakes[key], simulation.multipliers[key]) for key in stakes)
    for work in nlargest(MOST_DRIVERS, works, key=lambda work: work.doubt):
        bars.append(swing(work.row.name, work.cost, simulation.cost(work), work.row.id))
    widest = nlargest(MOST_DRIVERS, bars, key=lambda bar: bar.high - bar.low)
    return tuple(bar for bar in widest if bar.high > bar.low)
