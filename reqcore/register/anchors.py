"""Finding a duty again after the register has been rebuilt."""

import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from reqcore.model.bids import Anchor, Correction, Verb
from reqcore.model.documents import Citation
from reqcore.model.duties import Deliverable, Finding
from reqcore.model.log import Ledger, Span
from reqcore.register.lookup import label
from reqcore.register.names import likeness

SAME_NAME = 0.85
SIMILAR_NAME = 0.5


def anchor_at(citation: Citation, name: str = "") -> Anchor:
    at = citation
    return Anchor(at.hash, at.index, at.quote, name, at.section, at.clause)


def anchor_of(finding: Finding) -> Anchor:
    return anchor_at(finding.citation, finding.name)


def rejection(row: Deliverable, ledger: Ledger) -> Correction:
    return Correction(Verb.REJECT, f"Rejected {label(row)}", seen_anchors(row, ledger))


def seen_anchors(row: Deliverable, ledger: Ledger) -> tuple[Anchor, ...]:
    """What a person has seen of the row: each citation, and its mark if it has one."""
    marks = (anchor for anchor in ledger[row.id] if not anchor.hash)
    return (*map(anchor_of, row.findings), *marks)


def new_mark() -> Anchor:
    """The anchor of a row that a person makes."""
    return Anchor("", 0, secrets.token_hex(8))


def wording(quote: str) -> str:
    """A quote without what typesetting it again would change."""
    return re.sub(r"\W+", "", quote.casefold())


class Locator:
    """Tells which of today's duties an anchor from any earlier day means."""

    def __init__(
        self,
        present: Iterable[Anchor],
        live: Collection[str],
        heirs: Sequence[tuple[Span, Span]] = (),
    ) -> None:
        """`live` holds the hashes in force; `heirs` pairs old text with what replaces it."""
        self._present = dict.fromkeys(present)
        self._live = live
        self._heirs = heirs
        self._by_statement = defaultdict(list)
        self._by_document = defaultdict(list)
        self._by_wording: dict[str, list[Anchor]] = {}
        for anchor in self._present:
            self._by_statement[anchor.hash, anchor.index].append(anchor)
            self._by_document[anchor.hash].append(anchor)

    def same(self, anchor: Anchor) -> Anchor | None:
        """The duty with this quote, in its own document or else in a revised copy."""
        if anchor in self._present:
            return anchor
        if not anchor.hash:
            return None
        if anchor.hash in self._live:
            return _nearest(anchor, self._by_statement.get((anchor.hash, anchor.index), []))
        quoting = self._quoting(anchor.quote)
        in_section = [other for other in quoting if other.section == anchor.section]
        only_place = len({(other.hash, other.index) for other in quoting}) == 1
        return _nearest(anchor, quoting if only_place else in_section)

    def reworded(self, anchor: Anchor) -> Anchor | None:
        """The duty that an addendum or a revised copy has put in this one's place."""
        candidates = [
            other
            for old, new in self._heirs
            if old.holds(anchor)
            for other in self._by_document.get(new.hash, [])
            if new.holds(other) and _succeeds(other, anchor, anchor.hash in self._live)
        ]
        return _nearest(anchor, candidates)

    def _quoting(self, quote: str) -> list[Anchor]:
        if not self._by_wording:
            for anchor in self._present:
                self._by_wording.setdefault(wording(anchor.quote), []).append(anchor)
        return self._by_wording.get(wording(quote), [])


def _succeeds(new: Anchor, old: Anchor, by_addendum: bool) -> bool:
    if not by_addendum and new.section != old.section:
        return False
    in_its_place = by_addendum or (bool(old.clause) and new.clause == old.clause)
    return likeness(new.name, old.name) >= (SIMILAR_NAME if in_its_place else SAME_NAME)


def _nearest(anchor: Anchor, candidates: Sequence[Anchor]) -> Anchor | None:
    if len(candidates) < 2:
        return next(iter(candidates), None)
    return max(
        candidates,
        key=lambda other: (
            likeness(other.name, anchor.name),
            other.clause == anchor.clause,
            -abs(other.index - anchor.index),
        ),
    )
