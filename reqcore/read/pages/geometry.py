"""What a page is read into. Positions are in points from the top left, with the text upright."""

from collections.abc import Sequence
from typing import NamedTuple

from reqcore.model.documents import UnreadPart


class Words(NamedTuple):
    """The words of a page, as columns, which can be worked on without a loop for each word."""

    texts: list[str]
    lefts: list[float]
    rights: list[float]
    tops: list[float]
    bottoms: list[float]


class TextSpan(NamedTuple):
    """Words on one line with no wide gap between them."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    bold: bool


class Ruling(NamedTuple):
    """A drawn line. A horizontal one stands at y = `at` and runs along x."""

    at: float
    start: float
    end: float


class TextLine(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    bottom: float
    bold: bool = False
    margin: float = 0  # the right edge of its cell or column, where it has one


class PageTable(NamedTuple):
    rows: list[list[list[TextLine] | None]]  # None for a cell that continues the one above it
    top: float
    bottom: float
    columns: Sequence[TextSpan] = ()  # its first row, if it has no lines to mark its columns

    @property
    def text(self) -> str:
        return " ".join(line.text for row in self.rows for cell in row for line in cell or ())


class Page(NamedTuple):
    number: int  # from 1
    items: list[TextLine | PageTable]  # in reading order
    height: float = 0
    by_ocr: bool = False
    unread: str = ""  # the reason, if it could not be read
    spans: Sequence[TextSpan] = ()  # kept if it may start with the rest of a table with no lines
    asides: tuple[str, ...] = ()  # footnotes, and whatever else stands outside the running text
    unread_parts: tuple[UnreadPart, ...] = ()
