"""What the findings of one row say together."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import TypeVar

from reqcore.catalogue.types import Type, type_for
from reqcore.extract.terms import is_trade_section
from reqcore.model.duties import DETAIL, Belief, Chances, Deliverable, Finding, Phase

T = TypeVar("T")

_SURE = 0.9


def belief_of(finding: Finding) -> Belief:
    """A finding that has no belief of its own is taken as it stands."""
    terms = finding.terms
    return finding.belief or Belief(
        types=((type_for(finding).id, _SURE),),
        frequencies=((finding.frequency.value.label, _SURE),),
        phases=((str(terms.phase.value if terms.phase else Phase.JOB), _SURE),),
        conditional=_SURE * bool(terms.condition),
        stated=_SURE * bool(finding.frequency.words),
    )


def weight(finding: Finding) -> float:
    """The chance that it states a duty in its own right. None has no say at all."""
    return max(0.01, finding.confidence * (1 - finding.detail) * belief_of(finding).required)


def best_first(row: Deliverable) -> list[Finding]:
    """The price turns on the frequency, so the clause that gives it leads."""
    return sorted(row.findings, key=lambda it: (it.citation != row.frequency.citation, -weight(it)))


def distance(ours: Iterable[Finding], theirs: Sequence[Finding]) -> float:
    """In statements, between the nearest two that share a document."""
    pairs = ((a.citation, b.citation) for a in ours for b in theirs)
    return min((abs(a.index - b.index) for a, b in pairs if a.hash == b.hash), default=inf)


@dataclass(frozen=True)
class Testimony:
    members: Sequence[Finding]

    @cached_property
    def beliefs(self) -> list[Belief]:
        return [belief_of(each) for each in self.members]

    @cached_property
    def weights(self) -> list[float]:
        return [weight(each) for each in self.members]

    @cached_property
    def types(self) -> dict[str, float]:
        return self._pooled(belief.types for belief in self.beliefs)

    @cached_property
    def frequencies(self) -> dict[str, float]:
        return self._pooled(belief.frequencies for belief in self.beliefs)

    @cached_property
    def phases(self) -> dict[str, float]:
        return self._pooled(belief.phases for belief in self.beliefs)

    @cached_property
    def type(self) -> Type:
        own = map(type_for, self.members)
        return max(own, key=lambda each: self.types.get(each.id, 0))

    @cached_property
    def telling(self) -> Sequence[Finding]:
        """Those that state the duty and name it, if any do."""
        duties = [each for each in self.members if each.detail < DETAIL] or self.members
        return [each for each in duties if not each.vague] or duties

    @cached_property
    def conditional(self) -> float:
        return self.share(lambda each: belief_of(each).conditional)

    @cached_property
    def in_trade(self) -> float:
        return self.share(lambda each: is_trade_section(each.citation.section))

    def share(self, measure: Callable[[Finding], float]) -> float:
        """The mean over the findings, each counting as much as it is believed."""
        pairs = zip(self.members, self.weights, strict=True)
        return sum(measure(each) * say for each, say in pairs) / sum(self.weights)

    def vote(self, key: Callable[[Finding], T]) -> T:
        votes: dict[T, float] = defaultdict(float)
        for each, say in zip(self.members, self.weights, strict=True):
            votes[key(each)] += say
        return max(votes, key=votes.__getitem__)

    def _pooled(self, opinions: Iterable[Chances]) -> dict[str, float]:
        pooled: dict[str, float] = defaultdict(float)
        total = sum(self.weights)
        for chances, say in zip(opinions, self.weights, strict=True):
            for choice, chance in chances:
                pooled[choice] += chance * say / total
        return dict(pooled)
