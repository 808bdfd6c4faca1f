"""Taking back what was done to a bid."""

from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry, in_force
from reqcore.store import tracking
from reqcore.store.bids import Record
from reqcore.usecases.bids import history
from reqcore.usecases.desk import Desk, NotFoundError, Outcome, refuse_locked
from reqcore.usecases.revise import revise


def undo(desk: Desk, bid: str, revision: int | None = None) -> Outcome:
    """Take back one revision, by default the author's latest. Later ones stay."""

    def plan(record: Record) -> Entry:
        refuse_locked(record.analysis.bid)
        number = _latest_own(desk, record) if revision is None else revision
        if not 1 <= number <= len(record.log):
            raise NotFoundError(f"There is no revision {number}. The latest is {len(record.log)}.")
        entry = record.log[number - 1]
        if number == 1:
            raise InvalidInputError("Revision 1 started the bid. Delete the bid to remove it.")
        if entry.locked is not None:
            raise InvalidInputError(f"Revision {number} is not a change. Use lock or unlock.")
        if number not in in_force(record.log):
            raise InvalidInputError(f"Revision {number} is already undone.")
        if revision is None and entry.award and entry.award.budget:
            _refuse_after_work(desk, record, number)
        locked = _was_locked_until(record, number) or None
        return Entry(f"Undid revision {number}: {entry.summary}", locked=locked, undoes=number)

    return revise(desk, bid, plan)


def _refuse_after_work(desk: Desk, record: Record, award: int) -> None:
    """Marking work as done makes no revision, so a bare undo after it would reach the award."""
    if done := tracking.load_done(desk.store, record.analysis.bid.id):
        raise InvalidInputError(
            f"To take back what was marked as done, use `undone {done[-1].row}`."
            f" To take back the award itself, use `undo {award}`."
        )


def _was_locked_until(record: Record, number: int) -> bool:
    """Whether an award lifted the lock, and the price is still the one that was submitted."""
    since = record.log[number - 1 :]
    is_of_the_job = all(it.award or (it.undoes or 0) >= number for it in since)
    return bool(record.log[number - 2].locked and since[0].award and is_of_the_job)


def _latest_own(desk: Desk, record: Record) -> int:
    own = {it.number for it in history(desk, record.analysis.bid.id) if it.author == desk.author}
    for number, entry in reversed(in_force(record.log).items()):
        if number in own and number > 1 and entry.undoes is None and entry.locked is None:
            return number
    raise NotFoundError("You have no change to undo. For another's, give its revision number.")
