"""Fits the small models around the encoder: the sieve, and boosted trees."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from xgboost import XGBClassifier

from reqcore.extract.classifier import blend, sieve
from reqcore.extract.classifier.tokens import Tokens
from reqcore.extract.classifier.trees import Judge, Trees

T = TypeVar("T")
Lessons = Iterable[tuple[T, bool, float]]  # each case, whether it is right, and how much it counts

_FOLDS = 5


def fit_sieve(
    tokens: Sequence[Tokens],
    is_duty: NDArray[np.bool_],
    weights: NDArray[np.float64],
    documents: NDArray[np.int64],
) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """The sieve's weights, and each statement's log odds when its document is held out."""
    found = sieve.features(tokens)
    cells = found.rows.astype(np.int32), found.columns.astype(np.int32)
    matrix = csr_array((found.values, cells), shape=(len(tokens), sieve.COLUMNS))
    model = LogisticRegression(C=2, solver="liblinear", dual=True, random_state=0, max_iter=500)
    held_out = cross_val_predict(
        model,
        matrix,
        is_duty,
        groups=documents,
        cv=GroupKFold(min(_FOLDS, len(set(documents)))),
        method="decision_function",
        params={"sample_weight": weights},
    )
    model.fit(matrix, is_duty, weights)
    return np.append(model.coef_, model.intercept_).astype(np.float32), held_out


def fit_blend(columns: blend.Columns, is_duty: NDArray[np.bool_], out: Path) -> None:
    """Log loss on held-out scores is what makes the result a calibrated probability."""
    model = XGBClassifier(
        n_estimators=150,
        max_depth=4,
        learning_rate=0.05,
        min_child_weight=8,
        subsample=0.8,
        colsample_bynode=0.6,
        monotone_constraints=(1, 1, 1),
        n_jobs=1,
    )
    rows = np.column_stack([*columns.values()])
    model.fit(rows, is_duty, base_margin=blend.starting_margin(columns))
    _save(model, columns, out / blend.FILE)


def fit_judge(judge: Judge[T], lessons: Lessons[T], out: Path, coarse: bool = False) -> None:
    cases, is_right, importance = zip(*lessons, strict=True)
    fit_trees(judge, judge.rows(cases), is_right, importance, out, coarse)


def fit_trees(
    judge: Judge[T],
    rows: NDArray[np.float32],
    is_right: Sequence[bool],
    importance: Sequence[float],
    out: Path,
    coarse: bool = False,
) -> None:
    model = XGBClassifier(
        n_estimators=200 if coarse else 150,
        max_depth=2 if coarse else 4,
        learning_rate=0.07,
        min_child_weight=4,
        subsample=0.8,
        colsample_bynode=0.5,
        monotone_constraints=tuple(
            (name in judge.raising) - (name in judge.lowering) for name in judge.features
        ),
        base_score=0.5,
        n_jobs=1,
    )
    model.fit(rows, is_right, sample_weight=importance)
    _save(model, judge.features, out / f"{judge.name}.npz")


def _save(model: XGBClassifier, features: Iterable[str], path: Path) -> None:
    np.savez_compressed(path, features=np.array([*features]), **asdict(as_arrays(model)))


def as_arrays(model: XGBClassifier) -> Trees:
    saved = json.loads(model.get_booster().save_raw("json"))
    trees = saved["learner"]["gradient_booster"]["model"]["trees"]
    nodes = max(len(tree["left_children"]) for tree in trees)

    def table(key: str, filler: int) -> NDArray[np.float64]:
        return np.array([tree[key] + [filler] * (nodes - len(tree[key])) for tree in trees], float)

    def children(key: str) -> NDArray[np.int32]:
        return np.where(table(key, -1) < 0, np.arange(nodes), table(key, -1)).astype(np.int32)

    return Trees(
        table("split_indices", 0).astype(np.int32),
        table("split_conditions", 0).astype(np.float32),
        children("left_children"),
        children("right_children"),
    )
