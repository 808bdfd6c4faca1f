"""Marking submissions as done, with the minutes that they took."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from reqcore.catalogue.types import type_for
from reqcore.inputs.award import parse_time_spent
from reqcore.inputs.days import parse_exact_day
from reqcore.model.award import Completion
from reqcore.model.errors import InvalidInputError, ReqcostError
from reqcore.model.frequency import Unit
from reqcore.register.lookup import find_row, label
from reqcore.render.formatting import day
from reqcore.store import jobs, posts, tracking
from reqcore.text import listed
from reqcore.tracking.outstanding import outstanding, still_open
from reqcore.tracking.timetable import ONCE, Duty, Timetable
from reqcore.usecases import award
from reqcore.usecases.desk import Desk, NotFoundError, find
from reqcore.usecases.reminders import today

LINGERS = timedelta(weeks=8)  # after a job's last date, for what is still overdue
Slot = tuple[str, date | None]  # a submission's key, and the day that it is due


class AlreadyDoneError(ReqcostError):
    def __init__(self, earlier: Completion) -> None:
        due = f", due {day(earlier.due)}," if earlier.due else ""
        super().__init__(
            f"{earlier.row} {earlier.name}{due} was marked as done on {day(earlier.day)}."
            " Nothing more was recorded."
        )
        self.earlier = earlier


@dataclass(frozen=True, slots=True)
class Job:
    """An awarded bid as it stands today."""

    timetable: Timetable
    done: tuple[Completion, ...]
    today: date

    @property
    def is_running(self) -> bool:
        timetable = self.timetable
        if timetable.start <= self.today <= timetable.finish:
            return True
        last = max((it.dues[-1].day for it in timetable.dated), default=timetable.finish)
        return self.today <= last + LINGERS and bool(outstanding(timetable, self.done, self.today))


@dataclass(frozen=True, slots=True)
class Which:
    """Some of a row's submissions. With nothing given, the oldest that is open."""

    due: str = ""  # a date, as typed
    key: str = ""  # in its place, as a button holds it
    through: bool = False  # and all that are open before it

    def day(self, today: date) -> date | None:
        return parse_exact_day(self.due, today) if self.due else None


def load_job(desk: Desk, bid: str = "") -> Job:
    with desk.store.reading():
        analysis = award.show(desk, bid)
        return Job(
            Timetable(analysis), tracking.load_done(desk.store, analysis.bid.id), today(desk)
        )


def mark_done(
    desk: Desk, bid: str, ref: str, time_spent: str = "", which: Which | None = None
) -> tuple[Job, list[Completion]]:
    """`time_spent` is that of each submission, with the parts that go in with it."""
    minutes, job = parse_time_spent(time_spent), load_job(desk, bid)
    duty, bid = duty_of(job, ref), job.timetable.analysis.bid.id
    batch = desk.request or uuid.uuid4().hex
    shares = _shares(job.timetable, duty)
    # Chosen under the lock, so that of two who press at once the second is told.
    with desk.store.writing():
        done = tracking.load_done(desk.store, award.find_awarded(desk, bid).id)
        if not any(it.batch == batch for it in done):
            held = {(it.row, it.key) for it in done}
            done += tuple(
                _completion(desk, part, slot, minutes and minutes * share, job.today, batch)
                for slot in _slots(duty, done, which or Which(), job.today, batch)
                for part, share in shares
                if (part.row.id, slot[0]) not in held
            )
            _save(desk, bid, done)
    return replace(job, done=done), [it for it in done if it.batch == batch]


def correct_time(
    desk: Desk, bid: str, ref: str, time_spent: str, which: Which | None = None, batch: str = ""
) -> tuple[Job, list[Completion]]:
    """Replace the minutes of a submission, by default of those that were marked last."""
    minutes, job = parse_time_spent(time_spent), load_job(desk, bid)
    bid, row = job.timetable.analysis.bid.id, _recorded_row(job, ref)
    with desk.store.writing():
        done = tracking.load_done(desk.store, find(desk, bid).id)
        chosen = _marked(job, done, row, which or Which(), batch)
        fixed = {it: _retimed(it, chosen, minutes, job.timetable) for it in chosen}
        done = tuple(fixed.get(it, it) for it in done)
        _save(desk, bid, done)
    return replace(job, done=done), list(fixed.values())


def mark_undone(
    desk: Desk, bid: str, ref: str, which: Which | None = None, batch: str = ""
) -> tuple[Job, list[Completion]]:
    """Take back a submission and its minutes, by default those that were marked last."""
    job = load_job(desk, bid)
    bid, row = job.timetable.analysis.bid.id, _recorded_row(job, ref)
    with desk.store.writing():
        done = tracking.load_done(desk.store, find(desk, bid).id)
        if desk.request and not jobs.is_new(desk.store, f"{desk.request}/undone", desk.channel):
            return job, []
        chosen = _marked(job, done, row, which or Which(), batch)
        gone = set(chosen)
        done = tuple(it for it in done if it not in gone)
        _save(desk, bid, done)
    return replace(job, done=done), chosen


