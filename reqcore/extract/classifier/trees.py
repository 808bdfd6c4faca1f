"""Runs XGBoost's trees from plain arrays, since importing XGBoost would take over a second."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reqcore.extract.classifier import check_features

T = TypeVar("T")

_BLOCK = 1024  # rows that walk all the trees together


@dataclass(frozen=True, slots=True)
class Trees:
    """Each array is trees by nodes."""

    feature: NDArray[np.int32]
    threshold: NDArray[np.float32]  # a leaf's value, at a leaf
    below: NDArray[np.int32]  # a leaf points to itself
    above: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Judge(Generic[T]):
    """One learnt decision: its file in a model's folder, and the features that it weighs."""

    name: str
    features: Mapping[str, Callable[[T], ArrayLike]]
    # Features that can only raise the chance, or only lower it. With few contracts to learn
    # from, saying so keeps the trees from following accidents.
    raising: Sequence[str] = field(default=(), kw_only=True)
    lowering: Sequence[str] = field(default=(), kw_only=True)

    def rows(self, cases: Iterable[T]) -> NDArray[np.float32]:
        measures = self.features.values()
        values = (measure(case) for case in cases for measure in measures)
        return np.fromiter(values, np.float32).reshape(-1, len(measures))

    def chances(self, cases: Iterable[T], model: Path) -> list[float]:
        trees = load(model / f"{self.name}.npz", tuple(self.features))
        chances: list[float] = probabilities(trees, self.rows(cases)).tolist()
        return chances


class BulkJudge(Judge[T]):
    """A judge whose features each give many rows' values for a case."""

    def rows(self, cases: Iterable[T]) -> NDArray[np.float32]:
        measures = self.features.values()
        tables = [np.column_stack([measure(case) for measure in measures]) for case in cases]
        return np.concatenate(tables, dtype=np.float32)


@cache
def load(path: Path, features: tuple[str, ...]) -> Trees:
    with np.load(path) as saved:
        arrays = dict(saved)
    check_features(path, arrays.pop("features").tolist(), features)
    return Trees(**arrays)


def probabilities(
    trees: Trees, rows: NDArray[np.float32], start: ArrayLike = 0.0
) -> NDArray[np.float64]:
    """`start` is the log odds that the trees correct."""
    margins = np.zeros(len(rows)) + np.asarray(start)
    count, size = trees.feature.shape
    roots = np.arange(count) * size
    for first in range(0, len(rows), _BLOCK):
        block = rows[first : first + _BLOCK]
        starts = np.arange(len(block))[:, None] * block.shape[1]
        nodes = np.tile(roots, (len(block), 1))
        while ((below := trees.below.take(nodes)) + roots != nodes).any():
            is_below = block.take(starts + trees.feature.take(nodes)) < trees.threshold.take(nodes)
            nodes = np.where(is_below, below, trees.above.take(nodes)) + roots
        margins[first : first + _BLOCK] += trees.threshold.take(nodes).sum(axis=1, dtype=float)
    chances: NDArray[np.float64] = 1 / (1 + np.exp(-margins))
    return chances
