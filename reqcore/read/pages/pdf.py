"""Reads a PDF page's text layer, and tells whether that is all that the page says."""

import ctypes
from enum import Enum, auto
from itertools import compress

import pypdfium2.raw as raw
from pypdfium2 import PdfAttachment, PdfPage

from reqcore.read.english import is_foreign_script
from reqcore.read.pages.english_only import english_only
from reqcore.read.pages.geometry import Page, PageTable, TextLine, Words
from reqcore.read.pages.pdf_drawing import Drawing, drawing_of
from reqcore.read.pages.pdf_text import Frame, TextLayer
from reqcore.read.pages.reading_order import arrange
from reqcore.read.pages.spans import strikes

_SMALLEST_PICTURE = 0.08  # of the page; a smaller one is a logo or a signature
_FEW_WORDS = 60  # on a whole page: a stamp, a header and a footer
_STAMP_BAND = 0.12  # of the page's height
_OUTLINED_TEXT = 100  # shapes


class Lack(Enum):
    """Why a page needs OCR."""

    GARBLED = auto()  # its text layer cannot be trusted
    SCANNED = auto()  # it has little or no text layer
    PICTURED = auto()  # it has text, and also a picture that may hold more


def read_text(page: PdfPage, number: int) -> Page | None:
    read, lack = examine(page, number)
    return None if lack else read


def examine(page: PdfPage, number: int) -> tuple[Page, Lack | None]:
    text_page = page.get_textpage()
    layer, drawing, box = TextLayer(text_page), drawing_of(page), page.get_bbox()
    frames, items = [], []
    for turns, starts, texts in layer.directions():
        frames.append(Frame(box, turns))
        items += _items(layer, starts, layer.words(starts, texts, frames[-1]), drawing, frames[-1])
    frame = frames[0] if frames else Frame(box, 0)
    read = english_only(Page(number, items, frame.height), layer.text)
    if layer.is_garbled and not is_foreign_script(layer.text):
        return read, Lack.GARBLED
    return read, _lack(layer.text, items, drawing, frame)


def _items(
    layer: TextLayer, starts: list[int], words: Words, drawing: Drawing, frame: Frame
) -> list[TextLine | PageTable]:
    across, down = drawing.rules(frame)
    if across and (struck := strikes(words, across)):
        # An addendum often types the new word hard against the old, so go letter by letter.
        texts = list(words.texts)
        for at, rules in struck.items():
            letters = layer.words(
                range(starts[at], starts[at] + len(texts[at])), [*texts[at]], frame
            )
            texts[at] = "".join(
                letter
                for letter, left, right, _, _ in zip(*letters, strict=True)
                if not any(rule.start < (left + right) / 2 < rule.end for rule in rules)
            )
        starts = list(compress(starts, texts))
        words = Words._make(list(compress(column, texts)) for column in (texts, *words[1:]))
    return arrange(words, across, down, lambda at: layer.is_bold(starts[at]))


def _lack(
    text: str, items: list[TextLine | PageTable], drawing: Drawing, frame: Frame
) -> Lack | None:
    if not drawing.pictures and drawing.shapes < _OUTLINED_TEXT:
        return None
    left, bottom, right, top = frame.box
    area = max((right - left) * (top - bottom), 1)
    margin = _STAMP_BAND * frame.height
    # What stands only at the head or the foot is a stamp, however long it is.
    body = any(margin < it.bottom and it.top < frame.height - margin for it in items)
    bare = 0.0  # the share of the page that is pictures with next to no text over them
    for left, right, top, bottom in map(frame.place, drawing.pictures):
        share = (right - left) * (bottom - top) / area
        over = sum(it.text.count(" ") + 1 for it in items if top < it.bottom and it.top < bottom)
        # A scanner may store a page as many strips.
        is_bare = over <= _FEW_WORDS * min(share, 1) or not body
        if is_bare and (share > 0.01 or len(drawing.pictures) > 20):
            bare += share
    is_sparse = len(text.split()) < _FEW_WORDS or not body
    if is_sparse and (bare > 0.5 or drawing.shapes >= _OUTLINED_TEXT or (bare and not items)):
        return Lack.SCANNED
    return Lack.PICTURED if bare > _SMALLEST_PICTURE else None


def attachment_size(file: PdfAttachment) -> int:
    size = ctypes.c_ulong()
    raw.FPDFAttachment_GetFile(file.raw, None, 0, size)
    return size.value
