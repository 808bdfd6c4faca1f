"""What every format is read into, before it is cut into statements."""

import re
from dataclasses import dataclass, field

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_PLAIN = _LIGATURES | dict.fromkeys("\u2010\u2011", "-")
_NOTE_NUMBER = re.compile(r" ?[(\[]?(?:\d\d?|[*†‡]+)[)\]]? ?")
_WORD_END = re.compile(r"(?:[a-z]{3}|[a-z)][.,;:]) ?$")
_FOOTNOTE_MARK = re.compile("(?:(?<=[a-z]{3})|(?<=[a-z][.,;]))[⁰¹²³⁴-⁹]+")
_ODD = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b-\u2011\u2060\ud800-\udfffﬀ-ﬆ\ufeff\ufffe\uffff]"
)


@dataclass(slots=True)
class Block:
    """A paragraph or a table row, with whatever its format says about it."""

    text: str  # with its clause number or bullet
    page: int | None = None
    turns: tuple[tuple[int, int], ...] = ()  # (offset in the text, page) where a new page starts
    indent: float | None = None  # in points
    bold: bool = False
    heading: int = 0  # its level, where the format marks it as a heading
    depth: int = 0  # its level, where the format marks it as a list item
    cells: tuple[tuple[str, str], ...] = ()  # of the table row that it is, or stands in
    is_row: bool = False
    is_aside: bool = False  # a footnote or the like, which belongs to no clause
    is_declined: bool = False  # it is an option whose box is not ticked

    def page_at(self, offset: int) -> int | None:
        page = self.page
        for start, later in self.turns:
            if start <= offset:
                page = later
        return page


@dataclass(slots=True)
class BlockCell:
    blocks: list[Block] = field(default_factory=list)
    merged: bool = False  # it continues the cell above it

    @property
    def text(self) -> str:
        return " ".join([block.text for block in self.blocks])


BlockRow = list[BlockCell]  # one cell for each column; those that a wide cell covers are empty


def is_footnote_mark(before: str, raised: str) -> bool:
    """Whether raised text marks a note. It may instead be a power, or the "th" of a date."""
    return bool(_NOTE_NUMBER.fullmatch(raised) and _WORD_END.search(before[-4:]))


def tidy(text: str) -> str:
    """Single spaces, plain hyphens, ligatures spelt out, and no invisible or raised marks."""
    if not (text.isascii() and text.isprintable()):
        text = _FOOTNOTE_MARK.sub("", text)
        text = _ODD.sub(lambda odd: _PLAIN.get(odd[0], ""), text)
    return " ".join(text.split())
