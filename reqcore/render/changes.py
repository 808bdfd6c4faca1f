"""What a revision did to the register and its price."""

from collections.abc import Iterator, Sequence

from reqcore.model.bids import Analysis, BidDocument, Price, Revision, RowChange
from reqcore.render import build_up
from reqcore.render.answer import Answer, Line, byline, lines
from reqcore.render.formatting import money
from reqcore.render.readiness import standing
from reqcore.text import listed, shorten

MAX_ROWS = 10
MAX_CAUSES = 3
MAX_LINE = 240
_CONFIRMED = ("confirmed: no → yes",)


def describe_revision(revision: Revision, limit: int | None = MAX_ROWS) -> list[str]:
    """The change in P50 and P90, then up to `limit` rows of each sort, then any notes."""
    rows = revision.difference
    notes = revision.notes[:limit]
    # A checklist confirms a dozen rows, which must not crowd out the one that it corrects.
    confirmed = [it for it in rows.changed if it.changes == _CONFIRMED and rows.changed[1:]]
    said = [
        *price_lines(revision.before, revision.price),
        *_release_lines(revision),
        *_row_lines("Added", rows.added, limit),
        *_row_lines("Removed", rows.removed, limit),
        *_row_lines("Changed", [it for it in rows.changed if it not in confirmed], limit),
        *([f"Confirmed {listed([it.id for it in confirmed])}"] if confirmed else ()),
        *notes,
    ]
    if more := len(revision.notes) - len(notes):
        said.append(f"And {more:,} more notes")
    return said if limit is None else [shorten(line, MAX_LINE) for line in said]


def changed(analysis: Analysis, revision: Revision, limit: int | None = MAX_ROWS) -> Answer:
    effects = lines("", *describe_revision(revision, limit), build_up.sentence(analysis.estimate))
    return Answer(
        byline(analysis), revision.summary, (effects,), overruled(revision), (standing(analysis),)
    )


def overruled(revision: Revision) -> tuple[Line, ...]:
    told = ("answered this differently, and your answer now stands",)
    return tuple(
        Line(f"Revision {it.revision}:", it.summary, told, it.author) for it in revision.overrules
    )


def moved(analysis: Analysis, revisions: Sequence[Revision]) -> Answer:
    """What some revisions did to the price between them, with the latest of them."""
    first, last = revisions[0], revisions[-1]
    causes = (
        Line(f"Revision {it.number}:", it.summary, (), it.author) for it in revisions[-MAX_CAUSES:]
    )
    change = lines("", *price_lines(first.before, last.price))
    return Answer(byline(analysis), "The price has moved", (change,), tuple(causes))


def price_lines(before: Price | None, after: Price) -> Iterator[str]:
    if before is None:
        return
    for name, old, new in (("P50", before.p50, after.p50), ("P90", before.p90, after.p90)):
        was, now = money(old, before.currency), money(new, after.currency)
        if before.currency != after.currency:
            yield f"{name} {was} → {now}"
        elif round(old) == round(new):
            yield f"{name} stays at {now}"
        else:  # the step is the true one, which rounding may hide or swell
            step = f"{'up' if new > old else 'down'} {money(abs(new - old), after.currency)}"
            yield f"{name} {'stays near' if was == now else f'{was} →'} {now} ({step})"


def _release_lines(revision: Revision) -> Iterator[str]:
    """Keeps a new release's effect apart from the change's own."""
    before, restated = revision.before, revision.restated
    if before and restated and before != restated:
        yield f"From the new release of reqcost: {next(price_lines(before, restated))}"
        yield f"From this change: {next(price_lines(restated, revision.price))}"


def _row_lines(verb: str, rows: Sequence[RowChange], limit: int | None) -> Iterator[str]:
    shown = rows[:limit]
    yield from (f"{verb} {row.id} {row.name} ({'; '.join(row.changes)})" for row in shown)
    if more := len(rows) - len(shown):
        yield f"{verb} {more:,} more"


def files_in_doubt(analysis: Analysis, revision: Revision) -> list[BidDocument]:
    """The files that a revision's notes ask about: left out, or like another that may be older."""
    doubtful = (it for it in analysis.documents if it.left_out or it.resembles)
    return [it for it in doubtful if any(note.startswith(it.name) for note in revision.notes)]
