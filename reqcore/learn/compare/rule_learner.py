"""The rule learner of Jafari et al. (2021), section 4.2."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin


@dataclass(frozen=True, slots=True)
class Rule:
    phrase: str
    label: str
    gain: int  # training rows that it put right when it was added


class RuleLearner(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A list of "if the text has this phrase, then that class", over phrase counts.

    Class 0 is what a text is when no rule fires. A phrase is a candidate only if every training
    text that has it is in one other class, so a rule can never put a training row wrong, and
    accuracy rises exactly when it covers rows that no earlier rule does.
    """

    def __init__(self, least_gain: int = 2) -> None:
        self.least_gain = least_gain

    def fit(self, counts: Any, labels: NDArray[np.intp]) -> Self:
        self.classes_ = np.unique(labels)
        present = (counts > 0).astype(np.int32).tocsr()
        rules = [
            (column, label, gain)
            for label in self.classes_[self.classes_ > 0]
            for column, gain in self._cover(present[labels == label], present[labels != label])
        ]
        rules.sort(key=lambda rule: -rule[2])
        self.columns_, self.labels_, self.gains_ = np.array(rules, dtype=np.intp).reshape(-1, 3).T
        return self

    def _cover(self, inside: Any, outside: Any) -> list[tuple[int, int]]:
        """Greedily, the phrase found only inside that covers the most rows still uncovered."""
        gains = inside.getnnz(axis=0) * (outside.getnnz(axis=0) == 0)
        rows_with, uncovered = inside.tocsc(), np.ones(inside.shape[0], dtype=bool)
        kept = []
        while gains[best := int(gains.argmax())] >= self.least_gain:
            kept.append((best, int(gains[best])))
            rows = rows_with.indices[rows_with.indptr[best] : rows_with.indptr[best + 1]]
            np.subtract.at(gains, inside[rows[uncovered[rows]]].indices, 1)
            uncovered[rows] = False
        return kept

    def predict(self, counts: Any) -> NDArray[np.intp]:
        predicted = np.zeros(counts.shape[0], dtype=np.intp)
        rows, rules = counts[:, self.columns_].nonzero()
        weakest_first = np.argsort(-rules, kind="stable")
        predicted[rows[weakest_first]] = self.labels_[rules[weakest_first]]
        return predicted

    def rules(self, phrases: NDArray[np.object_], classes: tuple[str, ...]) -> tuple[Rule, ...]:
        """The rules in the order in which they are tried."""
        kept = zip(self.columns_, self.labels_, self.gains_, strict=True)
        return tuple(Rule(phrases[at], classes[label], int(gain)) for at, label, gain in kept)
