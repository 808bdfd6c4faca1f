"""Reads a page by OCR. Most take one pass; only a doubtful one is turned or looked at closer."""

import math
from collections.abc import Callable
from pathlib import Path

import pypdfium2.raw as raw
from PIL import Image, ImageFilter, ImageOps
from pypdfium2 import PdfPage

from reqcore.read import limits
from reqcore.read.pages.english_only import english_only
from reqcore.read.pages.geometry import Page, PageTable, Ruling, TextLine
from reqcore.read.pages.images import load_frame
from reqcore.read.pages.pdf import Lack, examine
from reqcore.read.pages.reading_order import arrange
from reqcore.read.pages.ruled_tables import find_grids
from reqcore.read.pages.scan_ink import rules_in, share_missed, slope_of, without_rules
from reqcore.read.pages.scan_numbers import with_mended_numbers
from reqcore.read.pages.tesseract import OcrError, Recognition, orientation, recognize

ILLEGIBLE = "OCR cannot make it out: it is a picture, faint, handwritten or not in English"

_DPI, _CLOSER_DPI = 200, 300
# Confidences, out of 100. Clean print gives about 95, and print that is upside down about 35.
_GOOD, _UPRIGHT, _LEGIBLE = 88, 70, 55
_LEAST_INK = 1000  # pixels, or about two words; less is a blank page with specks
_FEWEST_LETTERS = 25  # in a picture that is worth reading
_LEVEL = 0.002  # the slope of a page that needs no straightening
_STEEP = 0.05  # about three degrees
_MOST_MISSED = 0.06  # of the ink
_MARGIN = 0.12  # of the page's height

Render = Callable[
    [float], tuple[Image.Image, float]
]  # from the dpi wanted, to an image and its dpi


def read_image_page(source: Path | bytes, index: int, number: int) -> Page:
    frame = load_frame(source, index)
    if frame is None:
        return Page(number, [], unread=f"it has more than {limits.MAX_IMAGE_PIXELS:,} pixels")
    image, own = frame

    def render(wanted: float) -> tuple[Image.Image, float]:
        dpi = _affordable(wanted, image.width * image.height / own**2)
        size = max(round(image.width * dpi / own), 1), max(round(image.height * dpi / own), 1)
        return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2), dpi

    return _read(render, number, thorough=True)


def read_pdf_page(page: PdfPage, number: int) -> Page:
    typed, lack = examine(page, number)

    def render(wanted: float) -> tuple[Image.Image, float]:
        dpi = _affordable(wanted, page.get_width() * page.get_height() / 72**2)
        return page.render(dpi / 72, grayscale=True, draw_annots=False).to_pil(), dpi

    if lack is Lack.GARBLED:
        return _read(render, number, thorough=True)
    # Text that is typed over a scan, such as a stamp, is known already and would confuse OCR.
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFTextObj_SetTextRenderMode(text.raw, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    seen = _read(render, number, thorough=lack is Lack.SCANNED)
    letters = sum(len(item.text) for item in seen.items)
    if lack is Lack.PICTURED and letters < _FEWEST_LETTERS and seen.unread in ("", ILLEGIBLE):
        return typed  # a photograph or a figure
    return seen._replace(items=_merged(seen, typed, lack), height=seen.height or typed.height)


def _affordable(dpi: float, square_inches: float) -> float:
    return min(dpi, math.sqrt(limits.MAX_OCR_PIXELS / max(square_inches, 0.01)))


def _merged(seen: Page, typed: Page, lack: Lack | None) -> list[TextLine | PageTable]:
    if lack is Lack.PICTURED:
        first = min((item.top for item in seen.items), default=0)
    else:  # a stamp must not land in the middle of a sentence
        first = _MARGIN * typed.height
    known = " ".join(item.text for item in seen.items)
    new = [item for item in typed.items if item.text not in known]
    cut = next((at for at, item in enumerate(new) if item.top > first), len(new))
    return [*new[:cut], *seen.items, *new[cut:]]


def _read(render: Render, number: int, thorough: bool) -> Page:
    image, dpi = render(_DPI)
    if _is_blank(image) or (not thorough and _is_photograph(image)):
        return Page(number, [], image.height * 72 / dpi)
    try:
        found = recognize(image, dpi)
        if thorough:
            found = _improved(*_straightened(found, render))
        found, across, down = _with_tables(found)
    except OcrError as error:
        return Page(number, [], unread=str(error))
    words = found.words()
    if found.confidence < _LEGIBLE or not words.texts:
        return Page(number, [], unread=ILLEGIBLE)
    items = with_mended_numbers(arrange(words, across, down, lambda _: False))
    page = Page(number, items, found.image.height * 72 / found.dpi, by_ocr=True)
    return english_only(page, " ".join(words.texts))


def _is_blank(image: Image.Image) -> bool:
    shades = image.histogram()
    paper = max(range(256), key=shades.__getitem__)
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

    def level(wanted: float) -> tuple[Image.Image, float]:
        image, dpi = render(wanted)
        return _level(image, slope), dpi

    again = recognize(_level(found.image, slope), found.dpi)
    return (again, level) if again.worth >= 0.9 * found.worth else (found, render)


def _improved(found: Recognition, render: Render) -> Recognition:
    turn = 0
    if found.confidence < _UPRIGHT or found.is_sideways:
        found, turn = _upright(found)
    if found.confidence < _GOOD and found.dpi >= _DPI:  # a drawing sheet is at its limit already
        image, dpi = render(_CLOSER_DPI)
        image = ImageOps.autocontrast(image.filter(ImageFilter.MedianFilter(3)), cutoff=(0.2, 0))
        closer = recognize(_level(image.rotate(-turn, expand=True), found.slope), dpi)
        found = max(found, closer, key=lambda it: it.worth)
    return found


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
    return image.rotate(math.degrees(math.atan(slope)), Image.Resampling.BILINEAR, fillcolor=255)


def _with_tables(found: Recognition) -> tuple[Recognition, list[Ruling], list[Ruling]]:
    """Adds the page's ruled lines. If Tesseract skipped cells, it reads it again without them."""
    image = _level(found.image, found.slope)
    across, down = rules_in(image, found.dpi)
    if not find_grids(across, down):
        return found, [], []
    clean = without_rules(image, found.dpi, across, down)
    if share_missed(clean, found.dpi, found.words()) > _MOST_MISSED:
        again = recognize(clean, found.dpi, as_one_block=True)
        found = max(found, again, key=lambda it: it.worth)
    return found, across, down
