"""Looking at, renaming, locking and deleting bids."""

from reqcore.model.bids import Analysis, Bid, Price, Revision
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.store import bids, originals, posts
from reqcore.store.bids import Record
from reqcore.usecases.desk import Desk, NotFoundError, Outcome, find, refuse_locked
from reqcore.usecases.intake import tidy_name
from reqcore.usecases.revise import rebuilt, revise

__all__ = [
    "delete",
    "find",
    "history",
    "in_thread",
    "listing",
    "lock",
    "rename",
    "show",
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
