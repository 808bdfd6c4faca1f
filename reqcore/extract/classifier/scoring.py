"""Scores statements with the three stages: sieve, encoder and blend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reqcore.extract.classifier import SHIPPED, blend, encoder, sieve
from reqcore.extract.classifier.encoder import Encoded, Encoder, Label
from reqcore.extract.classifier.tokens import WINDOW, Tokens, tokenize
from reqcore.model.documents import Document, Statement

# For calibrated probabilities, F1 is highest at a threshold of half the best F1.
THRESHOLD = 0.42
POSSIBLE = 0.2
WIDTH = 384
_GATE = 0.025


@dataclass(frozen=True, slots=True)
class Stages:
    tokenizer: Tokenizer
    sieve_weights: NDArray[np.float32]
    sieve_cut: float
    encoder: Encoder


@dataclass(frozen=True, slots=True)
class Scores:
    duty: NDArray[np.float64]  # for each statement, the calibrated chance that it is a duty
    readings: Mapping[int, Encoded]  # of the statements that could be duties

    @property
    def embeddings(self) -> NDArray[np.float32]:
        """A row for each statement; zeros for those without a reading."""
        rows = np.zeros((len(self.duty), WIDTH), np.float32)
        for at, reading in self.readings.items():
            rows[at] = reading.embedding
        return rows


@cache
def load() -> Stages:
    with np.load(SHIPPED / "sieve.npz") as arrays:
        return Stages(
            Tokenizer.from_file(str(SHIPPED / "tokenizer.json")),
            arrays["weights"].astype(np.float32),
            float(arrays["cut"]),
            encoder.load(SHIPPED),
        )


def score(document: Document) -> Scores:
    model, statements = load(), document.statements
    if not statements:
        return Scores(np.zeros(0), {})
    tokens = tokenize(statements, model.tokenizer)
    odds = sieve.log_odds(tokens, model.sieve_weights)
    labels, readings = encode(model.encoder, tokens, odds >= model.sieve_cut)
    return blended(blend.features(statements, odds, labels), readings, SHIPPED)


def blended(columns: blend.Columns, readings: Mapping[int, Encoded], model: Path) -> Scores:
    duty, passed = np.zeros(len(columns["odds"])), list(readings)
    duty[passed] = blend.chances({name: each[passed] for name, each in columns.items()}, model)
    return Scores(duty, readings)


def encode(
    reader: Encoder, tokens: Sequence[Tokens], sieved: NDArray[np.bool_]
) -> tuple[NDArray[np.float32], dict[int, Encoded]]:
    """Labels for all statements, and readings of those that pass both the sieve and the gate."""
    # In a sentence of several windows the sieve would not notice one duty.
    passed = [at for at, each in enumerate(tokens) if sieved[at] or len(each.ids) > WINDOW]
    labels = np.zeros((len(tokens), len(Label)), np.float32)
    labels[:, Label.NONE] = 1
    labels[passed], readings = encoder.read(reader, [tokens[at] for at in passed], _GATE)
    return labels, {passed[at]: reading for at, reading in readings.items()}


def read(statements: Sequence[Statement]) -> list[Encoded]:
    """The encoder's view of statements, however unlike a duty they are."""
    model = load()
    _, readings = encoder.read(model.encoder, tokenize(statements, model.tokenizer), gate=0)
    return list(readings.values())


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A sentence embedding for each text."""
    readings = read([Statement(text, paragraph=at) for at, text in enumerate(texts)])
    return np.array([reading.embedding for reading in readings], np.float32).reshape(-1, WIDTH)
