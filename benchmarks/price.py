"""The simulation against a plain numpy version of the model of Jafari et al."""

import itertools
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figure import Figure, seconds
from reqcore.model.duties import Cited, Deliverable, Kind
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Estimate
from reqcore.price.estimate import price
from reqcore.price.simulation import RUNS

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


def run(shared: Path) -> Iterator[Figure]:
    seeds = itertools.count(1)

    def afresh(rows: list[Deliverable]) -> Estimate:
        """With no draws left over from the last time."""
        return price(rows, seed=next(seeds))

    rows = register(70)
    estimate = price(rows)
    ours, theirs = seconds(lambda: afresh(rows), 7), seconds(lambda: plain_numpy(estimate), 7)
    yield Figure(
        "Pricing 70 reports, 100,000 runs",
        f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms: {theirs / ours:.1f} times",
        "2 times plain numpy",
        theirs / ours >= 2,
    )

    rows = register(2000)
    yield Figure("Pricing 2,000 rows, 100,000 runs", f"{seconds(lambda: afresh(rows), 3):.2f} s")
    tracemalloc.start()
    afresh(rows)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Figure("Memory allocated to price them", f"{peak:.0f} MB", "under 300 MB", peak < 300)
