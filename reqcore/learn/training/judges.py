"""Fits the two models that work on findings: whose frequency it is, and which are the same duty."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from reqcore.extract import cadence, extraction
from reqcore.extract.cadence import Weights
from reqcore.extract.classifier.encoder import Label
from reqcore.extract.classifier.scoring import POSSIBLE, THRESHOLD, Scores
from reqcore.extract.classifier.trees import Trees
from reqcore.learn.training import stages
from reqcore.learn.training.labelled import Duty, Labelled, Target
from reqcore.model.duties import Finding
from reqcore.model.frequency import LABELS
from reqcore.register import pairs
from reqcore.register.names import likeness

_RECURRING_WEIGHT = 3
_NO_DUTY_WEIGHT = 0.7
_DETAIL_REACH = 12  # statements


def fit_cadence(corpus: Sequence[Labelled], scores: Sequence[Scores]) -> Weights:
    evidence, is_right, importance = [], [], []
    for labelled, its_scores in zip(corpus, scores, strict=True):
        for duty in extraction.duties(labelled.document, its_scores, POSSIBLE):
            target = labelled.targets[duty.index]
            right = _labelled_duty(target, duty.named.name)
            for candidate in cadence.candidates(duty) if target.label is not None else ():
                evidence.append(candidate.evidence)
                is_right.append(bool(right and candidate.frequency.value.label == right.frequency))
                importance.append(1.0 if right else _NO_DUTY_WEIGHT)
    names = DictVectorizer(sparse=False)
    model = LogisticRegression(C=0.7, fit_intercept=False, max_iter=1000)
    model.fit(names.fit_transform(evidence), is_right, importance)
    return dict(zip(names.feature_names_, model.coef_[0].round(3).tolist(), strict=True))


def fit_pairs(corpus: Sequence[Labelled], scores: Sequence[Scores], weights: Weights) -> Trees:
    """Errors on recurring ones cost most."""
    rows, is_same, importance = [], [], []
    for labelled, its_scores in zip(corpus, scores, strict=True):
        findings = [
            extraction.finding(duty, weights)
            for duty in extraction.duties(labelled.document, its_scores, THRESHOLD)
        ]
        right = [_deliverable(labelled.targets, it) for it in findings]
        found = pairs.candidates(findings) if findings else {}
        for (a, b), row in zip(found, pairs.features(findings, found), strict=True):
            if (first := right[a]) and (second := right[b]):
                rows.append(row)
                is_same.append(first.name == second.name)
                recurs = LABELS[first.frequency].per_year or LABELS[second.frequency].per_year
                importance.append(_RECURRING_WEIGHT if recurs else 1)
    return stages.fit_pairs(np.array(rows), np.array(is_same), np.array(importance, float))


def _deliverable(targets: Sequence[Target], finding: Finding) -> Duty | None:
    """A detail is taken to be of the duty before it."""
    index = finding.citation.index
    reach = _DETAIL_REACH if targets[index].label is Label.DETAIL else 0
    nearest = (each for each in reversed(targets[max(0, index - reach) : index + 1]) if each.duties)
    return _labelled_duty(next(nearest, targets[index]), finding.name)


def _labelled_duty(target: Target, name: str) -> Duty | None:
    return max(target.duties, key=lambda duty: likeness(duty.name, name), default=None)
