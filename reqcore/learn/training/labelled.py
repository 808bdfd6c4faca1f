"""Documents whose statements carry labels."""

import re
from dataclasses import dataclass

from reqcore.catalogue.types import TYPES
from reqcore.extract.classifier.encoder import Label
from reqcore.model.documents import Document
from reqcore.model.duties import Phase
from reqcore.model.frequency import LABELS

LETTERS = {
    "R": Label.REPORT,
    "S": Label.SUBMITTAL,
    "N": Label.NOTICE,
    "D": Label.DETAIL,
    "U": Label.UNSURE,
}

CHOICES = {
    "type": list(TYPES),
    "frequency": list(LABELS),
    "applies": ["always", "if"],
    "phase": list(map(str, Phase)),
    "part": ["whole", "part"],
}

_WORD = re.compile(r"[^\W_]+")
_FILLERS = frozenset(
    ["a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "s", "the", "to"]
)
_NOTICE_WORDS = frozenset(["notic", "notif"])
_STEM_LETTERS = 5
_STRAY_WORD, _STRAY_FILLER = 0.45, 0.15


@dataclass(frozen=True, slots=True)
class LabelledDuty:
    label: Label
    frequency: str
    name: str
    span: tuple[int, int] | None  # the characters of the statement that name it
    # As the corpus's registers give them; empty where they are not known.
    type: str = ""
    applies: str = ""
    phase: str = ""
    part_of: str | None = None  # the name of what it is handed in with, if anything

    @property
    def aspects(self) -> dict[str, str]:
        part = "" if self.part_of is None else "part" if self.part_of else "whole"
        known = self.type, self.frequency, self.applies, self.phase, part
        return {aspect: choice for aspect, choice in zip(CHOICES, known, strict=True) if choice}


@dataclass(frozen=True, slots=True)
class Target:
    """The right answer for one statement."""

    label: Label | None  # None where it is not known
    duties: tuple[LabelledDuty, ...] = ()

    @property
    def is_scored(self) -> bool:
        return self.label not in (None, Label.DETAIL, Label.UNSURE)


@dataclass(frozen=True, slots=True)
class Labelled:
    document: Document
    targets: tuple[Target, ...]  # one for each statement


def find_name(name: str, text: str) -> tuple[int, int] | None:
    """The stretch of text that has most of the name's words and fewest others."""
    wanted = {word[:_STEM_LETTERS] for word in _WORD.findall(name.lower()) if word not in _FILLERS}
    wanted = {word.rstrip("s") for word in wanted - _NOTICE_WORDS}
    words = list(_WORD.finditer(text))
    stems = [word[0].lower()[:_STEM_LETTERS].rstrip("s") for word in words]
    best, span = 0.0, None
    for first in (at for at, stem in enumerate(stems) if stem in wanted):
        missing, score = set(wanted), 0.0
        for last in range(first, min(first + 14, len(words))):
            if stems[last] in missing:
                missing.remove(stems[last])
                score += 1
            else:
                score -= _STRAY_FILLER if words[last][0].lower() in _FILLERS else _STRAY_WORD
            if score > best:
                best, span = score, (words[first].start(), words[last].end())
    return span
