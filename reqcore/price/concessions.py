"""The changes that are most worth asking the client for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest

from reqcore.model.duties import Deliverable, Occasion
from reqcore.model.frequency import LABELS, Frequency
from reqcore.model.pricing import Action, Assumptions, Change, Concession, Proposal
from reqcore.price.whatif import describe, mean_saving, required_by_law
from reqcore.price.work import Work, Workload

_RARER = [LABELS[label] for label in ("daily", "weekly", "biweekly", "monthly", "quarterly")]
_SUBJECTS = {
    "daily": "the day's work on site",
    "resources": "labour and plant",
    "schedule": "the schedule",
    "environment": "waste and the environment",
}
CANDIDATES_PER_CONCESSION = 5  # only the costliest rows are worth repricing


def propose(job: Workload, limit: int = 10) -> tuple[Concession, ...]:
    """At most one for each row, so that their savings add up. Overlapping reports come first."""
    works = [work for work in job.headline if not work.minutes.is_increment]
    candidates = nlargest(
        limit * CANDIDATES_PER_CONCESSION, _candidates(works), key=lambda c: c[0].cost
    )
    concessions = []
    for _, change, reason in candidates:
        hours, saving = mean_saving(job, [change])
        if hours > 0 and saving > 0:
            proposal = describe([change], job.rows)
            concessions.append(Concession(change, proposal, reason, hours, saving))
    best = nlargest(limit, concessions, key=lambda concession: concession.saving)
    return tuple(sorted(best, key=lambda concession: concession.change.action is not Action.MERGE))


def priced_proposals(
    proposals: Sequence[Proposal], rows: Sequence[Deliverable], assumptions: Assumptions
) -> tuple[Proposal, ...]:
    """With what each would save today. One about a row that has left the register lapses."""
    job = Workload(rows, assumptions)
    priced = []
    for proposal in proposals:
        if all(it in job.rows for change in proposal.changes for it in change.rows):
            hours, saving = mean_saving(job, proposal.changes)
            priced.append(replace(proposal, hours_saved=hours, saving=saving))
    return tuple(priced)


def _candidates(works: Sequence[Work]) -> Iterator[tuple[Work, Change, str]]:
    recurring = [work for work in works if work.row.frequency.value.per_year]
    open_to_change = [work for work in recurring if _is_negotiable(work.row)]
    mains = {work.type.subject: work for work in sorted(recurring, key=_fullness)}
    settled = set()
    for work in open_to_change:
        subject = work.type.subject
        if subject and (main := mains[subject]) is not work:
            # A report that takes in others stays as it is, or the proposals would contradict.
            settled |= {work.row.id, main.row.id}
            reason = f"Both report on {_SUBJECTS.get(subject, subject)}, so one can carry both."
            yield work, Change(Action.MERGE, work.row.id, main.row.id), reason
    for work in open_to_change:
        row = work.row
        if row.id in settled or not work.type.ask:
            continue
        if work.type.ask == "drop" and not row.terms.penalty:
            reason = "The same facts can be kept on site and given on request."
            yield work, Change(Action.DROP, row.id), reason
        elif rarer := _next_rarer(work):
            reason = "The same content at a longer interval, with anything urgent raised at once."
            yield work, Change(Action.FREQUENCY, row.id, frequency=rarer), reason


def _is_negotiable(row: Deliverable) -> bool:
    """Not if the law needs it, nor if a payment or another report waits on it."""
    occasions = (finding.occasion.value for finding in row.findings if finding.occasion)
    return not (row.package or Occasion.PAYMENT in occasions or required_by_law(row))


def _fullness(work: Work) -> tuple[bool, float, float]:
    """Reports on one subject are merged into the fullest type of them, if it is surely due."""
    return work.chance >= 0.5, work.type.minutes.likely, work.minutes.range.likely


def _next_rarer(work: Work) -> Frequency | None:
    per_year = work.row.frequency.value.per_year or 0
    return next((rarer for rarer in _RARER if (rarer.per_year or 0) < per_year), None)
