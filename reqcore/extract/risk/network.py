"""A small two-way LSTM that reads a sentence's words, each with the part that it plays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.risk.outline import PARTS, part_of

LETTERS = 7  # of a word, that the vocabulary keeps
LONGEST = 200  # tokens
_BATCH = 128

Floats = NDArray[np.float32]


def tokens_of(words: Iterable[str], vocabulary: Mapping[str, int]) -> list[int]:
    """Each holds a word's number and its part. A run of words with neither is one 0."""
    tokens: list[int] = []
    for word in words:
        token = vocabulary.get(word[:LETTERS], 0) * len(PARTS) + part_of(word)
        if token or not tokens or tokens[-1]:
            tokens.append(token)
    return tokens


def padded(rows: Sequence[Sequence[int]]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The rows forwards and backwards, and which of their places are filled."""
    rows = [it[:LONGEST] for it in rows]
    sizes = np.array([len(it) for it in rows])
    filled = np.arange(sizes.max()) < sizes[:, None]
    both = np.zeros((2, *filled.shape), np.int64)
    both[0][filled] = [token for row in rows for token in row]
    both[1][filled] = [token for row in rows for token in reversed(row)]
    return both, filled


@dataclass(frozen=True, slots=True)
class Network:
    vocabulary: Mapping[str, int]
    weights: Mapping[str, Floats]  # named as in training

    def odds(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """The log odds that each is a sanction."""
        rows = [tokens_of(it, self.vocabulary) for it in sentences]
        order = np.argsort([len(it) for it in rows], kind="stable")
        odds = np.zeros(len(rows), np.float32)
        for start in range(0, len(rows), _BATCH):
            batch = order[start : start + _BATCH]
            both, filled = padded([rows[at] for at in batch])
            read = np.hstack([self._read(way, both[way], filled) for way in range(2)])
            odds[batch] = self._layer("out", np.maximum(self._layer("head", read), 0))[:, 0]
        return odds

    def _layer(self, name: str, values: Floats) -> Floats:
        return values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _read(self, way: int, tokens: NDArray[np.int64], filled: NDArray[np.bool_]) -> Floats:
        """The most that each unit reaches along each row."""
        entry, again, *biases = (
            self.weights[f"ways.{way}.{name}_l0"]
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        words, parts = np.divmod(tokens.T, len(PARTS))
        meanings = self.weights["words.weight"][words] + self.weights["parts.weight"][parts]
        state = cell = np.zeros((len(tokens), again.shape[1]), np.float32)
        most = state - 1
        for step, is_filled in zip(meanings @ entry.T + sum(biases), filled.T, strict=True):
            gates = (step + state @ again.T).reshape(len(tokens), 4, -1).swapaxes(0, 1)
            admit, keep, _, show = np.tanh(gates / 2) / 2 + 0.5
            cell = keep * cell + admit * np.tanh(gates[2])
            state = show * np.tanh(cell)
            np.maximum(most, state, out=most, where=is_filled[:, None])
        return most
