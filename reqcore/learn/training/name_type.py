"""Fits the model that gives a name its type, on the names in labelled registers."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_lowercase

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from reqcore.catalogue.types import TYPES, other_type
from reqcore.extract.name_type import COLUMNS, Model, features, save
from reqcore.model.duties import Kind

_TITLE_WEIGHT = 3
_MADE_UP_WEIGHT = 0.5
_INVERSE_PENALTY = 30
_PERIODS = "Daily", "Weekly", "Monthly", "Quarterly"
_UNKNOWN_SUBJECTS = 12


@dataclass(frozen=True, slots=True)
class Named:
    name: str
    type: str
    register: Path


def fit(folders: Iterable[Path], out: Path) -> None:
    """Learns from each NAME.register.csv in the folders, and writes the model into `out`."""
    save(fitted(read_names(folders)), out)


def read_names(folders: Iterable[Path]) -> list[Named]:
    return [
        Named(row["deliverable"], row["type"], path)
        for folder in folders
        for path in sorted(folder.glob("*.register.csv"))
        for row in csv.DictReader(path.read_text("utf-8").splitlines())
    ]


def fitted(names: Sequence[Named]) -> Model:
    examples: list[tuple[str, str, float]] = [(each.name, each.type, 1) for each in names]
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
    return Model(tuple(regression.classes_.tolist()), weights, scale, intercepts)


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


def held_out(
    measured: Path, others: Iterable[Path] = (), folds: int = 4
) -> list[tuple[Named, str]]:
    """Each name in a folder, with its type by a model that has not seen its document."""
    names, extra = read_names([measured]), read_names(others)
    registers = sorted({each.register for each in names})
    answers = []
    for fold in range(folds):
        unseen = set(registers[fold::folds])
        model = fitted([each for each in names if each.register not in unseen] + extra)
        answers += [(it, model.type_of(it.name)) for it in names if it.register in unseen]
    return answers
