"""The second stage: a small fine-tuned transformer, run on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from reqcore.extract.classifier.tokens import WINDOW, Tokens

_START, _END = 101, 102  # BERT's [CLS] and [SEP]
_OVERLAP = 32
_FAINTEST_MARK = 0.08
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


@dataclass(frozen=True, slots=True)
class Window:
    """One input: a statement's context, then as much of the statement as fits."""

    ids: list[int]
    context: int  # how many of the ids are context
    start: int  # the first of the statement's pieces that it holds


@dataclass(frozen=True, slots=True)
class Mark:
    """A word piece that may be part of a deliverable's name."""

    start: int
    end: int
    chance: float
    meaning: NDArray[np.float16]  # summed over a name, close to that of any other name for it


@dataclass(frozen=True, slots=True)
class Reading:
    """What the encoder makes of one statement."""

    labels: NDArray[np.float32]  # a probability for each Label
    frequencies: NDArray[np.float32]  # a probability for each frequency label
    embedding: NDArray[np.float32]
    meaning: NDArray[np.float32]  # of the statement as a whole
    marks: tuple[Mark, ...]


def share(reading: Reading, label: Label) -> float:
    """The chance of the label, as against that of a duty."""
    chance = reading.labels[label]
    return float(chance / (chance + reading.labels[DUTIES].sum()))


def windows(tokens: Tokens) -> list[Window]:
    context = [_START, *tokens.headings, _END, *tokens.stems, *tokens.previous, _END]
    starts = range(0, max(1, len(tokens.ids) - _OVERLAP), WINDOW - _OVERLAP)
    return [
        Window([*context, *tokens.ids[start : start + WINDOW], _END], len(context), start)
        for start in starts
    ]


@dataclass(frozen=True, slots=True)
class Encoder:
    """Cut in two, so that most statements pay for the first few layers alone."""

    front: onnxruntime.InferenceSession
    back: onnxruntime.InferenceSession


def load(folder: Path) -> Encoder:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    paths = folder / "front.onnx", folder / "back.onnx"
    # On a CPU this fused operator is four times slower than the two that it replaces.
    unfused = ["SkipLayerNormFusion"]
    front, back = (
        onnxruntime.InferenceSession(path, options, _PROVIDERS, disabled_optimizers=unfused)
        for path in paths
    )
    return Encoder(front, back)


def read(
    encoder: Encoder, statements: Sequence[Tokens], gate: float
) -> tuple[NDArray[np.float32], dict[int, Reading]]:
    """Each statement's labels, and a reading of those whose early chance reaches `gate`."""

    def read_statement(tokens: Tokens) -> tuple[NDArray[np.float32], Reading | None]:
        results = (_read_window(encoder, tokens, window, gate) for window in windows(tokens))
        return max(results, key=lambda each: (bool(each[1]), float(each[0][DUTIES].sum())))

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = list(threads.map(read_statement, statements))
    labels = np.array([labels for labels, _ in results], np.float32).reshape(-1, len(Label))
    return labels, {at: reading for at, (_, reading) in enumerate(results) if reading}


def _read_window(
    encoder: Encoder, tokens: Tokens, window: Window, gate: float
) -> tuple[NDArray[np.float32], Reading | None]:
    # One window a run: there is no padding to pay for, and since 8-bit scales are set per run,
    # a statement's score does not depend on which others were read with it.
    ids = np.array([window.ids], np.int64)
    own = (np.arange(ids.size)[None] >= window.context).astype(np.int64)
    early, states = encoder.front.run(None, {"ids": ids, "own": own})
    if early[0, DUTIES].sum() < gate:
        return early[0], None
    outputs = encoder.back.run(None, {"states": states, "own": own})
    labels, frequencies, embedding, named, meanings = (output[0] for output in outputs)
    chances, own_meanings = named[window.context : -1], meanings[window.context :]
    likely = np.flatnonzero(chances >= min(_FAINTEST_MARK, chances.max(initial=0))).tolist()
    marks = tuple(
        Mark(*tokens.offsets[window.start + at], float(chances[at]), own_meanings[at].astype("f2"))
        for at in likely
    )
    return labels, Reading(labels, frequencies, embedding, own_meanings.sum(axis=0), marks)
