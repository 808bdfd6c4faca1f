"""Applying the log of corrections to the rows that the automatic merge gives."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from reqcore.model.bids import Anchor, Correction, Edit, Verb
from reqcore.model.duties import Deliverable, Finding, Period
from reqcore.register.anchors import Locator, anchor_of, wording
from reqcore.register.merge import row_of
from reqcore.register.periods import Calendar, calendar_of
from reqcore.register.rows import DraftRow

_CONFIRMATION = Edit(cleared=("chance",), confirms=True)


class Draft:
    """A register that corrections are applied to, one by one."""

    def __init__(
        self,
        merged: Sequence[Deliverable],
        periods: Sequence[Period],
        locator: Locator,
        arrivals: Mapping[str, int],
    ) -> None:
        """`arrivals` gives the revision at which each document came, by its hash."""
        self._arrivals = arrivals
        self._merged = merged
        self._periods = periods
        self._turns = count()
        self._locator = locator
        self._home: dict[Anchor, DraftRow] = {}
        self._rejected: dict[Anchor, Finding] = {}
        self._rows: dict[DraftRow, None] = {}  # an ordered set
        by_id = {it.id: self._open(it, _anchors(it.findings)) for it in merged}
        for row in by_id.values():
            row.parent = by_id.get(row.base.package or "")
        self._parents = {row.parent for row in self._rows}  # and those that have been one

    @property
    def rows(self) -> list[DraftRow]:
        return list(self._rows)

    def apply(self, correction: Correction) -> bool:
        """False if what it is about is no longer in the register."""
        if correction.verb is Verb.ADD:
            return self._add(correction)
        if correction.verb is Verb.REJECT:
            return self._reject(correction)
        row = self._find(correction.anchors, _outlives_rewording(correction))
        if row is None:
            return False
        if correction.verb is Verb.SPLIT:
            return self._split(row, correction)
        if correction.verb in (Verb.MERGE, Verb.PACKAGE):
            return self._pair(row, correction)
        is_confirmation = correction.verb is Verb.CONFIRM
        row.edits[next(self._turns)] = _CONFIRMATION if is_confirmation else correction.edit
        if correction.edit.frequency:
            row.disputed = self._is_overtaken(correction, row)
        if "package" in correction.edit.cleared:
            row.parent = None
        return True

    def _is_overtaken(self, correction: Correction, row: DraftRow) -> bool:
        """Whether the row's frequency rests on words that came after the correction."""
        cited = row.base.frequency.citation
        seen = {wording(anchor.quote) for anchor in correction.anchors}
        return bool(
            cited
            and self._arrivals.get(cited.hash, 0) > correction.revision
            and wording(cited.quote) not in seen
        )

    def _add(self, correction: Correction) -> bool:
        if correction.row:
            row = self._open(correction.row, correction.anchors)
        else:
            anchor = self._locator.same(correction.anchors[0])
            if anchor in self._rejected:
                self._open(self._row_of([self._rejected.pop(anchor)]), (anchor,))
            if anchor not in self._home:
                return False
            if correction.other:  # the mark of a row of its own
                self._split(self._home[anchor], correction)
            row = self._home[anchor]
            row.edits[next(self._turns)] = _CONFIRMATION
        row.edits[next(self._turns)] = correction.edit
        return True

    def _reject(self, correction: Correction) -> bool:
        hits = defaultdict(set)
        for anchor in self._locate(correction.anchors, self._locator.same):
            hits[self._home[anchor]].add(anchor)
        for row, anchors in hits.items():
            self._shrink(row, _spared(row.base.findings, anchors))
        return bool(hits)

    def _split(self, row: DraftRow, correction: Correction) -> bool:
        moving = set(self._locate(correction.anchors, self._locator.same))
        leaving = [it for it in row.base.findings if anchor_of(it) in moving]
        staying = [it for it in row.base.findings if anchor_of(it) not in moving]
        if leaving and staying:
            whole, rest = row.base, row
            self._shrink(rest, staying)
            row = self._open(self._row_of(leaving), correction.other)
            _keep_work(whole, rest, row)
        else:  # a newer merge has already parted them
            self._home.update(dict.fromkeys(correction.other, row))
            row.core += correction.other
        row.edits[next(self._turns)] = correction.edit
        return True

    def _pair(self, row: DraftRow, correction: Correction) -> bool:
        other = self._find(correction.other, reworded=True)
        if other is None or other is row:
            return other is row
        if correction.verb is Verb.PACKAGE:
            if other.parent is row:
                other.parent = None
            row.parent, row.placed = other.parent or other, True
            self._rehouse(row, row.parent)
        else:
            self._join(row, other)
        return True

    def _join(self, row: DraftRow, other: DraftRow) -> None:
        both = sorted((row, other), key=lambda it: it.opened)
        findings = row.base.findings + other.base.findings
        row.absorb(other, self._row_of(findings) if findings else both[0].base, next(self._turns))
        del self._rows[other]
        self._home.update(dict.fromkeys(other.core + _anchors(findings), row))
        # A part takes less work, so the whole is one only if both were, or a person has said so.
        parts = [it for it in both if it.placed or row.parent is other.parent]
        row.parent = next((it.parent for it in parts if it.parent not in (None, *both)), None)
        row.placed |= other.placed
        for joined in both:
            self._rehouse(joined, row.parent or row)

    def _row_of(self, findings: Iterable[Finding]) -> Deliverable:
        return row_of(sorted(findings, key=lambda it: self._order[anchor_of(it)]), self._calendar)

    @cached_property
    def _calendar(self) -> Calendar:
        return calendar_of([row.findings for row in self._merged], self._periods)

    @cached_property
    def _order(self) -> dict[Anchor, int]:
        """Each duty's place in reading order."""
        documents = {digest: at for at, digest in enumerate(self._arrivals)}
        anchors = [anchor for row in self._merged for anchor in _anchors(row.findings)]
        anchors.sort(key=lambda anchor: (documents[anchor.hash], anchor.index))
        return {anchor: at for at, anchor in enumerate(anchors)}

    def _shrink(self, row: DraftRow, findings: Sequence[Finding]) -> None:
        """Leave a row with only these findings; with none, it goes."""
        staying = set(_anchors(findings))
        for finding in row.base.findings:
            if (anchor := anchor_of(finding)) not in staying:
                self._home.pop(anchor, None)
                self._rejected[anchor] = finding
        if findings:
            row.base = self._row_of(findings)
            core = tuple(anchor for anchor in row.core if anchor in staying or not anchor.hash)
            row.core = core or _anchors(findings)
        else:
            del self._rows[row]
            self._rehouse(row, None)

    def _open(self, base: Deliverable, core: tuple[Anchor, ...]) -> DraftRow:
        row = DraftRow(base, core, next(self._turns))
        self._rows[row] = None
        for anchor in core + _anchors(base.findings):
            self._home[anchor] = row
            self._rejected.pop(anchor, None)
        return row

    def _rehouse(self, old: DraftRow, new: DraftRow | None) -> None:
        self._parents.add(new)
        for row in self._rows if old in self._parents else ():
            if row.parent is old:
                row.parent = new

    def _find(self, anchors: Sequence[Anchor], reworded: bool) -> DraftRow | None:
        """The row that holds most of the anchors."""
        found = self._locate(anchors, self._locator.same)
        if not found and reworded:
            found = self._locate(anchors, self._locator.reworded)
        votes = Counter(self._home[anchor] for anchor in found)
        return votes.most_common(1)[0][0] if votes else None

    def _locate(
        self, anchors: Iterable[Anchor], locate: Callable[[Anchor], Anchor | None]
    ) -> list[Anchor]:
        found = (locate(anchor) if anchor.hash else anchor for anchor in anchors)
        return [it for it in found if it and self._home.get(it) in self._rows]


