"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from reqcore.read.pages.geometry import Page, PageTable, TextLine
from reqcore.read.segment.line_roles import MODAL, is_title, obliges
from reqcore.read.segment.markers import find_marker, is_only_marker

_PAGE_NUMBER = re.compile(
    r"(?:page ?(?:no\.?)? ?:? ?)?[-–—\[]? ?(?:(?:[a-z]{1,3}|[\d ]{5,8}) ?[-–] ?)?"
    r"(?:\d{1,4}|[ivx]{1,6}) ?[-–—\]]?(?: ?(?:of|/) ?\d{1,4})?|\d{1,4} ?\| ?p ?a ?g ?e",
    re.I,
)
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


def _shape(text: str) -> str:
    """What stays the same from page to page. A clause keeps its number, since it may recur."""
    marker = find_marker(text)
    return (marker.label if marker else "") + _NOT_LETTERS.sub("", text).lower()


def recurring_beside(lines: Sequence[str], marks: set[int]) -> set[int]:
    """The lines that recur beside the page marks of a document that has lost its pages."""
    filled = [at for at, line in enumerate(lines) if line or at in marks]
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
            if depth > edge.outer and obliges(text):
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
            if round(depth / 3) not in places or MODAL.search(text) or text[:1].islower():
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
