"""Which pairs of findings might be about one deliverable, and what speaks for each."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reqcore.catalogue.types import type_for
from reqcore.extract.classifier.trees import Judge
from reqcore.model.duties import Finding, Kind
from reqcore.model.frequency import Unit
from reqcore.register.names import shared_words
from reqcore.register.testimony import belief_of

Pair = tuple[int, int]

_NEAREST = 6
_NEIGHBOURS = 3
_BLOCK = 512
_FAR = 10_000
_LAST_LEVEL = re.compile(r"(?:\.\w+|\(\w+\))$")


def candidates(findings: Sequence[Finding]) -> dict[Pair, float]:
    """Each finding with those just before it, of its name, type or period, and nearest in meaning.

    The value is the cosine of the two meanings.
    """
    vectors = meanings(findings)
    pairs = {
        (at - back, at) for back in range(1, _NEIGHBOURS + 1) for at in range(back, len(findings))
    }
    alike: dict[object, list[int]] = {}
    for at, finding in enumerate(findings):
        type = type_for(finding)
        periods = [finding.frequency.value] if finding.frequency.words else []
        for key in (finding.name.lower(), *periods, *([type] if type.rows != "many" else [])):
            earlier = alike.setdefault(key, [])
            pairs.update((other, at) for other in earlier[-_NEAREST:])
            earlier.append(at)
    most = min(_NEAREST + 1, len(findings))
    for start in range(0, len(findings), _BLOCK):
        nearest = np.argpartition(-(vectors[start : start + _BLOCK] @ vectors.T), most - 1)[
            :, :most
        ]
        for at, others in enumerate(nearest.tolist(), start):
            pairs.update((min(at, other), max(at, other)) for other in others if other != at)
    return {(a, b): float(vectors[a] @ vectors[b]) for a, b in sorted(pairs)}


def meanings(findings: Sequence[Finding]) -> NDArray[np.float32]:
    """Unit vectors. A finding that a person typed has no meaning, and gets zeros."""
    width = max(len(finding.meaning) for finding in findings)
    packed = b"".join(finding.meaning.ljust(width, b"\0") for finding in findings)
    vectors = np.frombuffer(packed, np.int8).reshape(len(findings), width).astype(np.float32)
    units: NDArray[np.float32] = vectors / np.maximum(
        np.linalg.norm(vectors, axis=1, keepdims=True), 1
    )
    return units


@dataclass(frozen=True, slots=True)
class Couple:
    a: Finding
    b: Finding  # the later one
    apart: int  # in findings
    cosine: float

    @property
    def together(self) -> bool:
        return self.a.citation.hash == self.b.citation.hash

    @property
    def stated(self) -> int:
        return bool(self.a.frequency.words) + bool(self.b.frequency.words)


def couples(findings: Sequence[Finding], pairs: dict[Pair, float]) -> Iterator[Couple]:
    return (Couple(findings[a], findings[b], b - a, cosine) for (a, b), cosine in pairs.items())


def same_type(a: Finding, b: Finding) -> float:
    theirs = dict(belief_of(b).types)
    return sum((chance * theirs.get(each, 0)) ** 0.5 for each, chance in belief_of(a).types)


def _are_siblings(it: Couple) -> bool:
    """Two items of one list are seldom one deliverable."""
    a, b = it.a.citation.clause, it.b.citation.clause
    return it.together and a != b and _LAST_LEVEL.sub("", a) == _LAST_LEVEL.sub("", b)


def _either(measure: Callable[[Finding], float]) -> Callable[[Couple], float]:
    return lambda it: measure(it.a) + measure(it.b)


PAIRS = Judge[Couple](
    "pairs",
    {
        "cosine": lambda it: it.cosine,
        "names": lambda it: shared_words(it.a.name, it.b.name),
        "types": lambda it: same_type(it.a, it.b),
        "frequency": lambda it: it.a.frequency.value == it.b.frequency.value,
        "topic": lambda it: bool(it.a.topic) and it.a.topic == it.b.topic,
        "name and topic": lambda it: max(
            shared_words(it.a.name, it.b.topic), shared_words(it.a.topic, it.b.name)
        ),
        "section": lambda it: it.together and it.a.citation.section == it.b.citation.section,
        "clause": lambda it: it.together and it.a.citation.clause == (it.b.citation.clause or None),
        "distance": lambda it: it.b.citation.index - it.a.citation.index if it.together else _FAR,
        "apart": lambda it: it.apart,
        "stated": lambda it: it.stated,
        "same period": lambda it: it.stated == 2 and it.a.frequency.value == it.b.frequency.value,
        "same words": lambda it: it.stated == 2 and it.a.frequency == it.b.frequency,
        "siblings": _are_siblings,
        "stem": lambda it: it.a.citation.quote.endswith(":"),
        "first vague": lambda it: it.a.vague,
        "second vague": lambda it: it.b.vague,
        "first detail": lambda it: it.a.detail,
        "second detail": lambda it: it.b.detail,
        "conditions": lambda it: abs(belief_of(it.a).conditional - belief_of(it.b).conditional),
        "occasions": _either(lambda each: bool(each.occasion)),
        "bare": _either(lambda each: belief_of(each).bare),
        "one to a job": _either(lambda each: type_for(each).rows != "many"),
        "usual type": _either(lambda each: type_for(each).checked),
        "notices": _either(lambda each: each.kind is Kind.NOTICE),
        "reports": _either(lambda each: each.kind is Kind.REPORT),
        "events": _either(lambda each: each.frequency.value.unit is Unit.EVENT),
        "sectioned": lambda it: bool(it.a.citation.section),
        "first length": lambda it: len(it.a.citation.quote),
        "second length": lambda it: len(it.b.citation.quote),
    },
    raising=("cosine", "names", "types", "frequency", "topic", "name and topic", "section"),
    lowering=("conditions",),
)
