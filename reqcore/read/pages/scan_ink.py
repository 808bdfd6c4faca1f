"""Measures the ink in the image of a page: its ruled lines, its slope and its specks."""

import math
import re
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from reqcore.read.pages.geometry import Ruling, Words
from reqcore.read.pages.ruled_tables import joined

_INK = [255] * 200 + [0] * 56
_SHORTEST = 13  # points: longer than any stroke of a letter in body text
_MOST_RUNS = 5000  # more than this is a photograph or a drawing
_STEEPEST = 15  # degrees
_HANGING = 50  # points
_LEAST_NUMBER = 12  # square points of ink
_SPECK = 70  # shades from its surroundings
_MOST_SPECKS = 0.0001  # of the pixels
_THUMBNAIL = 700  # pixels


def slope_of(image: Image.Image) -> float:
    """Of its lines of text, which give the sharpest stripes of ink when they lie square."""
    ink = image.point(_INK).reduce(max(image.size) // _THUMBNAIL + 1)

    def sharpness(degrees: int) -> int:
        turned = ink.rotate(degrees, Image.Resampling.BILINEAR)
        sizes = (1, turned.height), (turned.width, 1)  # the page may be on its side
        profiles = (turned.resize(size, Image.Resampling.BOX).tobytes() for size in sizes)
        return max(sum((a - b) ** 2 for a, b in pairwise(profile)) for profile in profiles)

    angles = sorted(range(-_STEEPEST, _STEEPEST + 1), key=abs)
    return math.tan(math.radians(max(angles, key=sharpness)))


def rules_in(image: Image.Image, dpi: float) -> tuple[list[Ruling], list[Ruling]]:
    """In points: the lines that run across the page, and those that run down it."""
    ink = image.point(_INK)
    across = _runs(ink, dpi)
    long = sum(rule.end - rule.start > 72 for rule in across)
    return across, _runs(ink.transpose(Image.Transpose.TRANSPOSE), dpi) if long > 1 else []


def _runs(ink: Image.Image, dpi: float) -> list[Ruling]:
    scale, data = 72 / dpi, ink.tobytes()
    shortest, rest = b"\xff" * round(_SHORTEST / scale), re.compile(b"\xff*")
    rules: list[Ruling] = []
    end = 0
    while (start := data.find(shortest, end)) >= 0:
        y, x = divmod(start, ink.width)
        end = start + len(rest.findall(data[start : start - x + ink.width])[0])
        rules.append(Ruling(y * scale, x * scale, (x + end - start) * scale))
        if len(rules) > _MOST_RUNS:
            return []
    return joined(rules) if rules else []


def without_rules(
    image: Image.Image, dpi: float, across: list[Ruling], down: list[Ruling]
) -> Image.Image:
    """Tesseract reads a rule as letters, and skips the words that touch one."""
    clean, scale = image.copy(), dpi / 72
    draw = ImageDraw.Draw(clean)
    for rules, is_across in ((across, True), (down, False)):
        for at, start, end in rules:
            if end - start > 2 * _SHORTEST:
                box = (start - 1, at - 1, end + 1, at + 2.5)
                box = box if is_across else (box[1], box[0], box[3], box[2])
                draw.rectangle([side * scale for side in box], fill=255)
    return clean


def share_missed(image: Image.Image, dpi: float, words: Words) -> float:
    """How much of the ink lies outside the words."""
    ink, scale = image.point(_INK), dpi / 72
    before = ink.histogram()[255]
    draw = ImageDraw.Draw(ink)
    for _, left, right, top, bottom in zip(*words, strict=True):
        draw.rectangle(
            [side * scale for side in (left - 2, top - 2, right + 2, bottom + 2)], fill=0
        )
    return ink.histogram()[255] / max(before, 1)


def missed_starts(image: Image.Image, dpi: float, words: Words) -> int:
    """How many lines have ink before their first word, such as a clause number that hangs out."""
    starts: dict[tuple[float, float], float] = {}
    for _, left, _, top, bottom in zip(*words, strict=True):
        line = round(top / 4) * 4, round(bottom / 4) * 4
        starts[line] = min(left, starts.get(line, left))
    ink, scale = image.point(_INK), dpi / 72
    strips = (
        ink.crop(
            (
                max(left - _HANGING, 0) * scale,
                (top + 2) * scale,
                max(left - 3, 0) * scale,
                max(bottom - 2, top + 2) * scale,
            )
        )
        for (top, bottom), left in starts.items()
    )
    return sum(it.histogram()[255] > _LEAST_NUMBER * scale**2 for it in strips)


def paper_shade(shades: list[int]) -> int:
    """The commonest in a histogram."""
    return shades.index(max(shades))


def is_speckled(image: Image.Image) -> bool:
    """Whether it has many dark pixels that stand alone, which print never has."""
    around = image.filter(ImageFilter.BoxBlur(3))
    paper = paper_shade(around.histogram())
    on_paper = around.point(lambda shade: 255 * (shade > paper - 12))
    specks = sum(ImageChops.subtract(around, image).histogram(on_paper)[_SPECK:])
    return specks > _MOST_SPECKS * image.width * image.height


def despeckled(image: Image.Image) -> Image.Image:
    """Only specks are replaced: a median over the whole page would also thin every stroke."""
    shades = image.histogram()
    if shades[0] + shades[255] == sum(shades):  # black and white, whose strokes may be a pixel wide
        alone = image.filter(ImageFilter.BoxBlur(1)).point(lambda shade: 255 * (shade > 190))
        return ImageChops.lighter(image, alone).filter(ImageFilter.GaussianBlur(0.8))
    median = image.filter(ImageFilter.MedianFilter(3))
    specks = ImageChops.difference(image, median).point(lambda gap: 255 * (gap > _SPECK))
    return Image.composite(median, image, specks).filter(ImageFilter.GaussianBlur(0.6))
