"""Which pairs of findings might be about one deliverable, and what speaks for each."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.catalogue import family
from reqcore.model.duties import Finding, Kind
from reqcore.model.frequency import Unit
from reqcore.register.names import likeness

Pair = tuple[int, int]

_NEAREST = 6
_NEIGHBOURS = 3
_BLOCK = 512
_FAR = 10_000
_LAST_LEVEL = re.compile(r"(?:\.\w+|\(\w+\))$")


def candidates(findings: Sequence[Finding]) -> dict[Pair, float]:
    """Each finding with those just before it, of its name or period, and nearest in meaning.

    The value is the cosine of the two meanings.
    """
    vectors = _meanings(findings)
    pairs = {
        (at - back, at) for back in range(1, _NEIGHBOURS + 1) for at in range(back, len(findings))
    }
    alike: dict[object, list[int]] = {}
    for at, finding in enumerate(findings):
        periods = [finding.frequency.value] if finding.frequency.words else []
        for key in (family(finding.name) or finding.name.lower(), *periods):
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


def _meanings(findings: Sequence[Finding]) -> NDArray[np.float32]:
    """Unit vectors. A finding that a person typed has no meaning, and gets zeros."""
    width = max(len(finding.meaning) for finding in findings)
    packed = b"".join(finding.meaning.ljust(width, b"\0") for finding in findings)
    vectors = np.frombuffer(packed, np.int8).reshape(len(findings), width).astype(np.float32)
    units: NDArray[np.float32] = vectors / np.maximum(
        np.linalg.norm(vectors, axis=1, keepdims=True), 1
    )
    return units


def features(findings: Sequence[Finding], pairs: dict[Pair, float]) -> NDArray[np.float32]:
    rows = [_evidence(findings[a], findings[b], b - a, cosine) for (a, b), cosine in pairs.items()]
    return np.array(rows, np.float32)


def _evidence(a: Finding, b: Finding, apart: int, cosine: float) -> tuple[float, ...]:
    here, there = a.citation, b.citation
    same_document = here.hash == there.hash
    stated = bool(a.frequency.words) + bool(b.frequency.words)
    return (
        cosine,
        likeness(a.name, b.name),
        a.kind is b.kind,
        a.frequency.value == b.frequency.value,
        bool(a.topic) and a.topic == b.topic,
        max(likeness(a.name, b.topic), likeness(a.topic, b.name)),
        same_document and here.section == there.section,
        same_document and bool(here.clause) and here.clause == there.clause,
        abs(there.index - here.index) if same_document else _FAR,
        apart,
        stated,
        same_document and _are_siblings(here.clause, there.clause),
        here.quote.endswith(":"),
        a.vague,
        b.vague,
        a.detail,
        b.detail,
        stated == 2 and a.frequency.value == b.frequency.value,
        stated == 2 and a.frequency.citation == b.frequency.citation,
        bool(a.terms.condition) + bool(b.terms.condition),
        bool(a.occasion) + bool(b.occasion),
        bool(family(a.name)) + bool(family(b.name)),
        Kind.NOTICE in (a.kind, b.kind),
        Unit.EVENT in (a.frequency.value.unit, b.frequency.value.unit),
        bool(here.section),
        len(here.quote),
        len(there.quote),
        min(len(a.name), len(b.name)),
    )


def _are_siblings(a: str, b: str) -> bool:
    """Two items of one list are seldom one deliverable."""
    return a != b and len({_LAST_LEVEL.sub("", clause) for clause in (a, b)}) == 1
