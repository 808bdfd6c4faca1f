"""Clause numbers and bullets at the start of a paragraph."""

import re
from typing import NamedTuple

BULLET, DECIMAL, DIVISION, DOTTED = "bullet", "decimal", "division", ".1"

_ROMAN = [
    tens + units
    for tens in ("", "x", "xx", "xxx", "xl", "l")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_COUNTER = (
    r"(?:\d{1,3}|[ivx]{2,7}|x?l[ivx]{0,4}|[IVX]{2,7}|(?P<twice{0}>[a-z])(?P=twice{0})|[A-Za-z])"
)
# What follows a figure, or a reference to a clause, and never starts one.
_QUANTITY = (
    r"%|(?:[a-z]{1,2}[A-Z]?|per|percent|times|inch(?:es)?|feet|foot|met(?:er|re)s?|mils?|tons?"
    r"|hours?|days?|lakhs?|crores?|million|sqm|cum|psi|and|above|below|here\w+|shall|through)\b"
)
_MARKER = re.compile(
    r"""(?:
      (?P<word>ARTICLE|Article|PART|Part|SECTION|Section|CLAUSE|Clause|CHAPTER|Chapter|[GS]C(?=\ ))
        \ ?[-–]?\ ?
        (?P<number>\d{1,3}(?:\.\d{1,3})*|[IVXL]{1,7})[.:]?(?:\ ?[-–—:]\ ?|\ |$)(?=[A-Z"“\[(]|$)
    | (?:§\ ?)?(?P<decimal>\d{0,2}52\.\d{3}-\d+|[A-Z]\.\d{1,2}
        |(?:[A-Z]{1,3}[.-]?)?\d{1,3}(?:\.\d{1,3})+(?:[A-Z]|\([a-z]\)(?=\ [A-Z]))?)
        (?:[.):]?(?:\ [-–—])?\ (?!QUANTITY)|\.\ |\.?$|\.?(?=[A-Z][a-z]))
    | \(\ ?(?P<enclosed>COUNTER1)\ ?\)\.?\ ?
    | (?P<counter>COUNTER2)(?P<mark>\.|\ ?\))(?:(?<=\))\.)?(?:\ |$|(?=[A-Z][a-z]{2}))
    | (?P<dotted>\.\d{1,2})(?:\ (?!QUANTITY)(?=[A-Za-z"“(\[])|$)
    | (?P<bare>\d{1,2})\ (?=[A-Z]{3}[A-Z ,&/:-]*$)
    | (?P<bullet>[•·●○◦▪■□❑◆♦►➢➤✓✔‣⁃\ue000-\uf8ff]\ ?|[-–—*§Ø]\ |o\ (?=[A-Z]))
    )""".replace("COUNTER1", _COUNTER.replace("{0}", "1"))
    .replace("COUNTER2", _COUNTER.replace("{0}", "2"))
    .replace("QUANTITY", _QUANTITY),
    re.VERBOSE,
)


class Marker(NamedTuple):
    label: str  # as a citation gives it: "5.2", "(b)", "A"
    end: int  # where the text after it starts
    # Each way to read it, as (style, place in its list): "(i)" is the ninth letter or the first
    # Roman numeral. The place of a decimal number is its depth.
    readings: tuple[tuple[str, int], ...]

    @property
    def style(self) -> str:
        return self.readings[0][0]

    def follows(self, other: "Marker") -> bool:
        if self.style == DECIMAL:
            parent, _, last = self.label.rpartition(".")
            before = f"{parent}.{int(last) - 1}" if last.isdecimal() else ""
            return other.label in (before, parent)
        return any((style, place - 1) in other.readings for style, place in self.readings)


def find_marker(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    end = found.end()
    if number := found["number"] or found["decimal"]:
        depth = number.removesuffix(".0").removesuffix(".00").count(".") + 1
        style = DIVISION if found["word"] and depth == 1 else DECIMAL
        return Marker(number, end, ((style, depth),))
    if counter := found["enclosed"]:
        return Marker(f"({counter})", end, _readings(counter, "()"))
    if counter := found["counter"] or found["bare"]:
        mark = (found["mark"] or ".").strip()
        return Marker(counter if mark == "." else f"({counter})", end, _readings(counter, mark))
    if counter := found["dotted"]:
        return Marker(counter[1:], end, ((DOTTED, int(counter[1:])),))
    return Marker("", end, ((BULLET + found["bullet"][0], 0),))


def _readings(counter: str, mark: str) -> tuple[tuple[str, int], ...]:
    if counter.isdigit():
        return (("1" + mark, int(counter)),)
    lower = counter.lower()
    letter, roman = "ai" if counter.islower() else "AI"
    readings = []
    if lower in _ROMAN:
        readings.append((roman + mark, _ROMAN.index(lower)))
    if len(set(lower)) == 1 or not readings:
        readings.append((letter + mark, 26 * (len(lower) - 1) + ord(lower[0]) - ord("a") + 1))
    return tuple(readings)


def is_only_marker(text: str) -> bool:
    """Whether a table cell or a line holds a number or a bullet and nothing else."""
    if len(text) > 16:
        return False
    marker = find_marker(text + " ")
    is_bare = (text.isdigit() and len(text) < 4) or (text.isalpha() and len(text) == 1)
    return is_bare or (marker is not None and marker.end >= len(text))
