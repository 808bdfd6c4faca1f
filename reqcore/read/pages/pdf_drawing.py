"""What a PDF page draws besides letters: straight lines, pictures, shapes, and in what order."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, repeat

import pypdfium2.raw as raw
from pypdfium2 import PdfMatrix, PdfPage

from reqcore.read.pages import pdfium
from reqcore.read.pages.geometry import Ruling
from reqcore.read.pages.pdf_text import Frame

_THICKEST_RULE = 3.5  # points
_SHORTEST_RULE = 4
_MOST_PATHS = 5000  # more than this is a drawing, or text turned into outlines
_MOST_SEGMENTS = 1000
_DEEPEST_FORM = 4
_SIMPLEST_LETTER = 8  # segments
_LETTER_DENSITY = 0.04  # segments in a square point; print has about 0.3


@dataclass(frozen=True, slots=True)
class TextObjects:
    """The text of the page itself, or of one form on it."""

    items: list[int]
    orders: list[int]  # when each is drawn, among all the page's objects
    matrix: PdfMatrix | None

    def placed(self) -> Iterator[tuple[int, int, pdfium.Box]]:
        boxes = (_moved(pdfium.object_bounds(item), self.matrix) for item in self.items)
        return zip(self.items, self.orders, boxes, strict=True)


@dataclass(slots=True)
class Drawing:
    texts: list[TextObjects] = field(default_factory=list)
    covers: list[tuple[float, pdfium.Box]] = field(default_factory=list)  # fills, with their order
    lettering: list[tuple[pdfium.Box, int]] = field(default_factory=list)  # with their segments
    objects: int = 0
    strokes: list[pdfium.Box] = field(default_factory=list)
    pictures: list[pdfium.Box] = field(default_factory=list)
    shapes: int = 0  # paths that are no straight line, weighed by their segments

    def rules(self, frame: Frame) -> tuple[list[Ruling], list[Ruling]]:
        """The lines that run across the page, and those that run down it."""
        across: list[Ruling] = []
        down: list[Ruling] = []
        if self.strokes:
            sides = frame.place_all(*zip(*self.strokes, strict=True))
            for left, right, top, bottom in zip(*sides, strict=True):
                if right - left > bottom - top:
                    across.append(Ruling((top + bottom) / 2, left, right))
                else:
                    down.append(Ruling((left + right) / 2, top, bottom))
        return across, down


def drawing_of(page: PdfPage, strikes: list[pdfium.Box], covers: list[pdfium.Box]) -> Drawing:
    """`strikes` and `covers` are those of its annotations, which are drawn last."""
    drawing = Drawing()
    count = raw.FPDFPage_CountObjects(page.raw)
    items = list(map(pdfium.page_object, repeat(pdfium.address(page.raw)), range(count)))
    _collect(items, None, drawing, 0)
    drawing.strokes += strikes
    drawing.covers += [(math.inf, box) for box in covers]
    return drawing


def _collect(items: list[int], matrix: PdfMatrix | None, drawing: Drawing, depth: int) -> None:
    kinds = list(map(pdfium.object_type, items))
    paths = kinds.count(raw.FPDF_PAGEOBJ_PATH)
    if paths > _MOST_PATHS:
        drawing.shapes += paths
    drawing.texts.append(texts := TextObjects([], [], matrix))
    for item, kind in zip(items, kinds, strict=True):
        drawing.objects += 1
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            texts.items.append(item)
            texts.orders.append(drawing.objects)
        elif kind == raw.FPDF_PAGEOBJ_PATH and paths <= _MOST_PATHS:
            drawing.strokes += [_moved(box, matrix) for box in _strokes(item, matrix, drawing)]
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawing.pictures.append(_moved(pdfium.object_bounds(item), matrix))
            drawing.covers.append((drawing.objects, drawing.pictures[-1]))
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            form = ctypes.cast(item, raw.FPDF_PAGEOBJECT)
            inner = _matrix(form).multiply(matrix) if matrix else _matrix(form)
            count = raw.FPDFFormObj_CountObjects(form)
            children = list(map(pdfium.form_object, repeat(item), range(count)))
            _collect(children, inner, drawing, depth + 1)


def _moved(box: pdfium.Box, matrix: PdfMatrix | None) -> pdfium.Box:
    return matrix.on_rect(*box) if matrix else box


def _matrix(item: object) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _is_rule(box: pdfium.Box) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return min(width, height) < _THICKEST_RULE and max(width, height) > _SHORTEST_RULE


def _strokes(item: int, matrix: PdfMatrix | None, drawing: Drawing) -> list[pdfium.Box]:
    box = pdfium.object_bounds(item)
    if box[2] - box[0] < _THICKEST_RULE or box[3] - box[1] < _THICKEST_RULE:
        return [box] if _is_rule(box) else []
    path = ctypes.cast(item, raw.FPDF_PAGEOBJECT)
    count = raw.FPDFPath_CountSegments(path)
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    if fill.value:
        _add_fill(_moved(box, matrix), count, drawing)
    if not stroked.value and count <= 5:
        return []  # shading
    outlines = list(_outlines(path, count)) if count <= _MOST_SEGMENTS else []
    if stroked.value:
        boxes = [pdfium.around(list(side)) for outline in outlines for side in pairwise(outline)]
    else:
        boxes = [pdfium.around(outline) for outline in outlines]
    rules = list(filter(_is_rule, boxes))
    drawing.shapes += 0 if rules else count // 10
    return rules


def _add_fill(box: pdfium.Box, segments: int, drawing: Drawing) -> None:
    area = (box[2] - box[0]) * (box[3] - box[1])
    if segments >= _SIMPLEST_LETTER and segments > _LETTER_DENSITY * area:
        drawing.lettering.append((box, segments))
    else:
        drawing.covers.append((drawing.objects, box))


def _outlines(path: object, count: int) -> Iterator[list[tuple[float, float]]]:
    """The corners of each part of a path that has no curves."""
    matrix, x, y = _matrix(path), ctypes.c_float(), ctypes.c_float()
    corners: list[tuple[float, float]] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return
        if kind == raw.FPDF_SEGMENT_MOVETO and corners:
            yield corners
            corners = []
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        corners.append(matrix.on_point(x.value, y.value))
    if corners:
        yield corners
