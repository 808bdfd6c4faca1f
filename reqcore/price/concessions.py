"""The changes that are most worth asking the client for."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from reqcore.model.duties import Deliverable
from reqcore.model.frequency import LABELS, Frequency
from reqcore.model.pricing import Action, Assumptions, Change, Concession
from reqcore.price.law import required_by_law
from reqcore.price.tasks import Job, Task
from reqcore.price.whatif import changed, describe

_RARER = [LABELS[label] for label in ("daily", "weekly", "biweekly", "monthly", "quarterly")]
_SUBJECTS = {
    "daily": "the day's work on site",
    "resources": "labour and plant",
    "schedule": "the schedule",
    "environment": "waste and the environment",
}
CANDIDATES_PER_CONCESSION = 5  # only the costliest rows are worth repricing


def propose(
    deliverables: Sequence[Deliverable], assumptions: Assumptions, limit: int = 10
) -> tuple[Concession, ...]:
    """At most one for each row, so that their savings add up. Overlapping reports come first."""
    job = Job(deliverables, assumptions)
    rows = {row.id: row for row in deliverables}
    tasks = [task for task in job.tasks if job.in_headline(task) and not task.parent]
    candidates = nlargest(
        limit * CANDIDATES_PER_CONCESSION, _candidates(tasks), key=lambda c: c[0].cost
    )
    concessions = []
    for task, change, reason in candidates:
        related = _related(task, job)
        before, after = (changed(related, assumptions, side)[1] for side in ([], [change]))
        hours = sum(task.hours for task in before) - sum(task.hours for task in after)
        saving = sum(task.cost for task in before) - sum(task.cost for task in after)
        if hours > 0 and saving > 0:
            concessions.append(Concession(change, describe(change, rows), reason, hours, saving))
    best = nlargest(limit, concessions, key=lambda concession: concession.saving)
    return tuple(sorted(best, key=lambda concession: concession.change.action is not Action.MERGE))


def _related(task: Task, job: Job) -> list[Deliverable]:
    """The rows whose price can move with this one's."""
    return [
        other.row
        for other in job.tasks
        if other is task
        or other.row.package == task.row.id
        or (other.entry is task.entry and task.entry.single and not other.row.package)
    ]


def _candidates(tasks: Sequence[Task]) -> Iterator[tuple[Task, Change, str]]:
    recurring = [task for task in tasks if task.row.frequency.value.per_year]
    open_to_change = [task for task in recurring if not required_by_law(task.row)]
    mains = {task.entry.subject: task for task in sorted(recurring, key=_fullness)}
    settled = set()
    for task in open_to_change:
        subject = task.entry.subject
        if subject and (main := mains[subject]) is not task:
            # A report that takes in others stays as it is, or the proposals would contradict.
            settled |= {task.row.id, main.row.id}
            reason = f"Both report on {_SUBJECTS.get(subject, subject)}, so one can carry both."
            yield task, Change(Action.MERGE, task.row.id, main.row.id), reason
    for task in open_to_change:
        row = task.row
        if row.id in settled or not task.entry.ask:
            continue
        if task.entry.ask == "drop" and not row.terms.penalty:
            reason = "The same facts can be kept on site and given on request."
            yield task, Change(Action.DROP, row.id), reason
        elif rarer := _next_rarer(task):
            reason = "The same content at a longer interval, with anything urgent raised at once."
            yield task, Change(Action.FREQUENCY, row.id, frequency=rarer), reason


def _fullness(task: Task) -> tuple[bool, float, float]:
    """Reports on one subject are merged into the fullest type of them, if it is surely due."""
    return task.chance >= 0.5, task.entry.minutes.likely, task.minutes.range.likely


def _next_rarer(task: Task) -> Frequency | None:
    per_year = task.row.frequency.value.per_year or 0
    return next((rarer for rarer in _RARER if (rarer.per_year or 0) < per_year), None)
