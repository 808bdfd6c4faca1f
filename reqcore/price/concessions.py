"""The changes that are most worth asking the client for."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from reqcore.model.duties import Deliverable
from reqcore.model.frequency import LABELS, Frequency
from reqcore.model.pricing import Action, Change, Concession
from reqcore.price.whatif import changed, describe, required_by_law
from reqcore.price.work import Job, Work

_RARER = [LABELS[label] for label in ("daily", "weekly", "biweekly", "monthly", "quarterly")]
_SUBJECTS = {
    "daily": "the day's work on site",
    "resources": "labour and plant",
    "schedule": "the schedule",
    "environment": "waste and the environment",
}
CANDIDATES_PER_CONCESSION = 5  # only the costliest rows are worth repricing


def propose(job: Job, limit: int = 10) -> tuple[Concession, ...]:
    """At most one for each row, so that their savings add up. Overlapping reports come first."""
    rows = {work.row.id: work.row for work in job.works}
    works = [work for work in job.works if job.in_headline(work) and not work.parent]
    candidates = nlargest(
        limit * CANDIDATES_PER_CONCESSION, _candidates(works), key=lambda c: c[0].cost
    )
    concessions = []
    for work, change, reason in candidates:
        related = _related(work, job)
        before, after = (changed(related, job.assumptions, side)[1] for side in ([], [change]))
        hours = sum(work.hours for work in before) - sum(work.hours for work in after)
        saving = sum(work.cost for work in before) - sum(work.cost for work in after)
        if hours > 0 and saving > 0:
            concessions.append(Concession(change, describe(change, rows), reason, hours, saving))
    best = nlargest(limit, concessions, key=lambda concession: concession.saving)
    return tuple(sorted(best, key=lambda concession: concession.change.action is not Action.MERGE))


def _related(work: Work, job: Job) -> list[Deliverable]:
    """The rows whose price can move with this one's."""
    return [
        other.row
        for other in job.works
        if other is work
        or other.row.package == work.row.id
        or (other.entry is work.entry and work.entry.single and not other.row.package)
    ]


def _candidates(works: Sequence[Work]) -> Iterator[tuple[Work, Change, str]]:
    recurring = [work for work in works if work.row.frequency.value.per_year]
    open_to_change = [work for work in recurring if not required_by_law(work.row)]
    mains = {work.entry.subject: work for work in sorted(recurring, key=_fullness)}
    settled = set()
    for work in open_to_change:
        subject = work.entry.subject
        if subject and (main := mains[subject]) is not work:
            # A report that takes in others stays as it is, or the proposals would contradict.
            settled |= {work.row.id, main.row.id}
            reason = f"Both report on {_SUBJECTS.get(subject, subject)}, so one can carry both."
            yield work, Change(Action.MERGE, work.row.id, main.row.id), reason
    for work in open_to_change:
        row = work.row
        if row.id in settled or not work.entry.ask:
            continue
        if work.entry.ask == "drop" and not row.terms.penalty:
            reason = "The same facts can be kept on site and given on request."
            yield work, Change(Action.DROP, row.id), reason
        elif rarer := _next_rarer(work):
            reason = "The same content at a longer interval, with anything urgent raised at once."
            yield work, Change(Action.FREQUENCY, row.id, frequency=rarer), reason


def _fullness(work: Work) -> tuple[bool, float, float]:
    """Reports on one subject are merged into the fullest type of them, if it is surely due."""
    return work.chance >= 0.5, work.entry.minutes.likely, work.minutes.range.likely


def _next_rarer(work: Work) -> Frequency | None:
    per_year = work.row.frequency.value.per_year or 0
    return next((rarer for rarer in _RARER if (rarer.per_year or 0) < per_year), None)
