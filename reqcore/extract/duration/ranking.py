"""The chance that each candidate is the time allowed for the whole job."""

import json
import math
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from pathlib import Path

from reqcore.extract.classifier import check_features
from reqcore.extract.duration.candidates import DurationCandidate, candidates
from reqcore.extract.duration.context import context_of
from reqcore.extract.duration.evidence import FEATURES, features
from reqcore.model.documents import Document, cite
from reqcore.model.duties import Cited, StatedTime

WEIGHTS = Path(__file__).with_name("weights.json")
BIAS = "bias"
_WORTH_KEEPING = 0.1

Weights = Mapping[str, float]


@cache
def shipped_weights() -> Weights:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    check_features(WEIGHTS, sorted(weights), sorted({BIAS, *FEATURES}))
    return weights


def stated_times(
    document: Document, weights: Weights | None = None
) -> tuple[tuple[StatedTime, ...], Cited[date] | None]:
    """The times that may be the job's, and the day on which it starts."""
    found, start = candidates(document)
    weights = weights or shipped_weights()
    context = context_of(document)
    times = (
        _stated(document, it, _chance(features(document, it, context), weights)) for it in found
    )
    return tuple(it for it in times if it.chance >= _WORTH_KEEPING or it.replaces), start


def _chance(names: Iterable[str], weights: Weights) -> float:
    return 1 / (1 + math.exp(-math.fsum(weights[name] for name in (BIAS, *names))))


def _stated(document: Document, candidate: DurationCandidate, chance: float) -> StatedTime:
    citation = cite(document, candidate.index)
    return StatedTime(
        citation,
        citation.quote[candidate.start : candidate.end],
        round(chance, 3),
        None if candidate.ends and not candidate.is_span else candidate.months,
        candidate.ends,
        candidate.replaces,
    )
