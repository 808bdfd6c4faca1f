"""Runs Tesseract, through pipes so that no page is written to disk."""

import io
import re
import subprocess
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from PIL import Image

from reqcore.read.pages.lines import Words

_NOISE = 35  # a line's confidence, below which it is a picture or a signature
_SURE = 75


class TesseractError(Exception):
    """Its message says why the page is unread."""


class Word(NamedTuple):
    text: str
    left: int
    top: int
    width: int
    height: int
    confidence: float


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
            (b.top + b.height / 2 - a.top - a.height / 2)
            / (b.left + b.width / 2 - a.left - a.width / 2)
            for line in self.lines
            for a, b in zip(line, line[len(line) // 2 + 1 :], strict=False)
            if b.left - a.left > self.dpi
        ]
        return median(slopes) if slopes else 0

    def words(self) -> Words:
        """In points, with the skew taken out, and with one top and bottom for each line."""
        lines = [line for line in self.lines if median(it.confidence for it in line) > _NOISE]
        words = Words([], [], [], [], [])
        if not lines:
            return words
        slope, scale = self.slope, 72 / self.dpi
        height = 1.2 * median(max(word.height for word in line) for line in lines)
        for line in lines:
            middle = median(
                it.top + it.height / 2 - slope * (it.left + it.width / 2) for it in line
            )
            for word in line:
                left = word.left + slope * middle
                place = left, left + word.width, middle - height / 2, middle + height / 2
                words.texts.append(word.text)
                for column, value in zip(words[1:], place, strict=True):
                    column.append(value * scale)
        return words


def recognize(image: Image.Image, dpi: float, as_one_block: bool = False) -> Recognition:
    # Looking for white text on black as well would take a third longer.
    options = ["--psm", "6" if as_one_block else "3", "-c", "tessedit_do_invert=0"]
    done = _run(image, dpi, *options, "-c", "tessedit_create_tsv=1")
    if done.returncode:
        raise TesseractError("OCR failed on it")
    lines: dict[tuple[str, ...], list[Word]] = {}
    for row in done.stdout.decode(errors="replace").splitlines():
        cells = row.split("\t")
        if cells[0] == "5" and cells[-1].strip(" |"):
            left, top, width, height = map(int, cells[6:10])
            word = Word(cells[11].strip(" |"), left, top, width, height, float(cells[10]))
            lines.setdefault(tuple(cells[2:5]), []).append(word)
    return Recognition(list(lines.values()), image, dpi)


def orientation(image: Image.Image, dpi: float) -> int | None:
    """The degrees clockwise that would turn it upright, or None if there is too little to tell."""
    found = re.search(rb"Rotate: (\d+)", _run(image, dpi, "--psm", "0").stdout)
    return int(found[1]) if found else None


def _run(image: Image.Image, dpi: float, *options: str) -> subprocess.CompletedProcess[bytes]:
    data = io.BytesIO()
    image.save(data, "PPM")
    command = ["tesseract", "stdin", "stdout", "--dpi", str(round(dpi)), *options]
    try:
        return subprocess.run(command, input=data.getvalue(), capture_output=True, check=False)
    except FileNotFoundError:
        raise TesseractError("it is a scan, and Tesseract is not installed") from None
