"""How alike two deliverables' names are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from reqcore.catalogue.types import TYPES
from reqcore.extract.classifier import SHIPPED
from reqcore.language.words import DOCUMENT

_UNTELLING = re.compile(
    r"an?|and|or|of|the|for|to|in|on|at|by|with|s|its|all|any|each|written|contractors?|owners?"
    r"|\w*(?:daily|weekly|monthly|quarterly|nightly)|annual|bi|semi|cop(?:y|ies)"
)
_DOCUMENT = re.compile(DOCUMENT)
# Two names that share only "report" have little in common.
_DOCUMENT_WEIGHT = 0.4
_STEM_LETTERS = 6
_PLAIN = 0.8


@lru_cache(maxsize=2**14)
def _weighted_stems(name: str) -> dict[str, float]:
    return {
        word.rstrip("s")[:_STEM_LETTERS]: _DOCUMENT_WEIGHT if _DOCUMENT.fullmatch(word) else 1.0
        for word in re.findall(r"[^\W_]+", name.lower())
        if not _UNTELLING.fullmatch(word)
    }


def likeness(a: str, b: str) -> float:
    """From 0 for nothing in common to 1 for the same thing. Frequencies in names do not count."""
    return 1.0 if _sole_type(a) and _sole_type(a) == _sole_type(b) else shared_words(a, b)


@lru_cache(maxsize=2**14)
def shared_words(a: str, b: str) -> float:
    if a.lower() == b.lower():
        return 1.0
    ours, theirs = _weighted_stems(a), _weighted_stems(b)
    if ours.keys().isdisjoint(theirs):
        return 0.0
    shared = sum(weight for stem, weight in ours.items() if stem in theirs)
    return 2 * shared / (sum(ours.values()) + sum(theirs.values()))


class NameIndex:
    """Finds which of many names are like another, without trying each."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, name in enumerate(names):
            for key in (*_whole_keys(name), *_weighted_stems(name)):
                self._places[key].append(at)

    def like(self, name: str, least: float) -> list[int]:
        """The places, in order, of those whose `likeness` reaches `least`, which is above 0."""
        stems = _weighted_stems(name)
        keys = _whole_keys(name)
        # A name that has none of the rarest stems cannot share enough by the others.
        unseen = whole = sum(stems.values())
        for stem in sorted(stems, key=lambda it: len(self._places[it])):
            if 2 * unseen >= least * (whole + _DOCUMENT_WEIGHT * unseen):
                keys.append(stem)
                unseen -= stems[stem]
        places = sorted({at for key in keys for at in self._places[key]})
        return [at for at in places if likeness(name, self._names[at]) >= least]


def _whole_keys(name: str) -> list[str]:
    return [name.lower(), *filter(None, [_sole_type(name)])]


def share_said(name: str, text: str) -> float:
    """How much of the name the text holds, from 0 to 1."""
    ours, theirs = _weighted_stems(name), _weighted_stems(text)
    if ours.keys().isdisjoint(theirs):
        return 0.0
    return sum(ours[it] for it in ours if it in theirs) / sum(ours.values())


@lru_cache(maxsize=2**14)
def _sole_type(name: str) -> str | None:
    """The type that the name plainly has, if it is one that a job has once."""
    from reqcore.extract import name_type

    type = name_type.type_of(name)
    is_plain = TYPES[type].rows != "many" and name_type.load(SHIPPED).chance_of(name, type) > _PLAIN
    return type if is_plain else None
