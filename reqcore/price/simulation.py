"""The Monte Carlo simulation. It accumulates totals, and never holds runs by rows."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reqcore.model.pricing import Distribution, Source
from reqcore.price import spread
from reqcore.price.draws import Runs, draws_for, lognormal
from reqcore.price.tasks import Job, Task

RUNS = 100_000
# A total of few rows has a wider spread, and needs more runs for percentiles as steady.
FEW_ROWS, RUNS_FOR_FEW = 30, 400_000
QUANTILES = 1001  # kept with an estimate: one for each tenth of a percentile
NOTHING = Distribution(0.0, 0.0, (0.0, 0.0))


def shared_inputs(task: Task, job: Job) -> tuple[str, ...]:
    """The multipliers that a task shares with some others. The team's pace applies to all."""
    correlated = not job.assumptions.independent
    months = job.duration.months
    applies = {
        "duration": task.count.timed and months.minimum < months.maximum,
        "placeholders": correlated and task.minutes.source is Source.PLACEHOLDER,
        "events": correlated and task.count.source is Source.PLACEHOLDER,
    }
    return tuple(name for name, shared in applies.items() if shared)


class Simulation:
    def __init__(self, job: Job, runs: int | None = None, seed: int = 0) -> None:
        self._job = job
        self.runs = runs or (RUNS_FOR_FEW if len(job.tasks) < FEW_ROWS else RUNS)
        self._draws = draws = draws_for(self.runs, seed)
        months = job.duration.months
        first, second = draws.even_normals
        self.multipliers = {
            "duration": draws.rising(months.scaled(1 / months.likely)),
            "placeholders": lognormal(first, spread.PLACEHOLDERS),
            "events": lognormal(second, spread.EVENTS),
        }
        self.pace = lognormal(first, 0 if job.assumptions.independent else spread.PACE)

    def hours(self, task: Task) -> Runs:
        """A task's hours in each run, before the shared multipliers."""
        draws, window = self._draws, self._draws.window(task.row.id)
        count, minutes = task.count.range, task.minutes.range
        fixed = count.minimum == count.maximum
        certain = task.chance == 1 or self._job.assumptions.independent
        scale = (count.likely if fixed else 1) * (task.chance if certain else 1) / 60
        if task.minutes.source is Source.HISTORY:
            mean = spread.fitted_moments(minutes)[0] * scale
            hours = draws.fitted_minutes(window, mean, spread.fitted_deviation(minutes))
        else:
            hours = draws.minutes(window, minutes.scaled(scale))
        if not fixed:
            hours *= draws.counts(window, count)
        if not certain:
            hours *= draws.happens(window, task.chance)
        return hours

    def totals(self, tasks: Sequence[Task]) -> Runs:
        """Hours and cost in each run, as two rows, before the team's pace."""
        groups: dict[tuple[str, ...], list[Task]] = defaultdict(list)
        for task in tasks:
            groups[shared_inputs(task, self._job)].append(task)
        totals = np.zeros((2, self.runs), np.float32)
        for shared, group in groups.items():
            subtotals = np.zeros_like(totals)
            for task in group:
                hours = self.hours(task)
                subtotals[0] += hours
                hours *= task.rate
                subtotals[1] += hours
            for name in shared:
                subtotals *= self.multipliers[name]
            totals += subtotals
        return totals

    def outcome(self, totals: Runs, tasks: Sequence[Task]) -> tuple[Distribution, Distribution]:
        """The distributions of hours and of cost. Their means are exact, so that splits add up."""
        if not tasks:
            return NOTHING, NOTHING
        # Sorting parts the totals from the draws that made them, and lets every level of them meet
        # the whole spread of the pace, which steadies the percentiles.
        hours, cost = np.sort(np.sort(totals) * self.pace)
        return (
            _distribution(hours, sum(task.hours for task in tasks)),
            _distribution(cost, sum(task.cost for task in tasks)),
        )


def _distribution(ordered: Runs, mean: float) -> Distribution:
    places = np.linspace(0, len(ordered) - 1, QUANTILES).round().astype(int)
    quantiles = ordered[places].astype(float).round(2)
    return Distribution(mean, float(ordered.std(dtype=float)), tuple(quantiles.tolist()))
