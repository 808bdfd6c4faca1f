"""The extraction stage: a document's statements to findings."""

from collections.abc import Iterator

import numpy as np

from reqcore.extract import cadence, classifier, naming, references
from reqcore.extract.adaptation import Adaptation, adjust
from reqcore.extract.classifier import Scores
from reqcore.extract.duration import duration
from reqcore.extract.encoder import DUTIES, Label, Reading
from reqcore.extract.terms import terms
from reqcore.model.documents import Document, cite
from reqcore.model.duties import Extraction, Finding, Kind

# A statement that is this much likelier to be a detail of a duty than a duty is no finding.
_MERE_DETAIL = 9


def extract(document: Document, adaptation: Adaptation | None = None) -> Extraction:
    scores = classifier.score(document)
    if adaptation is None:
        return from_scores(document, scores, classifier.model_name())
    chances = adjust(adaptation, document.statements, scores)
    likely = np.flatnonzero(chances >= classifier.POSSIBLE).tolist()
    unread = [index for index in likely if index not in scores.readings]
    late = zip(unread, classifier.read([document.statements[at] for at in unread]), strict=True)
    return from_scores(
        document, Scores(chances, {**scores.readings, **dict(late)}), adaptation.name
    )


def from_scores(document: Document, scores: Scores, model: str) -> Extraction:
    found = list(findings_of(document, scores, classifier.POSSIBLE))
    findings = tuple(each for each in found if each.confidence >= classifier.THRESHOLD)
    duties = list(dict.fromkeys(finding.citation.index for finding in findings))
    return Extraction(
        hash=document.hash,
        model=model,
        findings=findings,
        possible=tuple(each for each in found if each.confidence < classifier.THRESHOLD),
        periods=cadence.periods(document),
        months=duration(document),
        references=tuple(references.references(document, duties)),
        parts=references.parts(document),
        redactions=tuple(references.redactions(document, duties)),
    )


def findings_of(document: Document, scores: Scores, least: float) -> Iterator[Finding]:
    for index, reading in sorted(scores.readings.items()):
        if scores.duty[index] >= least and not _is_detail(reading, _MERE_DETAIL):
            yield from _findings(
                document, index, reading, _kind(reading), float(scores.duty[index])
            )


def describe(document: Document, index: int, kind: Kind) -> Finding:
    """The finding for a statement that a person says is a duty."""
    [reading] = classifier.read([document.statements[index]])
    return next(_findings(document, index, reading, kind, 1.0))


def _kind(reading: Reading) -> Kind:
    return list(Kind)[int(reading.labels[DUTIES].argmax())]


def _is_detail(reading: Reading, odds: float) -> bool:
    return bool(reading.labels[Label.DETAIL] > odds * reading.labels[DUTIES].sum())


def _findings(
    document: Document, index: int, reading: Reading, kind: Kind, confidence: float
) -> Iterator[Finding]:
    statement = document.statements[index]
    named = naming.deliverables(statement, reading, kind)
    for each in named:
        others = [other for other in named if other is not each]
        yield Finding(
            citation=cite(document, index),
            kind=kind,
            name=each.name,
            frequency=cadence.frequency_of(document, index, each, others, reading.frequencies),
            confidence=round(confidence, 3),
            terms=terms(document, index),
            occasion=cadence.occasion_of(document, index),
            topic=naming.topic(statement),
            meaning=np.round(127 * each.meaning / abs(each.meaning).max())
            .astype(np.int8)
            .tobytes(),
            vague=each.generic or _is_detail(reading, 1),
        )
