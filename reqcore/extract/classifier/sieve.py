"""The cheap first stage: a linear model over hashed word pieces and their pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.classifier.tokens import Tokens

COLUMNS = 2**19
_PRIME = 2_654_435_761
_CONTEXT_WEIGHT = 0.5
# Without this, a duty buried in a long sentence would be averaged away.
_LENGTH_POWER = 0.35


@dataclass(frozen=True, slots=True)
class SparseFeatures:
    """A sparse matrix with a row for each statement."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    values: NDArray[np.float64]


def features(tokens: Sequence[Tokens]) -> SparseFeatures:
    fields = (
        ([each.ids for each in tokens], 1.0),
        ([each.headings for each in tokens], _CONTEXT_WEIGHT),
        ([each.stems for each in tokens], _CONTEXT_WEIGHT),
    )
    parts = [_field(ids, salt, weight) for salt, (ids, weight) in enumerate(fields, 1)]
    return SparseFeatures(
        np.concatenate([part.rows for part in parts]),
        np.concatenate([part.columns for part in parts]),
        np.concatenate([part.values for part in parts]),
    )


def _field(sequences: list[list[int]], salt: int, weight: float) -> SparseFeatures:
    lengths = np.array([len(ids) for ids in sequences], np.int64)
    ids = np.fromiter(chain.from_iterable(sequences), np.int64)
    rows = np.repeat(np.arange(len(sequences)), lengths)
    # Pairing a first word with nothing lets "Submit" at the start differ from "submit" inside.
    before = np.where(np.diff(rows, prepend=-1) == 0, np.roll(ids, 1), 0)
    grams = np.concatenate([ids, (before + 1 << 15) + ids]) * 4 + salt
    columns = (grams.astype(np.uint64) * _PRIME >> 13).astype(np.int64) % COLUMNS
    cells = np.sort(np.tile(rows, 2) * COLUMNS + columns)
    rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], COLUMNS)
    return SparseFeatures(rows, columns, weight / (2.0 * lengths[rows]) ** _LENGTH_POWER)


def log_odds(tokens: Sequence[Tokens], weights: NDArray[np.float32]) -> NDArray[np.float64]:
    """That each statement is a duty. The last weight is the intercept."""
    found = features(tokens)
    sums = np.bincount(found.rows, found.values * weights[found.columns], len(tokens))
    return sums.astype(np.float64) + float(weights[-1])
