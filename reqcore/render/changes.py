"""What a revision did or a what-if would do, in plain lines that each front end lays out."""

from collections.abc import Iterator, Sequence

from reqcore.model.bids import Price, Revision, RowChange, price_of
from reqcore.model.pricing import WhatIf
from reqcore.render.formats import hours, money
from reqcore.text import shorten

MAX_ROWS = 10
MAX_LINE = 240


def describe_revision(revision: Revision, limit: int | None = MAX_ROWS) -> list[str]:
    """The change in P50 and P90, then up to `limit` rows of each sort, then any notes."""
    rows = revision.difference
    notes = revision.notes[:limit]
    lines = [
        *_price_lines(revision.before, revision.price),
        *_row_lines("Added", rows.added, limit),
        *_row_lines("Removed", rows.removed, limit),
        *_row_lines("Changed", rows.changed, limit),
        *notes,
    ]
    if more := len(revision.notes) - len(notes):
        lines.append(f"And {more:,} more notes")
    return lines if limit is None else [shorten(line, MAX_LINE) for line in lines]


def describe_what_if(result: WhatIf) -> list[str]:
    before, after = (price_of(it, result.currency) for it in (result.before, result.after))
    amount = f"{money(abs(result.saving), result.currency)} and {hours(abs(result.hours_saved))}"
    lines = (
        result.description,
        f"{'Saves' if result.saving >= 0 else 'Adds'} {amount} on average",
        *_price_lines(before, after),
        result.warning,
    )
    return list(filter(None, lines))


def _price_lines(before: Price | None, after: Price) -> Iterator[str]:
    if before is None:
        return
    for name, old, new in (("P50", before.p50, after.p50), ("P90", before.p90, after.p90)):
        was, now = money(old, before.currency), money(new, after.currency)
        if was == now:
            yield f"{name} stays at {now}"
        elif before.currency != after.currency:
            yield f"{name} {was} → {now}"
        else:
            step = money(abs(round(new) - round(old)), after.currency)
            yield f"{name} {was} → {now} ({'up' if new > old else 'down'} {step})"


def _row_lines(verb: str, rows: Sequence[RowChange], limit: int | None) -> Iterator[str]:
    shown = rows[:limit]
    yield from (f"{verb} {row.id} {row.name} ({'; '.join(row.changes)})" for row in shown)
    if more := len(rows) - len(shown):
        yield f"{verb} {more:,} more"
