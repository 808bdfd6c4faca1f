"""Finds the words in a PDF page's text layer that nobody sees.

Text may be under a white box, white itself, or in a layer that is switched off. What is drawn
gives the suspects, and the page is rendered with and without them: a word that changes no pixel
is unseen.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from typing import TYPE_CHECKING

import pypdfium2.raw as raw
from pypdfium2 import PdfPage

from reqcore.read.pages import pdfium
from reqcore.read.pages.pdf_drawing import Drawing
from reqcore.read.pages.pdf_text import Frame, TextLayer

if TYPE_CHECKING:
    from PIL import Image

_MOST_RENDERINGS = 8
_MOST_PAIRS = 2_000_000  # of a text and a cover; more is a drawing
_MOST_PIXELS = 4_000_000
_FAINTEST = 16  # shades of grey, of 255


def unseen_words(page: PdfPage, layer: TextLayer, drawing: Drawing) -> set[int]:
    """By where each starts in the layer."""
    groups = _suspects(drawing)
    if not groups:
        return set()
    from PIL import ImageChops

    area = max(page.get_width() * page.get_height(), 1)
    scale, frame = min(1.5, math.sqrt(_MOST_PIXELS / area)), Frame(page.get_bbox(), 0)
    whole, owners = _render(page, scale), layer.objects()
    unseen = set()
    for group in groups:
        list(map(pdfium.set_active, group, repeat(False)))
        change = ImageChops.difference(whole, _render(page, scale))
        list(map(pdfium.set_active, group, repeat(True)))
        words = [word for word, owner in owners if owner in group]
        is_seen = True
        for (start, text), box in zip(words, layer.boxes(words), strict=True):
            # A full stop has no ink at half height, and goes with the word before it.
            if any(map(str.isalnum, text)) or not change.getbbox():
                is_seen = _differs(change, frame.place(box), scale)
            if not is_seen:
                unseen.add(start)
    return unseen


def _render(page: PdfPage, scale: float) -> "Image.Image":
    turn = -page.get_rotation() % 360
    image: Image.Image = page.render(scale, turn, grayscale=True, may_draw_forms=False).to_pil()
    return image.copy()


def _differs(change: "Image.Image", place: Sequence[float], scale: float) -> bool:
    left, right, top, bottom = (side * scale for side in place)
    across, down = 0.15 * (right - left), 0.25 * (bottom - top)
    core = change.crop((left + across, top + down, right - across + 1, bottom - down + 1))
    return left >= change.width or any(core.histogram()[_FAINTEST:])


def _suspects(drawing: Drawing) -> list[set[int]]:
    """Text objects in groups, so that old text is not tried along with what replaces it."""
    reasons: dict[int, object] = {}
    for number, texts in enumerate(drawing.texts):
        if number and sum(bool(it.items) for it in drawing.texts) > 1:
            reasons |= dict.fromkeys(texts.items, ("form", number))  # it may be a layer
        reasons |= dict.fromkeys(compress(texts.items, pdfium.are_pale(texts.items)), "pale")
        modes = map(pdfium.text_mode, texts.items)
        invisible = (mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes)
        reasons |= dict.fromkeys(compress(texts.items, invisible), "pale")
        reasons |= pdfium.layers_of(texts.items)
    reasons |= _covered(drawing)
    groups: dict[object, set[int]] = defaultdict(set)
    for item, reason in reasons.items():
        groups[reason].add(item)
    found = list(groups.values())
    rest = set().union(*found[_MOST_RENDERINGS:])
    return found[:_MOST_RENDERINGS] + ([rest] if rest else [])


def _covered(drawing: Drawing) -> Iterator[tuple[int, object]]:
    """Text with something drawn over it later. Each further coat makes another group."""
    if not 0 < len(drawing.covers) * sum(len(it.items) for it in drawing.texts) < _MOST_PAIRS:
        return
    for texts in drawing.texts:
        for item, order, (left, bottom, right, top) in texts.placed():
            middle = (bottom + top) / 2
            coats = sum(
                box[1] < middle < box[3] and min(right, box[2]) - max(left, box[0]) > 3
                for later, box in drawing.covers
                if later > order
            )
            if coats:
                yield item, ("covered", coats)
