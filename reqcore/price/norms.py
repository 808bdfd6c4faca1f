"""Which of a firm's norms speaks for a row. A type may have one for each period."""

from collections.abc import Sequence
from math import log

from reqcore.catalogue.types import TYPES, Type
from reqcore.model.frequency import Frequency
from reqcore.model.pricing import Norm


def norm_for(entry: Type, frequency: Frequency, norms: Sequence[Norm]) -> Norm:
    """Of the type's `norms`, the nearest in period. What that leaves empty, the next one gives."""
    if not norms[1:]:
        return norms[0] if norms else Norm(entry.id)

    def rate(period: Frequency | None) -> float:
        return (period and period.per_year) or (entry.usual and entry.usual.per_year) or 1

    nearest = sorted(norms, key=lambda it: abs(log(rate(it.period) / rate(frequency))))
    timed = next((it for it in nearest if it.minutes), nearest[0])
    roles = next((it.roles for it in nearest if it.roles), ())
    code = next((it.code for it in nearest if it.code), "")
    return Norm(entry.id, timed.minutes, timed.period, roles, code)


def slot_of(norm: Norm) -> tuple[str, Frequency | None]:
    """No two norms share one. A weekly progress report is other work than a monthly one."""
    return norm.type, norm.period if TYPES[norm.type].rows == "per period" else None
