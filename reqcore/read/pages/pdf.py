"""Reads one PDF page."""

from pypdfium2 import PdfPage

from reqcore.read.pages.arrange import arrange
from reqcore.read.pages.lines import Line, Page, Table, Words
from reqcore.read.pages.pdf_drawing import Drawing, drawing_of
from reqcore.read.pages.pdf_text import Frame, TextLayer
from reqcore.read.pages.spans import without_struck


def read_text_layer(page: PdfPage, number: int) -> Page:
    text_page = page.get_textpage()
    layer, drawing, box = TextLayer(text_page), drawing_of(page), page.get_bbox()
    items: list[Line | Table] = []
    height = 0.0
    for turns, starts, texts in layer.directions():
        frame = Frame(box, turns)
        height = height or frame.height
        items += _items(layer, starts, layer.words(starts, texts, frame), drawing, frame)
    return Page(number, items, height)


def _items(
    layer: TextLayer, starts: list[int], words: Words, drawing: Drawing, frame: Frame
) -> list[Line | Table]:
    across, down = drawing.rules(frame)
    if across and len(kept := without_struck(words, across)) < len(starts):
        starts = [starts[at] for at in kept]
        words = Words._make([column[at] for at in kept] for column in words)
    return arrange(words, across, down, lambda at: layer.is_bold(starts[at]))
