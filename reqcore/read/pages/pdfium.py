"""Calls into PDFium that are made for every word of a page, and so have to be cheap."""

import ctypes
from array import array
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw

Box = tuple[float, float, float, float]  # left, bottom, right, top, as PDF has them


def address(handle: Any) -> int:
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


def _direct(function: Any, result: type, *arguments: type) -> Callable[..., Any]:
    """The function with plain addresses for arguments, which halves the cost of a call."""
    return ctypes.PYFUNCTYPE(result, ctypes.c_void_p, *arguments)(address(function))


_loose_box = _direct(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_int, ctypes.c_void_p)
_origin = _direct(raw.FPDFText_GetCharOrigin, ctypes.c_int, ctypes.c_int, *[ctypes.c_void_p] * 2)
char_angle = _direct(raw.FPDFText_GetCharAngle, ctypes.c_float, ctypes.c_int)
char_code = _direct(raw.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_int)
char_is_unmapped = _direct(raw.FPDFText_HasUnicodeMapError, ctypes.c_int, ctypes.c_int)
_font_info = _direct(
    raw.FPDFText_GetFontInfo,
    ctypes.c_ulong,
    *(ctypes.c_int, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p),
)
char_object = _direct(raw.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_int)
object_font = _direct(raw.FPDFTextObj_GetFont, ctypes.c_void_p)
page_object = _direct(raw.FPDFPage_GetObject, ctypes.c_void_p, ctypes.c_int)
form_object = _direct(raw.FPDFFormObj_GetObject, ctypes.c_void_p, ctypes.c_ulong)
object_type = _direct(raw.FPDFPageObj_GetType, ctypes.c_int)
_bounds = _direct(raw.FPDFPageObj_GetBounds, ctypes.c_int, *[ctypes.c_void_p] * 4)

_fill_colour = _direct(raw.FPDFPageObj_GetFillColor, ctypes.c_int, *[ctypes.c_void_p] * 4)
text_mode = _direct(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int)
set_active = _direct(raw.FPDFPageObj_SetIsActive, ctypes.c_int, ctypes.c_int)
_count_marks = _direct(raw.FPDFPageObj_CountMarks, ctypes.c_int)
_mark = _direct(raw.FPDFPageObj_GetMark, ctypes.c_void_p, ctypes.c_ulong)
_mark_name = _direct(
    raw.FPDFPageObjMark_GetName, ctypes.c_int, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p
)
_mark_text = _direct(
    raw.FPDFPageObjMark_GetParamStringValue,
    ctypes.c_int,
    *(ctypes.c_char_p, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_void_p),
)
_LAYER = "OC\0".encode("utf-16-le")
_PALEST_INK = 235  # of 255


def around(points: Sequence[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def are_pale(items: Sequence[int]) -> list[bool]:
    """Whether each object is filled with white, or with nothing."""
    colours = array("I", [0, 0, 0, 255] * len(items))
    start = colours.buffer_info()[0]
    channels = (range(start + at, start + 16 * len(items), 16) for at in (0, 4, 8, 12))
    list(map(_fill_colour, items, *channels))
    darkest = map(min, colours[0::4], colours[1::4], colours[2::4])
    return [it > _PALEST_INK or not alpha for it, alpha in zip(darkest, colours[3::4], strict=True)]


def layers_of(items: Sequence[int]) -> dict[int, bytes]:
    """The name of the optional layer that an object is in, for those that are in one."""
    counts, size = list(map(_count_marks, items)), ctypes.byref(ctypes.c_ulong())
    layers: dict[int, bytes] = {}
    for depth in range(max(counts, default=0)):
        marks = list(map(_mark, items, repeat(depth)))
        names = {}
        for mark in filter(None, set(marks)):
            name = ctypes.create_string_buffer(128)
            _mark_name(mark, name, len(name), size)
            if name.raw.startswith(_LAYER):
                _mark_text(mark, b"Name", name, len(name), size)
                names[mark] = name.raw
        if names:
            layers |= {
                it: names[mark] for it, mark in zip(items, marks, strict=True) if mark in names
            }
    return layers


def char_boxes(text_page: int, indexes: Sequence[int]) -> "array[float]":
    """Left, top, right and bottom of each character, one after another."""
    boxes = array("f", bytes(16 * len(indexes)))
    start = boxes.buffer_info()[0]
    list(map(_loose_box, repeat(text_page), indexes, range(start, start + 16 * len(indexes), 16)))
    return boxes


def baseline(text_page: int, index: int) -> float:
    point = array("d", bytes(16))
    start = point.buffer_info()[0]
    _origin(text_page, index, start, start + 8)
    return point[1]


def font_name(text_page: int, index: int) -> bytes:
    name = ctypes.create_string_buffer(96)
    _font_info(text_page, index, name, len(name), None)
    return name.value


def object_bounds(item: int) -> Box:
    box = array("f", bytes(16))
    start = box.buffer_info()[0]
    _bounds(item, start, start + 4, start + 8, start + 12)
    return box[0], box[1], box[2], box[3]
