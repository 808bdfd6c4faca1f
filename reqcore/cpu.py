"""Making the most of the processor, for every layer."""

import atexit
import gc
from functools import cache

_YOUNG_OBJECTS = 100_000


@cache
def usable_cpus() -> int:
    """The size for any pool: the process's affinity and its container's quota both count."""
    from joblib import cpu_count

    return int(cpu_count())


@cache
def collect_garbage_seldom() -> None:
    """For a program's start; a library leaves the collector alone.

    A tender is a million small objects with no cycles among them. By default Python would spend a
    tenth of its time looking through them, and do so once more as it exits.
    """
    gc.set_threshold(_YOUNG_OBJECTS)
    atexit.register(gc.freeze)
