"""How much work a deliverable is."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Range:
    """A three-point estimate."""

    minimum: float
    likely: float
    maximum: float

    @classmethod
    def exactly(cls, value: float) -> "Range":
        return cls(value, value, value)

    def __iter__(self) -> Iterator[float]:
        return iter((self.minimum, self.likely, self.maximum))

    def scaled(self, factor: float) -> "Range":
        return Range(self.minimum * factor, self.likely * factor, self.maximum * factor)

    @property
    def mean(self) -> float:
        """Of the triangular distribution that the three points make."""
        return sum(self) / 3


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    weight: float = 1.0  # its part of the minutes, relative to the row's other roles


@dataclass(frozen=True, slots=True)
class Effort:
    """A row's figures. Whatever is left empty comes from history, a norm or the catalogue."""

    minutes: Range | None = None  # the whole team's, per submission
    roles: tuple[Role, ...] = ()
    count: Range | None = None  # submissions in the whole job, in place of the frequency's
    share: float | None = None  # of the job's duration for which the duty runs
    chance: float | None = None  # that the duty is enforced, in place of the classifier's
    direct_cost: float | None = None  # of each submission, besides the team's time
