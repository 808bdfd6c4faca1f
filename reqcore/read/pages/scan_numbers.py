"""Mends clause numbers that OCR misread, such as "4.l" or "42", from those around them."""

from reqcore.read.pages.geometry import PageTable, TextLine
from reqcore.read.segment.markers import DECIMAL, find_marker

_LOOKALIKES = str.maketrans("lLIi|!Oo", "11111100", ".,:;-—_")
_REACH = 5  # clauses on either side of one that was read well
_SLACK = 6  # points


def with_mended_numbers(items: list[TextLine | PageTable]) -> list[TextLine | PageTable]:
    expected: dict[str, tuple[str, float]] = {}  # by its look: a number, and where it would start
    for line in items:
        if isinstance(line, TextLine) and (label := _decimal(line.text)):
            parent, _, last = label.rpartition(".")
            places = range(max(int(last) - _REACH, 1), int(last) + _REACH + 1)
            for number in (
                f"{parent}.{place:0{len(last) if last < '1' else 1}}" for place in places
            ):
                expected[number.translate(_LOOKALIKES)] = number, line.left
    return [_mended(item, expected) if isinstance(item, TextLine) else item for item in items]


def _decimal(text: str) -> str:
    marker = find_marker(text)
    if marker and marker.style == DECIMAL and marker.label.rpartition(".")[2].isdecimal():
        return marker.label
    return ""


def _mended(line: TextLine, expected: dict[str, tuple[str, float]]) -> TextLine:
    word, _, rest = line.text.partition(" ")
    number, left = expected.get(word.translate(_LOOKALIKES), ("", 0))
    if (
        number
        and abs(line.left - left) < _SLACK
        and rest[:1].isupper()
        and not find_marker(line.text)
    ):
        return line._replace(text=f"{number} {rest}")
    return line
