"""The type that a deliverable's name suggests: a linear model over hashed words and their parts."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from reqcore.catalogue.types import TYPES, other_type
from reqcore.extract.classifier import SHIPPED
from reqcore.model.duties import Kind

FILE = "name_type.npz"
COLUMNS = 2**14
LONGEST_NAME = 160  # characters that are read
_PIECES = 3, 4, 5  # letters in the parts of a word
_PIECE_WEIGHT = 0.35
_LEAST_CHANCE = 0.2  # below it, a name says too little to be given a particular type


@dataclass(frozen=True, slots=True)
class NameModel:
    types: tuple[str, ...]
    weights: NDArray[np.int8]  # a row for each column of the features, and a column for each type
    scale: float
    intercepts: NDArray[np.float32]

    def chances(self, name: str) -> NDArray[np.float64]:
        found = features(name)
        scores = np.fromiter(found.values(), float) @ self.weights[list(found)]
        odds = np.exp(scores * self.scale + self.intercepts)
        return np.asarray(odds / odds.sum())

    def chance_of(self, name: str, type: str) -> float:
        return float(self.chances(name)[self.types.index(type)]) if type in self.types else 0

    def type_of(self, name: str, kind: Kind | None = None) -> str:
        chances = self.chances(name)
        if kind:
            chances = chances * [TYPES[each].kind is kind for each in self.types]
        best = self.types[int(chances.argmax())]
        return best if chances.max() >= _LEAST_CHANCE else other_type(kind or Kind.REPORT)


def features(name: str) -> dict[int, float]:
    """A sparse vector of length 1."""
    words = [word.removesuffix("s") for word in re.findall(r"\w+", name[:LONGEST_NAME].lower())]
    # What a thing is stands before the first preposition: "Log of test reports" is a log.
    head = re.split(r" (?:of|for|on|to|with|after|in|at) ", " ".join(words))[0].split()[-1:]
    grams = [*words, *map(" ".join, pairwise(["<", *words, ">"])), *(f"={word}" for word in head)]
    found = dict.fromkeys(map(_column, grams), 1.0)
    for column in dict.fromkeys(chain.from_iterable(map(_piece_columns, words))):
        found[column] = found.get(column, 0) + _PIECE_WEIGHT
    length = sum(value**2 for value in found.values()) ** 0.5
    return {column: value / length for column, value in found.items()}


@lru_cache(maxsize=2**12)
def _piece_columns(word: str) -> tuple[int, ...]:
    marked = f"<{word}>"
    starts = ((at, size) for size in _PIECES for at in range(len(marked) - size + 1))
    return tuple(_column(f"~{marked[at : at + size]}") for at, size in starts)


def _column(text: str) -> int:
    return crc32(text.encode(errors="replace")) % COLUMNS


@cache
def load(folder: Path) -> NameModel:
    with np.load(folder / FILE) as arrays:
        types = tuple(arrays["types"].tolist())
        return NameModel(types, arrays["weights"], float(arrays["scale"]), arrays["intercepts"])


def save(model: NameModel, folder: Path) -> None:
    np.savez_compressed(
        folder / FILE,
        types=np.array(model.types),
        weights=model.weights,
        scale=model.scale,
        intercepts=model.intercepts,
    )


@cache
def _titled() -> dict[str, str]:
    return {name.lower(): each.id for each in TYPES.values() for name in each.names}


@lru_cache(maxsize=16_384)
def type_of(name: str, kind: Kind | None = None) -> str:
    """The likeliest type, among those of `kind` if one is given."""
    titled = _titled().get(" ".join(name.lower().split()))
    if titled and kind in (None, TYPES[titled].kind):
        return titled
    return load(SHIPPED).type_of(name, kind)
