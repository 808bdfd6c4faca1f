"""Tunes the chosen recipes on the training rows, tests them on the rest, and ranks them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sklearn.model_selection import ParameterGrid

from reqcore.learn.datasets import Dataset, Split, splits
from reqcore.learn.grid import plan
from reqcore.learn.lineup import LINEUP
from reqcore.learn.recipes import Choice, Model, Recipe, Settings
from reqcore.learn.trials import Bench, Result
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
    totals: dict[Recipe, float] = defaultdict(float)
    for trial in trials:
        totals[trial.recipe] += trial.f1
    return {_family(recipe): recipe.settings for recipe in sorted(totals, key=totals.__getitem__)}
