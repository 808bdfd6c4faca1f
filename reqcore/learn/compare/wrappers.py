"""Two estimators that wrap others: the shipped model, and a limit on training rows."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.metaestimators import available_if

from reqcore.model.documents import Document, Statement


class ShippedModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The model that `analyze` uses. It is never refitted: class 1 means "states a duty"."""

    def fit(self, texts: Sequence[str], labels: object) -> Self:
        self.classes_ = np.arange(2)
        return self

    def predict(self, texts: Sequence[str]) -> NDArray[np.intp]:
        from reqcore.extract.classifier import scoring

        statements = tuple(Statement(text, paragraph=at) for at, text in enumerate(texts))
        scores = scoring.score(Document("", "", statements))
        return (scores.duty >= scoring.THRESHOLD).astype(np.intp)


class Thinned(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Fits a slow model on at most `most_rows` rows, leaving out rows of the largest classes."""

    def __init__(self, model: Any, most_rows: int) -> None:
        self.model = model
        self.most_rows = most_rows

    def fit(self, features: Any, labels: NDArray[np.intp]) -> Self:
        rows = thin(labels, self.most_rows)
        self.model_ = clone(self.model).fit(features[rows], labels[rows])
        self.classes_ = self.model_.classes_
        return self

    def predict(self, features: Any) -> Any:
        return self.model_.predict(features)

    @available_if(lambda self: hasattr(self.model, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, features: Any) -> Any:
        return self.model_.predict_proba(features)


def thin(labels: NDArray[np.intp], most_rows: int) -> NDArray[np.intp]:
    """Takes a row of each class in turn, at random, until there are enough."""
    turn, rng = np.empty(len(labels), dtype=np.intp), np.random.default_rng(0)
    for label in np.unique(labels):
        turn[labels == label] = rng.permutation(np.count_nonzero(labels == label))
    return np.sort(np.argsort(turn, kind="stable")[:most_rows])
