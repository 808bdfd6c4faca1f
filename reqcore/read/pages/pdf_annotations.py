"""What lies on a PDF page above its text: form fields, typed boxes, comments and attachments."""

import ctypes
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as raw
from pypdfium2 import PdfAttachment, PdfPage

from reqcore.read.blocks import tidy
from reqcore.read.pages import pdfium
from reqcore.read.pages.geometry import Words
from reqcore.read.pages.pdf_text import Frame
from reqcore.read.segment.not_adopted import TICKED, UNTICKED

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_LISTS = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_MAY_COVER = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_STAMP)
_NO_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_FILEATTACHMENT)
_BLANK = re.compile(r"_{2,}|\.{4,}|…+")
_LINE = 12  # points
_BESIDE = 25  # points between a field and the words of its sentence
_LONGEST_INSERT = 80  # characters


@dataclass(slots=True)
class Annotations:
    typed: list[tuple[str, pdfium.Box]] = field(default_factory=list)
    strikes: list[pdfium.Box] = field(default_factory=list)  # the line of each strike-out
    covers: list[pdfium.Box] = field(default_factory=list)  # what may hide the text below it
    comments: int = 0


def annotations_of(page: PdfPage) -> Annotations:
    found = Annotations()
    for note, kind in _each(page):
        if kind in _NO_COMMENTS or raw.FPDFAnnot_GetFlags(note) & _UNSEEN:
            continue
        rect = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(note, rect)
        box = pdfium.around([(rect.left, rect.bottom), (rect.right, rect.top)])
        contents = _string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
        if kind == raw.FPDF_ANNOT_WIDGET:
            found.typed.append((_value(page, note), box))
        elif kind == raw.FPDF_ANNOT_FREETEXT:
            found.typed.append((contents, box))
        elif kind == raw.FPDF_ANNOT_STRIKEOUT:
            found.strikes += _strike_lines(note)
        else:
            found.comments += bool(contents.strip()) or kind == raw.FPDF_ANNOT_STAMP
        if kind in _MAY_COVER:
            found.covers.append(box)
    return found


def clipped_files(page: PdfPage) -> Iterator[PdfAttachment]:
    """The files that show as paperclips."""
    for note, kind in _each(page):
        if kind == raw.FPDF_ANNOT_FILEATTACHMENT and (
            file := raw.FPDFAnnot_GetFileAttachment(note)
        ):
            yield PdfAttachment(file, page.pdf)


def _each(page: PdfPage) -> Iterator[tuple[Any, int]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note = raw.FPDFPage_GetAnnot(page.raw, index)
        try:
            yield note, raw.FPDFAnnot_GetSubtype(note)
        finally:
            raw.FPDFPage_CloseAnnot(note)


def _string(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    text = (raw.FPDF_WCHAR * (size // 2))()
    getter(*arguments, text, ctypes.sizeof(text))
    return bytes(text)[:-2].decode("utf-16-le", "replace")


def _value(page: PdfPage, note: Any) -> str:
    form = page.formenv
    kind = raw.FPDFAnnot_GetFormFieldType(form, note) if form else -1
    if kind < 0:  # the file has lost its list of fields
        return _string(raw.FPDFAnnot_GetStringValue, note, b"V")
    if kind in _BOXES:
        return TICKED if raw.FPDFAnnot_IsChecked(form, note) else UNTICKED
    options = range(raw.FPDFAnnot_GetOptionCount(form, note) if kind in _LISTS else 0)
    if chosen := [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, note, at)]:
        return ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, note, at) for at in chosen)
    is_typed = kind in (raw.FPDF_FORMFIELD_TEXTFIELD, *_LISTS)
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, note) if is_typed else ""


def _strike_lines(note: Any) -> Iterator[pdfium.Box]:
    quad = raw.FS_QUADPOINTSF()
    for n in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, n, quad)
        corners = [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3)]
        left, bottom, right, top = pdfium.around(corners)
        yield left, (bottom + top) / 2, right, (bottom + top) / 2


def with_typed(
    words: Words, typed: list[tuple[str, pdfium.Box]], frame: Frame
) -> tuple[Words, list[str]]:
    """The words with what was typed in its place, and the boxes that stand beside the text."""
    rows = list(zip(*words, strict=True))
    asides: list[str] = []
    for text, box in typed:
        lines = [line for line in map(tidy, text.splitlines()) if line]
        left, right, top, bottom = frame.place(box)
        level = [at for at, it in enumerate(rows) if top < (it[3] + it[4]) / 2 < bottom]
        is_one_line = len({round(rows[at][4] / _LINE) for at in level}) < 3 and len(lines) == 1
        # Prose that goes on from line to line beside a box must not take its words in.
        prose = [at for at in level if rows[at][0].islower()]
        if lines and level and is_one_line and bottom - top < 2.5 * _LINE:
            if len(lines[0]) <= _LONGEST_INSERT or len(prose) < 3:
                _insert(rows, level, lines[0], left, right, (top + bottom) / 2)
            else:
                asides += lines
        elif len(prose) > 3:
            asides += lines
        else:
            step = min(_LINE, (bottom - top) / max(len(lines), 1))
            for n, line in enumerate(lines):
                rows.append((line, left, right, top + n * step, top + n * step + _LINE))
    return Words._make(map(list, zip(*rows, strict=True))) if rows else words, asides


def _insert(
    rows: list[Any], level: list[int], text: str, left: float, right: float, middle: float
) -> None:
    """Set the text in its line, close enough to its neighbours to be one span with them."""
    nearest = min(level, key=lambda at: abs(rows[at][3] + rows[at][4] - 2 * middle))
    top, bottom = rows[nearest][3:]
    line = [at for at in level if abs(rows[at][4] - bottom) < 3]
    for at in line:  # the printed blank that it is typed over
        word, start, end = rows[at][:3]
        if start < right and left < end and _BLANK.search(word):
            place = (start, left) if word[0].isalnum() else (min(right, end), end)
            rows[at] = (_BLANK.sub("", word), *place, top, bottom)
    before = max(
        (at for at in line if rows[at][1] < left), key=lambda at: rows[at][1], default=None
    )
    after = min(
        (at for at in line if rows[at][1] >= left), key=lambda at: rows[at][1], default=None
    )
    if before is not None and left - rows[before][2] < _BESIDE:
        left = rows[before][2] + 2
    if after is not None and rows[after][1] - right < _BESIDE:
        right = rows[after][1] - 2
    if after is not None and not rows[after][0].strip(".,;:)"):
        text, right = text + rows[after][0], rows[after][2]
        rows[after] = ("", *rows[after][1:])
    rows.insert(line[0] if before is None else before + 1, (text, left, right, top, bottom))
    rows[:] = [row for row in rows if row[0]]
