"""Recovers text from fonts whose map to Unicode is missing or wrong."""

import re
from collections import defaultdict
from itertools import groupby, pairwise, repeat

from reqcore.read.english import is_english, is_gibberish
from reqcore.read.pages import pdfium

# Such a font leaves glyph numbers. Most TrueType fonts number their glyphs in the standard
# Macintosh order, less the no-break space, which turns "the" into "WKH".
_GLYPHS = bytes([*range(32, 127), *range(128, 202), *range(203, 256)]).decode("mac_roman")
# Each character keeps its index, which PDFium knows it by; `tidy` takes the filler out later.
FILLER = "\u200b"
# A damaged font can also have its two-byte numbers read as single bytes, with a 0 before each.
_DECODING = {0: FILLER, **dict(enumerate(_GLYPHS, 3))}
_HIGH_GLYPH = re.compile("[\x01\x02].")
_SIGNS = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\ufffd]|[\ue000-\uf8ff]{3}")
_SMALL_LETTERS = re.compile("[a-z]{2}")  # as glyph numbers, these would be rare accented ones
_CONSONANTS = re.compile("[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{5}")
# A font that numbers its letters as they first appear, from "!" on, turns "the" into "!#$".
_ODD_SIGNS = re.compile(r"""[!"#$%&*+<=>](?<=[^ \w.,)(].)|[!#$&*+<=>](?=[A-Z'(),/])""")
_SAMPLE_STEP = 7  # characters
_FEWEST_GARBLED = 20  # characters; fewer are bullets and symbols


def looks_broken(text_page: int, text: str) -> bool:
    sample = range(0, len(text), _SAMPLE_STEP)
    if any(map(pdfium.char_is_unmapped, repeat(text_page), sample)) or _SIGNS.search(text):
        return True
    return len(_CONSONANTS.findall(text)) > 3


def is_punctuation(text: str) -> bool:
    """Whether a line's worth of it is signs of many kinds, where prose would have letters."""
    signs = _ODD_SIGNS.findall(text)
    if len(signs) < _FEWEST_GARBLED or len(set(signs)) < 4:
        return False
    # Rows of stars and the like repeat one sign.
    return sum(a != b for a, b in pairwise(signs)) >= _FEWEST_GARBLED


def recovered(text_page: int, count: int) -> tuple[str, bool]:
    """One character for each of PDFium's, and whether some of the text is still garbled."""
    pieces, fonts = _pieces(text_page, count)
    decoded: set[int] = set()
    garbled = False
    for starts in fonts:
        chosen = _in_glyph_order({start: pieces[start] for start in starts})
        decoded.update(chosen)
        if not chosen:
            unmapped = sum(pdfium.char_is_unmapped(text_page, start) for start in starts)
            as_is = " ".join([pieces[start] for start in starts])
            garbled = garbled or _is_garbled(as_is, 2 * unmapped > len(starts))
    pieces.update({start: _decoded(pieces[start]) for start in decoded})
    _close_false_gaps(text_page, pieces, decoded)
    return "".join(pieces.values()), garbled


def _pieces(text_page: int, count: int) -> tuple[dict[int, str], list[list[int]]]:
    """The text of each text object by where it starts, and those starts for each font."""
    codes = map(pdfium.char_code, repeat(text_page), range(count))
    text = "".join([chr(code) if code < 0x110000 else " " for code in codes])
    pieces: dict[int, str] = {}
    fonts: dict[int, list[int]] = defaultdict(list)
    at = 0
    for item, run in groupby(map(pdfium.char_object, repeat(text_page), range(count))):
        if item:  # PDFium's own spaces and line breaks belong to none
            fonts[pdfium.object_font(item)].append(at)
        pieces[at] = text[at : at + len(list(run))]
        at += len(pieces[at])
    return pieces, list(fonts.values())


def _in_glyph_order(pieces: dict[int, str]) -> list[int]:
    """Those of a font's pieces that are glyph numbers. One font can have sound pieces too."""
    starts = [at for at, piece in pieces.items() if not _SMALL_LETTERS.search(piece)]
    is_mixed = len(starts) < len(pieces)
    if is_mixed or any("\0" in piece for piece in pieces.values()):
        starts = [at for at in starts if _SIGNS.search(pieces[at]) or _is_glyph_word(pieces[at])]
    text = " ".join([pieces[at] for at in starts])
    has_signs = "\x03" in text or "\x01" in text or text.count("\0") > len(text) // 3
    if (is_mixed and not has_signs) or is_english(text, by_default=False):
        return []
    decoded = " ".join([_decoded(pieces[at]) for at in starts]).replace(FILLER, "")
    return starts if is_english(decoded, has_signs and not is_gibberish(decoded)) else []


def _is_glyph_word(piece: str) -> bool:
    word = _decoded(piece)
    vowels = sum(map(word.count, "aeiou")) - sum(map(piece.count, "AEIOU"))
    return "¶" in piece or (len(word) > 3 and word[1:].isalpha() and vowels > 0)


def _decoded(text: str) -> str:
    # Beyond the first 256 glyphs, what a contract uses is bullets.
    text = _HIGH_GLYPH.sub(lambda found: FILLER + (FILLER if found.start() else "•"), text)
    # PDFium adds spaces and line breaks of its own, which are no glyphs.
    lines = (line.split(" ") for line in text.split("\r\n"))
    return "  ".join(" ".join(word.translate(_DECODING) for word in line) for line in lines)


def _close_false_gaps(text_page: int, pieces: dict[int, str], decoded: set[int]) -> None:
    """A damaged font's text runs over what follows it, where PDFium then adds a space."""
    for before, at in pairwise(pieces):
        if before in decoded and pieces[at] == " " and at + 1 in pieces:
            boxes = pdfium.char_boxes(text_page, [at - 1, at + 1])
            if boxes[4] < boxes[2] + 1 and not pdfium.char_object(text_page, at):
                pieces[at] = FILLER


def _is_garbled(text: str, unmapped: bool) -> bool:
    if len(text) < _FEWEST_GARBLED or is_english(text, by_default=False):
        return False
    if not any(len(set(word)) > 2 for word in text.split()):
        return False  # bullets, ticks and rows of dots
    return unmapped or 10 * len(_SIGNS.findall(text)) > len(text) or is_gibberish(text)
