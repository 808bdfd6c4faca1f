"""The last stage: boosted trees that weigh a statement's scores against its neighbours'."""

import re
from collections.abc import Hashable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reqcore.extract.classifier import trees
from reqcore.extract.classifier.encoder import DUTIES, Label
from reqcore.model.documents import Form, Statement

Columns = dict[str, NDArray[np.float32]]

FILE = "blend.npz"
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
    statements: Sequence[Statement],
    sieve: NDArray[np.float64],
    first: NDArray[np.float32],
    labels: NDArray[np.float32],
) -> Columns:
    """A value for each statement, from the student's `first` labels and the final ones.

    Both are certain of NONE for the statements that the sieve dropped.
    """
    duty, detail = labels[:, DUTIES].sum(axis=1), labels[:, Label.DETAIL]
    involved = duty + detail
    last_stems = [each.stems[-1] if each.stems else None for each in statements]
    involvement = dict(zip((each.text for each in statements), involved, strict=True))
    columns: dict[str, ArrayLike] = {
        "odds": odds_of_duty(labels),
        "sieve": sieve,
        "student's odds": odds_of_duty(first),
        "read in depth": (first != labels).any(axis=1),
        "detail": detail,
        "duty before": _shifted(duty, -1),
        "duty after": _shifted(duty, 1),
        "detail before": _shifted(detail, -1),
        "detail after": _shifted(detail, 1),
        "duties in its list": _of_others(duty, last_stems),
        "its list": _of_others(involved, last_stems),
        "its clause": _of_others(involved, [each.headings for each in statements]),
        "its paragraph": _of_others(involved, [each.paragraph for each in statements]),
        "its stem": [involvement.get(stem or "", -1) for stem in last_stems],
        "nearby": _nearby(involved) - involved,
        "length": [len(each.text) for each in statements],
        "form": [list(Form).index(each.form) for each in statements],
        "tendering nearby": _nearby([bool(_TENDERING.search(each.text)) for each in statements]),
        "unsure": labels[:, Label.UNSURE],
        "report": labels[:, Label.REPORT],
        "notice": labels[:, Label.NOTICE],
        "recurring": [bool(_RECURRING.search(each.text)) for each in statements],
    }
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def chances(columns: Columns, model: Path) -> NDArray[np.float64]:
    forest, rows = trees.load(model / FILE, tuple(columns)), np.column_stack([*columns.values()])
    return trees.probabilities(forest, rows, starting_margin(columns))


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


def starting_margin(columns: Columns) -> NDArray[np.float32]:
    """Halved, since a fine-tuned encoder is too sure of itself on contracts new to it."""
    return columns["odds"] / np.float32(2)
