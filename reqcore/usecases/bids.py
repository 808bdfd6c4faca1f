"""Looking at, exporting, locking and deleting bids, and undoing what was done to them."""

from collections.abc import Collection, Iterable

from reqcore.model.award import Tracked
from reqcore.model.bids import Analysis, Bid, Price, Revision
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry, in_force
from reqcore.render.exports import AWARD_NAMES, CALENDAR, FILE_NAMES, export_all
from reqcore.store import bids, originals, posts, tracking
from reqcore.store.bids import Record
from reqcore.usecases.desk import Desk, NotFoundError, Outcome, find, find_job, refuse_locked
from reqcore.usecases.intake import tidy_name
from reqcore.usecases.revise import rebuilt, revise

__all__ = [
    "delete",
    "export",
    "find",
    "history",
    "in_thread",
    "listing",
    "lock",
    "rename",
    "show",
    "undo",
    "unlock",
]


def in_thread(desk: Desk, thread: str) -> Bid | None:
    return bids.in_thread(desk.store, desk.channel, thread)


def listing(desk: Desk) -> list[tuple[Bid, Price]]:
    return bids.listing(desk.store, desk.channel)


def show(desk: Desk, bid: str = "", revision: int | None = None) -> Analysis:
    """The latest revision and the locked ones are stored. Any other is rebuilt from the log."""
    with desk.store.reading():
        found = find(desk, bid)
        number = found.revision if revision is None else revision
        analysis = bids.load_revision(desk.store, found.id, number)
    if not 1 <= number <= found.revision:
        raise NotFoundError(f"There is no revision {number}. The latest is {found.revision}.")
    return analysis or rebuilt(desk, found.id, number)


def history(desk: Desk, bid: str) -> list[Revision]:
    return bids.load_revisions(desk.store, find(desk, bid).id)


def export(
    desk: Desk, bid: str, names: Iterable[str] = FILE_NAMES, revision: int | None = None
) -> dict[str, bytes]:
    names = list(names)
    analysis, tracked = for_export(desk, bid, names, revision)
    return export_all(analysis, names, tracked)


def for_export(
    desk: Desk, bid: str, names: Collection[str], revision: int | None = None
) -> tuple[Analysis, Tracked]:
    """What the files are made from. A calendar's events are noted, for a later one to cancel."""
    if set(names).isdisjoint(AWARD_NAMES):
        return show(desk, bid, revision), Tracked()
    only_of_a_job = set(names) <= set(AWARD_NAMES)
    analysis = show(desk, (find_job if only_of_a_job else find)(desk, bid).id)
    if revision not in (None, analysis.bid.revision):
        raise InvalidInputError("The calendar and the budget are of the latest revision only.")
    new = []
    if CALENDAR in names and analysis.award:
        from reqcore.render.ics import issued_by

        new = issued_by(analysis)
    with desk.store.writing():
        bid = find(desk, analysis.bid.id).id
        issued = {it.uid: it for it in (*tracking.load_issued(desk.store, bid), *new)}
        if new:
            tracking.save_issued(desk.store, bid, list(issued.values()))
        return analysis, Tracked(tracking.load_done(desk.store, bid), tuple(issued.values()))


def removal_of(desk: Desk, bid: str, row: str) -> Revision | None:
    """The revision that took a row out of the register, if it is still out."""
    for revision in reversed(history(desk, bid)):
        if any(it.id == row for it in revision.difference.added):
            break
        if any(it.id == row for it in revision.difference.removed):
            return revision
    return None


def rename(desk: Desk, bid: str, name: str) -> Outcome:
    if not (name := tidy_name(name)):
        raise InvalidInputError("The name is empty. Give the bid's new name.")
    return revise(desk, bid, lambda _: Entry(f"Renamed the bid to {name}", name=name))


def lock(desk: Desk, bid: str) -> Outcome:
    """Keep the bid as submitted: it takes no change, and this revision can always be exported."""
    return _set_lock(desk, bid, True)


def unlock(desk: Desk, bid: str) -> Outcome:
    return _set_lock(desk, bid, False)


def _set_lock(desk: Desk, bid: str, locked: bool) -> Outcome:
    state = "locked" if locked else "unlocked"

    def plan(record: Record) -> Entry:
        if record.analysis.bid.locked == locked:
            raise InvalidInputError(f"{record.analysis.bid.name} is already {state}.")
        return Entry(f"{state.capitalize()} the bid", locked=locked)

    return revise(desk, bid, plan)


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


def delete(desk: Desk, bid: str) -> Bid:
    """Remove a bid's files, text and figures from the store's file and its log."""
    found = find(desk, bid)
    refuse_locked(found)
    for part in bids.with_moved(desk.store, found.id):
        originals.remove_of(desk.store, part)
    with desk.store.writing():
        refuse_locked(find(desk, found.id))
        parts = bids.with_moved(desk.store, found.id)
        for part in parts:
            bids.remove(desk.store, part)
        posts.mark_stale(desk.store, parts)
    desk.store.scrub()
    return found


def holder(desk: Desk, bid: str) -> Bid | None:
    """The bid with this id, or the one that it was moved into. None if it is deleted."""
    found = bids.holder(desk.store, bid)
    return next((it for it, _ in listing(desk) if found and it.id == found.id), None)
