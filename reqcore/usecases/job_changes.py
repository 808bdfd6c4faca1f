"""What a revision does to the rows of an awarded job, noted in its entry for the calendar."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from reqcore.model.bids import Analysis, Anchor, Verb
from reqcore.register.anchors import anchor_of
from reqcore.store.bids import Record
from reqcore.usecases.evaluate import with_award


def with_job_changes(before: Record, after: Record, today: date) -> Record:
    entry = replace(
        after.log[-1],
        joined=tuple((row, today) for row in _newly_due(after.analysis)),
        merged=tuple(_merged(before, after)),
    )
    log = (*after.log[:-1], entry)
    return replace(after, log=log, analysis=with_award(after.analysis, log))


def _newly_due(analysis: Analysis) -> list[str]:
    """The rows that apply, and did not when the job was won or at any time since."""
    award = analysis.award
    assert award
    known = {it.row for it in award.budget.lines} | {row for row, _ in award.joined}
    return [it.id for it in analysis.estimate.rows if it.applies and it.id not in known]


def _merged(before: Record, after: Record) -> Iterator[tuple[str, str]]:
    """Each row that has gone, with the one that now holds its duty."""
    rows = {it.id: it for it in after.analysis.deliverables}
    holders = {
        anchor: row.id
        for row in rows.values()
        for anchor in (*after.ledger[row.id], *map(anchor_of, row.findings))
    }

    def holder(anchors: Iterable[Anchor]) -> str | None:
        return next((holders[it] for it in anchors if it in holders), None)

    for merge in after.log[-1].corrections:  # a typed row leaves no finding to be traced by
        if merge.verb is Verb.MERGE and (heir := holder(merge.anchors)):
            holders |= dict.fromkeys(merge.other, heir)
    for row in (it.id for it in before.analysis.deliverables if it.id not in rows):
        if heir := holder(before.ledger[row]):
            yield row, heir
