"""The last stage: boosted trees that weigh a statement's scores against its neighbours'."""

import re
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reqcore.extract.classifier.encoder import DUTIES, Label
from reqcore.model.documents import Form, Statement

_EPSILON = 1e-5
_NEIGHBOURHOOD = 30
_TENDERING = re.compile(r"[bB]idder|[tT]enderer|[pP]roponent|[oO]fferor|___|\.\.\.\.")
_RECURRING = re.compile(r"aily|eekly|onthly|uarterly|nnual|(?:ach|very) (?:day|week|month)")


def odds_of_duty(labels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Log odds of a duty against no duty. Being a detail of one counts neither way."""
    odds = (labels[:, DUTIES].sum(axis=1) + _EPSILON) / (labels[:, Label.NONE] + _EPSILON)
    logs: NDArray[np.float32] = np.log(odds)
    return logs


def features(
    statements: Sequence[Statement], sieve: NDArray[np.float64], labels: NDArray[np.float32]
) -> NDArray[np.float32]:
    """A row for each statement. `labels` is certain of NONE for those that the sieve dropped."""
    duty, detail = labels[:, DUTIES].sum(axis=1), labels[:, Label.DETAIL]
    involved = duty + detail
    last_stems = [each.stems[-1] if each.stems else None for each in statements]
    involvement = dict(zip((each.text for each in statements), involved, strict=True))
    columns: list[ArrayLike] = [
        odds_of_duty(labels),
        sieve,
        detail,
        *(_shifted(values, by) for values in (duty, detail) for by in (-1, 1)),
        _of_others(duty, last_stems),
        _of_others(involved, last_stems),
        _of_others(involved, [each.headings for each in statements]),
        _of_others(involved, [each.paragraph for each in statements]),
        [involvement.get(stem or "", -1) for stem in last_stems],
        _nearby(involved) - involved,
        [len(each.text) for each in statements],
        [list(Form).index(each.form) for each in statements],
        _nearby([bool(_TENDERING.search(each.text)) for each in statements]),
        labels[:, Label.UNSURE],
        labels[:, Label.REPORT],
        labels[:, Label.NOTICE],
        [bool(_RECURRING.search(each.text)) for each in statements],
    ]
    return np.column_stack([np.asarray(column, np.float32) for column in columns])


def _nearby(values: ArrayLike) -> NDArray[np.float64]:
    padded = np.pad(np.asarray(values, float), _NEIGHBOURHOOD)
    return np.convolve(padded, np.ones(2 * _NEIGHBOURHOOD + 1), "valid")


def _shifted(values: NDArray[np.float32], by: int) -> NDArray[np.float32]:
    return np.pad(values, 1)[1 + by : 1 + by + len(values)]


def _of_others(values: NDArray[np.float32], keys: Sequence[Hashable]) -> NDArray[np.float64]:
    """The mean over the other statements in each run of equal keys; -1 where there are none."""
    starts = [key is None or key != last for key, last in zip(keys, [None, *keys], strict=False)]
    runs = np.cumsum(starts)
    others = np.bincount(runs)[runs] - 1
    return np.where(others, (np.bincount(runs, values)[runs] - values) / np.maximum(others, 1), -1)


def starting_margin(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Halved, since a fine-tuned encoder is too sure of itself on contracts new to it."""
    return rows[:, 0] / np.float32(2)
