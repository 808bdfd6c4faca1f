"""A shortlist as requests that fit the model's context, each with the schema of its answer."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from reqcore.catalogue.types import TYPES
from reqcore.extract.terms import CONTINGENCIES
from reqcore.model.duties import ANY_CONTINGENCY, Kind, Phase
from reqcore.model.frequency import LABELS
from reqcore.model.opinions import Ruling
from reqcore.second_reader.shortlist import Excerpt, surroundings

NONE = "none"
_REPORTS = [it for it in TYPES.values() if it.kind is Kind.REPORT]
CHOICES: Mapping[str, Sequence[str]] = {
    "type": list(TYPES),
    "frequency": list(LABELS),
    "phase": list(map(str, Phase)),
    "condition": [NONE, *CONTINGENCIES, ANY_CONTINGENCY],
    "part_of": [NONE, *(it.id for it in _REPORTS)],
}
MOST_CITED = 30  # statements in one row
# Hosted endpoints allow a schema 1,000 choices in all, and each id is one.
_MOST_STATEMENTS, _MOST_SETTLED = 400, 150
_CHARACTERS_A_TOKEN = 3.5  # English has about 4.5; numbers and JSON have fewer
_ANSWER_TOKENS = 35  # for each statement

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Question:
    """One request. No question depends on another's answer, so all can be shown beforehand."""

    settled: Sequence[Ruling]  # these take the first ids
    excerpts: Sequence[Excerpt]
    labels: Mapping[str, str]  # what each document is called, by hash; never its file's name

    @property
    def by_id(self) -> dict[int, Ruling | Excerpt]:
        return dict(enumerate([*self.settled, *self.excerpts], 1))

    def body(self, model: str) -> Json:
        lines = "\n".join(json.dumps(it, ensure_ascii=False) for it in self._lines())
        schema = {"name": "register", "strict": True, "schema": self._schema()}
        return {
            "model": model,
            "temperature": 0,
            "messages": [
                {"role": "system", "content": instructions()},
                {"role": "user", "content": lines},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }

    @property
    def characters(self) -> int:
        """How much of the contract's text it holds."""
        quoting = ("heading", "list", "before", "text")
        return sum(len(line.get(key, "")) for line in self._lines() for key in quoting)

    def _lines(self) -> Iterator[Json]:
        previous = None
        for number, it in self.by_id.items():
            if isinstance(it, Ruling):
                yield {"id": number, "settled": _settled(it)}
                continue
            if not previous or previous.citation.hash != it.citation.hash:
                previous = None
                yield {"document": self.labels[it.citation.hash]}
            yield {"id": number, **surroundings(it, previous), "text": it.text}
            previous = it

    def _schema(self) -> Json:
        """Its limits also keep a weak model from going on for ever."""
        ids = list(self.by_id)
        row = _object(
            statements=_array({"type": "integer", "enum": ids}, min(len(ids), MOST_CITED)),
            **{name: {"type": "string", "enum": it} for name, it in CHOICES.items()},
            sure={"type": "boolean"},
        )
        settled = ids[: len(self.settled)]
        withdrawn = _array({"type": "integer", "enum": settled or [0]}, len(settled))
        return _object(rows=_array(row, len(ids) + 10), withdrawn=withdrawn)


def _object(**properties: Json) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _array(items: Json, most: int) -> Json:
    return {"type": "array", "items": items, "maxItems": most}


def _settled(ruling: Ruling) -> Json:
    return {
        "name": ruling.findings[0].name,
        "type": ruling.type,
        "frequency": ruling.frequency.value.label,
        "phase": ruling.phase.value if ruling.phase else Phase.JOB,
        "condition": ruling.condition.value if ruling.condition else NONE,
        "part_of": ruling.part_of or NONE,
    }


@cache
def instructions() -> str:
    reports = (f"{it.id}: {it.covers}" for it in _REPORTS)
    others = ", ".join(it.id for it in TYPES.values() if it.kind is not Kind.REPORT)
    text = Path(__file__).with_name("instructions.txt").read_text("utf-8")
    return "\n".join((text, "TYPES OF REPORT", *reports, "", "OTHER TYPES", others))


def questions(
    excerpts: Sequence[Excerpt], settled: Sequence[Ruling], labels: Mapping[str, str], context: int
) -> list[Question]:
    """As few as fit. Statements on one subject stay together where they can."""
    room = context - len(instructions()) / _CHARACTERS_A_TOKEN
    shown = []
    for ruling in sorted(settled, key=lambda it: not TYPES[it.type].checked)[:_MOST_SETTLED]:
        if room - _tokens(_settled(ruling)) > context / 4:
            room -= _tokens(_settled(ruling))
            shown.append(ruling)
    order = {it.citation: at for at, it in enumerate(excerpts)}
    return [
        Question(shown, sorted(part, key=lambda it: order[it.citation]), labels)
        for part in _packed(excerpts, room)
    ]


def _packed(excerpts: Sequence[Excerpt], room: float) -> Iterator[list[Excerpt]]:
    def cost(it: Excerpt) -> float:
        line = {"id": _MOST_STATEMENTS, **surroundings(it, None), "text": it.text}
        return max(_tokens(line) + _ANSWER_TOKENS, room / _MOST_STATEMENTS)

    part: list[Excerpt] = []
    left = room
    for group in _by_subject(excerpts):
        whole = sum(map(cost, group))
        for at, it in enumerate(group):
            if part and (cost(it) > left or (at == 0 and left < whole <= room)):
                yield part
                part, left = [], room
            part.append(it)
            left -= cost(it)
    if part:
        yield part


def _by_subject(excerpts: Sequence[Excerpt]) -> list[list[Excerpt]]:
    """A statement that seems to have no type goes with the one before it."""
    subject, pairs = "", []
    for it in excerpts:
        subject = it.subject or subject
        pairs.append((subject, it))
    pairs.sort(key=lambda pair: pair[0])
    return [[it for _, it in group] for _, group in groupby(pairs, key=lambda pair: pair[0])]


def _tokens(line: Json) -> float:
    return len(json.dumps(line, ensure_ascii=False).encode()) / _CHARACTERS_A_TOKEN
