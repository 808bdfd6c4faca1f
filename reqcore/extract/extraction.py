"""The extraction stage: a document's statements to findings."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from reqcore.catalogue.types import TYPES
from reqcore.extract import cadence, naming, occasions, references, required
from reqcore.extract.cadence import Duty
from reqcore.extract.classifier import SHIPPED, model_name, scoring
from reqcore.extract.classifier.adaptation import Adaptation, adjust
from reqcore.extract.classifier.encoder import Label, share
from reqcore.extract.classifier.scoring import POSSIBLE, THRESHOLD, Scores
from reqcore.extract.duration.ranking import stated_times
from reqcore.extract.exclusions import is_excluded
from reqcore.extract.required import REQUIRED
from reqcore.extract.risk.risks import with_risks
from reqcore.extract.submittal_items import with_submittal_items
from reqcore.extract.survey import Survey, detail, surveyed
from reqcore.extract.terms import terms
from reqcore.language.words import BINDS
from reqcore.model.documents import Document, Form, cite
from reqcore.model.duties import Belief, Chances, Extraction, Finding, Kind

# The score weighs a duty against no duty, and leaves out what the contractor merely may do.
_SURELY_OPTIONAL = 0.93
# A recurring report that is missed costs far more than one that is rejected in review.
_THRESHOLD_IF_RECURRING = 0.3
_FAINTEST = 0.02  # from here on a statement may be quoted in the checklist
_WORTH_KEEPING = 0.03
_BINDS = re.compile(rf"\b{BINDS}\b")


def extract(
    document: Document, adaptation: Adaptation | None = None, scores: Scores | None = None
) -> Extraction:
    classified = _classified(document, scores or scoring.score(document), adaptation)
    itemised = with_submittal_items(document, classified, partial(describe, document))
    return with_risks(document, itemised)


def _classified(document: Document, scores: Scores, adaptation: Adaptation | None) -> Extraction:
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
    document: Document,
    scores: Scores,
    name: str,
    overruled: Container[int] = (),
    model: Path = SHIPPED,
) -> Extraction:
    """A channel's own answers have `overruled` some statements, which get no benefit of doubt."""
    candidates = list(duties(document, scores, model))
    survey = surveyed([each for each in candidates if each.index not in overruled])
    found: list[Finding] = []
    possible: list[Finding] = []
    for duty in candidates:
        is_best = survey.is_best(duty)
        if is_best or (duty.confidence >= POSSIBLE and duty.thing.chance >= REQUIRED):
            each = finding(duty, model, survey)
            is_favoured = each.frequency.words and duty.index not in overruled
            least = _THRESHOLD_IF_RECURRING if is_favoured else THRESHOLD
            (found if is_best or each.confidence >= least else possible).append(each)
    findings = tuple(found)
    cited = list(dict.fromkeys(each.citation.index for each in findings))
    times, start = stated_times(document)
    return Extraction(
        hash=document.hash,
        model=name,
        findings=findings,
        possible=tuple(possible),
        evidence=tuple(_evidence(survey, model)),
        periods=occasions.periods(document),
        times=times,
        start=start,
        references=tuple(references.references(document, cited)),
        parts=references.parts(document),
        redactions=tuple(references.redactions(document, cited)),
    )


def _evidence(survey: Survey, model: Path) -> Iterator[Finding]:
    for type, ranked in survey.usual.items():
        for chance, duty in ranked:
            statement = duty.document.statements[duty.index]
            thing = required.retyped(duty.thing, TYPES[type], statement, model)
            found = finding(replace(duty, thing=thing), model, survey)
            yield replace(found, confidence=round(chance, 3))


def describe(document: Document, index: int, kind: Kind) -> Finding:
    """The finding for a statement that a person says is a duty."""
    statement = document.statements[index]
    [encoded] = scoring.read([statement])
    main, _ = required.candidates([statement], Scores(np.ones(1), {0: encoded}), SHIPPED)[0]
    thing = required.of_kind(main, kind, statement, SHIPPED)
    return replace(finding(Duty(document, index, thing, (), encoded, 1.0), SHIPPED), detail=0.0)


def credible(document: Document, scores: Scores) -> Scores:
    """Without the readings of statements that cannot be duties."""
    readings = {
        at: each
        for at, each in scores.readings.items()
        if scores.duty[at] >= _FAINTEST
        and share(each, Label.UNSURE) < _SURELY_OPTIONAL
        and not is_excluded(document.statements[at])
    }
    return replace(scores, readings=readings)


def duties(document: Document, scores: Scores, model: Path) -> Iterator[Duty]:
    """Each thing that a statement may require. Details of a duty are among them."""
    for index, things in required.things(document.statements, credible(document, scores), model):
        encoded, chance = scores.readings[index], float(scores.duty[index])
        for thing in things:
            beside = [it for it in things if it is not thing and it.chance >= REQUIRED]
            yield Duty(document, index, thing, beside, encoded, chance)


def finding(duty: Duty, model: Path, survey: Survey | None = None) -> Finding:
    document, index, thing = duty.document, duty.index, duty.thing
    frequency, stated = cadence.frequency_of(duty, model)
    statement = document.statements[index]
    return Finding(
        citation=cite(document, index),
        kind=thing.type.kind,
        name=thing.name,
        frequency=frequency,
        confidence=round(duty.confidence, 3),
        terms=terms(document, index),
        occasion=occasions.occasion_of(document, index),
        topic=naming.topic(statement),
        meaning=thing.meaning,
        vague=thing.vague,
        detail=round(detail(duty), 3),
        type=thing.type.id,
        belief=Belief(
            types=_likeliest(thing.beliefs["type"]),
            frequencies=_likeliest(thing.beliefs["frequency"]),
            phases=_likeliest(thing.beliefs["phase"]),
            conditional=round(thing.beliefs["applies"]["if"], 3),
            part=round(thing.beliefs["part"]["part"], 3),
            required=round(thing.chance, 3),
            stated=round(stated, 3),
            optional=round(share(duty.encoded, Label.UNSURE), 3),
            behind=round(survey.behind(duty), 3) if survey else 0,
            commercial=round(survey.commercial, 3) if survey else 1,
            bare=statement.form in (Form.ITEM, Form.ROW) and not _BINDS.search(statement.text),
        ),
    )


def _likeliest(chances: Mapping[str, float]) -> Chances:
    likely = (it for it in chances.items() if it[1] >= _WORTH_KEEPING)
    return tuple(
        (choice, round(chance, 3)) for choice, chance in sorted(likely, key=lambda it: -it[1])
    )
