"""Text that a document shows but does not adopt: unticked options, and clauses not used."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from reqcore.read.blocks import Block
from reqcore.read.segment.markers import find_marker
from reqcore.read.segment.sections import section_title

TICKED, UNTICKED = "☒", "☐"

# The private characters are Wingdings'.
_ON = r"[☒☑⊠🗷🗹\uf0fd\uf0fe\uf078]|\[ ?[xX✓✔] ?\]"
_OFF = r"[☐□❑❏◻\uf0a8\uf06f\uf071]|\[ \]"
_BOX = re.compile(f"(?P<on>{_ON})|{_OFF}")
_TICK_MATTERS = re.compile(
    r"\b(?:if|where|when|unless|as|only)\b.{,40}\b(?:check|tick|mark)ed\b", re.I
)
_NEARBY = 20  # blocks between the boxes of one form

_GONE = (
    r"not (?:used|applicable|required|included|in (?:this )?contract)|does not apply|n/a"
    r"|(?:intentionally )?(?:deleted|omitted)|reserved"
)
_HERE = (
    r"(?: (?:to|for|in|on|under) (?:this|the) (?:contract|project|tender|agreement|works?|job))?"
)
_SAYS = rf"(?:(?:this )?(?:clause|paragraph|article|section|item) (?:is )?)?(?:{_GONE}){_HERE}"
_BRACKETED = rf"[(\[]{_SAYS}\.?[)\]]"
_UNUSED_FIRST = re.compile(rf"({_BRACKETED}) \w", re.I)
# After a colon, "Not required" is an answer, which the classifier reads.
_UNUSED_LAST = re.compile(rf"(?:({_BRACKETED})|(?:(?<=\.)| [-–—]+) ({_SAYS}))[.:]?$", re.I)
_UNUSED_ALONE = re.compile(rf"[(\[]?{_SAYS}\W*", re.I)
_UNUSED_CELL = re.compile(r"\W*(?:not used|(?:intentionally )?(?:deleted|omitted))\W*", re.I)
_LONGEST_MARK = 70  # characters


def unused_mark(block: Block) -> str:
    """The words, such as "(NOT USED)", that withdraw whatever else the block says."""
    if section_title(block.text.replace(" | ", " ")):
        return ""
    if block.is_row:
        cells = block.text.split(" | ")
        marks = (cell if _UNUSED_CELL.fullmatch(cell) else _mark_in(cell) for cell in cells)
        return next(filter(None, marks), "")
    marker = find_marker(block.text)
    return _mark_in(block.text[marker.end if marker else 0 :])


def says_unused(text: str) -> bool:
    return bool(_UNUSED_ALONE.fullmatch(text))


def _mark_in(text: str) -> str:
    if first := _UNUSED_FIRST.match(text):
        return first[1]
    last = _UNUSED_LAST.search(text, max(len(text) - _LONGEST_MARK, 0))
    return last[1] or last[2] if last and last.start() else ""


def with_boxes_obeyed(blocks: Sequence[Block]) -> Sequence[Block]:
    """Empty boxes with no ticked one near them are only the bullets of a checklist."""
    boxed = {at: boxes for at, it in enumerate(blocks) if (boxes := list(_BOX.finditer(it.text)))}
    if not boxed:
        return blocks
    chosen = [
        at
        for at, block in enumerate(blocks)
        if any(box["on"] for box in boxed.get(at, ())) or _TICK_MATTERS.search(block.text)
    ]
    obeyed = list(blocks)
    for at, boxes in boxed.items():
        nearest = bisect_left(chosen, at - _NEARBY)
        if nearest < len(chosen) and chosen[nearest] <= at + _NEARBY:
            obeyed[at] = _obeyed(blocks[at], boxes)
    return obeyed


def _obeyed(block: Block, boxes: list[re.Match[str]]) -> Block:
    text = block.text
    if any(box["on"] for box in boxes):
        cells = tuple((name, kept) for name, value in block.cells if (kept := _ticked(value)))
        text = " | ".join(filter(None, map(_ticked, text.split(" | "))))
        return replace(block, text=text, cells=cells)
    marker = find_marker(text)
    leads = boxes[0].start() <= (marker.end if marker else 0)
    if len(boxes) > 1 or not (leads or boxes[0].end() == len(text)):
        return block  # a choice that is still to be made
    return replace(block, text=_ticked(_BOX.sub("", text)), is_declined=True)


def _ticked(text: str) -> str:
    """Of "☐ daily ☒ weekly ☐ monthly", or "daily ☐ weekly ☒", the options that are ticked."""
    boxes = list(_BOX.finditer(text))
    edges = [0, *(edge for box in boxes for edge in box.span()), len(text)]
    parts = [text[start:end].split() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    trailing = len(boxes) > 1 and not any(map(str.isalnum, "".join(parts[-1])))
    # The option at the open end runs on into the sentence, and is as long as the others.
    longest = max(map(len, parts[1:-1]), default=len(text))
    for at, box in enumerate(boxes):
        if box["on"]:
            continue
        if trailing:
            del parts[at][-longest:]
        else:
            option = " ".join(parts[at + 1][:longest])
            parts[at + 1][:longest] = ["."] if option.endswith(".") and box is boxes[-1] else []
    return " ".join(word for part in parts for word in part).replace(" .", ".").strip("| ")
