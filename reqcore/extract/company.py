"""The company that a type keeps. Among safety records, "a monthly report" is a safety report."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reqcore.catalogue.types import TYPES

FILE = "company.npz"
NEAR = 15  # statements either side

Table = NDArray[np.float32]  # a row for each thing, and a column for each type of the catalogue

_NO_COMPANY = 0.5  # as many things, of no type in particular, are taken to stand everywhere
_ALIKE = 0.7  # the cosine from which two names' meanings bear on each other
_BLOCK = 512


@dataclass(frozen=True, slots=True)
class Company:
    shares: NDArray[np.float32]  # of the deliverables of real contracts that each type has
    lifts: NDArray[np.float32]  # how many times likelier the column's type is near the row's

    def favour(self, around: Table) -> Table:
        """How many times likelier each type is, given the sum of the types around it."""
        total = around.sum(axis=1, keepdims=True)
        return np.asarray((around @ self.lifts + _NO_COMPANY) / (total + _NO_COMPANY), np.float32)


@cache
def load(folder: Path) -> Company:
    with np.load(folder / FILE) as arrays:
        at = in_catalogue(arrays["types"].tolist())
        shares = np.pad(arrays["shares"], (0, 1))[at]
        lifts = np.pad(arrays["lifts"], (0, 1), constant_values=1)[np.ix_(at, at)]
    return Company(shares.astype(np.float32), lifts.astype(np.float32))


def in_catalogue(trained: Sequence[str]) -> list[int]:
    """Each type's place among those of a model, or one past them for a type added since."""
    return [trained.index(id) if id in trained else len(trained) for id in TYPES]


def within(reach: int, places: NDArray[np.int64], beliefs: Table) -> Table:
    """For things in reading order, the summed beliefs of those in other statements within reach."""
    sums = np.pad(beliefs.cumsum(axis=0, dtype=float), ((1, 0), (0, 0)))

    def between(reach: int) -> NDArray[np.float64]:
        last = np.searchsorted(places, places + reach, side="right")
        return np.asarray(sums[last] - sums[np.searchsorted(places, places - reach)])

    return np.maximum(between(reach) - between(0), 0).astype(np.float32)


def of_namesakes(meanings: Table, weights: NDArray[np.float32], beliefs: Table) -> Table:
    """Each thing's beliefs, pooled with those of things elsewhere whose names mean the same."""
    units = meanings / np.maximum(np.linalg.norm(meanings, axis=1, keepdims=True), 1e-6)
    pooled = beliefs.copy()
    for start in range(0, len(units), _BLOCK):
        block = slice(start, start + _BLOCK)
        says = np.maximum(units[block] @ units.T - _ALIKE, 0) * weights
        pooled[block] = says @ beliefs / np.maximum(says.sum(axis=1, keepdims=True), 1e-9)
    return pooled
