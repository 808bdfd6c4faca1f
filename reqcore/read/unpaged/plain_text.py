"""Plain text, hard-wrapped or not, with the page marks of a printed filing."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, groupby, pairwise

from reqcore.read.blocks import Block, BlockCell, BlockRow, tidy
from reqcore.read.contents import Contents, OpenFile
from reqcore.read.layout.paragraphs import Run, paragraphs
from reqcore.read.layout.running_lines import evenly_spread, is_page_number, recurring_beside
from reqcore.read.layout.table_rows import table_blocks
from reqcore.read.pages.geometry import PageTable, TextSpan
from reqcore.read.pages.unruled_tables import with_unruled_tables
from reqcore.read.segment.line_roles import dangles, is_closed
from reqcore.read.segment.markers import is_only_marker
from reqcore.tables.decoding import text_of

_PAGE_MARK = re.compile(r"\f|<PAGE>", re.I)
_DECORATION = re.compile(r"(?:</?(?:TABLE|CAPTION|S|C|FN)>|[-=_*+| ])+", re.I)
_MARGIN_TITLE = re.compile(r"\s*([A-Za-z][^\t]{2,70})\t\s*(\d+\.\d+)\s*\t\s*(?=[A-Z(].{30})")
_COLUMN_GAP = re.compile(r" {3,}|(?<=\S) ?\| ?")
_PAGE_GAP = 6  # blank lines that stand for a page break in a filing converted from HTML
_PRINTED_WIDTH = 72  # characters; any longer line may have been wrapped
_NARROWEST = 45  # characters in the lines of an indented passage
_CHARACTER, _LINE = 6, 12  # points


def read_plain_text(file: OpenFile) -> Contents:
    return Contents(text_blocks(text_of(file.path.read_bytes())))


def text_blocks(text: str) -> list[Block]:
    raw = re.split(r"\r\n|[\r\n]", text.replace("\f", "\f\n"))
    lines = [tidy(line) for line in raw]
    marks = _page_marks(raw, lines) | _interruptions(lines)
    running = {at for at in recurring_beside(lines, marks) if not _opens_paragraph(lines, at)}
    marks |= evenly_spread(lines)
    for at in marks | running:
        lines[at] = ""
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines]
    rows = _tabbed_rows(raw, lines) | _aligned_rows(raw, lines)
    blocks: list[Block] = []
    for is_table, group in groupby(_runs(raw, lines, marks), key=lambda run: run[0] in rows):
        if is_table:
            blocks += table_blocks([row for at in dict(group) for row in rows[at]])
        else:
            blocks += paragraphs((run for _, run in group), text[:200_000])
    return blocks


def _opens_paragraph(lines: list[str], at: int) -> bool:
    """A filing may put each paragraph's first word on a line, where it looks like a header."""
    return lines[at].isalpha() and lines[at].istitle() and any(lines[at + 1 : at + 2])


def _page_marks(raw: list[str], lines: list[str]) -> set[int]:
    marks = set()
    blank = 0
    padded = ["", *lines, ""]
    for at, line in enumerate(lines):
        blank = 0 if line else blank + 1
        alone = not padded[at] or not padded[at + 2]
        is_mark = len(line) < 14 and _PAGE_MARK.match(raw[at].lstrip(" "))
        if is_mark or blank == _PAGE_GAP or (line and alone and is_page_number(line)):
            marks.add(at)
    return marks


def _interruptions(lines: list[str]) -> set[int]:
    """A line that keeps cutting sentences short is a footer, even with no page number by it."""
    filled = {at: line.rstrip("0123456789ivx") for at, line in enumerate(lines) if line}
    counts = Counter(filled.values())
    cuts = Counter(
        filled[b]
        for a, b in pairwise(filled)
        if b > a + 1 and len(lines[b]) > 15 and lines[b][0].isupper() and dangles(lines[a])
    )
    return {at for at, line in filled.items() if cuts[line] > 2 and counts[line] > 9}


def _wrap_width(lines: list[str]) -> int | None:
    """How long a line is that had to be wrapped, or None if each line is a paragraph."""
    long = [(line, after) for line, after in pairwise(filter(None, lines)) if len(line) > 30]
    broken = sorted(len(line) for line, after in long if after[0].islower() and not is_closed(line))
    if 8 * len(broken) <= len(long):
        return None
    return min(broken[len(broken) // 2], _PRINTED_WIDTH)


def _runs(raw: list[str], lines: list[str], marks: set[int]) -> Iterator[tuple[int, Run]]:
    width = _wrap_width(lines)
    indented = 10 * sum(line.startswith("  ") for line in raw) > len(raw)
    # In a double-spaced file, one blank line parts nothing.
    spaced = bool(width) and 20 * sum(bool(a and b) for a, b in pairwise(lines)) < len(lines)
    previous, blank, turned = "", 0, False
    for at, line in enumerate(lines):
        turned = turned or at in marks
        if not line:
            blank += 1
            continue
        room = (width or _PRINTED_WIDTH) - len(previous)
        if len(previous) > _NARROWEST:
            room = min(room, len(line) - len(previous))
        wrapped = (bool(width) or turned) and room <= len(line.partition(" ")[0])
        indent = _CHARACTER * (len(raw[at]) - len(raw[at].lstrip())) if indented else None
        if beside := _MARGIN_TITLE.match(raw[at]):
            yield at, Run(tidy(f"{beside[2]} {beside[1]}"), None, indent, True, True, False)
            line, blank, turned = tidy(raw[at][beside.end() :]), 2, False
        yield at, Run(line, None, indent, False, blank > spaced, wrapped, turned)
        previous, blank, turned = raw[at].rstrip(), 0, False


def _tabbed_rows(raw: list[str], lines: list[str]) -> dict[int, list[BlockRow]]:
    """The table rows that have tabs between their cells, by their line."""
    rows = {}
    for at, line in enumerate(raw):
        if "\t" in line and lines[at] and not _MARGIN_TITLE.match(line):
            cells = [cell for cell in map(tidy, line.split("\t")) if cell]
            words = list(dropwhile(is_only_marker, cells))
            if len(words) > 1 and (len(words[-1]) <= _PRINTED_WIDTH or is_closed(words[-1])):
                rows[at] = [[BlockCell([Block(cell)]) for cell in cells]]
    return rows


def _aligned_rows(raw: list[str], lines: list[str]) -> dict[int, list[BlockRow]]:
    """Tables that are set out with spaces. A table's first line has all its rows."""
    spans = [_spans(raw[at], at) for at, line in enumerate(lines) if line]
    rows: dict[int, list[BlockRow]] = {}
    for table in with_unruled_tables([line for line in spans if line]):
        if isinstance(table, PageTable):
            first = int(table.top) // _LINE
            rows.update({at: [] for at in range(first, int(table.bottom) // _LINE)})
            texts = [[" ".join(it.text for it in cell or ()) for cell in row] for row in table.rows]
            rows[first] = [
                [BlockCell([Block(text)] if text else []) for text in row] for row in texts
            ]
    return rows


def _spans(line: str, at: int) -> list[TextSpan]:
    edges = [0, *(edge for gap in _COLUMN_GAP.finditer(line) for edge in gap.span()), len(line)]
    top = at * _LINE
    return [
        TextSpan(text, left * _CHARACTER, right * _CHARACTER, top, top + _LINE, False)
        for left, right in zip(edges[::2], edges[1::2], strict=True)
        if (text := line[left:right].strip("| \t\xa0\f"))
    ]
