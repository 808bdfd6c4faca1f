"""The costly rows on which the local reading and the second reader differ."""

from collections.abc import Iterator, Sequence

from reqcore.model.documents import Place
from reqcore.model.duties import Deliverable
from reqcore.model.opinions import Dissent
from reqcore.model.pricing import Assumptions
from reqcore.price.work import Workload

COSTLY = 0.02  # of the mean price, between one reader's row and the other's


def dissents(
    local: Sequence[Deliverable], rows: Sequence[Deliverable], assumptions: Assumptions
) -> tuple[Dissent, ...]:
    """The widest first. A row that a person has confirmed is in dispute no longer."""
    ours, theirs = _costs(local, assumptions), _costs(rows, assumptions)
    least = COSTLY * max(sum(ours.values()), sum(theirs.values()))
    found = []
    for own, row in _pairs(local, rows, ours, theirs):
        cost = ours.get(own.id, 0) if own else 0
        gap = abs(cost - (theirs.get(row.id, 0) if row else 0))
        if gap <= least or (row and row.confirmed):
            continue
        if not (own and row and _terms(own, local) == _terms(row, rows)):
            package = next((it.name for it in local if own and it.id == own.package), "")
            found.append((gap, Dissent(row.id if row else None, own, cost, package)))
    return tuple(it for _, it in sorted(found, key=lambda it: -it[0]))


def _costs(rows: Sequence[Deliverable], assumptions: Assumptions) -> dict[str, float]:
    return {work.row.id: work.cost for work in Workload(rows, assumptions).headline}


def _pairs(
    local: Sequence[Deliverable],
    rows: Sequence[Deliverable],
    ours: dict[str, float],
    theirs: dict[str, float],
) -> Iterator[tuple[Deliverable | None, Deliverable | None]]:
    """One to one, by a shared statement: rows of one type first, and the costliest of those."""
    citing: dict[Place, list[Deliverable]] = {}
    for row in rows:
        for finding in row.findings:
            citing.setdefault(finding.citation.statement, []).append(row)
    options = [
        (own, row)
        for own in local
        for finding in own.findings
        for row in citing.get(finding.citation.statement, ())
    ]
    options.sort(
        key=lambda it: (
            it[0].type != it[1].type,
            -min(ours.get(it[0].id, 0), theirs.get(it[1].id, 0)),
        )
    )
    unpaired_local, unpaired = {it.id: it for it in local}, {it.id: it for it in rows}
    for own, row in options:
        if own.id in unpaired_local and row.id in unpaired:
            yield unpaired_local.pop(own.id), unpaired.pop(row.id)
    yield from ((own, None) for own in unpaired_local.values() if not own.confirmed)
    yield from ((None, row) for row in unpaired.values())


def _terms(row: Deliverable, among: Sequence[Deliverable]) -> tuple[object, ...]:
    """What a reader decides. How sure each is of the same row is no disagreement."""
    phase = row.terms.phase and row.terms.phase.value
    package = next((it.type for it in among if it.id == row.package), None)
    return row.type, row.frequency.value, bool(row.terms.condition), phase, package
