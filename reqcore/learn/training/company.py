"""Counts which types stand near which."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reqcore.extract import company
from reqcore.learn.training.examples import passages
from reqcore.learn.training.labelled import CHOICES, Labelled

_TYPES = CHOICES["type"]
_UNSEEN = 10  # neighbours, of no type in particular, that each type is taken to have had
_WHOLE_CONTRACT = 400  # statements


def realism(labelled: Labelled) -> float:
    """Short extracts teach wording, but not how often a usual report is there."""
    return min(1, len(labelled.targets) / _WHOLE_CONTRACT)


def fit(corpus: Sequence[Labelled], out: Path) -> None:
    beside, real = np.zeros((len(_TYPES), len(_TYPES))), np.ones(len(_TYPES))
    for each in (*corpus, *passages()):
        typed = [
            (at, it.type) for at, own in enumerate(each.targets) for it in own.duties if it.type
        ]
        if typed:
            places, types = zip(*typed, strict=True)
            own = np.eye(len(_TYPES), dtype=np.float32)[[*map(_TYPES.index, types)]]
            around = company.within(company.NEAR, np.array(places), own)
            beside += own.T @ (around / np.maximum(around.sum(axis=1, keepdims=True), 1))
            real += own.sum(axis=0) * (realism(each) == 1)
    usual = (beside.sum(axis=0) + 1) / (beside.sum() + len(_TYPES))
    near = (beside + _UNSEEN * usual) / (beside.sum(axis=1, keepdims=True) + _UNSEEN)
    shares, lifts = (np.asarray(it, np.float16) for it in (real / real.sum(), near / usual))
    np.savez_compressed(out / company.FILE, types=_TYPES, shares=shares, lifts=lifts)
