"""The checklist: for each usual report, its rows and the best evidence for it in the whole bid."""

from collections.abc import Collection, Iterable, Sequence

from reqcore.catalogue.types import TYPES
from reqcore.model.documents import Place
from reqcore.model.duties import MAX_QUOTES, Check, Deliverable, Finding
from reqcore.register.testimony import best_first, weight


def checklist(
    rows: Sequence[Deliverable], evidence: Sequence[Finding], answered: Collection[str] = ()
) -> tuple[Check, ...]:
    """`evidence` holds findings whether or not they made a row, and `answered` the types that a
    person has signed off. A row that comes after the answer opens its type again."""
    checks = []
    for type_id in (it.id for it in TYPES.values() if it.checked):
        own = sorted((row for row in rows if row.type == type_id), key=lambda it: -it.confidence)
        quotes = _quotes(own, (it for it in evidence if it.type == type_id))
        done = all(row.confirmed for row in own) if own else type_id in answered
        checks.append(Check(type_id, tuple(row.id for row in own), quotes, done))
    return tuple(checks)


def _quotes(rows: Sequence[Deliverable], evidence: Iterable[Finding]) -> tuple[Finding, ...]:
    """Each row's best and the clause that states it most surely, then rivals to them."""
    cited = [finding for row in rows for finding in row.findings]
    taken = {finding.citation.statement for finding in cited}
    ranked = [
        *(best_first(row)[0] for row in rows if row.findings),
        *sorted(cited, key=weight, reverse=True)[:2],
        *sorted(
            (*evidence, *cited), key=lambda it: (it.citation.statement in taken, -it.confidence)
        ),
    ]
    distinct: dict[Place, Finding] = {}
    for finding in ranked:
        distinct.setdefault(finding.citation.statement, finding)
    return tuple(distinct.values())[:MAX_QUOTES]
