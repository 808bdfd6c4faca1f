"""One measured result, and the stopwatch that benchmarks share."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    measured: str  # ours beside its peer's, such as "0.9 s against 14.2 s: 15.8 times"
    target: str = ""
    met: bool | None = None  # None where there is no target


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best wall time of `repeats` runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
