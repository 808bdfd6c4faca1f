"""The differences between two registers of one bid."""

from collections import Counter
from collections.abc import Iterator, Sequence

from reqcore.model.bids import Difference, RowChange
from reqcore.model.duties import Deliverable
from reqcore.model.effort import Range
from reqcore.register.anchors import wording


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


def _fields(row: Deliverable) -> dict[str, str | None]:
    terms, effort = row.terms, row.effort
    cited = {
        "condition": terms.condition,
        "phase": terms.phase,
        "recipient": terms.recipient,
        "deadline": terms.deadline,
        "penalty": terms.penalty,
    }
    roles = (it.name if it.weight == 1 else f"{it.weight:g} {it.name}" for it in effort.roles)
    return {
        "name": row.name,
        "kind": row.kind,
        "frequency": str(row.frequency.value),
        "frequency in other clauses": ", ".join(str(it.value) for it in row.conflicts),
        **{name: str(term.value) if term else None for name, term in cited.items()},
        "required contents": str(len(terms.contents)),
        "package": row.package,
        "applies": {True: "yes", False: "no", None: "as the contract says"}[row.applies],
        "minutes": _range(effort.minutes),
        "count": _range(effort.count),
        "share": None if effort.share is None else f"{effort.share:.0%}",
        "roles": "; ".join(roles),
        "confirmed": "yes" if row.confirmed else "no",
    }


def _range(figures: Range | None) -> str | None:
    if figures is None:
        return None
    points = dict.fromkeys((figures.minimum, figures.likely, figures.maximum))
    return "/".join(f"{point:g}" for point in points)


def _citation_changes(old: Deliverable, new: Deliverable) -> Iterator[str]:
    """By their words, since a revised copy moves every citation and changes few."""
    was, now = (Counter(wording(it.citation.quote) for it in row.findings) for row in (old, new))
    gained, lost = (now - was).total(), (was - now).total()
    counts = {"reworded": min(gained, lost), "added": gained - lost, "removed": lost - gained}
    for what, number in counts.items():
        if number > 0:
            yield f"{number} citation{'s' * (number > 1)} {what}"
