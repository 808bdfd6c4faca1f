"""Mends paragraphs that a word processor or a web page holds in pieces."""

from collections.abc import Sequence
from dataclasses import replace

from reqcore.read.blocks import Block, tidy
from reqcore.read.layout.paragraphs import Run, paragraphs
from reqcore.read.layout.running_lines import is_page_number, recurring_beside
from reqcore.read.segment.line_roles import dangles, is_closed, is_title
from reqcore.read.segment.markers import DIVISION, find_marker

_FULL_LINE = 60  # characters


def broken_lines(text: str) -> list[str]:
    """The paragraphs in text that has line breaks, some of which only wrap a sentence."""
    lines = [line for line in map(tidy, text.split("\n")) if line]
    if len(lines) < 2:
        return lines
    runs = (
        Run(line, None, None, False, False, len(before) > _FULL_LINE)
        for before, line in zip(["", *lines], lines, strict=False)
    )
    return [block.text for block in paragraphs(runs)]


def stitch(blocks: Sequence[Block], page_breaks: Sequence[int] = ()) -> list[Block]:
    """Drop page numbers and running lines, and join the halves of each broken sentence."""
    texts = [block.text for block in blocks]
    numbers = {at for at, text in enumerate(texts) if is_page_number(text)}
    marks = numbers | {at for at in page_breaks if at < len(texts)}
    dropped = numbers | recurring_beside(texts, marks)
    whole: list[Block] = []
    turned = False
    for at, block in enumerate(blocks):
        turned = turned or at in marks
        if at in dropped:
            continue
        if whole and _is_second_half(whole[-1], block, turned):
            whole[-1] = replace(whole[-1], text=f"{whole[-1].text} {block.text}")
        else:
            whole.append(block)
        turned = False
    return whole


def _is_second_half(first: Block, second: Block, turned: bool) -> bool:
    text = first.text
    if first.is_row or second.is_row or second.heading or find_marker(second.text):
        return False
    marker = find_marker(text)
    if marker and marker.end >= len(text):
        return marker.style != DIVISION
    if first.heading or first.cells != second.cells or is_closed(text):
        return False
    if dangles(text) and not text.endswith((",", " and", " or")):
        return True
    long = len(text) > _FULL_LINE and not is_title(text)
    return long and (second.text[0].islower() or (turned and not is_title(second.text)))
