"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, dropwhile, pairwise, takewhile
from statistics import median

from reqcore.read.pages.geometry import Page, PageTable, TextLine
from reqcore.read.segment.line_roles import HAS_VERB, is_title, obliges
from reqcore.read.segment.markers import find_marker, is_only_marker

_PAGE_NUMBER = re.compile(
    r"(?:page ?(?:no\.?)? ?:? ?)?[-–—\[]? ?(?:(?:[a-z]{1,3}|[\d ]{5,8}) ?[-–] ?)?"
    r"(?:\d{1,4}|[ivx]{1,6}) ?[-–—\]]?(?: ?(?:of|/) ?\d{1,4})?|\d{1,4} ?\| ?p ?a ?g ?e",
    re.I,
)
_NAMED_PAGE = re.compile(r"\b(?:page|sheet) \d{1,4}(?: (?:of|/) \d{1,4})?$", re.I)
_NOTICE = re.compile(
    r"copyright|licen[cs]ed|rights reserved|confidential|proprietary|reproduc|unauthori"
)
_SHORTEST_NOTICE = 25  # characters
_LONGEST_NOTICE = 16  # lines
_LONGEST_LINE = 1000  # characters that are compared
_PAGE_SIZES = (1200, 9000)  # characters
_WORD = re.compile(r"\w+")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_BESIDE = 3  # lines on either side of a page mark
_DEEPEST = 6  # lines from the edge of a page
_BAND = 0.2  # of the page's height
_OUTER_BAND = 0.075  # where no page has its body
_HEADER_GAP = 20  # points from the foot of a header to the foot of the first line
_NEARBY = (-2, -1, 1, 2)  # left and right pages can differ
_MANY = 9  # pages
_DRIFT = 14  # points that a line can move between two scanned pages


def is_page_number(text: str) -> bool:
    return len(text) < 22 and bool(_PAGE_NUMBER.fullmatch(text))


def has_page_number(text: str) -> bool:
    return bool(_NAMED_PAGE.search(text))


def _shape(text: str) -> str:
    """What stays the same from page to page. A clause keeps its number, since it may recur."""
    marker = find_marker(text)
    return (marker.label if marker else "") + _NOT_LETTERS.sub("", text).lower()


def recurring_beside(lines: Sequence[str], marks: set[int]) -> set[int]:
    """The lines that recur beside the page marks of a document that has lost its pages."""
    filled = [at for at, line in enumerate(lines) if line or at in marks]
    return _notices(lines, marks, filled) | _recurring_lines(lines, marks, filled)


def evenly_spread(lines: Sequence[str]) -> set[int]:
    """Lines that come once in each page's worth of text, with no page number beside them."""
    places: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for at, (line, offset) in enumerate(zip(lines, accumulate(map(len, lines)), strict=True)):
        if len(line) > _SHORTEST_NOTICE and not obliges(line):
            places[line.rstrip("0123456789")].append((at, offset))
    found: set[int] = set()
    for each in (each for each in places.values() if len(each) > _MANY):
        gaps = [b - a for (_, a), (_, b) in pairwise(each)]
        usual = median(gaps)
        even = sum(0.5 * usual < gap < 1.5 * usual for gap in gaps) >= 0.75 * len(gaps)
        if even and _PAGE_SIZES[0] < usual < _PAGE_SIZES[1]:
            found.update(at for at, _ in each)
    return found


