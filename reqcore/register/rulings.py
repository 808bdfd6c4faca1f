"""Applying a second reader's rulings to the rows that the automatic merge gives."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from reqcore.catalogue.types import TYPES
from reqcore.extract.classifier import SHIPPED
from reqcore.language.frequency import is_ambiguous
from reqcore.model.bids import Anchor
from reqcore.model.documents import Citation, Place
from reqcore.model.duties import Cited, Deliverable, Finding, Kind, Period
from reqcore.model.frequency import Frequency
from reqcore.model.log import Entry, corrections_of, in_force
from reqcore.model.opinions import Opinion, Ruling
from reqcore.register.addenda.apply import Applied
from reqcore.register.anchors import anchor_of
from reqcore.register.merge import numbered, row_of, rows_of
from reqcore.register.periods import calendar_of
from reqcore.register.testimony import distance, weight


def is_in_remit(row: Deliverable) -> bool:
    """The second reader settles the reports and whatever recurs. The rest stays as it is."""
    return row.kind is Kind.REPORT or bool(row.frequency.value.per_year)


def standing_opinion(log: Sequence[Entry], held: Collection[str]) -> tuple[int, Opinion | None]:
    """The latest opinion that counts, and its revision.

    `held` has the hashes of the documents that count or have a revised copy. An opinion falls
    with the documents that it was about, and with the opinion that it builds on.
    """
    revision, opinion = 0, None
    for number, entry in in_force(log).items():
        new = entry.opinion
        if new and new.after in (0, revision) and any(it in held for it in new.documents):
            revision, opinion = number, new
        elif opinion and entry.recited:
            opinion = _in_copies(opinion, dict(entry.recited))
    return revision, opinion


def _in_copies(opinion: Opinion, copies: Mapping[Place, Citation]) -> Opinion:
    """With each statement cited in the revised copy too, for whichever of the two counts."""

    def recited(ruling: Ruling) -> Ruling:
        findings = (
            replace(it, citation=copy)
            for it in ruling.findings
            if (copy := copies.get(it.citation.statement))
        )
        frequency = ruling.frequency
        if frequency.citation and (copy := copies.get(frequency.citation.statement)):
            frequency = replace(frequency, citation=copy)
        return replace(ruling, findings=(*ruling.findings, *findings), frequency=frequency)

    judged = (copies[it].statement for it in opinion.judged if it in copies)
    return replace(
        opinion, rulings=tuple(map(recited, opinion.rulings)), judged=(*opinion.judged, *judged)
    )


def with_ruled(opinion: Opinion, local: Sequence[Finding], live: Collection[str]) -> list[Finding]:
    """The findings, with the second reader's among them. Addenda act on these as on any other."""
    found = {anchor_of(it): it for it in local}
    for ruling in opinion.rulings:
        for finding in (it for it in ruling.findings if it.citation.hash in live):
            found[anchor_of(finding)] = replace(
                found.get(anchor_of(finding), finding),
                type=ruling.type,
                kind=TYPES[ruling.type].kind,
                frequency=ruling.frequency,
                belief=None,
            )
    return list(found.values())


class Settlement(NamedTuple):
    rows: tuple[Deliverable, ...]  # in order of first citation, with provisional ids
    dropped: tuple[Finding, ...]  # the best finding of each local row that it leaves out


def settle(
    opinion: Opinion,
    local: Sequence[Deliverable],
    applied: Applied,
    periods: Sequence[Period],
    log: Sequence[Entry],
    live: Sequence[str],
) -> Settlement:
    """`applied` holds the findings of `with_ruled`, as the addenda have left them.

    `live` has the hashes of the documents that count, in order of precedence.
    """
    standing = {anchor_of(it): it for it in applied.findings}
    order = {anchor: at for at, anchor in enumerate(standing)}
    ruled = [
        _Ruled(ruling, members)
        for ruling in opinion.rulings
        if (members := [standing[at] for it in ruling.findings if (at := anchor_of(it)) in order])
    ]
    added = {it.finding.citation.statement for it in corrections_of(log) if it.finding}
    sorter = _Sorter(opinion, ruled, added)
    calendar = calendar_of([row.findings for row in local], periods)

    rows: dict[str, Deliverable] = {}
    successors: dict[str, str] = {}  # of the local rows, by id
    dropped = []
    for row in local:
        heir, staying = sorter.share_out(row)
        if heir:
            successors[row.id] = heir.id
        elif not staying:
            dropped.append(max(row.findings, key=weight))
        if staying:
            whole = len(staying) == len(row.findings)
            rest = row if whole else replace(row_of(staying, calendar), package=row.package)
            rows[row.id], successors[row.id] = rest, row.id
    rows = {at: replace(it, package=successors.get(it.package or "")) for at, it in rows.items()}

    def place(finding: Finding) -> int:
        return order.get(anchor_of(finding), len(order))

    groups = [sorted((*it.members, *it.followers), key=place) for it in ruled]
    for each, base in zip(ruled, rows_of(groups, calendar, SHIPPED), strict=True):
        rows[each.id] = each.row(base, each.frequency(opinion, applied, live))
    for each in ruled:
        rows[each.id] = _packaged(each, rows)
    in_order = dict(sorted(rows.items(), key=lambda it: place(it[1].findings[0])))
    cited = {it.citation.statement for row in rows.values() for it in row.findings}
    return Settlement(
        _renumbered(in_order), tuple(it for it in dropped if it.citation.statement not in cited)
    )


