"""Reads a PDF page's text layer, and tells whether that is all that the page says."""

import operator
from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from itertools import compress

from pypdfium2 import PdfPage

from reqcore.read.blocks import tidy
from reqcore.read.contents import comments, unread
from reqcore.read.english import is_foreign_script, is_misread
from reqcore.read.pages import pdfium
from reqcore.read.pages.english_only import english_only
from reqcore.read.pages.footnotes import without_footnotes
from reqcore.read.pages.geometry import Page, PageTable, Ruling, TextLine, TextSpan, Words
from reqcore.read.pages.pdf_annotations import annotations_of, with_typed
from reqcore.read.pages.pdf_drawing import drawing_of
from reqcore.read.pages.pdf_text import Frame, TextLayer, WordAt
from reqcore.read.pages.pdf_visibility import unseen_words
from reqcore.read.pages.reading_order import arrange
from reqcore.read.pages.ruled_tables import RuledGrid, find_grids
from reqcore.read.pages.spans import strikes

_SMALLEST_PICTURE = 0.08  # of the page; a smaller one is read only if it is as wide as a clause
_SMALLEST_FIGURE = 0.02  # a smaller one is a logo, a seal or a signature
_CLAUSE_WIDTH = 0.45  # of the page's width
_FEW_WORDS = 60  # on a whole page: a stamp, a header and a footer
_STAMP_BAND = 0.12  # of the page's height
_OUTLINED_TEXT = 100  # shapes
_OUTLINED_WORD = 70  # segments on one line
_FEWEST_SIDEWAYS = 25  # words that make a passage; fewer are a label or a stamp


class Lack(Enum):
    """Why a page needs OCR."""

    GARBLED = auto()  # its text layer cannot be trusted
    MISREAD = auto()  # it is a scan, whose text layer has the mistakes of a poor OCR
    SCANNED = auto()  # it has little or no text layer
    PICTURED = auto()  # it has text, and also a picture that may hold more
    OUTLINED = auto()  # it has text, and also letters that are drawn as shapes


def read_text(page: PdfPage, number: int) -> Page | None:
    typed = TypedPage(page, number)
    return None if typed.lack else typed.page


def needs_its_file(page: PdfPage) -> bool:
    """Whether it has fields or layers, whose values and states the file holds and not the page."""
    texts = drawing_of(page, [], []).texts
    return bool(annotations_of(page).typed) or any(pdfium.layers_of(it.items) for it in texts)


