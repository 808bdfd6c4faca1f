"""Fills in every figure of a register's rows, ready for simulation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt

from reqcore.model.duties import Deliverable
from reqcore.model.effort import Role
from reqcore.model.frequency import Unit
from reqcore.model.pricing import Assumptions, PricedRow, Provenance
from reqcore.price import spread
from reqcore.price.calendar import duration_of
from reqcore.price.counts import Count, count_of
from reqcore.price.history import Histories
from reqcore.price.library import Entry, entry_for
from reqcore.price.minutes import Minutes, minutes_of
from reqcore.price.rates import rates_of, size_factor


@dataclass(frozen=True)
class Work:
    """A deliverable as work to be done."""

    row: Deliverable
    entry: Entry
    parent: str | None  # the id of the row that it is produced with
    applies: bool
    chance: float
    count: Count
    minutes: Minutes
    roles: tuple[Role, ...]
    rate: float
    stretch: float  # its mean count over the range of durations, against the likely duration's

    @cached_property
    def _moments(self) -> tuple[float, float]:
        """The mean and the mean square of its hours in the likely duration."""
        fitted = self.minutes.source is Provenance.HISTORY
        each = (spread.fitted_moments if fitted else spread.triangular_moments)(self.minutes.range)
        count = spread.triangular_moments(self.count.range)
        return self.chance * each[0] * count[0] / 60, self.chance * each[1] * count[1] / 60**2

    @property
    def hours(self) -> float:
        return self._moments[0] * self.stretch

    @property
    def cost(self) -> float:
        return self.hours * self.rate

    @property
    def doubt(self) -> float:
        mean, square = self._moments
        return sqrt(max(0.0, square - mean**2)) * self.stretch * self.rate

    def priced(self) -> PricedRow:
        base_hours = self.count.range.likely * self.minutes.range.likely / 60 * self.chance
        return PricedRow(
            id=self.row.id,
            name=self.row.name,
            kind=self.row.kind,
            frequency=self.row.frequency.value,
            applies=self.applies,
            minutes=self.minutes.range,
            roles=self.roles,
            source=self.minutes.source,
            basis=self.minutes.basis,
            count=self.count.range,
            count_source=self.count.source,
            share=self.count.window.share if self.count.window else 1.0,
            chance=self.chance,
            rate=self.rate,
            base_hours=base_hours,
            base_cost=base_hours * self.rate,
            hours=self.hours,
            cost=self.cost,
            doubt=self.doubt,
        )


class Job:
    """A register under one set of assumptions."""

    def __init__(self, rows: Sequence[Deliverable], assumptions: Assumptions) -> None:
        self.assumptions = assumptions
        self.duration = duration_of(assumptions)
        self.rates = rates_of(assumptions)
        self._size = size_factor(assumptions, self.rates)
        self._histories = Histories(assumptions.history)
        self._rows = {row.id: row for row in rows}
        self._parents = self._find_parents(rows)
        self.works = [self.work(row) for row in rows]

    def in_headline(self, work: Work) -> bool:
        return work.applies and work.row.kind in self.assumptions.headline

    def work(self, row: Deliverable) -> Work:
        """`row` is one of the register's, or a changed copy of one."""
        entry = entry_for(row)
        parent = self._parents.get(row.id)
        count = self._count(row, entry)
        minutes = minutes_of(
            row,
            entry,
            period=count.period,
            part_of=parent,
            size=self._size,
            histories=self._histories,
            assumptions=self.assumptions,
        )
        roles = _as_shares(row.effort.roles or entry.roles)
        months = self.duration.months
        return Work(
            row=row,
            entry=entry,
            parent=parent,
            applies=self._applies(row),
            chance=_chance(row),
            count=count,
            minutes=minutes,
            roles=roles,
            rate=self.rates.blended(roles),
            stretch=months.mean / months.likely if count.timed else 1.0,
        )

    def _package(self, row: Deliverable) -> Deliverable | None:
        return self._rows.get(row.package) if row.package and row.package != row.id else None

    def _applies(self, row: Deliverable) -> bool:
        """A part goes out of the price with its package, unless a person has switched it in."""
        package = self._package(row) if row.applies is None else None
        return _stands(row) and (package is None or _stands(package))

    def _count(self, row: Deliverable, entry: Entry) -> Count:
        """A part that recurs without a period of its own comes as often as its package."""
        package = self._package(row)
        unstated = row.frequency.value.unit is Unit.PERIODIC
        if package and unstated and package.frequency.value.per_year:
            row = replace(row, frequency=package.frequency)
        return count_of(row, entry, self.duration.months.likely, self.assumptions)

    def _find_parents(self, rows: Sequence[Deliverable]) -> dict[str, str]:
        """Stated packages, and repeats of a report that a job has only one of."""
        parents = {}
        repeats: dict[object, list[Deliverable]] = defaultdict(list)
        for row in rows:
            entry = entry_for(row)
            if (package := self._package(row)) and _stands(package):
                parents[row.id] = package.id
            elif entry.single and _stands(row):
                count = self._count(row, entry)
                repeats[entry, count.period or row.frequency.value, count.window].append(row)
        for alike in repeats.values():
            first = max(alike, key=lambda row: (bool(row.frequency.words), _chance(row)))
            parents |= {row.id: first.id for row in alike if row is not first}
        return parents


def _stands(row: Deliverable) -> bool:
    return row.terms.condition is None if row.applies is None else row.applies


def _chance(row: Deliverable) -> float:
    return row.effort.chance or (1.0 if row.confirmed or row.applies else row.confidence)


def _as_shares(roles: Sequence[Role]) -> tuple[Role, ...]:
    total = sum(role.weight for role in roles)
    return tuple(Role(role.name, role.weight / total) for role in roles)
