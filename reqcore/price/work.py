"""Fills in every figure of a register's rows, ready for simulation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt

from reqcore.catalogue.types import Type, type_for
from reqcore.model.duties import Cited, Deliverable
from reqcore.model.effort import Role
from reqcore.model.frequency import Unit
from reqcore.model.pricing import Assumptions, Norm, PricedRow, Provenance
from reqcore.price import spread
from reqcore.price.calendar import duration_of
from reqcore.price.counts import Count, count_of
from reqcore.price.minutes import Minutes, minutes_of
from reqcore.price.norms import norm_for
from reqcore.price.rates import Rates, rates_of, size_factor


@dataclass(frozen=True)
class Work:
    """A deliverable as work to be done."""

    row: Deliverable
    type: Type
    applies: bool
    chance: float
    count: Count
    minutes: Minutes
    roles: tuple[Role, ...]
    rate: float
    code: str
    stretch: float  # its mean count over the range of durations, against the likely duration's
    # The chance of each rival period, and the hours at it over those at the row's own.
    rivals: tuple[tuple[float, float], ...] = ()

    @cached_property
    def _each(self) -> tuple[float, float]:
        """The mean and the mean square of one submission's hours."""
        fitted = self.minutes.source is Provenance.HISTORY
        each = (spread.fitted_moments if fitted else spread.triangular_moments)(self.minutes.range)
        return each[0] / 60, each[1] / 60**2

    @cached_property
    def _many(self) -> tuple[float, float]:
        """The same of its submissions, with every doubt that is its own."""
        first, second = (
            moment * self.stretch**power * (1 + sum(p * (it**power - 1) for p, it in self.rivals))
            for power, moment in enumerate(spread.triangular_moments(self.count.range), 1)
        )
        return self.chance * first, self.chance * second

    @property
    def direct_cost(self) -> float:
        return self.row.effort.direct_cost or 0.0

    @property
    def hours(self) -> float:
        return self._many[0] * self._each[0]

    @property
    def outlay(self) -> float:
        """The mean of its direct costs."""
        return self._many[0] * self.direct_cost

    @property
    def cost(self) -> float:
        return self.hours * self.rate + self.outlay

    @property
    def doubt(self) -> float:
        (mean, square), rate, direct = self._each, self.rate, self.direct_cost
        each = square * rate**2 + 2 * mean * rate * direct + direct**2
        return sqrt(max(0.0, self._many[1] * each - self.cost**2))

    def priced(self) -> PricedRow:
        due = self.count.range.likely * self.chance
        base_hours = due * self.minutes.range.likely / 60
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
            base_cost=base_hours * self.rate + due * self.direct_cost,
            hours=self.hours,
            cost=self.cost,
            doubt=self.doubt,
            direct_cost=self.direct_cost,
            code=self.code,
        )


class Workload:
    """A register under one set of assumptions."""

    def __init__(
        self, rows: Sequence[Deliverable], assumptions: Assumptions, rates: Rates | None = None
    ) -> None:
        """`rates` are the whole register's, where `rows` are only some of it."""
        self.assumptions = assumptions
        self.duration = duration_of(assumptions)
        self.rows = {row.id: row for row in rows}
        self._norms: dict[str, list[Norm]] = {}
        for norm in assumptions.norms:
            self._norms.setdefault(norm.type, []).append(norm)
        in_headline = (row for row in rows if row.kind in assumptions.headline)
        roles = {role.name for row in in_headline for role in self._roles(row)}
        self.rates = rates or rates_of(assumptions, roles)
        self._size = size_factor(assumptions, self.rates)

    @cached_property
    def works(self) -> list[Work]:
        return [self.work(row) for row in self.rows.values()]

    @property
    def headline(self) -> list[Work]:
        kinds = self.assumptions.headline
        return [work for work in self.works if work.applies and work.row.kind in kinds]

    def work(self, row: Deliverable) -> Work:
        own = self._work(row)
        if is_settled(row) or row.effort.count or not (row.rivals and own.hours):
            return own
        words = row.frequency.words
        others = (replace(row, frequency=Cited(it.frequency, words)) for it in row.rivals)
        ratios = (self._work(other).hours / own.hours for other in others)
        return replace(
            own, rivals=tuple(zip((it.chance for it in row.rivals), ratios, strict=True))
        )

    def _work(self, row: Deliverable) -> Work:
        entry, parent, count = type_for(row), self._parent(row), self._count(row)
        minutes = minutes_of(
            row,
            entry,
            norm=self._norm(row),
            count=count,
            parent=parent if parent and _stands(parent) else None,
            size=self._size,
            assumptions=self.assumptions,
        )
        roles = self._roles(row)
        months = self.duration.months
        return Work(
            row=row,
            type=entry,
            # A part goes out of the price with its package, unless a person has switched it in.
            applies=_stands(row) and (parent is None or row.applies is True or _stands(parent)),
            chance=row.effort.chance or (1.0 if is_settled(row) else row.confidence),
            count=count,
            minutes=minutes,
            roles=roles,
            rate=self.rates.blended(roles),
            code=self._norm(row).code,
            stretch=months.mean / months.likely if count.timed else 1.0,
        )

    def _norm(self, row: Deliverable) -> Norm:
        entry = type_for(row)
        return norm_for(entry, row.frequency.value, self._norms.get(entry.id, ()))

    def _roles(self, row: Deliverable) -> tuple[Role, ...]:
        roles = row.effort.roles or self._norm(row).roles or type_for(row).roles
        total = sum(role.weight for role in roles)
        return tuple(Role(role.name, role.weight / total) for role in roles)

    def _package(self, row: Deliverable) -> Deliverable | None:
        return self.rows.get(row.package) if row.package and row.package != row.id else None

    def _parent(self, row: Deliverable) -> Deliverable | None:
        """Its package, unless it is only handed in with it, as a schedule is with an invoice."""
        package = self._package(row)
        return None if package and type_for(row).whole and package.type != row.type else package

    def _count(self, row: Deliverable) -> Count:
        """A part that recurs without a period of its own comes as often as its package."""
        package = self._package(row)
        unstated = row.frequency.value.unit is Unit.PERIODIC
        if package and unstated and package.frequency.value.per_year:
            row = replace(row, frequency=package.frequency)
        return count_of(row, type_for(row), self.duration.months.likely, self.assumptions)


def is_settled(row: Deliverable) -> bool:
    """Whether a person has judged that the contract was read rightly."""
    return row.confirmed or row.applies is True


def _stands(row: Deliverable) -> bool:
    return row.terms.condition is None if row.applies is None else row.applies
