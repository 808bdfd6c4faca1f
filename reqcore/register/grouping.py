"""Gathers the findings that are about the same deliverable."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from reqcore.catalogue.types import TYPES, type_for
from reqcore.extract.terms import is_trade_section
from reqcore.language.frequency import mentions
from reqcore.model.duties import DETAIL, Finding
from reqcore.model.frequency import Frequency
from reqcore.register import pairs
from reqcore.register.names import shared_words
from reqcore.register.pairs import Pair
from reqcore.register.restatements import restated
from reqcore.register.testimony import Testimony, belief_of, weight

_LINK, _AVERAGE = 0.35, 0.28
_NAMESAKES = 0.9
_SAME_NAME, _ALIKE = 0.8, 0.4
_PLAINLY = 0.55
_FAINT_LINK = 0.05
_CLAUSE_REACH = 15  # statements


@dataclass(slots=True, eq=False)
class _Group:
    members: list[int]
    trades: set[str]
    titles: set[Frequency]  # the periods in its names
    stated: dict[Frequency, Finding]
    statements: set[tuple[str, int]]
    usual: set[str]  # the usual reports that it plainly names
    votes: Counter[str]  # for its type
    items: int  # entries in lists of submittals
    links: dict[int, list[float]] = field(default_factory=dict)  # chances, by the other finding


def group(findings: Sequence[Finding], model: Path) -> list[list[Finding]]:
    """Joins the likeliest pairs first, as long as their groups agree on the whole."""
    groups = [_alone(at, finding) for at, finding in enumerate(findings)]
    for at in _mere_contents(findings):
        groups[at].usual.clear()
    chances = _chances(findings, model) if len(findings) > 1 else {}
    for (a, b), chance in chances.items():
        groups[a].links[b] = [chance]
        groups[b].links[a] = [chance]
    for (a, b), chance in sorted(chances.items(), key=lambda pair: -pair[1]):
        ours, theirs = groups[a], groups[b]
        is_likely = chance >= _LINK and _can_join(ours, theirs)
        if is_likely and _average(ours, theirs, groups) >= _AVERAGE:
            _join(ours, theirs, groups)
    _join_restatements(findings, groups)
    for at in range(len(findings)):
        if all(_leans(findings[member]) for member in groups[at].members):
            _attach(groups[at], findings, groups)
    _one_of_each(findings, groups)
    return [[findings[at] for at in sorted(each.members)] for each in dict.fromkeys(groups)]


def _mere_contents(findings: Sequence[Finding]) -> list[int]:
    """Under "the report shall include:", "safety statistics" names no safety report."""
    cited = (it.citation for each in findings for it in each.terms.contents)
    contents = {it.statement for it in cited if it}
    return [
        at for at, it in enumerate(findings) if it.citation.statement in contents and _leans(it)
    ]


def _chances(findings: Sequence[Finding], model: Path) -> dict[Pair, float]:
    candidates = pairs.candidates(findings)
    learnt = pairs.PAIRS.chances(pairs.couples(findings, candidates), model)
    return {
        (a, b): max(chance, _NAMESAKES * _are_namesakes(findings[a], findings[b]))
        for (a, b), chance in zip(candidates, learnt, strict=True)
    }


def _are_namesakes(a: Finding, b: Finding) -> bool:
    return not (a.vague or b.vague) and a.kind is b.kind and a.name.lower() == b.name.lower()


def _join_restatements(findings: Sequence[Finding], groups: list[_Group]) -> None:
    """A section lists its submittals, and then asks for each again where it describes the work."""
    lists: dict[tuple[str, str], dict[int, Finding]] = {}
    for at, finding in enumerate(findings):
        if finding.listed:
            lists.setdefault(_section(finding), {})[at] = finding
    for each in [it for it in dict.fromkeys(groups) if not it.items]:
        clauses = [findings[at] for at in each.members]
        section, *others = set(map(_section, clauses))
        items = {} if others else lists.get(section, {})
        hosts = {at: item for at, item in items.items() if _can_join(each, groups[at])}
        if (host := restated(clauses, hosts)) is not None:
            _join(each, groups[host], groups)


def _section(finding: Finding) -> tuple[str, str]:
    return finding.citation.hash, finding.citation.section


def _one_of_each(findings: Sequence[Finding], groups: list[_Group]) -> None:
    """A job has one row of some types, or one a period. The best attested takes in the rest."""
    said = {it: Testimony([findings[at] for at in it.members]) for it in dict.fromkeys(groups)}
    hosts: dict[tuple[str, bool, frozenset[str]], list[tuple[int, Testimony]]] = {}
    for each, row in sorted(said.items(), key=lambda it: -sum(it[1].weights)):
        if row.type.rows == "many":
            continue
        is_conditional = row.conditional >= 0.5
        kin = hosts.setdefault((row.type.id, is_conditional, frozenset(each.trades)), [])
        fitting = (groups[at] for at, host in kin if not _are_two(groups[at], host, each, row))
        if host := next(fitting, None):
            _join(host, each, groups)
        else:
            kin.append((each.members[0], row))


def _are_two(a: _Group, ours: Testimony, b: _Group, theirs: Testimony) -> bool:
    """Whether the contract plainly has two of a type, by their periods or their titles."""
    is_stated = min(max(ours.weights), max(theirs.weights)) >= _PLAINLY
    if is_stated and a.usual & b.usual and not a.statements.isdisjoint(b.statements):
        return True  # one sentence requires both
    if a.items * b.items or (ours.type.rows != "one" and len(a.titles | b.titles) > 1):
        return True
    titles = [[it.name for it in row.telling if not it.vague] for row in (ours, theirs)]
    in_step = not (a.stated and b.stated) or not a.stated.keys().isdisjoint(b.stated)
    most = _SAME_NAME if is_stated and not in_step else _ALIKE
    are_unlike = all(titles) and all(shared_words(*it) < most for it in product(*titles))
    # The costliest reports go by many names, and doubling one is the dearest error.
    return are_unlike and not (in_step and ours.type.whole)


def _alone(at: int, finding: Finding) -> _Group:
    citation, frequency, types = finding.citation, finding.frequency, belief_of(finding).types
    titles = {mention.frequency for mention in mentions(finding.name)[:1]}
    if frequency.words and type_for(finding).rows == "per period":
        titles = titles or {frequency.value}  # a job has several, told apart by their periods
    return _Group(
        members=[at],
        trades={citation.section} if is_trade_section(citation.section) else set(),
        titles=titles,
        stated={frequency.value: finding} if frequency.words else {},
        statements={citation.statement},
        usual={it for it, chance in types if TYPES[it].checked and chance >= _PLAINLY},
        votes=Counter({it: chance * weight(finding) for it, chance in types}),
        items=bool(finding.listed),
    )


def _can_join(a: _Group, b: _Group) -> bool:
    """A "weekly report" is not the "monthly report", nor concrete's test report that of steel."""
    if a is b or len(a.trades | b.trades) > 1 or len(a.titles | b.titles) > 1 or a.items * b.items:
        return False
    if _loses_a_report(a, b):
        return False
    return a.statements.isdisjoint(b.statements) and all(
        period == other or shared_words(ours.name, theirs.name) >= _SAME_NAME
        for period, ours in a.stated.items()
        for other, theirs in b.stated.items()
    )


def _loses_a_report(a: _Group, b: _Group) -> bool:
    """Whether a usual report would vanish into a row of another type, and out of the price."""
    usual = a.usual | b.usual
    return bool(usual) and usual != {type for type, _ in (a.votes + b.votes).most_common(1)}


def _average(a: _Group, b: _Group, groups: Sequence[_Group]) -> float:
    small, large = sorted((a, b), key=lambda each: len(each.members))
    between = [
        it for other, chances in small.links.items() if groups[other] is large for it in chances
    ]
    return sum(between) / len(between)


def _leans(finding: Finding) -> bool:
    """Whether it needs another finding to say what it is about."""
    return finding.detail >= DETAIL and not (type_for(finding).checked and finding.frequency.words)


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
    large.usual |= small.usual
    large.votes += small.votes
    large.items += small.items
    large.trades |= small.trades
    large.titles |= small.titles
    large.stated |= small.stated
    large.statements |= small.statements
    for other, chances in small.links.items():
        large.links.setdefault(other, []).extend(chances)
    for member in small.members:
        groups[member] = large
