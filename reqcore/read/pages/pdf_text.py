"""The words of a PDF page's text layer."""

import math
import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, pairwise, repeat

from pypdfium2 import PdfTextPage

from reqcore.read.pages import fonts, pdfium
from reqcore.read.pages.geometry import Words

_BOLD = re.compile(rb"Bold|Black|Heavy|Demi", re.I)
# As in "ofConstruction". Only a page that has one is worth measuring letter by letter.
_RUN_TOGETHER = re.compile("(?<=[a-z])[a-z][A-Z](?=[a-z])")
_NARROW_SPACE = 0.11  # of the line's height
_DESCENT = 0.33  # of a letter's height above the baseline
# A figure that may be raised: "weekly1", "noon.2" or "report 3". "m2" is a unit.
_FOOTNOTE_MARK = re.compile(
    r"(?:(?<=[a-z]{3})|(?<=[a-z)][.,;:])|(?<=[a-z]\))) {,2}(\d\d?|[*†‡]+)(?![\w%]|\.\d)"
)
_RAISED = (0.15, 0.7)  # of the line's height

WordAt = tuple[int, str]  # where a word starts in the layer, and its text


@dataclass(frozen=True, slots=True)
class Frame:
    """Turns a PDF's coordinates into positions on the page as it is held to be read."""

    box: pdfium.Box
    turns: int  # quarter turns clockwise that the text is drawn at

    @property
    def height(self) -> float:
        left, bottom, right, top = self.box
        return right - left if self.turns % 2 else top - bottom

    @property
    def width(self) -> float:
        return Frame(self.box, self.turns + 1).height

    def share(self, box: pdfium.Box) -> float:
        """Of the page's area."""
        return (box[2] - box[0]) * (box[3] - box[1]) / max(self.width * self.height, 1)

    def cropped(self, words: Words) -> list[int]:
        """The words that lie off the page."""
        width, height = self.width, self.height
        starts, ends = min(words.rights + words.bottoms, default=1), max(words.lefts, default=0)
        if starts > 0 and ends < width and max(words.tops, default=0) < height:
            return []
        off: list[int] = []
        for at, (_, left, right, top, bottom) in enumerate(zip(*words, strict=True)):
            # A line that is too long, as those of a damaged font are, is still one line.
            follows = at and off[-1:] != [at - 1] and abs(bottom - words.bottoms[at - 1]) < 3
            runs_over = follows and left - words.rights[at - 1] < 3 * (bottom - top)
            if right <= 0 or bottom <= 0 or top >= height or (left >= width and not runs_over):
                off.append(at)
        return off

    def place(self, box: pdfium.Box) -> tuple[float, float, float, float]:
        """Left, right, top and bottom."""
        sides = self.place_all(*([side] for side in box))
        return sides[0][0], sides[1][0], sides[2][0], sides[3][0]

    def place_all(self, *sides: Sequence[float]) -> list[list[float]]:
        """Columns of PDF boxes (left, bottom, right, top) as lefts, rights, tops and bottoms."""
        order = ((0, 2, 3, 1), (3, 1, 2, 0), (2, 0, 1, 3), (1, 3, 0, 2))[self.turns]
        columns = []
        for n, side in enumerate(order):
            near = order[n - n % 2]
            origin = self.box[near]
            if near < 2:
                columns.append([value - origin for value in sides[side]])
            else:
                columns.append([origin - value for value in sides[side]])
        return columns


