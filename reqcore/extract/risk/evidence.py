"""What the cues find in a statement, as the columns of a linear model."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise
from zlib import crc32

from reqcore.extract.risk import cues
from reqcore.extract.risk.losses import losses_named

# Cues weigh far more than words, so no word may share a cue's column.
_CUE_COLUMNS, _WORD_COLUMNS = 2**15, 2**14
COLUMNS = _CUE_COLUMNS + _WORD_COLUMNS
_BEFORE, _AFTER = 30, 50  # characters around a cue whose words count for more
_WORD_WEIGHT = 3.0
_STEM_LETTERS = 6
_FAR = 600  # characters


def features(text: str, before: str) -> dict[int, float]:
    """Both are in lower case. `before` is what "this requirement" would refer to."""
    misses, losses = _misses(text), losses_named(text)
    others = [name for name, cue in cues.OTHERS.items() if cue.search(text)]
    plain = [it for name, it in misses.items() if name in cues.PLAIN_MISSES]
    gaps = (max(a.start() - b.end(), b.start() - a.end()) for a in plain for b in losses.values())
    follows_a_duty = cues.HANDS_IN.search(before)
    sides = {
        "plain": plain,
        "breach": "breaks this clause" in misses,
        "breach of a duty above": "breaks this clause" in misses and follows_a_duty,
        "paper": "hands in" in others,
        "among bidders": cues.TENDER.search(before),
    }
    held = [name for name, is_so in sides.items() if is_so]
    kinds = {part for name in losses for part in name.split(": ")}
    measures = dict.fromkeys((*misses, *losses, *others, *held), 1.0)
    measures |= {f"{side} and {kind}": 1.0 for side in held for kind in kinds}
    measures["plain and a loss"] = bool(plain) and any("other" not in it for it in losses)
    measures["gap"] = math.log1p(max(min(gaps, default=_FAR), 0)) / 3
    grams = _grams("said", [text])
    for mark, matches in (("lost", losses), ("missed", misses)):
        around = (text[max(it.start() - _BEFORE, 0) : it.end() + _AFTER] for it in matches.values())
        grams |= _grams(mark, around)
    cued = {crc32(name.encode()) % _CUE_COLUMNS: it for name, it in measures.items()}
    return cued | {
        _CUE_COLUMNS + crc32(name.encode()) % _WORD_COLUMNS: it for name, it in grams.items()
    }


def strength(text: str) -> int:
    return (len(_misses(text)) + 1) * (len(losses_named(text)) + 1)


def has_both_halves(text: str) -> bool:
    """Whether cues find what is missed as well as what is lost."""
    return bool(losses_named(text) and _misses(text))


def _misses(text: str) -> dict[str, re.Match[str]]:
    return {name: it for name, cue in cues.MISSES.items() if (it := _our_miss(cue, text))}


def _our_miss(cue: re.Pattern[str], text: str) -> re.Match[str] | None:
    for match in cue.finditer(text):
        at = match.start()
        is_others = cues.OTHERS_BEFORE.search(text, max(at - 50, 0), at)
        if not (is_others or cues.OTHERS_AFTER.match(text, at)):
            return match
    return None


def _grams(mark: str, texts: Iterable[str]) -> dict[str, float]:
    runs = ([word[:_STEM_LETTERS] for word in re.findall("[a-z]+", text)] for text in texts)
    grams = {gram for words in runs for gram in (*words, *map(" ".join, pairwise(words)))}
    return {f"{mark} {gram}": _WORD_WEIGHT / len(grams) ** 0.5 for gram in grams}
