"""Gathers the findings that are about the same deliverable."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from reqcore.extract import trees
from reqcore.extract.catalogue import family
from reqcore.extract.frequency import mentions
from reqcore.extract.terms import is_trade_section
from reqcore.model.duties import Finding
from reqcore.model.frequency import Frequency
from reqcore.register import pairs
from reqcore.register.names import likeness
from reqcore.register.pairs import Pair

_LINK, _AVERAGE = 0.45, 0.35
_NAMESAKES = 0.9
_SAME_NAME = 0.8


@dataclass(slots=True, eq=False)
class _Group:
    members: list[int]
    # Each holds at most one value in a sound group.
    trades: set[str]
    titles: set[Frequency]
    conditions: set[str]
    stated: dict[Frequency, Finding]
    statements: set[tuple[str, int]]
    links: dict[int, list[float]] = field(default_factory=dict)


@cache
def _shipped() -> trees.Trees:
    return trees.load(trees.SHIPPED / "pairs.npz")


def group(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Joins the likeliest pairs first, as long as their groups agree on the whole."""
    groups = [_alone(at, finding) for at, finding in enumerate(findings)]
    chances = _chances(findings) if len(findings) > 1 else {}
    for (a, b), chance in chances.items():
        groups[a].links[b] = [chance]
        groups[b].links[a] = [chance]
    for (a, b), chance in sorted(chances.items(), key=lambda pair: -pair[1]):
        if chance < _LINK:
            break
        small, large = sorted((groups[a], groups[b]), key=lambda each: len(each.members))
        if small is not large and _agree(small, large, groups):
            _absorb(large, small)
            for member in small.members:
                groups[member] = large
    return [[findings[at] for at in sorted(each.members)] for each in dict.fromkeys(groups)]


def _chances(findings: Sequence[Finding]) -> dict[Pair, float]:
    candidates = pairs.candidates(findings)
    learnt = trees.probabilities(_shipped(), pairs.features(findings, candidates)).tolist()
    return {
        (a, b): max(chance, _NAMESAKES * _are_namesakes(findings[a], findings[b]))
        for (a, b), chance in zip(candidates, learnt, strict=True)
    }


def _are_namesakes(a: Finding, b: Finding) -> bool:
    if a.vague or b.vague or not (a.kind is b.kind or family(a.name)):
        return False
    return (family(a.name) or a.name.lower()) == (family(b.name) or b.name.lower())


def _alone(at: int, finding: Finding) -> _Group:
    citation, frequency, condition = finding.citation, finding.frequency, finding.terms.condition
    return _Group(
        members=[at],
        trades={citation.section} if is_trade_section(citation.section) else set(),
        titles={mention.frequency for mention in mentions(finding.name)},
        conditions={condition.value if condition else ""} if frequency.words else set(),
        stated={frequency.value: finding} if frequency.words else {},
        statements={(citation.hash, citation.index)},
    )


def _agree(a: _Group, b: _Group, groups: Sequence[_Group]) -> bool:
    """A "weekly report" is not the "monthly report", nor concrete's test report that of steel."""
    if any(
        len(each) > 1
        for each in (a.trades | b.trades, a.titles | b.titles, a.conditions | b.conditions)
    ):
        return False
    if not a.statements.isdisjoint(b.statements):
        return False
    for ours in a.stated.values():
        for theirs in b.stated.values():
            conflict = ours.frequency.value != theirs.frequency.value
            if conflict and likeness(ours.name, theirs.name) < _SAME_NAME:
                return False
    between = [chance for other, each in a.links.items() if groups[other] is b for chance in each]
    return sum(between) >= _AVERAGE * len(between)


def _absorb(large: _Group, small: _Group) -> None:
    large.members += small.members
    large.trades |= small.trades
    large.titles |= small.titles
    large.conditions |= small.conditions
    large.stated |= small.stated
    large.statements |= small.statements
    for other, chances in small.links.items():
        large.links.setdefault(other, []).extend(chances)
