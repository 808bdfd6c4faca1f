"""What pricing takes and gives: assumptions, estimates, what-ifs and recorded effort."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from math import floor, log10

from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Kind
from reqcore.model.effort import Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import WORKING_DAYS_PER_WEEK, Frequency

DEFAULT_CURRENCY = "USD"
MONEY_DIGITS = 3  # an estimate is no surer than this
DIRECT_COSTS = "direct costs"  # stands among the roles, so that they add up
AMOUNTS = ("rate", "contract_value")  # with the roles' rates, the assumptions that are money
SIZES = ("contract_value", "crew")  # the measures of a job, in Actual and in Assumptions


@dataclass(frozen=True, slots=True)
class Actual:
    """The minutes that one submission really took."""

    name: str
    minutes: float
    job: str = ""
    contract_value: float | None = None
    crew: float | None = None
    type: str = ""
    period: Frequency | None = None
    line: str = ""  # a digest of every cell in its row of the file, by which a repeat is known


@dataclass(frozen=True, slots=True)
class Trend:
    """A least-squares line of log minutes on the log of a job's size."""

    size: str  # "contract_value" or "crew"
    jobs: int
    mean: float  # of log minutes
    slope: float
    centre: float  # the mean log size
    spread: float  # the sum of squares about it
    residual: float  # the sum of squares about the line


@dataclass(frozen=True, slots=True)
class History:
    """What a team's actuals say about one type, in logs of each job's mean minutes."""

    name: str
    samples: int
    jobs: int
    mean: float
    between: float  # the sum of squares between jobs
    noise: float  # the sampling variance of one job's mean
    trends: tuple[Trend, ...] = ()
    type: str = ""
    period: Frequency | None = None  # of the reports that were timed, where it is known


@dataclass(frozen=True, slots=True)
class Norm:
    """A firm's own figures for one type. What it leaves empty comes from the catalogue."""

    type: str
    minutes: Range | None = None
    period: Frequency | None = None  # that the minutes are for; None is the type's usual one
    roles: tuple[Role, ...] = ()
    code: str = ""  # its cost code

    @property
    def is_empty(self) -> bool:
        return not (self.minutes or self.roles or self.code)


@dataclass(frozen=True, slots=True)
class Rate:
    role: str
    hourly: float


@dataclass(frozen=True, slots=True)
class Assumptions:
    """All that a price rests on besides the register. None means that nobody has said."""

    months: Range | None = None
    working_days: Range | None = None  # the other way to give the duration
    stated_months: Cited[float] | None = None  # the contract's own duration
    start: date | None = None
    days_per_week: float = WORKING_DAYS_PER_WEEK
    holidays: float = 0  # working days lost in a year
    shifts: int = 1
    hours_per_day: float = 8
    currency: str | None = None
    rate: float | None = None  # for any role without its own
    rates: tuple[Rate, ...] = ()
    overhead: tuple[str, ...] = ()  # roles already priced in site overheads
    subcontracted: tuple[str, ...] = ()  # roles left to subcontractors
    contract_value: float | None = None
    crew: float | None = None
    headline: tuple[Kind, ...] = (Kind.REPORT,)
    independent: bool = False  # the model of Jafari et al.
    firm: str = ""  # the bidder's name, for the Word files
    project: str = ""  # in place of the name on the contract's cover
    history: tuple[History, ...] = ()
    norms: tuple[Norm, ...] = ()
    percentile: float = 80  # of the cost, on which the bid figure is built
    escalation: float = 0  # a year, from the start of the job
    markup: float = 0


@dataclass(frozen=True, slots=True)
class Assumed:
    """The settings that one change gave, as values. They fit over any earlier assumptions."""

    values: Assumptions
    fields: tuple[str, ...] = ()  # those of `values` that were given
    roles: tuple[str, ...] = ()  # whose rates were given, or unset
    kinds: tuple[Kind, ...] = ()  # that were put into the headline, or taken out

    def over(self, base: Assumptions) -> Assumptions:
        values = self.values
        if self.changes_currency_of(base):  # nothing is converted, so the old amounts go
            base = replace(base, rate=None, rates=(), contract_value=None)
        rates = [rate for rate in base.rates if rate.role not in self.roles]
        rates += (rate for rate in values.rates if rate.role in self.roles)
        kinds = (it for it in Kind if it in (values if it in self.kinds else base).headline)
        return replace(
            base,
            **{field: getattr(values, field) for field in self.fields},
            rates=tuple(sorted(rates, key=lambda rate: rate.role)),
            headline=tuple(kinds) or values.headline,
        )

    def then(self, later: "Assumed") -> "Assumed":
        """Both as one."""
        return Assumed(
            later.over(self.values),
            tuple(sorted({*self.fields, *later.fields})),
            tuple(sorted({*self.roles, *later.roles})),
            tuple(sorted({*self.kinds, *later.kinds})),
        )

    def changes_currency_of(self, base: Assumptions) -> bool:
        wanted = self.values.currency or DEFAULT_CURRENCY
        return "currency" in self.fields and base.currency not in (None, wanted)


