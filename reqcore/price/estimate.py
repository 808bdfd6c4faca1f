"""Prices a register."""

from collections.abc import Sequence

from reqcore.model.duties import Deliverable, Kind
from reqcore.model.pricing import Assumptions, Estimate, Line, Source
from reqcore.price import splits
from reqcore.price.simulation import Simulation
from reqcore.price.tasks import Job

DEFAULTS = Assumptions()


def price(
    deliverables: Sequence[Deliverable],
    assumptions: Assumptions = DEFAULTS,
    runs: int | None = None,
    seed: int = 0,
) -> Estimate:
    """The same rows and assumptions always give the same estimate."""
    job = Job(deliverables, assumptions)
    simulation = Simulation(job, runs, seed)
    tasks = [task for task in job.tasks if job.in_headline(task)]

    lines = {}
    headline = simulation.totals([])
    for kind in Kind:
        of_kind = [task for task in job.tasks if task.applies and task.row.kind is kind]
        totals = simulation.totals(of_kind)
        included = kind in assumptions.headline
        lines[kind] = Line(kind, len(of_kind), *simulation.outcome(totals, of_kind), included)
        if included:
            headline += totals
    if len(assumptions.headline) == 1:
        only = lines[assumptions.headline[0]]
        hours, cost = only.hours, only.cost
    else:
        hours, cost = simulation.outcome(headline, tasks)

    rows = tuple(task.priced() for task in job.tasks)
    counted = [row for row in rows if row.applies and row.kind in assumptions.headline]
    roles = splits.by_role(tasks, job)
    months, value = job.duration.months.mean, job.rates.contract_value
    placeholders = sum(row.cost for row in counted if row.source is Source.PLACEHOLDER)
    return Estimate(
        assumptions=assumptions,
        duration=job.duration,
        currency=job.rates.currency,
        rate=job.rates.general,
        hours=hours,
        cost=cost,
        base_hours=sum((row.base_hours for row in counted), 0.0),
        base_cost=sum((row.base_cost for row in counted), 0.0),
        rows=rows,
        lines=tuple(lines.values()),
        roles=roles,
        months=splits.by_month(tasks, job),
        drivers=splits.drivers(tasks, job, simulation),
        placeholder_share=placeholders / cost.mean if cost.mean else 0.0,
        covered_cost=sum((role.hours * role.rate for role in roles if role.priced_in), 0.0),
        extra_month_cost=sum(task.cost for task in tasks if task.count.timed) / months,
        hours_per_month=hours.mean / months,
        value_share=cost.mean / value if value else None,
        runs=simulation.runs,
    )
