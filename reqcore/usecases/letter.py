"""Choosing and wording the tender's qualifications, and the requests in the client's copy."""

from collections.abc import Sequence

from reqcore.model.bids import Analysis, Purpose, Wording
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.render.letter import Point, points
from reqcore.store.bids import Record
from reqcore.text import clean, listed, quoted, shorten
from reqcore.usecases.desk import Desk, NotFoundError, Outcome
from reqcore.usecases.revise import revise

LONGEST_WORDING = 2_000
_VERBS = {Purpose.QUALIFICATION: ("Struck", "Kept"), Purpose.REQUEST: ("Withdrew", "Chose")}


def decide(desk: Desk, bid: str, purpose: Purpose, refs: Sequence[str], included: bool) -> Outcome:
    """Put some in, or take them out. Each keeps its words."""

    def plan(record: Record) -> Entry:
        found = [find_point(record.analysis, purpose, ref) for ref in refs]
        moved = [point for point in dict.fromkeys(found) if point.included != included]
        if not moved:
            raise InvalidInputError(f"That is already {'in' if included else 'out'}.")
        subjects = listed([shorten(point.subject, 60) for point in moved], 3)
        wordings = tuple(Wording(purpose, it.key, included, it.own_words) for it in moved)
        summary = f"{_VERBS[purpose][included]} the {purpose} about {subjects}"
        return Entry(summary, wordings=wordings)

    return revise(desk, bid, plan)


def reword(desk: Desk, bid: str, purpose: Purpose, ref: str, words: str) -> Outcome:
    """Put one in, in these words. Without any it takes the suggested ones again."""
    if len(words) > LONGEST_WORDING:
        raise InvalidInputError(f"That is over {LONGEST_WORDING:,} characters. Shorten it.")

    def plan(record: Record) -> Entry:
        point = find_point(record.analysis, purpose, ref)
        summary = f"Reworded the {purpose} about {shorten(point.subject, 60)}"
        return Entry(summary, wordings=(Wording(purpose, point.key, True, clean(words)),))

    return revise(desk, bid, plan)


def find_point(analysis: Analysis, purpose: Purpose, ref: str) -> Point:
    """By its id, or by its key, which a change to the register does not move."""
    for point in points(analysis, purpose):
        if ref.strip().lower() in (point.id.lower(), point.key):
            return point
    raise NotFoundError(f"This bid has no {purpose} {quoted(ref)}. `{purpose}s` lists them.")
