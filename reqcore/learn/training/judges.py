"""Fits the decisions that follow the encoder, each on what those before it give.

All of them learn from scores on contracts that the encoder had not seen.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from reqcore.catalogue.types import TYPES
from reqcore.extract import cadence, extraction, naming, required, thing_type
from reqcore.extract.classifier.encoder import Label
from reqcore.extract.classifier.scoring import POSSIBLE, Scores
from reqcore.extract.name_phrases import Phrase
from reqcore.extract.required import REQUIRED, Thing
from reqcore.extract.submittal_items import with_submittal_items
from reqcore.learn.training.company import realism
from reqcore.learn.training.labelled import CHOICES, Labelled, LabelledDuty, Target
from reqcore.learn.training.stages import Lessons, fit_judge, fit_trees
from reqcore.model.documents import cite
from reqcore.model.duties import Cited, Deliverable, Extraction, Finding, Kind
from reqcore.model.frequency import LABELS
from reqcore.register import conditions, merge, packages, pairs, periods
from reqcore.register.grouping import group
from reqcore.register.names import shared_words
from reqcore.register.presence import PRESENCE, RowCandidate
from reqcore.register.testimony import Testimony, weight

_NO_DUTY_WEIGHT = 0.7
_USUAL_WEIGHT, _RECURRING_WEIGHT = 3, 2
_TYPICAL_HOURS, _MOST_HOURS = 10, 60
_DETAIL_REACH = 12  # statements
_REST_WEIGHT = 0.1
_FITS = 0.3
_LEAST_REALISM = 0.3
_COMMON, _RARELY_IN_NAMES = 6, 0.03
_AROUND_A_REPORT = 15  # statements that leave with it


@dataclass(frozen=True, slots=True)
class Scored:
    """A contract as an encoder read it that had not seen it."""

    labelled: Labelled
    scores: Scores


@dataclass(frozen=True, slots=True)
class Extracted:
    labelled: Labelled
    extraction: Extraction
    rest: Extraction  # of the parts that have no usual report


def fit_sentence_words(corpus: Sequence[Labelled], out: Path) -> None:
    """The words that show a phrase to be a piece of a sentence, such as "could" and "within"."""
    in_duties: Counter[str] = Counter()
    in_names = Counter(it for each in TYPES.values() for it in _words(" ".join(each.names)))
    for labelled in corpus:
        own: Counter[str] = Counter()
        for statement, target in zip(labelled.document.statements, labelled.targets, strict=True):
            own.update(_words(statement.text) if target.duties else ())
        names = {duty.name for target in labelled.targets for duty in target.duties}
        in_duties.update(own.keys())
        in_names.update(_words(" ".join(names)))
    # Both are counts of contracts, so that no one contract's habits decide.
    common = (word for word, count in in_duties.items() if count >= _COMMON)
    words = sorted(it for it in common if in_names[it] < _RARELY_IN_NAMES * in_duties[it])
    (out / naming.SENTENCE_WORDS).write_text("\n".join(words) + "\n", "utf-8")


def _words(text: str) -> set[str]:
    return set(naming.WORD.findall(text.lower()))


def fit_types(corpus: Iterable[tuple[Scored, Path]], out: Path) -> None:
    rows, is_right, importance = zip(*(it for each in corpus for it in _types(*each)), strict=True)
    fit_trees(thing_type.TYPE, np.array(rows), is_right, importance, out)


def _types(read: Scored, model: Path) -> Lessons[NDArray[np.float32]]:
    """The guesses at the type of each labelled duty, as rows of features."""
    document, targets = read.labelled.document, read.labelled.targets
    named = required.named_in(document.statements, extraction.credible(document, read.scores))
    if not named:
        return
    guesses = thing_type.Guesses(named, model)
    rows = thing_type.TYPE.rows([guesses]).reshape(*guesses.considered.shape, -1)
    for index, own in groupby(range(len(named)), lambda at: named[at].index):
        places, duties = list(own), targets[index].duties
        for duty in duties:
            span = Phrase(*duty.span or (0, 0))
            fitting = [at for at in places if len(duties) == 1 or named[at].phrase.overlaps(span)]
            for at in sorted(fitting, key=lambda at: -named[at].phrase.chance)[:1]:
                for row, type in zip(rows[at], guesses.considered[at], strict=True):
                    yield row, CHOICES["type"][type] == duty.type, realism(read.labelled)


def further_lessons(read: Scored, model: Path) -> Lessons[required.Further]:
    """A further name is right if it is the best match for a labelled duty that the main is not."""
    document, targets = read.labelled.document, read.labelled.targets
    found = required.candidates(
        document.statements, extraction.credible(document, read.scores), model
    )
    for at, (main, others) in found.items():
        if targets[at].duties:
            things = [each.thing for each in others]
            unmet = sorted(targets[at].duties, key=lambda duty: -_fit(duty, main))[1:]
            best = [(it, max(things, key=partial(_fit, it))) for it in unmet if things]
            for each in others:
                fits = any(it is each.thing and _fit(duty, it) > _FITS for duty, it in best)
                yield each, fits, _importance(each.thing.type.id)


def _fit(duty: LabelledDuty, thing: Thing) -> float:
    overlaps = bool(duty.span and thing.phrase.overlaps(Phrase(*duty.span)))
    return 0.5 * overlaps + thing.beliefs["type"].get(duty.type, 0)


def cadence_lessons(read: Scored, model: Path) -> Lessons[cadence.FrequencyCandidate]:
    for duty in extraction.duties(read.labelled.document, read.scores, model):
        target = read.labelled.targets[duty.index]
        is_likely = duty.confidence >= POSSIBLE and duty.thing.chance >= REQUIRED
        if target.label is not None and is_likely:
            right = max(target.duties, key=lambda it: _fit(it, duty.thing), default=None)
            for each in cadence.candidates(duty):
                is_right = bool(right and each.frequency.value.label == right.frequency)
                yield each, is_right, 1.0 if right else _NO_DUTY_WEIGHT


def fit_cadence(lessons: Lessons[cadence.FrequencyCandidate], out: Path) -> None:
    candidates, is_right, importance = zip(*lessons, strict=True)
    rows = [[each.evidence.get(name, 0) for name in cadence.FEATURES] for each in candidates]
    model = LogisticRegression(C=0.7, fit_intercept=False, max_iter=1000)
    model.fit(np.array(rows, float), is_right, importance)
    weights = dict(zip(cadence.FEATURES, model.coef_[0].round(3).tolist(), strict=True))
    (out / cadence.FILE).write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def _without_usual_reports(read: Scored) -> Scores:
    """The rest of a contract, in which the best sign of a usual report is a false one."""
    gone = {
        near
        for at, target in enumerate(read.labelled.targets)
        if any(TYPES[duty.type].checked for duty in target.duties)
        for near in range(at - _AROUND_A_REPORT, at + _AROUND_A_REPORT + 1)
    }
    readings = {at: each for at, each in read.scores.readings.items() if at not in gone}
    return replace(read.scores, readings=readings)


def extracted(read: Scored, model: Path) -> Extracted:
    document = read.labelled.document
    whole, rest = (
        extraction.from_scores(document, scores, "", model=model)
        for scores in (read.scores, _without_usual_reports(read))
    )

    def unread(index: int, kind: Kind) -> Finding:
        """A listed submittal that was missed. The shipped model has seen it, so has no say."""
        return Finding(cite(document, index), kind, "", Cited(LABELS["once"]), confidence=0)

    return Extracted(read.labelled, with_submittal_items(document, whole, unread), rest)


def pair_lessons(read: Extracted) -> Lessons[pairs.Couple]:
    findings = read.extraction.findings
    right = [_labelled(read.labelled.targets, each, _DETAIL_REACH) for each in findings]
    found = pairs.candidates(findings) if findings else {}
    for (a, b), couple in zip(found, pairs.couples(findings, found), strict=True):
        if (first := right[a]) and (second := right[b]):
            importance = max(_importance(it.type, it.frequency) for it in (first, second))
            yield couple, first.name == second.name, importance


def fit_rows(corpus: Sequence[Extracted], out: Path) -> None:
    """Writes the decisions on whole rows."""
    fit_judge(pairs.PAIRS, (it for read in corpus for it in pair_lessons(read)), out)
    whole = [_Bid.of(read.labelled, read.extraction, out) for read in corpus]
    fit_judge(periods.PERIOD, (it for bid in whole for it in _period_lessons(bid)), out)
    fit_judge(conditions.CONDITION, (it for bid in whole for it in _condition_lessons(bid)), out)
    fit_judge(conditions.PHASE, (it for bid in whole for it in _phase_lessons(bid)), out)
    lessons = [it for bid in whole for it in _presence_lessons(bid, out)]
    for read in corpus:
        rest = _Bid.of(read.labelled, read.rest, out)
        usual = (it for it in _presence_lessons(rest, out) if it[0].row.type.checked)
        lessons += [(row, is_there, _REST_WEIGHT * counts) for row, is_there, counts in usual]
    fit_judge(PRESENCE, lessons, out, coarse=True)
    fit_judge(packages.PACKAGE, (it for bid in whole for it in _package_lessons(bid, out)), out)


@dataclass(frozen=True, slots=True)
class _Bid:
    """Grouped findings, each group with the labelled deliverable that it alone stands for."""

    rows: list[Testimony]
    right: list[LabelledDuty | None]
    scored: list[bool]  # false where the labels cannot say whether it is right
    calendar: periods.Calendar
    realism: float

    @classmethod
    def of(cls, labelled: Labelled, found: Extraction, model: Path) -> "_Bid":
        targets, groups = labelled.targets, group(found.findings, model)
        rows = [Testimony(each) for each in groups]
        claims: dict[tuple[int, str], float] = defaultdict(float)
        duties = {}
        for at, row in enumerate(rows):
            for each in row.members:
                for duty in targets[each.citation.index].duties:
                    claims[at, duty.name] += weight(each) * (1 + 3 * (duty.type == row.type.id))
                    duties[duty.name] = duty
        right: list[LabelledDuty | None] = [None] * len(rows)
        for at, name in sorted(claims, key=claims.__getitem__, reverse=True):
            if right[at] is None and name in duties:
                right[at] = duties.pop(name)
        unknown = None, Label.UNSURE
        scored = [any(targets[it.citation.index].label not in unknown for it in g) for g in groups]
        calendar = periods.calendar_of(groups, found.periods)
        return cls(rows, right, scored, calendar, max(_LEAST_REALISM, realism(labelled)))

    def paired(self) -> Iterator[tuple[Testimony, LabelledDuty]]:
        return ((row, duty) for row, duty in zip(self.rows, self.right, strict=True) if duty)


def _period_lessons(bid: _Bid) -> Lessons[periods.PeriodOption]:
    for row, duty in bid.paired():
        *stated, none = periods.options(row, bid.calendar)
        is_right = [each.frequency.value.label == duty.frequency for each in stated]
        for each, right in zip((*stated, none), (*is_right, not any(is_right)), strict=True):
            if stated:
                yield each, right, _importance(duty.type)


def _condition_lessons(bid: _Bid) -> Lessons[Testimony]:
    for row, duty in bid.paired():
        if conditions.may_be_conditional(row):
            yield row, duty.applies == "if", _importance(duty.type, duty.frequency)


def _phase_lessons(bid: _Bid) -> Lessons[conditions.PhaseOption]:
    for row, duty in bid.paired():
        for each in conditions.phase_options(row):
            yield each, each.phase == duty.phase, _importance(duty.type, duty.frequency)


def _presence_lessons(bid: _Bid, model: Path) -> Lessons[RowCandidate]:
    """A row that is priced as a usual report is only right if it is one.

    Rows count by their hours, so that the chances are calibrated where the price is made.
    """
    settled = periods.settled(bid.rows, bid.calendar, model)
    limits = conditions.conditions(bid.rows, model)
    for row, duty, is_scored, period, (condition, chance) in zip(
        bid.rows, bid.right, bid.scored, settled, limits, strict=True
    ):
        is_there = bool(
            duty
            and (condition or duty.applies == "always")
            and (not row.type.whole or TYPES[duty.type].whole)
        )
        if is_scored:
            each = RowCandidate(row, period, chance)
            yield each, is_there, min(each.hours, _MOST_HOURS) / _TYPICAL_HOURS * bid.realism


def _package_lessons(bid: _Bid, model: Path) -> Lessons[packages.Pairing]:
    groups = [row.members for row in bid.rows]
    rows: list[Deliverable] = merge.numbered(merge.rows_of(groups, bid.calendar, model))
    right = {row.id: duty for row, duty in zip(rows, bid.right, strict=True)}
    for each in packages.pairings(rows):
        part, package = right[each.part.id], right[each.package.id]
        if part:
            yield each, bool(package and part.part_of == package.name), 1


def _importance(type: str, frequency: str = "once") -> float:
    """Errors on the usual reports cost most, and then those on anything that recurs."""
    if TYPES[type].checked:
        return _USUAL_WEIGHT
    return _RECURRING_WEIGHT if LABELS[frequency].per_year else 1


def _labelled(targets: Sequence[Target], finding: Finding, reach: int) -> LabelledDuty | None:
    """A detail is taken to be of the duty before it."""
    index = finding.citation.index
    reach = reach if targets[index].label is Label.DETAIL else 0
    nearest = (each for each in reversed(targets[max(0, index - reach) : index + 1]) if each.duties)
    return max(
        next(nearest, targets[index]).duties,
        key=lambda duty: shared_words(duty.name, finding.name) + (duty.type == finding.type),
        default=None,
    )
