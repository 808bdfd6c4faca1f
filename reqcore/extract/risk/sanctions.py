"""Which statements say what a late or missing notice, report or submittal costs the contractor.

A network reads each statement that has the words for it. Where it sees a chance, a linear model of
the cues gives a second opinion, and the two are averaged: they err on different sentences.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from reqcore.extract.classifier import SHIPPED
from reqcore.extract.parties import roles
from reqcore.extract.risk import outline
from reqcore.extract.risk.evidence import features, has_both_halves
from reqcore.extract.risk.network import Floats, Network
from reqcore.extract.risk.outline import part_of, words_of
from reqcore.model.documents import Form, Statement

FILE = "sanctions.npz"
THRESHOLD = 0.3  # low, because a missed time bar is the worse error
_NETWORKS_SHARE = 0.4
_HOPELESS = -4.5  # the network's log odds, below which the slow cues are not tried
_FOR_ONE_HALF = 1.5  # log odds that a statement loses if it names no miss, or no loss
_LONGEST = 1500  # characters that are read
_LONGEST_STEM = 400
_OPENS_A_LIST = re.compile(r"[^.]$|following[^.]*\.$")


@dataclass(frozen=True, slots=True)
class Suspect:
    """A statement with something of a sanction. Its text is in lower case, with its stem."""

    text: str
    words: Sequence[str]
    index: int = 0
    before: str = ""  # its headings, and the text that "this requirement" would refer to


@dataclass(frozen=True, slots=True)
class Finder:
    network: Network
    columns: Floats
    intercept: float

    def chances(self, found: Sequence[Suspect]) -> Iterator[float]:
        for suspect, odds in zip(found, self.network.odds([it.words for it in found]), strict=True):
            if odds > _HOPELESS:
                both = _NETWORKS_SHARE * odds + (1 - _NETWORKS_SHARE) * self.cue_odds(suspect)
                both -= 0 if has_both_halves(suspect.text) else _FOR_ONE_HALF
                yield 1 / (1 + math.exp(-both))
            else:
                yield 0.0

    def cue_odds(self, suspect: Suspect) -> float:
        found = features(suspect.text, suspect.before)
        return float(np.fromiter(found.values(), float) @ self.columns[[*found]]) + self.intercept


def sanctions(statements: Sequence[Statement]) -> dict[int, float]:
    """The chance of each, by its statement. Items under a sanction only say what it applies to."""
    suspected = list(suspects(statements))
    chances = zip(suspected, load(SHIPPED).chances(suspected), strict=True)
    found = {it.index: chance for it, chance in chances if chance >= THRESHOLD}
    stems = {statements[at].text for at in found}
    return {at: it for at, it in found.items() if stems.isdisjoint(statements[at].stems)}


def suspects(statements: Sequence[Statement]) -> Iterator[Suspect]:
    names = roles(statements)
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len)[::-1]))})\b")

    @cache
    def threat(stem: str) -> tuple[str, set[int]]:
        """As "The Owner may withhold payment for:" is, with its words' parts."""
        text = stem[-_LONGEST_STEM:].lower()
        parts = set(map(part_of, words_of(text)))
        is_threat = _OPENS_A_LIST.search(text[-100:]) and parts & outline.THREAT
        return (f"{text} ", parts) if is_threat else ("", set())

    for index, statement in enumerate(statements):
        if statement.form is Form.HEADING:
            continue
        text, (stem, above) = (
            statement.text[:_LONGEST].lower(),
            threat("".join(statement.stems[-1:])),
        )
        own = set(map(part_of, words_of(text)))
        parts = own | above
        if parts & outline.MISS and parts & outline.LOSS and own & outline.PAPER:
            text = named.sub(lambda name: names[name[0]], stem + text)
            earlier = (it.text for it in statements[max(index - 2, 0) : index])
            before = " ".join((*statement.headings[-2:], *earlier)).lower()
            yield Suspect(text, words_of(text), index, before)


@cache
def load(folder: Path) -> Finder:
    with np.load(folder / FILE) as saved:
        scales = dict(zip(saved["names"].tolist(), saved["scales"], strict=True))
        weights = {name: saved[name].astype(np.float32) * it for name, it in scales.items()}
        vocabulary = {word: at for at, word in enumerate(saved["vocabulary"].tolist(), 1)}
    columns, intercept = weights.pop("columns"), weights.pop("intercept")
    return Finder(Network(vocabulary, weights), columns, float(intercept[0]))
