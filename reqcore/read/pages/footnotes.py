"""Takes the footnotes off a page, so that they do not land in a sentence that runs on."""

import re
from collections.abc import Collection
from itertools import pairwise
from statistics import median

from reqcore.read.pages.geometry import PageTable, TextLine

_MARK = re.compile(r"(\d{1,2}|[*†‡]+)[.)]? ?(?=[^\d\s.])")
_SMALLER = 0.93  # of the height of the page's lines


def without_footnotes(
    items: list[TextLine | PageTable], marks: Collection[str]
) -> tuple[list[TextLine | PageTable], list[str]]:
    """`marks` are the raised figures that the page's text has."""
    lines = [it for it in items if isinstance(it, TextLine)]
    if not marks or len(lines) < 2:
        return items, []
    usual = median(it.bottom - it.top for it in lines[: len(lines) // 2])
    notes: list[list[TextLine]] = []
    for before, line in pairwise(lines):
        height, mark = line.bottom - line.top, _MARK.match(line.text)
        if height > _SMALLER * usual:
            continue
        if mark and mark[1] in marks:
            notes.append([line])
        elif notes and notes[-1][-1] is before and line.top - before.bottom < 0.6 * height:
            notes[-1].append(line)
    taken = {line for note in notes for line in note}
    texts = (" ".join(line.text for line in note) for note in notes)
    rest = [it for it in items if isinstance(it, PageTable) or it not in taken]
    return rest, [_MARK.sub("", text, 1) for text in texts]
