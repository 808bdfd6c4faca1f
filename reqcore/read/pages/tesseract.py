"""Runs Tesseract, and measures how well it read."""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pytesseract
from PIL import Image
from tesserocr import PSM, PyTessBaseAPI

from reqcore.read.pages.geometry import Words

_NOISE = 35  # a line's confidence, below which it is a picture or a signature
_SURE = 75
_WORD_LEVEL = "5"  # of a row in its table


class OcrError(Exception):
    """Its message says why the page is unread."""


class Word(NamedTuple):
    text: str
    left: int
    top: int
    width: int
    height: int
    confidence: float

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2


@dataclass(frozen=True, slots=True)
class Recognition:
    lines: list[list[Word]]
    image: Image.Image
    dpi: float

    @property
    def confidence(self) -> float:
        """The mean over its letters, from 0 to 100."""
        words = [word for line in self.lines for word in line]
        letters = sum(len(word.text) for word in words)
        return sum(word.confidence * len(word.text) for word in words) / max(letters, 1)

    @property
    def is_sideways(self) -> bool:
        long = [word for line in self.lines for word in line if len(word.text) > 3]
        return 2 * sum(word.height > word.width for word in long) > len(long)

    @property
    def worth(self) -> int:
        """The letters that it is sure of and that stand upright."""
        sure = [word for line in self.lines for word in line if word.confidence > _SURE]
        return sum(
            len(word.text) for word in sure if len(word.text) > 2 and word.width > word.height
        )

    @property
    def slope(self) -> float:
        """How far its lines fall for each pixel to the right."""
        slopes = [
            (b.y - a.y) / (b.x - a.x)
            for line in self.lines
            for a, b in zip(line, line[len(line) // 2 + 1 :], strict=False)
            if b.x - a.x > self.dpi
        ]
        return median(slopes) if slopes else 0

    def words(self, least: float = _NOISE) -> Words:
        """In points, as on the page turned level about its centre. A line has one height."""
        lines = [line for line in self.lines if median(it.confidence for it in line) > least]
        words = Words([], [], [], [], [])
        if not lines:
            return words
        slope, scale = self.slope, 72 / self.dpi
        height = 1.2 * median(max(word.height for word in line) for line in lines)
        for line in lines:
            middles = [it.y - slope * (it.x - self.image.width / 2) for it in line]
            common = median(middles)
            for word, own in zip(line, middles, strict=True):
                middle = common if abs(own - common) < height / 3 else own
                left = word.left + slope * (word.y - self.image.height / 2)
                place = left, left + word.width, middle - height / 2, middle + height / 2
                words.texts.append(word.text)
                for column, value in zip(words[1:], place, strict=True):
                    column.append(value * scale)
        return words


def recognize(image: Image.Image, dpi: float, as_one_block: bool = False) -> Recognition:
    engine = _engine()
    engine.SetImageBytes(image.tobytes(), *image.size, 1, image.width)
    engine.SetSourceResolution(round(dpi))
    engine.SetPageSegMode(PSM.SINGLE_BLOCK if as_one_block else PSM.AUTO)
    if not engine.Recognize():
        raise OcrError("OCR failed on it")
    lines: dict[tuple[str, ...], list[Word]] = {}
    for row in engine.GetTSVText(0).splitlines():
        cells = row.split("\t")
        if cells[0] == _WORD_LEVEL and cells[-1].strip(" |"):
            left, top, width, height = map(int, cells[6:10])
            word = Word(cells[11].strip(" |"), left, top, width, height, float(cells[10]))
            lines.setdefault(tuple(cells[2:5]), []).append(word)
    return Recognition(list(lines.values()), image, dpi)


def orientation(image: Image.Image, dpi: float) -> int | None:
    """The degrees clockwise that would turn it upright, or None if there is too little to tell."""
    # Few pages need this, and its model is large, so it gets a process of its own.
    image.format = "PPM"  # or pytesseract hands it over as PNG, which is slow to write
    try:
        found = pytesseract.image_to_osd(
            image, config=f"--dpi {dpi:.0f}", output_type=pytesseract.Output.DICT
        )
    except pytesseract.TesseractError:
        return None
    return int(found["rotate"])


@cache
def data_folder() -> Path:
    """Where the installed Tesseract keeps its languages. The engine here comes without any."""
    # Version 4 names the folder only when it lacks a language.
    command = ["tesseract", "-", "-", "-l", "none"]
    try:
        complaint = subprocess.run(command, input=b"", capture_output=True, check=False).stderr
    except FileNotFoundError:
        complaint = b""
    if not (named := re.search(rb"data file (.+)none\.traineddata", complaint)):
        raise OcrError("it is a scan, and Tesseract is not installed")
    return Path(os.fsdecode(named[1]))


@cache
def _engine() -> PyTessBaseAPI:
    """One for the worker's life, since loading it takes a tenth as long as reading a page."""
    # Looking for white text on black as well would take a third longer.
    try:
        return PyTessBaseAPI(str(data_folder()), "eng", variables={"tessedit_do_invert": "0"})
    except RuntimeError:
        raise OcrError("it is a scan, and Tesseract's English data is not installed") from None
