"""How good and how well calibrated held-out scores are."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from reqcore.extract.classifier.scoring import POSSIBLE, THRESHOLD
from reqcore.learn.training.judges import Scored

_BANDS = (0, POSSIBLE, THRESHOLD, 0.6, 0.8, 0.95, 1.001)


def report(corpus: Sequence[Scored]) -> Iterator[str]:
    targets = [target for each in corpus for target in each.labelled.targets]
    scored = np.array([target.is_scored for target in targets])
    is_duty = np.array([bool(target.duties) for target in targets])[scored]
    chances = np.concatenate([each.scores.duty for each in corpus])[scored]
    figures = precision_recall_fscore_support(is_duty, chances >= THRESHOLD, average="binary")
    yield "Held out by document: precision {:.1%}, recall {:.1%}, F1 {:.1%}".format(*figures[:3])
    for low, high in pairwise(_BANDS):
        band = (low <= chances) & (chances < high)
        if band.any():
            yield (
                f"confidence {low:.2f} to {high:.2f}: {band.sum()} statements, "
                f"{chances[band].mean():.1%} expected to be duties, {is_duty[band].mean():.1%} are"
            )
