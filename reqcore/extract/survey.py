"""Reads downward, as an estimator does: is there a daily report, and where?"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reqcore.catalogue.types import TYPES
from reqcore.extract.cadence import Duty
from reqcore.extract.classifier.encoder import Label, share
from reqcore.extract.required import REQUIRED
from reqcore.language.frequency import mentions
from reqcore.model.documents import Form
from reqcore.model.duties import MAX_QUOTES

_USUAL = [each.id for each in TYPES.values() if each.checked]
_LEAST, _WORTH_A_ROW = 0.003, 0.2
_DETAIL_DISCOUNT = 0.7
_LISTS_CONTENTS = re.compile(
    r"\b(?:report|log|minutes|diary|narrative)s?\b(?:(?!submit|furnish|provide)[^.;])*"
    r"\b(?:includ|contain|show|cover|address|detail|set(?:ting)? (?:out|forth))",
    re.I,
)
_CONTENT = 0.6


@dataclass(frozen=True, slots=True)
class Survey:
    """A document's best evidence for each type, statements under the threshold included."""

    best: Mapping[str, float]
    usual: Mapping[str, Sequence[tuple[float, Duty]]]  # likeliest first
    surest: Mapping[str, Duty]  # for a usual report, its best sign if that is worth a row

    @property
    def commercial(self) -> float:
        return self.best.get("payment-application", 0)

    def behind(self, duty: Duty) -> float:
        type = duty.thing.type.id
        return max(0, self.best.get(type, 0) - _weight(duty) * duty.thing.beliefs["type"][type])

    def is_best(self, duty: Duty) -> bool:
        """Whether it is the best sign of a usual report, and too good a one to go without a row."""
        return self.surest.get(duty.thing.type.id) is duty


def surveyed(duties: Sequence[Duty]) -> Survey:
    best: dict[str, float] = defaultdict(float)
    signs: dict[str, list[tuple[float, Duty]]] = defaultdict(list)
    strong: dict[str, list[tuple[float, Duty]]] = defaultdict(list)
    for duty in duties:
        weight, types = _weight(duty), duty.thing.beliefs["type"]
        own = duty.thing.type.id
        best[own] = max(best[own], weight * types[own])
        as_a_whole = duty.encoded.beliefs()["type"]
        for type in _USUAL:
            chance = weight * types.get(type, 0)
            # A quote is worth showing even if the report is not what its name was taken for.
            nearness = (chance + duty.confidence**0.5 * as_a_whole.get(type, 0)) / 2
            if nearness >= _LEAST:
                signs[type].append((nearness, duty))
            if chance >= _WORTH_A_ROW and not _is_an_aside(duty):
                strong[type].append((chance, duty))
    return Survey(
        dict(best),
        {type: _ranked(found) for type, found in signs.items()},
        {type: _ranked(found)[0][1] for type, found in strong.items()},
    )


def _is_an_aside(duty: Duty) -> bool:
    """As the photographs are in "a survey report with supporting photographs"."""
    return duty.thing.vague and duty.thing.chance < REQUIRED


def _ranked(signs: Sequence[tuple[float, Duty]]) -> list[tuple[float, Duty]]:
    by_text: dict[str, tuple[float, Duty]] = {}
    for chance, duty in sorted(signs, key=lambda sign: -sign[0]):
        by_text.setdefault(duty.document.statements[duty.index].text, (chance, duty))
    return list(by_text.values())[:MAX_QUOTES]


def _weight(duty: Duty) -> float:
    return duty.confidence * duty.thing.chance * (1 - _DETAIL_DISCOUNT * detail(duty))


def detail(duty: Duty) -> float:
    """The chance that a statement only adds to a duty that is stated elsewhere."""
    statement, *following = duty.document.statements[duty.index : duty.index + 2]
    if statement.form is Form.ROW and not statement.cells and any(it.cells for it in following):
        return 1.0  # a table's header
    is_stem = any(statement.text in each.stems for each in following)
    if is_stem and duty.thing.vague and not mentions(duty.thing.words):
        return 1.0  # "Submit the following:"
    is_item = statement.form is Form.ITEM and statement.stems and not mentions(statement.text)
    is_content = is_item and _LISTS_CONTENTS.search(statement.stems[-1])
    return max(share(duty.encoded, Label.DETAIL), _CONTENT if is_content else 0)