class Origin(StrEnum):
    """Where a duration came from."""

    USER = "user"
    CONTRACT = "contract"
    DEFAULT = "default"


@dataclass(frozen=True, slots=True)
class Duration:
    months: Range
    working_days: float  # in the likely duration
    origin: Origin
    words: str = ""  # the contract's
    citation: Citation | None = None


class Provenance(StrEnum):
    """Where a row's figure came from."""

    USER = "user"
    HISTORY = "history"
    NORM = "norm"
    CONTRACT = "contract"  # a count that follows from the stated frequency
    LIBRARY = "library"  # a published figure
    PLACEHOLDER = "placeholder"  # the catalogue's stand-in


@dataclass(frozen=True, slots=True)
class Distribution:
    mean: float
    sd: float
    quantiles: tuple[float, ...]  # evenly spaced, from the least run to the greatest

    def percentile(self, percent: float) -> float:
        if not 0 <= percent <= 100:
            raise InvalidInputError(f"P{percent:g} is no percentile: give one from 0 to 100.")
        position = percent / 100 * (len(self.quantiles) - 1)
        below = min(int(position), len(self.quantiles) - 2)
        low, high = self.quantiles[below : below + 2]
        return low + (high - low) * (position - below)


@dataclass(frozen=True, slots=True)
class PricedRow:
    """A deliverable with every figure filled in. A row that does not apply shows what it would add.

    base_hours = count.likely * minutes.likely / 60 * chance
    base_cost = base_hours * rate + count.likely * chance * direct_cost
    """

    id: str
    name: str
    kind: Kind
    frequency: Frequency
    applies: bool  # False: conditional or switched out, and in no total
    minutes: Range  # the whole team's, per submission
    roles: tuple[Role, ...]  # their weights add up to 1
    source: Provenance  # of the minutes
    basis: str  # a line that defends the minutes: the type, its source, any scaling
    count: Range  # submissions in the likely duration, with the share already applied
    count_source: Provenance
    share: float  # of the job for which it runs
    chance: float  # that the duty is real; 1 once a person has confirmed it
    rate: float  # blended over its roles; those priced elsewhere count as 0
    base_hours: float
    base_cost: float
    hours: float  # the mean
    cost: float  # the mean
    doubt: float  # the standard deviation of its cost, by which review is ordered
    direct_cost: float = 0  # of each submission, besides the team's time
    code: str = ""  # the firm's cost code for its type


@dataclass(frozen=True, slots=True)
class Subtotal:
    """All the rows of one kind that apply."""

    kind: Kind
    rows: int
    hours: Distribution
    cost: Distribution
    in_headline: bool


@dataclass(frozen=True, slots=True)
class RoleSplit:
    role: str
    hours: float
    cost: float  # still to add, so 0 where the role is priced elsewhere
    rate: float
    load: float  # as a share of one person's working time
    priced_in: str = ""  # "site overheads" or "subcontracts"


@dataclass(frozen=True, slots=True)
class MonthSplit:
    month: int  # from 1
    label: str  # "Mar 2027", or "Month 1" without a start date
    hours: float
    cost: float


@dataclass(frozen=True, slots=True)
class Driver:
    """One bar of the tornado: the mean cost when this input is at its P10 and at its P90."""

    name: str
    low: float
    high: float
    row: str | None = None  # its id; None for an input that all rows share


class Action(StrEnum):
    DROP = "drop"
    MERGE = "merge"
    FREQUENCY = "frequency"
    ROLE = "role"
    EXTEND = "extend"
    ADD = "add"
    MINUTES = "minutes"
    SET = "set"


@dataclass(frozen=True, slots=True)
class Change:
    """One what-if. Each action reads only the fields that are marked with it."""

    action: Action
    row: str = ""  # an id; all but EXTEND, ADD and SET
    into: str = ""  # MERGE: the id of the row that remains
    frequency: Frequency | None = None  # FREQUENCY, ADD
    role: str = ""  # ROLE
    months: float = 0  # EXTEND
    minutes: Range | None = None  # MINUTES, ADD
    type: str = ""  # ADD
    words: str = ""  # ADD: the row's name. SET: the settings as they were typed
    settings: Assumed | None = None  # SET

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.row, self.into)))

    @property
    def is_for_the_client(self) -> bool:
        """Whether it changes the contract's demands, and so can be proposed."""
        return self.action in (Action.DROP, Action.MERGE, Action.FREQUENCY)


