"""Active learning: which statements are most worth a person's answer."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.classifier import THRESHOLD
from reqcore.model.documents import Statement


def choose(
    statements: Sequence[Statement],
    chances: NDArray[np.float64],
    closed: Collection[int],
    limit: int,
) -> list[int]:
    """Those that the model is likeliest to have wrong, other than the `closed` ones.

    One answer tells of a whole list and of each repeat of a clause, so one round has one of each.
    """
    wrong = np.where(chances >= THRESHOLD, 1 - chances, chances)
    chosen: list[int] = []
    seen: set[str] = set()
    for at in np.argsort(-wrong, kind="stable").tolist():
        if len(chosen) >= limit:
            break
        marks = {statements[at].text, *statements[at].stems[-1:]}
        if at not in closed and not marks & seen:
            chosen.append(at)
            seen |= marks
    return chosen
