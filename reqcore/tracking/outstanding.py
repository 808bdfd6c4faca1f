"""What is due and overdue on a day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from reqcore.model.award import Completion
from reqcore.tracking.recurrence import Due
from reqcore.tracking.timetable import Duty, Timetable
from reqcore.tracking.workdays import DAY

WEEK = 7


@dataclass(frozen=True, slots=True)
class Outstanding:
    """One row's submissions that nobody has marked as done."""

    duty: Duty
    overdue: tuple[Due, ...]
    coming: tuple[Due, ...]

    @property
    def first(self) -> Due:
        return (self.overdue or self.coming)[0]


def still_open(duty: Duty, done: Sequence[Completion]) -> list[Due]:
    """A change of frequency does not reopen the time that was reported on at the old one."""
    own = duty.records(done)
    closed = {it.key for it in own}
    retimed = (
        it.due for it in own if it.due and it.period and duty.period not in (None, it.period)
    )
    covered = max(retimed, default=date.min)
    return [it for it in duty.dues if it.key not in closed and it.day > covered]


def outstanding(
    timetable: Timetable, done: Sequence[Completion], today: date, days: int = WEEK
) -> list[Outstanding]:
    """What is overdue, then what is due in so many days from today on, the soonest first."""
    found = []
    for duty in timetable.dated:
        dues = [it for it in still_open(duty, done) if it.day < today + days * DAY]
        late = sum(it.stated < today for it in dues)
        if dues:
            found.append(Outstanding(duty, tuple(dues[:late]), tuple(dues[late:])))
    return sorted(found, key=lambda it: (not it.overdue, it.first.day))
