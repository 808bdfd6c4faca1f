"""Tunes the chosen recipes on the training rows, tests them on the rest, and ranks them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from sklearn.model_selection import ParameterGrid

from reqcore.learn.compare.datasets import TEST_FOLDS, Dataset, Split, splits
from reqcore.learn.compare.lineup import LINEUP, plan
from reqcore.learn.compare.recipes import Choice, Model, Recipe, Settings
from reqcore.learn.compare.trials import Bench, Result
from reqcore.model.errors import InvalidInputError

TUNING_FOLDS = 3

Progress = Callable[[int, int], object]  # fits done, fits in all


@dataclass(frozen=True, slots=True)
class Comparison:
    results: tuple[Result, ...]  # best F1 first
    data: Dataset
    split: Split
    notes: tuple[str, ...] = ()


def compare(
    data: Dataset, split: Split, choice: Choice, progress: Progress = lambda done, total: None
) -> Comparison:
    recipes, notes = plan(choice, len(data.classes))
    candidates = _candidates(recipes) if choice.tune or choice.full else []
    folds = splits(data, split[0], TUNING_FOLDS) if candidates else []
    if candidates and not folds:
        notes.append("Did not tune: the training rows are too few to cross-validate.")
    bench, done, total = Bench(data), 0, len(candidates) * len(folds) + len(recipes)

    def run(recipes: Sequence[Recipe], split: Split) -> list[Result]:
        nonlocal done
        results = []
        for result in bench.run(recipes, split):
            results.append(result)
            progress(done := done + 1, total)
        return results

    best = _best_settings([result for fold in folds for result in run(candidates, fold)])
    tuned = [replace(recipe, settings=best.get(_family(recipe), ())) for recipe in recipes]
    results = run(tuned, split)
    if not results:
        raise InvalidInputError("The texts hold no n-grams to count; try shorter ones.")
    if lacking := len(recipes) - len(results):
        notes.append(f"Left out {lacking} combinations: the texts hold none of their n-grams.")
    results.sort(key=lambda result: (-result.f1, -result.accuracy, tuned.index(result.recipe)))
    return Comparison(tuple(results), data, split, tuple(notes))


def best_by_cross_validation(data: Dataset, choice: Choice) -> tuple[Recipe, float]:
    """With its mean F1. Every row is tested once, since a fifth of a small file decides little."""
    recipes, bench = plan(choice, len(data.classes))[0], Bench(data)
    folds = splits(data, np.arange(len(data.texts)), TEST_FOLDS)
    means = _mean_f1(result for fold in folds for result in bench.run(recipes, fold))
    if not means:
        raise InvalidInputError("The texts hold no words. Check that the column is the right one.")
    best = max(recipes, key=lambda recipe: means.get(recipe, -1))
    return best, means[best]


def _family(recipe: Recipe) -> tuple[Model, str]:
    """Recipes that share one search. The best penalty for counts is not the best for TF-IDF."""
    return recipe.model, "" if LINEUP[recipe.model].slow else recipe.features.vectors


def _candidates(recipes: Sequence[Recipe]) -> list[Recipe]:
    """The first recipe of each family, once for each point of its search space."""
    first = {_family(recipe): recipe for recipe in reversed(recipes)}
    return [
        replace(recipe, settings=tuple(point.items()))
        for recipe in first.values()
        for point in ParameterGrid(dict(LINEUP[recipe.model].search))
        if point
    ]


def _best_settings(trials: Sequence[Result]) -> dict[tuple[Model, str], Settings]:
    means = _mean_f1(trials)
    return {_family(recipe): recipe.settings for recipe in sorted(means, key=means.__getitem__)}


def _mean_f1(trials: Iterable[Result]) -> dict[Recipe, float]:
    scores = defaultdict(list)
    for trial in trials:
        scores[trial.recipe].append(trial.f1)
    return {recipe: fmean(each) for recipe, each in scores.items()}
