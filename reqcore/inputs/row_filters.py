"""Which of the register's rows to list and in what order, as in "weekly unconfirmed by hours"."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from reqcore.inputs import values
from reqcore.language.frequency import mentions, parse_frequency
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Estimate, PricedRow, Provenance
from reqcore.text import listed, natural_order, quoted

Test = Callable[[Deliverable, PricedRow, Estimate], object]

STATES: dict[str, Test] = {
    "priced": lambda row, priced, estimate: estimate.counts(priced),
    "outside": lambda row, priced, estimate: not estimate.counts(priced),
    "conditional": lambda row, *_: row.terms.condition,
    "recurring": lambda row, *_: row.frequency.value.per_year,
    "confirmed": lambda row, *_: row.confirmed,
    "unconfirmed": lambda row, *_: not row.confirmed,
    "placeholder": lambda row, priced, _: priced.source is Provenance.PLACEHOLDER,
}
# Each with the words for its direction.
ORDERS: dict[str, tuple[str, Callable[[Deliverable, PricedRow, Estimate], Any]]] = {
    "cost": ("costliest first", lambda _, it, estimate: (not estimate.counts(it), -it.cost)),
    "hours": ("most hours first", lambda _, it, estimate: (not estimate.counts(it), -it.hours)),
    "frequency": ("most frequent first", lambda row, *_: -(row.frequency.value.per_year or 0)),
    "chance": ("least likely first", lambda row, priced, _: priced.chance),
    "name": ("by name", lambda row, *_: row.name.casefold()),
    "type": ("by type", lambda row, *_: row.type),
    "id": ("by id", lambda row, *_: (list(Kind).index(row.kind), natural_order(row.id))),
}
_ORDER = re.compile(r"(?:^| )(?:sort(?:ed)? )?(?:by|sort) (\S+)$")


@dataclass(frozen=True, slots=True)
class Selection:
    filters: tuple[str, ...] = ()  # a row must pass them all
    order: str = "cost"

    def rows(self, analysis: Analysis) -> list[tuple[Deliverable, PricedRow]]:
        estimate, tests = analysis.estimate, [_test(it) for it in self.filters]
        pairs = zip(analysis.deliverables, estimate.rows, strict=True)
        chosen = [pair for pair in pairs if all(test(*pair, estimate) for test in tests)]
        return sorted(chosen, key=lambda pair: ORDERS[self.order][1](pair[0], pair[1], estimate))


def parse_selection(texts: Sequence[str], order: str = "cost") -> Selection:
    """Each text holds one filter or several, and may end with an order."""
    filters: list[str] = []
    for text in map(values.folded, texts):
        if named := _ORDER.search(text):
            text, order = text[: named.start()], named[1]
        for period in () if _type(text) else reversed(mentions(text)):  # its words stay together
            text = f"{text[: period.start]},{period.words},{text[period.end :]}"
        for part in filter(None, map(str.strip, text.split(","))):
            filters += [part] if parse_frequency(part) or _type(part) else part.split()
    if order not in ORDERS:
        known = listed(list(ORDERS), last="or")
        raise InvalidInputError(f"Rows cannot be sorted by {quoted(order)}. Use {known}.")
    return Selection(tuple(filters), order)


def _test(text: str) -> Test:
    """A state, a kind or a frequency; else a type, or a word in the row's name or type."""
    if text in STATES:
        return STATES[text]
    if text.removesuffix("s") in tuple(Kind):
        return lambda row, *_: row.kind == text.removesuffix("s")
    type_id = _type(text)
    if not type_id and (frequency := parse_frequency(text)):
        return lambda row, *_: row.frequency.value == frequency
    return lambda row, *_: row.type == type_id or text in f"{row.name.lower()} {row.type}"


def _type(text: str) -> str | None:
    with suppress(InvalidInputError):
        return values.parse_type(text)
    return None
