"""The line-up: each model's estimator and search space, a choice's recipes, their pipelines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from reqcore.learn.compare.cnn import ConvolutionalNetwork
from reqcore.learn.compare.recipes import (
    Choice,
    Features,
    Model,
    Preprocessing,
    Recipe,
    Roots,
    Vectors,
)
from reqcore.learn.compare.rule_learner import RuleLearner
from reqcore.learn.compare.text_features import AsWritten, Cleaner, Embedder, PhraseCounter
from reqcore.learn.compare.wrappers import ShippedModel, Thinned
from reqcore.model.errors import InvalidInputError

SLOW_MODELS_ROWS = 20_000
SLOW_MODELS_PHRASES = 2_000
ROWS_TO_DROP_SINGLE_PHRASES = 2_000  # with fewer, a phrase seen once is still worth having
COUNTED = (Vectors.TFIDF, Vectors.COUNTS)

WORDS_AND_PAIRS = (1, 2)
NGRAMS = (WORDS_AND_PAIRS, (1, 1), (2, 2), (3, 3), (4, 4))
PREPROCESSINGS = (
    Preprocessing(roots=Roots.STEMS),
    Preprocessing(),
    Preprocessing(drop_stop_words=True, roots=Roots.LEMMAS),
    Preprocessing(lower=False, drop_punctuation=False),
)


@dataclass(frozen=True, slots=True)
class Contender:
    build: Callable[[int], Any]  # the estimator, for so many training rows
    search: Mapping[str, Sequence[float]] = field(default_factory=dict)
    vectors: tuple[Vectors, ...] = (*COUNTED, Vectors.EMBEDDINGS)  # its default comes first
    slow: bool = False  # given fewer rows, fewer phrases and fewer places in the grid


def _epochs(rows: int, least: int) -> int:
    """A small file has few batches, so it needs many passes for the same number of updates."""
    return int(np.clip(30_000 // rows, least, 60))


def _mlp(rows: int) -> Any:
    return MLPClassifier(
        (64,),
        alpha=0.01,
        batch_size=min(rows, 128),
        learning_rate_init=0.005,
        max_iter=_epochs(rows, least=4),
        random_state=0,
    )


def _xgboost(rows: int) -> Any:
    from xgboost import XGBClassifier

    # The default min_child_weight of 1 allows no split on a phrase that fewer than 4 rows have.
    return XGBClassifier(
        n_estimators=200,
        max_depth=6,
        max_bin=16,
        min_child_weight=0.25,
        colsample_bytree=0.3,
        n_jobs=1,
    )


LINEUP = {
    Model.RULES: Contender(lambda _: RuleLearner(), {"least_gain": (1, 2, 4)}, (Vectors.COUNTS,)),
    Model.NAIVE_BAYES: Contender(
        lambda _: MultinomialNB(alpha=0.1), {"alpha": (0.01, 0.1, 1)}, COUNTED[::-1]
    ),
    Model.LOGISTIC_REGRESSION: Contender(
        lambda _: LogisticRegression(C=10, class_weight="balanced"),
        {"C": (1, 10, 100)},
    ),
    Model.KNN: Contender(
        lambda _: KNeighborsClassifier(3, weights="distance", metric="cosine"),
        {"n_neighbors": (1, 3, 5)},
        slow=True,
    ),
    Model.SVM: Contender(
        lambda _: LinearSVC(class_weight="balanced", tol=0.01, max_iter=200, random_state=0),
        {"C": (0.03, 0.3, 1, 3)},
    ),
    Model.DECISION_TREE: Contender(
        lambda _: DecisionTreeClassifier(max_depth=24, random_state=0),
        {"max_depth": (12, 24, 48)},
        slow=True,
    ),
    Model.RANDOM_FOREST: Contender(
        lambda _: RandomForestClassifier(50, random_state=0),
        {"min_samples_leaf": (1, 3)},
        slow=True,
    ),
    Model.MLP: Contender(_mlp, {"alpha": (0.001, 0.01, 0.1)}, slow=True),
    Model.XGBOOST: Contender(_xgboost, {"max_depth": (3, 6)}, slow=True),
    Model.CNN: Contender(
        lambda rows: ConvolutionalNetwork(epochs=_epochs(rows, least=3)),
        {"filters": (48, 96)},
        (Vectors.SEQUENCE,),
        slow=True,
    ),
    Model.SHIPPED: Contender(lambda _: ShippedModel(), vectors=(Vectors.TEXT,)),
}


def pipeline(recipe: Recipe, rows: int) -> Pipeline:
    """An unfitted pipeline from texts to class numbers. Its first step learns nothing."""
    entry = LINEUP[recipe.model]
    model = entry.build(rows).set_params(**dict(recipe.settings))
    steps = [("read", _reader(recipe.features))]
    if recipe.features.ngrams:
        steps.append(("count", _counter(recipe.features.ngrams, rows)))
    # A neighbour is near by all of its words, and selection would leave many texts with none.
    if recipe.features.ngrams and entry.slow and recipe.model != Model.KNN:
        steps.append(("select", SelectKBest(chi2, k=SLOW_MODELS_PHRASES)))
    if recipe.features.vectors == Vectors.TFIDF:
        steps.append(("weigh", TfidfTransformer(sublinear_tf=True)))
    return Pipeline([*steps, ("model", Thinned(model, SLOW_MODELS_ROWS) if entry.slow else model)])


def _reader(features: Features) -> Any:
    if chosen := features.preprocessing:
        return Cleaner(
            chosen.lower, chosen.drop_punctuation, chosen.drop_stop_words, str(chosen.roots)
        )
    return Embedder() if features.vectors == Vectors.EMBEDDINGS else AsWritten()


def _counter(ngrams: tuple[int, int], rows: int) -> PhraseCounter:
    return PhraseCounter(
        lowercase=False,
        token_pattern=r"\S+",
        ngram_range=ngrams,
        min_df=2 if rows >= ROWS_TO_DROP_SINGLE_PHRASES else 1,
        dtype=np.float32,
    )


def plan(choice: Choice, classes: int) -> tuple[list[Recipe], list[str]]:
    """The recipes, each model's default first, and a note for each model that cannot run."""
    recipes: list[Recipe] = []
    notes = []
    for model in dict.fromkeys(choice.models or Model):
        features = list(dict.fromkeys(_features(model, choice)))
        if not (obstacle := _obstacle(model, features, classes)):
            recipes += (Recipe(model, each) for each in features)
        elif choice.models:
            raise InvalidInputError(f"The {model} model {obstacle}.")
        else:
            notes.append(f"Left out the {model} model: it {obstacle}.")
    return recipes, notes


def _obstacle(model: Model, features: list[Features], classes: int) -> str:
    if not features:
        return f"reads only {' or '.join(LINEUP[model].vectors)}"
    if model == Model.CNN and not find_spec("torch"):
        return "needs PyTorch, which the extra reqcost[cnn] installs"
    if model == Model.SHIPPED and classes > 2:
        return "tells only two classes apart"
    return ""


def _features(model: Model, choice: Choice) -> Iterator[Features]:
    entry = LINEUP[model]
    breadth = None if choice.full else 1
    asked = [vectors for vectors in choice.vectors if vectors in entry.vectors]
    ngrams = choice.ngrams or NGRAMS[: 1 if entry.slow else breadth]
    cleanings = (choice.preprocessing,) if choice.preprocessing else PREPROCESSINGS[:breadth]
    for vectors in asked if choice.vectors else entry.vectors[:breadth]:
        if vectors in COUNTED:
            yield from (Features(vectors, *each) for each in product(ngrams, cleanings))
        else:
            yield Features(vectors, None, cleanings[0] if vectors == Vectors.SEQUENCE else None)
