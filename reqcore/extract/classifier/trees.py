"""Runs XGBoost's trees from plain arrays, since importing XGBoost would take over a second."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, slots=True)
class Trees:
    """Each array is trees by nodes."""

    feature: NDArray[np.int32]
    threshold: NDArray[np.float32]  # a leaf's value, at a leaf
    below: NDArray[np.int32]  # a leaf points to itself
    above: NDArray[np.int32]


def load(path: Path) -> Trees:
    with np.load(path) as arrays:
        return Trees(**arrays)


def probabilities(
    trees: Trees, rows: NDArray[np.float32], start: ArrayLike = 0.0
) -> NDArray[np.float64]:
    """`start` is the log odds that the trees correct."""
    margins = np.zeros(len(rows)) + np.asarray(start)
    cells, firsts = np.ravel(rows), np.arange(len(rows)) * rows.shape[1]
    for feature, threshold, below, above in zip(
        trees.feature, trees.threshold, trees.below, trees.above, strict=True
    ):
        nodes = np.zeros(len(rows), np.int32)
        while (below[nodes] != nodes).any():
            is_below = cells[firsts + feature[nodes]] < threshold[nodes]
            nodes = np.where(is_below, below[nodes], above[nodes])
        margins += threshold[nodes]
    chances: NDArray[np.float64] = 1 / (1 + np.exp(-margins))
    return chances
