"""The type of a thing that a statement names.

The encoder and the model of names both learn from text that is rich in the usual reports, and so
see them too readily. A judge weighs their likeliest types again, as whole contracts have them.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from reqcore.catalogue.types import TYPES, Type
from reqcore.extract import name_type, naming
from reqcore.extract.classifier.encoder import DUTIES, Encoded
from reqcore.extract.classifier.trees import Judge
from reqcore.extract.name_phrases import Phrase
from reqcore.extract.terms import is_trade_section
from reqcore.language.frequency import mentions
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind
from reqcore.model.frequency import LABELS, Frequency, Unit

_CONSIDERED = 6
_BY_NAME = 0.3  # the power of the name's opinion beside the encoder's, in choosing whom to consider
_WORD = re.compile(r"[a-z]{3,}")
_STEM_LETTERS = 5


def _stems(words: str) -> frozenset[str]:
    return frozenset(it.removesuffix("s")[:_STEM_LETTERS] for it in _WORD.findall(words.lower()))


@cache
def _vocabulary(type: Type) -> frozenset[str]:
    """A "concrete curing report" has a subject that no progress report has."""
    return _stems(" ".join((*type.names, type.covers, *LABELS, "project construction work site")))


@cache
def _titles(type: Type) -> list[frozenset[str]]:
    return list(filter(None, map(_stems, type.names)))


@dataclass(frozen=True, slots=True)
class Context:
    """What is known of a name and its statement, whatever the type."""

    name: frozenset[str]  # stems, as are the next two
    text: frozenset[str]
    headings: frozenset[str]
    periods: frozenset[Frequency]
    kinds: Mapping[Kind, float]
    in_trade: bool
    surest: float  # the encoder's chance for its first choice


@dataclass(frozen=True, slots=True)
class Guess:
    type: Type
    in_context: float
    by_name: float
    context: Context

    def titled(self, stems: frozenset[str]) -> float:
        """The most of one of the type's titles that these words hold."""
        return max(len(title & stems) / len(title) for title in _titles(self.type))


TYPE = Judge[Guess](
    "type",
    {
        "in context": lambda it: it.in_context,
        "against the surest": lambda it: it.in_context / it.context.surest,
        "by name": lambda it: it.by_name,
        "title in the name": lambda it: it.titled(it.context.name),
        "title in the text": lambda it: it.titled(it.context.text),
        "title in a heading": lambda it: it.titled(it.context.headings),
        "other subjects": lambda it: len(it.context.name - _vocabulary(it.type)),
        "its kind": lambda it: it.context.kinds[it.type.kind],
        "its period": lambda it: it.type.usual in it.context.periods,
        "any period": lambda it: bool(it.context.periods),
        "usual type": lambda it: it.type.checked,
        "costliest types": lambda it: it.type.whole,
        "daily type": lambda it: bool(it.type.usual and it.type.usual.unit is Unit.DAY),
        "recurring type": lambda it: it.type.usual is not None,
        "one to a job": lambda it: it.type.rows != "many",
        "catch-all": lambda it: it.type.id.startswith("other-"),
        "report": lambda it: it.type.kind is Kind.REPORT,
        "in a trade's section": lambda it: it.context.in_trade,
    },
    raising=(
        *("in context", "against the surest", "by name", "its kind", "its period"),
        *("title in the name", "title in the text", "title in a heading"),
    ),
    lowering=("other subjects",),
)


def guesses(
    statement: Statement,
    phrase: Phrase,
    encoded: Encoded,
    believed: Mapping[str, float],
    model: Path,
) -> list[Guess]:
    names, words = name_type.load(model), naming.subject(statement, phrase)
    in_context, by_name = (
        np.array([believed.get(it, 0) for it in names.types]),
        names.chances(words),
    )
    above = *statement.headings[-1:], *statement.stems[-1:]
    kinds = encoded.labels[DUTIES] / encoded.labels[DUTIES].sum()
    context = Context(
        _stems(words),
        _stems(statement.text),
        _stems(" ".join(above)),
        frozenset(it.frequency for text in (statement.text, *above) for it in mentions(text)),
        dict(zip(Kind, kinds.tolist(), strict=True)),
        is_trade_section(statement.section),
        float(in_context.max()),
    )
    likeliest = np.argsort(-in_context * by_name**_BY_NAME)[:_CONSIDERED]
    return [Guess(TYPES[names.types[at]], in_context[at], by_name[at], context) for at in likeliest]


def judged(guessed: list[Guess], model: Path) -> dict[str, float]:
    """Each type's chance. What they leave of 1 is for the types that were not considered."""
    chances = TYPE.chances(guessed, model)
    total = max(1, sum(chances))
    return {it.type.id: chance / total for it, chance in zip(guessed, chances, strict=True)}
