"""Reads the minutes that a team has recorded, and sums them up for pricing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from statistics import fmean, geometric_mean, linear_regression

from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Actual, History, Trend
from reqcore.price.values import UNIT_HEADERS, amount_in, is_total, minutes_in
from reqcore.tables import Row, read_table
from reqcore.tables.notation import one_line
from reqcore.tables.table import header_key

COLUMNS = {
    "name": ("report", "name", "report name", "deliverable", "report type", "task", "activity"),
    "minutes": (
        *("minutes", "mins", "min", "actual minutes", "minutes spent", "minutes taken"),
        *("hours", "hrs", "actual hours", "hours spent", "time spent", "time taken", "time"),
        *("duration", "effort", "actual"),
    ),
    "unit": UNIT_HEADERS,
    "job": ("job", "project", "contract", "job number", "project name", "job name", "site"),
    "contract_value": ("contract value", "value", "contract sum", "project value", "job value"),
    "crew": ("crew", "crew size", "workforce", "headcount", "workers"),
}
SIZES = ("contract_value", "crew")
FEWEST_JOBS_FOR_A_TREND = 5


def read_actuals(data: bytes, name: str) -> tuple[Actual, ...]:
    table = read_table(data, name, COLUMNS, required=("name", "minutes"))
    actuals = tuple(_actual(row) for row in table.rows if not is_total(row, "name"))
    if not actuals:
        raise InvalidInputError(f"{name} has no rows below its header.")
    return actuals


def _actual(row: Row) -> Actual:
    if not row.text("name"):
        raise row.error("name", "it is empty. Name the report.")
    minutes = minutes_in(row, "minutes")
    if minutes is None or minutes.likely <= 0 or minutes.minimum != minutes.maximum:
        raise row.error("minutes", "give the one time that it took, above 0.")
    value, crew = (amount_in(row, size) for size in SIZES)
    return Actual(one_line(row.text("name")), minutes.likely, row.text("job"), value, crew)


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
    return History(jobs[0][0].name, samples, len(jobs), fmean(logs), _squares(logs), noise, trends)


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
