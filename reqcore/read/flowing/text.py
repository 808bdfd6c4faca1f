"""Plain text, hard-wrapped or not, with the page marks of a printed filing."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from reqcore.read.blocks import Block, tidy
from reqcore.read.cut.markers import is_only_marker
from reqcore.read.cut.wording import is_closed
from reqcore.read.layout.furniture import is_page_number, recurring_beside
from reqcore.read.layout.paragraphs import Run, paragraphs
from reqcore.read.layout.tables import Cell, table_blocks

_PAGE_MARK = re.compile(r"\f|<PAGE>", re.I)
_DECORATION = re.compile(r"(?:</?(?:TABLE|CAPTION|S|C|FN)>|[-=_*+| ])+", re.I)
_PAGE_GAP = 6  # blank lines that stand for a page break in a filing converted from HTML
_PRINTED_WIDTH = 72  # characters; any longer line may have been wrapped
_CHARACTER = 6  # points


def text_blocks(text: str) -> list[Block]:
    raw = re.split(r"\r\n|[\r\n]", text)
    lines = [tidy(line) for line in raw]
    marks = _page_marks(raw, lines)
    for at in marks | recurring_beside(lines, marks):
        lines[at] = ""
    runs = _runs(raw, lines, marks)
    blocks: list[Block] = []
    for is_table, group in groupby(runs, key=lambda run: "\t" in run.text):
        if is_table:
            blocks += table_blocks([_cells(run.text) for run in group])
        else:
            blocks += paragraphs(group, text[:200_000])
    return blocks


def _page_marks(raw: list[str], lines: list[str]) -> set[int]:
    marks = set()
    blank = 0
    padded = ["", *lines, ""]
    for at, line in enumerate(lines):
        blank = 0 if line else blank + 1
        alone = not padded[at] or not padded[at + 2]
        if blank == _PAGE_GAP or (line and alone and is_page_number(line)):
            marks.add(at)
        elif _PAGE_MARK.match(raw[at].lstrip(" ")) and len(line) < 14:
            marks.add(at)
    return marks


def _wrap_width(lines: list[str]) -> int | None:
    """How long a line is that had to be wrapped, or None if each line is a paragraph."""
    long = [(line, after) for line, after in pairwise(filter(None, lines)) if len(line) > 30]
    broken = sorted(len(line) for line, after in long if after[0].islower() and not is_closed(line))
    if 8 * len(broken) <= len(long):
        return None
    return min(broken[len(broken) // 2], _PRINTED_WIDTH)


def _runs(raw: list[str], lines: list[str], marks: set[int]) -> Iterator[Run]:
    width = _wrap_width(lines)
    indented = 10 * sum(line.startswith("  ") for line in raw) > len(raw)
    # In a double-spaced file, one blank line parts nothing.
    spaced = bool(width) and 20 * sum(bool(a and b) for a, b in pairwise(lines)) < len(lines)
    previous, blank, turned = "", 0, False
    for at, line in enumerate(lines):
        turned = turned or at in marks
        if not line or _DECORATION.fullmatch(line):
            blank += 1
            continue
        room = (width or _PRINTED_WIDTH) - len(previous)
        wrapped = (bool(width) or turned) and room <= len(line.partition(" ")[0])
        indent = _CHARACTER * (len(raw[at]) - len(raw[at].lstrip())) if indented else None
        text = _tabbed(raw[at]) or line
        yield Run(text, None, indent, False, blank > spaced, wrapped, turned)
        previous, blank, turned = raw[at].rstrip(), 0, False


def _tabbed(line: str) -> str:
    """The line's cells with tabs between them, if it is a row of a table."""
    if "\t" not in line:
        return ""
    cells = [cell for cell in map(tidy, line.split("\t")) if cell]
    words = [cell for cell in cells if not is_only_marker(cell)]
    if len(words) < 2 or len(words[-1]) > _PRINTED_WIDTH and not is_closed(words[-1]):
        return ""
    return "\t".join(cells)


def _cells(text: str) -> list[Cell]:
    return [Cell([Block(cell)]) for cell in text.split("\t")]
