"""Row ids: issued once for a bid, never reused, and passed to the row with most citations."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from reqcore.model.bids import Anchor
from reqcore.model.duties import Kind
from reqcore.model.log import Ledger
from reqcore.register.anchors import Locator
from reqcore.register.rows import DraftRow


def issue_ids(
    rows: Sequence[DraftRow], ledger: Ledger, locator: Locator
) -> tuple[dict[DraftRow, str], Ledger]:
    """Each row's id, and the ledger for the next rebuild."""
    home = {anchor: row for row in rows for anchor in row.core}
    ids: dict[DraftRow, str] = {}
    issued = dict(ledger)
    taken = set()
    for row_id, row in _claims(ledger, home, locator):
        if row not in ids and row_id not in taken:
            taken.add(row_id)
            ids[row] = row_id
            # Duties that are away for now are remembered, so that an undo restores the id.
            away = [it for it in ledger[row_id] if it.hash and locator.same(it) is None]
            issued[row_id] = (*row.core, *away)
    for row in rows:  # a typed row keeps the id that its sheet gave it, if that is free
        if row not in ids and not row.base.findings and row.base.id not in ("", *issued):
            ids[row] = row.base.id
            issued[row.base.id] = row.core
    fresh = {kind: _unused(kind, issued) for kind in Kind}
    for row in rows:
        if row not in ids:
            ids[row] = next(fresh[row.edited().kind])
            issued[ids[row]] = row.core
    return ids, issued


def _claims(
    ledger: Ledger, home: Mapping[Anchor, DraftRow], locator: Locator
) -> list[tuple[str, DraftRow]]:
    """Old ids with the rows that could inherit them, the strongest claim first."""
    claims = []
    for age, (row_id, anchors) in enumerate(ledger.items()):
        same = [locator.same(anchor) if anchor.hash else anchor for anchor in anchors]
        word_for_word = any(same)
        found = same if word_for_word else [locator.reworded(anchor) for anchor in anchors]
        for row, shared in Counter(home[it] for it in found if it and it in home).items():
            claims.append(((not word_for_word, -shared, age), row_id, row))
    return [(row_id, row) for _, row_id, row in sorted(claims, key=lambda claim: claim[0])]


def _unused(kind: Kind, ledger: Ledger) -> Iterator[str]:
    numbers = (int(it[1:]) for it in ledger if re.fullmatch(rf"{kind.letter}\d+", it))
    return (f"{kind.letter}{number}" for number in count(max(numbers, default=0) + 1))
