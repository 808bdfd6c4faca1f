"""The register beside the team's own list of deliverables."""

from collections.abc import Sequence

from reqcore.model.duties import Deliverable
from reqcore.model.review import ListComparison
from reqcore.register.names import likeness

SAME_DELIVERABLE = 0.6


def compare(names: Sequence[str], register: Sequence[Deliverable]) -> ListComparison:
    """Pair each name with one row at most, the likest pairs first."""
    theirs = list(dict.fromkeys(names))
    wordings = [{row.name, *(finding.name for finding in row.findings)} for row in register]
    pairs = [
        (-score, -likeness(name, register[position].name), position, name)
        for name in theirs
        for position, ours in enumerate(wordings)
        if (score := max(likeness(name, it) for it in ours)) >= SAME_DELIVERABLE
    ]
    matched: dict[str, int] = {}
    taken = set()
    for *_, position, name in sorted(pairs):
        if name not in matched and position not in taken:
            matched[name] = position
            taken.add(position)
    return ListComparison(
        tuple((name, register[matched[name]]) for name in theirs if name in matched),
        tuple(name for name in theirs if name not in matched),
        tuple(row for position, row in enumerate(register) if position not in taken),
    )
