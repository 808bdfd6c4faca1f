"""Runs the two networks, the quick student and the deep encoder, on ONNX Runtime."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from reqcore.cpu import usable_cpus
from reqcore.extract.classifier.tokens import WINDOW, Tokens

STUDENT, DEEP = "student.onnx", "deep.onnx"
VECTORS, CHOICES_FILE = "vectors.npz", "aspects.json"
FILES = STUDENT, DEEP, VECTORS, CHOICES_FILE
WIDTH = 384

_START, _END = 101, 102  # BERT's [CLS] and [SEP]
_OVERLAP = 32
_FAINTEST_MARK = 0.05
_POOL = 5  # pieces of context that become one for the later layers
_BATCH_PLACES = 1500  # so that a batch's states stay in the processor's cache
_PROVIDERS = ["CPUExecutionProvider"]


class Label(IntEnum):
    """What a statement is. A detail is part of a duty that is stated elsewhere."""

    NONE = 0
    REPORT = 1
    SUBMITTAL = 2
    NOTICE = 3
    DETAIL = 4
    UNSURE = 5  # a request that the contractor may make, or what a bidder hands in with its tender


DUTIES = slice(Label.REPORT, Label.NOTICE + 1)
# What the encoder says of a deliverable (its type, frequency and so on), with each one's choices.
Choices = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class TokenWindow:
    """One input: a statement's context, then as much of the statement as fits."""

    ids: list[int]
    context: int  # how many of the ids are context
    start: int  # the first of the statement's pieces that it holds

    @property
    def pooled_context(self) -> int:
        return -(-self.context // _POOL)

    @property
    def places(self) -> int:
        """Its length once the context is pooled."""
        return self.pooled_context + len(self.ids) - self.context


def padded(
    batch: Sequence[TokenWindow],
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float32]]:
    """The windows' ids, which of them are the statement's own, and a matrix that pools each.

    It averages the context's states in runs, which saves a third of the later layers' work.
    """
    sizes = np.array([(it.context, it.pooled_context, len(it.ids)) for it in batch])
    context, pooled_context, length = sizes.T[..., None]
    pieces = np.arange(length.max())
    is_piece, after = pieces < length, pieces - context
    ids = np.zeros(is_piece.shape, np.int64)
    ids[is_piece] = list(chain.from_iterable(it.ids for it in batch))
    rows = np.where(is_piece, pooled_context + np.where(after < 0, after // _POOL, after), -1)
    members = (np.arange(rows.max() + 1)[:, None] == rows[:, None]).astype(np.float32)
    pooling = members / np.maximum(members.sum(axis=2, keepdims=True), 1)
    return ids, (is_piece & (after >= 0)).astype(np.int64), pooling


@dataclass(frozen=True, slots=True)
class Mark:
    """A word piece that may be part of a deliverable's name."""

    start: int
    end: int
    chance: float
    meaning: NDArray[np.float16]  # summed over a name, close to that of any other name for it
    aspects: NDArray[np.float16]  # logits; averaged over a name, they describe its deliverable


@dataclass(frozen=True, slots=True)
class Encoded:
    """What the encoder makes of one statement."""

    labels: NDArray[np.float32]  # a probability for each Label
    embedding: NDArray[np.float32]
    meaning: NDArray[np.float32]  # of the statement as a whole
    aspects: NDArray[np.float32]  # likewise
    marks: tuple[Mark, ...]
    choices: Choices

    def beliefs(self, marks: Sequence[Mark] = ()) -> dict[str, dict[str, float]]:
        """For each aspect, the chance of each choice: of what the marks name, or of the whole."""
        logits = self.aspects
        if marks:
            weights = np.array([mark.chance for mark in marks], np.float32)
            logits = weights @ np.array([it.aspects for it in marks], np.float32) / weights.sum()
        odds, beliefs = np.exp(logits, dtype=float), {}
        for aspect, choices in self.choices.items():
            own, odds = odds[: len(choices)], odds[len(choices) :]
            beliefs[aspect] = dict(zip(choices, (own / own.sum()).tolist(), strict=True))
        return beliefs


def share(reading: Encoded, label: Label) -> float:
    """The chance of the label, as against that of a duty."""
    chance = reading.labels[label]
    return float(chance / (chance + reading.labels[DUTIES].sum()))


def windows(tokens: Tokens) -> list[TokenWindow]:
    context = [_START, *tokens.headings, _END, *tokens.stems, *tokens.previous, _END]
    context += tokens.doer
    starts = range(0, max(1, len(tokens.ids) - _OVERLAP), WINDOW - _OVERLAP)
    return [
        TokenWindow([*context, *tokens.ids[start : start + WINDOW], _END], len(context), start)
        for start in starts
    ]


@dataclass(frozen=True, slots=True)
class Encoder:
    session: onnxruntime.InferenceSession
    vectors: NDArray[np.float32]  # one for each word piece; the two networks share them
    choices: Choices
    in_batches: bool


def load(folder: Path, name: str) -> Encoder:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # On a CPU this fused operator is four times slower than the two that it replaces.
    session = onnxruntime.InferenceSession(
        folder / name, options, _PROVIDERS, disabled_optimizers=["SkipLayerNormFusion"]
    )
    choices = json.loads((folder / CHOICES_FILE).read_text("utf-8"))
    # The deep graph's 8-bit scales are set for each run. With one window a run, a statement's
    # score does not depend on which others were read with it.
    return Encoder(session, vectors(folder), choices, in_batches=name != DEEP)


@cache
def vectors(folder: Path) -> NDArray[np.float32]:
    with np.load(folder / VECTORS) as arrays:
        return np.asarray(arrays["steps"] * arrays["scales"], np.float32)


Result = tuple[NDArray[np.float32], Encoded | None]


def read(
    encoder: Encoder, statements: Sequence[Tokens], gate: float
) -> tuple[NDArray[np.float32], dict[int, Encoded]]:
    """Each statement's labels, and a reading of those whose chance of a duty reaches `gate`."""
    cut = [(at, window) for at, tokens in enumerate(statements) for window in windows(tokens)]

    def read_batch(batch: Sequence[tuple[int, TokenWindow]]) -> list[tuple[int, Result]]:
        ids, own, pooling = padded([window for _, window in batch])
        inputs = {"vectors": encoder.vectors[ids], "own": own, "pooling": pooling}
        outputs = zip(*encoder.session.run(None, inputs), strict=True)
        return [
            (at, _result(encoder, statements[at], window, gate, *output))
            for (at, window), output in zip(batch, outputs, strict=True)
        ]

    with ThreadPoolExecutor(usable_cpus()) as threads:
        results = chain.from_iterable(threads.map(read_batch, _batches(cut, encoder.in_batches)))
        # Of a statement's windows, the one that is likeliest to hold a duty is kept.
        best = dict(sorted(results, key=lambda it: float(it[1][0][DUTIES].sum())))
    ordered = [best[at] for at in range(len(statements))]
    labels = np.array([labels for labels, _ in ordered], np.float32).reshape(-1, len(Label))
    return labels, {at: reading for at, (_, reading) in enumerate(ordered) if reading}


def _batches(
    cut: Sequence[tuple[int, TokenWindow]], together: bool
) -> Iterator[Sequence[tuple[int, TokenWindow]]]:
    """Windows of one pooled length, since an LSTM would read padding."""
    by_length = defaultdict(list)
    for each in cut:
        by_length[each[1].places].append(each)
    for places, alike in sorted(by_length.items(), reverse=True):
        size = _BATCH_PLACES // places if together else 1
        yield from (alike[at : at + size] for at in range(0, len(alike), size))


def _result(
    encoder: Encoder,
    tokens: Tokens,
    window: TokenWindow,
    gate: float,
    labels: NDArray[np.float32],
    embedding: NDArray[np.float32],
    *by_place: NDArray[np.float32],
) -> Result:
    if labels[DUTIES].sum() < gate:
        return labels, None
    chances, meanings, aspects = (each[window.pooled_context :] for each in by_place)
    chances = chances[:-1]
    likely = np.flatnonzero(chances >= min(_FAINTEST_MARK, chances.max(initial=0)))
    marks = tuple(
        Mark(*tokens.offsets[window.start + at], *values)
        for at, *values in zip(
            likely.tolist(),
            chances[likely].tolist(),
            meanings[likely].astype(np.float16),
            aspects[likely].astype(np.float16),
            strict=True,
        )
    )
    whole = meanings.sum(axis=0), aspects.mean(axis=0)
    return labels, Encoded(labels, embedding, *whole, marks, encoder.choices)