class _Ruled:
    """A ruling, with the local rows and findings that come to it."""

    def __init__(self, ruling: Ruling, members: Sequence[Finding]) -> None:
        self.ruling = ruling
        self.members = members
        self.id = repr(anchor_of(members[0]))
        self.followers: list[Finding] = []  # restatements that the reader did not see
        self.locals: list[Deliverable] = []

    def frequency(
        self, opinion: Opinion, applied: Applied, live: Sequence[str]
    ) -> Cited[Frequency]:
        """The reader's, unless an addendum has since changed it or struck its words."""
        own = self.ruling.frequency
        stated = [it.frequency for it in self.locals if it.frequency.citation]
        if own.citation and not (own.citation.hash in live and applied.stands(own.citation)):
            own = next(iter(stated), Cited(own.value))
        later = live[live.index(own.citation.hash) :] if own.citation else live
        orders = {it.citation for it in applied.retimings if it.citation.hash in later}
        given = (it.frequency for it in (*self.members, *self.followers))
        retimed = [it for it in given if it.citation in orders]
        newer = [it for it in stated if it.citation and _is_news(opinion, it.citation)]
        return (*newer, *retimed, own)[0]

    def row(self, base: Deliverable, frequency: Cited[Frequency]) -> Deliverable:
        ruling, cited = self.ruling, {it.citation for it in self.members}
        rivals = (
            it for row in self.locals if row.conflicts for it in (row.frequency, *row.conflicts)
        )
        conflicts = {it.value: it for it in rivals if it.citation in cited}
        return replace(
            base,
            type=ruling.type,
            kind=TYPES[ruling.type].kind,
            frequency=frequency,
            confidence=ruling.chance,
            conflicts=tuple(it for it in conflicts.values() if it.value != frequency.value),
            ambiguous=is_ambiguous(frequency.words),
            rivals=(),
            terms=replace(base.terms, phase=ruling.phase, condition=ruling.condition),
        )


class _Sorter:
    """Tells what becomes of a local row's findings."""

    def __init__(self, opinion: Opinion, ruled: Sequence[_Ruled], added: Collection[Place]) -> None:
        self._opinion = opinion
        self._added = added  # by people, whose word is above the reader's
        self._judged = set(opinion.judged)
        self._owners: dict[Anchor, _Ruled] = {}
        self._citing: dict[Place, list[_Ruled]] = defaultdict(list)
        for each in ruled:
            for finding in each.members:
                self._owners[anchor_of(finding)] = each
                self._citing[finding.citation.statement].append(each)

    def share_out(self, row: Deliverable) -> tuple[_Ruled | None, list[Finding]]:
        """The ruling that takes the row's place, if any, and the findings that stay in the row."""
        rest = [it for it in row.findings if anchor_of(it) not in self._owners]
        if not is_in_remit(row):
            return None, rest
        unjudged = [it for it in rest if self._is_open(it)]
        for heir, _ in Counter(self._claims(row)).most_common(1):
            heir.locals.append(row)
            heir.followers += unjudged
            return heir, []
        if len(unjudged) == len(rest):
            return None, rest
        # What the shortlist had no room for goes the way of the statements that stood for it.
        return None, [it for it in unjudged if self._is_own_matter(it.citation)]

    def _claims(self, row: Deliverable) -> Iterator[_Ruled]:
        for finding in row.findings:
            if owner := self._owners.get(anchor_of(finding)):
                yield owner
            else:  # a newer classifier may give the duty another name
                citing = self._citing.get(finding.citation.statement, ())
                yield from (it for it in citing if it.ruling.type == row.type)

    def _is_open(self, finding: Finding) -> bool:
        place = finding.citation.statement
        return place not in self._judged or place in self._added

    def _is_own_matter(self, citation: Citation) -> bool:
        return citation.statement in self._added or _is_news(self._opinion, citation)


def _is_news(opinion: Opinion, citation: Citation) -> bool:
    return citation.hash not in opinion.seen and citation.statement not in opinion.judged


def _packaged(ruled: _Ruled, rows: Mapping[str, Deliverable]) -> Deliverable:
    """In the row of the named type that has its period, or else that stands nearest."""
    part = rows[ruled.id]

    def remoteness(host_id: str) -> tuple[bool, bool, bool, float]:
        host = rows[host_id]
        return (
            bool(host.terms.condition),
            bool(host.package),
            host.frequency.value != part.frequency.value,
            distance(part.findings, host.findings),
        )

    hosts = (at for at, it in rows.items() if it.type == ruled.ruling.part_of and it is not part)
    host = min((at for at in hosts if rows[at].package != ruled.id), key=remoteness, default=None)
    if host and not part.frequency.words and rows[host].frequency.value == part.frequency.value:
        part = replace(part, frequency=rows[host].frequency)
    return replace(part, package=host)


def _renumbered(rows: Mapping[str, Deliverable]) -> tuple[Deliverable, ...]:
    """No package is itself a part: a part's parts go to the outermost row."""
    new = dict(zip(rows, numbered(list(rows.values())), strict=True))

    def outermost(row_id: str) -> str | None:
        path = [row_id]
        while package := rows[path[-1]].package:
            if package in path:  # two rows that are each said to go in the other
                return None
            path.append(package)
        return new[path[-1]].id if path[1:] else None

    return tuple(replace(row, package=outermost(at)) for at, row in new.items())
