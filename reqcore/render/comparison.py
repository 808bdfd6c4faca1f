"""The register beside the team's own list, with the hours that each gives."""

from collections.abc import Iterable, Sequence

from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.review import ListComparison, ListEntry
from reqcore.register.lookup import label
from reqcore.render import phrases
from reqcore.render.answer import Answer, byline, lines
from reqcore.render.formatting import hours
from reqcore.text import dotted, listed


def compared(analysis: Analysis, name: str, comparison: ListComparison) -> Answer:
    def ours(rows: Iterable[Deliverable]) -> float:
        return sum(it.hours for row in rows if (it := analysis.priced(row.id)).applies)

    def gap(pair: tuple[ListEntry, Sequence[Deliverable]]) -> float:
        return abs(ours(pair[1]) - (pair[0].hours or 0))

    missing = sorted(comparison.only_theirs, key=lambda entry: -(entry.hours or 0))
    extra = sorted(comparison.only_ours, key=lambda row: -ours([row]))
    sides = {
        "Only in your list": [dotted(_entry(it), _kin(it, extra)) for it in missing],
        "Only in the register": [_rows([row], ours([row])) for row in extra],
        "In both": [
            f"{_entry(entry)} = {_rows(rows, ours(rows))}"
            for entry, rows in sorted(comparison.matched, key=gap, reverse=True)
        ],
    }
    entries = len(comparison.matched) + len(missing)
    headline = f"The register has {len(comparison.matched):,} of the {entries:,} entries of {name}."
    if timed := [pair for pair in comparison.matched if pair[0].hours is not None]:
        headline += (
            f" For the {len(timed):,} of them with hours that could be read, your list has"
            f" {hours(sum(entry.hours or 0 for entry, _ in timed))} and the register"
            f" {hours(sum(ours(rows) for _, rows in timed))}."
        )
    sections = (lines(f"{title} ({len(texts):,})", *texts) for title, texts in sides.items())
    return Answer(byline(analysis), headline, tuple(sections))


def _entry(entry: ListEntry) -> str:
    figures = str(entry.frequency or ""), "" if entry.hours is None else hours(entry.hours)
    return f"{entry.name} ({', '.join(filter(None, figures))})" if any(figures) else entry.name


def _rows(rows: Sequence[Deliverable], total: float) -> str:
    period = "" if rows[1:] else f"{phrases.how_often(rows[0])}, "
    return f"{listed([label(row) for row in rows], 3)} ({period}{hours(total)})"


def _kin(entry: ListEntry, unpaired: Sequence[Deliverable]) -> str:
    """Words cannot tell whether "Cube results" are the concrete tests, but a person can."""
    kin = [label(row) for row in unpaired if row.type == entry.type]
    return f"of the same type as {listed(kin, 2)}" if kin else ""
