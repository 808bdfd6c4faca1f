"""The simulation against a plain numpy version of the model of Jafari et al."""

import itertools
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measuring import Line, beside, duration, megabytes, seconds
from reqcore.model.duties import Cited, Deliverable, Kind
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Estimate
from reqcore.price.estimate import price
from reqcore.price.simulation import RUNS

_SEEDS = itertools.count(1)
REPORTS = (
    ("daily-report", "daily"),
    ("look-ahead", "weekly"),
    ("progress-report", "monthly"),
    ("payment-application", "monthly"),
    ("one-off-test-report", "event"),
    ("inspection-report", "periodic"),
    ("security-record", "continuous"),
)


def register(size: int) -> list[Deliverable]:
    """The costliest case: every row is doubtful, and takes its figures from the catalogue."""
    return [
        Deliverable(
            f"R{n}",
            f"{name} {n}",
            Kind.REPORT,
            Cited(LABELS[label], label),
            confidence=0.9,
            type=name,
        )
        for n, (name, label) in zip(range(size), itertools.cycle(REPORTS))
    ]


def plain_numpy(estimate: Estimate) -> object:
    low, likely, high = np.array([tuple(row.minutes) for row in estimate.rows]).T
    counts = np.array([row.count.likely for row in estimate.rows])
    minutes = np.random.default_rng(0).triangular(low, likely, high, (RUNS, len(counts)))
    return np.percentile(minutes @ counts / 60, [10, 50, 80, 90])


def _afresh(rows: list[Deliverable]) -> Estimate:
    """With no draws left over from the last time."""
    return price(rows, seed=next(_SEEDS))


def beside_peer(data: Path, work: Path) -> Iterator[Line]:
    rows = register(70)
    estimate = price(rows)
    ours, theirs = seconds(lambda: _afresh(rows), 7), seconds(lambda: plain_numpy(estimate), 7)
    what = f"{RUNS:,} runs of {len(rows)} reports, with correlation"
    yield beside(what, ours, "Plain numpy, without", theirs)


def growth(data: Path, work: Path) -> Iterator[Line]:
    for rows in map(register, (500, 2000)):
        taken = seconds(partial(_afresh, rows), 3)
        tracemalloc.start()
        _afresh(rows)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        yield f"Pricing {len(rows):,} rows", f"{duration(taken)} and {megabytes(peak)} allocated"
