"""The differences between two registers of one bid."""

from collections import Counter
from collections.abc import Iterator, Sequence

from reqcore.model.bids import Difference, RowChange
from reqcore.model.duties import Deliverable
from reqcore.register.anchors import wording
from reqcore.register.fields import FIELDS, as_typed


def difference(before: Sequence[Deliverable], after: Sequence[Deliverable]) -> Difference:
    old, new = ({row.id: row for row in rows} for rows in (before, after))
    changes = ((row, _changes(old[row.id], row)) for row in after if row.id in old)
    return Difference(
        added=tuple(_whole(row) for row in after if row.id not in old),
        removed=tuple(_whole(row) for row in before if row.id not in new),
        changed=tuple(RowChange(row.id, row.name, lines) for row, lines in changes if lines),
    )


def _whole(row: Deliverable) -> RowChange:
    return RowChange(row.id, row.name, (f"{row.kind}, {row.frequency.value}",))


def _changes(old: Deliverable, new: Deliverable) -> tuple[str, ...]:
    if old == new:
        return ()
    was, now = _fields(old), _fields(new)
    lines = (
        f"{name}: {was[name] or 'none'} → {now[name] or 'none'}"
        for name in was
        if was[name] != now[name]
    )
    return (*lines, *_citation_changes(old, new))


def _fields(row: Deliverable) -> dict[str, str]:
    return as_typed(row) | {
        "applies": FIELDS["applies"].text(row) or "as the contract says",
        "frequency in other clauses": ", ".join(str(it.value) for it in row.conflicts),
        "required contents": str(len(row.terms.contents)),
        "confirmed": "yes" if row.confirmed else "no",
    }


def _citation_changes(old: Deliverable, new: Deliverable) -> Iterator[str]:
    """By their words, since a revised copy moves every citation and changes few."""
    was, now = (Counter(wording(it.citation.quote) for it in row.findings) for row in (old, new))
    gained, lost = (now - was).total(), (was - now).total()
    counts = {"reworded": min(gained, lost), "added": gained - lost, "removed": lost - gained}
    for what, number in counts.items():
        if number > 0:
            yield f"{number} citation{'s' * (number > 1)} {what}"
