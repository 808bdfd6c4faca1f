"""Finds the rows that are produced together, such as a schedule update and its narrative."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqcore.extract.catalogue import MARKS, Family, family
from reqcore.model.duties import Deliverable, Occasion
from reqcore.model.frequency import Frequency

# What goes with an occasion's deliverable even where no clause says so.
PARTS = {
    Occasion.SCHEDULE_UPDATE: re.compile(
        r"narrative report|network diagram|float (?:report|analysis)|(?:logic|activity"
        r"|earnings) report|s-curve"
        r"|schedul\w+[ /](?:\w+ ){0,2}(?:report|data|file|narrative)",
        re.I,
    ),
    Occasion.PAYMENT: re.compile(
        r"\blien|sworn statement|statutory declaration|stored materials|(?:payment"
        r"|invoice) (?:cert|support)",
        re.I,
    ),
}


_KEPT_ALL_ALONG = re.compile(r"\b(?:report|log|register|plan|drawing|forecast)s?\b", re.I)


def with_packages(rows: Sequence[Deliverable]) -> tuple[Deliverable, ...]:
    """A child is due as often as its parent, and no parent is itself a child."""
    parents: dict[tuple[Occasion, Frequency], str] = {}
    for row in sorted(rows, key=lambda row: -len(row.findings)):
        marked = MARKS.get(family(row.name))
        if marked and not row.terms.condition:
            parents.setdefault((marked, row.frequency.value), row.id)

    def parent_of(row: Deliverable) -> str | None:
        keys = ((occasion, row.frequency.value) for occasion in _occasions(row))
        is_parent = row.id in parents.values()
        return None if is_parent else next((parents[key] for key in keys if key in parents), None)

    return tuple(replace(row, package=parent_of(row)) for row in rows)


def _occasions(row: Deliverable) -> Iterator[Occasion]:
    yield from (occasion for occasion, parts in PARTS.items() if parts.search(row.name))
    if family(row.name) is Family.SCHEDULE_UPDATE:
        yield Occasion.SCHEDULE_UPDATE
    ties = (finding.occasion.value for finding in row.findings if finding.occasion)
    # As-builts that are due with a payment application are no less work for it.
    is_its_own_work = family(row.name) or _KEPT_ALL_ALONG.search(row.name)
    yield from (tie for tie in ties if tie is not Occasion.PAYMENT or not is_its_own_work)