class TextLayer:
    def __init__(self, text_page: PdfTextPage) -> None:
        self._handle = pdfium.address(text_page.raw)
        self.text, self.is_garbled = self._characters(text_page)
        self.footnote_marks: set[str] = set()
        self.text = _FOOTNOTE_MARK.sub(self._without_mark, self.text)
        pieces = self.text.split(" ")
        starts = accumulate([len(piece) + 1 for piece in pieces], initial=0)
        self._starts = list(compress(starts, pieces))
        self._texts = list(filter(None, pieces))

    def _characters(self, text_page: PdfTextPage) -> tuple[str, bool]:
        count, text, garbled = text_page.count_chars(), text_page.get_text_range(), False
        if len(text) != count or fonts.looks_broken(self._handle, text):
            text, garbled = fonts.recovered(self._handle, count)
        # PDFium marks a hyphen that ends a line, and leaves out the line break after it.
        text = text.replace("\x02", "\ufffe")
        for space in "\r\n\t\xa0":
            text = text.replace(space, " ")
        return text, garbled or fonts.is_punctuation(text)

    def _without_mark(self, found: re.Match[str]) -> str:
        """As many characters as before, since PDFium knows each by its index."""
        before, first = found.start() - 1, found.start(1)
        rise = pdfium.baseline(self._handle, first) - pdfium.baseline(self._handle, before)
        if rise < 1:
            return found[0]
        _, top, right, bottom, left, *_ = pdfium.char_boxes(self._handle, [before, first])
        height = top - bottom
        if not (
            _RAISED[0] * height < rise < _RAISED[1] * height and -1 < left - right < height / 2
        ):
            return found[0]
        self.footnote_marks.add(found[1])
        return fonts.FILLER * len(found[0])

    def objects(self) -> list[tuple[WordAt, int]]:
        """Each word, with the text object that draws it."""
        words = list(zip(*self._pieces(), strict=True))
        return [(word, pdfium.char_object(self._handle, word[0])) for word in words]

    def boxes(self, words: Sequence[WordAt]) -> list[pdfium.Box]:
        ends = [at for start, text in words for at in (start, start + len(text) - 1)]
        sides = pdfium.char_boxes(self._handle, ends)
        corners = list(zip(sides[0::2], sides[1::2], strict=True))
        return [pdfium.around(corners[at : at + 4]) for at in range(0, len(corners), 4)]

    def _pieces(self) -> tuple[list[int], list[str]]:
        starts, texts = self._starts, self._texts
        if "\ufffe" in self.text:
            starts, texts = _split_at_hyphens(starts, texts)
        if any(self._gaps(found.start() - 1, 3) for found in _RUN_TOGETHER.finditer(self.text)):
            starts, texts = self._split_at_gaps(starts, texts)
        return starts, texts

    def directions(self, unseen: Container[int]) -> list[tuple[int, list[WordAt]]]:
        """The words by the way they run, most first. Slanting ones are a watermark."""
        words = [word for word in zip(*self._pieces(), strict=True) if word[0] not in unseen]
        angles = [pdfium.char_angle(self._handle, start) for start, _ in words]
        turns = {angle: _quarter_turns(angle) for angle in set(angles)}
        if set(turns.values()) == {0}:
            return [(0, words)]
        ways = [turns[angle] for angle in angles]
        return [
            (way, [word for word, own in zip(words, ways, strict=True) if own == way])
            for way, _ in Counter(ways).most_common()
            if way is not None
        ]

    def _gaps(self, start: int, count: int) -> list[int]:
        """The offsets of letters that stand after a space too narrow for PDFium to report."""
        boxes = pdfium.char_boxes(self._handle, range(start, start + count))
        gaps = [left - right for left, right in zip(boxes[4::4], boxes[2::4], strict=False)]
        height = boxes[1] - boxes[3]
        usual = max(min(gaps, default=0), 0)  # its letters may be spaced out
        return [at for at, gap in enumerate(gaps, 1) if gap - usual > _NARROW_SPACE * height]

    def _split_at_gaps(self, starts: list[int], texts: list[str]) -> tuple[list[int], list[str]]:
        pieces = [
            (start + first, text[first:last])
            for start, text in zip(starts, texts, strict=True)
            for first, last in pairwise([0, *self._gaps(start, len(text)), len(text)])
        ]
        return [start for start, _ in pieces], [text for _, text in pieces]

    def words(self, starts: Sequence[int], texts: list[str], frame: Frame) -> Words:
        ends = [start + len(text) - 1 for start, text in zip(starts, texts, strict=True)]
        first, last = (pdfium.char_boxes(self._handle, indexes) for indexes in (starts, ends))
        sides: list[Sequence[float]] = [first[0::4], first[3::4], first[2::4], first[1::4]]
        if not frame.turns:
            sides[1] = self._with_descent(starts, sides[1], sides[3])
        far = (2, 1, 0, 3)[frame.turns]  # the side on which a word ends
        sides[far] = last[(0, 3, 2, 1)[far] :: 4]
        return Words(texts, *frame.place_all(*sides))

    def _with_descent(
        self, starts: Sequence[int], bottoms: Sequence[float], tops: Sequence[float]
    ) -> Sequence[float]:
        """LibreOffice can give its fonts no descent, which makes close lines look far apart."""
        sample = range(0, len(starts), len(starts) // 4 + 1)
        flat = sum(pdfium.baseline(self._handle, starts[at]) - bottoms[at] < 0.3 for at in sample)
        if 2 * flat < len(sample):
            return bottoms
        baselines = map(pdfium.baseline, repeat(self._handle), starts)
        return [
            min(bottom, base - _DESCENT * (top - base))
            for base, bottom, top in zip(baselines, bottoms, tops, strict=True)
        ]

    def is_bold(self, index: int) -> bool:
        return bool(_BOLD.search(pdfium.font_name(self._handle, index)))


def _quarter_turns(angle: float) -> int | None:
    quarters = angle / (math.pi / 2)
    # The slack admits slanted italics, and the text layer of a skewed scan.
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.23 else None


def _split_at_hyphens(starts: list[int], texts: list[str]) -> tuple[list[int], list[str]]:
    pieces = [
        (start + piece.start(), piece[0].replace("\ufffe", "-"))
        for start, text in zip(starts, texts, strict=True)
        if "\ufffe" in text
        for piece in re.finditer("[^\ufffe]*\ufffe|[^\ufffe]+", text)
    ]
    words = sorted((dict(zip(starts, texts, strict=True)) | dict(pieces)).items())
    return [start for start, _ in words], [text for _, text in words]