def _notices(lines: Sequence[str], marks: set[int], filled: list[int]) -> set[int]:
    """A footer of several lines, which each page may wrap or misspell in its own way."""
    sides = [
        list(takewhile(lambda at: at not in marks, side))
        for n, mark in enumerate(filled)
        if mark in marks
        for side in (
            filled[max(n - _LONGEST_NOTICE, 0) : n][::-1],
            filled[n + 1 : n + 1 + _LONGEST_NOTICE],
        )
    ]
    near = {at: _phrases(lines[at]) for side in sides for at in side}
    beside = Counter(phrase for phrases in near.values() for phrase in phrases)
    pages = max((n for phrase, n in beside.items() if _NOTICE.search(phrase)), default=0)
    if pages < max(3, len(marks) // 20):
        return set()
    running = {phrase for phrase, count in beside.items() if count >= max(3, pages / 6)}
    # The stock phrases of the text recur too, but also away from the marks, or often on one page.
    elsewhere = Counter(it for at in filled if at not in near for it in _phrases(lines[at]))
    running -= {phrase for phrase in running if 4 * elsewhere[phrase] >= beside[phrase]}
    for side in sides:
        here = Counter(phrase for at in side for phrase in near[at] & running)
        running -= {phrase for phrase, count in here.items() if count > 2}
    words = {word for phrase in running for word in phrase.split()}
    copies = Counter(lines[at] for at in near)

    def recurs(at: int) -> bool:
        if not near[at]:
            return copies[lines[at]] > 2 or words.issuperset(_WORD.findall(lines[at].lower()))
        is_safe = not obliges(lines[at]) or (pages > _MANY and near[at] <= running)
        return 2 * len(near[at] & running) >= len(near[at]) and is_safe

    found: set[int] = set()
    for side in sides:
        run = list(takewhile(recurs, side))
        if any(_NOTICE.search(phrase) for at in run for phrase in near[at] & running):
            # A line of a word or two goes only if it lies between the notice and the mark.
            found.update(dropwhile(lambda at: not near[at], reversed(run)))
    return found


def _phrases(line: str) -> set[str]:
    words = _WORD.findall(line[:_LONGEST_LINE].lower())
    return set(map(" ".join, zip(words, words[1:], words[2:], strict=False)))


def _recurring_lines(lines: Sequence[str], marks: set[int], filled: list[int]) -> set[int]:
    near = {
        at
        for n, mark in enumerate(filled)
        if mark in marks
        for at in filled[max(n - _BESIDE, 0) : n + _BESIDE + 1]
        if len(lines[at]) > 3 and not is_only_marker(lines[at]) and not is_page_number(lines[at])
    }
    beside = Counter(_shape(lines[at]) for at in near)
    enough = max(3, len(marks) // 20)
    running = {shape for shape, count in beside.items() if count >= enough}
    if not running:
        return set()
    alike = {at: shape for at in filled if (shape := _shape(lines[at])) in running}
    anywhere = Counter(alike.values())
    return {
        at
        for at, shape in alike.items()
        if 2 * beside[shape] > anywhere[shape] and (beside[shape] > _MANY or not obliges(lines[at]))
    }


def page_bodies(pages: Sequence[Page]) -> list[list[TextLine | PageTable]]:
    """The body of each page."""
    dropped: list[set[int]] = [set() for _ in pages]
    for at_top in (True, False):
        edges = [_Edge(page, at_top) for page in pages]
        _mark_recurring(edges)
        _mark_by_position(edges)
        if at_top:
            _mark_interruptions(edges[1:])
        for edge, indexes in zip(edges, dropped, strict=True):
            indexes.update(edge.indexes[: edge.running])
    return [
        [item for at, item in enumerate(page.items) if at not in indexes]
        for page, indexes in zip(pages, dropped, strict=True)
    ]


class _Edge:
    """The items near the top or the bottom of a page, from the outside in."""

    def __init__(self, page: Page, at_top: bool) -> None:
        reach = [item.bottom if at_top else page.height - item.top for item in page.items]
        near = sorted((depth, at) for at, depth in enumerate(reach) if depth < _BAND * page.height)
        self.depths = [depth for depth, _ in near[:_DEEPEST]]
        self.indexes = [at for _, at in near[:_DEEPEST]]
        self.texts = [page.items[at].text for at in self.indexes]
        self.shapes = [_shape(text) for text in self.texts]
        self.outer = _OUTER_BAND * page.height
        self.running = 0  # how many of them are running lines

    def has(self, shape: str, depth: float) -> bool:
        return shape in self.shapes and abs(self.depths[self.shapes.index(shape)] - depth) < _DRIFT


def _mark_recurring(edges: list[_Edge]) -> None:
    counts = Counter(shape for edge in edges for shape in set(edge.shapes))
    for n, edge in enumerate(edges):
        nearby = [edges[n + step] for step in _NEARBY if 0 <= n + step < len(edges)]
        for text, shape, depth in zip(edge.texts, edge.shapes, edge.depths, strict=True):
            repeats = sum(other.has(shape, depth) for other in nearby)
            sure = repeats > 1 or len(edges) < 4 or depth < edge.outer or counts[shape] > _MANY
            everywhere = counts[shape] > max(_MANY, len(edges) / 4)
            if not (is_page_number(text) or everywhere or (repeats and sure)):
                break
            if depth > edge.outer and obliges(text) and not has_page_number(text):
                break
            edge.running += 1


def _mark_by_position(edges: list[_Edge]) -> None:
    """Add lines that stand where other pages have running ones, as a short section's footer may."""
    tallies: dict[int, list[bool]] = defaultdict(list)
    for edge in edges:
        for n, depth in enumerate(edge.depths):
            tallies[round(depth / 3)].append(n < edge.running)
    places = {at for at, tally in tallies.items() if sum(tally) >= max(3, 0.7 * len(tally))}
    for edge in edges:
        for depth, text in zip(
            edge.depths[edge.running :], edge.texts[edge.running :], strict=True
        ):
            if round(depth / 3) not in places or HAS_VERB.search(text) or text[:1].islower():
                break
            edge.running += 1


def _mark_interruptions(tops: list[_Edge]) -> None:
    """Add a header that stands over the second half of a sentence, even if it never recurs."""
    for edge in tops:
        for at in range(edge.running + 1, len(edge.texts)):
            header, text = edge.texts[at - 1 : at + 1]
            if edge.depths[at - 1] > edge.outer or not is_title(header) or find_marker(header):
                break
            apart = edge.depths[at] - edge.depths[at - 1] > _HEADER_GAP
            if apart and text[:1].islower() and not find_marker(text):
                edge.running = at
