"""How alike two deliverables' names are."""

import re
from functools import lru_cache

from reqcore.extract.catalogue import family
from reqcore.language.words import DOCUMENT

_UNTELLING = re.compile(
    r"an?|and|or|of|the|for|to|in|on|at|by|with|s|its|all|any|each|written|contractors?|owners?"
    r"|\w*(?:daily|weekly|monthly|quarterly|nightly)|annual|bi|semi|cop(?:y|ies)"
)
_DOCUMENT = re.compile(DOCUMENT)
# Two names that share only "report" have little in common.
_DOCUMENT_WEIGHT = 0.4
_STEM_LETTERS = 6


@lru_cache(maxsize=2**14)
def _weighted_stems(name: str) -> dict[str, float]:
    return {
        word.rstrip("s")[:_STEM_LETTERS]: _DOCUMENT_WEIGHT if _DOCUMENT.fullmatch(word) else 1.0
        for word in re.findall(r"[^\W_]+", name.lower())
        if not _UNTELLING.fullmatch(word)
    }


def likeness(a: str, b: str) -> float:
    """From 0 for nothing in common to 1 for the same thing. Frequencies in names do not count."""
    if a.lower() == b.lower() or (family(a) and family(a) is family(b)):
        return 1.0
    ours, theirs = _weighted_stems(a), _weighted_stems(b)
    shared = sum(weight for stem, weight in ours.items() if stem in theirs)
    return 2 * shared / (sum(ours.values()) + sum(theirs.values())) if shared else 0.0
