"""Checking the register against the team's own list."""

from collections.abc import Sequence
from dataclasses import replace

from reqcore.inputs.team_list import read_list
from reqcore.model.pricing import Assumptions
from reqcore.model.review import ListComparison, ListEntry
from reqcore.read.sources import Source
from reqcore.register.compare import compare
from reqcore.register.fields import edit_of, edited
from reqcore.register.rows import typed_row
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk

_RUNS = 100  # only the rows' means are wanted, and those are exact


def compare_list(desk: Desk, bid: str, file: Source) -> ListComparison:
    """What the team's own list and the register each lack, and the hours that each gives."""
    analysis = show(desk, bid)
    entries = _with_hours(read_list(table_bytes(file), file.name), analysis.assumptions)
    return compare(entries, analysis.deliverables)


def _with_hours(entries: Sequence[ListEntry], assumptions: Assumptions) -> list[ListEntry]:
    """A time for each submission is priced as in a typed register, over the bid's duration."""
    from reqcore.price.estimate import price

    rows = []
    for at, entry in enumerate(entries):
        if entry.hours is None and entry.minutes and (entry.frequency or entry.count):
            given = {it: getattr(entry, it) for it in ("name", "frequency", "count", "minutes")}
            edit = edit_of({name: value for name, value in given.items() if value})
            rows.append(edited(typed_row(edit, str(at)), [edit]))
    hours = {int(row.id): row.hours for row in price(rows, assumptions, _RUNS).rows}
    return [replace(it, hours=hours.get(at, it.hours)) for at, it in enumerate(entries)]