def duty_of(job: Job, ref: str) -> Duty:
    if not ref.strip():
        raise InvalidInputError("Name the row, and the time that it took, as in: done R3 45.")
    duty = job.timetable.duty(find_row(job.timetable.analysis.deliverables, ref).id)
    if duty.carrier:
        raise InvalidInputError(
            f"{label(duty.row)} is made with {duty.carrier}. Mark that, with the time of both."
        )
    return duty


def _save(desk: Desk, bid: str, done: Sequence[Completion]) -> None:
    tracking.save_done(desk.store, bid, done)
    posts.mark_stale(desk.store, [bid])


def _slots(
    duty: Duty, done: Sequence[Completion], which: Which, today: date, batch: str
) -> list[Slot]:
    due = which.day(today)
    own = {it.key: it for it in duty.records(done)}
    if which.key in own and not which.through:
        raise AlreadyDoneError(own[which.key])
    if not duty.dues:
        if which.through:
            raise InvalidInputError(f"{label(duty.row)} has no dates. Mark one at a time.")
        if duty.row.frequency.value.unit is not Unit.ONCE:
            return [(batch, due)]  # each event is one more
        if ONCE in own:
            raise AlreadyDoneError(own[ONCE])
        return [(ONCE, due)]
    meant = _meant(duty, which, due)
    waiting = [it for it in still_open(duty, done) if it.key in meant]
    if not waiting:
        raise AlreadyDoneError(own.get(meant[-1]) or list(own.values())[-1])
    return [(it.key, it.day) for it in (waiting if which.through else waiting[:1])]


def _meant(duty: Duty, which: Which, wanted: date | None) -> list[str]:
    """The keys of the due dates that a person may mean, in order."""
    keys = [it.key for it in duty.dues]
    if which.key:
        if which.key not in keys:
            raise NotFoundError(f"{label(duty.row)} is no longer due then. Ask what is due.")
        return keys[: keys.index(which.key) + 1] if which.through else [which.key]
    if not wanted:
        return keys
    if found := [
        it.key
        for it in duty.dues
        if wanted in (it.day, it.stated) or (which.through and it.day < wanted)
    ]:
        return found
    near = sorted(sorted({it.day for it in duty.dues}, key=lambda it: abs(it - wanted))[:2])
    raise NotFoundError(
        f"{label(duty.row)} is not due on {day(wanted)}, but on {listed(list(map(day, near)))}."
    )


def _shares(timetable: Timetable, duty: Duty) -> list[tuple[Duty, float]]:
    """A package's time is shared with its parts as their estimates are."""
    parts = [duty, *timetable.parts_of(duty.row.id)]
    weights = [_weight(timetable, it.row.id) for it in parts]
    return [(it, weight / sum(weights)) for it, weight in zip(parts, weights, strict=True)]


def _weight(timetable: Timetable, row: str) -> float:
    rows = timetable.analysis.estimate.rows
    return max(next((it.minutes.mean for it in rows if it.id == row), 0), 0.01)


def _completion(
    desk: Desk, duty: Duty, slot: Slot, minutes: float | None, now: date, batch: str
) -> Completion:
    row, (key, due) = duty.row, slot
    return Completion(
        row=row.id,
        key=key,
        due=due,
        minutes=minutes,
        author=desk.author,
        day=now,
        batch=batch,
        name=row.name,
        type=type_for(row).id,
        period=duty.period,
        carrier=duty.carrier,
    )


def _recorded_row(job: Job, ref: str) -> str:
    """A row that has left the register still has its records."""
    gone = next((it.row for it in job.done if it.row.lower() == ref.strip().lower()), None)
    return gone or duty_of(job, ref).row.id


def _marked(
    job: Job, done: Sequence[Completion], row: str, which: Which, batch: str
) -> list[Completion]:
    """A row's records, with those of the parts that went in with it."""
    timetable, wanted = job.timetable, which.day(job.today)
    rows = {row, *(old for old, heir in timetable.heirs.items() if heir == row)}
    own = [it for it in done if it.row in rows and batch in ("", it.batch)]
    if wanted:
        dues = (due for duty in timetable.dated if duty.row.id == row for due in duty.dues)
        keys = {it.key for it in dues if wanted in (it.day, it.stated)}
        own = [it for it in own if it.key in keys or (it.due or it.day) == wanted]
    if not own:
        when = f" for {day(wanted)}" if wanted else ""
        raise NotFoundError(f"Nothing of {row} is marked as done{when}.")
    slots = {(it.batch, it.key) for it in own if it.batch == own[-1].batch}
    return [it for it in done if (it.batch, it.key) in slots]


def _retimed(
    record: Completion, chosen: Sequence[Completion], minutes: float | None, timetable: Timetable
) -> Completion:
    whole = sum(_weight(timetable, it.row) for it in chosen if it.key == record.key)
    return replace(record, minutes=minutes and minutes * _weight(timetable, record.row) / whole)
