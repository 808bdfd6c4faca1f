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

from reqcore.extract.tokens import WINDOW, Tokens

_START, _END = 101, 102  # BERT's [CLS] and [SEP]
_OVERLAP = 32
_PROVIDERS = ["CPUExecutionProvider"]


class Label(IntEnum):
    """What a statement is. A detail is part of a duty that is stated elsewhere."""

    NONE = 0
    REPORT = 1
    SUBMITTAL = 2
    NOTICE = 3
    DETAIL = 4


DUTIES = slice(Label.REPORT, Label.NOTICE + 1)


@dataclass(frozen=True, slots=True)
class Window:
    """One input: a statement's context, then as much of the statement as fits."""

    ids: list[int]
    context: int  # how many of the ids are context
    start: int  # the first of the statement's pieces that it holds


@dataclass(frozen=True, slots=True)
class Span:
    """The characters of a statement that name a deliverable."""

    start: int
    end: int
    sureness: float
    meaning: NDArray[np.float32]  # close to that of any other name for the same thing


@dataclass(frozen=True, slots=True)
class Reading:
    """What the encoder makes of one statement."""

    labels: NDArray[np.float32]  # a probability for each Label
    frequencies: NDArray[np.float32]  # a probability for each frequency label
    embedding: NDArray[np.float32]
    meaning: NDArray[np.float32]  # of the statement as a whole
    spans: tuple[Span, ...]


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
    return Encoder(*(onnxruntime.InferenceSession(path, options, _PROVIDERS) for path in paths))


def read(
    encoder: Encoder, statements: Sequence[Tokens], gate: float
) -> tuple[NDArray[np.float32], dict[int, Reading]]:
    """Each statement's labels, and a reading of those whose early chance of a duty reaches `gate`."""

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
    pieces = slice(window.context, -1)
    spans = _spans(tokens.offsets[window.start :], named[pieces], meanings[pieces])
    return labels, Reading(labels, frequencies, embedding, _unit(meanings[window.context :]), spans)


def _spans(
    offsets: Sequence[tuple[int, int]], named: NDArray[np.float32], meanings: NDArray[np.float32]
) -> tuple[Span, ...]:
    """Runs of pieces that are likelier in a name than not, or else the run around the likeliest."""
    inside = np.flatnonzero(named >= min(0.5, 0.6 * named.max(initial=0))).tolist()
    runs: list[list[int]] = []
    for at in inside:
        if runs and runs[-1][-1] == at - 1:
            runs[-1].append(at)
        else:
            runs.append([at])
    return tuple(
        Span(offsets[run[0]][0], offsets[run[-1]][1], float(named[run].max()), _unit(meanings[run]))
        for run in runs
    )


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    total: NDArray[np.float32] = vectors.sum(axis=0)
    return total / np.linalg.norm(total)
