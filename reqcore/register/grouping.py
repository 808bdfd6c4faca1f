"""Gathers the findings that are about the same deliverable."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from reqcore.extract.catalogue import Family, family
from reqcore.extract.classifier import SHIPPED, trees
from reqcore.extract.terms import is_trade_section
from reqcore.language.frequency import mentions
from reqcore.model.duties import Finding
from reqcore.model.frequency import LABELS, Frequency
from reqcore.register import pairs
from reqcore.register.names import likeness
from reqcore.register.pairs import Pair

DETAIL = 0.4  # from this chance on, a finding is taken to add to a duty stated elsewhere
_LINK, _AVERAGE = 0.35, 0.28
_IF_IN_STEP = 0.3
_NAMESAKES = 0.9
_SAME_NAME = 0.8
_FAINT_LINK = 0.05
_CLAUSE_REACH = 15  # statements


@dataclass(slots=True, eq=False)
class _Group:
    members: list[int]
    trades: set[str]
    titles: set[Frequency]  # the periods in its names
    stated: dict[Frequency, Finding]
    statements: set[tuple[str, int]]
    links: dict[int, list[float]] = field(default_factory=dict)  # chances, by the other finding


@cache
def _shipped() -> trees.Trees:
    return trees.load(SHIPPED / "pairs.npz")


def group(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Joins the likeliest pairs first, as long as their groups agree on the whole."""
    groups = [_alone(at, finding) for at, finding in enumerate(findings)]
    chances = _chances(findings) if len(findings) > 1 else {}
    for (a, b), chance in chances.items():
        groups[a].links[b] = [chance]
        groups[b].links[a] = [chance]
    for (a, b), chance in sorted(chances.items(), key=lambda pair: -pair[1]):
        ours, theirs = groups[a], groups[b]
        bar = _IF_IN_STEP if _are_in_step(findings[a], findings[b]) else 1
        is_likely = chance >= bar * _LINK and _can_join(ours, theirs)
        if is_likely and _average(ours, theirs, groups) >= bar * _AVERAGE:
            _join(ours, theirs, groups)
    for at in range(len(findings)):
        if all(_leans(findings[member]) for member in groups[at].members):
            _attach(groups[at], findings, groups)
    return [[findings[at] for at in sorted(each.members)] for each in dict.fromkeys(groups)]


def _chances(findings: Sequence[Finding]) -> dict[Pair, float]:
    candidates = pairs.candidates(findings)
    learnt = trees.probabilities(_shipped(), pairs.features(findings, candidates)).tolist()
    return {
        (a, b): max(chance, _NAMESAKES * _are_namesakes(findings[a], findings[b]))
        for (a, b), chance in zip(candidates, learnt, strict=True)
    }


def _are_namesakes(a: Finding, b: Finding) -> bool:
    if family(a.name) or family(b.name):
        return family(a.name) is family(b.name)
    is_telling = not (a.vague or b.vague) or bool(mentions(a.name))
    return is_telling and a.kind is b.kind and a.name.lower() == b.name.lower()


def _are_in_step(a: Finding, b: Finding) -> bool:
    """Two daily duties in one section need less proof: a doubled one is the dearest error."""
    is_daily = a.frequency.value == b.frequency.value == LABELS["daily"]
    return is_daily and a.citation.section == b.citation.section


def _alone(at: int, finding: Finding) -> _Group:
    citation, frequency = finding.citation, finding.frequency
    titles = {mention.frequency for mention in mentions(finding.name)[:1]}
    if frequency.words and family(finding.name) is Family.PROGRESS:
        titles = titles or {frequency.value}  # a job has several, told apart by their periods
    return _Group(
        members=[at],
        trades={citation.section} if is_trade_section(citation.section) else set(),
        titles=titles,
        stated={frequency.value: finding} if frequency.words else {},
        statements={citation.statement},
    )


def _can_join(a: _Group, b: _Group) -> bool:
    """A "weekly report" is not the "monthly report", nor concrete's test report that of steel."""
    if a is b or len(a.trades | b.trades) > 1 or len(a.titles | b.titles) > 1:
        return False
    return a.statements.isdisjoint(b.statements) and all(
        period == other or likeness(ours.name, theirs.name) >= _SAME_NAME
        for period, ours in a.stated.items()
        for other, theirs in b.stated.items()
    )


def _average(a: _Group, b: _Group, groups: Sequence[_Group]) -> float:
    small, large = sorted((a, b), key=lambda each: len(each.members))
    between = [
        it for other, chances in small.links.items() if groups[other] is large for it in chances
    ]
    return sum(between) / len(between)


def _leans(finding: Finding) -> bool:
    """Whether it needs another finding to say what it is about."""
    return finding.detail >= DETAIL and not (family(finding.name) and finding.frequency.words)


def _attach(details: _Group, findings: Sequence[Finding], groups: list[_Group]) -> None:
    """A report's contents and format are not further reports: they go to the likeliest duty."""
    first = min(details.members)
    here = findings[first].citation

    def pull(other: int) -> float:
        there = findings[other].citation
        is_just_before = there.hash == here.hash and 0 < here.index - there.index <= _CLAUSE_REACH
        is_same_clause = is_just_before and findings[other].topic == findings[first].topic
        return max(details.links[other]) + _FAINT_LINK * is_same_clause

    hosts = [other for other in details.links if _can_join(details, groups[other])]
    if hosts and pull(host := max(hosts, key=pull)) >= _FAINT_LINK:
        _join(details, groups[host], groups)


def _join(a: _Group, b: _Group, groups: list[_Group]) -> None:
    small, large = sorted((a, b), key=lambda each: len(each.members))
    large.members += small.members
    large.trades |= small.trades
    large.titles |= small.titles
    large.stated |= small.stated
    large.statements |= small.statements
    for other, chances in small.links.items():
        large.links.setdefault(other, []).extend(chances)
    for member in small.members:
        groups[member] = large
