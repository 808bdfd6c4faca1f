"""The files of a stored bid, at any of its revisions."""

from collections.abc import Collection, Iterable

from reqcore.model.award import Tracked
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.render.exports import AWARD_NAMES, CALENDAR, FILE_NAMES, export_all
from reqcore.store import tracking
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk, find, find_job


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
