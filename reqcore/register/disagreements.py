"""Where a person's answer about a row differs from a colleague's."""

from collections.abc import Sequence

from reqcore.model.bids import Correction, Verb
from reqcore.register.fields import values_of

_IS_DUTY = {Verb.CONFIRM: True, Verb.ADD: True, Verb.ACCEPT: True}
_IS_DUTY |= {Verb.REJECT: False, Verb.DISMISS: False, Verb.DECLINE: False}


def overruled(earlier: Sequence[Correction], new: Sequence[Correction]) -> list[Correction]:
    """Those of other authors that had the last word on something that the new ones answer anew."""
    found: list[Correction] = []
    for correction in new:
        anchors, open_points = set(correction.anchors), _points(correction)
        for other in reversed(earlier):
            if anchors.isdisjoint(other.anchors):
                continue
            theirs = _points(other)
            shared = [point for point in theirs if point in open_points]
            differs = [open_points.pop(point) != theirs[point] for point in shared]
            if any(differs) and other.author != correction.author and other not in found:
                found.append(other)
    return found


def _points(correction: Correction) -> dict[str, object]:
    points: dict[str, object] = dict(values_of(correction.edit))
    if correction.verb in _IS_DUTY or correction.edit.confirms:
        points["is a duty"] = _IS_DUTY.get(correction.verb, True)
    return points
