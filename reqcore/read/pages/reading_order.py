"""Puts the words of a page in reading order: lines, columns, margin titles and tables."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from reqcore.read.blocks import tidy
from reqcore.read.pages.geometry import Page, PageTable, TextLine, TextSpan, Words
from reqcore.read.pages.ruled_tables import RuledGrid
from reqcore.read.pages.spans import join, rows_of, spans_of, without_marks
from reqcore.read.pages.unruled_tables import may_continue_a_table, with_unruled_tables
from reqcore.read.segment.line_roles import is_label, is_title
from reqcore.read.segment.markers import is_only_marker

_COLUMN_LINES = 4  # full lines that make a column; the last may end after two
_TOP_SPANS = 30
_NARROWEST_COLUMN = 110  # points


def arrange(
    page: Page,
    words: Words,
    grids: list[RuledGrid],
    is_bold: Callable[[int], bool],
    sideways: Sequence[TextSpan] = (),
) -> Page:
    """`sideways` are words in the grids' cells that run up or down, in the order of reading."""
    spans = without_marks(spans_of(words, is_bold, grids))
    if may_continue_a_table(rows_of(heapq.nsmallest(_TOP_SPANS, spans, key=lambda it: it.top))):
        page = page._replace(spans=tuple(spans))
    for grid in grids:
        spans += _turned_cells(grid, sideways)
    tables = []
    for grid in grids:
        inside = [span for span in spans if grid.holds(span)]
        table = _table(grid, inside)
        # A box, or a table that never has two cells filled side by side, only frames prose.
        if any(sum(cell != [] for cell in row) > 1 for row in table.rows) and inside:
            spans = [span for span in spans if not grid.holds(span)]
            tables.append(table)
    items: list[TextLine | PageTable] = []
    for table in tables:
        items += _flow([span for span in spans if span.top < table.top], 0)
        spans = [span for span in spans if span.top >= table.top]
        items.append(table)
    items += _flow(spans, 0)
    return page._replace(items=[it for it in items if isinstance(it, PageTable) or it.text])


def _turned_cells(grid: RuledGrid, words: Sequence[TextSpan]) -> list[TextSpan]:
    cells: dict[tuple[int, int], list[TextSpan]] = {}
    for word in filter(grid.holds, words):
        cells.setdefault(grid.cell_of(word), []).append(word)
    return [cell[0]._replace(text=" ".join(it.text for it in cell)) for cell in cells.values()]


def _table(grid: RuledGrid, spans: list[TextSpan]) -> PageTable:
    cells: dict[tuple[int, int], list[TextSpan]] = {}
    for span in spans:
        cells.setdefault(grid.cell_of(span), []).append(span)
    rows = [
        [
            None if grid.is_merged(n, column) else _lines(cells.get((n, column), []), right)
            for column, right in enumerate(band.walls[1:])
        ]
        for n, band in enumerate(grid.bands)
    ]
    return PageTable(rows, grid.bands[0].top, grid.bands[-1].bottom)


def _lines(spans: list[TextSpan], margin: float) -> list[TextLine]:
    return [line for row in rows_of(spans) if (line := join(row, margin)).text]


def _flow(spans: list[TextSpan], margin: float) -> list[TextLine | PageTable]:
    rows = rows_of(spans)
    gutter = _gutter(rows)
    if gutter is None and len(rows) == len(spans):
        return [join(row, margin) for row in rows]
    if gutter is None:
        return [
            item
            for part in with_unruled_tables(rows)
            for item in (
                [part] if isinstance(part, PageTable) else _with_margin_titles(part, margin)
            )
        ]
    items: list[TextLine | PageTable] = []
    zone: list[TextSpan] = []
    for row in [*rows, []]:
        if row and not _spans_columns(row, gutter, rows):
            zone += row
            continue
        for side in (True, False):
            column = [span for span in zone if (span.left < gutter) == side]
            items += _flow(column, max((span.right for span in column), default=0))
        items += [join(row, margin)] if row else []
        zone = []
    return items


