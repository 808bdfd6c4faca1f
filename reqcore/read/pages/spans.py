"""Groups words into spans and lines, and drops what is on the page but not in its text."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median_low

from reqcore.read.blocks import tidy
from reqcore.read.pages.geometry import Ruling, TextLine, TextSpan, Words
from reqcore.read.pages.ruled_tables import RuledGrid

_WIDE_GAP = 0.85  # of the line's height: about three spaces
_FEWEST_LINE_NUMBERS = 5


def spans_of(
    words: Words, is_bold: Callable[[int], bool], grids: Sequence[RuledGrid]
) -> list[TextSpan]:
    texts, lefts, rights, tops, bottoms = words
    if not texts:
        return []
    pairs = zip(lefts[1:], rights, bottoms[1:], bottoms, tops, strict=False)
    breaks = [
        at
        for at, (left, right, bottom, before, top) in enumerate(pairs, 1)
        if not -4 < left - right < _WIDE_GAP * (before - top) or not -3 < bottom - before < 3
    ]
    numbered = [at for at in (0, *breaks) if _is_number(texts[at])]
    if _counts_lines([texts[at] for at in numbered]):  # they may stand close to the text
        breaks = sorted({*breaks, *(at + 1 for at in numbered)} - {len(texts)})
    if grids:
        breaks = sorted({*breaks, *_breaks_at_walls(words, breaks, grids)})
    return [
        TextSpan(
            " ".join(texts[first:last]),
            lefts[first],
            rights[last - 1],
            tops[(first + last) // 2],
            bottoms[(first + last) // 2],
            is_bold(first) and is_bold(last - 1),
        )
        for first, last in pairwise([0, *breaks, len(texts)])
    ]


def _breaks_at_walls(words: Words, breaks: list[int], grids: Sequence[RuledGrid]) -> list[int]:
    texts, lefts, rights, tops, bottoms = words
    return [
        at
        for first, last in pairwise([0, *breaks, len(texts)])
        for grid in grids
        for wall in grid.walls_at((tops[first] + bottoms[first]) / 2)
        if lefts[first] < wall < rights[last - 1]
        for at in range(first + 1, last)
        if rights[at - 1] - 2 <= wall <= lefts[at] + 2
        # Text that overflows its cell crosses the wall with an ordinary space.
        and lefts[at] - rights[at - 1] > 0.28 * (bottoms[at] - tops[at])
    ]


def strikes(words: Words, across: Sequence[Ruling]) -> dict[int, list[Ruling]]:
    """The lines that run through each word that has any, by its index."""
    struck: dict[int, list[Ruling]] = {}
    rows: dict[tuple[float, float], list[int]] = {}
    for at, height in enumerate(zip(words.tops, words.bottoms, strict=True)):
        rows.setdefault(height, []).append(at)
    crossed: dict[Ruling, list[int]] = {}
    for (top, bottom), row in rows.items():
        # Above this lie the rule of a table or the line before's underline; below, its own.
        low, high = top + 0.35 * (bottom - top), top + 0.7 * (bottom - top)
        for rule in (rule for rule in across if low < rule.at < high):
            crossed.setdefault(rule, []).extend(row)
    for rule, row in crossed.items():
        left, right = min(words.lefts[at] for at in row), max(words.rights[at] for at in row)
        if rule.start < left - 30 and rule.end > right + 30:
            continue  # a border that runs behind the text
        for at in row:
            if min(words.rights[at], rule.end) - max(words.lefts[at], rule.start) > 2:
                struck.setdefault(at, []).append(rule)
    return struck


def without_marks(spans: list[TextSpan]) -> list[TextSpan]:
    """Drop line numbers in the margin, and a watermark that lies over the text."""
    if len(spans) < _FEWEST_LINE_NUMBERS:
        return spans
    usual = median_low([span.bottom - span.top for span in spans])
    large = [span for span in spans if span.bottom - span.top > 1.5 * usual]
    marks = {span for span in large if _is_watermark(span, spans, usual)} | _line_numbers(spans)
    return [span for span in spans if span not in marks] if marks else spans


def _is_watermark(large: TextSpan, spans: list[TextSpan], usual: float) -> bool:
    level = [it for it in spans if it != large and large.top < _middle(it) < large.bottom]
    if large.bottom - large.top > 2.5 * usual:
        return bool(level)
    covers = any(min(it.right, large.right) - max(it.left, large.left) > usual for it in level)
    return covers and large.text.isupper() and large.text.count(" ") < 5


def _is_number(text: str) -> bool:
    return len(text) < 5 and text.isdecimal()


def _counts_lines(numbers: list[str]) -> bool:
    """Whether they go up in even steps. Where every fifth line has one, two are enough."""
    steps = [int(b) - int(a) for a, b in pairwise(numbers)]
    if len(numbers) < _FEWEST_LINE_NUMBERS:
        return set(steps) == {5} and int(numbers[0]) % 5 == 0
    step = median_low(steps)
    return step > 0 and steps.count(step) >= 0.8 * len(steps)


def _line_numbers(spans: list[TextSpan]) -> set[TextSpan]:
    numbers = [span for span in spans if _is_number(span.text)]
    if len(numbers) < 2:
        return set()
    body = [span for span in spans if len(span.text) > 30] or spans
    left, right = min(span.left for span in body), max(span.right for span in body)
    numbers = sorted((it for it in numbers if it.right < left or it.left > right), key=_middle)
    if not _counts_lines([span.text for span in numbers]):
        return set()
    # Numbered items also count up, but they start with a capital and skip the lines that wrap.
    tops = {round(_middle(span) / 6) + near for span in numbers for near in (-1, 0, 1)}
    wrapped = [span for span in body if span.text[0].islower() and round(_middle(span) / 6) in tops]
    return set(numbers) if wrapped else set()


def _middle(span: TextSpan) -> float:
    return (span.top + span.bottom) / 2


def rows_of(spans: list[TextSpan]) -> list[list[TextSpan]]:
    """Spans that share a line, from top to bottom and from left to right."""
    rows: list[list[TextSpan]] = []
    reach = float("-inf")
    for span in sorted(spans, key=_middle):
        middle = _middle(span)
        if middle < reach:
            rows[-1].append(span)
        else:
            rows.append([span])
            reach = middle + max(0.45 * (span.bottom - span.top), 3)
    for row in rows:
        if len(row) > 1:
            row.sort(key=lambda span: span.left)
            # Text printed twice, a little to one side, looks bold.
            row[1:] = [b for a, b in pairwise(row) if a.text != b.text or b.left - a.left > 2]
    return rows


def join(row: list[TextSpan], margin: float) -> TextLine:
    longest, text = row[0], row[0].text
    for before, span in pairwise(row):
        text += span.text if -1 < span.left - before.right < 0.5 else " " + span.text
        longest = span if len(span.text) > len(longest.text) else longest
    left, right = row[0].left, row[-1].right
    return TextLine(tidy(text), left, right, longest.top, longest.bottom, longest.bold, margin)
