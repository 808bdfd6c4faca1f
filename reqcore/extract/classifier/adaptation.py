"""What a channel has taught the classifier: a linear correction to the shipped model's log odds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from reqcore.model.documents import Statement

# The sieve gives what it drops a chance of 0, from which no evidence could lift it.
SUREST = 0.998
KEY, WEIGHT = np.dtype("<i8"), np.dtype("<f4")

_WORD = re.compile(r"[^\W\d_]+")
_FILLERS = frozenset(
    [
        "a",
        "an",
        "and",
        "any",
        "are",
        "as",
        "at",
        "be",
        "by",
        "for",
        "in",
        "is",
        "it",
        "its",
        "of",
        "on",
        "or",
        "shall",
        "such",
        "that",
        "the",
        "this",
        "to",
        "will",
        "with",
        "contractor",
    ]
)


class Adjustable(Protocol):
    @property
    def duty(self) -> NDArray[np.float64]: ...

    @property
    def embeddings(self) -> NDArray[np.float32]: ...


@dataclass(frozen=True, slots=True)
class Adaptation:
    """It holds hashes and weights, and no words."""

    model: str  # the shipped model that it corrects; it means nothing to another
    keys: bytes  # of traits, in ascending order
    weights: bytes  # one for each key, then one for each dimension of the embedding

    @property
    def name(self) -> str:
        return f"{self.model}+{blake2b(self.keys + self.weights, digest_size=4).hexdigest()}"


class Trait(IntEnum):
    """Ways in which one statement can be like another."""

    WORDING = 0  # the same words under the same stem, as in a client's standard clauses
    WORDS = 1
    STEM = 2
    HEADING = 3


@dataclass(frozen=True, slots=True)
class Traits:
    """A sparse matrix with a row for each statement. Each trait's part of a row has length 1."""

    rows: NDArray[np.intp]
    keys: NDArray[np.int64]  # a key's remainder on division by len(Trait) is its trait
    values: NDArray[np.float64]


def adjust(
    adaptation: Adaptation, statements: Sequence[Statement], scores: Adjustable
) -> NDArray[np.float64]:
    """For each statement, the chance that it is a duty."""
    return shifted(adaptation, traits(statements), scores)


def shifted(adaptation: Adaptation, found: Traits, scores: Adjustable) -> NDArray[np.float64]:
    odds, embeddings = log_odds(scores.duty), unit(scores.embeddings)
    keys, weights = np.frombuffer(adaptation.keys, KEY), np.frombuffer(adaptation.weights, WEIGHT)
    places = np.searchsorted(keys, found.keys) % len(keys)
    terms = found.values * weights[places] * (keys[places] == found.keys)
    shifts = np.bincount(found.rows, terms, len(odds)) + embeddings @ weights[len(keys) :]
    chances: NDArray[np.float64] = (1 + np.tanh((odds + shifts) / 2)) / 2
    return chances


def log_odds(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    clipped = np.clip(chances, 1 - SUREST, SUREST)
    odds: NDArray[np.float64] = np.log(clipped / (1 - clipped))
    return odds


def unit(embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.linalg.norm(embeddings, axis=1, keepdims=True)
    return np.asarray(embeddings / np.maximum(lengths, 1e-9), np.float32)


def traits(statements: Sequence[Statement]) -> Traits:
    key = cache(_key)
    rows: list[int] = []
    keys: list[int] = []
    values: list[float] = []
    for row, statement in enumerate(statements):
        for trait, names in _names(statement):
            rows += [row] * len(names)
            keys += [key(trait, name) for name in names]
            values += [len(names) ** -0.5] * len(names)
    return Traits(np.array(rows, np.intp), np.array(keys, np.int64), np.array(values))


def _names(statement: Statement) -> Iterator[tuple[Trait, Sequence[str]]]:
    words = _words(statement.text)
    stem, heading = (
        " ".join(_words("".join(it[-1:]))) for it in (statement.stems, statement.headings)
    )
    yield Trait.WORDING, [f"{stem}:{' '.join(words) or statement.text}"]
    if telling := [word for word in words if word not in _FILLERS]:
        yield Trait.WORDS, [*dict.fromkeys([*telling, *map(" ".join, pairwise(telling))])]
    if stem:
        yield Trait.STEM, [f"{heading}:{stem}"]
    if heading:
        yield Trait.HEADING, [heading]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _key(trait: Trait, name: str) -> int:
    digest = blake2b(name.encode(errors="replace"), digest_size=7).digest()
    return int.from_bytes(digest) * len(Trait) + trait
