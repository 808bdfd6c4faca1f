"""Fits the model that gives a name its type, on the names in labelled registers."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from string import ascii_lowercase

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from reqcore.catalogue.types import TYPES, other_type
from reqcore.extract.name_type import COLUMNS, NameModel, features, save
from reqcore.learn.training.examples import passages
from reqcore.learn.training.labelled import Labelled
from reqcore.model.duties import Kind

_TITLE_WEIGHT = 3
_MADE_UP_WEIGHT = 0.5
_INVERSE_PENALTY = 30
_PERIODS = "Daily", "Weekly", "Monthly", "Quarterly"
_UNKNOWN_SUBJECTS = 12


def fit(corpus: Iterable[Labelled], out: Path) -> None:
    registers = (
        sorted({(duty.name, duty.type) for target in each.targets for duty in target.duties})
        for each in (*corpus, *passages())
    )
    save(fitted([name for register in registers for name in register if name[1]]), out)


def fitted(names: Sequence[tuple[str, str]]) -> NameModel:
    examples: list[tuple[str, str, float]] = [(name, type, 1) for name, type in names]
    examples += [(name, each.id, _TITLE_WEIGHT) for each in TYPES.values() for name in each.names]
    examples += [(each.covers, each.id, 1) for each in TYPES.values()]
    examples += [(name, type_id, _MADE_UP_WEIGHT) for name, type_id in _with_periods()]
    texts, types, importance = zip(*examples, strict=True)
    regression = LogisticRegression(C=_INVERSE_PENALTY, max_iter=300)
    matrix = _matrix(texts)
    used = np.unique(matrix.indices)
    regression.fit(matrix[:, used], types, importance)
    scale = float(np.abs(regression.coef_).max()) / 127
    weights = np.zeros((COLUMNS, len(regression.classes_)), np.int8)
    weights[used] = np.round(regression.coef_.T / scale)
    intercepts = regression.intercept_.astype(np.float32)
    return NameModel(tuple(regression.classes_.tolist()), weights, scale, intercepts)


def _with_periods() -> Iterator[tuple[str, str]]:
    """Teaches that a period alone makes no daily or progress report, which are the costliest."""
    letters = Random(0)
    for period in _PERIODS:
        for each in TYPES.values():
            if each.kind is Kind.REPORT and each.id != other_type(Kind.REPORT) and not each.whole:
                yield from ((f"{period} {name}", each.id) for name in each.names)
        for _ in range(_UNKNOWN_SUBJECTS):
            subject = "".join(letters.choices(ascii_lowercase, k=7))
            yield f"{period} {subject} report", other_type(Kind.REPORT)


def _matrix(names: Sequence[str]) -> csr_array:
    cells = [(row, *cell) for row, name in enumerate(names) for cell in features(name).items()]
    rows, columns, values = zip(*cells, strict=True)
    return csr_array((values, (rows, columns)), (len(names), COLUMNS), np.float32)
