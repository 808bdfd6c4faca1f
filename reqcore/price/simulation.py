"""The Monte Carlo simulation. It accumulates totals, and never holds runs by rows."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reqcore.model.pricing import Distribution, Provenance
from reqcore.price import spread
from reqcore.price.draws import Runs, draws_for, lognormal
from reqcore.price.work import Work, Workload, is_settled

RUNS = 100_000
# A total of few rows has a wider spread, and needs more runs for percentiles as steady.
FEW_ROWS, RUNS_FOR_FEW = 30, 400_000
QUANTILES = 1001  # kept with an estimate: one for each tenth of a percentile
NOTHING = Distribution(0.0, 0.0, (0.0, 0.0))


def shared_inputs(work: Work, job: Workload) -> tuple[str, ...]:
    """The multipliers that a row shares with some others. The team's pace applies to all."""
    correlated = not job.assumptions.independent
    months = job.duration.months
    applies = {
        "duration": work.count.timed and months.minimum < months.maximum,
        "placeholders": correlated and work.minutes.source is Provenance.PLACEHOLDER,
        "events": correlated and work.count.source is Provenance.PLACEHOLDER,
        "reading": correlated and not is_settled(work.row),
    }
    return tuple(name for name, shared in applies.items() if shared)


class Simulation:
    def __init__(self, job: Workload, runs: int | None = None, seed: int = 0) -> None:
        self._job = job
        self.runs = runs or (RUNS_FOR_FEW if len(job.works) < FEW_ROWS else RUNS)
        self._draws = draws = draws_for(self.runs, seed)
        months = job.duration.months
        first, second, third = draws.even_normals
        self.multipliers = {
            "duration": draws.rising(months.scaled(1 / months.likely)),
            "placeholders": lognormal(first, spread.PLACEHOLDERS),
            "events": lognormal(second, spread.EVENTS),
            "reading": lognormal(third, spread.READING),
        }
        self.pace = lognormal(first, 0 if job.assumptions.independent else spread.PACE)

    def hours(self, work: Work) -> Runs:
        """A row's hours in each run, before the shared multipliers."""
        draws, window = self._draws, self._draws.window(work.row.id)
        minutes, due = work.minutes.range, self._submissions(work, window)
        # A fixed count is folded into the draw, which saves a pass over the runs.
        scale = (1 if isinstance(due, np.ndarray) else due) / 60
        if work.minutes.source is Provenance.HISTORY:
            mean = spread.fitted_moments(minutes)[0] * scale
            hours = draws.fitted_minutes(window, mean, spread.fitted_deviation(minutes))
        else:
            hours = draws.minutes(window, minutes.scaled(scale))
        if isinstance(due, np.ndarray):
            hours *= due
        return hours

    def cost(self, work: Work) -> Runs:
        due = self._submissions(work, self._draws.window(work.row.id))
        return np.asarray(self.hours(work) * work.rate + due * work.direct_cost, np.float32)

    def _submissions(self, work: Work, window: slice) -> Runs | float:
        draws, count = self._draws, work.count.range
        if self._job.assumptions.independent:
            return count.likely * work.chance * (1 + sum(p * (it - 1) for p, it in work.rivals))
        due = count.likely if count.minimum == count.maximum else draws.counts(window, count)
        if work.chance < 1:
            due = np.multiply(due, draws.happens(window, work.chance), dtype=np.float32)
        if work.rivals:
            chances, ratios = zip(*work.rivals, strict=True)
            due = due * draws.choices(draws.window(f"{work.row.id} period"), chances, ratios)
        return due

    def totals(self, works: Sequence[Work]) -> Runs:
        """Hours, their cost and direct costs in each run, as three rows, before the team's pace."""
        groups: dict[tuple[str, ...], list[Work]] = defaultdict(list)
        for work in works:
            groups[shared_inputs(work, self._job)].append(work)
        totals = np.zeros((3, self.runs), np.float32)
        for shared, group in groups.items():
            subtotals = np.zeros_like(totals)
            for work in group:
                hours = self.hours(work)
                subtotals[0] += hours
                hours *= work.rate
                subtotals[1] += hours
                if work.direct_cost:
                    due = self._submissions(work, self._draws.window(work.row.id))
                    subtotals[2] += due * work.direct_cost
            for name in shared:  # a fee does not move with the minutes
                subtotals[: 2 if name == "placeholders" else 3] *= self.multipliers[name]
            totals += subtotals
        return totals

    def outcome(self, totals: Runs, works: Sequence[Work]) -> tuple[Distribution, Distribution]:
        """The distributions of hours and of cost. Their means are exact, so that splits add up."""
        if not works:
            return NOTHING, NOTHING
        # Sorting parts the totals from the draws that made them, and lets every level of them meet
        # the whole spread of the pace, which steadies the percentiles.
        paced = np.sort(totals[:2]) * self.pace
        if totals[2].any():
            paced[1] += totals[2, totals[1].argsort(kind="stable")]
        hours, cost = np.sort(paced)
        return (
            _distribution(hours, sum(work.hours for work in works)),
            _distribution(cost, sum(work.cost for work in works)),
        )


def _distribution(ordered: Runs, mean: float) -> Distribution:
    places = np.linspace(0, len(ordered) - 1, QUANTILES).round().astype(int)
    quantiles = ordered[places].astype(float).round(2)
    return Distribution(mean, float(ordered.std(dtype=float)), tuple(quantiles.tolist()))
