"""Reads a page by OCR. Most take one pass; only a doubtful one is turned or looked at closer."""

import math
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pypdfium2.raw as raw
from PIL import Image, ImageOps
from pypdfium2 import PdfPage

from reqcore.read import limits
from reqcore.read.contents import unread
from reqcore.read.english import mended_key_word, unknown_words
from reqcore.read.pages.english_only import english_only
from reqcore.read.pages.geometry import Page, PageTable, Ruling, TextLine, Words
from reqcore.read.pages.images import load_frame
from reqcore.read.pages.pdf import Lack, TypedPage
from reqcore.read.pages.reading_order import arrange
from reqcore.read.pages.ruled_tables import find_grids
from reqcore.read.pages.scan_ink import (
    despeckled,
    is_speckled,
    missed_starts,
    paper_shade,
    rules_in,
    share_missed,
    slope_of,
    without_rules,
)
from reqcore.read.pages.scan_numbers import with_mended_numbers
from reqcore.read.pages.spans import strikes
from reqcore.read.pages.tesseract import OcrError, Recognition, orientation, recognize

ILLEGIBLE = "OCR cannot make it out: it is a picture, faint, handwritten or not in English"

_COARSEST_DPI, _DPI, _CLOSER_DPI = 90, 200, 300
# Confidences, out of 100. Clean print gives about 95, and print that is upside down about 35.
_GOOD, _UPRIGHT, _LEGIBLE = 92, 70, 55
_SURE_OF_A_LINE = 80
_LEAST_INK = 1000  # pixels, or about two words; less is a blank page with specks
_FEWEST_LETTERS = 25  # in a picture that is worth reading
_LEVEL = 0.002  # the slope of a page that needs no straightening
_STEEP = 0.05  # about three degrees
_MOST_MISSED = 0.06  # of the ink
_MARGIN = 0.12  # of the page's height
_LONGEST_STROKE = 26  # points; a longer line through words strikes them out

# From the dpi wanted, or None for the scan's own, to an image and its dpi.
Render = Callable[[float | None], tuple[Image.Image, float]]


def read_image_page(
    source: Path | bytes, index: int, number: int, may_be_a_figure: bool = False
) -> Page:
    frame = load_frame(source, index)
    if frame is None:
        return Page(number, [], unread=f"it has more than {limits.MAX_IMAGE_PIXELS:,} pixels")
    image, own = frame

    def render(wanted: float | None) -> tuple[Image.Image, float]:
        size, dpi = _rescaled(image, own, wanted or min(own, _CLOSER_DPI))
        return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2), dpi

    is_page = 1.2 < max(image.size) / min(image.size) < 1.7 and not _is_photograph(image)
    return _read(render, number, thorough=is_page or not may_be_a_figure)


