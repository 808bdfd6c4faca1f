"""A team's recorded times as a row's minutes, shrunk toward a prior while they are few."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import exp, log, sqrt
from statistics import fmean, geometric_mean, linear_regression

from reqcore.catalogue.types import TYPES, Type
from reqcore.model.effort import Range
from reqcore.model.frequency import Frequency
from reqcore.model.pricing import SIZES, Actual, Assumptions, History, Trend
from reqcore.price import spread
from reqcore.tables.headers import header_key

# The prior, in logarithms of minutes.
PRIOR_DEVIATION = 0.5  # of a team's usual time from its norm, or the catalogue's figure
JOB_DEVIATION = 0.3  # of one job from the team's usual time
JOB_DEVIATION_WEIGHT = 3  # as many jobs
LEAST_DEVIATION = 0.03
FEWEST_JOBS_FOR_A_TREND = 5


def fit_history(actuals: Sequence[Actual]) -> tuple[History, ...]:
    """One history for each type and period. A time that names no job is a job of its own."""
    types: dict[object, dict[str | int, list[Actual]]] = defaultdict(lambda: defaultdict(list))
    for index, actual in enumerate(actuals):
        entry = TYPES[actual.type]
        # A job has these at several periods, so a time that gives none is the usual one's.
        period = actual.period or (entry.usual if entry.rows == "per period" else None)
        job = header_key(actual.job) or index
        types[entry, period][job].append(replace(actual, period=period))
    return tuple(_history(list(jobs.values())) for jobs in types.values())


def _history(jobs: list[list[Actual]]) -> History:
    means = [fmean(actual.minutes for actual in job) for job in jobs]
    logs = [log(mean) for mean in means]
    samples = sum(map(len, jobs))
    within = sum(
        (actual.minutes / mean - 1) ** 2
        for job, mean in zip(jobs, means, strict=True)
        for actual in job
    ) / max(1, samples - len(jobs))
    noise = within * fmean(1 / len(job) for job in jobs)
    trends = tuple(_trends(jobs, logs))
    first = jobs[0][0]
    fitted = samples, len(jobs), fmean(logs), _squares(logs), noise, trends
    return History(first.name, *fitted, first.type, first.period)


def _trends(jobs: list[list[Actual]], logs: list[float]) -> Iterator[Trend]:
    for size in SIZES:
        sizes = [[value for actual in job if (value := getattr(actual, size))] for job in jobs]
        xs = [log(geometric_mean(values)) for values in sizes if values]
        ys = [y for y, values in zip(logs, sizes, strict=True) if values]
        if len(xs) >= FEWEST_JOBS_FOR_A_TREND and (spread := _squares(xs)) > 1e-6:
            slope = linear_regression(xs, ys).slope
            residual = max(0.0, _squares(ys) - slope**2 * spread)
            yield Trend(size, len(xs), fmean(ys), slope, fmean(xs), spread, residual)


def _squares(values: list[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)


def history_for(entry: Type, period: Frequency | None, given: Assumptions) -> History | None:
    """The type's longest history, at the same period if there is one."""
    own = (history for history in given.history if history.type == entry.id)
    return max(own, key=lambda it: (it.period in (period, None), it.samples), default=None)


def predict(history: History, prior: Range, assumptions: Assumptions) -> tuple[Range, float]:
    """The minutes to expect on this job, and the weight of the history in them."""
    mean, leverage, squares, freedom = _fit(history, assumptions)
    observed = (JOB_DEVIATION_WEIGHT * (JOB_DEVIATION**2 + history.noise) + squares) / (
        JOB_DEVIATION_WEIGHT + freedom
    )
    error = observed * leverage
    weight, centre = 1.0, mean
    if prior.likely:  # a norm of no minutes has no logarithm, and the records disprove it
        weight = PRIOR_DEVIATION**2 / (PRIOR_DEVIATION**2 + error)
        centre = weight * mean + (1 - weight) * log(prior.likely)
    variance = observed - history.noise + weight * error
    # The recorded spread includes the team's pace, which the simulation applies by itself.
    pace = 0 if assumptions.independent else spread.PACE**2
    deviation = sqrt(max(variance - pace, LEAST_DEVIATION**2))
    return spread.fitted_range(exp(centre + pace / 2), deviation), weight


def _fit(history: History, assumptions: Assumptions) -> tuple[float, float, float, int]:
    """Expected log minutes, their leverage, and the residual squares with their freedom."""
    sized = [trend for trend in history.trends if getattr(assumptions, trend.size)]
    if not sized:
        return history.mean, 1 / history.jobs, history.between, history.jobs - 1
    trend = min(sized, key=lambda trend: trend.residual / (trend.jobs - 2))
    distance = log(getattr(assumptions, trend.size)) - trend.centre
    leverage = 1 / trend.jobs + distance**2 / trend.spread
    return trend.mean + trend.slope * distance, leverage, trend.residual, trend.jobs - 2
