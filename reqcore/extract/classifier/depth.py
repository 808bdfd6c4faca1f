"""Which statements the student hands on to the encoder, which takes twenty times as long."""

from functools import cache

from reqcore.catalogue.types import TYPES
from reqcore.extract.classifier.encoder import DUTIES, Encoded
from reqcore.language.frequency import mentions
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind

_SURELY_NONE, _SURELY_A_DUTY = -2.2, 1.5  # log odds
_MAY_RECUR = 0.05
_COSTLY = 2  # hours a year


def needs_depth(statement: Statement, first: Encoded, odds: float) -> bool:
    """The doubtful, the recurring and the costly. `odds` is the sieve's and the student's mean."""
    duty = float(first.labels[DUTIES].sum())
    if _SURELY_NONE < odds < _SURELY_A_DUTY or (duty > _MAY_RECUR and mentions(statement.text)):
        return True
    types = first.beliefs()["type"]
    return duty * sum(types.get(type, 0) * hours for type, hours in _reports()) > _COSTLY


@cache
def _reports() -> list[tuple[str, float]]:
    return [(it.id, it.hours_a_year()) for it in TYPES.values() if it.kind is Kind.REPORT]
