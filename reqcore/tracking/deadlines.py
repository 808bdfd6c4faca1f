"""Which of all the times in a row's clauses is its deadline."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from reqcore.language.due_dates import Rule, Timing, plain_dates, timings
from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation
from reqcore.model.duties import Deliverable

_FROM = re.compile(r"\b(?:from|starting|beginning)(?: on)? $", re.I)
_UNTIL = re.compile(r"\b(?:to|until|till|through) $", re.I)


@dataclass(frozen=True, slots=True)
class Deadline:
    timing: Timing
    citation: Citation | None  # None where a person gave it


def typed_deadline(row: Deliverable) -> str:
    deadline = row.terms.deadline
    return deadline.value if deadline and not deadline.citation else ""


def deadlines_of(
    analysis: Analysis, row: Deliverable, fits: Callable[[Rule], bool]
) -> list[Deadline]:
    """Those that fit, the one that counts first: a person's, an addendum's, then the row's own.

    A row's deadline is a few words of one clause, so its clauses are read whole.
    """
    if typed := typed_deadline(row):
        return [Deadline(it, None) for it in timings(typed) if fits(it.rule)]
    if not row.terms.deadline and any(it.terms.deadline for it in row.findings):
        return []  # a person has emptied it
    addenda = {it.hash: it.number + 1 for it in analysis.documents if it.addendum}
    own = [it.citation for it in (row.terms.deadline, row.frequency) if it and it.citation]
    citations = dict.fromkeys((*own, *(it.citation for it in row.findings)))
    ordered = sorted(citations, key=lambda it: -addenda.get(it.hash, 0))
    return [
        Deadline(timing, citation)
        for citation in ordered
        for timing in _in_clause(row, citation)
        if fits(timing.rule)
    ]


def _in_clause(row: Deliverable, citation: Citation) -> Iterator[Timing]:
    yield from timings(citation.quote)
    for finding in row.findings:
        deadline = finding.terms.deadline
        # It may stand in the stem of the clause's list.
        if finding.citation == citation and deadline and deadline.words not in citation.quote:
            yield from timings(deadline.value)


def typed_span(row: Deliverable) -> tuple[date | None, date | None]:
    """As in "every Friday from 3 May 2027 to 30 June 2027"."""
    typed = typed_deadline(row)
    days = [(typed[:start], day) for start, _, day in plain_dates(typed)]
    first, last = (
        next((day for lead, day in days if it.search(lead)), None) for it in (_FROM, _UNTIL)
    )
    return first, last
