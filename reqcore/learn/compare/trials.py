"""Fits and tests many recipes on one split, doing each step that they share only once."""

import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from reqcore.learn.compare.datasets import Dataset, Split
from reqcore.learn.compare.lineup import pipeline
from reqcore.learn.compare.recipes import Recipe
from reqcore.learn.compare.rule_learner import Rule, RuleLearner
from reqcore.learn.compare.text_features import NoPhrasesError

WORKING_MEMORY_MB = 64  # for the distances of k-nearest neighbours

Steps = list[Any]


@dataclass(frozen=True, slots=True)
class Result:
    """Of two classes the figures are for the one sought; of more, the mean over classes."""

    recipe: Recipe
    accuracy: float
    precision: float
    recall: float
    f1: float
    fit_seconds: float  # of CPU, as if run alone: a shared step counts in full for each recipe
    predict_seconds: float
    confusion: NDArray[np.intp]  # true class by predicted class
    rules: tuple[Rule, ...] = ()


@dataclass(frozen=True, slots=True)
class _Stage:
    """The training and test rows after some steps of a pipeline."""

    train: Any
    test: Any
    fit_seconds: float
    predict_seconds: float
    step: Any = None


@contextmanager
def fitting() -> Iterator[None]:
    """Iterations are limited on purpose, and a small file has fewer phrases than are selected."""
    with warnings.catch_warnings(), config_context(working_memory=WORKING_MEMORY_MB):
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "k=.* is greater than n_features")
        yield


@dataclass(frozen=True, slots=True)
class Bench:
    data: Dataset
    _read: dict[str, tuple[Any, float]] = field(default_factory=dict)

    def run(self, recipes: Sequence[Recipe], split: Split) -> Iterator[Result]:
        """A result for each recipe, except those that find no phrase to count."""
        pipelines = [(recipe, [*pipeline(recipe, len(split[0]))]) for recipe in recipes]
        for reader, sharing in _by_first_step(pipelines):
            yield from self._branch(sharing, self._start(reader, split), split)

    def _start(self, reader: Any, split: Split) -> _Stage:
        if _identity(reader) not in self._read:
            start = time.process_time()
            values = reader.transform(self.data.texts)
            self._read[_identity(reader)] = values, (time.process_time() - start) / len(values)
        values, pace = self._read[_identity(reader)]
        train, test = split
        return _Stage(values[train], values[test], pace * len(train), pace * len(test))

    def _branch(
        self, pipelines: list[tuple[Recipe, Steps]], stage: _Stage, split: Split
    ) -> Iterator[Result]:
        """Walks the pipelines as a tree, so that only one path's matrices are held at a time."""
        labels = self.data.labels[split[0]]
        for recipe, steps in pipelines:
            if len(steps) == 1:
                yield self._result(recipe, stage, _advance(steps[0], stage, labels), split)
        for step, sharing in _by_first_step([each for each in pipelines if len(each[1]) > 1]):
            try:
                following = _advance(step, stage, labels)
            except NoPhrasesError:
                continue
            yield from self._branch(sharing, following, split)

    def _result(self, recipe: Recipe, given: _Stage, final: _Stage, split: Split) -> Result:
        classes, truth = self.data.classes, self.data.labels[split[1]]
        precision, recall, f1, _ = precision_recall_fscore_support(
            truth, final.test, average="binary" if self.data.sought else "macro", zero_division=0
        )
        rules: tuple[Rule, ...] = ()
        if isinstance(final.step, RuleLearner):
            rules = final.step.rules(given.step.get_feature_names_out(), classes)
        return Result(
            recipe,
            float(np.mean(truth == final.test)),
            float(precision),
            float(recall),
            float(f1),
            final.fit_seconds,
            final.predict_seconds,
            confusion_matrix(truth, final.test, labels=range(len(classes))),
            rules,
        )


def _identity(step: Any) -> str:
    return f"{type(step).__name__}{step.get_params()}"


def _by_first_step(
    pipelines: list[tuple[Recipe, Steps]],
) -> Iterator[tuple[Any, list[tuple[Recipe, Steps]]]]:
    """Each distinct first step, with the rest of the pipelines that start with it."""
    groups: dict[str, tuple[Any, list[tuple[Recipe, Steps]]]] = {}
    for recipe, (first, *rest) in pipelines:
        groups.setdefault(_identity(first), (first, []))[1].append((recipe, rest))
    return iter(groups.values())


def _advance(step: Any, stage: _Stage, labels: NDArray[np.intp]) -> _Stage:
    is_model = hasattr(step, "predict")
    with fitting():
        start = time.process_time()
        train = (step.fit if is_model else step.fit_transform)(stage.train, labels)
        fitted = time.process_time()
        test = (step.predict if is_model else step.transform)(stage.test)
    predicting = time.process_time() - fitted
    return _Stage(
        train, test, stage.fit_seconds + fitted - start, stage.predict_seconds + predicting, step
    )
