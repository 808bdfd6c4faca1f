"""Scores statements with four stages: sieve, student, encoder and blend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from reqcore.extract.classifier import SHIPPED, blend, encoder, sieve
from reqcore.extract.classifier.depth import needs_depth
from reqcore.extract.classifier.encoder import DEEP, STUDENT, WIDTH, Encoded, Encoder, Label
from reqcore.extract.classifier.tokens import WINDOW, Tokens, tokenize
from reqcore.model.documents import Document, Statement

# For calibrated probabilities, F1 is highest at half the best F1. A missed duty is the worse error.
THRESHOLD = 0.38
POSSIBLE = 0.2
_GATE = 0.015


@dataclass(frozen=True, slots=True)
class Networks:
    student: Encoder
    deep: Encoder


@dataclass(frozen=True, slots=True)
class Stages:
    tokenizer: Tokenizer
    sieve_weights: NDArray[np.float32]
    sieve_cut: float
    networks: Networks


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


def networks(folder: Path) -> Networks:
    return Networks(encoder.load(folder, STUDENT), encoder.load(folder, DEEP))


@cache
def load() -> Stages:
    with np.load(SHIPPED / "sieve.npz") as arrays:
        return Stages(
            Tokenizer.from_file(str(SHIPPED / "tokenizer.json")),
            arrays["weights"].astype(np.float32),
            float(arrays["cut"]),
            networks(SHIPPED),
        )


def score(document: Document) -> Scores:
    model, statements = load(), document.statements
    if not statements:
        return Scores(np.zeros(0), {})
    tokens = tokenize(statements, model.tokenizer)
    odds = sieve.log_odds(tokens, model.sieve_weights)
    first, labels, readings = encode(model.networks, statements, tokens, odds, model.sieve_cut)
    return blended(blend.features(statements, odds, first, labels), readings, SHIPPED)


def blended(columns: blend.Columns, readings: Mapping[int, Encoded], model: Path) -> Scores:
    duty, passed = np.zeros(len(columns["odds"])), list(readings)
    duty[passed] = blend.chances({name: each[passed] for name, each in columns.items()}, model)
    return Scores(duty, readings)


def encode(
    readers: Networks,
    statements: Sequence[Statement],
    tokens: Sequence[Tokens],
    odds: NDArray[np.float64],
    cut: float,
) -> tuple[NDArray[np.float32], NDArray[np.float32], dict[int, Encoded]]:
    """All statements' labels, the student's and the final ones, and readings of possible duties."""
    # In a sentence of several windows the sieve would not notice one duty.
    passed = [
        at
        for at, each in enumerate(tokens)
        if (odds[at] >= cut or len(each.ids) > WINDOW) and not each.is_anothers
    ]
    first = np.zeros((len(tokens), len(Label)), np.float32)
    first[:, Label.NONE] = 1
    first[passed], found = encoder.read(readers.student, [tokens[at] for at in passed], _GATE)
    readings = {passed[at]: reading for at, reading in found.items()}
    joint = (blend.odds_of_duty(first) + odds) / 2
    hard = [at for at, it in readings.items() if needs_depth(statements[at], it, joint[at])]
    labels = first.copy()
    deep = _deepened(readers, [tokens[at] for at in hard], [readings[at] for at in hard])
    for at, reading in zip(hard, deep, strict=True):
        labels[at], readings[at] = reading.labels, reading
    return first, labels, readings


def _deepened(
    readers: Networks, tokens: Sequence[Tokens], first: Sequence[Encoded]
) -> list[Encoded]:
    """The student's embedding stays, so that all statements' are comparable."""
    _, deep = encoder.read(readers.deep, tokens, gate=0)
    return [replace(deep[at], embedding=each.embedding) for at, each in enumerate(first)]


def read(statements: Sequence[Statement]) -> list[Encoded]:
    """The encoder's view of statements, however unlike a duty they are."""
    model = load()
    tokens = tokenize(statements, model.tokenizer)
    _, first = encoder.read(model.networks.student, tokens, gate=0)
    return _deepened(model.networks, tokens, list(first.values()))


def embed(texts: Sequence[str]) -> NDArray[np.float32]:
    """A sentence embedding for each text."""
    model = load()
    statements = [Statement(text, paragraph=at) for at, text in enumerate(texts)]
    _, readings = encoder.read(model.networks.deep, tokenize(statements, model.tokenizer), 0)
    return np.array([it.embedding for it in readings.values()], np.float32).reshape(-1, WIDTH)
