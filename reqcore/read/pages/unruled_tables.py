"""Finds tables that have no lines, from words that stand in columns."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from reqcore.read.layout.running_lines import has_page_number
from reqcore.read.layout.table_rows import is_header
from reqcore.read.layout.tick_columns import is_tick
from reqcore.read.pages.geometry import PageTable, TextLine, TextSpan
from reqcore.read.pages.spans import join
from reqcore.read.segment.line_roles import dangles
from reqcore.read.segment.markers import is_only_marker

Cells = list[list[TextLine]]

_WIDEST_CELL = 70  # characters on a line
_MOST_LINES = 120  # looked at from one start; a longer table goes on as another
_TOP_LINES = 8  # a running header, and the first lines under it
_NUMBER_HEADING = 8  # characters, as in "Sl. No."
_OVERHANG = 8  # points that a cell's text may reach into the next column


def with_unruled_tables(rows: list[list[TextSpan]]) -> Iterator[PageTable | list[list[TextSpan]]]:
    """The tables, and the stretches of rows between them."""
    start = at = 0
    while at < len(rows):
        found = _table_at(rows, at) if len(rows[at]) > 1 else None
        if found:
            yield from (rows[start:at], found[0])
            start = at = found[1]
        else:
            at += 1
    yield rows[start:]


def may_continue_a_table(rows: list[list[TextSpan]]) -> bool:
    return any(sum(not is_only_marker(it.text) for it in row) > 1 for row in rows[:_TOP_LINES])


def continued_table(columns: Sequence[TextSpan], rows: list[list[TextSpan]]) -> PageTable | None:
    """The rows at the top of a page that keep to the columns of the table before it."""
    lines = list(_aligned_lines(rows, 0, list(columns)))
    if not any(sum(map(bool, cells)) > 1 for cells, _ in lines):
        return None
    records: list[list[list[TextLine] | None]] = [[*record] for record in _records(lines)]
    return PageTable(records, rows[0][0].top, rows[len(lines) - 1][0].bottom, columns)


def _table_at(rows: list[list[TextSpan]], first: int) -> tuple[PageTable, int] | None:
    head = rows[first]
    texts = [span.text for span in head]
    words = [text for text in texts if not is_only_marker(text)]
    if len(words) < 2 or max(map(len, words)) > _WIDEST_CELL:
        return None
    headed = is_header(texts)
    if not headed and len(head) < 3:
        return None
    if 2 * sum(text[0].islower() for text in words) >= len(words):
        return None  # justified prose, with wide spaces
    lines = list(islice(_aligned_lines(rows, first, head), _MOST_LINES))
    records = _records(lines)
    fewest = 2 if headed and len(head) > 2 else 3
    if sum(sum(map(bool, record)) > 1 for record in records) < fewest:
        return None
    end = first + len(lines)
    return PageTable(
        [[*record] for record in records], head[0].top, rows[end - 1][0].bottom, head
    ), end


def _aligned_lines(
    rows: list[list[TextSpan]], first: int, head: list[TextSpan]
) -> Iterator[tuple[Cells, bool]]:
    """Each line that keeps to the columns of `head`, and whether there is space above it."""
    for at in range(first, len(rows)):
        cells, start = _in_columns(rows[at], head), rows[at][0]
        space = (start.top - rows[at - 1][0].bottom) / max(start.bottom - start.top, 1)
        apart = at > first and space > 0.6
        if not cells or (apart and (space > 4 or has_page_number(rows[at][-1].text))):
            return
        if apart and sum(map(bool, cells)) < 2 and (cells[0] or not _has_number_below(rows, at)):
            return
        yield cells, apart


def _has_number_below(rows: list[list[TextSpan]], at: int) -> bool:
    """Whether it is the top line of a tall cell, whose row has its number at half its height."""
    below = rows[at + 1][0] if at + 1 < len(rows) else None
    return below is not None and below.top < rows[at][0].bottom + 3 and is_only_marker(below.text)


def _records(lines: list[tuple[Cells, bool]]) -> list[Cells]:
    spaced = sum(apart for _, apart in lines) > 1
    records: list[Cells] = []
    for cells, apart in lines:
        numbered = bool(cells[0]) and is_only_marker(cells[0][0].text)
        if records and numbered and not apart:
            records.append(_with_its_top(records[-1], cells))
        elif not records or apart or (not spaced and _starts_record(records[-1], cells)):
            records.append(cells)
        else:
            records[-1] = [a + b for a, b in zip(records[-1], cells, strict=True)]
    return [record for record in records if any(record)]


def _with_its_top(above: Cells, cells: Cells) -> Cells:
    """Takes from the row above the lines that belong to this one, if its cells are centred."""
    level = above[0][0].top if above[0] else float("-inf")
    whole = []
    for upper, own in zip(above, cells, strict=True):
        starts = [at for at, it in enumerate(upper) if it.top > level + 3 and it.text[0].isupper()]
        overlaps = bool(upper) and upper[-1].bottom > cells[0][0].top + 3
        cut = (
            starts[-1] if starts and (own[0].text[0].islower() if own else overlaps) else len(upper)
        )
        whole.append(upper[cut:] + own)
        del upper[cut:]
    return whole


def _in_columns(row: list[TextSpan], head: list[TextSpan]) -> Cells | None:
    """The row's text under each heading, or None if it runs across them."""
    columns: list[list[TextSpan]] = [[] for _ in head]
    for span in row:
        overlaps = [min(span.right, it.right) - max(span.left, it.left) for it in head]
        if sum(overlap > _OVERHANG for overlap in overlaps) > 1:
            return None
        column = overlaps.index(max(overlaps))
        # Words to the right of a column of numbers lie under the next heading, which is centred.
        past = span.left > head[0].right and len(head) > 2 and len(head[0].text) < _NUMBER_HEADING
        columns[max(column, past)].append(span)
    margins = [*(after.left - _OVERHANG for _, after in pairwise(head)), head[-1].right]
    lines = [it and join(it, margin) for it, margin in zip(columns, margins, strict=True)]
    return [[line] if isinstance(line, TextLine) and line.text else [] for line in lines]


def _starts_record(record: Cells, cells: Cells) -> bool:
    """Whether a line with no space above it starts a row, or holds the rest of wrapped cells."""
    if not cells[0] or sum(map(bool, cells)) < 2:
        return False
    if any(is_tick(line.text) for cell in cells[1:] for line in cell):
        return True
    wraps = cells[0][0].text[0].islower() or (record[0] and dangles(record[0][-1].text))
    return not wraps and 3 * sum(map(bool, cells)) > 2 * sum(map(bool, record))
