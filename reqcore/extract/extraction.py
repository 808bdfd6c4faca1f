"""The extraction stage: a document's statements to findings."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from reqcore.extract import cadence, naming, occasions, references
from reqcore.extract.cadence import Duty, Weights
from reqcore.extract.classifier import model_name, scoring
from reqcore.extract.classifier.adaptation import Adaptation, adjust
from reqcore.extract.classifier.encoder import DUTIES, Label, Reading, share
from reqcore.extract.classifier.scoring import POSSIBLE, THRESHOLD, Scores
from reqcore.extract.duration.ranking import stated_times
from reqcore.extract.forms import detail_by_form, is_anothers
from reqcore.extract.name_type import type_of
from reqcore.extract.submittal_items import with_submittal_items
from reqcore.extract.terms import terms
from reqcore.model.documents import Document, cite
from reqcore.model.duties import Extraction, Finding, Kind

# The score weighs a duty against no duty, and leaves out what the contractor merely may do.
_SURELY_OPTIONAL = 0.93
# A recurring report that is missed costs far more than one that is rejected in review.
_THRESHOLD_IF_RECURRING = 0.3


def extract(document: Document, adaptation: Adaptation | None = None) -> Extraction:
    scores = scoring.score(document)
    if adaptation is None:
        return from_scores(document, scores, model_name())
    chances = adjust(adaptation, document.statements, scores)
    unread = [
        at for at in np.flatnonzero(chances >= POSSIBLE).tolist() if at not in scores.readings
    ]
    late = zip(unread, scoring.read([document.statements[at] for at in unread]), strict=True)
    adapted = Scores(chances, {**scores.readings, **dict(late)})
    overruled = set(np.flatnonzero((scores.duty >= THRESHOLD) & (chances < THRESHOLD)).tolist())
    return from_scores(document, adapted, adaptation.name, overruled)


def from_scores(
    document: Document, scores: Scores, model: str, overruled: Container[int] = ()
) -> Extraction:
    """A channel's own answers have `overruled` some statements, which get no benefit of doubt."""

    def is_found(each: Finding) -> bool:
        is_favoured = each.frequency.words and each.citation.index not in overruled
        return each.confidence >= (_THRESHOLD_IF_RECURRING if is_favoured else THRESHOLD)

    found = [
        finding(duty, cadence.shipped_weights()) for duty in duties(document, scores, POSSIBLE)
    ]
    findings = tuple(filter(is_found, found))
    cited = list(dict.fromkeys(each.citation.index for each in findings))
    times, start = stated_times(document)
    extraction = Extraction(
        hash=document.hash,
        model=model,
        findings=findings,
        possible=tuple(each for each in found if not is_found(each)),
        periods=occasions.periods(document),
        times=times,
        start=start,
        references=tuple(references.references(document, cited)),
        parts=references.parts(document),
        redactions=tuple(references.redactions(document, cited)),
    )
    return with_submittal_items(document, extraction, partial(describe, document))


def describe(document: Document, index: int, kind: Kind) -> Finding:
    """The finding for a statement that a person says is a duty."""
    [reading] = scoring.read([document.statements[index]])
    duty = _duties_in(document, index, reading, kind, 1.0)[0]
    return replace(finding(duty, cadence.shipped_weights()), detail=0.0)


def duties(document: Document, scores: Scores, least: float) -> Iterator[Duty]:
    """Details of a duty are among them, and the merge makes them citations of its row."""
    for index, reading in sorted(scores.readings.items()):
        chance = float(scores.duty[index])
        is_duty = chance >= least and share(reading, Label.UNSURE) < _SURELY_OPTIONAL
        if is_duty and not is_anothers(document.statements[index]):
            kind = list(Kind)[int(reading.labels[DUTIES].argmax())]
            yield from _duties_in(document, index, reading, kind, chance)


def _duties_in(
    document: Document, index: int, reading: Reading, kind: Kind, confidence: float
) -> list[Duty]:
    named = naming.deliverables(document.statements[index], reading, kind)
    return [
        Duty(
            document, index, kind, each, [it for it in named if it is not each], reading, confidence
        )
        for each in named
    ]


def finding(duty: Duty, weights: Weights) -> Finding:
    document, index = duty.document, duty.index
    return Finding(
        citation=cite(document, index),
        kind=duty.kind,
        name=duty.named.name,
        frequency=cadence.frequency_of(duty, weights),
        confidence=round(duty.confidence, 3),
        terms=terms(document, index),
        occasion=occasions.occasion_of(document, index),
        topic=naming.topic(document.statements[index]),
        meaning=duty.named.meaning,
        vague=duty.named.generic,
        detail=max(round(share(duty.reading, Label.DETAIL), 3), detail_by_form(duty)),
        type=type_of(duty.named.name, duty.kind),
    )
