"""Stratified random numbers, which each row reads from a place that its id decides.

One evenly spread set of points is shuffled once. Two windows on it that start at different places
are independent of each other, and each holds every point once, so a row costs a few vector
operations and keeps its draws whatever else is in the register.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from reqcore.model.effort import Range

Runs = NDArray[np.float32]


class Draws:
    def __init__(self, runs: int, seed: int) -> None:
        generator = np.random.default_rng(seed)
        self.runs = runs
        index = np.arange(runs)
        # Left in order, these are evenly spread against each other and against the index.
        even = _even_points(index, generator.random(4))
        self.even_normals = *_box_muller(*even[:2]), _box_muller(*even[2:])[0]
        a, b, c, d, e = _even_points(generator.permutation(index), generator.random(5))
        self._minutes = np.tile([np.maximum(a, b), np.minimum(a, b)], 2)
        self._counts = np.tile([np.maximum(c, d), np.minimum(c, d)], 2)
        self._normal = np.tile(_box_muller(a, b)[0], 2)
        self._uniform = np.tile(e, 2)

    def window(self, row_id: str) -> slice:
        digest = blake2b(row_id.encode(errors="replace"), digest_size=8).digest()
        start = int.from_bytes(digest) % self.runs
        return slice(start, start + self.runs)

    def minutes(self, window: slice, points: Range) -> Runs:
        return _triangular(self._minutes[:, window], points)

    def fitted_minutes(self, window: slice, mean: float, deviation: float) -> Runs:
        return lognormal(self._normal[window], deviation) * np.float32(mean)

    def counts(self, window: slice, points: Range) -> Runs:
        return _triangular(self._counts[:, window], points)

    def happens(self, window: slice, chance: float) -> NDArray[np.bool_]:
        return np.asarray(self._uniform[window] < chance)

    def choices(self, window: slice, chances: Sequence[float], values: Sequence[float]) -> Runs:
        """Each value by its chance, and otherwise 1."""
        picks = np.searchsorted(np.cumsum(chances), self._uniform[window], side="right")
        return np.array([*values, 1], np.float32)[picks]

    def rising(self, points: Range) -> Runs:
        """A triangular distribution's quantiles, one for each run."""
        low, likely, high = points
        below = (np.arange(self.runs, dtype=np.float32) + 0.5) / self.runs * (high - low)
        left = low + np.sqrt(below * (likely - low))
        right = high - np.sqrt(np.maximum(high - low - below, 0) * (high - likely))
        return np.where(below < likely - low, left, right).astype(np.float32)


@lru_cache(maxsize=2)
def draws_for(runs: int, seed: int) -> Draws:
    return Draws(runs, seed)


def lognormal(normal: Runs, deviation: float) -> Runs:
    """A multiplier whose mean is 1."""
    return np.exp(deviation * normal - deviation**2 / 2, dtype=np.float32)


def _even_points(index: NDArray[np.int64], shifts: NDArray[np.float64]) -> Runs:
    """Roberts's sequence, in as many dimensions as there are shifts."""
    ratio = 2.0
    for _ in range(60):  # converges on the golden ratio's kin in this many dimensions
        ratio = (1 + ratio) ** (1 / (len(shifts) + 1))
    points = np.outer(ratio ** -np.arange(1.0, len(shifts) + 1), index) + shifts[:, None]
    points -= np.floor(points)
    return np.asarray(points, np.float32)


def _box_muller(first: Runs, second: Runs) -> tuple[Runs, Runs]:
    radius = np.sqrt(-2 * np.log(np.maximum(first, 0.25 / len(first))))
    angle = np.float32(2 * np.pi) * second
    return radius * np.cos(angle), radius * np.sin(angle)


def _triangular(pair: Runs, points: Range) -> Runs:
    """A triangular draw is a weighted sum of the greater and the lesser of two uniform ones."""
    low, likely, high = points
    values: Runs = np.array([likely - low, high - likely], np.float32) @ pair
    values += low
    return values
