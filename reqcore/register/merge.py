"""The automatic merge: findings to the register's rows."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from reqcore.extract import name_type
from reqcore.extract.classifier import SHIPPED
from reqcore.language.frequency import is_ambiguous, mentions
from reqcore.language.words import ADJECTIVE
from reqcore.model.duties import Cited, Deliverable, Finding, Kind, Period, Terms
from reqcore.model.frequency import Frequency
from reqcore.register import conditions, periods
from reqcore.register.grouping import group
from reqcore.register.names import shared_words
from reqcore.register.packages import with_packages
from reqcore.register.periods import Calendar, calendar_of
from reqcore.register.presence import PRESENCE, RowCandidate
from reqcore.register.testimony import Testimony, weight
from reqcore.text import capitalised

_MOST_COMPARED = 30
_SAYS_ITS_TYPE, _LIKE_ITS_TYPE = 0.5, 0.3
_PERIOD_FIRST = re.compile(rf"^{ADJECTIVE} ", re.I)


def merge(
    findings: Sequence[Finding], occasions: Sequence[Period], model: Path = SHIPPED
) -> tuple[Deliverable, ...]:
    """One row for each deliverable, in order of first citation, with provisional ids."""
    groups = group(findings, model)
    return with_packages(numbered(rows_of(groups, calendar_of(groups, occasions), model)), model)


def numbered(rows: Sequence[Deliverable]) -> list[Deliverable]:
    issued: Counter[Kind] = Counter()

    def next_id(kind: Kind) -> str:
        issued[kind] += 1
        return f"{kind[0].upper()}{issued[kind]}"

    return [replace(row, id=next_id(row.kind)) for row in rows]


def row_of(members: Sequence[Finding], calendar: Calendar) -> Deliverable:
    """The row, without id or package, that findings in reading order make, whoever joined them."""
    return rows_of([members], calendar, SHIPPED)[0]


def rows_of(
    groups: Sequence[Sequence[Finding]], calendar: Calendar, model: Path
) -> list[Deliverable]:
    said = [Testimony(members) for members in groups]
    limits = conditions.conditions(said, model)
    candidates = [
        RowCandidate(row, period, chance)
        for row, period, (_, chance) in zip(
            said, periods.settled(said, calendar, model), limits, strict=True
        )
    ]
    return [
        _row(candidate, chance, Terms(condition, phase), model)
        for candidate, chance, (condition, _), phase in zip(
            candidates,
            PRESENCE.chances(candidates, model),
            limits,
            conditions.phases(said, model),
            strict=True,
        )
    ]


def _row(candidate: RowCandidate, chance: float, limits: Terms, model: Path) -> Deliverable:
    row, period = candidate.row, candidate.period

    def first(term: Callable[[Terms], Cited[str] | None]) -> Cited[str] | None:
        return next(filter(None, (term(each.terms) for each in row.members)), None)

    contents = {it.value.lower(): it for each in row.members for it in each.terms.contents}
    return Deliverable(
        id="",
        name=_name(row, period.frequency.value, model),
        kind=row.type.kind,
        frequency=period.frequency,
        findings=tuple(row.members),
        confidence=max([round(chance, 3), *(it.confidence for it in row.members if it.listed)]),
        conflicts=period.conflicts,
        ambiguous=is_ambiguous(period.frequency.words),
        terms=replace(
            limits,
            recipient=first(lambda terms: terms.recipient),
            deadline=first(lambda terms: terms.deadline),
            penalty=first(lambda terms: terms.penalty),
            contents=tuple(contents.values()),
        ),
        group=row.vote(lambda each: each.citation.section),
        type=row.type.id,
        rivals=period.rivals,
    )


def _name(row: Testimony, frequency: Frequency, model: Path) -> str:
    """Of the contract's titles for it, the one most like the others; else its type's."""
    type = row.type
    named = ([it for it in row.telling if it.type == type.id] or row.telling)[:_MOST_COMPARED]
    if type.rows != "many":
        names = name_type.load(model)
        plain = [it for it in named if names.chance_of(it.name, type.id) >= _SAYS_ITS_TYPE]
        named = plain or [it for it in named if it.name.lower() in it.citation.quote.lower()]

    def centrality(finding: Finding) -> float:
        among = sum(weight(each) * shared_words(finding.name, each.name) for each in named)
        return among + _LIKE_ITS_TYPE * shared_words(finding.name, type.title)

    name = max(named, key=centrality).name if named else type.title
    if frequency.per_year and any(it.frequency != frequency for it in mentions(name)[:1]):
        name = capitalised(_PERIOD_FIRST.sub("", name)) if type.rows != "one" else type.title
    # A job has several progress reports, and people tell them apart by their periods.
    is_plain = type.rows == "per period" and not mentions(name)
    if is_plain and frequency.per_year and str(frequency) == frequency.label:
        first = name[0] if name[:2].isupper() else name[0].lower()
        return f"{frequency.label.capitalize()} {first}{name[1:]}"
    return name
