"""Whether addenda and review have moved a bid's price enough for its team to be told."""

from collections.abc import Sequence
from math import isclose, prod

from reqcore.model.bids import Revision
from reqcore.model.log import Entry
from reqcore.usecases.bids import history
from reqcore.usecases.desk import Desk, load

WORTH_TELLING = 0.05


def moved_since(desk: Desk, bid: str, revision: int) -> list[int]:
    """The later revisions that moved P50, if together they moved it by over WORTH_TELLING.

    A change of duration or rates is left out: whoever made it knows what it does.
    """
    with desk.store.reading():
        log, later = load(desk, bid).log, history(desk, bid)[revision:]
    steps = {it.number: _step(it) for it in later if _is_about_rows(log, it.number)}
    steps = {number: step for number, step in steps.items() if not isclose(step, 1)}
    return list(steps) if abs(prod(steps.values()) - 1) > WORTH_TELLING else []


def _is_about_rows(log: Sequence[Entry], number: int) -> bool:
    entry = log[number - 1]
    if entry.undoes:
        return _is_about_rows(log, entry.undoes)
    return bool(entry.corrections or entry.documents or entry.reread or entry.opinion)


def _step(revision: Revision) -> float:
    before = revision.before.p50 if revision.before else revision.price.p50
    return max(revision.price.p50, 1) / max(before, 1)  # an empty register is priced at 0
