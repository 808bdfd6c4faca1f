"""What a bid gains when it is won: a budget, the job's dates, owners, and the work done."""

from dataclasses import dataclass
from datetime import date, datetime, time

from reqcore.model.frequency import Frequency


@dataclass(frozen=True, slots=True)
class BudgetLine:
    """One row as it was bid. Hours and cost are means, so the lines add up."""

    row: str
    name: str
    hours: float
    cost: float
    rate: float
    direct_cost: float
    in_price: bool


@dataclass(frozen=True, slots=True)
class Budget:
    revision: int  # that was frozen
    day: date  # on which it was frozen
    currency: str
    rate: float  # for roles without their own
    figure: int  # the bid figure, with its contingency, escalation and markup
    lines: tuple[BudgetLine, ...]


@dataclass(frozen=True, slots=True)
class JobDates:
    """What is left empty follows from the bid's assumptions."""

    start: date  # of the notice to proceed
    finish: date | None = None  # substantial completion
    signed: date | None = None  # the contract's award or signature
    week: tuple[int, ...] = ()  # the working days in their order; Monday is 0
    region: str = ""  # whose public holidays are kept, such as "US" or "GB-SCT"
    days_off: tuple[date, ...] = ()


@dataclass(frozen=True, slots=True)
class Owner:
    name: str
    member: str = ""  # their id in Slack, if they were chosen there


@dataclass(frozen=True, slots=True)
class Awarding:
    """One entry's part in an award. With a budget it is the award itself, and starts afresh."""

    budget: Budget | None = None
    dates: JobDates | None = None
    fields: tuple[str, ...] = ()  # those of `dates` that it corrects
    owners: tuple[tuple[str, Owner | None], ...] = ()  # by row


@dataclass(frozen=True, slots=True)
class Award:
    revision: int  # that made it
    budget: Budget
    dates: JobDates
    owners: tuple[tuple[str, Owner], ...] = ()
    joined: tuple[tuple[str, date], ...] = ()  # rows that are not in the budget, and since when
    merged: tuple[tuple[str, str], ...] = ()  # rows that have gone into others, in order


@dataclass(frozen=True, slots=True)
class Completion:
    """One submission that was handed in. It holds what an actual needs, should its row go."""

    row: str
    key: str  # of the due date
    due: date | None
    minutes: float | None  # None if nobody timed it
    author: str
    day: date
    batch: str  # shared by all that one request recorded
    name: str
    type: str
    period: Frequency | None = None
    carrier: str = ""  # the row of whose time it has a share, if it went in with one
    forgotten: bool = False  # its minutes no longer count among the channel's actuals


@dataclass(frozen=True, slots=True)
class Issued:
    """An event that a calendar file has held, and that a later file may have to cancel."""

    uid: str
    title: str
    day: date


@dataclass(frozen=True, slots=True)
class Tracked:
    """What is kept of a job beside its log, since neither changes the bid."""

    done: tuple[Completion, ...] = ()
    issued: tuple[Issued, ...] = ()


@dataclass(frozen=True, slots=True)
class Reminder:
    """When a channel's weekly message is posted, in its own time zone."""

    weekday: int
    at: time
    next: datetime
