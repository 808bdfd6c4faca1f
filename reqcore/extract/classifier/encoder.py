"""The second stage: a small fine-tuned transformer, run on ONNX Runtime."""

import json
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from reqcore.extract.classifier.tokens import WINDOW, Tokens

FILES = "front.onnx", "back.onnx", "aspects.json"

_START, _END = 101, 102  # BERT's [CLS] and [SEP]
_OVERLAP = 32
_FAINTEST_MARK = 0.05
_POOL = 5  # pieces of context that become one for the later layers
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

    def pooling(self) -> NDArray[np.float32]:
        """Averages the context's states in runs, which saves a third of the later layers' work."""
        places = np.arange(len(self.ids)) - self.context
        rows = self.pooled_context + np.where(places < 0, places // _POOL, places)
        members = np.arange(rows[-1] + 1)[:, None] == rows
        return np.asarray(members / members.sum(axis=1, keepdims=True), np.float32)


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
            weights = [mark.chance for mark in marks]
            logits = np.average(np.array([it.aspects for it in marks], np.float32), 0, weights)
        odds, beliefs = np.exp(logits.astype(float)), {}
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
    """Cut in two, so that most statements pay for the first few layers alone."""

    front: onnxruntime.InferenceSession
    back: onnxruntime.InferenceSession
    choices: Choices


def load(folder: Path) -> Encoder:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    *paths, aspects = (folder / name for name in FILES)
    # On a CPU this fused operator is four times slower than the two that it replaces.
    unfused = ["SkipLayerNormFusion"]
    front, back = (
        onnxruntime.InferenceSession(path, options, _PROVIDERS, disabled_optimizers=unfused)
        for path in paths
    )
    return Encoder(front, back, json.loads(aspects.read_text("utf-8")))


def read(
    encoder: Encoder, statements: Sequence[Tokens], gate: float
) -> tuple[NDArray[np.float32], dict[int, Encoded]]:
    """Each statement's labels, and a reading of those whose early chance reaches `gate`."""

    def read_statement(tokens: Tokens) -> tuple[NDArray[np.float32], Encoded | None]:
        results = (_read_window(encoder, tokens, window, gate) for window in windows(tokens))
        return max(results, key=lambda each: (bool(each[1]), float(each[0][DUTIES].sum())))

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = list(threads.map(read_statement, statements))
    labels = np.array([labels for labels, _ in results], np.float32).reshape(-1, len(Label))
    return labels, {at: reading for at, (_, reading) in enumerate(results) if reading}


def _read_window(
    encoder: Encoder, tokens: Tokens, window: TokenWindow, gate: float
) -> tuple[NDArray[np.float32], Encoded | None]:
    # One window a run: there is no padding to pay for, and since 8-bit scales are set per run,
    # a statement's score does not depend on which others were read with it.
    ids = np.array([window.ids], np.int64)
    own = (np.arange(ids.size)[None] >= window.context).astype(np.int64)
    early, states = encoder.front.run(None, {"ids": ids, "own": own})
    if early[0, DUTIES].sum() < gate:
        return early[0], None
    pooling, context = window.pooling(), window.pooled_context
    inputs = {"states": pooling @ states, "own": own[:, window.context - context :]}
    labels, embedding, *by_piece = (output[0] for output in encoder.back.run(None, inputs))
    chances, meanings, aspects = (each[context:] for each in by_piece)
    chances = chances[:-1]
    likely = np.flatnonzero(chances >= min(_FAINTEST_MARK, chances.max(initial=0))).tolist()
    marks = tuple(
        Mark(
            *tokens.offsets[window.start + at],
            float(chances[at]),
            meanings[at].astype(np.float16),
            aspects[at].astype(np.float16),
        )
        for at in likely
    )
    whole = meanings.sum(axis=0), aspects.mean(axis=0)
    return labels, Encoded(labels, embedding, *whole, marks, encoder.choices)
