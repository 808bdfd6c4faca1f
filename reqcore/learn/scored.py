"""Statements with the shipped model's scores, and the form in which a bid keeps those."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.classifier.adaptation import Adjustable
from reqcore.model.documents import Statement


@dataclass(frozen=True, slots=True)
class ScoredStatements:
    """Statements, and what the shipped model makes of them."""

    statements: tuple[Statement, ...]
    duty: NDArray[np.float64]
    embeddings: NDArray[np.float32]

    def take(self, rows: Sequence[int]) -> "ScoredStatements":
        at = np.array(rows, np.intp)
        return ScoredStatements(
            tuple(self.statements[i] for i in at), self.duty[at], self.embeddings[at]
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(
            tuple(statement for part in parts for statement in part.statements),
            np.concatenate([part.duty for part in parts]),
            np.concatenate([part.embeddings for part in parts]),
        )

    @classmethod
    def unpack(cls, statements: tuple[Statement, ...], packed: bytes) -> Self:
        with np.load(io.BytesIO(packed)) as arrays:
            return cls(statements, arrays["duty"], arrays["embeddings"].astype(np.float32))


def pack(scores: Adjustable) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, duty=scores.duty, embeddings=scores.embeddings.astype(np.float16))
    return file.getvalue()
