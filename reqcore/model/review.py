"""What people are asked to judge: doubts, statements that a search found, and their own list."""

from dataclasses import dataclass
from enum import IntEnum, auto

from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation
from reqcore.model.duties import Deliverable
from reqcore.model.effort import Range
from reqcore.model.frequency import Frequency


class Concern(IntEnum):
    """Why a doubt stands where it does in review. The least comes first."""

    OUTSIDE = auto()  # it recurs, and is not in the price
    DUPLICATE = auto()
    UNUSUAL = auto()  # it is costly, and the checklist does not ask about it
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Doubt:
    ref: str
    name: str
    citation: Citation | None
    swing: float  # how far settling it may move the price
    cost: float  # what it adds, or would add
    reasons: tuple[str, ...]
    row: Deliverable | None  # None for a possible finding
    concern: Concern
    twin: Deliverable | None = None  # the row that it may duplicate


@dataclass(frozen=True, slots=True)
class Review:
    analysis: Analysis
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True, slots=True)
class Hit:
    """A statement that a search or the classifier puts forward."""

    ref: str
    citation: Citation
    row: str  # the id of the row that cites it, if any
    stem: str = ""  # the list stem or heading above it


@dataclass(frozen=True, slots=True)
class ListEntry:
    """A line of the team's own list."""

    name: str
    type: str
    is_type_given: bool = False  # by a column, and not only by the name
    frequency: Frequency | None = None
    count: Range | None = None
    minutes: Range | None = None  # for one submission
    hours: float | None = None  # in the whole job


@dataclass(frozen=True, slots=True)
class ListComparison:
    """The register beside the team's own list."""

    matched: tuple[tuple[ListEntry, tuple[Deliverable, ...]], ...]
    only_theirs: tuple[ListEntry, ...]
    only_ours: tuple[Deliverable, ...]