def _anchors(findings: Iterable[Finding]) -> tuple[Anchor, ...]:
    return tuple(map(anchor_of, findings))


def _keep_work(whole: Deliverable, rest: DraftRow, new: DraftRow) -> None:
    """A split takes nothing from a duty: the part that is most like the whole keeps its work."""

    def resemblance(part: DraftRow) -> tuple[bool, bool]:
        return part.base.type == whole.type, part.base.frequency.value == whole.frequency.value

    heir = max(rest, new, key=resemblance)
    heir.parent = rest.parent
    heir.base = replace(
        heir.base,
        type=whole.type,
        kind=whole.kind,
        confidence=whole.confidence,
        terms=replace(heir.base.terms, contents=whole.terms.contents),
    )


def _spared(findings: Sequence[Finding], rejected: Collection[Anchor]) -> list[Finding]:
    """What a rejection leaves of a row.

    A further restatement that a newer classifier finds goes with the majority. One in another
    document, such as an addendum, is a new demand that nobody has judged.
    """
    others = [it for it in findings if anchor_of(it) not in rejected]
    judged = {anchor.hash for anchor in rejected}
    unseen = [it for it in others if it.citation.hash not in judged]
    restated = len(others) - len(unseen)
    return unseen if len(findings) - len(others) > restated else others


def _outlives_rewording(correction: Correction) -> bool:
    """Names and effort pass to a clause's new text; judgments about the old words do not."""
    edit = correction.edit
    about_words = (edit.frequency, edit.count, edit.condition, edit.applies)
    return (
        correction.verb in (Verb.EDIT, Verb.MERGE, Verb.PACKAGE)
        and all(value is None for value in about_words)
        and "condition" not in edit.cleared
    )
