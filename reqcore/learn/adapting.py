"""Fits an adaptation: logistic regression on examples, starting from the shipped model's odds."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from reqcore.extract import adaptation as correction
from reqcore.extract.adaptation import KEY, WEIGHT, Adaptation, Scores, Trait
from reqcore.model.documents import Statement

# How far, in log odds, the shipped model is expected to be out for all that share a trait.
SPREADS = {Trait.WORDING: 4.0, Trait.WORDS: 3.0, Trait.STEM: 1.0, Trait.HEADING: 0.7}
EMBEDDING_SPREAD = 0.5


@dataclass(frozen=True, slots=True)
class Scored:
    """Statements, and what the shipped model makes of them."""

    statements: tuple[Statement, ...]
    duty: NDArray[np.float64]
    embeddings: NDArray[np.float32]

    def take(self, rows: Sequence[int]) -> "Scored":
        at = np.array(rows, np.intp)
        return Scored(tuple(self.statements[i] for i in at), self.duty[at], self.embeddings[at])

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


def pack(scores: Scores) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, duty=scores.duty, embeddings=scores.embeddings.astype(np.float16))
    return file.getvalue()


def misfits(odds: NDArray[np.float64], answers: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The log loss of each answer."""
    return np.asarray(np.logaddexp(0, np.where(answers, -odds, odds)))


def adapt(
    model: str, examples: Scored, answers: NDArray[np.bool_], reach: float = 1.0
) -> Adaptation:
    """The likeliest weights. A `reach` under 1 carries less over to other wordings."""
    found = correction.traits(examples.statements)
    keys, columns = np.unique(found.keys, return_inverse=True)
    hashed = sparse.csr_array((found.values, (found.rows, columns)), (len(answers), len(keys)))
    features = sparse.hstack([hashed, correction.unit(examples.embeddings)], format="csr")
    by_trait = np.array([SPREADS[it] * (1 if it is Trait.WORDING else reach) for it in Trait])
    dense = np.full(examples.embeddings.shape[1], EMBEDDING_SPREAD * reach)
    spreads = np.concatenate([by_trait[keys % len(Trait)], dense])
    start = correction.log_odds(examples.duty)

    def loss(deviations: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = start + features @ (spreads * deviations)
        slope = spreads * (features.T @ (special.expit(odds) - answers))
        return misfits(odds, answers).sum() + deviations @ deviations / 2, slope + deviations

    best = optimize.minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B").x
    return Adaptation(model, keys.astype(KEY).tobytes(), (spreads * best).astype(WEIGHT).tobytes())
