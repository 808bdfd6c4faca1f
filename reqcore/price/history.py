"""Turns a team's history into a row's minutes, shrunk toward the library while it is short."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp, log, sqrt
from statistics import fmean, geometric_mean, linear_regression

from reqcore.model.duties import Deliverable, Kind
from reqcore.model.effort import Range
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import SIZES, Actual, Assumptions, History, Trend
from reqcore.price import spread
from reqcore.price.library import Entry, find_entry
from reqcore.tables.headers import header_key

# The prior, in logarithms of minutes.
LIBRARY_DEVIATION = 0.5  # of a team's usual time from the library's
JOB_DEVIATION = 0.3  # of one job from the team's usual time
JOB_DEVIATION_WEIGHT = 3  # as many jobs
LEAST_DEVIATION = 0.03
FEWEST_JOBS_FOR_A_TREND = 5

_PERIOD_WORD = re.compile(rf"\b({'|'.join(k for k, f in LABELS.items() if f.per_year)})\b")


def fit_history(actuals: Sequence[Actual]) -> tuple[History, ...]:
    """One history for each report. A time that names no job stands for a job of its own."""
    reports: dict[str, dict[str | int, list[Actual]]] = defaultdict(lambda: defaultdict(list))
    for index, actual in enumerate(actuals):
        reports[header_key(actual.name)][header_key(actual.job) or index].append(actual)
    return tuple(_history(list(jobs.values())) for jobs in reports.values())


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


class Histories:
    """Finds the history that speaks for a row."""

    def __init__(self, histories: Sequence[History]) -> None:
        self._longest_first = sorted(histories, key=lambda history: -history.samples)
        self._by_name = {header_key(history.name): history for history in histories}
        self._by_type: dict[tuple[Entry, str], History | None] = {}

    def named(self, row: Deliverable) -> History | None:
        return self._by_name.get(header_key(row.name)) if self._by_name else None

    def of_type(self, row: Deliverable, entry: Entry) -> History | None:
        """Under another name, if a job has only one such report and the periods agree."""
        if not entry.single:
            return None
        label = row.frequency.value.label
        if (entry, label) not in self._by_type:
            alike = (h for h in self._longest_first if _type(h.name, row.kind) == (entry, label))
            self._by_type[entry, label] = next(alike, None)
        return self._by_type[entry, label]


def _type(name: str, kind: Kind) -> tuple[Entry, str]:
    """The entry and the period that a recorded name implies by itself."""
    stated = _PERIOD_WORD.search(re.sub(r"\b(bi|semi)[- ]", r"\1", name.lower()))
    entry = find_entry(kind, stated[0] if stated else "periodic", name)
    return entry, stated[0] if stated else entry.usual.label if entry.usual else "event"


def predict(history: History, library: Range, assumptions: Assumptions) -> tuple[Range, float]:
    """The minutes to expect on this job, and the weight of the history in them."""
    mean, leverage, squares, freedom = _fit(history, assumptions)
    observed = (JOB_DEVIATION_WEIGHT * (JOB_DEVIATION**2 + history.noise) + squares) / (
        JOB_DEVIATION_WEIGHT + freedom
    )
    error = observed * leverage
    weight = LIBRARY_DEVIATION**2 / (LIBRARY_DEVIATION**2 + error)
    centre = weight * mean + (1 - weight) * log(library.likely)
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
