"""Turns the positioned lines of a document's pages into blocks."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reqcore.read.blocks import Block, BlockCell, BlockRow
from reqcore.read.layout.paragraphs import Run, paragraphs
from reqcore.read.layout.running_lines import page_bodies
from reqcore.read.layout.table_rows import is_header, table_blocks
from reqcore.read.pages.geometry import Page, PageTable, TextLine, TextSpan
from reqcore.read.pages.spans import rows_of
from reqcore.read.pages.unruled_tables import continued_table
from reqcore.read.segment.line_roles import dangles, is_closed
from reqcore.read.segment.markers import find_marker

_VOCABULARY_PAGES = 60


def page_blocks(pages: Sequence[Page]) -> list[Block]:
    flow = _Flow(" ".join(item.text for page in pages[:_VOCABULARY_PAGES] for item in page.items))
    for page, items in zip(pages, page_bodies(pages), strict=True):
        flow.add_page(page.number, _with_continued_table(page, items, flow.columns))
    flow.end_text()
    flow.end_table()
    asides = [Block(text, page.number, is_aside=True) for page in pages for text in page.asides]
    return list(heapq.merge(_mended(flow.blocks), asides, key=lambda block: block.page or 0))


def _with_continued_table(
    page: Page, body: list[TextLine | PageTable], columns: Sequence[TextSpan]
) -> list[TextLine | PageTable]:
    """Alone, a page cannot tell the last rows of a table from prose, or from two columns of it."""
    if not (columns and page.spans and body):
        return body
    first = body[0]
    if isinstance(first, PageTable) and (
        not first.columns or is_header([it.text for it in first.columns])
    ):
        return body
    top, bottom = min(it.top for it in body), max(it.bottom for it in body)
    spans = [it for it in page.spans if top < (it.top + it.bottom) / 2 < bottom]
    table = continued_table(columns, rows_of(spans))
    if not table or any(it.top < table.bottom - 3 and it.bottom > table.bottom + 3 for it in body):
        return body
    return [table, *(it for it in body if it.bottom > table.bottom + 3)]


class _Flow:
    """Holds the text or the table that is running on, until something ends it."""

    def __init__(self, vocabulary: str) -> None:
        self.vocabulary = vocabulary
        self.blocks: list[Block] = []
        self.runs: list[Run] = []
        self.rows: list[list[list[Run] | None]] = []
        self.columns: Sequence[TextSpan] = ()  # of that table, if it has no lines
        self.room = 0.0  # what was left at the end of the latest line

    def add_page(self, number: int, items: list[TextLine | PageTable]) -> None:
        lines = [item for item in items if isinstance(item, TextLine)]
        runs = self._runs(lines, number)
        for at, item in enumerate(items):
            if isinstance(item, PageTable):
                self.end_text()
                self._add_table(item, number, starts_page=at == 0)
            else:
                self.end_table()
                self.runs.append(next(runs))

    def _runs(self, lines: list[TextLine], page: int) -> Iterator[Run]:
        rights = sorted(line.right for line in lines)
        # One line in ten may stick out, and a page of short lines shows no margin at all.
        margin = max(rights[len(rights) * 9 // 10], 0.7 * 612) if lines else 0
        leading = _leading(lines)
        before = None
        for line in lines:
            text, height = line.text, line.bottom - line.top
            turned = before is None or line.top < before.top - height
            apart = before is None or turned or line.top - before.bottom > leading + 0.3 * height
            letter = (line.right - line.left) / len(text)
            wrapped = self.room < letter * (len(text.partition(" ")[0]) + 3) + 6
            self.room, before = (line.margin or margin) - line.right, line
            yield Run(
                text, page, None if line.margin else line.left, line.bold, apart, wrapped, turned
            )

    def _add_table(self, table: PageTable, page: int, starts_page: bool) -> None:
        rows = [
            [None if cell is None else list(self._runs(cell, page)) for cell in row]
            for row in table.rows
        ]
        widths = [len(row) for row in self.rows[:1] + self.rows[-1:]]
        if not starts_page or len(rows[0]) not in widths:
            self.end_table()
        else:
            rows = [row for row in rows if _texts(row) != _texts(self.rows[0])]  # its header again
            if rows and _is_rest_of(self.rows[-1], rows[0]):
                halves = zip(self.rows[-1], rows.pop(0), strict=True)
                self.rows[-1] = [(a or []) + b if b else a for a, b in halves]
        self.rows += rows
        self.columns = table.columns

    def end_text(self) -> None:
        self.blocks += paragraphs(self.runs, self.vocabulary)
        self.runs = []

    def end_table(self) -> None:
        if self.rows:
            self.blocks += table_blocks([self._row(row) for row in self.rows])
            self.rows, self.columns = [], ()

    def _row(self, row: list[list[Run] | None]) -> BlockRow:
        return [
            BlockCell(list(paragraphs(runs or (), self.vocabulary)), runs is None) for runs in row
        ]


def _leading(lines: list[TextLine]) -> float:
    """The usual space between two lines of one paragraph."""
    inside = [round(b.top - a.bottom) for a, b in pairwise(lines) if b.text[0].islower()]
    return Counter(inside).most_common(1)[0][0] if inside else 2


def _texts(row: list[list[Run] | None]) -> list[str]:
    return [run.text for runs in row for run in runs or ()]


def _is_rest_of(above: list[list[Run] | None], row: list[list[Run] | None]) -> bool:
    """Whether the first row of a page is the rest of the last row of the page before."""
    if len(above) != len(row):
        return False
    halves = [(a[-1].text, b[0].text) for a, b in zip(above, row, strict=True) if a and b]
    broken = any(b[0].islower() or dangles(a) for a, b in halves)
    return bool(halves) and (not row[0] or (broken and not all(row)) or halves[0][1][0].islower())


def _mended(blocks: list[Block]) -> Iterator[Block]:
    """Join a sentence that leaves a layout table, or enters one, at a page break."""
    held = None
    for block in blocks:
        if held and _runs_on(held, block) and block.page:
            size = len(held.text) + 1
            later = ((0, block.page), *block.turns)
            held.turns += tuple((size + offset, page) for offset, page in later)
            held.text += " " + block.text
            continue
        if held:
            yield held
        held = block
    if held:
        yield held


def _runs_on(first: Block, second: Block) -> bool:
    if first.is_row or second.is_row or not second.text[0].islower():
        return False
    turned = first.page_at(len(first.text)) != second.page
    return turned and not is_closed(first.text) and not find_marker(second.text)