def _spans_columns(row: list[TextSpan], gutter: float, rows: list[list[TextSpan]]) -> bool:
    """Whether it crosses the gutter, or is a header or footer set apart from the columns."""
    if any(span.left < gutter < span.right for span in row):
        return True
    height = row[0].bottom - row[0].top
    if row is rows[0]:
        return rows[1][0].top - row[0].bottom > height
    return row is rows[-1] and row[0].top - rows[-2][0].bottom > height


def _gutter(rows: list[list[TextSpan]]) -> float | None:
    """The x between two columns of prose."""
    starts = [span.left for row in rows for span in row[1:] if span.left > row[0].left + 150]
    # The lines of one column may fall between those of the other.
    starts += [max(a[0].left, b[0].left) for a, b in pairwise(rows) if _side_by_side(a[0], b[0])]
    if len(starts) < 2:
        return None
    wide = [span for row in rows for span in row if span.right - span.left > _NARROWEST_COLUMN]
    if len(wide) < _COLUMN_LINES + 2:
        return None
    for start in sorted({round(start) for start in starts}):
        gutter = start - 3
        left = [span for span in wide if span.right <= gutter]
        right = [span for span in wide if span.left >= gutter]
        crossing = len(wide) - len(left) - len(right)
        enough = len(left) >= _COLUMN_LINES and len(right) >= (_COLUMN_LINES if crossing > 2 else 2)
        if enough and crossing < len(left) + len(right) and _is_prose(left) and _is_prose(right):
            widths = [median_low(span.right - span.left for span in it) for it in (left, right)]
            if min(widths) > 0.65 * max(widths) or len(right) > 1.5 * len(left) > 30:
                return gutter
    return None


def _side_by_side(upper: TextSpan, lower: TextSpan) -> bool:
    if lower.top >= upper.bottom or abs(lower.left - upper.left) < 150:
        return False
    return min(upper.right, lower.right) < max(upper.left, lower.left)


def _is_prose(spans: list[TextSpan]) -> bool:
    return 4 * sum(span.text[0].islower() for span in spans) >= len(spans)


def _with_margin_titles(rows: list[list[TextSpan]], margin: float) -> Iterator[TextLine]:
    """Lines in order, with a title that stands beside a clause moved in front of it."""
    edge = _body_edge(rows)
    at = 0
    while at < len(rows):
        end = at
        while end < len(rows) and _margin_words(rows[end], edge, first=end == at):
            end += 1
        titles = [span for row in rows[at:end] for span in row if span.right < edge]
        numbers = [span for span in titles if is_only_marker(span.text)][:1]
        title = tidy(" ".join(span.text for span in titles if span not in numbers))
        bodies = [[span for span in row if span.right >= edge] for row in rows[at:end]]
        if titles and any(bodies) and (is_title(title) or is_label(title)):
            heading = join(numbers + [span for span in titles if span not in numbers], margin)
            yield heading._replace(right=heading.left, bold=True)
            yield from (join(body, margin) for body in bodies if body)
        else:
            end = max(end, at + 1)
            yield from (join(row, margin) for row in rows[at:end])
        at = end


def _body_edge(rows: list[list[TextSpan]]) -> float:
    """Where the prose starts, if there is room for titles to the left of it."""
    starts = sorted(span.left for row in rows for span in row if span.right - span.left > 220)
    if len(starts) < _COLUMN_LINES:
        return 0
    edge = starts[len(starts) // 5] - 2
    return edge if edge - min(row[0].left for row in rows) > 60 else 0


def _margin_words(row: list[TextSpan], edge: float, first: bool) -> bool:
    beside = [span for span in row if span.left < edge]
    if not beside or beside[-1].right >= edge or all(is_only_marker(it.text) for it in beside):
        return False
    starts_clause = any(is_only_marker(span.text) or span.text[0].isdigit() for span in beside)
    return first or not starts_clause
