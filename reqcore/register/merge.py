"""The automatic merge: findings to the register's rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from reqcore.extract.catalogue import MARKS, Family, family
from reqcore.language.frequency import is_ambiguous, mentions
from reqcore.language.words import FIRST_OR_LAST
from reqcore.model.duties import Cited, Deliverable, Finding, Kind, Occasion, Period, Terms
from reqcore.model.frequency import LABELS, Frequency, Unit
from reqcore.register.grouping import DETAIL, group
from reqcore.register.names import likeness
from reqcore.register.packages import PARTS, with_packages

T = TypeVar("T")
Calendar = Mapping[Occasion, Cited[Frequency]]

_OCCASION_OF = MARKS | {Family.MINUTES: Occasion.MEETING, Family.LIEN_WAIVERS: Occasion.PAYMENT}
_MOST_COMPARED = 30
_EACH = re.compile(r"\b(?:each|every|any)\b", re.I)


def merge(findings: Sequence[Finding], periods: Sequence[Period]) -> tuple[Deliverable, ...]:
    """One row for each deliverable, in order of first citation, with provisional ids."""
    groups = group(findings)
    calendar = calendar_of(groups, periods)
    issued: Counter[Kind] = Counter()
    rows = []
    for members in groups:
        row = row_of(members, calendar)
        issued[row.kind] += 1
        rows.append(replace(row, id=f"{row.kind[0].upper()}{issued[row.kind]}"))
    return with_packages(rows)


def calendar_of(groups: Iterable[Sequence[Finding]], periods: Sequence[Period]) -> Calendar:
    """How often each occasion comes. The duty that marks it knows best, then the first document."""
    calendar = {period.occasion: period.frequency for period in reversed(periods)}
    for members in sorted(groups, key=len):
        stated = _stated(members)
        marked = MARKS.get(family(_name(members))) if stated else None
        if marked and not _all(members, lambda terms: terms.condition):
            calendar[marked] = stated[0]
    return calendar


def row_of(members: Sequence[Finding], calendar: Calendar) -> Deliverable:
    """The row, without id or package, that findings in reading order make, whoever joined them."""
    name = _name(members)
    frequency, *conflicts = _stated(members) or [_unstated(members, name, calendar)]
    if any(title.frequency != frequency.value for title in mentions(name)[:1]):
        name = _name(
            [each for each in members if each.frequency.value == frequency.value] or members
        )
    kind = _vote(members, lambda finding: finding.kind)
    return Deliverable(
        id="",
        name=_titled(name, frequency.value),
        kind=kind,
        frequency=frequency,
        findings=tuple(members),
        confidence=max(finding.confidence for finding in members),
        conflicts=tuple(conflicts),
        ambiguous=is_ambiguous(frequency.words),
        terms=_terms(members),
        group=_vote(members, lambda finding: finding.citation.section),
        type=_vote([it for it in members if it.kind is kind], lambda finding: finding.type),
    )


def _vote(members: Sequence[Finding], key: Callable[[Finding], T]) -> T:
    votes: dict[T, float] = {}
    for finding in members:
        votes[key(finding)] = votes.get(key(finding), 0) + finding.confidence * (1 - finding.detail)
    return max(votes, key=votes.__getitem__)


def _telling(members: Sequence[Finding]) -> Sequence[Finding]:
    duties = [finding for finding in members if finding.detail < DETAIL] or members
    return [finding for finding in duties if not finding.vague] or duties


def _name(members: Sequence[Finding]) -> str:
    """The name most like the others."""
    names = [finding.name for finding in _telling(members)[:_MOST_COMPARED]]
    usual = [finding.name for finding in members[:_MOST_COMPARED] if family(finding.name)]
    return max(
        names + usual,
        key=lambda name: sum(likeness(name, other) for other in names) + 0.7 * (name in usual),
    )


def _titled(name: str, frequency: Frequency) -> str:
    """A job has several progress reports, and people tell them apart by their periods."""
    is_plain = family(name) is Family.PROGRESS or name.lower() in ("report", "reports")
    if is_plain and not mentions(name) and str(frequency) == frequency.label and frequency.per_year:
        return f"{frequency.label.capitalize()} {name[0].lower()}{name[1:]}"
    return name


def _stated(members: Sequence[Finding]) -> list[Cited[Frequency]]:
    """Each frequency that a clause gives, the most frequent first.

    A frequency borrowed from a neighbour does not contradict one in a duty's own words.
    """
    stated = [each for each in members if each.frequency.words]
    own = [each for each in stated if each.frequency.citation == each.citation]
    surest_last = sorted(own or stated, key=lambda each: each.confidence * (1 - each.detail))
    cited = {each.frequency.value: each.frequency for each in surest_last}
    return sorted(cited.values(), key=lambda frequency: -(frequency.value.per_year or 0))


def _unstated(members: Sequence[Finding], name: str, calendar: Calendar) -> Cited[Frequency]:
    """The period of the occasion that the duty is tied to, or else how it seems to recur."""
    guess = _vote(members, lambda finding: finding.frequency.value)
    if FIRST_OR_LAST.search(name):
        return Cited(guess)
    ties = [finding.occasion.value for finding in members if finding.occasion and _is_tied(finding)]
    usual = _OCCASION_OF.get(family(name))
    if usual and (guess.unit is not Unit.ONCE or family(name) is Family.PAYMENT):
        ties.append(usual)
    if PARTS[Occasion.SCHEDULE_UPDATE].search(name) and Occasion.SCHEDULE_UPDATE in calendar:
        ties.append(Occasion.SCHEDULE_UPDATE)
    tied = next((calendar[occasion] for occasion in ties if occasion in calendar), None)
    return tied or Cited(LABELS["periodic"] if ties else guess)


def _is_tied(finding: Finding) -> bool:
    """ "With the application" may mean the last one, but "with each" cannot."""
    is_each = finding.occasion and _EACH.search(finding.occasion.words)
    return finding.kind is not Kind.NOTICE and bool(
        is_each or finding.frequency.value.unit is not Unit.ONCE
    )


def _all(members: Sequence[Finding], term: Callable[[Terms], Cited[T] | None]) -> Cited[T] | None:
    """A limit on a duty holds only if no clause states the duty without it."""
    limits = [term(finding.terms) for finding in _telling(members)]
    is_common = 2 * sum(bool(term(finding.terms)) for finding in members) >= len(members)
    return limits[0] if all(limits) and is_common else None


def _terms(members: Sequence[Finding]) -> Terms:
    def first(term: Callable[[Terms], Cited[str] | None]) -> Cited[str] | None:
        return next(filter(None, (term(finding.terms) for finding in members)), None)

    contents = {each.value.lower(): each for finding in members for each in finding.terms.contents}
    return Terms(
        condition=_all(members, lambda terms: terms.condition),
        phase=_all(members, lambda terms: terms.phase),
        recipient=first(lambda terms: terms.recipient),
        deadline=first(lambda terms: terms.deadline),
        penalty=first(lambda terms: terms.penalty),
        contents=tuple(contents.values()),
    )