class TypedPage:
    """What a reader sees of a page's text layer, form fields and typed boxes."""

    def __init__(self, page: PdfPage, number: int) -> None:
        self._number = number
        self._text_page = page.get_textpage()
        self._layer = layer = TextLayer(self._text_page)
        self._annotations = annotations_of(page)
        self._drawing = drawing_of(page, self._annotations.strikes, self._annotations.covers)
        upright = Frame(page.get_bbox(), 0)
        # The text layer of a scan is unseen by design.
        is_scan = sum(map(upright.share, self._drawing.pictures)) > 0.5
        self._ways = layer.directions(() if is_scan else unseen_words(page, layer, self._drawing))
        self.frame = Frame(upright.box, self._ways[0][0] if self._ways else 0)
        self.page = self.read()
        self.lack = self._lack(is_scan)

    def read(self, drawn: Words | None = None) -> Page:
        """`drawn` are further words, which OCR has found among the typed ones."""
        across, down = self._drawing.rules(self.frame)
        grids = find_grids(across, down)
        words, bold = self._words(self._ways[0][1] if self._ways else [], self.frame, across)
        asides: list[str] = []
        if drawn:
            words = Words._make(map(operator.add, words, drawn))
        if self._annotations.typed:
            words, asides = with_typed(words, self._annotations.typed, self.frame)
        in_cells, passages, labels = self._sideways(grids)
        page = Page(self._number, [], self.frame.height)
        page = arrange(
            page, words, grids, lambda at: bold(words.lefts[at], words.tops[at]), in_cells
        )
        items, footnotes = without_footnotes(page.items, self._layer.footnote_marks)
        page = page._replace(
            items=items + passages,
            asides=(*footnotes, *asides, *labels),
            unread_parts=comments(self._annotations.comments),
        )
        return english_only(page, self._layer.text)

    def _words(
        self, found: list[WordAt], frame: Frame, across: list[Ruling]
    ) -> tuple[Words, Callable[[float, float], bool]]:
        """Those that are on the page and not struck out, and whether the one at a place is bold."""
        starts, texts = [it[0] for it in found], [it[1] for it in found]
        words = self._layer.words(starts, texts, frame)
        for at, rules in (strikes(words, across) if across else {}).items():
            # An addendum often types the new word hard against the old, so go letter by letter.
            span = range(starts[at], starts[at] + len(texts[at]))
            texts[at] = "".join(
                letter
                for letter, left, right, _, _ in zip(
                    *self._layer.words(span, [*texts[at]], frame), strict=True
                )
                if not any(rule.start < (left + right) / 2 < rule.end for rule in rules)
            )
        for at in frame.cropped(words):
            texts[at] = ""
        places = dict(zip(zip(words.lefts, words.tops, strict=True), starts, strict=True))

        def is_bold(left: float, top: float) -> bool:
            return (left, top) in places and self._layer.is_bold(places[left, top])

        if all(texts):
            return words._replace(texts=texts), is_bold
        return Words._make(list(compress(it, texts)) for it in (texts, *words[1:])), is_bold

    def _sideways(
        self, grids: list[RuledGrid]
    ) -> tuple[list[TextSpan], list[TextLine | PageTable], list[str]]:
        """Words that run another way: those in a table's cells, whole passages, and labels."""
        in_cells: list[TextSpan] = []
        passages: list[TextLine | PageTable] = []
        labels = []
        for turns, found in self._ways[1:]:
            frame = Frame(self.frame.box, turns)
            boxes = map(self.frame.place, self._layer.boxes(found))
            spans = [TextSpan(it[1], *box, False) for it, box in zip(found, boxes, strict=True)]
            held = [any(grid.holds(span) for grid in grids) for span in spans]
            # Where most of a table runs that way, it is a turned table and not a turned heading.
            if sum(held) > len(self._ways[0][1]) / 2 > _FEWEST_SIDEWAYS:
                held = [False] * len(held)
            in_cells += compress(spans, held)
            loose = [at for at, is_held in enumerate(held) if not is_held]
            if len(loose) >= _FEWEST_SIDEWAYS:
                across, down = self._drawing.rules(frame)
                words, _ = self._words([found[at] for at in loose], frame, across)
                passages += arrange(
                    Page(0, []), words, find_grids(across, down), lambda _: False
                ).items
            elif label := [spans[at].text for at in loose if self._is_inside(spans[at].left)]:
                labels.append(tidy(" ".join(label)))
        return in_cells, passages, labels

    def _is_inside(self, x: float) -> bool:
        """What runs up the margin is a stamp."""
        return _STAMP_BAND < x / self.frame.width < 1 - _STAMP_BAND

    def _lack(self, is_scan: bool) -> Lack | None:
        text, items, drawing = self._layer.text, self.page.items, self._drawing
        if self._layer.is_garbled and not is_foreign_script(text):
            return Lack.GARBLED
        if not (drawing.pictures or drawing.lettering or drawing.shapes >= _OUTLINED_TEXT):
            return None
        # What stands only at the head or the foot is a stamp, however long it is.
        body = any(self._is_in_body(it.top, it.bottom) for it in items)
        pictures = self._bare_pictures(body)
        bare = sum(map(self.frame.share, pictures))
        is_sparse = len(text.split()) < _FEW_WORDS or not body
        if is_sparse and (bare > 0.5 or (bare and not items)):
            return Lack.SCANNED
        if is_scan and not self.page.unread and is_misread(text):
            return Lack.MISREAD
        if bare > _SMALLEST_PICTURE or any(map(self._may_be_a_clause, pictures)):
            return Lack.PICTURED
        if body and self._has_lettering():
            return Lack.OUTLINED
        if is_sparse and drawing.shapes >= _OUTLINED_TEXT:
            return Lack.SCANNED
        self._count_figures(pictures)
        return None

    def _is_in_body(self, top: float, bottom: float) -> bool:
        margin = _STAMP_BAND * self.frame.height
        return margin < bottom and top < self.frame.height - margin

    def _bare_pictures(self, has_body: bool) -> list[pdfium.Box]:
        """Those with next to no text over them."""
        bare = []
        for box in self._drawing.pictures:
            (_, _, top, bottom), share = self.frame.place(box), self.frame.share(box)
            level = [it for it in self.page.items if top < it.bottom and it.top < bottom]
            over = sum(it.text.count(" ") + 1 for it in level)
            is_bare = over <= _FEW_WORDS * min(share, 1) or not has_body
            # A scanner may store a page as many strips.
            is_strip = len(self._drawing.pictures) > 20 or self._may_be_a_clause(box)
            if is_bare and (share > 0.01 or is_strip):
                bare.append(box)
        return bare

    def _may_be_a_clause(self, box: pdfium.Box) -> bool:
        left, right, top, bottom = self.frame.place(box)
        is_wide = right - left > _CLAUSE_WIDTH * self.frame.width and bottom - top > 8
        return is_wide and self._is_in_body(bottom, top)

    def _has_lettering(self) -> bool:
        lines: Counter[int] = Counter()
        for box, segments in self._drawing.lettering:
            _, _, top, bottom = self.frame.place(box)
            if self._is_in_body(bottom, top):
                lines[round(bottom / 8)] += segments
        return max(lines.values(), default=0) >= _OUTLINED_WORD

    def _count_figures(self, pictures: list[pdfium.Box]) -> None:
        large = (box for box in pictures if self.frame.share(box) > _SMALLEST_FIGURE)
        places = map(self.frame.place, large)
        count = sum(self._is_in_body(bottom, top) for _, _, top, bottom in places)
        parts = self.page.unread_parts + unread(count, "picture", "too small for OCR")
        self.page = self.page._replace(unread_parts=parts)