@dataclass(frozen=True, slots=True)
class WhatIf:
    """The cost before and after some changes, on the same draws."""

    description: str  # holds no figures
    currency: str
    before: Distribution
    after: Distribution
    hours_saved: float  # the mean; negative where the changes add work
    warning: str = ""  # such as that the law requires a dropped report
    changes: tuple[Change, ...] = ()
    bid_figure: int | None = None  # after them; None where the totals are not the headline's

    @property
    def saving(self) -> float:
        return self.before.mean - self.after.mean


@dataclass(frozen=True, slots=True)
class Concession:
    """A change worth asking the client for. Its proposal and reason are fit for the client."""

    change: Change
    proposal: str
    reason: str
    hours_saved: float  # the mean
    saving: float  # the mean


@dataclass(frozen=True, slots=True)
class Proposal:
    """Changes that a person has chosen to ask the client for. Only its words are for the client."""

    id: str  # such as "P1"
    changes: tuple[Change, ...]
    words: str
    reason: str = ""
    hours_saved: float = 0  # the mean, in the register as it stands
    saving: float = 0


def rounded(amount: float, digits: int = MONEY_DIGITS, like: float | None = None) -> int:
    """To the place of the last of so many significant digits, in itself or in another amount."""
    size = abs(amount if like is None else like)
    return round(round(amount, min(0, digits - 1 - floor(log10(max(size, 1))))))


@dataclass(frozen=True, slots=True)
class BidFigure:
    """What goes into the tender, in rounded parts that add up."""

    cost: int  # at the chosen percentile
    escalation: int
    markup: int

    @property
    def total(self) -> int:
        return self.cost + self.escalation + self.markup


def bid_figure(runs: Distribution, escalation_share: float, given: Assumptions) -> BidFigure:
    cost = rounded(runs.percentile(given.percentile))
    escalation = rounded(cost * escalation_share, MONEY_DIGITS + 1, like=cost)
    markup = rounded((cost + escalation) * given.markup, MONEY_DIGITS + 1, like=cost)
    return BidFigure(cost, escalation, markup)


@dataclass(frozen=True, slots=True)
class Estimate:
    """Every total and split is the headline's. Splits are means, and add up to the mean."""

    assumptions: Assumptions
    duration: Duration
    currency: str  # of every amount here: the default rate keeps its own
    rate: float  # used for roles without their own
    hours: Distribution
    cost: Distribution  # still to add
    base_hours: float
    base_cost: float
    rows: tuple[PricedRow, ...]  # one for each deliverable, in the register's order
    lines: tuple[Subtotal, ...]  # one for each kind
    roles: tuple[RoleSplit, ...]  # most hours first
    months: tuple[MonthSplit, ...]
    drivers: tuple[Driver, ...]  # widest first
    placeholder_share: float  # of the mean cost, resting on placeholder minutes
    covered_cost: float  # the mean cost of the roles priced elsewhere
    extra_month_cost: float
    hours_per_month: float
    value_share: float | None  # the mean cost over the contract value
    runs: int
    concessions: tuple[Concession, ...] = ()  # overlapping reports first
    escalation_share: float = 0  # what escalation adds to the cost, as it is spent month by month
    method: str = ""  # names the catalogue and the arithmetic that made it

    @property
    def unconfirmed(self) -> tuple[str, ...]:
        """Which of duration, rates and currency a person has still to give."""
        given = self.assumptions
        paid = {split.role for split in self.roles if split.hours and not split.priced_in}
        has_each_rate = given.rates and paid <= {rate.role for rate in given.rates}
        known = {
            "duration": given.months or given.working_days,
            "rates": given.rate is not None or has_each_rate,
            "currency": given.currency,
        }
        return tuple(name for name, value in known.items() if not value)

    @property
    def indicative(self) -> bool:
        return bool(self.unconfirmed)

    @property
    def bid_figure(self) -> BidFigure:
        return bid_figure(self.cost, self.escalation_share, self.assumptions)

    @property
    def contingency(self) -> float:
        """What to add to the base estimate to reach P80."""
        return max(0.0, self.cost.percentile(80) - self.base_cost)

    @property
    def unmatched_roles(self) -> list[str]:
        """Roles that the assumptions name and no row has, perhaps through a slip in typing."""
        given = self.assumptions
        named = {*(rate.role for rate in given.rates), *given.overhead, *given.subcontracted}
        return sorted(named - {role.name for row in self.rows for role in row.roles})

    @property
    def headline_rows(self) -> list[PricedRow]:
        """The rows in the headline, costliest first."""
        return sorted(filter(self.counts, self.rows), key=lambda row: (-row.cost, -row.hours))

    def counts(self, row: PricedRow) -> bool:
        """Whether a row is in the headline."""
        return row.applies and row.kind in self.assumptions.headline
