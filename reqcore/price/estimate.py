"""Prices a register."""

from collections.abc import Sequence
from zlib import crc32

from reqcore.catalogue import types
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.pricing import Assumptions, Estimate, Provenance, Subtotal
from reqcore.price import breakdown
from reqcore.price.concessions import propose
from reqcore.price.simulation import Simulation
from reqcore.price.work import Workload

DEFAULTS = Assumptions()
# Raise the number with any change to the code that gives a stored bid another price.
METHOD = f"2-{crc32(types.TEXT.encode()):08x}"


def price(
    deliverables: Sequence[Deliverable],
    assumptions: Assumptions = DEFAULTS,
    runs: int | None = None,
    seed: int = 0,
) -> Estimate:
    """The same rows and assumptions always give the same estimate."""
    job = Workload(deliverables, assumptions)
    simulation = Simulation(job, runs, seed)
    works = job.headline

    lines = {}
    headline = simulation.totals([])
    for kind in Kind:
        of_kind = [work for work in job.works if work.applies and work.row.kind is kind]
        totals = simulation.totals(of_kind)
        included = kind in assumptions.headline
        lines[kind] = Subtotal(kind, len(of_kind), *simulation.outcome(totals, of_kind), included)
        if included:
            headline += totals
    if len(assumptions.headline) == 1:
        only = lines[assumptions.headline[0]]
        hours, cost = only.hours, only.cost
    else:
        hours, cost = simulation.outcome(headline, works)

    rows = tuple(work.priced() for work in job.works)
    counted = [row for row in rows if row.applies and row.kind in assumptions.headline]
    roles = breakdown.by_role(works, job)
    months, value = job.duration.months.mean, job.rates.contract_value
    guessed = (work for work in works if work.minutes.source is Provenance.PLACEHOLDER)
    placeholders = sum(work.cost - work.outlay for work in guessed)
    by_month = breakdown.by_month(works, job)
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
        months=by_month,
        drivers=breakdown.drivers(works, job, simulation),
        placeholder_share=placeholders / cost.mean if cost.mean else 0.0,
        covered_cost=sum((role.hours * role.rate for role in roles if role.priced_in), 0.0),
        extra_month_cost=sum(work.cost for work in works if work.count.timed) / months,
        hours_per_month=hours.mean / months,
        value_share=cost.mean / value if value else None,
        runs=simulation.runs,
        concessions=propose(job),
        escalation_share=breakdown.escalation_share(by_month, job),
        method=METHOD,
    )