def read_pdf_page(page: PdfPage, number: int) -> Page:
    layer = TypedPage(page, number)
    typed, lack = layer.page, layer.lack
    # Letters that are drawn among typed ones must be found at the same places.
    turn = -(page.get_rotation() + 90 * layer.frame.turns) % 360 if lack is Lack.OUTLINED else 0

    def render(wanted: float | None) -> tuple[Image.Image, float]:
        dpi = _affordable(wanted or _own_dpi(page), page.get_width() * page.get_height() / 72**2)
        options = {"grayscale": True, "draw_annots": False, "may_draw_forms": False}
        return page.render(dpi / 72, turn, **options).to_pil(), dpi

    if lack in (Lack.GARBLED, Lack.MISREAD):
        seen = _read(render, number, thorough=True)._replace(unread_parts=typed.unread_parts)
        return seen if lack is Lack.GARBLED else max(typed, seen, key=_soundness)
    # Text that is typed over a scan, such as a stamp, is known already and would confuse OCR.
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFTextObj_SetTextRenderMode(text.raw, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    if lack is Lack.OUTLINED:
        return _with_drawn_words(layer, render)
    seen = _read(render, number, thorough=lack is Lack.SCANNED)
    letters = sum(len(item.text) for item in seen.items)
    if lack is Lack.PICTURED and (seen.unread or letters < _FEWEST_LETTERS):
        return _with_unread_picture(typed, seen.unread)
    items = _merged(seen, typed, lack)
    return typed._replace(
        spans=seen.spans,
        items=items,
        height=seen.height or typed.height,
        by_ocr=seen.by_ocr,
        unread=seen.unread,
    )


def _own_dpi(page: PdfPage) -> float:
    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
    pixels = max((math.prod(it.get_px_size()) for it in pictures), default=0)
    dpi = 72 * math.sqrt(pixels / max(page.get_width() * page.get_height(), 1))
    return min(dpi, _CLOSER_DPI) if dpi > _COARSEST_DPI else _CLOSER_DPI


def _soundness(page: Page) -> int:
    unknown, count = unknown_words(" ".join(item.text for item in page.items))
    return count - 2 * len(unknown)


def _with_drawn_words(layer: TypedPage, render: Render) -> Page:
    try:
        words = recognize(*render(_CLOSER_DPI), as_one_block=True).words(_SURE_OF_A_LINE)
    except OcrError as error:
        return _with_unread_picture(layer.page, str(error))
    return layer.read(words)._replace(by_ocr=True) if words.texts else layer.page


def _with_unread_picture(page: Page, reason: str) -> Page:
    """With no reason, it is a photograph or a figure, and has nothing to read."""
    parts = unread(bool(reason), "picture", reason)
    return page._replace(unread_parts=page.unread_parts + parts)


def _affordable(dpi: float, square_inches: float) -> float:
    return min(dpi, math.sqrt(limits.MAX_OCR_PIXELS / max(square_inches, 0.01)))


def _rescaled(image: Image.Image, own: float, wanted: float) -> tuple[tuple[int, int], float]:
    """The size and the dpi that come as near to those wanted as can be afforded."""
    dpi = _affordable(wanted, image.width * image.height / own**2)
    return (max(round(image.width * dpi / own), 1), max(round(image.height * dpi / own), 1)), dpi


def _merged(seen: Page, typed: Page, lack: Lack | None) -> list[TextLine | PageTable]:
    known = " ".join(item.text for item in seen.items)
    new = deque(item for item in typed.items if item.text not in known)
    merged: list[TextLine | PageTable] = []
    for item in seen.items:
        # A stamp on a scan must not land in the middle of a sentence.
        limit = item.top if lack is Lack.PICTURED else _MARGIN * typed.height
        while new and new[0].top <= limit:
            merged.append(new.popleft())
        merged.append(item)
    return [*merged, *new]


def _read(render: Render, number: int, thorough: bool) -> Page:
    image, dpi = render(_DPI)
    if _is_blank(image) or (not thorough and _is_photograph(image)):
        return Page(number, [], image.height * 72 / dpi)
    try:
        # Among specks, Tesseract takes whole lines for pictures, and is sure of the rest.
        found = recognize(*_cleaned(render, _DPI)) if is_speckled(image) else recognize(image, dpi)
        if thorough:
            found = _improved(*_straightened(found, render))
        found, across, down = _with_tables(found)
    except OcrError as error:
        return Page(number, [], unread=str(error))
    words = _without_struck(found.words(), across)
    words = words._replace(texts=list(map(mended_key_word, words.texts)))
    if found.confidence < _LEGIBLE or not words.texts:
        return Page(number, [], unread=ILLEGIBLE)
    page = Page(number, [], found.image.height * 72 / found.dpi, by_ocr=True)
    page = arrange(page, words, find_grids(across, down), lambda _: False)
    page = page._replace(items=with_mended_numbers(page.items))
    return english_only(page, " ".join(words.texts))


def _without_struck(words: Words, across: list[Ruling]) -> Words:
    struck = strikes(words, [it for it in across if it.end - it.start > _LONGEST_STROKE])
    gone = {
        at
        for at, rules in struck.items()
        if any(it.start < (words.lefts[at] + words.rights[at]) / 2 < it.end for it in rules)
    }
    return Words._make([it for at, it in enumerate(column) if at not in gone] for column in words)


def _is_blank(image: Image.Image) -> bool:
    shades = image.histogram()
    paper = paper_shade(shades)
    return sum(shades[: max(paper - 50, 0)]) + sum(shades[paper + 50 :]) < _LEAST_INK


def _is_photograph(image: Image.Image) -> bool:
    """Whether most of what is not paper is wide areas of middling grey, as print never is."""
    shades = image.reduce(8).histogram()
    return sum(shades[30:150]) > 0.55 * sum(shades[:235])


def _straightened(found: Recognition, render: Render) -> tuple[Recognition, Render]:
    """Tesseract follows a slight slope by itself, but misreads a steep one or finds no lines."""
    if found.confidence >= _UPRIGHT and abs(found.slope) < _STEEP:
        return found, render
    slope = slope_of(found.image)
    if abs(slope) < _STEEP:
        return found, render

    def level(wanted: float | None) -> tuple[Image.Image, float]:
        image, dpi = render(wanted)
        return _level(image, slope), dpi

    again = recognize(_level(found.image, slope), found.dpi)
    return (again, level) if again.worth >= 0.9 * found.worth else (found, render)


def _improved(found: Recognition, render: Render) -> Recognition:
    turn = 0
    if found.confidence < _UPRIGHT or found.is_sideways:
        found, turn = _upright(found)
    if found.confidence < _GOOD and found.dpi >= _DPI:  # a drawing sheet is at its limit already
        image, dpi = _cleaned(render, _CLOSER_DPI)
        closer = recognize(_level(image.rotate(-turn, expand=True), found.slope), dpi)
        found = max(found, closer, key=lambda it: it.worth)
    return found


def _cleaned(render: Render, wanted: float) -> tuple[Image.Image, float]:
    image, own = render(None)  # specks are single pixels only at the scan's own resolution
    size, dpi = _rescaled(image, own, wanted)
    image = despeckled(image).resize(size, Image.Resampling.BICUBIC)
    return ImageOps.autocontrast(image, cutoff=(0.2, 40)), dpi


def _upright(found: Recognition) -> tuple[Recognition, int]:
    told = orientation(found.image, found.dpi)
    if found.is_sideways:
        turns = [270, 90] if told == 270 else [90, 270]
    else:
        turns = [180, 90, 270] if told is None else [told, (told + 180) % 360] if told else []
    best = found, 0
    for turn in filter(None, turns):
        turned = recognize(found.image.rotate(-turn, expand=True), found.dpi)
        best = max(best, (turned, turn), key=lambda it: it[0].worth)
        if best[1] and best[0].confidence >= _UPRIGHT:
            break
    return best


def _level(image: Image.Image, slope: float) -> Image.Image:
    if abs(slope) < _LEVEL:
        return image
    return image.rotate(math.degrees(math.atan(slope)), Image.Resampling.BICUBIC, fillcolor=255)


def _with_tables(found: Recognition) -> tuple[Recognition, list[Ruling], list[Ruling]]:
    """Adds the page's ruled lines. Where Tesseract skipped words, it reads again."""
    image, words = _level(found.image, found.slope), found.words()
    across, down = rules_in(image, found.dpi)
    has_grids = bool(find_grids(across, down))
    clean = without_rules(image, found.dpi, across if has_grids else [], down)
    if share_missed(clean, found.dpi, words) > _MOST_MISSED:
        again = recognize(clean, found.dpi, as_one_block=True)
        found = max(found, again, key=lambda it: it.worth)
    elif not has_grids and missed_starts(clean, found.dpi, words) > 1:
        again = recognize(clean, found.dpi, as_one_block=True)
        found = again if again.worth >= 0.98 * found.worth and again.confidence > _GOOD else found
    return found, across, down
