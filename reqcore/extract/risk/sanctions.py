"""Which statements say what a late or missing notice, report or submittal costs the contractor.

Patterns find the two halves of a sanction, and a linear model weighs them with the words around.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.classifier import SHIPPED
from reqcore.extract.parties import roles
from reqcore.extract.risk import cues
from reqcore.extract.risk.losses import losses_named
from reqcore.model.documents import Form, Statement

FILE = "sanctions.npz"
COLUMNS = 2**15
THRESHOLD = 0.25
_DOUBTFUL = 0.4
_LONGEST = 1500  # characters that are read
_BEFORE, _AFTER = 30, 50  # characters around a cue whose words count for more
_WORD_WEIGHT = 5.0
_STEM_LETTERS = 6
_FAR = 600  # characters
# Looking for these is far quicker than the patterns. Few sanctions lack a word of either pair.
_MISS = re.compile(
    r"fail|un(?:less|til|timely)|till |only |except |no[nt ]|late|without|absen|overdue|delay"
    r"|otherwise|before|prior to|condition|precedent|requisite|contingent|missing|after|refus"
)
_LOSS = re.compile(
    r"fail|waive|barred|entitle|claim|extension|adjustment|compensat|relie|binding|conclusive"
    r"|deemed|withh|pay|paid|bill|invoice|retain|retention|penal|liquidated|deduct|recover|forfeit"
    r"|liable|terminat|default|breach|suspen|excused|charged|denied|void|lapse|be final|per day"
    r"|be considered|(?:final|substantial) (?:completion|acceptance)|(?:own|s) (?:cost|expense)"
)
_WITHOUT_A_PAPER = re.compile(r"fail|compl[yi]|submi|notif|object|appeal|otherwise|withh")
_GRAVE = "claim", "payment"
_OPENS_A_LIST = re.compile(r"[^.]$|following[^.]*\.$")

Matches = Mapping[str, re.Match[str]]


@dataclass(frozen=True, slots=True)
class Suspect:
    """A statement with something of a sanction. Its text is in lower case, with its stem."""

    index: int
    text: str
    misses: Matches
    losses: Matches
    before: str = ""  # its headings, and the text that "this requirement" would refer to

    @property
    def is_whole(self) -> bool:
        return any(not name.startswith("other") for name in self.losses)


@dataclass(frozen=True, slots=True)
class Weights:
    columns: NDArray[np.int8]
    scale: float
    intercept: float

    def chance(self, suspect: Suspect) -> float:
        found = features(suspect)
        score = np.fromiter(found.values(), float) @ self.columns[list(found)]
        chance = 1 / (1 + math.exp(-score * self.scale - self.intercept))
        # "Submit it before final payment" may set no more than a deadline.
        return min(chance, _DOUBTFUL) if [*suspect.losses] == ["payment: afterwards"] else chance


def sanctions(
    statements: Sequence[Statement],
) -> dict[int, float]:
    """The chance of each, by its statement. Items under a sanction only say what it applies to."""
    chances = {it.index: load(SHIPPED).chance(it) for it in suspects(statements)}
    found = {at: chance for at, chance in chances.items() if chance >= THRESHOLD}
    stems = {statements[at].text for at in found}
    return {at: it for at, it in found.items() if stems.isdisjoint(statements[at].stems)}


def suspects(statements: Sequence[Statement]) -> Iterator[Suspect]:
    names = roles(statements)
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len)[::-1]))})\b")

    @cache
    def with_roles(text: str) -> str:
        return named.sub(lambda name: names[name[0]], text)

    @cache
    def is_threat(stem: str) -> bool:
        """As "The Owner may withhold payment for:" is, which its items complete."""
        is_open = _OPENS_A_LIST.search(stem[-100:]) and _LOSS.search(stem)
        return bool(is_open) and any("other" not in it for it in losses_named(with_roles(stem)))

    for index, statement in enumerate(statements):
        text = statement.text[:_LONGEST].lower()
        if statement.form is Form.HEADING or not _MISS.search(text):
            continue
        found = suspect(with_roles(text), index) if _LOSS.search(text) else None
        stem = "".join(statement.stems[-1:])[-_LONGEST // 3 :].lower()
        if stem and not (found and found.is_whole) and is_threat(stem):
            joined, start = suspect(with_roles(f"{stem} {text}"), index), len(with_roles(stem))
            if joined and any(it.end() > start for it in joined.misses.values()):
                found = joined
        if found:
            before = (it.text for it in statements[max(index - 2, 0) : index])
            yield replace(found, before=" ".join((*statement.headings[-2:], *before)).lower())


def suspect(text: str, index: int = 0) -> Suspect | None:
    has_paper = bool(cues.PAPER.search(text))
    if not (has_paper or _WITHOUT_A_PAPER.search(text)):
        return None
    losses = losses_named(text)
    if not losses and "fail" not in text:
        return None
    misses = {name: it for name, cue in cues.MISSES.items() if (it := _our_miss(cue, text))}
    is_plain = not misses.keys().isdisjoint(cues.PLAIN_MISSES)
    is_grave = any(name.startswith(_GRAVE) or "condition" in name for name in losses)
    if is_plain or is_grave or (losses and len(misses) > 1):
        return Suspect(index, text, misses, losses)
    return None


def _our_miss(cue: re.Pattern[str], text: str) -> re.Match[str] | None:
    for match in cue.finditer(text):
        at = match.start()
        is_others = cues.OTHERS_BEFORE.search(text, max(at - 50, 0), at)
        if not (is_others or cues.OTHERS_AFTER.match(text, at)):
            return match
    return None


def features(suspect: Suspect) -> dict[int, float]:
    text, misses, losses = suspect.text, suspect.misses, suspect.losses
    others = [name for name, cue in cues.OTHERS.items() if cue.search(text)]
    plain = [it for name, it in misses.items() if name in cues.PLAIN_MISSES]
    gaps = (max(a.start() - b.end(), b.start() - a.end()) for a in plain for b in losses.values())
    follows_a_duty = cues.HANDS_IN.search(suspect.before)
    sides = {
        "plain": plain,
        "breach": "breaks this clause" in misses,
        "breach of a duty above": "breaks this clause" in misses and follows_a_duty,
        "paper": "hands in" in others,
        "among bidders": cues.TENDER.search(suspect.before),
    }
    held = [name for name, is_so in sides.items() if is_so]
    kinds = {part for name in losses for part in name.split(": ")}
    measures = dict.fromkeys((*misses, *losses, *others, *held), 1.0)
    measures |= {f"{side} and {kind}": 1.0 for side in held for kind in kinds}
    measures["plain and a loss"] = bool(plain) and suspect.is_whole
    measures["gap"] = math.log1p(max(min(gaps, default=_FAR), 0)) / 3
    for mark, matches in (("lost", losses), ("missed", misses)):
        around = (text[max(it.start() - _BEFORE, 0) : it.end() + _AFTER] for it in matches.values())
        measures |= _grams(mark, around)
    measures |= _grams("said", [text])
    return {crc32(name.encode()) % COLUMNS: value for name, value in measures.items()}


def _grams(mark: str, texts: Iterable[str]) -> dict[str, float]:
    runs = ([word[:_STEM_LETTERS] for word in re.findall("[a-z]+", text)] for text in texts)
    grams = {gram for words in runs for gram in (*words, *map(" ".join, pairwise(words)))}
    return {f"{mark} {gram}": _WORD_WEIGHT / len(grams) ** 0.5 for gram in grams}


@cache
def load(folder: Path) -> Weights:
    with np.load(folder / FILE) as saved:
        return Weights(saved["columns"], float(saved["scale"]), float(saved["intercept"]))
