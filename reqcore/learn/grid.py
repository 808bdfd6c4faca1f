"""Turns a person's choice into the list of recipes to compare."""

from collections.abc import Iterator
from importlib.util import find_spec
from itertools import product

from reqcore.learn.lineup import COUNTED, LINEUP
from reqcore.learn.recipes import Choice, Features, Model, Preprocessing, Recipe, Roots, Vectors
from reqcore.model.errors import InvalidInputError

WORDS_AND_PAIRS = (1, 2)
NGRAMS = (WORDS_AND_PAIRS, (1, 1), (2, 2), (3, 3), (4, 4))
PREPROCESSINGS = (
    Preprocessing(roots=Roots.STEMS),
    Preprocessing(),
    Preprocessing(drop_stop_words=True, roots=Roots.LEMMAS),
    Preprocessing(lower=False, drop_punctuation=False),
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
