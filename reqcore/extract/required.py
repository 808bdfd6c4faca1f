"""What a statement requires: the things that it names, each with its type."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np

from reqcore.catalogue.types import TYPES, Type, other_type
from reqcore.extract import naming, thing_type
from reqcore.extract.classifier.encoder import DUTIES, Encoded, Label, share
from reqcore.extract.classifier.scoring import Scores
from reqcore.extract.classifier.trees import Judge
from reqcore.extract.name_phrases import COORDINATED, Phrase, phrases
from reqcore.extract.occasions import tie_in
from reqcore.extract.thing_type import Named
from reqcore.language.frequency import mentions
from reqcore.language.words import MODAL, has_document
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind
from reqcore.model.frequency import Frequency

REQUIRED = 0.45  # the chance from which a further name is a duty of its own

_SUBORDINATE = re.compile(
    r"\b(?:includ\w+|show\w+|contain\w+|detailing|stating|with (?:each|every|the|its)"
    r"|in (?:each|the)|part of|based on|accordance|prior to|before|after|if|which|that|or"
    r"|for the|to the|of such)\b|\|",
    re.I,
)
_AND = re.compile(r"(?:\band|&) +(?:an? |the )?$", re.I)
_AND_HAND_IN = re.compile(
    rf"\band (?:{MODAL} )?(?:submit|provide|furnish|prepare|deliver|keep) (?:an? )?$", re.I
)
_COMMA = re.compile(r"[,;] +(?:an? )?$", re.I)
_ITEM = re.compile(r"(?:[,;]|\band) \((?:[ivx]+|[a-z]|\d)\) (?:[^,;()]*, )?(?:an? |the )?$", re.I)
_IN_A_SERIES = 0.9
_DOCUMENT_BONUS, _TIE_PENALTY = 0.3, 0.7
_MOST_NAMES = 12


@dataclass(frozen=True, slots=True)
class Thing:
    """A deliverable that a statement names."""

    name: str
    type: Type
    phrase: Phrase
    words: str  # the phrase's
    vague: bool  # the statement says no more than "the report"
    meaning: bytes
    beliefs: Mapping[str, Mapping[str, float]]  # by aspect, the chance of each choice
    is_occasion: bool  # as the invoice is in "with each invoice"
    chance: float = 1.0  # that the statement requires it, if it requires anything

    @property
    def rank(self) -> float:
        bonus = _DOCUMENT_BONUS * has_document(self.words)
        return self.phrase.chance + bonus - _TIE_PENALTY * self.is_occasion


@dataclass(frozen=True, slots=True)
class Further:
    """A name besides a statement's likeliest."""

    thing: Thing
    main: Thing
    nearest: Thing  # the next name on the way to the main one
    text: str
    encoded: Encoded

    @property
    def later(self) -> Phrase:
        return max(self.thing.phrase, self.nearest.phrase, key=lambda it: it.start)

    @property
    def between(self) -> str:
        earlier = min(self.thing.phrase, self.nearest.phrase, key=lambda it: it.end)
        return self.text[earlier.end_in(self.text) : self.later.start]

    @property
    def gap(self) -> str:
        return re.sub(r"\([^()]*\)", "", self.between)

    def sameness(self, other: Thing) -> float:
        ours, theirs = self.thing.beliefs["type"], other.beliefs["type"]
        return sum(chance * theirs.get(each, 0) for each, chance in ours.items())


FURTHER = Judge[Further](
    "further",
    {
        "marked": lambda it: it.thing.phrase.chance,
        "main marked": lambda it: it.main.phrase.chance,
        "nearest marked": lambda it: it.nearest.phrase.chance,
        "document": lambda it: has_document(it.thing.words),
        "main is a document": lambda it: has_document(it.main.words),
        "vague": lambda it: it.thing.vague,
        "has a period": lambda it: bool(mentions(it.thing.words)),
        "periods": lambda it: len({each.frequency for each in mentions(it.text)}),
        "occasion": lambda it: it.thing.is_occasion,
        "sure of type": lambda it: it.thing.beliefs["type"][it.thing.type.id],
        "usual type": lambda it: it.thing.type.checked,
        "main's type": lambda it: it.sameness(it.main),
        "nearest's type": lambda it: it.sameness(it.nearest),
        "coordinated": lambda it: bool(COORDINATED.search(it.gap)),
        "subordinate": lambda it: bool(_SUBORDINATE.search(it.gap)),
        "gap": lambda it: len(it.gap),
        "after": lambda it: it.thing.phrase.start > it.main.phrase.start,
        "words": lambda it: len(it.thing.words.split()),
        "detail": lambda it: share(it.encoded, Label.DETAIL),
        "notice": lambda it: it.main.type.kind is Kind.NOTICE,
    },
    raising=("marked", "sure of type", "coordinated", "has a period", "periods"),
    lowering=("main's type", "nearest's type", "subordinate", "occasion", "vague"),
)


