"""The stopwatches that benchmarks share, and the lines of their tables."""

import subprocess
import sysconfig
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

REQCOST = Path(sysconfig.get_path("scripts"), "reqcost")

Line = tuple[str, ...]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best wall time of `repeats` runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def time_and_memory(command: Sequence[str | Path]) -> tuple[float, int]:
    """From process start, and the peak in bytes of it and its workers together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)  # looking more often would take the CPU from what is measured
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def beside(what: str, ours: float, peer: str, theirs: float) -> Line:
    """Two times, and how many times as fast the first is."""
    return what, duration(ours), f"{peer}: {duration(theirs)}", f"{theirs / ours:.1f}"
