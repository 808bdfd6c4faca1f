"""The automatic merge: findings to the register's rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from reqcore.extract.classifier import SHIPPED
from reqcore.language.frequency import is_ambiguous
from reqcore.model.duties import Cited, Deliverable, Finding, Kind, Period, Terms
from reqcore.register import conditions, periods
from reqcore.register.grouping import group
from reqcore.register.naming import name_of
from reqcore.register.packages import with_packages
from reqcore.register.periods import Calendar, calendar_of
from reqcore.register.presence import PRESENCE, RowCandidate
from reqcore.register.testimony import Testimony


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
        return f"{kind.letter}{issued[kind]}"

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
        name=name_of(row, period.frequency.value, model),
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