def things(
    statements: Sequence[Statement], scores: Scores, model: Path
) -> Iterator[tuple[int, list[Thing]]]:
    """All that each statement that was read may require, in order. The likeliest has chance 1."""
    found = candidates(statements, scores, model)
    chances = iter(FURTHER.chances((it for _, others in found.values() for it in others), model))
    for index, (main, others) in found.items():
        series = _series(main, others)
        weighed = [main]
        for each in others:
            least = _IN_A_SERIES * (each.thing in series)
            weighed.append(replace(each.thing, chance=max(next(chances), least)))
        weighed.sort(key=lambda it: it.chance)
        by_name = {(it.name.lower(), _periods(it)): it for it in weighed}
        yield index, sorted(by_name.values(), key=lambda each: each.phrase.start)


def _series(main: Thing, others: Sequence[Further]) -> list[Thing]:
    """The likeliest thing, and each that is listed with it and has a period in its name.

    The judge takes a second name of a like type for a repeat, which "a weekly and a monthly
    progress report" is not.
    """
    series = [main]
    closed_at = max((it.later.start for it in others if _AND.search(it.gap)), default=0)
    for each in sorted(others, key=lambda it: abs(it.thing.phrase.start - main.phrase.start)):
        follows = each.nearest in series and len(_periods(each.nearest)) <= 1
        is_listed = _ITEM.search(each.between) or (follows and _is_joined(each, closed_at))
        if is_listed and has_document(each.thing.words) and _periods(each.thing):
            series.append(each.thing)
    return series


def _is_joined(each: Further, closed_at: int) -> bool:
    # A comma also sets off an aside, so it joins only in a list that "and" closes.
    is_in_list = _COMMA.search(each.gap) and each.later.start < closed_at
    is_ordered = _AND_HAND_IN.search(each.gap) and each.later is each.thing.phrase
    is_joined = _AND.search(each.gap) or is_in_list or is_ordered
    return bool(is_joined) and not _SUBORDINATE.search(each.gap)


def _periods(thing: Thing) -> frozenset[Frequency]:
    return frozenset(each.frequency for each in mentions(thing.words))


def named_in(statements: Sequence[Statement], scores: Scores) -> list[Named]:
    found = []
    for index, encoded in sorted(scores.readings.items()):
        statement = statements[index]
        is_notice = encoded.labels[DUTIES].argmax() == list(Kind).index(Kind.NOTICE)
        own = phrases(statement.text, encoded.marks, not is_notice) or [Phrase(0, 0)]
        likeliest = sorted(own, key=lambda each: -each.chance)[:_MOST_NAMES]
        for phrase in filter(likeliest.__contains__, own):
            marks = [mark for mark in encoded.marks if phrase.overlaps(mark)]
            meanings = [it.meaning.astype(np.float32) for it in marks] or [encoded.meaning]
            weight = scores.duty[index] * (1 if phrase is likeliest[0] else phrase.chance)
            beliefs, meaning = encoded.beliefs(marks), np.sum(meanings, axis=0)
            found.append(Named(index, statement, encoded, phrase, beliefs, meaning, weight))
    return found


def candidates(
    statements: Sequence[Statement], scores: Scores, model: Path
) -> dict[int, tuple[Thing, list[Further]]]:
    """For each statement that was read, its likeliest thing and the others."""
    named = named_in(statements, scores)
    typed = zip(named, thing_type.judged(named, model), strict=True)
    return {at: _ranked([*own], model) for at, own in groupby(typed, lambda it: it[0].index)}


def _ranked(
    typed: Sequence[tuple[Named, Mapping[str, float]]], model: Path
) -> tuple[Thing, list[Further]]:
    text, encoded = typed[0][0].statement.text, typed[0][0].encoded
    tie = tie_in(text) if len(typed) > 1 else None
    found = [
        _thing(each, types, model, bool(tie and each.phrase.overlaps(Phrase(*tie[1].span()))))
        for each, types in typed
    ]
    main = max(range(len(found)), key=lambda at: found[at].rank)
    return found[main], [
        Further(each, found[main], found[at - 1 if at > main else at + 1], text, encoded)
        for at, each in enumerate(found)
        if at != main
    ]


def of_kind(thing: Thing, kind: Kind, statement: Statement, model: Path) -> Thing:
    """As the likeliest type of the kind that a person says it is."""
    chances = thing.beliefs["type"]
    fitting = (it for it in chances if TYPES[it].kind is kind)
    best = max(fitting, key=chances.__getitem__, default=other_type(kind))
    return retyped(thing, TYPES[best], statement, model)


def retyped(thing: Thing, type: Type, statement: Statement, model: Path) -> Thing:
    name, vague = naming.name(statement, thing.phrase, type, model)
    beliefs = {**thing.beliefs, "type": {type.id: 1.0}}
    return replace(thing, name=name, vague=vague, type=type, beliefs=beliefs)


def _thing(named: Named, types: Mapping[str, float], model: Path, is_occasion: bool) -> Thing:
    statement, phrase, type = (
        named.statement,
        named.phrase,
        TYPES[max(types, key=types.__getitem__)],
    )
    name, vague = naming.name(statement, phrase, type, model)
    words, beliefs = phrase.said_in(statement.text), {**named.beliefs, "type": types}
    meaning = bytes(np.round(127 * named.meaning / abs(named.meaning).max()).astype(np.int8))
    return Thing(name, type, phrase, words, vague, meaning, beliefs, is_occasion)
