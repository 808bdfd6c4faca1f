"""Checking a model's answer. Nothing passes but a choice among what its question offered."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from reqcore.model.documents import Place
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.opinions import Ruling
from reqcore.register.testimony import belief_of, weight
from reqcore.second_reader.endpoint import ReaderError
from reqcore.second_reader.questions import CHOICES, MOST_CITED, Question
from reqcore.second_reader.shortlist import Excerpt

_PLAIN, _MOST_PLAIN = 0.7, 10
_MOST_ROWS_A_STATEMENT = 12
# Not every server keeps a model's thoughts, or its code fences, out of the answer.
_WRAPPING = re.compile(r"\A(?:.*</think>)?\s*(?:```(?:json)?)?|```\Z", re.DOTALL)


class _Answer(msgspec.Struct):
    rows: list[Any]
    withdrawn: list[Any] = []


@dataclass(frozen=True, slots=True)
class _Written:
    statements: list[int]
    type: str
    frequency: str
    phase: str
    condition: str
    part_of: str
    sure: bool


@dataclass(frozen=True, slots=True)
class Choice:
    """One valid row of an answer."""

    places: tuple[Place, ...]
    amends: tuple[Ruling, ...]
    type: str
    frequency: str
    phase: str
    condition: str
    part_of: str
    sure: bool


@dataclass(frozen=True, slots=True)
class Reply:
    choices: Sequence[Choice]
    withdrawn: Sequence[Ruling]
    judged: Sequence[Place]
    invalid: int  # rows


def parse(question: Question, text: str) -> Reply:
    try:
        answer = msgspec.json.decode(_WRAPPING.sub("", text.strip()), type=_Answer)
    except (ValueError, RecursionError):
        raise ReaderError("its answer is not the JSON that was asked for") from None
    offered = question.by_id
    choices = [_choice(row, offered) for row in answer.rows]
    valid = list(dict.fromkeys(filter(None, choices)))
    # A row that is dropped here must not take the local reading of its statements with it.
    spoilt = {
        it
        for row, choice in zip(answer.rows, choices, strict=True)
        if not choice and isinstance(row, dict)
        for it in _ids(row.get("statements"))
    }
    withdrawn = (offered.get(it) for it in _ids(answer.withdrawn))
    judged = (it for number, it in offered.items() if number not in spoilt)
    if 2 * choices.count(None) > len(choices):
        raise ReaderError("most of its answer is invalid")
    if len(valid) > _MOST_ROWS_A_STATEMENT * len(question.excerpts):
        raise ReaderError("it gave more rows than the statements can hold")
    return Reply(
        choices=valid,
        withdrawn=[it for it in withdrawn if isinstance(it, Ruling)],
        judged=[it.citation.statement for it in judged if isinstance(it, Excerpt)],
        invalid=choices.count(None),
    )


def _ids(given: object) -> list[int]:
    return [it for it in given if type(it) is int] if isinstance(given, list) else []


def _choice(row: object, offered: dict[int, Ruling | Excerpt]) -> Choice | None:
    try:
        written = msgspec.convert(row, _Written)
    except msgspec.ValidationError:
        return None
    chosen = {name: getattr(written, name) for name in CHOICES}
    cited = [offered.get(it) for it in dict.fromkeys(written.statements)][:MOST_CITED]
    places = tuple(it.citation.statement for it in cited if isinstance(it, Excerpt))
    amends = tuple(it for it in cited if isinstance(it, Ruling))
    if None in cited or not cited or any(chosen[it] not in CHOICES[it] for it in CHOICES):
        return None
    return Choice(places, amends, **chosen, sure=written.sure)


def refuse_if_weak(replies: Sequence[Reply], local: Iterable[Deliverable]) -> None:
    """A model that is half wrong on the plainest duties is not to be believed on the hard ones."""
    judged = {it for reply in replies for it in reply.judged}
    choices = [it for reply in replies for it in reply.choices]
    shown = (row for row in local if any(it.citation.statement in judged for it in row.findings))
    ranked = sorted(((_plainness(row), row) for row in shown), key=lambda it: -it[0])
    plain = [row for plainness, row in ranked[:_MOST_PLAIN] if plainness >= _PLAIN]
    if plain and 2 * sum(_agreement(row, choices) for row in plain) <= len(plain):
        raise ReaderError("it disagrees too much with the plainest local findings")


def _plainness(row: Deliverable) -> float:
    """How surely one statement requires a report of just this type."""
    sureness = (weight(it) * dict(belief_of(it).types).get(row.type, 0) for it in row.findings)
    return min(row.confidence, max(sureness)) if row.kind is Kind.REPORT else 0


def _agreement(row: Deliverable, choices: Iterable[Choice]) -> float:
    """Half for the type and half for the frequency, since good readers differ on either."""
    places = {it.citation.statement for it in row.findings}
    citing = (it for it in choices if not places.isdisjoint(it.places))
    label = row.frequency.value.label
    return max((((it.type == row.type) + (it.frequency == label)) / 2 for it in citing), default=0)
